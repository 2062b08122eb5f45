//! Theorems that turn a finite stretch of repetition into a period for all heaps.

use grundy_core::{Budget, Result};

/// G(n + period) = G(n) + saltus for all n from the preperiod on, with each as small as can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first heap of the periodic part.
    pub preperiod: usize,
    /// The length of the period.
    pub period: usize,
    /// How much values rise each period.
    pub saltus: u32,
    /// The proof rests on the heaps below this one.
    pub window_end: usize,
}

/// Which theorem applies to a game.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Window {
    /// Moves take at most `take` and leave at most `parts` heaps.
    GuySmith { take: usize, parts: usize },
    /// Subtraction of amounts up to `largest`.
    Subtraction { largest: usize },
    /// Subtraction of anything but some amounts up to `largest`.
    AllBut { largest: usize },
}

impl Window {
    pub fn method(self) -> &'static str {
        match self {
            Self::GuySmith { .. } => "the Guy-Smith periodicity theorem",
            Self::Subtraction { .. } => "a repeated window of a subtraction game",
            Self::AllBut { .. } => "a repeated window of an all-but subtraction game",
        }
    }

    /// How many values, at the least, any proof needs.
    pub fn shortest(self) -> usize {
        self.end(0, 1)
    }

    /// How many values must be known, and agree with the period, to prove it.
    fn end(self, preperiod: usize, period: usize) -> usize {
        let (start, length) = match self {
            // The theorem is false from heap 0: 0.4 starts 0 0 0 1.
            Self::GuySmith { take, parts } => (parts.max(1) * (preperiod.max(1) + period), take),
            Self::Subtraction { largest } => (preperiod + period, largest.max(1)),
            Self::AllBut { largest } => {
                (preperiod + period, largest.saturating_mul(2).saturating_add(1))
            }
        };
        start.saturating_add(length)
    }

    /// The least period that `values` prove, in linear time.
    pub fn prove(self, values: &[u32], budget: &Budget) -> Result<Option<Period>> {
        let Some(last) = values.len().checked_sub(1) else { return Ok(None) };
        let proves = |preperiod, period| self.end(preperiod, period) <= values.len();
        let found = if let Self::AllBut { .. } = self {
            // Values rise by a saltus exactly where their differences repeat.
            let rise = |i: usize| values[i + 1].wrapping_sub(values[i]);
            least_period(last, rise, proves, budget)?
        } else {
            least_period(values.len(), |i| values[i], proves, budget)?
        };
        Ok(found.and_then(|(preperiod, period)| {
            let saltus = values[last].checked_sub(values[last - period])?;
            Some(Period { preperiod, period, saltus, window_end: self.end(preperiod, period) })
        }))
    }
}

/// The least `(preperiod, period)` of a sequence of `length` terms that `proves` accepts.
///
/// This is the Z algorithm, run from the end: `agree[p]` is how many of the last terms equal the
/// one `p` before.
pub fn least_period(
    length: usize,
    term: impl Fn(usize) -> u32,
    proves: impl Fn(usize, usize) -> bool,
    budget: &Budget,
) -> Result<Option<(usize, usize)>> {
    let from_end = |i: usize| term(length - 1 - i);
    let mut agree = vec![0];
    let (mut left, mut right) = (0, 0);
    for period in (1..=length).take_while(|&period| proves(0, period)) {
        let mut run = if period < right { (right - period).min(agree[period - left]) } else { 0 };
        while period + run < length && from_end(run) == from_end(period + run) {
            run += 1;
        }
        if period + run > right {
            (left, right) = (period, period + run);
        }
        let preperiod = length - period - run;
        if proves(preperiod, period) {
            return Ok(Some((preperiod, period)));
        }
        budget.spend(4)?;
        budget.grow(&mut agree, 1)?;
        agree.push(run);
    }
    Ok(None)
}
