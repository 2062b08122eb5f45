//! The ways to decide a sum. The first that applies is used, for every question alike.

pub mod argument;
mod at_once;
mod cycles;
mod endings;
mod every;
mod lone;
pub mod method;
mod partizan;
mod pruning;
mod reduced;
mod scoring;
mod search;
mod sprague_grundy;
mod tally_argument;
mod wild;

pub(crate) use cycles::lay_out;
use method::Method;
pub(crate) use partizan::ByWinners;
use sprague_grundy::{SpragueGrundy, by_theorem, found_tame};

pub(crate) const METHODS: &[&dyn Method] =
    &[&scoring::Scoring, &partizan::Partizan, &endings::Ending(BY_MOVES)];

/// For games that end only for want of a move, or in a win at once.
const BY_MOVES: &[&dyn Method] = &[
    &at_once::AtOnce,
    &cycles::Cycles,
    &pruning::Pruning,
    &reduced::Reduced(&[
        &lone::LonePattern,
        &lone::LoneOutcome,
        &lone::LoneShortcut,
        &SpragueGrundy(by_theorem),
    ]),
    &every::EverySg,
    &lone::LoneMisereValue,
    &SpragueGrundy(found_tame),
    &wild::WildMisere,
    &search::WholeSearch,
];
