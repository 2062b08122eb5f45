//! Holding a person's formula or program against the rules.

mod cells;
mod checker;
mod examples;
mod formula;
mod program;
mod result;

pub use result::{Check, Counterexample};
