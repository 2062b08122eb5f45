//! The values of pieces and the moves of sums, with the caches that they fill. Nothing here chooses
//! a method for a sum, or looks for a pattern.

pub mod best;
mod collector;
mod games;
mod loopy;
mod moves_of;
mod oracle;
pub mod partizan;
pub mod pattern_moves;
pub mod patterns;
mod rulesets;
pub mod scores;
pub mod steps;
mod sum;
mod tally;
pub mod tame;
pub mod turns;
pub mod values;
pub mod wild;
pub mod window;

pub(crate) use collector::Collector;
pub(crate) use games::{Games, advise_on_cycle};
pub(crate) use loopy::{LoopyGraph, Smith};
pub(crate) use moves_of::MovesOf;
pub(crate) use oracle::Oracle;
pub(crate) use rulesets::{Piece, Rulesets, expand, spread, summands};
pub(crate) use sum::{Made, Sum};
pub(crate) use tally::{Origin, PieceValue, Tally, tallies};
