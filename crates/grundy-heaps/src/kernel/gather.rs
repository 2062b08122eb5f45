//! Subtraction games with scattered amounts, such as the squares.
//!
//! One heap's options lie in as many cache lines as there are amounts. So the options of a block
//! of heaps are marked together, an amount at a time, from one contiguous run of values.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grundy_core::{Budget, Result};

use super::Kernel;

const BLOCK: usize = 64;
/// How many options are loaded before any is marked, so that no load waits for a store.
const BATCH: usize = 8;

/// The values of a subtraction game to which amounts may be added as the heaps grow.
#[derive(Default)]
pub struct Gather {
    /// Amounts that no heap so far could pay, least first.
    waiting: BinaryHeap<Reverse<usize>>,
    /// Amounts that lead out of the block from all of its heaps, and the others.
    far: Vec<usize>,
    near: Vec<usize>,
    /// For each value, which heaps of the block have an option with it.
    marks: Vec<[bool; BLOCK]>,
}

impl Gather {
    pub(crate) fn of(amounts: Vec<usize>) -> Self {
        Self { waiting: amounts.into_iter().map(Reverse).collect(), ..Self::default() }
    }

    /// Lets every later heap that is large enough take a positive `amount`.
    pub fn allow(&mut self, amount: usize) {
        self.waiting.push(Reverse(amount));
    }

    /// Whether the last heap computed had a move.
    pub fn had_a_move(&self) -> bool {
        !self.far.is_empty() || !self.near.is_empty()
    }

    /// The mex of the options of heap `values.len()`. It must be called for each heap in turn.
    pub fn mex(&mut self, values: &[u32], budget: &Budget) -> Result<u32> {
        budget.spend(8 + self.far.len() + self.near.len())?;
        let (heap, lane) = (values.len(), values.len() % BLOCK);
        let rows = values
            .last()
            .map_or(0, |&last| last as usize + 1)
            .next_power_of_two()
            .max(self.marks.len());
        self.marks.resize(rows, [false; BLOCK]);
        while let Some(&Reverse(amount)) = self.waiting.peek().filter(|least| least.0 <= heap) {
            self.near.push(amount);
            self.waiting.pop();
        }
        if lane == 0 {
            self.start_block(values);
        }
        for amount in &self.near {
            self.marks[values[heap - amount] as usize][lane] = true;
        }
        Ok(self.marks.iter().take_while(|row| row[lane]).count() as u32)
    }

    fn start_block(&mut self, values: &[u32]) {
        self.far.extend(self.near.extract_if(.., |amount| *amount >= BLOCK));
        let marks = &mut self.marks[..];
        marks.fill([false; BLOCK]);
        // The number of rows is a power of two, so this mask only spares the bounds check.
        let Some(top) = marks.len().checked_sub(1) else { return };
        let runs = self.far.iter().map(|amount| &values[values.len() - amount..][..BLOCK]);
        for (run, ahead) in runs.clone().zip(runs.cycle().skip(4)) {
            // Reading a later run brings it into the cache meanwhile.
            std::hint::black_box([0, 16, 32, 48, 63].map(|lane| ahead[lane]));
            for (batch, &values) in run.as_chunks::<BATCH>().0.iter().enumerate() {
                for (lane, value) in values.into_iter().enumerate() {
                    marks[value as usize & top][batch * BATCH + lane] = true;
                }
            }
        }
    }
}

impl Kernel for Gather {
    fn next(&mut self, values: &[u32], budget: &Budget) -> Result<u32> {
        self.mex(values, budget)
    }
}
