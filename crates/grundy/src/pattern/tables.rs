use grundy_core::{Component, Int, Periodicity, Result};
use grundy_patterns::guess::Sample;

use super::{Derivation, Subject};
use crate::{Cell, Context, Rules};

/// All that the search for a pattern sees of a game. No entry rests on a pattern.
pub(crate) trait Tables {
    fn rules(&self) -> &Rules;

    /// The entries of the positions whose arguments are all below `side`.
    fn sample(&mut self, subject: Subject, side: usize, cx: Context) -> Result<Sample>;

    /// A [sample](Self::sample) in which only the given positions are wanted. The entries of the
    /// others may be wrong, as the rules need not work there.
    fn given_sample(&mut self, subject: Subject, side: usize, cx: Context) -> Result<Sample>;

    /// The entry of one position, which is -1 where there is no value.
    fn entry(&mut self, subject: Subject, position: Component, cx: Context) -> Result<Int>;

    /// The entry of one position, whatever kind of game it is of.
    fn cell(&mut self, subject: Subject, position: &Component, cx: Context) -> Result<Cell>;

    /// A period, not always the least, that a theorem gives the table of single heaps.
    fn period(
        &mut self,
        subject: Subject,
        cx: Context,
    ) -> Result<Option<(Periodicity, Derivation)>>;
}
