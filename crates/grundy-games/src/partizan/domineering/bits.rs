//! Domineering on bitboards. A position is one region.

use grundy_core::{Result, Side};
use grundy_partizan::{Bounds, Game, Options, Part};

use super::counting;
use crate::boards::grid::Grid;
use crate::boards::set::Set;
use crate::partizan::solvers::{Layers, OnSets};

/// The most cells of a region whose form is quicker to find than to search around.
const SMALL: u32 = 10;

pub struct Dominoes<const N: usize>(Grid<N>);

impl<const N: usize> Dominoes<N> {
    pub fn new(width: usize) -> Self {
        Self(Grid::new(width))
    }

    /// From the first cell of a player's domino to the second.
    fn steps(&self) -> [usize; 2] {
        [self.0.stride, 1]
    }

    fn part(&self, region: Set<N>) -> Part<Set<N>> {
        match self.steps().map(|step| region.meets(region >> step)) {
            [_, false] => Part::Integer(region.len() as i32 / 2),
            [false, _] => Part::Integer(-(region.len() as i32 / 2)),
            _ => Part::Plus(self.0.canonical(region).0),
        }
    }
}

impl<const N: usize> Game for Dominoes<N> {
    type Position = Set<N>;

    fn options(&self, &cells: &Set<N>, side: Side, options: &mut Options<Set<N>>) -> Result<()> {
        let step = self.steps()[side as usize];
        (cells & cells >> step).members().try_for_each(|cell| {
            let domino = Set::single(cell) | Set::single(cell + step);
            let regions = self.0.parts(cells - domino, self.0.spread(domino));
            options.push(regions.map(|region| self.part(region)))
        })
    }

    fn is_small(&self, cells: &Set<N>) -> bool {
        cells.len() <= SMALL
    }

    fn bounds(&self, &cells: &Set<N>) -> Bounds {
        counting::bounds(cells, self.steps())
    }
}

impl<const N: usize> OnSets for Dominoes<N> {
    fn parts(&self, layers: &Layers) -> Vec<Part<Set<N>>> {
        let [cells] = layers.sets();
        let parts = self.0.parts(cells, cells).map(|region| self.part(region));
        parts.map(|part| if layers.is_transposed { -part } else { part }).collect()
    }
}
