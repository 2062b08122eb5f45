//! Counting the losing positions in ranges, one range for each component of a sum.

mod listing;
mod partizan;
mod patterns;
mod sums;
mod walsh;

use grundy_core::ops::UnsignedAbs;
use grundy_core::{Arg, Budget, Convention, Error, Evidence, Hint, Int, Nat, Result};
use grundy_partizan::OutcomeClass;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::fill::fill;
use crate::obstacle::{Obstacle, optional};
use crate::pattern::{Effort, search};
use crate::tables::GameTables;
use crate::{Context, Justification, Planner, Range, Record, Rules, Session};
use sums::CountedSums;
use walsh::{Histogram, Power, reduced, ways};

/// Ranges with more rows than this go by a pattern, if there is one.
const LONG: u32 = 1 << 22;
/// Up to so many copies of a range are counted as that many ranges are.
const LISTED: usize = 64;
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
    /// How many components come from the one range, in order.
    pub copies: Option<Nat>,
    /// What the counts are taken modulo.
    pub modulus: Option<Nat>,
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
    /// In a partizan game: how many are of each outcome. The losing ones are those that the first player loses.
    pub outcomes: Vec<(OutcomeClass, Nat)>,
    /// What the numbers rest on.
    pub justification: Justification,
    /// A copy of `justification`.
    #[deprecated = "use `justification`"]
    pub grounds: Justification,
}

impl Session {
    /// Counts the losing positions whose components lie in `ranges`, such as `0..99 0..99`.
    #[expect(deprecated, reason = "the old field is still filled")]
    pub fn count(
        &self,
        rules: Rules,
        ranges: &[impl AsRef<str>],
        counting: &Counting,
    ) -> Result<Count> {
        let (mut typed, record) =
            (Range::all_typed(&rules, ranges, &self.budget)?, Record::default());
        let modulus = counting.modulus.as_ref();
        let power = copy(&rules, &mut typed, counting, &self.budget)?
            .map(|copies| Power { copies, modulus });
        let (mut planner, cx) = self.plan(vec![rules], &record)?;
        let (rules, unordered) = (&planner.games.rules[0], counting.unordered && typed.len() > 1);
        let is_by_entries =
            counting.sum.is_none() && (typed.len() == 1 || adds_up(rules, &typed, cx));
        if power.is_some() && (!is_by_entries || unordered || !rules.is_impartial()) {
            let message = format!(
                "over {LISTED} copies are counted only in order, with no sum, and where Grundy values decide"
            );
            return Err(Error::input(message).at(cx.budget.spell(Hint::Copies)));
        }
        let sizes = if is_by_entries && rules.is_impartial() {
            unlisted_sizes(rules, &typed, cx)?
        } else {
            None
        };
        let has_others = sizes.is_some();
        let given =
            |range: Range| if has_others { Ok(range) } else { range.given(rules, cx.budget) };
        let ranges: Vec<_> = typed.into_iter().map(given).try_collect()?;
        let sizes = sizes.unwrap_or_else(|| ranges.iter().map(Range::count).collect());
        if unordered && !ranges.iter().all_equal() {
            let place = cx.budget.spell(Hint::Unordered);
            return Err(Error::input("the ranges must all be the same").at(place));
        }
        let total = match power {
            Some(power) => power.of(sizes[0].clone().into(), 1, cx.budget)?.unsigned_abs(),
            None if unordered => ways(&sizes[0], ranges.len()),
            None => sizes.iter().product(),
        };
        let forms = ranges.iter().map(|range| range.nth(0).form()).collect_vec();
        let formula =
            counting.sum.as_ref().map(|text| self.expression(rules, &forms, Hint::Sum, text));
        let sums = CountedSums { ranges: &ranges, has_others, unordered, play: cx.play, power };
        let mut outcomes = Vec::new();
        let (losing, sum) = match formula.transpose()? {
            formula if !rules.is_impartial() => {
                let has_classes = rules.is_partizan() && !rules.can_draw();
                let classes = partizan::count(&mut planner, sums, formula.as_ref(), cx)?;
                outcomes.extend(
                    OutcomeClass::ALL.into_iter().zip(classes.counts).filter(|_| has_classes),
                );
                (classes.losing, formula.map(|_| classes.sum))
            }
            None if is_by_entries => (losing(&mut planner, sums, cx)?, None),
            formula => listing::one_by_one(&mut planner, sums, &total, formula.as_ref(), cx)?,
        };
        Ok(Count {
            losing: reduced(losing.into(), modulus).unsigned_abs(),
            total: reduced(total.into(), modulus).unsigned_abs(),
            sum: sum.map(|sum| reduced(sum, modulus)),
            outcomes: outcomes
                .into_iter()
                .map(|(class, count)| (class, reduced(count.into(), modulus).unsigned_abs()))
                .collect(),
            justification: cx.justification(),
            grounds: cx.justification(),
        })
    }
}

