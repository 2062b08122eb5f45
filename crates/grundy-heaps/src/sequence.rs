use std::ops::{Range, RangeInclusive};
use std::path::Path;

use grundy_core::ops::DivRem;
use grundy_core::{Basis, Budget, Error, ErrorKind, Known, Nat, Periodicity, Result, Totals};
use pulp::Arch;

use crate::checkpoint::Checkpoint;
use crate::kernel::Counts;
use crate::lane::CHUNK;
use crate::period::Window;
use crate::store::with_store;
use crate::table::Table;
use crate::{HeapRules, Period, snapshot};

/// No game with more rare heaps than this is known to have a period. A search for one is given so
/// many steps before that counts against it.
const MOST_RARE: usize = 1000;
const FIRST_STEPS: u64 = 500_000_000;
/// The least work for a heap of Grundy's game.
const GRUNDY_WORK: u8 = 100;
/// The bytes of values that a search for a period keeps, as it reads few of them again.
const SEARCH_ROOM: u64 = 1 << 24;
const TABLE: Basis = Basis::computed("a table of heap values");

/// The values of a heap game, computed as far as they are needed or until a period is proved.
///
/// Its memory is bounded wherever a window of values settles the next one. Older values are then
/// forgotten, and computed again if they are asked for.
pub struct Sequence {
    window: Option<Window>,
    table: Table,
    /// The checkpoint, and how many heaps it holds.
    file: Option<(Checkpoint, usize)>,
    period: Option<Period>,
    /// The length at which a period is next looked for. It grows geometrically.
    next_look: usize,
}

impl Sequence {
    /// A sequence with no values yet.
    pub fn new(rules: HeapRules) -> Self {
        let window = match &rules {
            HeapRules::Code(code) => {
                Some(Window::GuySmith { take: code.longest_take(), parts: code.most_parts() })
            }
            HeapRules::Grundy => None,
            HeapRules::Subtraction(amounts) => Some(match amounts.horizon() {
                largest if amounts.is_finite() => Window::Subtraction { largest },
                largest => Window::AllBut { largest },
            }),
        };
        let table = Table::new(rules, Arch::new());
        Self { window, table, file: None, period: None, next_look: 17 }
    }

    /// Makes it start again without the vector instructions that only some processors have.
    #[must_use]
    pub fn portable(self) -> Self {
        self.on(Arch::Scalar)
    }

    /// Makes it forget values, where it can, once they take so many bytes.
    #[must_use]
    pub fn keeping(mut self, bytes: u64) -> Self {
        self.table.room = bytes;
        self
    }

    fn on(&self, arch: Arch) -> Self {
        let (rules, room) = (&self.table.past.rules, self.table.room);
        Self { table: Table::new(rules.clone(), arch), ..Self::new(rules.clone()) }.keeping(room)
    }

    /// Starts again from the checkpoint at `path`, which is made if there is none, and keeps it up
    /// to date.
    pub fn resume(&mut self, path: &Path, budget: &Budget) -> Result<()> {
        let mut resumed = self.on(self.table.past.arch);
        resumed.file =
            Some((snapshot::open(&mut resumed.table, path, budget)?, resumed.computed()));
        *self = resumed;
        self.look(budget)
    }

    /// How many values have been computed, from heap 0.
    pub fn computed(&self) -> usize {
        self.table.len()
    }

    /// How many values a result rests on. Unlike those computed, they do not depend on the memory.
    pub fn checked(&self) -> usize {
        let by_cycle = self.period.filter(|_| self.table.past.trail.is_some());
        by_cycle.map_or(self.computed(), |found| found.window_end)
    }

    /// The largest value that has been computed.
    pub fn max(&self) -> u32 {
        self.table.past.values.max()
    }

    /// Hands `receive` some computed heaps in order, each with its value.
    pub fn each(
        &self,
        heaps: Range<usize>,
        budget: &Budget,
        mut receive: impl FnMut(usize, u32),
    ) -> Result<()> {
        self.table.past.each(heaps, budget, |first, values| {
            (first..).zip(values).for_each(|(heap, &value)| receive(heap, value));
            Ok(())
        })
    }

    /// The period, once it is proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Computes until the value of `heap` is known.
    pub fn reach(&mut self, heap: &Nat, budget: &Budget) -> Result<()> {
        let length = usize::try_from(heap).map_or(usize::MAX, |heap| heap.saturating_add(1));
        if self.period.is_some() || length <= self.computed() {
            return Ok(());
        }
        match self.window.map(Window::shortest) {
            Some(least) if least < length => self.check_length(&least.into(), budget)?,
            Some(_) => self.check_length(&(heap + 1u8), budget)?,
            None => budget.time_for(&(heap * GRUNDY_WORK), "the table")?,
        }
        self.check_reach(heap, budget)?;
        self.extend(length, budget)
    }

