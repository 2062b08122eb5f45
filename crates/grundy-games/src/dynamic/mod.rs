//! Fibonacci Nim and its family: each take is at most K times the one before.

mod schwenk;
mod table;

use grundy_core::{
    Arg, Basis, Budget, Component, Convention, Flow, Form, Known, Move, Moves, Nat, Nature, Result,
    Ruleset, SearchSize, Site, Tameness, abridged,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, Parameter, heap};
use schwenk::Representation;
use table::LimitTable;

pub const FIBONACCI: Entry = Entry {
    name: "fibonacci",
    parameter: None,
    component: "n, or heap(n,limit)",
    rules: "The opening may not take all; each later move takes at most twice the last.",
    theory: "Write n as a sum of Fibonacci numbers, greedily. The mover wins if the smallest term \
             may be taken (Whinihan), so the losing openings are the Fibonacci numbers.",
    example: "fibonacci 100",
    build: |_| Ok(Dynamic::boxed(2u8.into())),
};

pub const DYNAMIC: Entry = Entry {
    name: "dynamic",
    parameter: Parameter::named("K", Some("2")),
    rules: "The opening may not take all; each later move takes at most K times the last.",
    theory: "As Fibonacci Nim, with the sequence in which each term is the last plus the least \
             term that is at least 1/K of it (Schwenk).",
    example: "dynamic:3 10^30",
    build: |setup| Ok(Dynamic::boxed(setup.number("K", 1)?)),
    ..FIBONACCI
};

struct Dynamic {
    factor: Nat,
    table: LimitTable,
}

/// The heap, and the most that may be taken from it.
fn state(piece: &Component) -> (&Nat, Nat) {
    let size = piece.number(0);
    match piece.form() {
        0 => (size, size - u8::from(!size.is_zero())),
        _ => (size, size.min(piece.number(1)).clone()),
    }
}

impl Dynamic {
    fn boxed(factor: Nat) -> AnyGame {
        AnyGame::impartial(Self { table: LimitTable::new(&factor), factor })
    }

    fn take(&self, moves: &mut Moves, size: &Nat, amount: &Nat) -> Flow {
        let to = Component::new(1, [size - amount, amount * &self.factor].map(Arg::Number));
        moves.push(&[("take", amount.clone().into())], &[to])
    }

    /// The terms of what is fought over: under misère play, all but the last token.
    fn terms(&self, size: &Nat, play: Convention, budget: &Budget) -> Result<Representation<'_>> {
        let spare = u8::from(play == Convention::Misere && !size.is_zero());
        Representation::of(size - spare, &self.factor, budget)
    }
}

impl Ruleset for Dynamic {
    fn forms(&self) -> Vec<Form> {
        vec![Form::numbers("opening", &["n"]), Form::numbers("heap", &["n", "limit"])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let (size, limit) = state(from);
        heap::span(1u8, &limit).try_for_each(|amount| self.take(moves, size, &amount))
    }

    fn text(&self) -> Option<String> {
        let line = |most| [format!("heap(n - take, {} * take) for take in 1..{most}", self.factor)];
        let opening = heap::text("opening(n)", line("n - 1"));
        Some(opening + &heap::text("heap(n, limit)", line("min(n, limit)")))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        match state(piece) {
            (_, limit) if limit.is_zero() => SearchSize::default(),
            (size, limit) => SearchSize { positions: size * limit / 4u8, moves: Nat::ZERO },
        }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        heap::describe(site, made)
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        self.table.reach(piece.number(0), budget)
    }

    fn explain_outcome(
        &self,
        piece: &Component,
        play: Convention,
        budget: &Budget,
    ) -> Result<Option<String>> {
        let (size, limit) = state(piece);
        let name = match self.factor == Nat::from(2u8) {
            true => "Fibonacci numbers (Zeckendorf's sum)",
            false => "terms of Schwenk's sequence",
        };
        if limit.is_zero() {
            return Ok(Some("No move is left.".into()));
        }
        let what = if play == Convention::Misere { "all but the last token" } else { "the heap" };
        let terms = self.terms(size, play, budget)?;
        let Some(smallest) = terms.smallest().cloned() else {
            return Ok(Some("Only the last token is left.".into()));
        };
        let (few, has_more) = terms.smallest_terms(8, budget)?;
        let (more, few) = (if has_more { "... + " } else { "" }, few.iter().rev().map(abridged));
        let sum = format!("{more}{}", few.format(" + "));
        let verdict = if smallest <= limit { "within" } else { "beyond" };
        let [factor, smallest, limit] = [&self.factor, &smallest, &limit].map(abridged);
        Ok(Some(format!(
            "Write {what} greedily as a sum of {name}. Each term is over {factor} times the next, so the mover \
             wins exactly if the smallest may be taken.\nHere that is {sum}, and {smallest} is {verdict} the limit of {limit}."
        )))
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        let (size, limit) = state(piece);
        let basis = Basis::computed("a table of values for each heap and limit");
        Ok(self.table.value(size, &limit).map(|value| (value.into(), basis)))
    }

    fn loses(&self, piece: &Component, play: Convention, budget: &Budget) -> Result<Known<bool>> {
        let (size, limit) = state(piece);
        let loses = match play {
            _ if !matches!(play, Convention::Normal | Convention::Misere) => return Ok(None),
            _ if limit.is_zero() => play == Convention::Normal,
            _ => self.terms(size, play, budget)?.smallest().is_none_or(|term| *term > limit),
        };
        Basis::theorem("Schwenk's theorem for take-away games").gives(loses)
    }

    fn moves_to_loss(&self, from: &Component, play: Convention, moves: &mut Moves) -> Flow {
        let ((size, limit), budget) = (state(from), moves.budget());
        let terms = self.terms(size, play, budget)?;
        terms.winning_takes(&limit, budget, |amount| self.take(moves, size, amount))
    }
}
