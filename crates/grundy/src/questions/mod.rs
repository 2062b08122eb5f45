//! One module a question: it reads the words that it is given, asks the planner, and returns a result.

pub mod batch;
pub mod check;
pub mod count;
pub mod judge;
pub mod kernels;
pub mod line;
pub mod misere;
pub mod pattern;
pub mod play;
pub mod plot;
pub mod quotient;
pub mod solve;
pub mod survey;
pub mod table;
pub mod value;
pub mod verify;

mod expression;
