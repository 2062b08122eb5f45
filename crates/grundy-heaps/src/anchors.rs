//! The search for a window of values that comes again: Brent's cycle search, with every anchor kept.
//!
//! An anchor is the rolling hash of the window that ends at a power of two. Each later window is
//! held against them all, so a cycle shows one period after the first anchor that is on it.

use crate::lane::Lane;
use crate::store::Store;

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
/// So many bits of a hash tell nearly every window from the anchors.
const FILTER_BITS: u32 = 14;

pub(crate) struct Anchors {
    /// The length of a window.
    pub span: usize,
    pub hashes: Vec<u64>,
}

impl Anchors {
    fn place(&self, index: usize) -> usize {
        (self.span + 1).next_power_of_two().saturating_mul(2usize.saturating_pow(index as u32))
    }

    /// The ends of an anchor, and of the first window to end beyond `end` that has its hash.
    pub fn scan<T: Lane>(&mut self, store: &Store<T>, end: usize) -> Option<(usize, usize)> {
        let (span, mut end) = (self.span, end.max(self.span));
        let roll = |hash: u64, change: u64| hash.wrapping_add(change).wrapping_mul(BASE);
        let window = store.since(end - span)[..span].iter();
        let (mut hash, weight) = window.fold((0, 1), |(hash, weight), value| {
            (roll(hash, value.index() as u64), roll(weight, 0))
        });
        let (mut filter, slot) =
            ([false; 1 << FILTER_BITS], |hash: u64| (hash >> (64 - FILTER_BITS)) as usize);
        while end < store.len() {
            self.hashes.iter().for_each(|&hash| filter[slot(hash)] = true);
            let next = self.place(self.hashes.len());
            let entering = &store.since(end)[..next.clamp(end + 1, store.len()) - end];
            let mut changes = entering.iter().zip(store.since(end - span));
            let mut anchor = None;
            while anchor.is_none()
                && let Some((new, old)) = changes.next()
            {
                let leaving = weight.wrapping_mul(old.index() as u64);
                (hash, end) = (roll(hash, (new.index() as u64).wrapping_sub(leaving)), end + 1);
                if filter[slot(hash)] {
                    let index = self.hashes.iter().position(|&other| other == hash);
                    anchor = index.map(|index| self.place(index)).filter(|&place| place < end);
                }
            }
            self.hashes.extend((end == next).then_some(hash));
            if let Some(anchor) = anchor {
                return Some((anchor, end));
            }
        }
        None
    }
}
