//! How a part of an answer asks a question of its own, with no knowledge of who answers it.

use grundy_core::{Int, Result, Window, Winner};

use super::games::Games;
use super::rulesets::{Piece, Rulesets};
use super::tally::{PieceValue, Tally};
use crate::rules::Summand;
use crate::{Cell, Context, Measure};

pub(crate) trait Oracle {
    fn rules(&self) -> &Rulesets;

    fn games(&mut self) -> &mut Games;

    fn winner(&mut self, sum: &[Summand], cx: Context) -> Result<Winner>;

    /// The Grundy value, the misère one, or the steps.
    fn value(&mut self, sum: &[Summand], cx: Context) -> Result<Cell>;

    /// The mover's lead, in a game whose moves have rewards.
    fn score(&mut self, sum: &[Summand], window: &Window, cx: Context) -> Result<Int>;

    /// The values of pieces that are part of a larger sum.
    fn tally(&mut self, pieces: &[Piece], cx: Context) -> Result<(Tally, Vec<PieceValue>)>;

    /// The value, or the outcome.
    fn cell(&mut self, sum: &[Summand], of: Measure, cx: Context) -> Result<Cell>;
}
