//! Sparse spaces (Berlekamp, Conway and Guy; Gangolli and Plambeck).
//!
//! A bit mask sorts values into *common* ones, which have an odd number of its bits, and *rare*
//! ones. Xor adds these parities, so a split has a common value only if exactly one part is rare.
//! In many games some mask leaves only a few hundred rare heaps.
//!
//! Where every split takes an amount of the same parity, the parity of a heap's size adds up in the
//! same way, and may join the mask. Any mask gives right values; a good one gives them quickly.

use grundy_core::{Budget, Result, SparseSpace, Totals};

use crate::lane::Lane;
use crate::store::Store;

/// Listing a rare heap costs about as much as searching this many splits.
const SPLITS_PER_RARE_HEAP: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mask {
    pub bits: u32,
    /// The parity of the amounts taken, if a heap's size counts.
    pub take_parity: Option<usize>,
}

impl Mask {
    /// Whether `value`, as the value of `heap`, is common.
    #[inline(always)]
    pub fn is_common(self, heap: usize, value: u32) -> bool {
        let size = self.take_parity.map_or(0, |parity| heap + parity);
        ((value & self.bits).count_ones() as usize + size) % 2 == 1
    }

    /// Whether what is common for a heap is so for the heap that is `take` larger.
    pub fn survives(self, take: usize) -> bool {
        self.take_parity.is_none() || take.is_multiple_of(2)
    }

    /// A value's place among those of its kind. The mask's lowest bit follows from the higher ones,
    /// so dropping it keeps both order and xor.
    #[inline(always)]
    pub fn rank(self, value: u32) -> u32 {
        value >> 1 & !self.below() | value & self.below()
    }

    /// How many ranks the values up to `max` need.
    pub fn ranks(self, max: u32) -> usize {
        (0..=max).map(|value| self.rank(value)).max().unwrap_or(0) as usize + 1
    }

    /// The common value of a rank.
    #[inline(always)]
    pub fn common<T: Lane>(self, heap: usize, rank: u16) -> T {
        let value = (u32::from(rank) & !self.below()) << 1 | u32::from(rank) & self.below();
        // Vectors cannot count bits, but they can fold them.
        let size = self.take_parity.map_or(0, |parity| (heap + parity) as u32 & 1);
        let odd =
            [16, 8, 4, 2, 1].iter().fold(value & self.bits ^ size, |bits, by| bits ^ bits >> by);
        T::of(value | (!odd & 1) << self.bits.trailing_zeros())
    }

    #[inline(always)]
    fn below(self) -> u32 {
        (self.bits - 1) & !self.bits
    }
}

/// For each value, among even and among odd heaps: how many have it, and the first and the last.
#[derive(Clone, Default)]
pub(crate) struct Counts(pub Vec<[[u64; 3]; 2]>);

impl Counts {
    /// Counts the values of the heaps from `first` on, none of which reaches `bound`.
    pub fn add(&mut self, first: u64, values: impl Iterator<Item = usize>, bound: usize) {
        self.0.resize(bound.max(2).max(self.0.len()), Default::default());
        for (offset, value) in values.enumerate() {
            let heap = first + offset as u64;
            let [count, first, last] = &mut self.0[value][heap as usize % 2];
            if *count == 0 {
                *first = heap;
            }
            (*count, *last) = (*count + 1, heap);
        }
    }

    /// What they add up to, in a game whose splits take these amounts.
    pub fn totals(&self, takes: &[usize]) -> Totals {
        let mut totals = Totals::default();
        for (value, _, [count, ..]) in self.cells() {
            totals.zeros += if value == 0 { count } else { 0 };
            totals.sum += u128::from(value) * u128::from(count);
            totals.max = value.into();
        }
        let largest = self.cells().filter(|&(value, ..)| u64::from(value) == totals.max);
        totals.argmax = largest.map(|(.., [_, first, _])| first).min().unwrap_or(0);
        totals.sparse_space = self.sparse_space(takes);
        totals
    }

