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
//! The searches share the values of the splits, which are worked out as far as any of them gets.
//! With no [sparse space](super::sparse) every value counts as rare, and the last search runs
//! through all the splits.

use std::collections::VecDeque;
use std::ops::Range;

use grundy_core::{Budget, Result};

use super::shape::MoveSet;
use super::sparse::Census;
use crate::kernel::partitions::ValueSet;
use crate::kernel::vector::{contains, mark_all, unmarked, vectorised, write_xors};
use crate::kernel::{Partitions, Parts};
use crate::lane::Lane;
use crate::store::Store;

/// How many splits are marked for each possible value.
const MARKS_PER_VALUE: usize = 6;
/// How many more splits of each take are worked out at a time.
const STEP: usize = 2048;
const PAGE: u32 = u8::MAX as u32;

/// The values of the next heap's splits in two, as far as they have been needed. They are told apart
/// only within a page of 255 values, so that each takes a byte.
struct Splits<'a, T> {
    shape: &'a MoveSet,
    store: &'a Store<T>,
    page: u32,
    bytes: &'a mut Vec<u8>,
    filled: usize,
    /// The largest smaller part so far.
    tried: usize,
}

impl<'a, T: Lane> Splits<'a, T> {
    /// The smaller and the larger parts of the splits with a take, from `tried` up to `further`.
    #[inline(always)]
    fn parts(&self, take: usize, further: usize) -> [&'a [T]; 2] {
        let (end, recent) =
            (further.min(self.shape.most(self.store.len() - take)), self.store.recent());
        let small = self.store.head().get(self.tried + 1..=end).unwrap_or_default();
        [small, &recent[recent.len() - take - end..]]
    }

    /// Whether a split whose smaller part is within `parts` has a value.
    #[inline(always)]
    fn have(&mut self, value: u32, parts: Range<usize>) -> bool {
        if value / PAGE != self.page {
            (self.page, self.filled, self.tried) = (value / PAGE, 0, parts.start);
        }
        let (least, mut searched) = (T::of(self.page * PAGE), 0);
        while !contains(&self.bytes[searched..self.filled], (value % PAGE) as u8) {
            if self.tried >= parts.end {
                return false;
            }
            let further = parts.end.min(self.tried + STEP);
            searched = self.filled;
            for take in self.shape.takes(2, self.store.len()) {
                let parts = self.parts(take, further);
                let (from, to) = (self.filled, self.filled + parts[0].len());
                self.bytes.resize(self.bytes.len().max(to), 0);
                write_xors(&mut self.bytes[from..], parts, |xor| xor.above(least));
                self.filled = to;
            }
            self.tried = further;
        }
        true
    }
}

pub(super) struct Single {
    marks: Vec<bool>,
    bytes: Vec<u8>,
    pairs: Partitions,
    /// The values of the splits in three of the last few heaps, the latest first.
    triples: VecDeque<ValueSet>,
}

impl Single {
    pub fn new(shape: &MoveSet) -> Self {
        let mut pairs = Partitions::new(Parts::Exactly(2));
        pairs.arch = shape.arch;
        Self { marks: Vec::new(), bytes: Vec::new(), pairs, triples: VecDeque::new() }
    }

    /// The value of the next heap; or, unless the store is whole, a lesser rare one that the splits
    /// in memory lack. It works in `room`.
    pub fn next<T: Lane>(
        &mut self,
        (shape, census): (&MoveSet, &Census),
        store: &Store<T>,
        room: &mut Vec<T>,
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
        let (marks, bytes) = (&mut self.marks[..], &mut self.bytes);
        let mut splits = Splits { shape, store, page: 0, bytes, filled: 0, tried: 0 };
        let rest = first..if takes == 0 { 0 } else { at_hand };
        room.resize(first, T::default());
        let value = vectorised!(shape.arch, || {
            for take in shape.takes(2, heap) {
                let parts = splits.parts(take, first);
                write_xors(room, parts, |xor| xor);
                mark_all(marks, &room[..parts[0].len()], T::index);
            }
            splits.tried = first;
            for (chunk, first) in marks.chunks(64).zip((0..).step_by(64)) {
                let mut unmarked = unmarked(chunk);
                while let Some(value) = unmarked.pop().map(|bit| first + bit as u32) {
                    let is_common = census.mask.is_some_and(|mask| mask.is_common(heap, value));
                    if is_common || !splits.have(value, rest.clone()) {
                        return value;
                    }
                }
            }
            bound as u32
        });
        budget.spend(splits.filled / 4).map(|()| value)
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
