//! Splits into three or more heaps, whose number grows too fast to list.
//!
//! A split of n into k parts is a first part a and a split of n - a into k - 1. So the set of
//! values of the former is the union over a of the latter's sets, each xored with G(a).

use grundy_core::{Budget, Result};

/// How many heaps a split leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    /// Exactly so many, at least two.
    Exactly(usize),
    /// Two or more.
    Several,
}

/// For each heap so far, the values of its splits into non-empty heaps.
pub struct Partitions {
    parts: Parts,
    /// `sets[n][k - 1]` is for k parts; with `Several`, for k or more.
    sets: Vec<Vec<ValueSet>>,
}

impl Partitions {
    /// Sets for splits into `parts`, with no heaps yet.
    pub fn new(parts: Parts) -> Self {
        Self { parts, sets: Vec::new() }
    }

    /// Takes in `values`, and finds the splits of the heap after them.
    pub fn extend(&mut self, values: &[u32], budget: &Budget) -> Result<()> {
        while self.sets.len() <= values.len() {
            let heap = self.sets.len();
            if let Some(previous) = self.sets.last_mut() {
                // A heap's own value was not known when its splits were found.
                if self.parts == Parts::Several && previous.len() > 1 {
                    previous[0] = previous[1].clone();
                }
                previous.first_mut().into_iter().for_each(|set| set.insert(values[heap - 1]));
            }
            let (most, smallest_of) = match self.parts {
                Parts::Exactly(parts) => (parts.min(heap), None),
                Parts::Several => (heap.min(2), Some(2)),
            };
            let mut sets = vec![ValueSet::default(); most];
            for (set, parts) in sets.iter_mut().zip(1..).skip(1) {
                for (first, &value) in (1..=heap / smallest_of.unwrap_or(parts)).zip(&values[1..]) {
                    let rest = &self.sets[heap - first][parts - 2];
                    budget.spend(4 + 4 * rest.words.len())?;
                    set.add_xored(rest, value);
                }
            }
            self.sets.push(sets);
        }
        Ok(())
    }

    /// Whether `heap` splits into `parts` heaps (with `Several`, or more) of this total value.
    ///
    /// One part can be asked of only for a heap whose value has been taken in.
    pub fn reaches(&self, heap: usize, parts: usize, value: u32) -> bool {
        self.sets[heap].get(parts - 1).is_some_and(|set| set.contains(value))
    }
}

#[derive(Clone, Default)]
struct ValueSet {
    /// A power of two of them, so that xor permutes them.
    words: Vec<u64>,
}

impl ValueSet {
    fn widen(&mut self, words: usize) {
        if self.words.len() < words {
            self.words.resize(words.next_power_of_two(), 0);
        }
    }

    fn insert(&mut self, value: u32) {
        self.widen(value as usize / 64 + 1);
        self.words[value as usize / 64] |= 1 << (value % 64);
    }

    fn contains(&self, value: u32) -> bool {
        self.words.get(value as usize / 64).is_some_and(|word| word >> (value % 64) & 1 == 1)
    }

    /// Adds `x ^ value` for each x in `other`.
    fn add_xored(&mut self, other: &Self, value: u32) {
        let high = value as usize / 64;
        self.widen(other.words.len().max(high + 1));
        for (index, &word) in other.words.iter().enumerate().filter(|(_, word)| **word != 0) {
            self.words[index ^ high] |= xor_bit_places(word, value);
        }
    }
}

/// Moves bit i to place `i ^ (value % 64)`, swapping blocks of 1, 2, 4, ... bits.
fn xor_bit_places(word: u64, value: u32) -> u64 {
    (0..6).fold(word, |word, level| {
        let width = 1 << level;
        let lower_blocks = u64::MAX / ((1 << width) + 1);
        let swapped = (word & lower_blocks) << width | (word >> width) & lower_blocks;
        if value & width == 0 { word } else { swapped }
    })
}
