//! Searching the splits of one heap for one value after another.
//!
//! The searches share the values of the splits, which are worked out as far as any of them gets.
//! They are told apart only within a page of 255 values, so that each takes a byte.

use std::ops::Range;

use super::shape::MoveSet;
use crate::kernel::vector::{contains, mark_all, write_xors};
use crate::lane::Lane;
use crate::store::Store;

/// How many more splits of each take are worked out at a time.
const STEP: usize = 2048;
const PAGE: u32 = u8::MAX as u32;

/// It serves heap after heap of one store.
#[derive(Default)]
pub(super) struct Pages<T> {
    /// The first values, last first, so that both parts of the splits are read forwards.
    reversed: Vec<T>,
    xors: Vec<T>,
    bytes: Vec<u8>,
    page: u32,
    /// How many bytes count, and the smaller parts that are not among them.
    pub filled: usize,
    untried: Range<usize>,
    marked: usize,
}

impl<T: Lane> Pages<T> {
    /// Marks the splits of the next heap whose smaller part is at most `marked`. Searches are then
    /// among the others, up to a smaller part of `most`.
    #[inline(always)]
    pub fn start(
        &mut self,
        (shape, store): (&MoveSet, &Store<T>),
        [marked, most]: [usize; 2],
        marks: &mut [bool],
    ) {
        self.xors.resize(marked, T::default());
        for take in shape.takes(2, store.len()) {
            let parts = parts((shape, store), &mut self.reversed, take, 0..marked);
            write_xors(&mut self.xors, parts, |xor| xor);
            mark_all(marks, &self.xors[..parts[0].len()], T::index);
        }
        (self.page, self.filled, self.untried, self.marked) = (0, 0, marked..most, marked);
    }

    #[inline(always)]
    pub fn have(&mut self, (shape, store): (&MoveSet, &Store<T>), value: u32) -> bool {
        if value / PAGE != self.page {
            (self.page, self.filled, self.untried.start) = (value / PAGE, 0, self.marked);
        }
        let (least, mut searched) = (T::of(self.page * PAGE), 0);
        while !contains(&self.bytes[searched..self.filled], (value % PAGE) as u8) {
            if self.untried.is_empty() {
                return false;
            }
            let next = self.untried.start..self.untried.end.min(self.untried.start + STEP);
            (searched, self.untried.start) = (self.filled, next.end);
            for take in shape.takes(2, store.len()) {
                let parts = parts((shape, store), &mut self.reversed, take, next.clone());
                let (from, to) = (self.filled, self.filled + parts[0].len());
                self.bytes.resize(self.bytes.len().max(to), 0);
                write_xors(&mut self.bytes[from..], parts, |xor| xor.above(least));
                self.filled = to;
            }
        }
        true
    }
}

/// The values of both parts of the splits with a take, whose smaller part less 1 is in a range.
#[inline(always)]
fn parts<'a, T: Lane>(
    (shape, store): (&MoveSet, &'a Store<T>),
    reversed: &'a mut Vec<T>,
    take: usize,
    Range { start, end }: Range<usize>,
) -> [&'a [T]; 2] {
    let (end, recent) = (end.min(shape.most(store.len() - take)), store.recent());
    if reversed.len() <= end {
        reversed.clear();
        reversed.extend(store.head().iter().take(end + end / 2 + 1).rev());
    }
    let last = reversed.len() - 1;
    [&reversed[last - end..last - start.min(end)], &recent[recent.len() - take - end..]]
}
