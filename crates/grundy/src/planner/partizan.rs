//! Who wins a lone partizan piece, where its value is not wanted or is out of reach: by a period of
//! the outcomes, or as the impartial game in which the turn is part of the position.

use grundy_core::{Convention, Flow, Move, Result, Side, Winner};
use grundy_partizan::OutcomeClass;
use itertools::Itertools;

use super::{FIRST_TRY, Planner};
use crate::evaluate::{Collector, Oracle, Piece, Sum};
use crate::methods::method::{Decision, Goal, Method, Query, Strategy};
use crate::methods::{ByWinners, METHODS};
use crate::pattern::{Subject, Tables};
use crate::tables::GameTables;
use crate::{Cell, Context, Measure, PatternUse, Summand, Wanted};

impl Planner {
    pub(super) fn decide_lone_partizan(
        &mut self,
        query @ Query { goal, pieces, cx }: Query,
    ) -> Result<Option<Decision>> {
        let Some(piece) = Piece::lone(pieces).filter(|it| self.games.rules[it.game].is_partizan())
        else {
            return Ok(None);
        };
        let (game, form) = (piece.game, piece.component.form());
        let has_values = cx.play == Convention::Normal && !self.games.rules[game].is_lone();
        let is_large = cx.patterns != PatternUse::Never && self.is_large(piece, cx);
        if has_values && goal != Goal::Winner {
            if !is_large || !self.games.rules[game].has_turns() {
                return Ok(None);
            } else if let Ok(decided) = cx.tentatively(FIRST_TRY, |cx| {
                METHODS.decide(&mut self.games, Query { cx, ..query })
            })? {
                return Ok(decided);
            }
            let values = Subject::new(form, Measure::Value, cx.play);
            self.seek((game, values), cx)?;
            if self.games.caches[game].has_pattern(values, cx) {
                return Ok(None);
            }
        }
        if has_values
            && is_large
            && let Some(decision) = self.by_window(piece, cx)?
        {
            return Ok(Some(decision));
        }
        let Some(in_turns) = self.in_turns(game, cx)? else { return Ok(None) };
        let summands = [(in_turns, self.games.rules[in_turns].to_turns(&piece.component))];
        let pieces = self.games.rules.pieces(&summands, cx.budget)?;
        let Decision { winner, strategy, .. } = self.decide(Query { goal, pieces: &pieces, cx })?;
        let strategy = InTurns { summands, pieces, strategy };
        Ok(Some(Decision { winner, value: None, ..Decision::new(false, strategy, cx) }))
    }

    fn by_window(&mut self, piece: &Piece, cx: Context) -> Result<Option<Decision>> {
        self.seek_window(piece.game, Measure::Outcome, cx)?;
        let windows = &self.games.caches[piece.game].windows;
        let Some(period) = windows.get(Measure::Outcome) else { return Ok(None) };
        let winner = cx
            .accept(windows.entry(Measure::Outcome, &piece.component))
            .and_then(|it| it.winner(cx.mover));
        let (start, length) = (period.preperiod, period.length());
        let why = format!(
            "From heap {start} on the outcomes have period {length}, as a run longer than any amount comes again."
        );
        Ok(Some(Decision::new(winner == Some(Winner::Second), ByWinners(Some(why)), cx)))
    }

    /// Looks for the period of a partizan subtraction game, once.
    pub fn seek_window(&mut self, game: usize, of: Measure, cx: Context) -> Result<()> {
        if !std::mem::replace(&mut self.games.caches[game].sought_windows[of as usize], true) {
            let (tables, subject) =
                (&mut GameTables(&mut *self, game), Subject::new(0, of, cx.play));
            drop(cx.aside(|cx| cx.attempt(4 * FIRST_TRY, |cx| tables.period(subject, cx)))?);
        }
        Ok(())
    }

    /// The index of the impartial game that stands for a partizan one, with the mover to start.
    fn in_turns(&mut self, game: usize, cx: Context) -> Result<Option<usize>> {
        if self.games.caches[game].in_turns[cx.mover as usize].is_none()
            && let Some(rules) =
                self.quiet.in_turns(&self.games.rules[game], cx.mover, cx.budget)?
        {
            self.games.caches[game].in_turns[cx.mover as usize] = Some(self.games.add(rules));
        }
        Ok(self.games.caches[game].in_turns[cx.mover as usize])
    }

    /// Who wins a partizan sum, for each player who may start. With draws it is for the mover alone.
    pub(super) fn class(&mut self, sum: &[Summand], cx: Context) -> Result<Cell> {
        if self.games.rules.0.iter().any(|rules| rules.can_draw()) {
            return self.winner(sum, cx).map(Cell::Outcome);
        }
        let [left, right] = Side::BOTH.map(|side| self.winner(sum, cx.moving(side)));
        Ok(Cell::Class(OutcomeClass::of([left?, right?].map(|winner| winner == Winner::First))))
    }
}

/// The strategy of the impartial game, with its moves put back into the partizan one.
struct InTurns {
    summands: [Summand; 1],
    pieces: Vec<Piece>,
    strategy: Box<dyn Strategy>,
}

impl Strategy for InTurns {
    fn offer_moves(&self, oracle: &mut dyn Oracle, found: &mut Collector, cx: Context) -> Flow {
        let wanted = if *found.wanted == Wanted::Count { &Wanted::All } else { found.wanted };
        let mut own = Collector::new(
            Sum { summands: &self.summands, pieces: &self.pieces },
            wanted,
            cx.budget,
        );
        if let Err(failure @ grundy_core::Halt::Failed(_)) =
            self.strategy.offer_moves(oracle, &mut own, cx)
        {
            return Err(failure);
        }
        let (lacks_moves, rules) = (own.lacks_moves(), oracle.rules());
        for turn in own.finish()?.0 {
            let Some(parts) = &turn.changes[0].parts else {
                found.offer_ending(rules, 0)?;
                continue;
            };
            let to =
                parts.iter().map(|part| rules[self.summands[0].0].without_turn(part)).collect_vec();
            let mut made = Move::new(&[], &to);
            made.with = turn.with;
            found.offer(rules, 0, made)?;
        }
        if lacks_moves { found.give_up() } else { Ok(()) }
    }

    fn argue(&self, oracle: &mut dyn Oracle, sum: Sum, cx: Context) -> Result<Vec<String>> {
        let how = "With the turn as part of the position, a lone component is an impartial game.";
        ByWinners(Some(how.into())).argue(oracle, sum, cx)
    }
}
