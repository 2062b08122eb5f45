//! Holding a person's formula or program against the rules.

mod cells;
mod checker;
mod examples;
mod formula;
mod result;

pub(super) use result::options;
pub use result::{Check, Counterexample};
