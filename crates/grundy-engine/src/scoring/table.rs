//! A table of scores, of which only one block is in memory.
//!
//! The table is cut into blocks along its first axis. A block needs only the last few slabs before it,
//! and those are kept. So any block can be filled again, as a line of play comes to it.

use std::sync::Arc;

use grundy_core::{Budget, Result, Side};
use grundy_lang::ir::Program;

use super::lister::collector;
use crate::native::Native;
use crate::store::collector::{Collector, Listed};
use crate::store::layout::{Layout, UNKNOWN};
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
}

impl ScoreTable {
    /// An empty table, unless it would plainly not fit the budget.
    pub fn new(program: &Arc<Program>, layout: Layout, budget: &Budget) -> Option<Self> {
        let (all, slabs, slab) = (layout.cells(), layout.axes[0].size, layout.axes[0].stride);
        let (block, margin) = match slabs.saturating_mul(layout.reach).isqrt() {
            rows if all > SMALL && 4 * rows < slabs => (rows * slab, layout.reach * slab),
            _ => (all, 0),
        };
        let held = block + margin * (1 + all / block);
        budget.room_for(&held.into(), 2 * size_of::<i64>(), "cells").ok()?;
        budget.time_for(&(4 * all).into(), "the table").ok()?;
        let (native, collector) =
            (Native::sweeping(program.clone(), layout.clone()), collector(program, Order::Kept));
        let (margins, cells) = (vec![vec![UNKNOWN; margin].into()], Vec::new());
        Some(Self { layout, native, collector, block, margin, margins, cells, filled: None })
    }

    /// How many cells it has, and how many of those are in memory.
    pub fn sizes(&self) -> [usize; 2] {
        [self.layout.cells(), self.cells.len() + self.margin * self.margins.len()]
    }

    /// The mover's lead, if the table has it.
    pub fn get(&mut self, args: &[u64], mover: Side, budget: &Budget) -> Result<Option<i64>> {
        let Some(place) = self.layout.place(args).map(|it| it + mover as usize) else {
            return Ok(None);
        };
        loop {
            let at =
                self.filled.and_then(|index| (place + self.margin).checked_sub(index * self.block));
            if let Some(&cell) = at.and_then(|at| self.cells.get(at)) {
                return Ok(Some(cell).filter(|&cell| cell != UNKNOWN));
            } else if !self.fill((place / self.block).min(self.margins.len() - 1), budget)? {
                return Ok(None);
            }
        }
    }

    /// Fills a block, and says whether there is native code to do so.
    fn fill(&mut self, index: usize, budget: &Budget) -> Result<bool> {
        let Self { layout, native, collector, block, margin, margins, cells, filled } = self;
        budget.grow(cells, *margin + *block - cells.len())?;
        cells.resize(*margin + *block, UNKNOWN);
        cells[..*margin].copy_from_slice(&margins[index]);
        *filled = None;
        let (mut place, end) = (index * *block, layout.cells().min((index + 1) * *block));
        let (shift, row) = (place.wrapping_sub(*margin), layout.inner().size * layout.sides);
        let mut key = vec![0; 1 + layout.axes.len()];
        while place < end {
            let (length, first) =
                ((row - place % row).min(end - place).min(LONGEST_ROW), place.wrapping_sub(shift));
            budget.spend(32 + 4 * length)?;
            layout.position(place, &mut key[1..]);
            let listed =
                native.fill(&key, (cells, shift, first..first + length), collector, budget)?;
            if !matches!(listed, Listed::Done { .. }) {
                return Ok(false);
            }
            place += length;
        }
        if index + 1 == margins.len() && end < layout.cells() {
            budget.report("cells", end, Some(layout.cells()));
            budget.reserve(*margin * size_of::<i64>())?;
            margins.push(cells[*block..].into());
        }
        *filled = Some(index);
        Ok(true)
    }
}
