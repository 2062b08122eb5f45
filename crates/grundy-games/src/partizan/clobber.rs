//! Clobber: a stone moves onto an enemy stone next to it.

use grundy_core::{Flow, Moves, Result, Side};
use grundy_partizan::{Bounds, Game, Options, Part};

use super::regions::least;
use super::solvers::{Layers, OnSets, solver};
use super::stones::{Board, Stones};
use crate::Entry;
use crate::boards::grid::Grid;
use crate::boards::set::Set;

pub const CLOBBER: Entry = Entry {
    name: "clobber",
    parameter: None,
    component: "xox/oxo",
    rules: "Move a stone onto an enemy stone beside, above or below it, which is removed. Left has \
            x and Right o, and . is an empty cell.",
    theory: "Every value is all-small, and a board is the sum of its groups of stones. Values are \
             searched for.",
    example: "clobber xox/oxo",
    build: |_| Ok(Stones::game(moves, |it| solver!(it, Clobber<1>, it.width))),
};

fn moves(board: &Board, from: usize, moves: &mut Moves) -> Flow {
    let enemy = if board.cells[from] == b'x' { b'o' } else { b'x' };
    let near =
        [[-1, 0], [0, -1], [0, 1], [1, 0]].into_iter().filter_map(|way| board.next(from, way));
    near.filter(|&to| board.cells[to] == enemy)
        .try_for_each(|to| board.moved(from, to).push(&[from, to], moves))
}

/// The game on bitboards. A position is each player's stones in one group.
struct Clobber<const N: usize>(Grid<N>);

impl<const N: usize> Clobber<N> {
    fn new(width: usize) -> Self {
        Self(Grid::new(width))
    }

    /// The groups that have both colours. Each must hold some of the `seeds`.
    fn split(
        &self,
        [left, right]: [Set<N>; 2],
        seeds: Set<N>,
    ) -> impl Iterator<Item = Part<[Set<N>; 2]>> {
        let groups = self.0.parts(left | right, seeds);
        let live = groups.filter(move |group| group.meets(left) && group.meets(right));
        live.map(move |group| least(self.0.images([left & group, right & group])))
    }
}

impl<const N: usize> Game for Clobber<N> {
    type Position = [Set<N>; 2];

    fn options(
        &self,
        &stones: &Self::Position,
        side: Side,
        options: &mut Options<Self::Position>,
    ) -> Result<()> {
        let (own, other) = (stones[side as usize], stones[side.other() as usize]);
        for from in (own & self.0.spread(other)).members().map(Set::single) {
            let near = self.0.spread(from);
            for to in (near & other).members().map(Set::single) {
                let mut after = [other - to; 2];
                after[side as usize] = (own - from) | to;
                options.push(self.split(after, near))?;
            }
        }
        Ok(())
    }

    fn is_small(&self, &[left, right]: &Self::Position) -> bool {
        (left | right).len() <= 8
    }

    /// A stone that touches no enemy is a move in reserve.
    fn bounds(&self, &[left, right]: &Self::Position) -> Bounds {
        let reserve = |own: Set<N>, other| (own.len() + (own - self.0.spread(other)).len()) as i32;
        Bounds { least: -1, most: 1, guess: reserve(left, right) - reserve(right, left) }
    }
}

impl<const N: usize> OnSets for Clobber<N> {
    fn parts(&self, layers: &Layers) -> Vec<Part<Self::Position>> {
        let [left, right] = layers.sets();
        self.split([left, right], left | right).collect()
    }
}
