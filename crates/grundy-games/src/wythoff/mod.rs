//! Wythoff's game, with Fraenkel's parameter.

mod pairs;
mod table;

use std::cell::RefCell;

use grundy_core::{
    Basis, Budget, ClosedForm, ClosedForms, Component, Convention, Flow, Form, Known, Label, Move,
    Moves, Nat, Nature, Result, Ruleset, SearchSize, Site, Suspense, Tameness,
};
use grundy_partizan::AnyGame;

use crate::{Entry, Parameter, heap};
use pairs::{Pairs, Root};
use table::PairTable;

pub const WYTHOFF: Entry = Entry {
    name: "wythoff",
    parameter: Parameter::named("A", Some("1")),
    component: "a,b",
    rules: "Take from one of two heaps, or from both in amounts that differ by less than A.",
    theory: "The n-th losing pair is (floor(n x), floor(n x) + A n), where x is the golden ratio \
             for A = 1 (Wythoff, Fraenkel). Values have no known formula, so sums use a table.",
    example: "wythoff 10^100 2*10^100",
    build: |setup| {
        let slack = setup.number("A", 1)?;
        Ok(AnyGame::impartial(Wythoff {
            table: PairTable::new(&slack),
            slack,
            root: RefCell::default(),
        }))
    },
};

struct Wythoff {
    /// Fraenkel's a.
    slack: Nat,
    table: PairTable,
    root: RefCell<Root>,
}

fn heaps(component: &Component) -> [&Nat; 2] {
    [component.number(0), component.number(1)]
}

fn take(moves: &mut Moves, [a, b]: [&Nat; 2], [x, y]: [&Nat; 2]) -> Flow {
    let with = [("take", x.max(y)), ("take_a", x), ("take_b", y)];
    moves.push(&with.map(|(name, n)| (name, n.clone().into())), &[Component::pair(a - x, b - y)])
}

impl Wythoff {
    fn basis(&self) -> Basis {
        Basis::theorem(match self.slack.is_one() {
            true => "Wythoff's theorem",
            false => "Fraenkel's theorem for Wythoff's game",
        })
    }

    fn pairs(&self, piece: &Component, play: Convention) -> Option<Pairs<'_>> {
        Pairs::new(&self.slack, self.root.borrow_mut(), play, heaps(piece))
    }

    fn allows(&self, [x, y]: &[Nat; 2]) -> bool {
        let (low, high) = (x.min(y), x.max(y));
        !high.is_zero() && (low.is_zero() || high - low < self.slack)
    }
}

impl ClosedForms for Wythoff {
    fn losing(&self, play: Convention) -> Known<ClosedForm> {
        pairs::closed_form(&self.slack, play).map(|form| (form, self.basis()))
    }
}

