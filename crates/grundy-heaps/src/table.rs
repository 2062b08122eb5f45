//! Computing values in bounded memory.
//!
//! Once the values follow a [recurrence](Recurrence), the middle of the table may be forgotten. A
//! kernel that finds no witness between the two ends has them made longer, up to the whole table.

use std::cell::RefCell;

use grundy_core::{Budget, Error, Result};
use pulp::Arch;

use crate::HeapRules;
use crate::kernel::{Halt, Kernel, Recurrence};
use crate::lane::{CHUNK, Lane};
use crate::past::{Past, Reader};
use crate::store::{Store, Values, with_store};
use crate::trail::Trail;

/// Kernels list rare heaps with 32 bits.
const LONGEST_WHOLE: usize = u32::MAX as usize;
/// The values may take one part in so many of the memory limit.
const SHARE: u64 = 8;
/// About the work between two chances to forget and to save, and the most heaps.
const STRIDE_WORK: usize = 1 << 30;
const LONGEST_STRIDE: usize = 1 << 22;

pub(crate) struct Table {
    pub past: Past,
    /// The bytes of values beyond which it forgets, whatever the memory limit is.
    pub room: u64,
    kernel: Option<Kernel>,
    /// How many values stay at each end, at the least.
    kept: usize,
    /// The two parts of a split are read in turn, so there are two. The first was used last.
    readers: RefCell<[Reader; 2]>,
}

impl Table {
    pub fn new(rules: HeapRules, arch: Arch) -> Self {
        let past = Past { rules, arch, values: Values::Byte(Store::default()), trail: None };
        Self { past, room: 1 << 30, kernel: None, kept: 4 * CHUNK, readers: RefCell::default() }
    }

    pub fn len(&self) -> usize {
        self.past.values.len()
    }

    /// The value of a heap that has been computed.
    #[inline]
    pub fn get(&self, heap: usize, budget: &Budget) -> Result<u32> {
        let held = with_store!(&self.past.values, store => {
            store.held(heap..heap + 1).map(|values| values[0].index() as u32)
        });
        held.map_or_else(|| self.replay(heap, budget), Ok)
    }

    fn replay(&self, heap: usize, budget: &Budget) -> Result<u32> {
        let mut readers = self.readers.borrow_mut();
        if !readers[0].is_near(heap) {
            readers.reverse();
        }
        Ok(readers[0].read(&self.past, heap..heap + 1, budget)?[0])
    }

    /// Computes some of the values up to `length`: a second's worth or less.
    pub fn advance(&mut self, length: usize, budget: &Budget) -> Result<()> {
        let (mut kernel, done) = (self.kernel(budget)?, self.len());
        let mut stride =
            (STRIDE_WORK / kernel.work(&self.past.rules, done)).clamp(1, LONGEST_STRIDE);
        if length - done > CHUNK {
            stride = stride.min(CHUNK.max(self.room(budget) as usize / 8));
        }
        let goal = length.min(done.saturating_add(stride));
        if self.past.values.is_whole() && goal >= LONGEST_WHOLE {
            return Err(Error::too_large("a table holds fewer than 2^32 heaps at once"));
        }
        let halt = with_store!(&mut self.past.values, store => kernel.extend(store, goal, budget)?);
        if let Some(Halt::Wide(value)) = halt {
            self.past.values.extend(&[value], budget)?;
        }
        self.follow(kernel, budget)?;
        let Some(Halt::Doubt(value)) = halt else {
            self.forget(budget);
            return Ok(());
        };
        let ends = with_store!(&self.past.values, all => all.head().len().min(all.recent().len()));
        self.kept = self.kept.max(2 * ends);
        self.recall(self.kept, budget).map_err(|error| {
            error.and(format!(
                "heap {} may be rare: no split with a part up to {ends} has the value {value}, \
                 and the other splits need more of the table",
                self.len()
            ))
        })
    }

    /// Adds values that were computed before. [`Self::end_feeding`] must follow the last.
    pub fn feed(&mut self, values: &[u32], budget: &Budget) -> Result<()> {
        if let Some(Recurrence { mask: Some(mask), .. }) = self.recurrence()
            && !(self.len()..).zip(values).all(|(heap, &value)| mask.is_common(heap, value))
        {
            self.recall(self.len(), budget)?;
        }
        let kernel = self.kernel(budget)?;
        self.past.values.extend(values, budget)?;
        self.follow(kernel, budget)?;
        self.forget(budget);
        Ok(())
    }

    pub fn end_feeding(&mut self) {
        self.kernel = None;
    }

    /// The recurrence that the values follow, by the kernel's own account.
    pub fn recurrence_found(&mut self, budget: &Budget) -> Result<Option<Recurrence>> {
        let (mut kernel, Past { rules, values, .. }) = (self.kernel(budget)?, &self.past);
        with_store!(values, store => kernel.recurrence(rules, store, budget))
    }

    fn recurrence(&self) -> Option<Recurrence> {
        self.past.trail.as_ref().map(|trail| trail.recurrence)
    }

    /// Takes the kernel out, so that one that fails is dropped.
    fn kernel(&mut self, budget: &Budget) -> Result<Kernel> {
        self.readers.take();
        let (known, Past { rules, arch, values, .. }) = (self.recurrence(), &self.past);
        let new =
            || with_store!(values, store => Kernel::new((rules, *arch), known, store, budget));
        self.kernel.take().map_or_else(new, Ok)
    }

    /// Brings the trail up to date. It starts again when the recurrence changes, which takes the
    /// whole table.
    fn follow(&mut self, mut kernel: Kernel, budget: &Budget) -> Result<()> {
        let (length, Past { rules, values, .. }) = (self.len(), &self.past);
        let found = with_store!(values, store => kernel.recurrence(rules, store, budget))?;
        self.kernel = Some(kernel);
        if self.past.values.is_whole() && found != self.recurrence() {
            self.past.trail = found.filter(|found| length / 2 >= found.ends()).map(Trail::new);
        }
        self.past.find_cycle(budget)?;
        if let Some(trail) = &mut self.past.trail {
            with_store!(&self.past.values, store => trail.follow(store));
        }
        Ok(())
    }

    fn room(&self, budget: &Budget) -> u64 {
        self.room.min(budget.memory() / SHARE)
    }

    /// Forgets the older half of the values if they take too much room.
    fn forget(&mut self, budget: &Budget) {
        let Some(recurrence) = self.recurrence() else { return };
        let (kept, room) = (self.kept.max(recurrence.ends()), self.room(budget));
        with_store!(&mut self.past.values, store => {
            let half = store.recent().len() / 2;
            if half > kept && size_of_val(store.recent()) as u64 > room {
                store.forget(kept, store.len() - half);
            }
        });
    }

    /// Has `count` values at each end in memory.
    fn recall(&mut self, count: usize, budget: &Budget) -> Result<()> {
        let (length, mut ends) = (self.len(), Values::Byte(Store::default()));
        if self.past.values.is_whole() {
            return Ok(());
        }
        let head = if count < length / 2 { count } else { length };
        ends.widen(self.past.values.max(), budget)?;
        let bytes = with_store!(&ends, store => store.width());
        budget.reserve(length.min(2 * head).saturating_mul(bytes))?;
        self.past.each(0..head, budget, |_, values| ends.extend(values, budget))?;
        if head < length {
            with_store!(&mut ends, store => store.forget(head, length - head));
            self.past
                .each(length - head..length, budget, |_, values| ends.extend(values, budget))?;
        }
        self.past.values = ends;
        Ok(())
    }
}
