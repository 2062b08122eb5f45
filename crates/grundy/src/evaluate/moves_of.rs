//! The mover's moves in a piece, one at a time, for a caller that asks questions in between.

use grundy_core::{Halt, Move, Moves, Need, Result};

use super::rulesets::{Piece, Rulesets};
use crate::Context;

/// The likely moves come first. The others are listed in ever larger lots, as there may be no end of them.
pub(crate) struct MovesOf<'a> {
    piece: &'a Piece,
    lot: std::vec::IntoIter<Move>,
    /// How many moves have been listed, and whether those are all. `None` before the likely ones.
    listed: Option<(usize, bool)>,
}

impl<'a> MovesOf<'a> {
    pub fn new(piece: &'a Piece) -> Self {
        Self { piece, lot: Vec::new().into_iter(), listed: None }
    }

    pub fn next(&mut self, rules: &Rulesets, cx: Context) -> Result<Option<Move>> {
        let (ruleset, from) = (&rules[self.piece.game].ruleset, &self.piece.component);
        while self.lot.len() == 0 && !matches!(self.listed, Some((_, true))) {
            let (done, mut count, mut lot) = (self.listed.map_or(0, |it| it.0), 0, Vec::new());
            let list = |moves: &mut Moves| match (self.listed, ruleset.as_partizan()) {
                (None, own) => own.map_or(Ok(()), |own| own.likely_moves(cx.mover, from, moves)),
                _ => ruleset.moves_of(cx.mover, from, moves),
            };
            let end = 16 + 4 * done;
            Moves::run(cx.budget, Need::Some, list, |with, to| {
                lot.extend((count >= done).then(|| Move::new(with, to)));
                count += 1;
                if count < end { Ok(()) } else { Err(Halt::Enough) }
            })?;
            self.listed =
                Some(if self.listed.is_none() { (0, false) } else { (count, count < end) });
            self.lot = lot.into_iter();
        }
        Ok(self.lot.next())
    }
}
