//! Who wins a partizan sum, with no value for it.

use grundy_core::{Convention, Flow, Game, Moves, Need, Options, Result, Side, Winner};
use itertools::Itertools;

use crate::evaluate::partizan::total;
use crate::evaluate::{Collector, Games, MovesOf, Oracle, Rulesets, Sum, expand, spread, values};
use crate::methods::argument::options_outcomes;
use crate::methods::method::{Decision, Goal, Method, Query, Strategy};
use crate::{Context, Reason, Summand};

/// A game's own search, beside the values of the other games' pieces.
pub struct Searched;

impl Method for Searched {
    fn decide(
        &self,
        games: &mut Games,
        Query { goal, pieces, cx }: Query,
    ) -> Result<Option<Decision>> {
        let searches =
            |&game: &usize| games.rules[game].ruleset.as_partizan().is_some_and(|it| it.searches());
        let size = |game: &usize| {
            pieces
                .iter()
                .filter(|it| it.game == *game)
                .flat_map(|it| it.component.numbers())
                .count()
        };
        let all = pieces.iter().map(|piece| piece.game).unique().filter(searches);
        let is_few = pieces.iter().all(|piece| piece.copies <= 64u8.into());
        let Some(game) = all.max_by_key(size).filter(|_| goal == Goal::Winner && is_few) else {
            return Ok(None);
        };
        let (own, others): (Vec<_>, Vec<_>) =
            pieces.iter().cloned().partition(|piece| piece.game == game);
        let impartial =
            others.iter().filter(|it| !games.rules[it.game].is_partizan()).cloned().collect_vec();
        let star = values::tally(games, &impartial, cx)?.0.xor;
        // A large star has too many moves to search.
        if star > 64u8.into() {
            return Ok(None);
        }
        let (rest, star) = (total(games, &others, cx)?, games.arena.nimber(star, cx.budget)?);
        let rest = games
            .arena
            .add(rest, star, cx.budget)
            .and_then(|it| games.arena.export(it, cx.budget))?;
        let mut components = Vec::new();
        own.into_iter()
            .try_for_each(|it| expand(&mut components, it.component, &it.copies, cx.budget))?;
        let ruleset = games.rules[game].ruleset.as_partizan();
        let wins = ruleset
            .map(|it| it.wins(&components, &rest, cx.mover, cx.budget))
            .transpose()?
            .flatten();
        Ok(cx.accept(wins).map(|wins| Decision::new(!wins, ByWinners(None), cx)))
    }
}

/// Misère play of a lone piece, searched with the turn as part of the position.
pub struct LoneMisere;

struct InTurns<'a>(&'a Rulesets);

impl Game for InTurns<'_> {
    type Position = (Vec<Summand>, Side);

    fn options(
        &self,
        (sum, mover): &Self::Position,
        options: &mut Options<Self::Position>,
    ) -> Result<()> {
        let budget = options.budget();
        for (index, (game, from)) in sum.iter().enumerate() {
            let list = |moves: &mut Moves| self.0[*game].ruleset.moves_of(*mover, from, moves);
            Moves::run(budget, Need::Some, list, |_, to| {
                let mut after = [&sum[..index], &sum[index + 1..]].concat();
                spread(&mut after, *game, to, budget)?;
                after.sort_unstable();
                Ok(options.push(&[(after, mover.other())])?)
            })?;
        }
        Ok(())
    }

    fn show(&self, (sum, mover): &Self::Position) -> String {
        format!("{} ({mover} to move)", sum.iter().map(|part| self.0.show(part)).join(" + "))
    }
}

impl Method for LoneMisere {
    fn decide(
        &self,
        games: &mut Games,
        Query { pieces, cx, .. }: Query,
    ) -> Result<Option<Decision>> {
        if cx.play != Convention::Misere {
            return Ok(None);
        }
        let mut sum = Vec::new();
        pieces.iter().try_for_each(|it| {
            expand(&mut sum, (it.game, it.component.clone()), &it.copies, cx.budget)
        })?;
        sum.sort_unstable();
        cx.rely_on(Reason::Search);
        let winner = games.in_turns.winner(
            &InTurns(&games.rules),
            &[(sum, cx.mover)],
            cx.play,
            cx.budget,
        )?;
        Ok(Some(Decision::new(winner == Winner::Second, ByWinners(None), cx)))
    }
}

/// Asks who wins after each move. It may have a sentence that opens the argument.
pub(crate) struct ByWinners(pub Option<String>);

impl Strategy for ByWinners {
    fn offer_moves(&self, oracle: &mut dyn Oracle, found: &mut Collector, cx: Context) -> Flow {
        let sum = found.sum;
        for (index, piece) in sum.pieces.iter().enumerate() {
            let mut moves = MovesOf::new(piece);
            while let Some(made) = moves.next(oracle.rules(), cx)? {
                let after = sum.single(oracle.rules(), index, made.clone()).apply(sum.summands);
                if oracle.winner(&after, cx.reply())? == Winner::Second {
                    found.offer(oracle.rules(), index, made)?;
                }
            }
        }
        Ok(())
    }

    fn argue(&self, oracle: &mut dyn Oracle, sum: Sum, cx: Context) -> Result<Vec<String>> {
        let rule =
            format!("{} moves first, and wins if one of those moves leaves a loss.", cx.mover);
        Ok(self.0.iter().cloned().chain([rule]).chain(options_outcomes(oracle, sum, cx)?).collect())
    }
}
