//! Nim in which a heap may be split instead: into exactly K heaps, or into any number.
//!
//! A heap of 2 or more can move to 0 and to 1, the two kinds of fickle position, so it is firm
//! and the games are pet.

mod lasker;
mod table;

use grundy_core::{
    Basis, Budget, Component, Flow, Known, Moves, Nat, Nature, Periodicity, Result, Ruleset,
    SearchSize, Suspense, Tameness,
};
use grundy_heaps::Parts;
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, Parameter, heap};
use lasker::Lasker;
use table::SplitTable;

pub const LASKER: Entry = Entry {
    name: "lasker",
    parameter: None,
    component: "n",
    rules: "Take any number of tokens from a heap, or split it in two.",
    theory: "A heap of n has value n, except that 4k + 3 and 4k + 4 swap values (Lasker, Sprague).",
    example: "lasker 2 4 7",
    build: |_| Ok(Split::boxed(Parts::Exactly(2))),
};

pub const SPLIT: Entry = Entry {
    name: "split",
    parameter: Parameter::named("K", Some("2")),
    rules: "Take any number of tokens from a heap, or split it into exactly K heaps; with \
            split:any, into two or more.",
    theory: "K = 2 is Lasker's Nim. For K = 3 a heap of n has value n, except that 8k + 7 and \
             8k + 8 swap values. Other values come from a table.",
    example: "split:3 7 8 10^18",
    build: |setup| {
        if setup.argument.eq_ignore_ascii_case("any") {
            return Ok(Split::boxed(Parts::Several));
        }
        let parts = setup.number("K", 2)?;
        Ok(Split::boxed(Parts::Exactly(usize::try_from(parts).unwrap_or(usize::MAX))))
    },
    ..LASKER
};

struct Split {
    parts: Parts,
    values: ValueSource,
}

enum ValueSource {
    Formula(Lasker),
    Table(SplitTable),
}

impl Split {
    fn boxed(parts: Parts) -> AnyGame {
        let values = match parts {
            Parts::Exactly(parts @ (2 | 3)) => ValueSource::Formula(Lasker { parts }),
            _ => ValueSource::Table(SplitTable::new(parts)),
        };
        AnyGame::impartial(Self { parts, values })
    }
}

/// Lists the splits of `size` in lexicographic order.
///
/// `may_lead(first, rest, parts)` prunes: it is asked whether the parts `first` can be completed
/// by sharing `rest` among `parts` heaps (or more, with `Several`); `rest` is 0 at the end.
fn splits(
    size: usize,
    parts: Parts,
    moves: &mut Moves,
    may_lead: impl Fn(&[usize], usize, usize) -> bool,
) -> Flow {
    let (mut chosen, mut rest, mut next) = (Vec::new(), size, 1);
    loop {
        moves.budget().spend(8 + chosen.len())?;
        let later = match parts {
            Parts::Exactly(parts) => parts - chosen.len() - 1,
            Parts::Several => 1,
        };
        if later == 0 || next > rest / (later + 1) {
            let Some(last) = chosen.pop() else { return Ok(()) };
            (rest, next) = (rest + last, last + 1);
            continue;
        }
        chosen.push(next);
        if !may_lead(&chosen, rest - next, later) {
            chosen.pop();
            next += 1;
            continue;
        }
        rest -= next;
        if later == 1 {
            let all = [&chosen[..], &[rest]].concat();
            if may_lead(&all, 0, 0) {
                heap::leave(moves, None, &all)?;
            }
        }
    }
}

impl Ruleset for Split {
    heap::notation!();

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let size = from.number(0);
        heap::span(1u8, size).try_for_each(|amount| heap::take(moves, size, &amount))?;
        splits(moves.budget().room_for(size, 1, "splits")?, self.parts, moves, |_, _, _| true)
    }

    fn text(&self) -> Option<String> {
        let splits = match self.parts {
Parts::Exactly(parts @ ..=100) => heap::splitting("n", parts),
Parts::Exactly(_) => return None,
_ => "sum(heap(size) for size in sizes) for parts in 2..n for sizes in partitions(n, parts)".into(),
};
        Some(heap::text("heap(n)", [heap::taking("1..n"), splits]))
    }

    fn nature(&self) -> Nature {
        Nature::splitting(Tameness::Pet)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        heap::quadratic(piece.number(0))
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        match &mut self.values {
            ValueSource::Formula(_) => Ok(()),
            ValueSource::Table(table) => table.reach(piece.number(0), budget),
        }
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        match &self.values {
            ValueSource::Formula(lasker) => lasker.basis().gives(lasker.swap(piece.number(0))),
            ValueSource::Table(table) => Ok(table.known(piece.number(0))),
        }
    }

    fn row_values(&mut self, _: &Component, row: &mut [u64], _: &Budget) -> Result<Option<Basis>> {
        Ok(match &self.values {
            ValueSource::Formula(lasker) => lasker.swap_all(row).then(|| lasker.basis()),
            ValueSource::Table(_) => None,
        })
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let size = from.number(0);
        let heap_of = |value| match &self.values {
            ValueSource::Formula(lasker) => Some(lasker.swap(value)),
            ValueSource::Table(table) => table.heap_of(value),
        };
        for left in values.iter().filter_map(heap_of).filter(|left| left < size).sorted().rev() {
            heap::take(moves, size, &(size - left))?;
        }
        match &self.values {
            ValueSource::Formula(lasker) => lasker.splits_to(size, values, moves),
            ValueSource::Table(table) => {
                let size = moves.budget().room_for(size, 1, "splits")?;
                let may_lead = |first: &[usize], rest, parts| {
                    values.iter().any(|value| table.completes(first, rest, parts, value))
                };
                splits(size, self.parts, moves, may_lead)
            }
        }
    }

    fn race(&self, piece: &Component, _: &Budget) -> Result<Known<Suspense>> {
        Basis::theorem("a heap can be taken whole").gives(heap::take_all(piece.number(0)))
    }

    fn periodicity(&mut self, _: &Budget) -> Result<Known<Periodicity>> {
        match &self.values {
            ValueSource::Formula(lasker) => lasker.basis().gives(lasker.periodicity()),
            ValueSource::Table(_) => Ok(None),
        }
    }
}