    /// The space with the fewest rare heaps.
    fn sparse_space(&self, takes: &[usize]) -> Option<SparseSpace> {
        let (rare, mask) = self.best(takes)?;
        let rare_ones = self.cells().filter(|&(value, parity, _)| !mask.is_common(parity, value));
        let last = rare_ones.map(|(.., [.., last])| last).max();
        Some(SparseSpace::new(mask.bits, mask.take_parity.map(|parity| parity == 1), rare, last))
    }

    fn cells(&self) -> impl Iterator<Item = (u32, usize, [u64; 3])> {
        let cells = self.0.iter().zip(0..).flat_map(|(cells, v)| [0, 1].map(|p| (v, p, cells[p])));
        cells.filter(|&(.., [count, ..])| count > 0)
    }

    fn best(&self, takes: &[usize]) -> Option<(u64, Mask)> {
        let parity = takes.first()? % 2;
        let shared = takes.iter().all(|take| take % 2 == parity).then_some(parity);
        let masks = [None, shared].into_iter().filter_map(|parity| self.best_with(parity));
        masks.min_by_key(|&(rare, _)| rare)
    }

    /// The Walsh-Hadamard transform of the counts is, for each mask at once, the number of rare
    /// heaps less the number of common ones.
    fn best_with(&self, take_parity: Option<usize>) -> Option<(u64, Mask)> {
        let bound = (self.cells().last()?.0 as usize + 1).next_power_of_two().max(2);
        let (mut balance, mut total) = (vec![0i64; bound], 0);
        for (value, parity, [count, ..]) in self.cells() {
            let is_common = Mask { bits: 0, take_parity }.is_common(parity, value);
            balance[value as usize] += if is_common { -(count as i64) } else { count as i64 };
            total += count as i64;
        }
        for half in (0..balance.len().checked_ilog2()?).map(|level| 1 << level) {
            for block in balance.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let (balance, bits) = balance.into_iter().zip(0..).skip(1).min()?;
        Some(((total + balance) as u64 / 2, Mask { bits, take_parity }))
    }
}

/// The best mask so far, if it pays, and the rare heaps under it.
#[derive(Default)]
pub(super) struct Census {
    pub mask: Option<Mask>,
    /// The non-empty ones, with their values.
    pub rare: Vec<(u32, u32)>,
    counts: Counts,
    /// How many heaps are counted, and how many are listed if they are rare.
    counted: usize,
    listed: usize,
}

impl Census {
    pub fn last_rare(&self) -> usize {
        self.rare.last().map_or(0, |&(heap, _)| heap as usize)
    }

    /// Takes in the heaps that are new, and says whether the mask has changed.
    pub fn update<T: Lane>(
        &mut self,
        store: &Store<T>,
        takes: &[usize],
        budget: &Budget,
    ) -> Result<bool> {
        let (length, before) = (store.len(), self.mask);
        if takes.is_empty() {
            return Ok(false);
        }
        // A mask that has long had no rare heap cannot be bettered.
        let may_improve = self.mask.is_none() || self.last_rare() >= self.counted;
        if may_improve && store.is_whole() && length >= self.counted + self.counted / 4 {
            store.each(self.counted..length, budget, |first, values| {
                self.counts.add(first as u64, values.iter().map(|v| v.index()), store.bound());
            })?;
            let pays = |&(rare, _): &(u64, _)| rare * SPLITS_PER_RARE_HEAP < length as u64;
            self.mask = self.counts.best(takes).filter(pays).map(|(_, mask)| mask);
            self.counted = length;
        }
        if self.mask != before {
            (self.rare, self.listed) = (Vec::new(), 1);
        }
        if self.mask.is_some() {
            store.each(self.listed..length, budget, |first, values| self.list(first, values))?;
            self.listed = length;
        }
        Ok(self.mask != before)
    }

    /// Lists the rare ones of the heaps from `first` on.
    pub fn list<T: Lane>(&mut self, first: usize, values: &[T]) {
        let heaps = (first..).zip(values.iter().map(|&value| value.into()));
        let rare =
            heaps.filter(|&(heap, v)| self.mask.is_some_and(|mask| !mask.is_common(heap, v)));
        self.rare.extend(rare.map(|(heap, value)| (heap as u32, value)));
    }

    /// Takes in the heaps up to `length`, which are known to be common.
    pub fn skip_to(&mut self, length: usize) {
        self.listed = length;
    }
}
