//! The sum of the pieces' canonical forms, in which the impartial pieces are one star.

use std::cmp::Ordering;

use grundy_core::{Convention, Error, Flow, Nat, Result, Winner};
use grundy_partizan::{Arena, Id, OutcomeClass, Value};
use itertools::Itertools;

use super::argument;
use crate::evaluate::partizan::{self, copies, total};
use crate::evaluate::{
    Collector, Games, MovesOf, Oracle, Origin, Piece, PieceValue, Sum, Tally, summands, values,
};
use crate::methods::argument::STEP_WORK;
use crate::methods::method::{Decision, Goal, Method, Query, Step, Strategy};
use crate::methods::sprague_grundy;
use crate::{Cell, Context, Turn};

pub struct CanonicalForms;

struct Forms {
    /// The sum of the partizan pieces, and the value of the others.
    partizan: Id,
    star: Nat,
    /// For each piece; a partizan one is no part of the tally.
    values: Vec<PieceValue>,
    value: Option<Value>,
}

impl Forms {
    fn of(games: &mut Games, Query { pieces, cx, .. }: Query) -> Result<Self> {
        let (mut tally, mut all) = (Tally::default(), Vec::new());
        for piece in pieces {
            let value = match games.rules[piece.game].is_partizan() {
                true => PieceValue { value: Nat::ZERO, firm: false, origin: Origin::Token },
                false => values::value(games, piece.game, &piece.component, cx)?,
            };
            tally.add(&value, &piece.copies);
            cx.budget.grow(&mut all, 1)?;
            all.push(value);
        }
        Ok(Self { partizan: total(games, pieces, cx)?, star: tally.xor, values: all, value: None })
    }

    fn whole(&self, arena: &mut Arena, cx: Context) -> Result<Value> {
        let star = arena.nimber(self.star.clone(), cx.budget)?;
        arena.add(self.partizan, star, cx.budget).and_then(|sum| arena.export(sum, cx.budget))
    }
}

/// Who wins the sum of a form and a star, however large that is.
fn outcome(arena: &mut Arena, form: Id, star: &Nat, cx: Context) -> Result<OutcomeClass> {
    if star.is_zero() {
        return Ok(arena.outcome(form));
    }
    let star = arena.remote_star(form, cx.budget)?.min(star.clone());
    let star = arena.nimber(star, cx.budget)?;
    Ok(match arena.compare(form, star, cx.budget)? {
        Some(Ordering::Greater) => OutcomeClass::L,
        Some(Ordering::Less) => OutcomeClass::R,
        Some(Ordering::Equal) => OutcomeClass::P,
        None => OutcomeClass::N,
    })
}

/// Whether the mover wins by leaving the sum of a form and a star.
fn is_left_well(arena: &mut Arena, form: Id, star: &Nat, cx: Context) -> Result<bool> {
    Ok(outcome(arena, form, star, cx)?.winner(cx.mover.other()) == Winner::Second)
}

impl Method for CanonicalForms {
    fn decide(
        &self,
        games: &mut Games,
        query @ Query { goal, cx, .. }: Query,
    ) -> Result<Option<Decision>> {
        let (mut forms, arena) = (Forms::of(games, query)?, &mut games.arena);
        let outcome = outcome(arena, forms.partizan, &forms.star, cx)?;
        // Beside a large star, even a small game has a vast form.
        let work = if forms.star.is_zero() { u64::MAX } else { STEP_WORK };
        if goal != Goal::Winner {
            forms.value = cx.attempt(work, |cx| forms.whole(arena, cx))?.ok();
        }
        let (form, loses) = (forms.value.clone(), outcome.winner(cx.mover) == Winner::Second);
        Ok(Some(Decision { value: None, form, ..Decision::new(loses, forms, cx) }))
    }

    fn value(
        &self,
        games: &mut Games,
        query @ Query { pieces, cx, .. }: Query,
    ) -> Result<Option<Cell>> {
        Ok(Some(Cell::Form(match Piece::lone(pieces) {
            _ if cx.play == Convention::Misere => {
                return Err(Error::input("a partizan game has no values under misere play"));
            }
            Some(only) => partizan::value(games, only.game, &only.component, cx)?,
            None => Forms::of(games, query)?.whole(&mut games.arena, cx)?,
        })))
    }
}

