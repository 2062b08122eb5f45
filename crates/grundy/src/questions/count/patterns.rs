//! Counting in ranges of any size, by a period or by an automaton.

use grundy_core::{Budget, Component, Nat, Result};
use grundy_logic::{Dfa, Linear, Logic, Numeration};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sums::CountedSums;
use crate::pattern::Tables;
use crate::pattern::proof::{any_automaton, given_positions, logic};
use crate::{Context, Pattern, Range, Rules};

/// The losing sums, unless the pattern cannot count them.
pub fn count(
    tables: &mut dyn Tables,
    sums: CountedSums,
    pattern: &Pattern,
    cx: Context,
) -> Result<Option<Nat>> {
    let is_of_all = !sums.has_others && pattern.given.is_empty();
    let repeats = is_of_all && pattern.saltus == Some(Nat::ZERO);
    let (Some(start), Some(period), true) = (&pattern.preperiod, &pattern.period, repeats) else {
        return by_automaton(tables.rules(), sums, pattern, cx.budget);
    };
    let length = cx.budget.room_for(&(start + period), 128, "heaps of the period")?;
    let entries = tables.sample(sums.subject(), length, cx)?.entries;
    let histogram = |range: &Range| {
        let (low, mut counts) = (range.nth(0).number(0).clone(), FxHashMap::<Nat, Nat>::default());
        for (heap, &entry) in entries.iter().enumerate() {
            let (heap, Ok(value)) = (Nat::from(heap), Nat::try_from(entry)) else { continue };
            let below = |end: &Nat| match *end > heap {
                true if heap >= *start => (end - &heap - 1u8) / period + 1u8,
                is_below => is_below.into(),
            };
            *counts.entry(value).or_default() += below(&(&low + range.count())) - below(&low);
        }
        counts.into_iter().collect()
    };
    sums.losing(&sums.ranges.iter().map(histogram).collect_vec(), cx.budget).map(Some)
}

/// How many given positions each box has, if they have an automaton.
pub fn given_sizes(rules: &Rules, ranges: &[Range], budget: &Budget) -> Result<Option<Vec<Nat>>> {
    let (logic, mut sizes) = (logic(Numeration::Base(2), budget), Vec::new());
    let given = given_positions(logic, rules, ranges[0].nth(0).form())?;
    for range in ranges {
        let (Range::Between(corners), Some(given)) = (range, &given) else { return Ok(None) };
        sizes.push(logic.count(&logic.and(given, &between(logic, corners, 0)?)?)?);
    }
    Ok(Some(sizes))
}

/// The positions of a box, over the variables from `first`.
fn between(logic: Logic, [low, high]: &[Component; 2], first: usize) -> Result<Dfa> {
    let spans = (first..).map(Linear::var).zip(low.numbers().zip(high.numbers()));
    let bounds = spans.flat_map(|(arg, (low, high))| {
        [arg.clone() - Linear::number(low.clone()), Linear::number(high.clone()) - arg]
    });
    logic.all(bounds.map(|bound| logic.is_natural(&bound)))
}

/// Counts the paths of the automaton of the losing positions in the ranges.
fn by_automaton(
    rules: &Rules,
    sums: CountedSums,
    pattern: &Pattern,
    budget: &Budget,
) -> Result<Option<Nat>> {
    let found = match pattern.proof() {
        Some(proof) => {
            Some((proof.numeration, proof.claim(logic(proof.numeration, budget), pattern.of)?))
        }
        None => {
            pattern.compile(budget)?.map_or(Ok(None), |formula| any_automaton(&formula, budget))?
        }
    };
    let Some((numeration, mut claim)) = found else { return Ok(None) };
    let (logic, arity, count) =
        (logic(numeration, budget), claim.vars().len() - 1, sums.ranges.len());
    if sums.power.is_some()
        || count > 1 && (numeration != Numeration::Base(2) || sums.unordered && arity > 1)
    {
        return Ok(None);
    }
    if sums.has_others {
        let Some(given) = given_positions(logic, rules, sums.subject().form)? else {
            return Ok(None);
        };
        claim = logic.and(&claim, &given)?;
    }
    let mut histograms = Vec::new();
    // The variables are the xor so far, a value, the next xor, and then all the arguments.
    let mut all = logic.is_number(0, &Nat::ZERO)?;
    for (index, range) in sums.ranges.iter().enumerate() {
        let (Range::Between(corners), first) = (range, 3 + index * arity) else {
            return Ok(None);
        };
        let placed = logic.rename(&claim, |var| if var == arity { 1 } else { first + var })?;
        let mut entry = placed.clone();
        if sums.unordered && index > 0 {
            entry = logic
                .and(&entry, &logic.is_natural(&(Linear::var(first) - Linear::var(first - 1)))?)?;
        }
        let sum = if index == 0 {
            logic.is_zero(&(Linear::var(0) + Linear::var(1) - Linear::var(2)))
        } else {
            logic.bitwise([0, 1, 2], |a, b| a ^ b)
        };
        let sum = logic.exists([1], &logic.and(&entry, &sum?)?)?;
        let within = between(logic, corners, first)?;
        let own = logic.and(&placed, &within)?;
        let with = |value: Nat| {
            Ok((value.clone(), logic.count(&logic.and(&own, &logic.is_number(1, &value)?)?)?))
        };
        histograms.push([Nat::ZERO, Nat::ONE].into_iter().map(with).collect::<Result<_>>()?);
        let last = if index + 1 == count {
            logic.exists([2], &logic.and(&sum, &logic.is_number(2, &Nat::ZERO)?)?)?
        } else {
            sum
        };
        all = logic.and(&logic.exists([0], &logic.and(&all, &last)?)?, &within)?;
        all = logic.rename(&all, |var| if var == 2 { 0 } else { var })?;
    }
    sums.reverse_fickle(logic.count(&all)?, &histograms, budget).map(Some)
}
