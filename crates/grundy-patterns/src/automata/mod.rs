//! Automata for first-order arithmetic.
//!
//! A [`Dfa`] reads several natural numbers side by side, most significant digit first, padded with
//! zeros to one length. It stands for the set of the tuples that it accepts. Every operation keeps
//! three things true, on which the others rely: leading zeros change nothing, no word that is not a
//! tuple of numerals is accepted, and the automaton is minimal, so equal sets are equal values.

mod arithmetic;
mod dfa;
mod learn;
mod minimise;
mod numeration;
mod project;
mod witness;

use grundy_core::{Budget, Error, Nat, Result};

pub use arithmetic::Linear;
pub use dfa::{Dfa, Stored};
pub use numeration::Numeration;

/// A variable, which is a track of digits.
pub type Var = usize;

/// The most letters in an alphabet.
const MAX_LETTERS: usize = 1 << 12;

/// Makes automata over one numeration, within a limit on their size.
#[derive(Clone, Copy)]
pub struct Logic<'a> {
    /// How numbers are written.
    pub numeration: Numeration,
    /// The most states in an automaton, even before it is minimised.
    pub max_states: usize,
    /// The budget for the work.
    pub budget: &'a Budget,
}

impl Logic<'_> {
    /// The digits of a number. Outside base 2 that takes quadratic time and room.
    fn digits(&self, number: &Nat) -> Result<Vec<u8>> {
        if self.numeration != Numeration::Base(2) {
            let words = number.as_words().len();
            self.budget.room_for(&Nat::from(words).pow(2), 400, "digits' weights")?;
            self.budget.spend(400 * words * words)?;
        }
        Ok(self.numeration.digits(number))
    }

    fn too_many_states(&self) -> Error {
        Error::too_large(format!("an automaton passed {} states", self.max_states))
    }
}
