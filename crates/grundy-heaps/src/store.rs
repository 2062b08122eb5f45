//! The values in memory, in the narrowest type that holds them. Of a long sequence only the two
//! ends are there, as kernels read no more.

use std::ops::Range;

use grundy_core::{Budget, Error, Result};

use crate::lane::{Lane, chunks};

/// A store of any width.
pub(crate) enum Values {
    Byte(Store<u8>),
    Half(Store<u16>),
    Word(Store<u32>),
}

/// Evaluates an expression for the store of whichever width.
macro_rules! with_store {
    ($values:expr, $store:ident => $body:expr) => {
        match $values {
            $crate::store::Values::Byte($store) => $body,
            $crate::store::Values::Half($store) => $body,
            $crate::store::Values::Word($store) => $body,
        }
    };
}
pub(crate) use with_store;

impl Values {
    pub fn len(&self) -> usize {
        with_store!(self, store => store.len())
    }

    pub fn max(&self) -> u32 {
        with_store!(self, store => store.max())
    }

    pub fn is_whole(&self) -> bool {
        with_store!(self, store => store.is_whole())
    }

    /// Adds the values of some heaps to `values`, if they are in memory.
    pub fn copy(&self, heaps: Range<usize>, values: &mut Vec<u32>) -> bool {
        with_store!(self, store => {
            store.held(heaps).map(|held| values.extend(held.iter().map(|v| v.index() as u32)))
        })
        .is_some()
    }

    /// Adds values of any size.
    pub fn extend(&mut self, values: &[u32], budget: &Budget) -> Result<()> {
        self.widen(values.iter().copied().max().unwrap_or(0), budget)?;
        with_store!(self, store => {
            store.extend(&values.iter().map(|&value| Lane::of(value)).collect::<Vec<_>>(), budget)
        })
    }

    /// Makes `max` the largest value, unless a larger one is.
    pub fn widen(&mut self, max: u32, budget: &Budget) -> Result<()> {
        if let (Self::Byte(store), 0x100..) = (&*self, max) {
            *self = Self::Half(store.widen(budget)?);
        }
        if let (Self::Half(store), 0x1_0000..) = (&*self, max) {
            *self = Self::Word(store.widen(budget)?);
        }
        with_store!(self, store => store.max = store.max.max(max));
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Store<T> {
    /// The values from heap `start` on.
    recent: Vec<T>,
    start: usize,
    /// The first values, once `start` is past them.
    head: Vec<T>,
    max: u32,
}

impl<T: Lane> Store<T> {
    /// A store with no head, of values from heap `start` on that are at most `max`.
    pub fn from(start: usize, recent: Vec<T>, max: u32) -> Self {
        Self { recent, start, head: Vec::new(), max }
    }

    pub fn len(&self) -> usize {
        self.start + self.recent.len()
    }

    /// The largest value.
    pub fn max(&self) -> u32 {
        self.max
    }

    /// The power of two above every value, and so above every xor of values.
    pub fn bound(&self) -> usize {
        (self.max as usize + 1).next_power_of_two()
    }

    /// The bytes of a value.
    pub fn width(&self) -> usize {
        size_of::<T>()
    }

    /// Whether no value is forgotten.
    pub fn is_whole(&self) -> bool {
        self.start == 0
    }

    /// The first values, or all.
    pub fn head(&self) -> &[T] {
        if self.is_whole() { &self.recent } else { &self.head }
    }

    /// The latest values, or all.
    pub fn recent(&self) -> &[T] {
        &self.recent
    }

    /// The values of some heaps, if they are in memory.
    #[inline]
    pub fn held(&self, heaps: Range<usize>) -> Option<&[T]> {
        match heaps.start.checked_sub(self.start) {
            Some(first) => self.recent.get(first..heaps.end - self.start),
            None => self.head.get(heaps),
        }
    }

    /// The values from a `heap` on that is one of the latest.
    pub fn since(&self, heap: usize) -> &[T] {
        &self.recent[heap - self.start..]
    }

    /// Hands over the values of some of the latest heaps a chunk at a time, each with its first heap.
    pub fn each(
        &self,
        heaps: Range<usize>,
        budget: &Budget,
        mut receive: impl FnMut(usize, &[T]),
    ) -> Result<()> {
        chunks(heaps).try_for_each(|chunk| {
            receive(chunk.start, &self.since(chunk.start)[..chunk.len()]);
            budget.spend(chunk.len())
        })
    }

    pub fn extend(&mut self, values: &[T], budget: &Budget) -> Result<()> {
        budget.grow(&mut self.recent, values.len())?;
        self.recent.extend_from_slice(values);
        self.max = values.iter().copied().fold(T::of(self.max), Ord::max).into();
        Ok(())
    }

    /// Adds values one at a time up to `length`. Stops at one that does not fit, and returns it.
    pub fn fill(
        &mut self,
        length: usize,
        budget: &Budget,
        mut next: impl FnMut(&Self) -> Result<u32>,
    ) -> Result<Option<u32>> {
        while self.len() < length {
            if self.len() % 1024 == 1023 {
                budget.report("heaps", self.len(), None);
            }
            match next(self)? {
                value if value > T::MAX => return Ok(Some(value)),
                value => self.extend(&[T::of(value)], budget)?,
            }
        }
        Ok(None)
    }

    /// Forgets the values between the first `head` and heap `start`, which may be yet to come.
    pub fn forget(&mut self, head: usize, start: usize) {
        if self.is_whole() {
            self.head = self.recent[..head].to_vec();
        }
        self.recent.drain(..self.recent.len().min(start - self.start));
        self.start = start;
    }

    fn widen<W: Lane>(&self, budget: &Budget) -> Result<Store<W>> {
        let convert = |values: &[T]| {
            let mut wide = Vec::new();
            budget.grow(&mut wide, values.len())?;
            wide.extend(values.iter().map(|&value| W::of(value.into())));
            Ok::<_, Error>(wide)
        };
        let (recent, head) = (convert(&self.recent)?, convert(&self.head)?);
        Ok(Store { recent, start: self.start, head, max: self.max })
    }
}
