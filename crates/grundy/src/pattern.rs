//! Proved periods of heap games.

use grundy_core::{
    Component, Convention, Error, ErrorKind, Evidence, Nat, Periodicity, Result, Tameness,
};
use itertools::Itertools;

use crate::planner::Planner;
use crate::range::Range;
use crate::table::fill;
use crate::{Measure, Rules, Session};

/// The most numbers that a formula lists.
const LONGEST_FORMULA: usize = 1000;

/// A law that a game's whole table follows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// Whether it gives values or only outcomes.
    pub of: Measure,
    /// Its family: `periodic`, or `arithmetic-periodic` where there is a saltus.
    pub kind: &'static str,
    /// Why it can be believed.
    pub evidence: Evidence,
    /// The methods used.
    pub method: String,
    /// The last heap computed, or `None` for a closed form.
    pub checked_to: Option<usize>,
    /// Rule-language source that defines `value` or `losing`, unless it would be long.
    pub formula: Option<String>,
    /// The first heap of the periodic part, where there is one.
    pub preperiod: Option<Nat>,
    /// The least period, where there is one.
    pub period: Option<Nat>,
    /// How much values rise each period, where there is one.
    pub saltus: Option<Nat>,
}

impl Session {
    /// The period of a heap game, searched for until it is proved or the budget ends.
    pub fn pattern(&self, rules: Rules, of: Measure) -> Result<Pattern> {
        let mut planner = Planner::new(vec![rules], self)?;
        let (play, of) = (planner.play, of.under(planner.play));
        let name = planner.rules(0).name().to_owned();
        let none = |what: String| {
            let message = format!(
                "no theorem here can prove a period of {what}; `grundy table` shows the values"
            );
            Error::new(ErrorKind::NoPattern, message)
        };
        // In a pet game, misère play only swaps the values 0 and 1.
        let pet = matches!(planner.rules(0).nature.tameness, Tameness::Pet);
        if play != Convention::Normal && (!pet || play == Convention::Every) {
            return Err(none(format!("`{name}` under {play} play")));
        }
        let known = planner.ruleset_mut(0).periodicity(&self.budget)?;
        let (mut found, basis) = known.ok_or_else(|| none(format!("`{name}`")))?;
        let mut grounds = crate::Grounds::default();
        grounds.add(basis);
        let is_given = of == Measure::Value && play == Convention::Normal;
        if !is_given
            || found.formula.is_none() && &found.preperiod + &found.period <= LONGEST_FORMULA.into()
        {
            let checked_to = found.checked_to;
            found = Listing::of(&mut planner, &found, of)?.periodicity(of);
            found.checked_to = checked_to;
            if play != Convention::Normal {
                grounds.merge(&planner.grounds);
            }
        }
        let function = if of == Measure::Value { "value" } else { "losing" };
        Ok(Pattern {
            of,
            kind: if found.saltus.is_zero() { "periodic" } else { "arithmetic-periodic" },
            evidence: grounds.evidence(),
            method: grounds.method(),
            checked_to: found.checked_to,
            formula: found.formula.map(|formula| format!("def {function}(n) = {formula}")),
            preperiod: Some(found.preperiod),
            period: Some(found.period),
            saltus: Some(found.saltus),
        })
    }
}

/// A table's entries before its periodic part and in one period, both as short as can be.
struct Listing {
    head: Vec<u64>,
    cycle: Vec<u64>,
    saltus: u64,
}

impl Listing {
    /// Lists the entries that follow from values of this periodicity.
    fn of(planner: &mut Planner, values: &Periodicity, measure: Measure) -> Result<Self> {
        // Two periods of a saltus leave the values 0 and 1 behind for good.
        let laps = if values.saltus.is_zero() { 1u8 } else { 3 };
        let length = &values.preperiod + &values.period * laps;
        planner.budget.room_for(&length, 2 * size_of::<u64>(), "heaps of the period")?;
        let small = |number: &Nat| u64::try_from(number).unwrap_or(u64::MAX);
        let range = Range::Between([Nat::ZERO, length - 1u8].map(Component::heap));
        let mut terms = Vec::new();
        fill(planner, &range, measure, |entry| {
            terms.extend(entry.as_ref().map(small));
            Ok(())
        })?;

        let saltus = if measure == Measure::Value { small(&values.saltus) } else { 0 };
        let known = small(&values.period) as usize;
        let mut start = terms.len() - known;
        let repeats = |&period: &usize| {
            known.is_multiple_of(period)
                && terms[start..terms.len() - period] == terms[start + period..]
        };
        let period = (1..known).filter(|_| saltus == 0).find(repeats).unwrap_or(known);
        while start > 0 && terms[start - 1] + saltus == terms[start - 1 + period] {
            start -= 1;
        }
        Ok(Self { head: terms[..start].into(), cycle: terms[start..start + period].into(), saltus })
    }

    fn periodicity(&self, measure: Measure) -> Periodicity {
        let Self { head, cycle, saltus } = self;
        let (start, period) = (head.len(), cycle.len());
        let list = |terms: &[u64]| format!("[{}]", terms.iter().join(", "));
        let zeros =
            |terms: &[u64]| format!("[{}]", terms.iter().positions(|&term| term == 0).join(", "));
        let beyond = if start == 0 { "n".into() } else { format!("(n - {start})") };
        let (early, late) = match measure {
            Measure::Value => {
                let rise = if *saltus == 0 {
                    "".into()
                } else {
                    format!(" + {beyond} / {period} * {saltus}")
                };
                (
                    format!("{}[n]", list(head)),
                    format!("{}[{beyond} % {period}]{rise}", list(cycle)),
                )
            }
            Measure::Outcome => {
                let late = if period == 1 {
                    (cycle[0] == 0).to_string()
                } else {
                    format!("{beyond} % {period} in {}", zeros(cycle))
                };
                (format!("n in {}", zeros(head)), late)
            }
        };
        let mut found = Periodicity::new(start, period, *saltus);
        let formula =
            if start == 0 { late } else { format!("if n < {start} then {early} else {late}") };
        found.formula = (formula.matches(',').count() < LONGEST_FORMULA).then_some(formula);
        found
    }
}
