//! The definitions that the rest of `grundy` stands on.
//!
//! A [`Game`] lists the options of a position, and the [`Solver`] derives everything else from
//! them by exhaustive search. A [`Ruleset`] is a game whose positions can be typed and printed,
//! with optional shortcuts that are tested against that search.

mod breaking;
mod budget;
mod closed_form;
mod component;
mod convention;
mod decimal;
mod digraph;
mod domain;
mod endings;
mod error;
mod evidence;
mod game;
mod hint;
mod host;
mod limits;
mod mex;
mod minimax;
mod moves;
mod nimber;
mod outcomes;
mod ruleset;
mod scoring;
mod search;
mod side;
mod solver;
mod system;

pub use breaking::{Breaking, Sieve};
pub use budget::{Budget, Progress};
pub use closed_form::{ClosedForm, ClosedForms};
pub use component::{Arg, ArgType, Component, Form};
pub use convention::{Convention, Winner, best_step};
pub use decimal::remember_decimal;
pub use digraph::{Digraph, Labelling};
pub use domain::Domain;
pub use endings::Endings;
pub use error::{Error, ErrorKind, Result, abridged};
pub use evidence::{Basis, Evidence, Known};
pub use game::{Game, Options};
pub use hint::Hint;
pub use host::Host;
pub use limits::{MAX_DIGITS, MAX_ITEMS};
pub use mex::{Mex, MexSet, RunningMex, mex};
pub use minimax::{Minimax, PointGame};
pub use moves::{Flow, Halt, Label, Labels, Move, Moves, Need, Reward, Site};
pub use nimber::{Int, Nat, Nimber, nim_mul};
pub use outcomes::Outcomes;
#[expect(deprecated, reason = "released names stay")]
pub use ruleset::Race;
pub use ruleset::{
    Nature, NodeNames, Notation, Periodicity, Ruleset, SearchSize, SparseSpace, Suspense, Tameness,
    Totals, sift, walk_to,
};
pub use scoring::{Scoring, Window};
pub use search::Search;
pub use side::Side;
pub use solver::{Memo, Solution, Solver};
pub use system::System;

/// The traits that give [`Nat`] and [`Int`] their roots, bits and divisions.
pub use dashu_int::ops;
