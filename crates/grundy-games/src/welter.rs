//! Welter's game.
//!
//! The value is the xor of the squares, and of x ^ (x - 1) for each pair of coins with xor x. Bit k
//! of the latter says that the pair agrees in its lowest k bits. So with the coins sorted from
//! their lowest bit up, each bit of the value, or of a winning square, needs one count of a run.

use std::cmp::Ordering;
use std::ops::Range;

use grundy_core::ops::BitTest;
use grundy_core::{
    ArgType, Basis, Budget, Component, Error, Flow, Form, Known, Move, Moves, Nat, Nature, Result,
    Ruleset, SearchSize, Site, Tameness, abridged, walk_to,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, heap, list};

pub const WELTER: Entry = Entry {
    name: "welter",
    parameter: None,
    component: "list",
    rules: "Coins lie on distinct squares, numbered from 0. Move one to any lower empty square.",
    theory: "The value is the xor of the squares, and of x ^ (x - 1) for each pair of coins, where \
             x is the pair's xor (Welter).",
    example: "welter 1 3 4 8",
    build: |_| Ok(AnyGame::impartial(Welter)),
};

struct Welter;

/// The squares in the order of their reversed bits, and the bits of the longest.
struct Squares<'a>(Vec<&'a Nat>, usize);

impl<'a> Squares<'a> {
    fn new(squares: &'a [Nat]) -> Self {
        let order = |a: &&Nat, b: &&Nat| match (*a ^ *b).trailing_zeros() {
            Some(bit) => a.bit(bit).cmp(&b.bit(bit)),
            None => Ordering::Equal,
        };
        let bits = squares.iter().map(BitTest::bit_len).max().unwrap_or(0);
        Self(squares.iter().sorted_unstable_by(order).collect(), bits)
    }

    /// The squares of a run, which agrees below `bit`, in which that bit `is_set` or is not.
    fn narrow(&self, run: Range<usize>, bit: usize, is_set: bool) -> Range<usize> {
        let middle = run.start + self.0[run.clone()].partition_point(|square| !square.bit(bit));
        if is_set { middle..run.end } else { run.start..middle }
    }

    fn value(&self, budget: &Budget) -> Result<Nat> {
        let mut value = Nat::ZERO;
        for (index, &square) in self.0.iter().enumerate() {
            let (mut run, mut pairs, mut bit) = (0..self.0.len(), Nat::ZERO, 0);
            while run.start < index {
                budget.spend(32)?;
                if (index - run.start) % 2 == 1 {
                    pairs.set_bit(bit);
                }
                (run, bit) = (self.narrow(run, bit, square.bit(bit)), bit + 1);
            }
            value ^= pairs ^ square;
        }
        Ok(value)
    }

    /// The empty lower square, if any, for the coin on `from` that xors the value with `change`.
    fn square(&self, from: &Nat, change: &Nat) -> Option<Nat> {
        let (mut old, mut new, mut to) = (0..self.0.len(), 0..self.0.len(), Nat::ZERO);
        let mut has_parted = false;
        for bit in 0..self.1 {
            let flips = change.bit(bit) ^ has_parted ^ ((old.len() + new.len()) % 2 == 1);
            has_parted |= flips;
            if from.bit(bit) ^ flips {
                to.set_bit(bit);
            }
            (old, new) = (self.narrow(old, bit, from.bit(bit)), self.narrow(new, bit, to.bit(bit)));
        }
        (change.bit_len() <= self.1 && new.is_empty() && to < *from).then_some(to)
    }
}

fn slide(moves: &mut Moves, squares: &[Nat], from: &Nat, to: Nat) -> Flow {
    let after = squares.iter().map(|square| if square == from { &to } else { square });
    let after = list::of(0, after.sorted().cloned());
    moves.push(&[("from", from.clone().into()), ("to", to.into())], &[after])
}

impl Ruleset for Welter {
    fn forms(&self) -> Vec<Form> {
        vec![Form::new("coins", [("squares", ArgType::List)])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let squares = from.list(0);
        squares.iter().try_for_each(|from| {
            let mut empty = heap::below(from).filter(|to| !squares.contains(to));
            empty.try_for_each(|to| slide(moves, squares, from, to))
        })
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn pieces(&self, whole: &Component, _: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        let Some(square) = whole.list(0).iter().duplicates().next() else { return Ok(None) };
        Err(Error::input(format!("two coins are on square {}", abridged(square))))
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let (squares, count) = (piece.list(0), piece.list(0).len());
        heap::quadratic(&squares.iter().max().map_or(Nat::ZERO, |last| last + 1u8 - count))
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let (from, to) = (&made.with[0].1, &made.with[1].1);
        format!("move the coin on {from} to {to}{}", list::place(site))
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        Basis::theorem("Welter's function").gives(Squares::new(piece.list(0)).value(budget)?)
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let [value] = values else { return walk_to(self, from, values, moves) };
        let (squares, coins) = (from.list(0), Squares::new(from.list(0)));
        let change = coins.value(moves.budget())? ^ value;
        squares.iter().try_for_each(|from| {
            moves.budget().spend(64 * coins.1)?;
            coins.square(from, &change).map_or(Ok(()), |to| slide(moves, squares, from, to))
        })
    }
}
