//! Proving a claim about every position of a game, from its rules alone.
//!
//! If play ends, the table is the one function in which each entry is the mex of its options'. So it
//! is enough to find a rank, and that no position breaks that rule. The rules and the claim become
//! first-order statements, which `grundy_logic` decides.

mod arithmetic;
mod automata;
mod expressions;
mod folds;
mod formula;
mod given;
mod induction;
mod loops;
mod machine;
mod mex;
mod minimax;
mod moves;
mod operators;
mod rank;
mod reach;
mod recurrence;
mod rows;
mod simplicity;
mod summaries;
mod sym;
mod witnesses;

pub use automata::{Prover, Verdict, first_difference, outcomes};
pub use formula::{learn_functions, numerations, relation};
pub use given::GivenSet;
pub use induction::by_induction;
pub use machine::Relations;
pub use mex::Question;
pub use recurrence::by_recurrence;
