//! Sums in which some game is partizan.

mod argument;
mod forms;
mod winners;

use grundy_core::{Convention, Error, Result};

use super::method::{Decision, Method, Query};
use crate::Cell;
use crate::evaluate::{Games, Piece};
pub(crate) use winners::ByWinners;

/// It takes every sum with a partizan piece, so the methods for impartial games see none.
pub(super) struct Partizan;

const METHODS: &[&dyn Method] = &[&winners::LoneMisere, &winners::Searched, &forms::CanonicalForms];

impl Method for Partizan {
    fn decide(&self, games: &mut Games, query: Query) -> Result<Option<Decision>> {
        if admit(games, query)? { METHODS.decide(games, query) } else { Ok(None) }
    }

    fn value(&self, games: &mut Games, query: Query) -> Result<Option<Cell>> {
        if admit(games, query)? { METHODS.value(games, query) } else { Ok(None) }
    }
}

/// Whether a sum is partizan. One that has no theory is refused.
fn admit(games: &Games, Query { pieces, cx, .. }: Query) -> Result<bool> {
    let rules = || pieces.iter().map(|piece| &games.rules[piece.game]);
    // Play in a partizan game may leave nothing.
    let is_over = pieces.is_empty() && games.rules.has_partizan();
    if !is_over && !rules().any(|rules| rules.is_partizan()) {
        return Ok(false);
    } else if is_over || Piece::lone(pieces).is_some() {
        return Ok(true);
    } else if let Some(lone) = rules().find(|rules| rules.is_lone()) {
        return Err(lone.has_no("sums"));
    }
    match rules().find(|rules| rules.nature.wins_at_once) {
        Some(rules) => {
            Err(Error::input("a game with `wins if` has no value to add to a partizan one")
                .at(rules.name()))
        }
        None if cx.play == Convention::Misere && !cx.is_later => Err(Error::input(
            "partizan values do not add up under misere play, so that is for a lone component",
        )),
        None => Ok(true),
    }
}
