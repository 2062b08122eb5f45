//! The pattern of a whole table: by a theorem on periods, or guessed and then proved where it can
//! be. Games are seen only through [`Tables`].

mod certificate;
mod clues;
mod disguise;
mod examples;
mod extrapolation;
mod finder;
mod fitting;
mod general;
mod induction;
mod learning;
pub mod lists;
mod period;
pub mod proof;
pub mod provers;
mod recheck;
mod recipes;
mod scale;
mod search;
mod signed;
mod statement;
mod subject;
mod synthesis;
mod tables;
mod text;
mod theorems;
pub mod varying;
mod walk;

pub(crate) use certificate::Certificate;
pub(crate) use extrapolation::{Extrapolation, form_of, has_list};
pub(crate) use general::Parameters;
pub(crate) use induction::Theorem;
pub(crate) use recheck::recheck;
pub(crate) use search::{search, values_proof};
pub(crate) use signed::signed_entry;
pub use statement::Pattern;
pub(crate) use statement::{Derivation, given_clause};
pub(crate) use subject::{Effort, Subject};
pub(crate) use tables::Tables;
pub(crate) use text::RuleText;
