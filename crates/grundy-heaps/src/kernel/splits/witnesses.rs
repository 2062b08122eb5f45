//! Showing that whole blocks of heaps have an option of some value.
//!
//! Take a small heap of value u, and a move that leaves it beside a part that is d smaller than
//! the heap. Every heap that is d above one of value v then has an option of value u ^ v, and a
//! bitmap of where v occurs shows them all at once. Such a pair of d and v is a *witness*.
//!
//! Each value gets witnesses from the most frequent v, enough to show a whole block if values were
//! random. Where they are not, a heap is left over, and the witness that a search finds for it is
//! remembered too.

use std::cmp::Reverse;

use super::shape::MoveSet;
use super::sparse::Mask;
use crate::kernel::vector::{Bits, find_xor};
use crate::lane::Lane;

pub(super) type Block = Bits<16>;
/// The furthest back that a witness looks.
pub(crate) const REACH: usize = 1 << 15;
/// How many times over a value's first witnesses should show each heap.
const OVERLAP: usize = 10;
/// The most that are chosen for all values together. Searches may add as many again.
const MOST_CHOSEN: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Witness {
    back: u32,
    value: u32,
}

#[derive(Default)]
pub(super) struct Witnesses {
    /// By the value of the option, and by the bit within a byte at which they look.
    known: Vec<[Vec<Witness>; 8]>,
    /// The heap from which they are out of date.
    stale_at: usize,
    /// For each value, `stride` bytes: where in a window of heaps it occurs.
    bitmaps: Vec<u8>,
    stride: usize,
}

/// How far back witnesses may look once `length` heaps are certain. This stops short of the middle,
/// so that the two parts of a split differ, for all later heaps too.
pub(super) fn reach(length: usize) -> usize {
    REACH.min((length - 1) / 2)
}

impl Witnesses {
    /// The memory for a window of `room` heaps.
    pub fn bytes(room: usize, bound: usize) -> usize {
        // An odd number of cache lines spreads the bitmaps over the cache.
        ((room.div_ceil(Block::LEN) + 2) | 1) * Block::BYTES * bound
    }

    /// Starts a window of heaps with these values, all below `bound`.
    pub fn lay_out<T: Lane>(&mut self, values: &[T], bound: usize) {
        self.stride = Self::bytes(values.len(), 1);
        self.bitmaps.clear();
        self.bitmaps.resize(self.stride * bound, 0);
        for (place, value) in values.iter().enumerate() {
            self.bitmaps[value.index() * self.stride + place / 8] |= 1 << (place % 8);
        }
    }

    /// Chooses witnesses for the heaps from `heap` on, which follows the `latest` values, unless
    /// that was done lately. They look back no further than those values go.
    pub fn choose<T: Lane>(
        &mut self,
        (shape, mask): (&MoveSet, Mask),
        [head, latest]: [&[T]; 2],
        heap: usize,
        bound: usize,
    ) {
        if heap < self.stale_at && bound <= self.known.len() {
            return;
        }
        self.stale_at = heap + heap / 4;
        let (mut counts, mut backs) = (vec![0; bound], vec![Vec::new(); bound]);
        latest.iter().for_each(|value| counts[value.index()] += 1);
        for (part, value) in head.iter().enumerate().take(latest.len() + 1).skip(1) {
            let near = shape.takes[2].iter().map(|take| take + part);
            backs[value.index()].extend(near.take_while(|&back| back <= latest.len()));
        }
        let mut frequent: Vec<_> = (0..bound).filter(|&value| counts[value] > 0).collect();
        frequent.sort_by_key(|&value| Reverse(counts[value]));
        let chosen = |option: usize| {
            let is_common = |heap| mask.is_common(heap, option as u32);
            let mut missing = if is_common(0) && is_common(1) { 0 } else { OVERLAP * latest.len() };
            let all = frequent.iter().flat_map(|&v| backs[option ^ v].iter().map(move |&d| (d, v)));
            let mut known = [const { Vec::new() }; 8];
            for (back, value) in all.take(MOST_CHOSEN / bound.max(512)) {
                let Some(left) = missing.checked_sub(counts[value]) else { break };
                known[back % 8].push(Witness { back: back as u32, value: value as u32 });
                missing = left;
            }
            known
        };
        self.known = (0..bound).map(chosen).collect();
    }

    /// Which heaps of the block at `start` have `value` themselves.
    #[inline(always)]
    pub fn having(&self, value: usize, start: usize) -> Block {
        Block::load_bits(&self.bitmaps, 8 * value * self.stride + start)
    }

    /// The heaps of the block at `start` for which `witness` holds.
    #[inline(always)]
    pub fn shown(&self, witness: Witness, start: usize) -> Block {
        self.having(witness.value as usize, start - witness.back as usize)
    }

    /// Those of the `open` heaps for which no known witness shows an option of `value`.
    #[inline(always)]
    pub fn unshown(&self, value: usize, start: usize, mut open: Block) -> Block {
        for (phase, known) in self.known[value].iter().enumerate() {
            if open.is_empty() {
                break;
            }
            // These need the same shift, so it is made once, on their union.
            let (mut union, mut last) = (Block::NONE, 0);
            for &Witness { back, value } in known {
                let at = value as usize * self.stride + (start - back as usize) / 8;
                let bytes = &self.bitmaps[at..at + Block::BYTES + 1];
                (union, last) = (union | Block::load(bytes, 0), last | bytes[Block::BYTES]);
            }
            let mut bytes = [last; Block::BYTES + 1];
            union.store(&mut bytes, 0);
            open = open & !Block::load_bits(&bytes, start.wrapping_sub(phase) % 8);
        }
        open
    }

    /// Finds and remembers a witness of `value` for the heap after `recent`, if there is one that
    /// looks back no further than `reach`.
    pub fn search<T: Lane>(
        &mut self,
        shape: &MoveSet,
        [head, recent]: [&[T]; 2],
        reach: usize,
        value: T,
    ) -> Option<Witness> {
        let whole = |&take: &usize| take <= reach && recent[recent.len() - take] == value;
        let split = |&take: &usize| {
            let small = head.get(1..=reach.checked_sub(take)?)?;
            let large = &recent[recent.len() - reach..][..small.len()];
            Some(take + 1 + find_xor(shape.arch, small, large, value)?)
        };
        let [_, ones, twos, _] = &shape.takes;
        let back = twos.iter().find_map(split).or_else(|| ones.iter().copied().find(whole))?;
        let witness = Witness { back: back as u32, value: recent[recent.len() - back].into() };
        let room = 2 * MOST_CHOSEN / self.known.len() / 8;
        let known = &mut self.known[value.index()][back % 8];
        known.extend((known.len() < room).then_some(witness));
        Some(witness)
    }
}