impl Strategy for Forms {
    fn offer_moves(&self, oracle: &mut dyn Oracle, found: &mut Collector, cx: Context) -> Flow {
        let (pieces, games) = (found.sum.pieces, oracle.games());
        // Sums of the others are far smaller than differences from the whole.
        let mut later = vec![Id::ZERO];
        for piece in pieces.iter().skip(1).rev() {
            let own = total(games, [piece], cx)?;
            later.push(games.arena.add(later[later.len() - 1], own, cx.budget)?);
        }
        let mut earlier = Id::ZERO;
        for (index, (piece, later)) in pieces.iter().zip(later.into_iter().rev()).enumerate() {
            if games.rules[piece.game].is_partizan() {
                let twins =
                    copies(games, piece.game, &piece.component, &(&piece.copies - 1u8), cx)?;
                let others = games.arena.add(earlier, later, cx.budget)?;
                let rest = games.arena.add(others, twins, cx.budget)?;
                self.offer_partizan(games, found, index, rest, cx)?;
                let own = total(games, [piece], cx)?;
                earlier = games.arena.add(earlier, own, cx.budget)?;
            }
        }
        self.offer_impartial(oracle, found, cx)
    }

    fn argue(&self, oracle: &mut dyn Oracle, sum: Sum, cx: Context) -> Result<Vec<String>> {
        let class = outcome(&mut oracle.games().arena, self.partizan, &self.star, cx)?;
        argument::by_values(oracle, sum, (self.value.as_ref(), class), cx)
    }

    fn argue_move(&self, oracle: &mut dyn Oracle, sum: Sum, turn: &Turn, cx: Context) -> Step {
        argument::value_left(oracle, &turn.apply(sum.summands), cx)
    }
}

impl Forms {
    fn offer_partizan(
        &self,
        games: &mut Games,
        found: &mut Collector,
        index: usize,
        rest: Id,
        cx: Context,
    ) -> Flow {
        let piece = &found.sum.pieces[index];
        let mut moves = MovesOf::new(piece);
        while let Some(made) = moves.next(&games.rules, cx)? {
            let mut after = rest;
            for part in &made.to {
                let form = copies(games, piece.game, &part.single(), part.copies(), cx)?;
                after = games.arena.add(after, form, cx.budget)?;
            }
            if is_left_well(&mut games.arena, after, &self.star, cx)? {
                found.offer(&games.rules, index, made)?;
            }
        }
        Ok(())
    }

    /// A move in an impartial piece changes only the star.
    fn offer_impartial(&self, oracle: &mut dyn Oracle, found: &mut Collector, cx: Context) -> Flow {
        let (pieces, games) = (found.sum.pieces, oracle.games());
        let impartial =
            self.values.iter().positions(|value| value.origin != Origin::Token).collect_vec();
        if impartial.is_empty() {
            return Ok(());
        }
        let mut star = games.arena.remote_star(self.partizan, cx.budget)?;
        if is_left_well(&mut games.arena, self.partizan, &star, cx)? {
            // Nearly every move wins.
            for index in impartial {
                let mut moves = MovesOf::new(&pieces[index]);
                while let Some(made) = moves.next(oracle.rules(), cx)? {
                    let parts = oracle
                        .rules()
                        .pieces(&summands(pieces[index].game, &made.to), cx.budget)?;
                    let star =
                        oracle.tally(&parts, cx)?.0.xor ^ &self.star ^ &self.values[index].value;
                    if is_left_well(&mut oracle.games().arena, self.partizan, &star, cx)? {
                        found.offer(oracle.rules(), index, made)?;
                    }
                }
            }
            return Ok(());
        }
        while !star.is_zero() {
            star -= 1u8;
            if star != self.star
                && is_left_well(&mut oracle.games().arena, self.partizan, &star, cx)?
            {
                let total = Tally { xor: &self.star ^ &star, firm: self.values.len() };
                sprague_grundy::offer_moves(oracle, &total, &self.values, found, cx)?;
            }
        }
        Ok(())
    }
}
