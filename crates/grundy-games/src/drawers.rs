//! Drawers: each item is a game of its own, `item(d)` with d drawers after it.
//!
//! It is Mock Turtles in disguise: item d has value 0 for d = 0, and else the d-th odious number.

use grundy_core::ops::BitTest;
use grundy_core::{
    Arg, ArgType, Basis, Budget, Component, Flow, Form, Known, Move, Moves, Nat, Nature, Result,
    Ruleset, SearchSize, Site, Suspense, Tameness,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, heap};

const ODIOUS: Basis = Basis::theorem("the odious numbers of Mock Turtles");

pub const DRAWERS: Entry = Entry {
    name: "drawers",
    parameter: None,
    component: "list, or item(d)",
    rules: "The list counts the items in each drawer. Remove one item and put two into later \
            drawers, the same or not.",
    theory: "Each item is a game of its own. With d drawers after it, its value is the d-th number \
             with an odd count of 1 bits (1, 2, 4, 7, 8, ...), or 0 in the last drawer.",
    example: "drawers 1 0 1 5000",
    build: |_| Ok(AnyGame::impartial(Drawers)),
};

struct Drawers;

fn item(later: impl Into<Nat>) -> Component {
    Component::new(1, [Arg::Number(later.into())])
}

fn before(n: &Nat) -> Option<Nat> {
    (!n.is_zero()).then(|| n - 1u8)
}

/// The number with an odd count of ones that has these bits above its lowest.
pub fn odious(upper: Nat) -> Nat {
    u8::from(upper.count_ones().is_multiple_of(2)) + upper * 2u8
}

/// The pairs x >= y of items below `later` whose values xor to `value`, descending.
///
/// Item x > 0 has x - 1 as its value's upper bits, and the lowest bit makes the count of ones odd.
pub fn pairs(later: &Nat, value: &Nat) -> Box<dyn Iterator<Item = [Nat; 2]>> {
    let upper = value >> 1;
    if value.is_zero() {
        return Box::new(heap::below(later).map(|x| [x.clone(), x]));
    }
    if value.count_ones() % 2 == 1 {
        let only = Some(upper + 1u8).filter(|x| x < later);
        return Box::new(only.map(|x| [x, Nat::ZERO]).into_iter());
    }
    // The larger of two numbers is the one with the top bit of their xor.
    let top = upper.bit_len() - 1;
    let next = move |n: &Nat| match before(n)? {
        n if n.bit(top) => Some(n),
        n => before(&(n >> top << top)),
    };
    let first = before(later).and_then(|limit| next(&limit));
    Box::new(std::iter::successors(first, next).map(move |x| [&x + 1u8, (x ^ &upper) + 1u8]))
}

impl Ruleset for Drawers {
    fn forms(&self) -> Vec<Form> {
        vec![Form::new("drawers", [("items", ArgType::List)]), Form::numbers("item", &["d"])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        for x in heap::below(from.number(0)) {
            heap::below(&(&x + 1u8))
                .try_for_each(|y| moves.push(&[], &[item(x.clone()), item(y)]))?;
        }
        Ok(())
    }

    fn text(&self) -> Option<String> {
        Some(heap::text("item(d)", ["item(x) + item(y) for x in 0..<d for y in 0..x"]))
    }

    /// Items from 2 up can move to two last items, or to one last and one before it: to both kinds
    /// of fickle position.
    fn nature(&self) -> Nature {
        Nature::splitting(Tameness::Pet)
    }

    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        if whole.form() != 0 {
            return Ok(None);
        }
        let mut pieces = Vec::new();
        let drawers = whole.list(0).iter().rev().enumerate().rev();
        for (later, count) in drawers.filter(|(_, count)| !count.is_zero()) {
            budget.grow(&mut pieces, 1)?;
            pieces.push((item(later), count.clone()));
        }
        Ok(Some(pieces))
    }

    fn join(&self, whole: &Component, pieces: &[(Component, Nat)]) -> Option<Component> {
        let mut counts = vec![Nat::ZERO; whole.list(0).len()];
        for (piece, count) in pieces {
            *counts.iter_mut().nth_back(usize::try_from(piece.number(0)).ok()?)? += count;
        }
        Some(Component::new(0, [Arg::List(counts.into())]))
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        SearchSize { positions: piece.number(0).clone(), moves: piece.number(0).pow(3) / 6u8 }
    }

    /// A lone item counts as being in drawer 1.
    fn describe(&self, site: Site, made: &mut Move) -> String {
        let drawers = match site.whole.form() {
            0 => site.whole.list(0).len().into(),
            _ => site.whole.number(0) + 1u8,
        };
        let [from, first, second] =
            [site.piece, &made.to[0], &made.to[1]].map(|item| &drawers - item.number(0));
        let into = match first == second {
            true => format!("two into drawer {first}"),
            false => format!("one each into drawers {first} and {second}"),
        };
        let of = if site.number > 1 { format!(" of component {}", site.number) } else { "".into() };
        let text = format!("take an item from drawer {from}{of} and put {into}");
        let with = [("from", from), ("first", first), ("second", second)];
        made.with = with.map(|(name, drawer)| (name.into(), drawer.into())).into();
        text
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        ODIOUS.gives(before(piece.number(0)).map_or(Nat::ZERO, odious))
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let each = values.iter().map(|value| pairs(from.number(0), value));
        each.kmerge_by(|a, b| a > b).try_for_each(|pair| moves.push(&[], &pair.map(item)))
    }

    fn race(&self, piece: &Component, _: &Budget) -> Result<Known<Suspense>> {
        let can_move = !piece.number(0).is_zero();
        let best = can_move.then(|| Move::new(&[], &[item(0u8), item(0u8)]));
        let suspense = Suspense { steps: u8::from(can_move).into(), best };
        Basis::theorem("an item can go straight to the last drawer").gives(suspense)
    }
}
