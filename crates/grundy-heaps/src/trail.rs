//! What a sequence keeps of the values that it may forget.

use crate::anchors::Anchors;
use crate::kernel::{Counts, Recurrence};
use crate::lane::{CHUNK, Lane};
use crate::store::Store;

/// The most landmarks, and the most values in them all.
const MOST: usize = 128;
const MOST_VALUES: usize = 1 << 17;

pub(crate) struct Trail {
    pub recurrence: Recurrence,
    /// How many heaps it has taken in.
    pub length: usize,
    /// Their values, counted, if the recurrence is that of a sparse space.
    pub counts: Counts,
    /// The windows that end at the multiples of `spacing`. Any value can be computed again from one.
    pub landmarks: Vec<Vec<u32>>,
    pub spacing: usize,
    pub anchors: Anchors,
    /// The least preperiod and period of the recurrence, once a window has come again.
    pub cycle: Option<[usize; 2]>,
}

impl Trail {
    pub fn new(recurrence: Recurrence) -> Self {
        let (span, counts) = (recurrence.span, Counts::default());
        let (spacing, anchors) =
            (span.next_power_of_two().max(CHUNK), Anchors { span, hashes: Vec::new() });
        Self { recurrence, length: 0, counts, landmarks: Vec::new(), spacing, anchors, cycle: None }
    }

    /// Takes in the values that are new.
    pub fn follow<T: Lane>(&mut self, store: &Store<T>) {
        let span = self.recurrence.span;
        while self.landmarks.len() < store.len() / self.spacing {
            let window = &store.since((self.landmarks.len() + 1) * self.spacing - span)[..span];
            self.landmarks.push(window.iter().map(|&value| value.into()).collect());
            if self.landmarks.len() > MOST.min(MOST_VALUES / span) {
                self.landmarks = self.landmarks.drain(..).skip(1).step_by(2).collect();
                self.spacing = self.spacing.saturating_mul(2);
            }
        }
        if self.recurrence.mask.is_some() {
            let values = store.since(self.length).iter().map(|value| value.index());
            self.counts.add(self.length as u64, values, store.bound());
        }
        self.length = store.len();
    }

    /// The last landmark that starts at `heap` or before, with its end.
    pub fn landmark(&self, heap: usize) -> Option<(usize, &[u32])> {
        let count = ((heap + self.recurrence.span) / self.spacing).min(self.landmarks.len());
        Some((count * self.spacing, &self.landmarks[count.checked_sub(1)?]))
    }
}
