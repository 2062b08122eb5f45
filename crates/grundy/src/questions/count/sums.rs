//! The sums that are counted, and how many lose given their components' entries.

use grundy_core::{Budget, Convention, Nat, Result};
use itertools::Itertools;

use super::walsh::{Histogram, Power, with_xor};
use crate::pattern::Subject;
use crate::{Measure, Range};

/// The sums of one component from each range.
#[derive(Clone, Copy)]
pub(super) struct CountedSums<'a> {
    pub ranges: &'a [Range],
    /// Whether the ranges still have their positions that are not given, as they are too long to list.
    pub has_others: bool,
    pub unordered: bool,
    pub play: Convention,
    /// Set where two ranges stand for many copies of one.
    pub power: Option<Power<'a>>,
}

impl CountedSums<'_> {
    /// What each component is looked up for: a lone one's outcome, or else the Grundy values.
    pub fn subject(self) -> Subject {
        let form = self.ranges[0].nth(0).form();
        match self.ranges {
            [_] => Subject::new(form, Measure::Outcome, self.play),
            _ => Subject::new(form, Measure::Value, Convention::Normal),
        }
    }

    pub fn losing(self, histograms: &[Histogram], budget: &Budget) -> Result<Nat> {
        self.reverse_fickle(
            with_xor(histograms, 0, (self.unordered, self.power), budget)?,
            histograms,
            budget,
        )
    }

    /// The losing sums, from those whose xor is 0. Outside normal play, while every value is 0 or 1,
    /// it is the xor 1 that loses; only those values need be in the histograms.
    pub fn reverse_fickle(
        self,
        zeros: Nat,
        histograms: &[Histogram],
        budget: &Budget,
    ) -> Result<Nat> {
        if histograms.len() == 1 || self.play == Convention::Normal {
            return Ok(zeros);
        }
        let is_fickle = |(value, _): &&(Nat, Nat)| *value <= Nat::ONE;
        let fickle = histograms
            .iter()
            .map(|all| all.iter().filter(is_fickle).cloned().collect())
            .collect_vec();
        let with = |xor| with_xor(&fickle, xor, (self.unordered, self.power), budget);
        let modulus = self.power.and_then(|it| it.modulus).cloned().unwrap_or_default();
        Ok(zeros + modulus + with(1)? - with(0)?)
    }
}