    /// Refuses a far `heap` of a game that splits, once so many heaps are rare that only a table
    /// could give its value, if that would plainly take too long. Each heap costs a step for each
    /// rare one.
    fn check_reach(&mut self, heap: &Nat, budget: &Budget) -> Result<()> {
        let Some(Window::GuySmith { parts: parts @ 2.., .. }) = self.window else { return Ok(()) };
        let lengths = (12..=20).map(|bits| 1 << bits);
        for length in lengths.take_while(|&length| Nat::from(64 * length) < *heap) {
            self.extend(length, budget)?;
            if self.period.is_some() {
                break;
            }
            let totals = self.totals(0..=length as u64 - 1, budget);
            let totals = totals.map_err(|error| self.say_how_far(error))?;
            let space = totals.and_then(|(totals, _)| totals.sparse_space);
            let rare = space.map_or(length, |space| space.rare as usize);
            let steps = rare as u64 * if parts > 2 { 16 } else { 1 };
            if rare > MOST_RARE && steps * length as u64 > FIRST_STEPS {
                return budget.time_for(&(heap * steps), "the table").map_err(|error| {
                    error.and(format!(
                        "no period is in reach, as {rare} of the first {length} heaps are rare"
                    ))
                });
            }
        }
        Ok(())
    }

    /// Computes until a period is proved; `None` if no theorem could prove one.
    pub fn periodicity(&mut self, budget: &Budget) -> Result<Known<Periodicity>> {
        let Some(window) = self.window else { return Ok(None) };
        self.check_length(&window.shortest().into(), budget)?;
        self.search(usize::MAX, budget)?;
        Ok(self.period.map(|found| {
            let mut periodicity = Periodicity::new(found.preperiod, found.period, found.saltus);
            periodicity.checked_to = Some(self.checked() - 1);
            (periodicity, Basis::proved(window.method()))
        }))
    }

    /// Computes up to `length` values, and gives the period if those prove one.
    pub fn search(&mut self, length: usize, budget: &Budget) -> Result<Option<Period>> {
        let room = self.table.room;
        self.table.room = room.min(SEARCH_ROOM);
        let extended = self.extend(length, budget);
        self.table.room = room;
        extended?;
        if self.period.is_none() {
            self.period = self.prove(budget)?;
        }
        Ok(self.period)
    }

    /// The value of a heap that has been [reached](Self::reach).
    pub fn value(&self, heap: &Nat, budget: &Budget) -> Result<Option<Nat>> {
        let computed = usize::try_from(heap).ok().filter(|&heap| heap < self.computed());
        let (laps, place, saltus) = match (computed, self.period) {
            (Some(heap), _) => (Nat::ZERO, heap, 0),
            (_, Some(Period { preperiod, period, saltus, .. })) => {
                let (laps, offset) = (heap - preperiod).div_rem(period);
                (laps, preperiod + offset, saltus)
            }
            _ => return Ok(None),
        };
        Ok(Some(laps * saltus + self.table.get(place, budget)?))
    }

    /// The value of a heap that has been [reached](Self::reach), with what that rests on.
    pub fn known(&self, heap: &Nat, budget: &Budget) -> Result<Known<Nat>> {
        Ok(self.value(heap, budget)?.map(|value| (value, self.basis(heap))))
    }

    /// Replaces each heap by its value, or changes nothing if no table can reach them.
    pub fn replace_by_values(
        &mut self,
        heaps: &mut [u64],
        budget: &Budget,
    ) -> Result<Option<Basis>> {
        let largest = heaps.iter().copied().max().unwrap_or(0);
        let Some(basis) = self.try_reach(largest, budget)? else { return Ok(None) };
        let computed = self.computed() as u64;
        for heap in heaps {
            let (place, rise) = match self.period {
                Some(Period { preperiod, period, saltus, .. }) if *heap >= computed => {
                    let (beyond, period) = (*heap - preperiod as u64, period as u64);
                    // Only subtraction games have a saltus, and their values are at most the heap.
                    (preperiod + (beyond % period) as usize, beyond / period * u64::from(saltus))
                }
                _ => (*heap as usize, 0),
            };
            *heap = rise + u64::from(self.table.get(place, budget)?);
        }
        Ok(Some(basis))
    }

