//! Toads and Frogs: Left's toads go right along a strip, and Right's frogs go left.

use grundy_core::{ArgType, Component, Flow, Form, Move, Moves, Notation, Result, Side, Site};
use grundy_partizan::{AnyGame, Game, Options, Part, Partizan};
use itertools::Itertools;

use super::letters::{self, Letters};
use super::regions::signed;
use super::solvers::{Layers, Layout, OnSets, Solvers, Sum, by_search, solver};
use crate::boards::set::Set;
use crate::{Entry, list};

pub const TOADS: Entry = Entry {
    name: "toads",
    parameter: None,
    component: "TT__FF",
    rules: "Left moves a toad T to the right, and Right a frog F to the left: into the next cell if \
            it is a gap, or over one of the other kind into a gap.",
    theory: "Animals that can never move again cut the strip into a sum. Values are searched for.",
    example: "toads TT__FF",
    build: |_| Ok(AnyGame::partizan(Toads(Solvers::default()))),
};

const LETTERS: Letters = Letters {
    alphabet: "TF_",
    variants: &[('.', '_'), ('-', '_')],
    legend: "T for a toad, F for a frog and _ for a gap",
};

struct Toads(Solvers);

impl Toads {
    fn sum(&self, pieces: &[Component]) -> Result<Sum<'_>> {
        let layers = |strip: Vec<u8>| {
            Layers::new(b"TF_".map(|kind| strip.iter().positions(|&it| it == kind).collect()))
        };
        let longest = pieces.iter().map(|piece| piece.list(0).len()).max().unwrap_or(0);
        let layout = Layout::of_sets(longest, pieces.iter().map(letters::of).map(layers).collect());
        self.0.sum(layout, |it| solver!(it, Strip<1>))
    }
}

impl Partizan for Toads {
    by_search!();

    fn forms(&self) -> Vec<Form> {
        vec![Form::new("strip", [("cells", ArgType::List)])]
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let strip = letters::of(from);
        let (own, other, way) = [(b'T', b'F', 1), (b'F', b'T', -1)][side as usize];
        for cell in strip.iter().positions(|&it| it == own) {
            let next = cell.wrapping_add_signed(way);
            let to =
                if strip.get(next) == Some(&other) { next.wrapping_add_signed(way) } else { next };
            if strip.get(to) == Some(&b'_') {
                let mut after = strip.clone();
                after.swap(cell, to);
                let with = [("from", (cell + 1).into()), ("to", (to + 1).into())];
                moves.push(&with, &[letters::component(&after)])?;
            }
        }
        Ok(())
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&LETTERS)
    }

    fn alphabet(&self) -> &str {
        LETTERS.alphabet
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let (from, to) = (&made.with[0].1, &made.with[1].1);
        let animal = if from < to { "toad" } else { "frog" };
        format!("move the {animal} from cell {from} to cell {to}{}", list::place(site))
    }
}

/// The game on bits. A position is the toads, the frogs and the gaps of a strip with no wall.
struct Strip<const N: usize>;

impl<const N: usize> Strip<N> {
    fn new() -> Self {
        Self
    }

    fn split([toads, frogs, gaps]: [Set<N>; 3]) -> impl Iterator<Item = Part<[Set<N>; 3]>> {
        // A cell is live if it can ever be empty. The others are as good as walls.
        let mut live = gaps;
        loop {
            let right = toads & (live >> 1 | frogs >> 1 & live >> 2);
            let left = frogs & (live << 1 | toads << 1 & live << 2);
            let grown = live | right | left;
            if std::mem::replace(&mut live, grown) == grown {
                break;
            }
        }
        let ends = (live - (live << 1)).members().zip((live - (live >> 1)).members());
        ends.map(move |(first, last)| {
            // At the top of a set, the cells beyond the part have dropped out.
            let raised = |cells: Set<N>| (cells >> first) << (Set::<N>::BITS - 1 - (last - first));
            let [toads, frogs, gaps] = [toads, frogs, gaps].map(raised);
            let part = [toads, frogs, gaps].map(|it| it >> (Set::<N>::BITS - 1 - (last - first)));
            signed(part, [frogs, toads, gaps].map(|it| it.reversed(Set::<N>::BITS - 1)))
        })
    }
}

impl<const N: usize> Game for Strip<N> {
    type Position = [Set<N>; 3];

    fn options(
        &self,
        &strip: &Self::Position,
        side: Side,
        options: &mut Options<Self::Position>,
    ) -> Result<()> {
        let ahead = |cells: Set<N>, by| if side == Side::Left { cells << by } else { cells >> by };
        let (own, other, gaps) = (strip[side as usize], strip[side.other() as usize], strip[2]);
        for from in own.members().map(Set::single) {
            let to = (ahead(from, 1) | ahead(ahead(from, 1) & other, 1)) & gaps;
            if !to.is_empty() {
                let mut after = strip;
                (after[side as usize], after[2]) = ((own - from) | to, (gaps - to) | from);
                options.push(Self::split(after))?;
            }
        }
        Ok(())
    }

    fn is_small(&self, &[toads, frogs, gaps]: &Self::Position) -> bool {
        (toads | frogs | gaps).len() <= 10
    }
}

impl<const N: usize> OnSets for Strip<N> {
    fn parts(&self, layers: &Layers) -> Vec<Part<Self::Position>> {
        Self::split(layers.sets()).collect()
    }
}