/// Repeats the range that is to be copied. Where the copies are too many, two stand for them all, and
/// their number is returned.
fn copy<'a>(
    rules: &Rules,
    ranges: &mut Vec<Range>,
    counting: &'a Counting,
    budget: &Budget,
) -> Result<Option<&'a Nat>> {
    if counting.modulus.as_ref().is_some_and(Nat::is_zero) {
        return Err(Error::input("it must be 1 or more").at(budget.spell(Hint::Modulus)));
    }
    let Some(copies) = &counting.copies else { return Ok(None) };
    let listed = usize::try_from(copies).ok().filter(|&copies| copies <= LISTED);
    match (&ranges[..], listed) {
        ([_], Some(0)) | ([_, _, ..], _) => {
            Err(Error::input("it takes one range, and 1 copy or more")
                .at(budget.spell(Hint::Copies)))
        }
        (_, None | Some(2..)) if rules.is_lone() => Err(rules.has_no("sums")),
        _ => {
            *ranges = vec![ranges[0].clone(); listed.unwrap_or(2)];
            Ok(listed.is_none().then_some(copies))
        }
    }
}

/// Whether a sum's outcome follows from its components' Grundy values alone.
fn adds_up(rules: &Rules, ranges: &[Range], cx: Context) -> bool {
    let is_plain =
        |range: &Range| matches!(rules.ruleset.pieces(&range.nth(0), cx.budget), Ok(None));
    let is_like_nim = rules.is_pet() && cx.play != Convention::Every
        || cx.play == Convention::AntiSg && rules.nature.never_splits;
    cx.play == Convention::Normal || ranges.iter().all(is_plain) && is_like_nim
}

/// Whether the ranges are boxes of one form of numbers, as a pattern's positions are.
fn are_numeric(ranges: &[Range]) -> bool {
    ranges.iter().all(|range| {
        let Range::Between([low, _]) = range else { return false };
        let has_numbers = low.args().iter().all(|arg| matches!(arg, Arg::Number(_)));
        low.form() == ranges[0].nth(0).form() && low.copies().is_one() && has_numbers
    })
}

/// How many given positions each range has, where listing them would take long and an automaton
/// can count them.
fn unlisted_sizes(rules: &Rules, ranges: &[Range], cx: Context) -> Result<Option<Vec<Nat>>> {
    let mut has_long = false;
    for range in ranges {
        let trimmed = range.clone().trimmed(rules, cx.budget)?;
        has_long |=
            trimmed.is_some_and(|it| it.count() > LONG.into() && !it.is_plainly_given(rules));
    }
    if !has_long || !are_numeric(ranges) {
        return Ok(None);
    }
    let sizes = optional(patterns::given_sizes(rules, ranges, cx.budget))?.flatten();
    Ok(sizes.filter(|sizes| !sizes.contains(&Nat::ZERO)))
}

fn losing(planner: &mut Planner, sums: CountedSums, cx: Context) -> Result<Nat> {
    let subject = sums.subject();
    if !are_numeric(sums.ranges) {
        if planner.weakest == Evidence::Conjectured && subject.has_lists(&planner.games.rules[0]) {
            match cx.tentatively(FIRST_TRY / 8, |cx| by_table(planner, sums, cx))? {
                Ok(count) => return Ok(count),
                Err(_) => planner.seek((0, subject), cx)?,
            }
        }
        return by_table(planner, sums, cx);
    }
    if sums.ranges.iter().all(|range| range.count() <= LONG.into()) {
        match cx.tentatively(FIRST_TRY, |cx| by_table(planner, sums, cx))? {
            Ok(count) => return Ok(count),
            Err(_) => cx.budget.check()?,
        }
    }
    let tables = &mut GameTables(&mut *planner, 0);
    let pattern = optional(search(tables, subject, Effort::BRIEF, cx))?.and_then(Result::ok);
    let counted = pattern.as_ref().map(|it| cx.aside(|cx| patterns::count(tables, sums, it, cx)));
    let counted = match Obstacle::catch(counted.transpose())? {
        Err(Obstacle::TooLarge(_)) => None,
        counted => counted?.flatten(),
    };
    match pattern.zip(counted) {
        Some((pattern, count)) if pattern.evidence <= planner.weakest => {
            cx.rely_on(pattern.derivation.basis());
            Ok(count)
        }
        unused => by_table(planner, sums, cx).map_err(|error| match unused {
            _ if !error.is_over_budget() => error,
            Some((pattern, _)) => pattern.offer(error, cx.budget),
            None => error.and("no period is known to count by, nor an automaton that serves for so many components"),
        }),
    }
}

fn by_table(planner: &mut Planner, sums: CountedSums, cx: Context) -> Result<Nat> {
    let (subject, mut all) = (sums.subject(), Vec::<Histogram>::new());
    for range in sums.ranges {
        if let Some(same) = sums.ranges[..all.len()].iter().position(|other| other == range) {
            all.push(all[same].clone());
            continue;
        }
        let range = match sums.has_others {
            true => &range.clone().given(&planner.games.rules[0], cx.budget)?,
            false => range,
        };
        cx.budget.time_for(&(range.count() * 256u16), "the table")?;
        let mut counts = FxHashMap::<Nat, u64>::default();
        let mut add = |value: Option<Nat>| {
            value.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
            Ok(())
        };
        fill(planner, 0, range, subject.of, &mut add, cx.under(subject.play))?;
        all.push(counts.into_iter().map(|(value, count)| (value, count.into())).collect());
    }
    sums.losing(&all, cx.budget)
}
