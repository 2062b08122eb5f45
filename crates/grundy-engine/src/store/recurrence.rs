//! How a position's entry follows from those of its options.

use grundy_core::Convention;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combine {
    /// The least value that no option has. A sum's value is the xor of its parts'.
    Mex,
    /// 1 if some option has 0, and otherwise 0. No move may split.
    Outcome,
    /// The id of the canonical form with each player's options.
    Form,
    /// The greatest lead. Scores are kept apart from the table, so options are only listed.
    Score,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Recurrence {
    pub combine: Combine,
    /// The entry of a position with no move. Unless it is 0, no move may split.
    pub terminal: u32,
}

impl Recurrence {
    pub fn new(combine: Combine, play: Convention) -> Self {
        Self { combine, terminal: (play == Convention::Misere).into() }
    }

    /// The entry of a position with an option of this entry, if the other options cannot matter.
    #[inline]
    pub fn cutoff(self, option: u32) -> Option<u32> {
        (self.combine == Combine::Outcome && option == 0).then_some(1)
    }

    /// The entry of a position, given the mex of its options' entries.
    #[inline]
    pub fn entry(self, mex: u32) -> u32 {
        match self.combine {
            Combine::Mex | Combine::Form | Combine::Score => mex,
            Combine::Outcome => mex.min(1),
        }
    }
}
