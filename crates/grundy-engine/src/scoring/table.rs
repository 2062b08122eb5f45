//! A table of scores, of which only one block is in memory.
//!
//! The table is cut into blocks along its first axis. A block needs only the last few slabs before it,
//! and those are kept. So any block can be filled again, as a line of play comes to it. Where rows are
//! long, a few of their cells are kept too, and then one *tile* of the block is filled again.

use std::ops::Range;
use std::sync::Arc;

use grundy_core::{Budget, Result, Side};
use grundy_lang::ir::Program;

use super::lister::collector;
use crate::native::Native;
use crate::store::collector::{Collector, Listed};
use crate::store::layout::{Axis, Layout, UNKNOWN};
use crate::symmetry::Order;

/// A table of no more cells than this is one block.
const SMALL: usize = 1 << 20;
/// The most cells that are filled between two looks at the budget.
const LONGEST_ROW: usize = 1 << 14;

pub struct ScoreTable {
    layout: Layout,
    native: Native,
    collector: Collector,
    /// How many cells a block has, and how many before it it needs.
    block: usize,
    margin: usize,
    /// The margin of each block that has been reached.
    margins: Vec<Box<[i64]>>,
    /// A margin and then a block, with the block's index once it is filled.
    cells: Vec<i64>,
    filled: Option<usize>,
    /// Whether that is only in some tiles. All its other cells are unknown.
    is_partial: bool,
    tiles: Option<Tiles>,
}

struct Tiles {
    /// How many cells of a row a tile has, and how many before those it needs.
    width: usize,
    fringe: usize,
    /// For each block that has been filled: row by row, the fringe of each tile but the first.
    fringes: Vec<Vec<i64>>,
}

impl Tiles {
    /// Where the fringes lie in some rows of `length` cells.
    fn places(&self, rows: Range<usize>, length: usize) -> impl Iterator<Item = usize> + use<> {
        let Self { width, fringe, .. } = *self;
        let starts = move |row| (row + width..row + length).step_by(width);
        rows.step_by(length).flat_map(starts).flat_map(move |start| start - fringe..start)
    }
}

impl ScoreTable {
    /// An empty table, unless it would plainly not fit the budget.
    pub fn new(program: &Arc<Program>, layout: Layout, budget: &Budget) -> Option<Self> {
        let (all, Axis { size: slabs, stride: slab, reach, .. }) = (layout.cells(), layout.axes[0]);
        let (block, margin) = match slabs.saturating_mul(reach).isqrt() {
            rows if all > SMALL && 4 * rows < slabs => (rows * slab, reach * slab),
            _ => (all, 0),
        };
        // The fringes take as much room as the margins.
        let (fringe, row) = (layout.inner().reach * layout.sides, layout.row());
        let width = block.checked_div(margin).and_then(|share| share.checked_mul(fringe));
        let width = width.filter(|&width| width < row / 4 && row <= slab);
        let tiles = width.map(|width| Tiles { width, fringe, fringes: Vec::new() });
        let held = block + margin * (1 + all / block) * (1 + usize::from(tiles.is_some()));
        budget.room_for(&held.into(), 2 * size_of::<i64>(), "cells").ok()?;
        budget.time_for(&(4 * all).into(), "the table").ok()?;
        let (native, collector) =
            (Native::sweeping(program.clone(), layout.clone()), collector(program, Order::Kept));
        let (margins, cells) = (vec![vec![UNKNOWN; margin].into()], Vec::new());
        let (filled, is_partial) = (None, false);
        Some(Self {
            layout,
            native,
            collector,
            block,
            margin,
            margins,
            cells,
            filled,
            is_partial,
            tiles,
        })
    }

    /// How many cells it has, and how many of those are in memory.
    pub fn sizes(&self) -> [usize; 2] {
        let fringes: usize = self.tiles.iter().flat_map(|it| &it.fringes).map(Vec::len).sum();
        [self.layout.cells(), self.cells.len() + self.margin * self.margins.len() + fringes]
    }

