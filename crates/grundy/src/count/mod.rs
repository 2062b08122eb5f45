//! Counting the losing positions in ranges, one range for each component of a sum.

mod walsh;

use grundy_core::{
    Arg, Component, Convention, Error, ErrorKind, Evidence, Int, Nat, Result, Tameness, Winner,
};
use grundy_patterns::automata::{Dfa, Linear};
use grundy_rules::ir::Type;
use grundy_rules::{Formula, Value};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::pattern::proof::{any_automaton, logic};
use crate::pattern::{Effort, Subject};
use crate::planner::Planner;
use crate::range::Range;
use crate::table::fill;
use crate::{Grounds, Measure, Pattern, Rules, Session};
use walsh::{Histogram, ways, with_xor};

/// Ranges with more rows than this go by a pattern, if there is one.
const LONG: u32 = 1 << 22;
const FIRST_TRY: u64 = 2_000_000_000;

/// How the components of a counted position go together.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Counting {
    /// Positions that differ only in the order of their components count once.
    pub unordered: bool,
    /// An expression to add up over the losing positions. With several components, the arguments
    /// are numbered: `n1`, `n2`.
    pub sum: Option<String>,
}

/// The losing positions in some ranges.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// How many there are.
    pub losing: Nat,
    /// How many positions there are in all.
    pub total: Nat,
    /// The sum over them, if one was asked for.
    pub sum: Option<Int>,
    /// What the numbers rest on.
    pub grounds: Grounds,
}

struct Counter<'a> {
    planner: Planner,
    ranges: &'a [Range],
    unordered: bool,
}

impl Session {
    /// Counts the losing positions whose components lie in `ranges`, such as `0..99 0..99`.
    pub fn count(
        &self,
        rules: Rules,
        ranges: &[impl AsRef<str>],
        counting: &Counting,
    ) -> Result<Count> {
        let ranges = Range::parse_all(&rules, ranges, &self.budget)?;
        let (unordered, planner) =
            (counting.unordered && ranges.len() > 1, Planner::new(vec![rules], self)?);
        if unordered && !ranges.iter().all_equal() {
            return Err(Error::input("the ranges must all be the same").at("--unordered"));
        }
        let total = if unordered {
            ways(&ranges[0].count(), ranges.len())
        } else {
            ranges.iter().map(Range::count).product()
        };
        let formula = counting
            .sum
            .as_ref()
            .map(|text| self.formula(&planner, &ranges, ("--sum", text))?.giving(Type::INT))
            .transpose()?;
        let mut counter = Counter { planner, ranges: &ranges, unordered };
        let (losing, sum) = match &formula {
            None if ranges.len() == 1 || counter.adds_up() => (counter.losing()?, None),
            _ => counter.one_by_one(&total, formula.as_ref())?,
        };
        Ok(Count { losing, total, sum, grounds: counter.planner.grounds })
    }

    /// A person's expression in the arguments of one component from each range.
    pub(crate) fn formula(
        &self,
        planner: &Planner,
        ranges: &[Range],
        named_text: (&str, &str),
    ) -> Result<Formula> {
        let rules = planner.rules(0);
        if rules.ruleset.nodes().is_some() {
            return Err(Error::input("a formula needs positions that are numbers, not nodes")
                .at(named_text.0));
        }
        let args = ranges.iter().enumerate().flat_map(|(index, range)| {
            let first = range.nth(0);
            let suffix = if ranges.len() > 1 { (index + 1).to_string() } else { String::new() };
            let ty = |arg: &Arg| if matches!(arg, Arg::List(_)) { Type::INTS } else { Type::INT };
            rules.forms[first.form()]
                .args
                .iter()
                .zip(first.args())
                .map(|((name, _), arg)| (format!("{name}{suffix}"), ty(arg)))
                .collect_vec()
        });
        let none = grundy_rules::Source::file("", "");
        let source = rules.file.as_ref().map_or(&none, |file| &file.program().source);
        Formula::beside(
            source,
            &rules.settings(),
            &args.collect_vec(),
            named_text,
            &self.notes,
            &self.budget,
        )
    }
}

