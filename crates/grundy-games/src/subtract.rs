//! Subtraction games with any set of amounts, or all but a set, by table and period.

use std::ops::RangeInclusive;

use grundy_core::ops::DivRem;
use grundy_core::{
    Basis, Breaking, Budget, Component, Error, ErrorKind, Flow, Known, Moves, Nat, Nature,
    Periodicity, Result, Ruleset, SearchSize, Tameness, walk_to,
};
use grundy_heaps::{Amounts, HeapRules, Sequence};
use grundy_input::{parse_set, plain};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::all_but::AllButSpan;
use crate::span::TakeSpan;
use crate::{Entry, Parameter, Setup, heap, partizan};

pub const SUBTRACT: Entry = Entry {
    name: "subtract",
    parameter: Parameter::named("S", None),
    component: "n",
    rules: "Take an amount in the set S, such as 2,5 or 3..8, from one heap. With 1,3/2,3 \
            Left takes 1 or 3, and Right 2 or 3.",
    theory: "The values become periodic, and a repeated window of max S of them proves it. A \
             single span L..R gives (n mod (L + R)) / L.",
    example: "subtract:2,5 10",
    build: |setup| match plain(setup.argument).split_once('/') {
        Some((left, right)) => partizan::subtract::of([left, right]),
        None => build(setup, false),
    },
};

pub const ALL_BUT: Entry = Entry {
    name: "all-but",
    rules: "Take any amount that is not in the set S from one heap.",
    theory: "The values become periodic with a saltus, and a repeated window of 2 max S of them \
             proves it.",
    example: "all-but:4,9,26,30 10^18",
    build: |setup| build(setup, true),
    ..SUBTRACT
};

fn build(setup: &Setup, all_but: bool) -> Result<AnyGame> {
    let mut spans = parse_set(setup.argument).map_err(|error| error.at("S"))?;
    if spans.iter().any(|span| span.start().is_zero()) {
        return Err(Error::input("S cannot hold 0, as taking nothing is no move"));
    }
    if let [span] = &spans[..] {
        let (least, most) = span.clone().into_inner();
        return Ok(match all_but {
            true => AnyGame::impartial(AllButSpan { least, most }),
            false => AnyGame::impartial(TakeSpan { least, most }),
        });
    }
    spans.sort_by(|a, b| a.start().cmp(b.start()));
    // No table gets near this size, so every larger amount is the same to it.
    let clip = |amount: &Nat| usize::try_from(amount).unwrap_or(usize::MAX).min(usize::MAX / 8);
    let set = Amounts::of(spans.iter().map(|span| clip(span.start())..=clip(span.end())));
    let amounts = if all_but { set.complement() } else { set };
    let sequence = Sequence::new(HeapRules::Subtraction(amounts));
    Ok(AnyGame::impartial(Subtraction { spans, all_but, sequence }))
}

struct Subtraction {
    /// By their starts; they may overlap.
    spans: Vec<RangeInclusive<Nat>>,
    all_but: bool,
    sequence: Sequence,
}

impl Subtraction {
    fn allows(&self, amount: &Nat) -> bool {
        self.spans.iter().any(|span| span.contains(amount)) != self.all_but
    }

    /// The heaps of one value in an all-but game: at most one for each place in the period.
    fn heaps_of(&self, value: &Nat, heaps: &mut Vec<Nat>, budget: &Budget) -> Result<()> {
        let found = self.sequence.period();
        let length = found.map_or(self.sequence.computed(), |found| found.preperiod + found.period);
        self.sequence.each(0..length, budget, |heap, known| {
            match found.filter(|found| heap >= found.preperiod) {
                Some(found) if Nat::from(known) <= *value => {
                    if let (laps, 0) = (value - known).div_rem(found.saltus) {
                        heaps.push(laps * found.period + heap);
                    }
                }
                None if Nat::from(known) == *value => heaps.push(heap.into()),
                _ => {}
            }
        })
    }
}

impl Ruleset for Subtraction {
    heap::notation!();
    heap::from_sequence!();

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let size = from.number(0);
        let mut take = |low: Nat, high: &Nat| {
            heap::span(low, high.min(size)).try_for_each(|amount| heap::take(moves, size, &amount))
        };
        let mut next = Nat::ONE;
        for span in &self.spans {
            match self.all_but {
                true => take(next.clone(), &(span.start() - 1u8))?,
                false => take(span.start().max(&next).clone(), span.end())?,
            }
            next = next.max(span.end() + 1u8);
        }
        if self.all_but { take(next, size) } else { Ok(()) }
    }

    fn text(&self) -> Option<String> {
        let spans = self.spans.iter().map(|span| format!("{}..{}", span.start(), span.end()));
        let except = |all, span| format!("{all} if take not in {span}");
        let lines = match self.all_but {
            true => vec![heap::taking(spans.fold("1..n".to_owned(), except))],
            false => spans.map(heap::taking).collect(),
        };
        Some(heap::text("heap(n)", lines))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Pet)
    }

    fn breaking(&self) -> Option<Breaking> {
        let amounts =
            self.spans.iter().flat_map(|span| heap::span(span.start().clone(), span.end()));
        if self.all_but { None } else { Breaking::subtracting(amounts) }
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let size = piece.number(0);
        let largest = self.spans.iter().map(|span| span.end().clone()).max().unwrap_or_default();
        match self.spans.first() {
            _ if self.all_but => heap::quadratic(&(size - size.min(&(largest * 2u8)))),
            Some(first) => SearchSize { positions: size / first.start(), moves: Nat::ZERO },
            None => SearchSize::default(),
        }
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        match self.sequence.reach(piece.number(0), budget) {
            // With huge amounts no table fits, yet few heaps can be reached: leave it to search.
            Err(error) if error.kind() == ErrorKind::TooLarge && !self.all_but => Ok(()),
            result => result,
        }
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        if !self.all_but {
            return walk_to(self, from, values, moves);
        }
        let (size, mut heaps) = (from.number(0), Vec::new());
        values.iter().try_for_each(|value| self.heaps_of(value, &mut heaps, moves.budget()))?;
        let amounts = heaps.into_iter().filter(|heap| heap < size).map(|heap| size - heap);
        let mut allowed = amounts.filter(|amount| self.allows(amount)).sorted_unstable();
        allowed.try_for_each(|amount| heap::take(moves, size, &amount))
    }
}
