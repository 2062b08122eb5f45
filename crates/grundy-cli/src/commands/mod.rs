//! One module a command: its arguments, and how its result is written.

pub mod batch;
pub mod check;
pub mod count;
pub mod emit;
pub mod games;
pub mod kernels;
pub mod manual;
pub mod misere;
pub mod pattern;
pub mod play;
pub mod plot;
pub mod solve;
pub mod survey;
pub mod table;
pub mod tests;
pub mod value;
pub mod verify;

use grundy::Measure;

fn measure(outcomes: bool) -> Measure {
    if outcomes { Measure::Outcome } else { Measure::Value }
}