    /// What the values of some heaps add up to, if moves split a heap in two.
    pub fn totals(&mut self, heaps: RangeInclusive<u64>, budget: &Budget) -> Result<Known<Totals>> {
        let takes = match &self.table.past.rules {
            HeapRules::Code(code) if code.most_parts() == 2 => code.takes(2),
            HeapRules::Grundy => vec![0],
            _ => return Ok(None),
        };
        let (mut next, last) = heaps.into_inner();
        let Some(basis) = self.try_reach(last, budget)? else { return Ok(None) };
        let (mut counts, mut row) = (Counts::default(), Vec::new());
        if let Some(trail) = &self.table.past.trail
            && (next == 0 && trail.length as u64 <= last.saturating_add(1))
        {
            (counts, next) = (trail.counts.clone(), trail.length as u64);
        }
        for first in (next..=last).step_by(CHUNK) {
            row.clear();
            row.extend((0..=(last - first).min(CHUNK as u64 - 1)).map(|offset| first + offset));
            budget.spend(4 * row.len())?;
            self.replace_by_values(&mut row, budget)?;
            let bound = with_store!(&self.table.past.values, store => store.bound());
            counts.add(first, row.iter().map(|&value| value as usize), bound);
        }
        Ok(Some((counts.totals(&takes), basis)))
    }

    /// [Reaches](Self::reach) a heap if any table can, and says what its value rests on.
    fn try_reach(&mut self, heap: u64, budget: &Budget) -> Result<Option<Basis>> {
        match self.reach(&heap.into(), budget) {
            Err(error) if error.kind() == ErrorKind::TooLarge => Ok(None),
            result => result.map(|()| Some(self.basis(&heap.into()))),
        }
    }

    fn basis(&self, heap: &Nat) -> Basis {
        match self.period.zip(self.window) {
            Some((found, window)) if *heap >= found.window_end.into() => {
                Basis::proved(window.method())
            }
            _ => TABLE,
        }
    }

    /// Refuses a table of `length` values that plainly cannot fit.
    fn check_length(&self, length: &Nat, budget: &Budget) -> Result<()> {
        budget.room_for(length, 2, "heap values").map(drop)
    }

    fn extend(&mut self, length: usize, budget: &Budget) -> Result<()> {
        let computed =
            self.compute(length, &budget.expecting((length < usize::MAX).then_some(length)));
        // Whatever stopped the work, the values so far are right.
        self.save(budget).and(computed).map_err(|error| self.say_how_far(error))
    }

    fn save(&mut self, budget: &Budget) -> Result<()> {
        let (past, length) = (&self.table.past, self.table.len());
        let Some((file, saved)) = self.file.as_mut().filter(|(_, saved)| *saved < length) else {
            return Ok(());
        };
        let budget = &budget.unlimited();
        file.save(|receive| snapshot::list(past, receive, budget), budget)?;
        *saved = past.trail.as_ref().map_or(length, |trail| trail.length);
        Ok(())
    }

    fn say_how_far(&self, error: Error) -> Error {
        match self.computed() {
            _ if !error.is_over_budget() => error,
            done if self.window.is_none() => error.and(format!("{done} heaps were computed")),
            done => error.and(format!("{done} heaps were computed, with no period proved")),
        }
    }

    fn compute(&mut self, length: usize, budget: &Budget) -> Result<()> {
        while self.period.is_none() && self.computed() < length {
            let done = self.computed();
            let next_look = match (&self.table.past.trail, self.cycle()) {
                (_, Some(cycle)) => cycle.window_end,
                (Some(_), _) => done.saturating_add(done / 2),
                _ => self.next_look,
            };
            self.table.advance(next_look.clamp(done + 1, length), budget)?;
            self.look(budget)?;
            if self.file.as_ref().is_some_and(|(file, _)| file.is_due(budget)) {
                self.save(budget)?;
            }
        }
        Ok(())
    }

    /// The period of the recurrence. It is that of the game once the values reach its window's end.
    fn cycle(&self) -> Option<Period> {
        let [preperiod, period] = self.table.past.trail.as_ref()?.cycle?;
        let window_end = self.window?.end(preperiod, period);
        Some(Period { preperiod, period, saltus: 0, window_end })
    }

    fn look(&mut self, budget: &Budget) -> Result<()> {
        if let Some(trail) = &self.table.past.trail {
            self.period = self.cycle().filter(|cycle| cycle.window_end <= trail.length);
        } else if self.next_look <= self.computed() {
            self.period = self.prove(budget)?;
        }
        while self.next_look <= self.computed() {
            self.next_look = Self::look_after(self.next_look);
        }
        Ok(())
    }

    fn look_after(length: usize) -> usize {
        length.saturating_add((length - 1) / 8)
    }

    /// The period that the whole table proves, if it is in memory.
    fn prove(&self, budget: &Budget) -> Result<Option<Period>> {
        let values = &self.table.past.values;
        let Some(window) = self.window.filter(|_| values.is_whole()) else { return Ok(None) };
        with_store!(values, store => window.prove(store.recent(), budget))
    }
}
