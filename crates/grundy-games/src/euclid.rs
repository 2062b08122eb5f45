//! Euclid's game, played until a number is 0.
//!
//! Let the larger number be q times the smaller and a rest, and let the pair of the smaller and
//! the rest have value g. The pairs with quotient 1, 2, 3, ... can each move to all before them and
//! to that pair, so their values are 0, 1, 2, ... with g left out. The same holds for misère
//! values, which start from 1 at the end.

use grundy_core::ops::DivRem;
use grundy_core::{
    Basis, Budget, Component, Flow, Form, Known, Move, Moves, Nat, Nature, Result, Ruleset,
    SearchSize, Site, Suspense, Tameness, abridged,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, heap};

const QUOTIENTS: Basis = Basis::theorem("the continued fraction rule of Euclid's game");

pub const EUCLID: Entry = Entry {
    name: "euclid",
    parameter: None,
    component: "a,b",
    rules: "Reduce the larger number by a positive multiple of the smaller, until one is 0.",
    theory: "The value is the first quotient of Euclid's algorithm or one less, as the quotients \
             after it decide (Cairns, Ho and Lengyel).",
    example: "euclid 34 12",
    build: |_| Ok(AnyGame::impartial(Euclid)),
};

struct Euclid;

/// The larger number and the smaller.
fn sorted(piece: &Component) -> (&Nat, &Nat) {
    let (a, b) = (piece.number(0), piece.number(1));
    (a.max(b), a.min(b))
}

/// The quotients of Euclid's algorithm, as far as they are asked for.
fn quotients(high: &Nat, low: &Nat, budget: &Budget) -> impl Iterator<Item = Result<Nat>> {
    let (mut high, mut low) = (high.clone(), low.clone());
    std::iter::from_fn(move || {
        let (quotient, rest) = (!low.is_zero()).then(|| (&high).div_rem(&low))?;
        high = std::mem::replace(&mut low, rest);
        Some(budget.spend(16 + 4 * high.as_words().len()).map(|()| quotient))
    })
}

/// The value, given that of a finished game. It is q - 1 if the next pair's is q or more, else q;
/// so only the opening run of equal quotients and the one after it matter.
fn value(high: &Nat, low: &Nat, at_end: u8, budget: &Budget) -> Result<Nat> {
    let mut quotients = quotients(high, low, budget);
    let Some(first) = quotients.next().transpose()? else { return Ok(at_end.into()) };
    let mut odd_run = true;
    let lowered = loop {
        match quotients.next().transpose()? {
            Some(next) if next == first => odd_run = !odd_run,
            Some(next) => break next > first,
            None => break Nat::from(at_end) >= first,
        }
    };
    Ok(first - u8::from(lowered == odd_run))
}

fn reduce(moves: &mut Moves, from: &Component, times: &Nat) -> Flow {
    let (a, b) = (from.number(0), from.number(1));
    let take = times * a.min(b);
    let (a, b) = if a > b { (a - &take, b.clone()) } else { (a.clone(), b - &take) };
    moves.push(&[("take", take.into()), ("times", times.clone().into())], &[Component::pair(a, b)])
}

impl Ruleset for Euclid {
    fn forms(&self) -> Vec<Form> {
        vec![Form::numbers("pair", &["a", "b"])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let (high, low) = sorted(from);
        let most = if low.is_zero() { Nat::ZERO } else { high / low };
        heap::span(1u8, &most).try_for_each(|times| reduce(moves, from, &times))
    }

    fn text(&self) -> Option<String> {
        let lines = [
            "pair(a - take, b) if 0 < b < a for times in 1..a / b let take = times * b",
            "pair(a, b - take) if 0 < a <= b for times in 1..b / a let take = times * a",
        ];
        Some(heap::text("pair(a, b)", lines))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Tame(|piece, budget| {
            let (high, low) = sorted(piece);
            Ok(value(high, low, 0, budget)? != value(high, low, 1, budget)?)
        }))
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let (high, low) = sorted(piece);
        if low.is_zero() { SearchSize::default() } else { heap::quadratic(&(high / low)) }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let take = made.label("take").map(ToString::to_string).unwrap_or_default();
        format!("take {take} from the larger number of pair {}", site.number)
    }

    fn explain_value(&self, piece: &Component) -> Option<String> {
        let (high, low) = sorted(piece);
        let (quotient, rest) = (!low.is_zero()).then(|| high.div_rem(low))?;
        let [quotient, low, rest] = [&quotient, low, &rest].map(abridged);
        Some(format!(
            "The quotient is {quotient}, so the value is that, or 1 less if the value of {low},{rest} is at least \
             as large. Euclid's algorithm goes on from that pair."
        ))
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let (high, low) = sorted(piece);
        QUOTIENTS.gives(value(high, low, 0, budget)?)
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let (high, low) = sorted(from);
        if low.is_zero() {
            return Ok(());
        }
        let (quotient, rest) = high.div_rem(low);
        let left_out = value(low, &rest, 0, moves.budget())?;
        let quotient_of = |value: &Nat| match *value == left_out {
            true => Nat::ZERO,
            false => value + u8::from(*value < left_out),
        };
        let mut kept =
            values.iter().map(quotient_of).filter(|kept| *kept < quotient).sorted().rev();
        kept.try_for_each(|kept| reduce(moves, from, &(&quotient - kept)))
    }

    /// A quotient above 1 lets the mover add a forced turn, and does so where that wins.
    fn race(&self, piece: &Component, budget: &Budget) -> Result<Known<Suspense>> {
        let (high, low) = sorted(piece);
        let choices: Vec<bool> =
            quotients(high, low, budget).map_ok(|q| !q.is_one()).try_collect()?;
        let (mut steps, mut stalls) = (0u64, false);
        for &has_choice in choices.iter().rev() {
            stalls = has_choice && steps % 2 == 1;
            steps += 1 + u64::from(stalls);
        }
        let best = Moves::first(budget, |moves| match steps {
            0 => Ok(()),
            _ => reduce(moves, piece, &(high / low - u8::from(stalls))),
        })?;
        QUOTIENTS.gives(Suspense { steps: steps.into(), best })
    }
}
