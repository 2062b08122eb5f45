//! Cram on bitboards, with the reductions that keep a component's value.

use grundy_core::{Game, Options, Result};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::boards::Cells;
use crate::boards::grid::Grid;
use crate::boards::set::Set;

pub struct Dominoes<const N: usize>(Grid<N>);

impl<const N: usize> Dominoes<N> {
    pub fn new(width: usize) -> Self {
        Self(Grid::new(width))
    }

    /// For each side, the cells that have a neighbour there.
    fn sides(&self, cells: Set<N>) -> [Set<N>; 4] {
        [cells << 1, cells >> 1, cells << self.0.stride, cells >> self.0.stride]
            .map(|it| it & cells)
    }

    /// Drops the cells that no domino can use: those with no neighbour, and all but one of the
    /// leaves on any one cell.
    fn trimmed(&self, cells: Set<N>) -> Set<N> {
        let (stride, [left, right, up, down]) = (self.0.stride, self.sides(cells));
        let [several, _] = with_neighbours([left, right, up, down]);
        let leaves = cells - several;
        let [a, b, c, d] = [left, right, up, down].map(|side| leaves & side);
        let stems = a >> 1;
        let b = b - (stems >> 1);
        let stems = stems | b << 1;
        let c = c - (stems << stride);
        let d = d - ((stems | c >> stride) >> stride);
        several | a | b | c | d
    }

    fn split(&self, trimmed: Set<N>, seeds: Set<N>, parts: &mut SmallVec<[Set<N>; 8]>) {
        for part in self.0.parts(trimmed, seeds) {
            // The second player copies moves across the centre, unless a domino covers that.
            let (part, last) = self.0.canonical(part);
            let has_centre = |last: usize| {
                let sides = [last / self.0.stride, last % self.0.stride];
                let middle = sides[0] / 2 * self.0.stride + sides[1] / 2;
                sides != sides.map(|side| side | 1) && !(part & Set::single(middle)).is_empty()
            };
            if last.is_none_or(has_centre) {
                parts.push(part);
            }
        }
    }
}

/// The cells with two neighbours or more, and with three or more.
fn with_neighbours<const N: usize>([left, right, up, down]: [Set<N>; 4]) -> [Set<N>; 2] {
    let (across, along) = (left | right, up | down);
    [across & along | left & right | up & down, left & right & along | up & down & across]
}

impl<const N: usize> Game for Dominoes<N> {
    type Position = Set<N>;

    fn options(&self, &cells: &Set<N>, options: &mut Options<Set<N>>) -> Result<()> {
        let mut parts = SmallVec::new();
        let sides @ [_, right, _, down] = self.sides(cells);
        let [_, forks] = with_neighbours(sides);
        // Dominoes on forks go first: what they leave is small, so the table is likelier to have it.
        let [across, along] = [(right, 1), (down, self.0.stride)].map(|(all, step)| {
            let (both, any) = (forks & forks >> step, all & (forks | forks >> step));
            [both, any - both, all - any].map(|firsts| (firsts, step))
        });
        for (firsts, step) in across.into_iter().interleave(along) {
            for cell in firsts.members() {
                parts.clear();
                let rest = self.trimmed(cells - Set::single(cell) - Set::single(cell + step));
                // The cells were connected, so each part borders on what has gone.
                self.split(rest, self.0.spread(cells - rest), &mut parts);
                options.push(&parts)?;
                if options.is_enough() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn always_ends(&self) -> bool {
        true
    }

    /// The weights were fitted to the work on boards of up to 39 cells.
    fn size(&self, &cells: &Set<N>) -> u32 {
        let sides @ [left, right, up, down] = self.sides(cells);
        let [several, forks] = with_neighbours(sides);
        let (leaves, squares) = (cells - several, down & down >> 1);
        let (straight, stems) = (left & right | up & down, self.0.spread(leaves) & forks);
        let harder = 16 * (right.len() + down.len())
            + 4 * (leaves.len() + straight.len())
            + 8 * (cells.len() % 2);
        let easier = 12 * cells.len() + 8 * squares.len() + 4 * stems.len() + 3 * forks.len();
        harder.saturating_sub(easier)
    }
}

impl<const N: usize> Cells for Dominoes<N> {
    fn components(&self, cells: &[usize]) -> Vec<Set<N>> {
        let (cells, mut parts) = (self.trimmed(cells.iter().copied().collect()), SmallVec::new());
        self.split(cells, cells, &mut parts);
        // Equal components cancel, so a mirrored board needs no search.
        parts.sort_unstable();
        parts.chunk_by(Set::eq).filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect()
    }
}