impl Counter<'_> {
    /// Whether a sum's outcome follows from its components' Grundy values alone.
    fn adds_up(&self) -> bool {
        let (rules, play) = (self.planner.rules(0), self.planner.play);
        let is_plain = |range: &Range| {
            rules
                .ruleset
                .pieces(&range.nth(0), &self.planner.budget)
                .is_ok_and(|pieces| pieces.is_none())
        };
        let is_pet = matches!(rules.nature.tameness, Tameness::Pet);
        play == Convention::Normal
            || self.ranges.iter().all(is_plain)
                && (is_pet && play != Convention::Every
                    || play == Convention::AntiSg && rules.nature.never_splits)
    }

    /// What each component is looked up for: a lone one's outcome, or else the Grundy values.
    fn subject(&self) -> Subject {
        let (form, is_lone) = (self.ranges[0].nth(0).form(), self.ranges.len() == 1);
        let (of, play) = if is_lone {
            (Measure::Outcome, self.planner.play)
        } else {
            (Measure::Value, Convention::Normal)
        };
        Subject { game: 0, form, of, play }
    }

    fn losing(&mut self) -> Result<Nat> {
        let (subject, budget) = (self.subject(), self.planner.budget.clone());
        let is_numeric = |range: &Range| matches!(range, Range::Between([low, _]) if low.form() == subject.form && low.copies().is_one() && low.args().iter().all(|arg| matches!(arg, Arg::Number(_))));
        if !self.ranges.iter().all(is_numeric) {
            return self.by_table(u64::MAX);
        }
        if self.ranges.iter().all(|range| range.count() <= LONG.into()) {
            match self.by_table(FIRST_TRY) {
                Err(error) if error.is_over_budget() => budget.check()?,
                counted => return counted,
            }
        }
        let pattern = match self.planner.pattern(subject, Effort::BRIEF) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            found => found.ok(),
        };
        let is_usable = |pattern: &&Pattern| {
            pattern.evidence != Evidence::Conjectured || self.planner.conjecture
        };
        let (usable, unused) = (
            pattern.as_ref().filter(is_usable),
            pattern.as_ref().filter(|pattern| !is_usable(pattern)),
        );
        if let Some(pattern) = usable {
            let counted = match self.by_period(pattern)? {
                None => self.by_automaton(pattern).or_else(|error| {
                    if error.kind() == ErrorKind::TooLarge { Ok(None) } else { Err(error) }
                })?,
                counted => counted,
            };
            if let Some(count) = counted {
                self.planner.grounds = Grounds::default();
                self.planner.grounds.add(pattern.basis);
                return Ok(count);
            }
        }
        self.by_table(u64::MAX).map_err(|error| match unused {
            Some(pattern) if error.is_over_budget() => pattern.refusal(),
            _ => error,
        })
    }

    fn by_table(&mut self, allowance: u64) -> Result<Nat> {
        let (subject, mut histograms) = (self.subject(), Vec::<Histogram>::new());
        let play = std::mem::replace(&mut self.planner.play, subject.play);
        let filled = self.planner.within(allowance, |planner| {
            for (index, range) in self.ranges.iter().enumerate() {
                if let Some(same) = self.ranges[..index].iter().position(|other| other == range) {
                    histograms.push(histograms[same].clone());
                    continue;
                }
                planner.budget.time_for(&(range.count() * 256u16), "the table")?;
                let mut counts = FxHashMap::<Nat, u64>::default();
                fill(planner, 0, range, subject.of, |value| {
                    value.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
                    Ok(())
                })?;
                histograms
                    .push(counts.into_iter().map(|(value, count)| (value, count.into())).collect());
            }
            Ok(())
        });
        self.planner.play = play;
        filled.and_then(|()| self.combine(&histograms))
    }

    fn combine(&self, histograms: &[Histogram]) -> Result<Nat> {
        let budget = &self.planner.budget;
        let zeros = with_xor(histograms, 0, self.unordered, budget)?;
        if histograms.len() == 1 || self.planner.play == Convention::Normal {
            return Ok(zeros);
        }
        // While every value is 0 or 1, it is the xor 1 that loses.
        let fickle = histograms
            .iter()
            .map(|all| all.iter().filter(|(value, _)| *value <= Nat::ONE).cloned().collect())
            .collect_vec();
        Ok(zeros + with_xor(&fickle, 1, self.unordered, budget)?
            - with_xor(&fickle, 0, self.unordered, budget)?)
    }

    fn by_period(&mut self, pattern: &Pattern) -> Result<Option<Nat>> {
        let (Some(start), Some(period), true) =
            (&pattern.preperiod, &pattern.period, pattern.saltus == Some(Nat::ZERO))
        else {
            return Ok(None);
        };
        let (subject, length) = (
            self.subject(),
            self.planner.budget.room_for(&(start + period), 128, "heaps of the period")?,
        );
        let entries =
            self.planner.seeking(subject.play, |planner| planner.sample(subject, length))?.entries;
        let histogram = |range: &Range| {
            let (low, mut counts) =
                (range.nth(0).number(0).clone(), FxHashMap::<Nat, Nat>::default());
            for (heap, value) in entries
                .iter()
                .enumerate()
                .filter_map(|(heap, &value)| Some((Nat::from(heap), Nat::try_from(value).ok()?)))
            {
                let below = |end: &Nat| {
                    if *end <= heap {
                        Nat::ZERO
                    } else if heap < *start {
                        Nat::ONE
                    } else {
                        (end - &heap - 1u8) / period + 1u8
                    }
                };
                *counts.entry(value).or_default() += below(&(&low + range.count())) - below(&low);
            }
            counts.into_iter().collect()
        };
        self.combine(&self.ranges.iter().map(histogram).collect_vec()).map(Some)
    }

    /// Counts the paths of the automaton of the losing positions in the ranges.
    fn by_automaton(&self, pattern: &Pattern) -> Result<Option<Nat>> {
        let budget = &self.planner.budget;
        let (numeration, claim) = match (&pattern.proof, &pattern.full_formula) {
            (Some(proof), _) => {
                (proof.numeration, proof.claim(logic(proof.numeration, budget), pattern.of)?)
            }
            (_, Some(formula))
                if let Some(found) = any_automaton(&Formula::read(formula, budget)?, budget)? =>
            {
                found
            }
            _ => return Ok(None),
        };
        let (logic, arity, count) =
            (logic(numeration, budget), claim.vars().len() - 1, self.ranges.len());
        if count > 1
            && (numeration.radix() != 2
                || self.planner.play != Convention::Normal
                || self.unordered && arity > 1)
        {
            return Ok(None);
        }
        // The variables are the xor so far, a value, the next xor, and then all the arguments.
        let mut all = logic.is_number(0, &Nat::ZERO)?;
        for (index, range) in self.ranges.iter().enumerate() {
            let (Range::Between([low, high]), first) = (range, 3 + index * arity) else {
                return Ok(None);
            };
            let mut entry =
                logic.rename(&claim, |var| if var == arity { 1 } else { first + var })?;
            if self.unordered && index > 0 {
                entry = logic.and(
                    &entry,
                    &logic.is_natural(&(Linear::var(first) - Linear::var(first - 1)))?,
                )?;
            }
            let sum = if index == 0 {
                logic.is_zero(&(Linear::var(0) + Linear::var(1) - Linear::var(2)))
            } else {
                logic.bitwise([0, 1, 2], |a, b| a ^ b)
            };
            let sum = match sum {
                Err(error) if error.kind() == ErrorKind::NoPattern => return Ok(None),
                sum => logic.exists([1], &logic.and(&entry, &sum?)?)?,
            };
            let bounds = (first..)
                .map(Linear::var)
                .zip(low.numbers().zip(high.numbers()))
                .flat_map(|(arg, (low, high))| {
                    [arg.clone() - Linear::number(low.clone()), Linear::number(high.clone()) - arg]
                });
            let within: Dfa = logic.all(bounds.map(|bound| logic.is_natural(&bound)))?;
            let last = if index + 1 == count {
                logic.exists([2], &logic.and(&sum, &logic.is_number(2, &Nat::ZERO)?)?)?
            } else {
                sum
            };
            all = logic.and(&logic.exists([0], &logic.and(&all, &last)?)?, &within)?;
            all = logic.rename(&all, |var| if var == 2 { 0 } else { var })?;
        }
        logic.count(&all).map(Some)
    }

    /// Goes through the positions, and adds up a formula over those that lose.
    fn one_by_one(&mut self, total: &Nat, formula: Option<&Formula>) -> Result<(Nat, Option<Int>)> {
        let (budget, ranges, (last, others)) = (
            self.planner.budget.clone(),
            self.ranges,
            self.ranges.split_last().unwrap_or_else(|| unreachable!()),
        );
        let (mut losing, mut sum) = (Nat::ZERO, Int::ZERO);
        let mut add = |indexes: &[u64]| {
            losing += 1u8;
            let components =
                ranges.iter().zip(indexes).map(|(range, &index)| range.nth(index)).collect_vec();
            let args = components.iter().flat_map(Component::args).map(Value::from);
            formula
                .map_or(Ok(()), |formula| formula.at(args, &budget).map(|value| sum += value.int()))
        };
        let is_by_value = self.planner.play == Convention::Normal && !others.is_empty();
        let tuples = if is_by_value { total / last.count() + last.count() } else { total.clone() };
        budget.time_for(&(tuples * 1024u16), "going through the positions")?;
        let size = |range: &Range| u64::try_from(range.count()).unwrap_or(u64::MAX);
        let is_wanted = |indexes: &[u64]| !self.unordered || indexes.is_sorted();
        if others.is_empty() {
            let mut index = 0;
            fill(&mut self.planner, 0, last, Measure::Outcome, |entry| {
                index += 1;
                if entry == Some(Nat::ZERO) { add(&[index - 1]) } else { Ok(()) }
            })?;
        } else if is_by_value {
            let mut values = vec![Vec::new(); ranges.len()];
            for (range, values) in ranges.iter().zip(&mut values) {
                fill(&mut self.planner, 0, range, Measure::Value, |value| {
                    budget.grow(values, 1).map(|()| values.push(value))
                })?;
            }
            let by_value = (0u64..)
                .zip(&values[others.len()])
                .filter_map(|(index, value)| Some((value.clone()?, index)))
                .into_group_map();
            for mut indexes in others.iter().map(|range| 0..size(range)).multi_cartesian_product() {
                budget.spend(64)?;
                let xor =
                    indexes.iter().zip(&values).try_fold(Nat::ZERO, |xor, (&index, values)| {
                        Some(xor ^ values[index as usize].as_ref()?)
                    });
                indexes.push(0);
                for &index in xor.and_then(|xor| by_value.get(&xor)).into_iter().flatten() {
                    indexes[others.len()] = index;
                    if is_wanted(&indexes) { add(&indexes)? } else { budget.spend(4)? }
                }
            }
        } else {
            for indexes in ranges.iter().map(|range| 0..size(range)).multi_cartesian_product() {
                budget.spend(64)?;
                let terms = || {
                    ranges
                        .iter()
                        .zip(&indexes)
                        .map(|(range, &index)| (0, range.nth(index)))
                        .collect_vec()
                };
                if is_wanted(&indexes) && self.planner.winner(&terms())? == Winner::Second {
                    add(&indexes)?;
                }
            }
        }
        Ok((losing, formula.map(|_| sum)))
    }
}
