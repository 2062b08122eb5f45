//! A judge's problem: a program to submit, files to test with, and a stress test of a solution.

mod cases;
mod emit;
mod losses;
mod paper;
mod problem;
mod shrink;
mod stress;
mod terms;
mod tests;

pub use emit::{Approach, Emitted};
pub use terms::{Judge, Sampling};
pub use tests::{TestFile, Tests};
