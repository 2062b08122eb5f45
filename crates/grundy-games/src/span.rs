//! Take L to R tokens: G(n) = (n mod (L + R)) / L. Bash's game has L = 1.

use grundy_core::ops::DivRem;
use grundy_core::{
    Basis, Breaking, Budget, Component, Flow, Known, Moves, Nat, Nature, Periodicity, Result,
    Ruleset, SearchSize, Suspense, Tameness, abridged, walk_to,
};
use grundy_partizan::AnyGame;

use crate::{Entry, Parameter, heap};

pub const BASH: Entry = Entry {
    name: "bash",
    parameter: Parameter::named("M", None),
    component: "n",
    rules: "Take 1 to M tokens from one heap.",
    theory: "A heap of n has value n mod (M + 1).",
    example: "bash:3 10^18+2",
    build: |setup| {
        Ok(AnyGame::impartial(TakeSpan { least: Nat::ONE, most: setup.number("M", 1)? }))
    },
};

pub struct TakeSpan {
    pub least: Nat,
    pub most: Nat,
}

impl TakeSpan {
    fn period(&self) -> Nat {
        &self.least + &self.most
    }

    fn basis(&self) -> Basis {
        Basis::theorem(match self.least.is_one() {
            true => "Bash's rule, n mod (M + 1)",
            false => "the rule for taking L to R, (n mod (L + R)) / L",
        })
    }
}

impl Ruleset for TakeSpan {
    heap::notation!();

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let size = from.number(0);
        let mut amounts = heap::span(self.least.clone(), size.min(&self.most));
        amounts.try_for_each(|amount| heap::take(moves, size, &amount))
    }

    fn text(&self) -> Option<String> {
        let amounts = format!("{}..min(n, {})", self.least, self.most);
        Some(heap::text("heap(n)", [heap::taking(amounts)]))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Pet)
    }

    fn breaking(&self) -> Option<Breaking> {
        Breaking::subtracting(heap::span(self.least.clone(), &self.most))
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let size = piece.number(0);
        let options = size.clamp(&self.least, &self.most) - &self.least;
        let positions = (size / &self.least).max(options.clone());
        SearchSize { moves: size / &self.least * options / 4u8, positions }
    }

    fn explain_value(&self, piece: &Component) -> Option<String> {
        let (size, period) = (piece.number(0), self.period());
        let [size, rest, period] = [size, &(size % &period), &period].map(abridged);
        let division = match self.least.is_one() {
            true => String::new(),
            false => format!(", divided by {}", abridged(&self.least)),
        };
        Some(format!(
            "Any take can be answered so that the two make {period}. What counts is {size} mod {period} = {rest}{division}."
        ))
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        self.basis().gives(piece.number(0) % self.period() / &self.least)
    }

    fn row_values(&mut self, _: &Component, row: &mut [u64], _: &Budget) -> Result<Option<Basis>> {
        let small = [&self.least, &self.period()].map(u64::try_from);
        let [Ok(least), Ok(period)] = small else { return Ok(None) };
        row.iter_mut().for_each(|heap| *heap = *heap % period / least);
        Ok(Some(self.basis()))
    }

    /// Each period has one run of heaps with the value, and a move reaches two periods at most.
    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let [value] = values else { return walk_to(self, from, values, moves) };
        let (size, period) = (from.number(0), self.period());
        let (first, current) = (value * &self.least, size - size % &period);
        let end = (&first + &self.least).min(period.clone());
        let previous = (current >= period).then(|| &current - &period);
        for start in [Some(current), previous].into_iter().flatten() {
            let (low, end) = (&start + &first, (start + &end).min(size.clone()));
            if low < end {
                let least = (size - end + 1u8).max(self.least.clone());
                let amounts = (least, &Nat::ONE, &(size - low).min(self.most.clone()));
                moves.progression(amounts, |moves, amount| heap::take(moves, size, amount))?;
            }
        }
        Ok(())
    }

    /// Whatever the loser takes, the winner can make it up to a period.
    fn race(&self, piece: &Component, _: &Budget) -> Result<Known<Suspense>> {
        let size = piece.number(0);
        let (periods, rest) = size.div_rem(self.period());
        let wins = rest >= self.least;
        let amount =
            if wins { rest - &self.least + 1u8 } else { Nat::ZERO }.max(self.least.clone());
        let best = (amount <= *size).then(|| heap::take_move(size, &amount));
        self.basis().gives(Suspense { steps: periods * 2u8 + u8::from(wins), best })
    }

    fn periodicity(&mut self, _: &Budget) -> Result<Known<Periodicity>> {
        let formula = match self.least.is_one() {
            true => format!("n % {}", self.period()),
            false => format!("n % {} / {}", self.period(), self.least),
        };
        self.basis().gives(Periodicity::new(0u8, self.period(), 0u8).with_formula(formula))
    }
}
