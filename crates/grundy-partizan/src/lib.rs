//! Short partizan games under normal play, as in Siegel's *Combinatorial Game Theory*.
//!
//! A [`Value`] is a canonical form that stands by itself. An [`Arena`] interns many of them, and
//! does the arithmetic. The [`Solver`] finds the forms and the winners of a [`Game`], and a
//! [`Partizan`] ruleset is a game whose positions can be typed.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_partizan::Value;
//!
//! let budget = Budget::default();
//! assert_eq!(Value::parse("{0|^} + * + 1/2", &budget)?.to_string(), "1/2^^");
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod any;
mod arena;
mod arithmetic;
mod atomic;
mod canonical;
mod dyadic;
mod game;
mod memo;
mod notation;
mod nus;
mod order;
mod ruleset;
mod search;
mod solver;
mod thermograph;
mod value;

pub use any::{AnyGame, Shown};
pub use arena::{Arena, Id};
pub use dyadic::Dyadic;
pub use game::{Bounds, Game, Options, Part};
pub use memo::Memo;
pub use order::OutcomeClass;
pub use ruleset::Partizan;
pub use solver::Solver;
pub use thermograph::Thermograph;
pub use value::Value;
