//! Guessing the formula of a table.
//!
//! Each guesser knows one family. It sees the first half of the table only, and may leave a few
//! small exceptions, the axes and the diagonal to `Fitter::patch`. A guess counts only once its
//! text, run by the interpreter, has also given the rest of the table.

mod beatty;
mod candidate;
mod combination;
mod cone;
mod digits;
mod fitter;
mod general;
mod library;
mod linear;
mod periodic;
mod recurrence;
mod sample;

use grundy_core::{Budget, Result};

pub use candidate::{Guess, PatternKind};
use fitter::Fitter;
pub use general::generalise;
pub use periodic::{Listing, describe_period};
pub use sample::{NO_VALUE, Sample};

/// Finds the members of one family that fit a sample exactly.
type Guesser = fn(&Sample, Fitter) -> Result<Vec<Guess>>;

const GUESSERS: [Guesser; 8] = [
    periodic::guess,
    library::guess,
    linear::guess,
    combination::guess,
    recurrence::guess,
    beatty::guess,
    cone::guess,
    digits::guess,
];

/// The guesses that fit a sample exactly, simplest first.
fn all_fits(sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
    let mut all = Vec::new();
    for guesser in GUESSERS {
        all.extend(guesser(sample, Fitter { budget, all_fits })?);
    }
    all.sort_by_cached_key(Guess::cost);
    Ok(all)
}

/// The simplest guess that is made from the first half of a table, gives all of it and is `allowed`.
pub fn guess(
    sample: &Sample,
    allowed: impl Fn(&Guess) -> bool,
    budget: &Budget,
) -> Result<Option<Guess>> {
    const TRIES: usize = 12;
    for half in sample.first_halves() {
        for mut guess in all_fits(&half, budget)?.into_iter().take(TRIES) {
            if !guess.apart.is_empty() {
                guess.sentence += &format!(", apart from {}", guess.apart.join(" and "));
            }
            if allowed(&guess) && guess.fits(sample, budget)? {
                return Ok(Some(guess));
            }
        }
    }
    Ok(None)
}
