//! Ways to compute the next values of a sequence from those before them.
//!
//! A kernel can start from any number of stored values. So one that fails is simply dropped, and a
//! checkpoint holds nothing of it.

mod gather;
mod partitions;
mod sieve;
mod sliding;
mod splits;
mod vector;

use grundy_core::{Budget, Result};
use pulp::Arch;

pub use gather::Gather;
pub use partitions::{Partitions, Parts};
use sieve::BitSieve;
use sliding::Sliding;
pub(crate) use splits::{Counts, Halt, Mask};
use splits::{MoveSet, Predictor, Splits};

use crate::lane::Lane;
use crate::store::Store;
use crate::{Amounts, HeapRules};

/// From heap `span` on, every value so far follows from the `span` before it, by one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recurrence {
    pub span: usize,
    /// In a game that splits, the sparse space in which all those heaps are common.
    pub mask: Option<Mask>,
}

impl Recurrence {
    /// How many values a kernel needs at each end of the sequence.
    pub fn ends(self) -> usize {
        self.span.saturating_add(splits::REACH + 1)
    }
}

pub(crate) enum Kernel {
    Splits(Box<Splits>),
    /// For heaps that are known to be common.
    Guesses(Box<Predictor>),
    Sliding(Sliding),
    Gather(Gather),
    Sieve(BitSieve),
}

/// What a heap costs the sieve, the gather and the sliding window, in about nanoseconds.
fn costs(amounts: &Amounts) -> [usize; 3] {
    let sieve = if amounts.is_finite() { 32 + amounts.horizon() / 100 } else { usize::MAX };
    [sieve, amounts.count(), 8 * amounts.spans().len()]
}

impl Kernel {
    /// A kernel for a store, which has a `known` recurrence unless it is whole.
    pub fn new<T: Lane>(
        (rules, arch): (&HeapRules, Arch),
        known: Option<Recurrence>,
        store: &Store<T>,
        budget: &Budget,
    ) -> Result<Self> {
        let HeapRules::Subtraction(amounts) = rules else {
            let mut splits = Splits::new(MoveSet::of(rules, arch));
            if let Some(Recurrence { span, mask: Some(mask) }) = known.filter(|_| !store.is_whole())
            {
                splits.settle(mask, &store.head()[..span], store.len());
            }
            return Ok(Self::Splits(Box::new(splits)));
        };
        let [sieve, gather, sliding] = costs(amounts);
        Ok(if sieve < sliding.min(gather) {
            Self::Sieve(BitSieve::new(amounts.clone(), arch))
        } else if gather < sliding {
            Self::Gather(Gather::of(amounts.each(), arch))
        } else {
            Self::Sliding(Sliding::new(amounts.clone(), store, budget)?)
        })
    }

    /// A kernel that goes on from a `window` by the recurrence alone, with no check.
    pub fn replaying<T: Lane>(
        (rules, arch): (&HeapRules, Arch),
        Recurrence { span, mask }: Recurrence,
        head: &[T],
        window: &Store<u32>,
        budget: &Budget,
    ) -> Result<Self> {
        let Some(mask) = mask else { return Self::new((rules, arch), None, window, budget) };
        let mut splits = Splits::new(MoveSet::of(rules, arch));
        splits.settle(mask, &head[..span], window.len());
        Ok(Self::Guesses(Box::new(splits.predictor(mask, window, budget)?)))
    }

    /// About the work for a heap, when `length` are computed.
    pub fn work(&self, rules: &HeapRules, length: usize) -> usize {
        8 + match (self, rules) {
            (Self::Splits(kernel), _) => kernel.work(length),
            (_, HeapRules::Subtraction(amounts)) => costs(amounts).into_iter().min().unwrap_or(0),
            _ => 0,
        }
    }

    /// The recurrence that all the stored values follow, if there is one.
    pub fn recurrence<T: Lane>(
        &mut self,
        rules: &HeapRules,
        store: &Store<T>,
        budget: &Budget,
    ) -> Result<Option<Recurrence>> {
        let found = match (self, rules) {
            (Self::Splits(kernel), _) => kernel.span(store, budget)?,
            (_, HeapRules::Subtraction(amounts)) if amounts.is_finite() => {
                Some((amounts.horizon().saturating_add(1), None))
            }
            _ => None,
        };
        Ok(found.map(|(span, mask)| Recurrence { span, mask }))
    }

    /// Adds values up to `length`, or says why it stopped short.
    pub fn extend<T: Lane>(
        &mut self,
        store: &mut Store<T>,
        length: usize,
        budget: &Budget,
    ) -> Result<Option<Halt>> {
        let wide = match self {
            Self::Splits(kernel) => return kernel.extend(store, length, budget),
            Self::Guesses(kernel) => kernel.extend(store, length, budget).map(|()| None),
            Self::Sliding(kernel) => store.fill(length, budget, |all| kernel.next(all, budget)),
            Self::Sieve(kernel) => store.fill(length, budget, |all| kernel.next(all, budget)),
            Self::Gather(kernel) => {
                store.fill(length, budget, |all| kernel.mex(all.recent(), budget))
            }
        };
        Ok(wide?.map(Halt::Wide))
    }
}
