//! The rule language: a game in about as many lines as its problem statement.
//!
//! Text is parsed and checked into a [`Program`](ir::Program), and an interpreter defines its
//! meaning.
//!
//! ```
//! use grundy_core::{Budget, Int};
//! use grundy_lang::{Formula, Value};
//!
//! let budget = Budget::default();
//! let formula = Formula::read("def value(n) = n % 5 / 2", &budget)?;
//! assert_eq!(formula.at([Int::from(14)], &budget)?, Value::Int(2.into()));
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod bind;
mod check;
mod formula;
mod interpret;
pub mod ir;
pub mod primes;
mod read;
mod setting;
mod source;
mod syntax;
pub mod term;
mod turns;
mod value;

pub use formula::Formula;
pub use interpret::{Call, Interpreter, Pin, stack_address};
pub use read::MAX_BYTES;
pub use source::{Fallible, Fault, Source, Span};
pub use value::Value;
