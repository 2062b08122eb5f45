use grundy_core::ops::DivRem;
use grundy_core::{Basis, Budget, Error, ErrorKind, Known, Nat, Periodicity, Result};

use crate::kernel::{Gather, Kernel, Sliding, TakeAndBreak};
use crate::period::Window;
use crate::{Amounts, Code, Period};

/// Kernels index heaps with 32 bits.
const MAX_HEAPS: usize = u32::MAX as usize;
const TABLE: Basis = Basis::computed("a table of heap values");

/// A game whose positions are single heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeapRules {
    /// A take-and-break game.
    Code(Code),
    /// Grundy's game: split a heap into two of different sizes.
    Grundy,
    /// Take one of these amounts.
    Subtraction(Amounts),
}

/// The values of a heap game, computed as far as they are needed or until a period is proved.
pub struct Sequence {
    kernel: Box<dyn Kernel>,
    window: Option<Window>,
    values: Vec<u32>,
    period: Option<Period>,
    /// The length at which a period is next looked for. It grows geometrically.
    next_look: usize,
}

impl Sequence {
    /// A sequence with no values yet.
    pub fn new(rules: HeapRules) -> Self {
        let (kernel, window): (Box<dyn Kernel>, _) = match rules {
            HeapRules::Code(code) => {
                let window =
                    Window::GuySmith { take: code.longest_take(), parts: code.most_parts() };
                (Box::new(TakeAndBreak::code(&code)), Some(window))
            }
            HeapRules::Grundy => (Box::new(TakeAndBreak::grundy()), None),
            HeapRules::Subtraction(amounts) => {
                let window = match amounts.horizon() {
                    largest if amounts.is_finite() => Window::Subtraction { largest },
                    largest => Window::AllBut { largest },
                };
                match amounts.scattered() {
                    Some(each) => (Box::new(Gather::of(each)), Some(window)),
                    None => (Box::new(Sliding::new(amounts)), Some(window)),
                }
            }
        };
        Self { kernel, window, values: Vec::new(), period: None, next_look: 16 }
    }

    /// The values computed so far, from heap 0.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// The period, once it is proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Computes until the value of `heap` is known.
    pub fn reach(&mut self, heap: &Nat, budget: &Budget) -> Result<()> {
        let length = usize::try_from(heap).map_or(usize::MAX, |heap| heap.saturating_add(1));
        if self.period.is_some() || length <= self.values.len() {
            return Ok(());
        }
        let least = self.window.map_or(length, |window| window.shortest().min(length));
        let least = if least == length { heap + 1u8 } else { least.into() };
        budget.room_for(&least, size_of::<u32>(), "heap values")?;
        self.extend(length, budget)
    }

    /// Computes until a period is proved; `None` if no theorem could prove one.
    pub fn periodicity(&mut self, budget: &Budget) -> Result<Known<Periodicity>> {
        let Some(window) = self.window else { return Ok(None) };
        budget.room_for(&window.shortest().into(), size_of::<u32>(), "heap values")?;
        self.extend(usize::MAX, budget)?;
        Ok(self.period.map(|found| {
            let mut periodicity = Periodicity::new(found.preperiod, found.period, found.saltus);
            periodicity.checked_to = Some(self.values.len() - 1);
            (periodicity, Basis::proved(window.method()))
        }))
    }

    /// Computes up to `length` values, and gives the period if those prove one.
    pub fn search(&mut self, length: usize, budget: &Budget) -> Result<Option<Period>> {
        self.extend(length, budget)?;
        if let (None, Some(window)) = (self.period, self.window) {
            self.period = window.prove(&self.values, budget)?;
        }
        Ok(self.period)
    }

    /// The value of a heap that has been [reached](Self::reach).
    pub fn value(&self, heap: &Nat) -> Option<Nat> {
        if let Some(&value) = usize::try_from(heap).ok().and_then(|heap| self.values.get(heap)) {
            return Some(value.into());
        }
        let Period { preperiod, period, saltus, .. } = self.period?;
        let (laps, offset) = (heap - preperiod).div_rem(period);
        Some(laps * saltus + self.values[preperiod + offset])
    }

    /// The same, with what it rests on.
    pub fn known(&self, heap: &Nat) -> Known<Nat> {
        Some((self.value(heap)?, self.basis(heap)))
    }

    /// Replaces each heap by its value, or changes nothing if no table can reach them.
    pub fn replace_by_values(
        &mut self,
        heaps: &mut [u64],
        budget: &Budget,
    ) -> Result<Option<Basis>> {
        let largest = heaps.iter().max().map_or(Nat::ZERO, |&heap| heap.into());
        match self.reach(&largest, budget) {
            Err(error) if error.kind() == ErrorKind::TooLarge => return Ok(None),
            result => result?,
        }
        for heap in heaps {
            *heap = match self.period {
                Some(Period { preperiod, period, saltus, .. }) if *heap >= preperiod as u64 => {
                    let (beyond, period) = (*heap - preperiod as u64, period as u64);
                    let value = self.values[preperiod + (beyond % period) as usize];
                    // Only subtraction games have a saltus, and their values are at most the heap.
                    beyond / period * u64::from(saltus) + u64::from(value)
                }
                _ => self.values[*heap as usize].into(),
            };
        }
        Ok(Some(self.basis(&largest)))
    }

    fn basis(&self, heap: &Nat) -> Basis {
        match self.period.zip(self.window) {
            Some((found, window)) if *heap >= found.window_end.into() => {
                Basis::proved(window.method())
            }
            _ => TABLE,
        }
    }

    fn extend(&mut self, length: usize, budget: &Budget) -> Result<()> {
        self.compute(length, budget).map_err(|error| match self.values.len() {
            done if error.is_over_budget() && self.window.is_some() => {
                error.and(format!("{done} heaps were computed, with no period proved"))
            }
            done if error.is_over_budget() => error.and(format!("{done} heaps were computed")),
            _ => error,
        })
    }

    fn compute(&mut self, length: usize, budget: &Budget) -> Result<()> {
        while self.period.is_none() && self.values.len() < length {
            let done = self.values.len();
            if done == MAX_HEAPS {
                return Err(Error::too_large("a table holds at most 2^32 - 1 heaps"));
            }
            if done % 1024 == 1023 {
                budget.report("heaps", done, (length <= MAX_HEAPS).then_some(length));
            }
            budget.grow(&mut self.values, 1)?;
            let value = self.kernel.next(&self.values, budget)?;
            self.values.push(value);
            if let Some(window) = self.window.filter(|_| done >= self.next_look) {
                self.period = window.prove(&self.values, budget)?;
                self.next_look = done + done / 8;
            }
        }
        Ok(())
    }
}
