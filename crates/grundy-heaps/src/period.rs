//! Theorems that turn a finite stretch of repetition into a period for all heaps.

use grundy_core::{Breaking, Budget, Result};

use crate::lane::{Lane, chunks};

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

impl Period {
    /// The period that Guy and Smith's window proves for `values` of the heaps from 0.
    pub fn of_take_and_break(
        values: &[u32],
        rules: &Breaking,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let take = rules.moves.iter().map(|&(take, _)| take).max().unwrap_or(0);
        let parts = rules.moves.iter().map(|&(_, parts)| parts).max().unwrap_or(0);
        Window::GuySmith { take, parts }.prove(values, budget)
    }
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
    pub fn end(self, preperiod: usize, period: usize) -> usize {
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

    /// The least period that the values of the heaps from 0 prove.
    ///
    /// Whatever the period, the theorems ask that the same number of last terms occur earlier too.
    /// Karp and Rabin's rolling hash finds the nearest such place in linear time with no memory,
    /// and the terms are then compared.
    pub fn prove<T: Lane>(self, values: &[T], budget: &Budget) -> Result<Option<Period>> {
        const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
        let Some(latest) = self.latest_repeat(values.len()) else { return Ok(None) };
        // Values rise by a saltus exactly where their differences repeat.
        let (rises, value) = (matches!(self, Self::AllBut { .. }), |n: usize| values[n].into());
        let term =
            |n| u64::from(if rises { value(n + 1).wrapping_sub(value(n)) } else { value(n) });
        let length = values.len() - usize::from(rises);
        budget.spend(length)?;
        let roll = |hash: u64, change: u64| hash.wrapping_mul(BASE).wrapping_add(change);
        let (wanted, count) = ((latest..length).map(term).rfold(0, roll), length - latest);
        let (mut hash, weight) = (wanted, BASE.wrapping_pow(count as u32));
        for chunk in chunks(0..latest).rev() {
            budget.spend(2 * chunk.len())?;
            for start in chunk.rev() {
                hash =
                    roll(hash, term(start).wrapping_sub(weight.wrapping_mul(term(start + count))));
                if hash != wanted {
                    continue;
                }
                let period = latest - start;
                let differs = (0..length - period).rfind(|&n| term(n) != term(n + period));
                let preperiod = differs.map_or(0, |last| last + 1);
                budget.spend(length - preperiod)?;
                let (window_end, last) = (self.end(preperiod, period), values.len() - 1);
                if window_end <= values.len() {
                    let saltus = value(last).checked_sub(value(last - period));
                    return Ok(saltus.map(|saltus| Period {
                        preperiod,
                        period,
                        saltus,
                        window_end,
                    }));
                }
            }
        }
        Ok(None)
    }

    /// The largest sum of preperiod and period that `length` values can prove.
    fn latest_repeat(self, length: usize) -> Option<usize> {
        let spare = length.checked_sub(self.shortest())?;
        Some(match self {
            Self::GuySmith { parts, .. } => spare / parts.max(1) + 2,
            _ => spare + 1,
        })
    }
}
