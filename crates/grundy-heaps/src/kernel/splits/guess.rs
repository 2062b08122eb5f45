//! Guessing that the next heaps are all common: each then has its least missing common value.
//!
//! Common options come only from rare parts, each of which pairs with the heap a fixed distance
//! back. Common values are kept one-hot, by [rank](Mask::rank): bit b of a heap's byte in plane p
//! stands for rank 8p + b. So for a block of heaps, one rare part costs one OR in each plane.
//!
//! ```text
//! for each plane p, and each rank u of rare parts
//!     marks[8p ^ u] |= the OR of plane p at those parts' distances
//! fold each eight marks into one, moving bits by the low three bits of their index
//! for each heap: add the parts that are nearer than a block, and take the lowest clear bit
//! ```

use std::array::from_fn;
use std::collections::BTreeMap;

use grundy_core::{Budget, Result};
use pulp::Arch;

use super::shape::MoveSet;
use super::sparse::{Census, Mask};
use crate::kernel::vector::{Bits, vectorised};
use crate::lane::Lane;
use crate::store::Store;

/// Far parts are marked for a wide block, and nearer ones for each narrow block within it.
type Wide = Bits<16>;
type Narrow = Bits<4>;
const WIDE: usize = Wide::BYTES;
pub(super) const NARROW: usize = Narrow::BYTES;

/// The rare parts of one rank, each as the place of its partner in a window that starts `reach`
/// before the heap.
type Group = (usize, Vec<u32>);

pub(crate) struct Predictor {
    arch: Arch,
    mask: Mask,
    far: Vec<Group>,
    middle: Vec<Group>,
    /// The place of the partner in the last narrow block's worth of heaps, and the rank.
    near: Vec<(u8, u16)>,
    reach: usize,
    /// The latest heaps, one-hot. The next one has the place `at`.
    planes: Vec<Vec<u8>>,
    /// The ranks of the last narrow block.
    ranks: [u16; NARROW],
    at: usize,
    heap: usize,
    /// For each plane, a heap beyond the last that has a bit in it.
    ends: Vec<usize>,
    marks: Vec<u8>,
    /// The marks of the narrow block, as words of 64 ranks for each heap.
    marked: Vec<[u64; NARROW]>,
}

impl Predictor {
    /// The power of two above every value that is guessed.
    pub fn bound(store: &Store<impl Lane>) -> usize {
        store.bound().max(16)
    }

    /// The last rare heap must lie further back than the longest take and a narrow block.
    pub(super) fn new<T: Lane>(
        (shape, census, mask): (&MoveSet, &Census, Mask),
        store: &Store<T>,
        budget: &Budget,
    ) -> Result<Self> {
        // An option of one heap is like a split with an empty part.
        let whole = shape.takes[1].iter().filter(|&&take| mask.survives(take)).map(|&t| (t, 0));
        let splits = shape.takes[2].iter().flat_map(|take| {
            census.rare.iter().map(move |&(part, value)| (take + part as usize, mask.rank(value)))
        });
        let reach = (census.last_rare() + shape.longest()).max(NARROW);
        let ([mut far, mut middle], mut near) = ([const { BTreeMap::new() }; 2], Vec::new());
        for (back, rank) in whole.chain(splits) {
            let groups: &mut BTreeMap<usize, Vec<u32>> = match back {
                WIDE.. => &mut far,
                NARROW.. => &mut middle,
                _ => {
                    near.push(((NARROW - back) as u8, rank as u16));
                    continue;
                }
            };
            groups.entry(rank as usize).or_default().push((reach - back) as u32);
        }
        near.sort_unstable();
        near.dedup();

        let (planes, room) =
            (mask.ranks(store.max()).div_ceil(8), reach + (reach / 4).max(32 * WIDE));
        budget.reserve(planes * room)?;
        let latest = store.since(store.len() - reach);
        let mut this = Self {
            arch: shape.arch,
            mask,
            far: far.into_iter().collect(),
            middle: middle.into_iter().collect(),
            near,
            reach,
            planes: vec![vec![0; room]; planes],
            ranks: from_fn(|lane| mask.rank(latest[reach - NARROW + lane].into()) as u16),
            at: 0,
            heap: store.len() - reach,
            ends: vec![0; planes],
            marks: vec![0; 8 * planes * WIDE],
            marked: vec![[0; NARROW]; planes.div_ceil(8)],
        };
        for &value in latest {
            if this.heap > 0 && mask.is_common(this.heap, value.into()) {
                this.push(&[mask.rank(value.into()) as u16]);
            } else {
                (this.at, this.heap) = (this.at + 1, this.heap + 1);
            }
        }
        Ok(this)
    }

    /// About the work for one heap.
    pub fn work(&self) -> usize {
        let parts: usize = self.far.iter().chain(&self.middle).map(|group| group.1.len()).sum();
        32 + self.near.len() + parts * self.planes.len() / 64
    }

