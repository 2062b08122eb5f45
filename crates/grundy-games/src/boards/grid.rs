//! Bitboards. Each row is followed by a bit that stays clear, so a shift never wraps around.

use super::set::Set;

/// How the cells of a board are numbered: along its shorter side, which wastes the fewest bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Numbering {
    pub width: usize,
    pub bits: usize,
    pub is_transposed: bool,
}

impl Numbering {
    pub fn new(sides: [usize; 2]) -> Self {
        Self::at_least(0, sides)
    }

    /// With rows of at least some width, so that several boards can share a grid.
    pub fn at_least(width: usize, [rows, columns]: [usize; 2]) -> Self {
        let (width, height) = (rows.min(columns).max(width), rows.max(columns));
        let bits = (width + 1).saturating_mul(height).saturating_sub(1);
        Self { width, bits, is_transposed: rows < columns }
    }

    pub fn cell(self, row: usize, column: usize) -> usize {
        let (down, along) = if self.is_transposed { (column, row) } else { (row, column) };
        down * (self.width + 1) + along
    }

    /// Numberings of one kind can share a search.
    pub fn kind(self) -> (usize, usize) {
        (self.width, self.bits.div_ceil(64).min(3))
    }
}

pub struct Grid<const N: usize> {
    pub stride: usize,
    first_column: Set<N>,
    /// For each cell, the first of its row.
    row_starts: Vec<usize>,
}

impl<const N: usize> Grid<N> {
    pub fn new(width: usize) -> Self {
        let (stride, cells) = (width + 1, 0..Set::<N>::BITS);
        let row_starts = cells.clone().map(|cell| cell - cell % stride).collect();
        Self { stride, first_column: cells.step_by(stride).collect(), row_starts }
    }

    /// The cells with all their neighbours, and some bits outside the board.
    pub fn spread(&self, cells: Set<N>) -> Set<N> {
        cells | cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// The connected parts of some cells, each of which holds some of the `seeds`. A part that has
    /// all the seeds that are left is all the rest, so seeds that lie close together save time.
    pub fn parts(&self, mut cells: Set<N>, seeds: Set<N>) -> impl Iterator<Item = Set<N>> {
        std::iter::from_fn(move || {
            let seeds = seeds & cells;
            let mut part = Set::single(seeds.first()?);
            loop {
                let grown = self.spread(self.spread(part) & cells) & cells;
                if (seeds - grown).is_empty() {
                    return Some(std::mem::replace(&mut cells, Set::EMPTY));
                } else if grown == part {
                    cells = cells - grown;
                    return Some(grown);
                }
                part = grown;
            }
        })
    }

    /// The least of a connected part's reflections, moved into the corner. With it comes the last
    /// cell of its bounding box, if half a turn leaves the part as it is.
    #[inline]
    pub fn canonical(&self, part: Set<N>) -> (Set<N>, Option<usize>) {
        let row_start = |cell: Option<usize>| self.row_starts[cell.unwrap_or(0)];
        let part = part >> row_start(part.first());
        // The loop is as long for every part, so that its end is never mispredicted.
        let (mut mirrored, mut columns) = (Set::EMPTY, 0u64);
        for index in 0..self.stride - 1 {
            let column = part >> index & self.first_column;
            mirrored = mirrored << 1 | column;
            columns |= u64::from(!column.is_empty()) << index;
        }
        let (left, right) = (columns.trailing_zeros() as usize, columns.ilog2() as usize);
        let last = row_start(part.last()) + right - left;
        let (part, mirrored) = (part >> left, mirrored >> (self.stride - 2 - right));
        let turned = part.reversed(last);
        let least = part.min(turned).min(mirrored).min(mirrored.reversed(last));
        (least, (turned == part).then_some(last))
    }

    /// The reflections of a connected part that has several kinds of cell, moved into the corner.
    #[inline]
    pub fn images<const K: usize>(&self, layers: [Set<N>; K]) -> [[Set<N>; K]; 4] {
        let all = layers.iter().fold(Set::EMPTY, |all, &layer| all | layer);
        let is_used = |&index: &usize| !(all >> index & self.first_column).is_empty();
        let left = (0..self.stride).find(is_used).unwrap_or(0);
        let columns = (left..self.stride).take_while(is_used).count();
        let [top, bottom] =
            [all.first(), all.last()].map(|cell| self.row_starts[cell.unwrap_or(0)]);
        let mut images = [layers; 4];
        for (kind, layer) in layers.into_iter().enumerate() {
            let (layer, last) = (layer >> (top + left), bottom - top + columns - 1);
            let add = |mirrored, index| mirrored << 1 | layer >> index & self.first_column;
            let mirrored = (0..columns).fold(Set::EMPTY, add);
            (images[0][kind], images[1][kind]) = (layer, layer.reversed(last));
            (images[2][kind], images[3][kind]) = (mirrored, mirrored.reversed(last));
        }
        images
    }
}
