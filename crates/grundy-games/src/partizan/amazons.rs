//! Amazons: an amazon moves as a queen does, and then shoots an arrow in the same way.

use grundy_core::{Flow, Moves, Result, Side};
use grundy_partizan::{Bounds, Game, Options, Part};
use itertools::{Itertools, iproduct};

use super::regions::{least, regions};
use super::solvers::{Layers, OnSets, solver};
use super::stones::{Board, Stones};
use crate::Entry;
use crate::boards::grid::Grid;
use crate::boards::set::Set;

pub const AMAZONS: Entry = Entry {
    name: "amazons",
    parameter: None,
    component: "x../.#./..o",
    rules: "Move an amazon as a chess queen, over empty cells. It then shoots an arrow in the same \
            way, which blocks the cell where it lands. Left has x and Right o, and # is blocked.",
    theory: "Arrows cut the board into a sum of regions. Values are searched for.",
    example: "amazons x../.#./..o",
    build: |_| Ok(Stones::game(moves, |it| solver!(it, Amazons<1>, it.width))),
};

fn moves(board: &Board, from: usize, moves: &mut Moves) -> Flow {
    for to in in_sight(board, from) {
        let moved = board.moved(from, to);
        for arrow in in_sight(&moved, to) {
            let mut after = moved.clone();
            after.cells[arrow] = b'#';
            after.push(&[from, to, arrow], moves)?;
        }
    }
    Ok(())
}

/// The empty cells that a queen reaches from one that is not empty.
fn in_sight(board: &Board, from: usize) -> impl Iterator<Item = usize> {
    let ray = move |way: (isize, isize)| {
        let next =
            move |&cell: &usize| board.next(cell, way.into()).filter(|&to| board.cells[to] == b'.');
        std::iter::successors(next(&from), next)
    };
    iproduct!(-1..=1, -1..=1).flat_map(ray).sorted_unstable()
}

/// The game on bitboards. A position is each player's amazons and the empty cells of one region.
struct Amazons<const N: usize>(Grid<N>);

impl<const N: usize> Amazons<N> {
    fn new(width: usize) -> Self {
        Self(Grid::new(width))
    }

    /// The empty cells that some queens reach.
    fn in_sight(&self, queens: Set<N>, empty: Set<N>) -> Set<N> {
        let (stride, mut seen) = (self.0.stride, Set::EMPTY);
        for step in [1, stride - 1, stride, stride + 1] {
            let (mut on, mut back) = (queens, queens);
            while !(on | back).is_empty() {
                (on, back) = (on << step & empty, back >> step & empty);
                seen = seen | on | back;
            }
        }
        seen
    }

    /// The regions in which somebody can move.
    fn split(&self, [left, right, empty]: [Set<N>; 3]) -> impl Iterator<Item = Part<[Set<N>; 3]>> {
        let as_king = |cells: Set<N>| {
            let row = cells | cells << 1 | cells >> 1;
            row | row << self.0.stride | row >> self.0.stride
        };
        regions(left | right | empty, as_king)
            .filter(move |region| region.meets(empty) && region.meets(left | right))
            .map(move |region| {
                least(self.0.images([left & region, right & region, empty & region]))
            })
    }
}

impl<const N: usize> Game for Amazons<N> {
    type Position = [Set<N>; 3];

    fn options(
        &self,
        &region: &Self::Position,
        side: Side,
        options: &mut Options<Self::Position>,
    ) -> Result<()> {
        let (own, mut after) = (region[side as usize], region);
        for from in own.members().map(Set::single) {
            for to in self.in_sight(from, region[2]).members().map(Set::single) {
                let empty = (region[2] | from) - to;
                for arrow in self.in_sight(to, empty).members().map(Set::single) {
                    (after[side as usize], after[2]) = ((own - from) | to, empty - arrow);
                    options.push(self.split(after))?;
                }
            }
        }
        Ok(())
    }

    fn is_small(&self, [.., empty]: &Self::Position) -> bool {
        empty.len() <= 4
    }

    /// Each move fills a cell. The guess gives a cell to the player who reaches it sooner.
    fn bounds(&self, &[left, right, empty]: &Self::Position) -> Bounds {
        let most = |own: Set<N>| if own.is_empty() { 0 } else { empty.len() as i32 };
        let (mut borders, mut open, mut lead) = ([left, right], empty, 0);
        while !(borders[0] | borders[1]).is_empty() {
            borders = borders.map(|border| self.in_sight(border, empty) & open);
            open = open - borders[0] - borders[1];
            lead += borders[0].len() as i32 - borders[1].len() as i32;
        }
        Bounds { least: -most(right), most: most(left), guess: 256 * lead }
    }
}

impl<const N: usize> OnSets for Amazons<N> {
    fn parts(&self, layers: &Layers) -> Vec<Part<Self::Position>> {
        self.split(layers.sets()).collect()
    }
}
