//! One heap at a time: exact with no guessing, and the way wherever rare heaps are frequent.
//!
//! ```text
//! mark the options that do not split in two
//! mark the splits that have a rare part      -- no other split has a common value
//! mark a few splits for each possible value  -- cheaper than a search for each frequent one
//! for each unmarked v = 0, 1, 2, ...
//!     if v is common, or a vector search finds no split of value v: return v
//! ```
//!
//! With no [sparse space](super::sparse) every value counts as rare, and the last search runs
//! through all the splits.

use std::collections::VecDeque;

use grundy_core::{Budget, Result};

use super::pages::Pages;
use super::shape::MoveSet;
use super::sparse::Census;
use crate::kernel::partitions::ValueSet;
use crate::kernel::vector::{mark_all, unmarked, vectorised};
use crate::kernel::{Partitions, Parts};
use crate::lane::Lane;
use crate::store::Store;

/// How many splits are marked for each possible value.
const MARKS_PER_VALUE: usize = 5;

pub(super) struct Single {
    marks: Vec<bool>,
    pairs: Partitions,
    /// The values of the splits in three of the last few heaps, the latest first.
    triples: VecDeque<ValueSet>,
}

impl Single {
    pub fn new(shape: &MoveSet) -> Self {
        let mut pairs = Partitions::new(Parts::Exactly(2));
        pairs.arch = shape.arch;
        Self { marks: Vec::new(), pairs, triples: VecDeque::new() }
    }

    /// The value of the next heap; or, unless the store is whole, a lesser rare one that the splits
    /// in memory lack.
    pub fn next<T: Lane>(
        &mut self,
        (shape, census): (&MoveSet, &Census),
        store: &Store<T>,
        pages: &mut Pages<T>,
        budget: &Budget,
    ) -> Result<u32> {
        let (heap, bound, takes) = (store.len(), store.bound(), shape.takes[2].len());
        // How large the smaller part can be with both parts in memory.
        let at_hand = store.head().len().min(store.recent().len().saturating_sub(shape.longest()));
        let at_hand = if store.is_whole() { heap / 2 } else { at_hand.saturating_sub(1) };
        let first = (MARKS_PER_VALUE * bound / takes.max(1)).min(at_hand);
        budget.spend(bound + shape.moves() + takes * (first + census.rare.len()))?;
        self.mark(shape, &census.rare, store);
        self.mark_triples(shape, store, budget)?;
        let (marks, most) = (&mut self.marks[..], if takes == 0 { 0 } else { at_hand });
        let value = vectorised!(shape.arch, || {
            pages.start((shape, store), [first, most], marks);
            for (chunk, first) in marks.chunks(64).zip((0..).step_by(64)) {
                let mut unmarked = unmarked(chunk);
                while let Some(value) = unmarked.pop().map(|bit| first + bit as u32) {
                    let is_common = census.mask.is_some_and(|mask| mask.is_common(heap, value));
                    if is_common || !pages.have((shape, store), value) {
                        return value;
                    }
                }
            }
            bound as u32
        });
        budget.spend(pages.filled / 4).map(|()| value)
    }

    /// Marks the options of up to one heap, and the splits with a `rare` part.
    fn mark<T: Lane>(&mut self, shape: &MoveSet, rare: &[(u32, u32)], store: &Store<T>) {
        let (heap, recent, marks) = (store.len(), store.recent(), &mut self.marks);
        marks.clear();
        marks.resize(store.bound(), false);
        for take in shape.takes(2, heap) {
            let (rest, smaller) = (heap - take, &recent[..recent.len() - take]);
            let other = |part: usize| smaller[smaller.len() - part].index();
            let rare = &rare[..rare.partition_point(|&(part, _)| (part as usize) < rest)];
            mark_all(marks, rare, |(part, value)| value as usize ^ other(part as usize));
            // Equal halves would have marked 0, which is rare and so is searched for.
            marks[0] &= !(shape.unequal && rest % 2 == 0);
        }
        marks[0] |= shape.takes[0].binary_search(&heap).is_ok();
        shape.takes(1, heap).for_each(|take| marks[recent[recent.len() - take].index()] = true);
    }

    fn mark_triples<T: Lane>(
        &mut self,
        shape: &MoveSet,
        store: &Store<T>,
        budget: &Budget,
    ) -> Result<()> {
        let Some(&longest) = shape.takes[3].last() else { return Ok(()) };
        let (heap, values) = (store.len(), store.head());
        self.pairs.extend(values, budget)?;
        let first = if self.triples.is_empty() { heap.saturating_sub(longest) } else { heap };
        for rest in first.max(3)..=heap {
            self.triples.push_front(self.pairs.splits(values, rest, 3, budget)?);
        }
        self.triples.truncate(longest + 1);
        for triples in shape.takes(3, heap).map(|take| &self.triples[take]) {
            self.marks.iter_mut().zip(0..).for_each(|(mark, v)| *mark |= triples.contains(v));
        }
        Ok(())
    }
}
