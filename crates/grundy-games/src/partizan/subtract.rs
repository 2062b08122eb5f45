//! Subtraction games in which each player has a set of amounts.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use grundy_core::{
    Budget, Component, Error, Flow, Known, Moves, Nat, Nature, Result, Side, Tameness,
};
use grundy_input::parse_set;
use grundy_partizan::{AnyGame, Game, Options, Part, Partizan, Solver, Value};
use itertools::Itertools;

use super::solvers::FORMS;
use crate::heap;

/// The game of two sets as they are typed: Left's, then Right's.
pub fn of([left, right]: [&str; 2]) -> Result<AnyGame> {
    let amounts = Amounts([
        spans(left).map_err(|error| error.at("Left's amounts"))?,
        spans(right).map_err(|error| error.at("Right's amounts"))?,
    ]);
    Ok(AnyGame::partizan(Subtraction { solver: Solver::new(amounts.clone()).into(), amounts }))
}

/// A set as ascending spans that do not overlap.
fn spans(text: &str) -> Result<Vec<RangeInclusive<Nat>>> {
    let spans = parse_set(text)?.into_iter().filter(|span| !span.is_empty());
    let spans = spans.map(RangeInclusive::into_inner).sorted().collect_vec();
    if spans.first().is_some_and(|span| span.0.is_zero()) {
        return Err(Error::input("a set cannot hold 0, as taking nothing is no move"));
    }
    let merge = |a: (Nat, Nat), b: (Nat, Nat)| {
        if b.0 <= a.1 { Ok((a.0, a.1.max(b.1))) } else { Err((a, b)) }
    };
    Ok(spans.into_iter().coalesce(merge).map(|(low, high)| low..=high).collect())
}

#[derive(Clone)]
struct Amounts([Vec<RangeInclusive<Nat>>; 2]);

impl Amounts {
    fn up_to<'a>(&'a self, size: &'a Nat, side: Side) -> impl Iterator<Item = Nat> {
        let spans = self.0[side as usize].iter();
        spans.flat_map(move |span| heap::span(span.start().clone(), span.end().min(size)))
    }

    fn all(&self) -> impl Iterator<Item = &RangeInclusive<Nat>> {
        self.0.iter().flatten()
    }
}

impl Game for Amounts {
    type Position = Nat;

    fn options(&self, size: &Nat, side: Side, options: &mut Options<Nat>) -> Result<()> {
        self.up_to(size, side).try_for_each(|amount| options.push([Part::Plus(size - amount)]))
    }
}

struct Subtraction {
    amounts: Amounts,
    solver: RefCell<Solver<Amounts>>,
}

impl Partizan for Subtraction {
    heap::notation!();

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let size = from.number(0);
        self.amounts.up_to(size, side).try_for_each(|amount| heap::take(moves, size, &amount))
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        let size = piece.number(0);
        if let Some(least) = self.amounts.all().map(RangeInclusive::start).min() {
            budget.room_for(&(size / least), 32, "heaps with their values")?;
        }
        FORMS.gives(self.solver.borrow_mut().value(&[Part::Plus(size.clone())], budget)?)
    }

    fn largest_amount(&self) -> Option<usize> {
        let largest = self.amounts.all().map(RangeInclusive::end).max()?;
        usize::try_from(largest).ok().filter(|&largest| largest < 1 << 20)
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn text(&self) -> Option<String> {
        let mut lines = Vec::new();
        for side in Side::BOTH {
            let (singles, spans): (Vec<_>, Vec<_>) =
                self.amounts.0[side as usize].iter().partition(|span| span.start() == span.end());
            let list = format!("[{}]", singles.iter().map(|span| span.start()).format(", "));
            let spans = spans.iter().map(|span| format!("{}..{}", span.start(), span.end()));
            let sets = (!singles.is_empty()).then_some(list).into_iter().chain(spans);
            lines.extend(
                sets.map(|set| format!("    {} move {}\n", side.name(), heap::taking(set))),
            );
        }
        (!lines.is_empty()).then(|| format!("game heap(n):\n{}", lines.concat()))
    }
}
