//! The canonical forms of pieces, in a sum that has a partizan game.

use grundy_core::{Component, Convention, Moves, Nat, Need, Result, Side};
use grundy_partizan::{Game, Id, Options, Part, Value};

use super::games::Games;
use super::rulesets::{Piece, Rulesets, spread};
use crate::{Cell, Context, Measure, PatternUse, Reason, Summand};

impl Game for Rulesets {
    type Position = Summand;

    fn options(
        &self,
        (game, from): &Summand,
        side: Side,
        options: &mut Options<Summand>,
    ) -> Result<()> {
        let (budget, mut parts) = (options.budget(), Vec::new());
        let list = |moves: &mut Moves| self[*game].ruleset.moves_of(side, from, moves);
        Moves::run(budget, Need::Some, list, |_, to| {
            spread(&mut parts, *game, to, budget)?;
            Ok(options.push(parts.drain(..).map(Part::Plus))?)
        })
        .map(drop)
    }

    fn show(&self, summand: &Summand) -> String {
        grundy_core::Game::show(self, summand)
    }
}

/// The value of a piece of a partizan game: from a pattern, from a shortcut, or by its plain rules.
pub fn value(games: &mut Games, game: usize, piece: &Component, cx: Context) -> Result<Value> {
    let (rules, cache) = (&games.rules[game], &games.caches[game]);
    let Some(ruleset) = rules.ruleset.as_partizan().filter(|_| !rules.is_lone()) else {
        return Err(rules.has_no("values"));
    };
    if cx.patterns != PatternUse::Never
        && let Some(Cell::Form(value)) = cx.accept(cache.windows.entry(Measure::Value, piece))
    {
        return Ok(value);
    } else if let Some(pattern) =
        cache.patterns.of(piece, Measure::Value, cx.under(Convention::Normal))
        && let Some(value) = cx.accept(pattern.form(piece, cx.budget)?)
    {
        return Ok(value);
    } else if piece.numbers().any(|number| *number > u32::MAX.into())
        && let Some(amount) = ruleset.largest_amount()
    {
        let room = cx.budget.room_for(
            &(piece.number(0) / amount.max(1)),
            64,
            "smaller heaps that play passes",
        );
        room.map_err(|error| error.and("their values have no period, and the outcomes of a sum's parts do not give its own"))?;
    }
    if let Some(value) = cx.accept(ruleset.value(piece, cx.budget)?) {
        return Ok(value);
    }
    cx.rely_on(Reason::CanonicalForms);
    games.forms.value(&games.rules, &[Part::Plus((game, piece.clone()))], cx.budget)
}

/// The form of some copies of a piece, in the games' arena.
pub fn copies(
    games: &mut Games,
    game: usize,
    piece: &Component,
    copies: &Nat,
    cx: Context,
) -> Result<Id> {
    let value = value(games, game, piece, cx)?;
    let form = games.arena.import(&value, cx.budget)?;
    games.arena.multiply(form, &copies.clone().into(), cx.budget)
}

/// The form of the sum of the partizan ones among some pieces.
pub fn total<'a>(
    games: &mut Games,
    pieces: impl IntoIterator<Item = &'a Piece>,
    cx: Context,
) -> Result<Id> {
    let mut total = Id::ZERO;
    for piece in pieces {
        if games.rules[piece.game].is_partizan() {
            let form = copies(games, piece.game, &piece.component, &piece.copies, cx)?;
            total = games.arena.add(total, form, cx.budget)?;
        }
    }
    Ok(total)
}