    /// Stores the guesses up to `length` and a few more, or up to one that has no plane.
    pub fn extend<T: Lane>(
        &mut self,
        store: &mut Store<T>,
        length: usize,
        budget: &Budget,
    ) -> Result<()> {
        let mut values = Vec::new();
        self.guess(&mut values, length - store.len());
        budget.spend(values.len() * self.work())?;
        store.extend(&values, budget)
    }

    /// Adds `count` values and a few more, or says that one has no plane.
    pub fn guess<T: Lane>(&mut self, values: &mut Vec<T>, count: usize) -> bool {
        vectorised!(self.arch, || {
            for _ in 0..count.div_ceil(WIDE) {
                if !self.block(values) {
                    return false;
                }
            }
            true
        })
    }

    #[inline(always)]
    fn block<T: Lane>(&mut self, values: &mut Vec<T>) -> bool {
        if self.at + WIDE > self.planes[0].len() {
            self.slide();
        }
        self.mark::<{ WIDE / 8 }>(|this| &this.far, 0);
        for lane in (0..WIDE).step_by(NARROW) {
            self.mark::<{ NARROW / 8 }>(|this| &this.middle, lane);
            self.fold(lane);
            let count = match self.marked.len() {
                1 => self.settle(|rank| 1u64.wrapping_shl(rank.into())),
                _ => self.settle(|rank| 1u64.unbounded_shl(rank.into())),
            };
            let (mask, heap, ranks) = (self.mask, self.heap, self.ranks);
            let common: [T; NARROW] = from_fn(|i| mask.common(heap + i, ranks[i]));
            values.extend_from_slice(&common[..count]);
            if count < NARROW {
                return false;
            }
            self.push(&ranks);
        }
        true
    }

    /// Marks what some groups give the next `8 * N` heaps, from a `lane` of the wide block on.
    #[inline(always)]
    fn mark<const N: usize>(&mut self, groups: impl Fn(&Self) -> &[Group], lane: usize) {
        let mut marks = std::mem::take(&mut self.marks);
        for (index, plane) in self.planes.iter().enumerate() {
            if self.ends[index] + self.reach <= self.heap {
                continue;
            }
            let window = &plane[self.at - self.reach..];
            for (rank, places) in groups(self) {
                let at = ((8 * index) ^ rank) * WIDE + lane;
                if at >= marks.len() {
                    continue;
                }
                let mut all = Bits::<N>::load(&marks, at);
                for &place in places {
                    all = all | Bits::load(window, place as usize);
                }
                all.store(&mut marks, at);
            }
        }
        self.marks = marks;
    }

    /// Moves a narrow block's `marks` to `marked`.
    #[inline(always)]
    fn fold(&mut self, lane: usize) {
        self.marked.fill([0; NARROW]);
        for (plane, marks) in self.marks.chunks_exact_mut(8 * WIDE).enumerate() {
            let mut eight = [Narrow::NONE; 8];
            for (low, bits) in eight.iter_mut().enumerate() {
                *bits = Narrow::load(marks, low * WIDE + lane);
                Narrow::NONE.store(marks, low * WIDE + lane);
            }
            for step in [4, 2, 1] {
                for low in 0..step {
                    eight[low] = eight[low] | eight[low + step].swap(step);
                }
            }
            let mut bytes = [0; NARROW];
            eight[0].store(&mut bytes, 0);
            for (word, byte) in self.marked[plane / 8].iter_mut().zip(bytes) {
                *word |= u64::from(byte) << (plane % 8 * 8);
            }
        }
    }

    /// Finds the ranks of a narrow block, and says how many come before one that has no plane.
    #[inline(always)]
    fn settle(&mut self, bit: impl Fn(u16) -> u64) -> usize {
        let (mut ranks, mut count) = ([0; 2 * NARROW], 0);
        ranks[..NARROW].copy_from_slice(&self.ranks);
        'heaps: while count < NARROW {
            let latest = &ranks[count..][..NARROW];
            for (words, first) in self.marked.iter().zip((0..).step_by(64)) {
                let mut word = words[count];
                if word == u64::MAX {
                    continue;
                }
                for &(place, rank) in &self.near {
                    word |= bit(latest[place as usize % NARROW] ^ rank ^ first);
                }
                let rank = first + word.trailing_ones() as u16;
                if word != u64::MAX && usize::from(rank) < 8 * self.planes.len() {
                    (ranks[NARROW + count], count) = (rank, count + 1);
                    continue 'heaps;
                }
            }
            break;
        }
        self.ranks.copy_from_slice(&ranks[NARROW..]);
        count
    }

    #[inline(always)]
    fn push(&mut self, ranks: &[u16]) {
        let (planes, ends, at) = (&mut self.planes[..], &mut self.ends[..], self.at);
        let end = self.heap + ranks.len();
        for (lane, rank) in ranks.iter().map(|&rank| usize::from(rank)).enumerate() {
            planes[rank / 8][at + lane] = 1 << (rank % 8);
            ends[rank / 8] = end;
        }
        (self.at, self.heap) = (at + ranks.len(), end);
    }

    fn slide(&mut self) {
        for plane in &mut self.planes {
            plane.copy_within(self.at - self.reach..self.at, 0);
            plane[self.reach..].fill(0);
        }
        self.at = self.reach;
    }
}
