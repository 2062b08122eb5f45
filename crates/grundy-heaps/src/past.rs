//! Reading any value that has been computed: from memory, or by computing it again.

use std::ops::Range;

use grundy_core::{Budget, Error, Result};
use pulp::Arch;

use crate::HeapRules;
use crate::kernel::Kernel;
use crate::lane::{CHUNK, chunks};
use crate::store::{Store, Values, with_store};
use crate::trail::Trail;

/// How many of the values that it has passed a reader keeps, for those who read backwards.
const BEHIND: usize = 2 * CHUNK;

/// All that is known of a game's values. There is a trail if any are forgotten.
pub(crate) struct Past {
    pub rules: HeapRules,
    pub arch: Arch,
    pub values: Values,
    pub trail: Option<Trail>,
}

/// A place in the past. It holds only until more values are computed.
#[derive(Default)]
pub(crate) struct Reader {
    replay: Option<(Kernel, Store<u32>)>,
    buffer: Vec<u32>,
}

impl Reader {
    /// Whether a forgotten `heap` is a short way off.
    pub fn is_near(&self, heap: usize) -> bool {
        self.replay.as_ref().is_some_and(|(_, store)| {
            (store.len() - store.recent().len()..store.len() + CHUNK).contains(&heap)
        })
    }

    pub fn read(&mut self, past: &Past, heaps: Range<usize>, budget: &Budget) -> Result<&[u32]> {
        self.buffer.clear();
        let is_held = past.values.copy(heaps.clone(), &mut self.buffer);
        let Some(trail) = past.trail.as_ref().filter(|_| !is_held) else { return Ok(&self.buffer) };
        let (span, head) =
            (trail.recurrence.span, with_store!(&past.values, store => store.head().len()));
        let opening = heaps.start.clamp(span, head);
        let landmark = trail.landmark(heaps.start).filter(|&(end, _)| end > opening);
        let end = landmark.map_or(opening, |(end, _)| end);
        let is_on_the_way = |(_, store): &(_, Store<u32>)| {
            end <= store.len() && store.len() - store.recent().len() <= heaps.start
        };
        let (mut kernel, mut store) = match self.replay.take().filter(is_on_the_way) {
            Some(replay) => replay,
            None => {
                let mut window = Vec::new();
                budget.grow(&mut window, span)?;
                match landmark {
                    Some((_, values)) => window.extend(values),
                    None => _ = past.values.copy(end - span..end, &mut window),
                }
                let store = Store::from(end - span, window, past.values.max());
                let (rules, recurrence) = ((&past.rules, past.arch), trail.recurrence);
                let kernel = with_store!(&past.values, all => {
                    Kernel::replaying(rules, recurrence, all.head(), &store, budget)?
                });
                (kernel, store)
            }
        };
        while store.len() < heaps.end {
            let (length, kept) = (store.len(), span.max(BEHIND));
            if store.recent().len() > 2 * kept {
                store.forget(0, (length - kept).min(heaps.start));
            }
            kernel.extend(&mut store, heaps.end.min(length + CHUNK), budget)?;
            if store.len() == length {
                return Err(Error::input("the checkpoint's values do not follow from each other"));
            }
        }
        Ok(&self.replay.insert((kernel, store)).1.since(heaps.start)[..heaps.len()])
    }
}

impl Past {
    /// Hands over the values of some heaps a chunk at a time, each with its first heap.
    pub fn each(
        &self,
        heaps: Range<usize>,
        budget: &Budget,
        mut receive: impl FnMut(usize, &[u32]) -> Result<()>,
    ) -> Result<()> {
        let mut reader = Reader::default();
        chunks(heaps).try_for_each(|chunk| {
            budget.spend(chunk.len())?;
            receive(chunk.start, reader.read(self, chunk, budget)?)
        })
    }

    /// Searches the windows that the trail has not taken in for one that came before.
    pub fn find_cycle(&mut self, budget: &Budget) -> Result<()> {
        let mut end = self.trail.as_ref().map_or(0, |trail| trail.length);
        while let Some(trail) = self.trail.as_mut().filter(|trail| trail.cycle.is_none())
            && let Some((anchor, again)) =
                with_store!(&self.values, store => trail.anchors.scan(store, end))
        {
            let (sizes, period) = ([trail.recurrence.span, trail.spacing], again - anchor);
            let cycle = self.preperiod(sizes, anchor, period, budget)?.map(|first| [first, period]);
            self.trail.iter_mut().for_each(|trail| trail.cycle = cycle);
            end = again;
        }
        Ok(())
    }

    /// The least preperiod for a `period`, if the window that ends at `anchor` comes again after it.
    ///
    /// If a window comes again, so do all later ones. So the landmarks can be bisected.
    fn preperiod(
        &self,
        [span, spacing]: [usize; 2],
        anchor: usize,
        period: usize,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let [mut earlier, mut later] = [Reader::default(), Reader::default()];
        let mut last_difference = |heaps| {
            chunks(heaps).try_fold(None, |last, chunk| {
                budget.spend(chunk.len())?;
                let later = later.read(self, chunk.start + period..chunk.end + period, budget)?;
                let earlier = earlier.read(self, chunk.clone(), budget)?;
                let place = earlier.iter().zip(later).rposition(|(a, b)| a != b);
                Ok::<_, Error>(place.map(|place| chunk.start + place).or(last))
            })
        };
        let window = |end| end - span..end;
        if last_difference(window(anchor))?.is_some() {
            return Ok(None);
        }
        let (mut low, mut high) = (0, anchor.div_ceil(spacing));
        while low + 1 < high {
            let middle = low.midpoint(high);
            match last_difference(window(middle * spacing))? {
                Some(_) => low = middle,
                None => high = middle,
            }
        }
        let heaps = (low * spacing).saturating_sub(span)..anchor.min(high * spacing);
        Ok(Some(last_difference(heaps)?.map_or(0, |last| last + 1)))
    }
}