impl Ruleset for Wythoff {
    fn forms(&self) -> Vec<Form> {
        vec![Form::numbers("heaps", &["a", "b"])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let [a, b] = heaps(from);
        for high in heap::span(1u8, a.max(b)) {
            let nearest = &high - (&high).min(&self.slack) + 1u8;
            for low in [Nat::ZERO].into_iter().chain(heap::span(nearest, (&high).min(a.min(b)))) {
                if high <= *a && low <= *b {
                    take(moves, [a, b], [&high, &low])?;
                }
                if low < high && low <= *a && high <= *b {
                    take(moves, [a, b], [&low, &high])?;
                }
            }
        }
        Ok(())
    }

    fn closed_forms(&self) -> Option<&dyn ClosedForms> {
        Some(self)
    }

    fn text(&self) -> Option<String> {
        let reach = &self.slack - 1u8;
        let lines = [
            "heaps(a - take_a, b) for take_a in 1..a".into(),
            "heaps(a, b - take_b) for take_b in 1..b".into(),
            format!(
                "heaps(a - take_a, b - take_b) for take_a in 1..a for take_b in max(1, take_a - {reach})..min(b, take_a + {reach})"
            ),
        ];
        Some(heap::text("heaps(a, b)", lines))
    }

    /// For A > 1 no pair loses under both conventions, as the differences are An and An + 1.
    fn nature(&self) -> Nature {
        let is_fickle = |piece: &Component, _: &Budget| {
            let small = heaps(piece).map(|heap| u8::try_from(heap).unwrap_or(3));
            Ok(matches!(small, [0, 0] | [0, 1] | [1, 0] | [1, 2] | [2, 1] | [2, 2]))
        };
        Nature::whole(if self.slack.is_one() { Tameness::Tame(is_fickle) } else { Tameness::Pet })
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let [a, b] = heaps(piece);
        let positions = (a + 1u8) * (b + 1u8);
        SearchSize { moves: &positions * (a + b) / 2u8, positions }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let pair = site.number;
        let taken = |name| made.label(name).filter(|&take| *take != Label::from(0u8));
        match (taken("take_a"), taken("take_b")) {
            (Some(x), Some(y)) if x == y => format!("take {x} from both heaps of pair {pair}"),
            (Some(x), Some(y)) => {
                format!("take {x} from the first heap of pair {pair} and {y} from the second")
            }
            (Some(x), None) => format!("take {x} from the first heap of pair {pair}"),
            (None, y) => {
                let y = y.map(Label::to_string).unwrap_or_default();
                format!("take {y} from the second heap of pair {pair}")
            }
        }
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        self.table.reach(heaps(piece), budget)
    }

    fn explain_outcome(
        &self,
        piece: &Component,
        play: Convention,
        _: &Budget,
    ) -> Result<Option<String>> {
        Ok(self.pairs(piece, play).map(|pairs| pairs.explain(heaps(piece))))
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        let basis = Basis::computed("a table of Wythoff values");
        Ok(self.table.value(heaps(piece)).map(|value| (value.into(), basis)))
    }

    fn loses(&self, piece: &Component, play: Convention, _: &Budget) -> Result<Known<bool>> {
        Ok(self.pairs(piece, play).map(|pairs| (pairs.contains(heaps(piece)), self.basis())))
    }

    fn moves_to_loss(&self, from: &Component, play: Convention, moves: &mut Moves) -> Flow {
        let [a, b] = heaps(from);
        let Some(pairs) = self.pairs(from, play) else { return Ok(()) };
        let below =
            pairs.near([a, b], moves.budget())?.into_iter().filter(|[x, y]| x <= a && y <= b);
        let mut takes: Vec<_> = below.map(|[x, y]| [a - x, b - y]).collect();
        drop(pairs);
        takes.retain(|take| self.allows(take));
        takes.sort_by(|[x, y], [u, v]| (x.max(y), x.min(y), y).cmp(&(u.max(v), u.min(v), v)));
        takes.dedup();
        takes.iter().try_for_each(|[x, y]| take(moves, [a, b], [x, y]))
    }

    /// A loser empties a heap, and the winner must then end the game. So a losing pair lasts two
    /// turns, and a winner prefers one of those to ending at once.
    fn race(&self, piece: &Component, budget: &Budget) -> Result<Known<Suspense>> {
        let (end, [a, b]) = (Component::pair(0u8, 0u8), heaps(piece));
        let to_loss = |moves: &mut Moves| self.moves_to_loss(piece, Convention::Normal, moves);
        let longer = |moves: &mut Moves| moves.filter(to_loss, |to| Ok(to[0] != end));
        let (steps, best) = match (Moves::first(budget, longer)?, Moves::first(budget, to_loss)?) {
            _ if *piece == end => (0u8, None),
            (Some(best), _) => (3, Some(best)),
            (None, Some(best)) => (1, Some(best)),
            (None, None) => {
                (2, Moves::first(budget, |moves| take(moves, [a, b], [a, &Nat::ZERO]))?)
            }
        };
        self.basis().gives(Suspense { steps: steps.into(), best })
    }
}