    /// The mover's lead, if the table has it.
    pub fn get(&mut self, args: &[u64], mover: Side, budget: &Budget) -> Result<Option<i64>> {
        let Some(place) = self.layout.place(args).map(|it| it + mover as usize) else {
            return Ok(None);
        };
        let (index, mut has_tiled) = (place / self.block, false);
        loop {
            let at =
                self.filled.and_then(|index| (place + self.margin).checked_sub(index * self.block));
            let cell = at.and_then(|at| self.cells.get(at).copied());
            if let Some(cell) = cell.filter(|&cell| cell != UNKNOWN || !self.is_partial) {
                return Ok(Some(cell).filter(|&cell| cell != UNKNOWN));
            } else if has_tiled {
                // Play reads further afield than the trial games did.
                self.tiles = None;
            }
            let tiles = self.tiles.as_ref().filter(|tiles| index < tiles.fringes.len());
            has_tiled = tiles.is_some();
            let is_native = match tiles {
                Some(tiles) => self.fill_tile(place, tiles.width, budget)?,
                None => self.fill_block(index.min(self.margins.len() - 1), budget)?,
            };
            if !is_native {
                return Ok(None);
            }
        }
    }

    /// Fills a block, and says whether there is native code to do so.
    fn fill_block(&mut self, index: usize, budget: &Budget) -> Result<bool> {
        self.begin(index, budget)?;
        let (own, row) = (self.own_cells(index), self.layout.row());
        if !self.sweep(index, 0..row, budget)? {
            return Ok(false);
        }
        let end = index * self.block + own.len();
        if let Some(tiles) = self.tiles.as_mut().filter(|tiles| tiles.fringes.len() == index) {
            budget.reserve(self.margin * size_of::<i64>())?;
            tiles.fringes.push(tiles.places(own, row).map(|at| self.cells[at]).collect());
        }
        if index + 1 == self.margins.len() && end < self.layout.cells() {
            budget.report("cells", end, Some(self.layout.cells()));
            budget.reserve(self.margin * size_of::<i64>())?;
            self.margins.push(self.cells[self.block..].into());
        }
        (self.filled, self.is_partial) = (Some(index), false);
        Ok(true)
    }

    /// The same for the tile that has a place.
    fn fill_tile(&mut self, place: usize, width: usize, budget: &Budget) -> Result<bool> {
        let (index, row) = (place / self.block, self.layout.row());
        if self.filled.take() != Some(index) {
            self.begin(index, budget)?;
            budget.spend(self.block)?;
            self.cells[self.margin..].fill(UNKNOWN);
            if let Some(tiles) = &self.tiles {
                let kept = tiles.places(self.own_cells(index), row).zip(&tiles.fringes[index]);
                kept.for_each(|(at, &cell)| self.cells[at] = cell);
            }
        }
        let first = place % row / width * width;
        let is_native = self.sweep(index, first..row.min(first + width), budget)?;
        (self.filled, self.is_partial) = (is_native.then_some(index), true);
        Ok(is_native)
    }

    /// Makes room for a block after its margin.
    fn begin(&mut self, index: usize, budget: &Budget) -> Result<()> {
        let Self { block, margin, margins, cells, filled, .. } = self;
        budget.grow(cells, *margin + *block - cells.len())?;
        cells.resize(*margin + *block, UNKNOWN);
        cells[..*margin].copy_from_slice(&margins[index]);
        *filled = None;
        Ok(())
    }

    /// Where a block lies among the `cells`.
    fn own_cells(&self, index: usize) -> Range<usize> {
        self.margin..self.margin + self.block.min(self.layout.cells() - index * self.block)
    }

    /// Fills these `columns` of each row of a block.
    fn sweep(&mut self, index: usize, columns: Range<usize>, budget: &Budget) -> Result<bool> {
        let Self { layout, native, collector, block, margin, cells, .. } = self;
        let (start, end) = (index * *block, layout.cells().min((index + 1) * *block));
        let (shift, row) = (start.wrapping_sub(*margin), layout.row());
        let mut key = vec![0; 1 + layout.axes.len()];
        for origin in (start - start % row..end).step_by(row) {
            let stop = end.min(origin + columns.end);
            for place in (start.max(origin + columns.start)..stop).step_by(LONGEST_ROW) {
                let (length, first) = (LONGEST_ROW.min(stop - place), place.wrapping_sub(shift));
                budget.spend(32 + 4 * length)?;
                layout.position(place, &mut key[1..]);
                let listed =
                    native.fill(&key, (cells, first..first + length), collector, budget)?;
                if !matches!(listed, Listed::Done { .. }) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
