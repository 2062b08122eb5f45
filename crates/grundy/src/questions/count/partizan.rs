//! Counting the sums of a game that is not impartial by their outcomes.

use grundy_core::{Component, Convention, Int, Nat, Result, Winner};
use grundy_lang::Formula;
use grundy_partizan::Id;
use indexmap::IndexMap;
use itertools::Itertools;

use super::sums::CountedSums;
use crate::evaluate::{Oracle, summands};
use crate::{Cell, Context, Measure, Planner, Range};

/// How many sums are of each class, how many the mover loses, and a formula added up over those.
#[derive(Default)]
pub struct Classes {
    pub counts: [Nat; 4],
    pub losing: Nat,
    pub sum: Int,
}

impl Classes {
    fn add(&mut self, cell: &Cell, count: Nat, cx: Context) -> bool {
        let loses = cell.winner(cx.mover) == Some(Winner::Second);
        if loses {
            self.losing += &count;
        }
        if let Cell::Class(class) = cell {
            self.counts[*class as usize] += count;
        }
        loses
    }
}

pub fn count(
    planner: &mut Planner,
    sums: CountedSums,
    formula: Option<&Formula>,
    cx: Context,
) -> Result<Classes> {
    let mut classes = Classes::default();
    match sums.ranges {
        [only] if formula.is_none() => {
            each_entry(planner, only, Measure::Outcome, cx, &mut |_, cell, count| {
                Ok(_ = classes.add(&cell, count, cx))
            })?
        }
        ranges
            if formula.is_none()
                && !sums.unordered
                && cx.play == Convention::Normal
                && planner.rules().has_partizan() =>
        {
            for (form, count) in by_value(planner, ranges, cx)? {
                classes.add(&Cell::Class(planner.games.arena.outcome(form)), count, cx);
            }
        }
        ranges => {
            let total: Nat = ranges.iter().map(Range::count).product();
            cx.budget.time_for(&(total * 1024u16), "going through the positions")?;
            let indexes =
                ranges.iter().map(|range| 0..u64::try_from(range.count()).unwrap_or(u64::MAX));
            for indexes in
                indexes.multi_cartesian_product().filter(|it| !sums.unordered || it.is_sorted())
            {
                let parts =
                    ranges.iter().zip(indexes).map(|(range, index)| range.nth(index)).collect_vec();
                let loses = classes.add(
                    &planner.cell(&summands(0, &parts), Measure::Outcome, cx)?,
                    Nat::ONE,
                    cx,
                );
                if let Some(formula) = formula.filter(|_| loses) {
                    classes.sum +=
                        formula.at(parts.iter().flat_map(Component::args), cx.budget)?.int();
                }
            }
        }
    }
    Ok(classes)
}

/// How many sums have each form.
fn by_value(planner: &mut Planner, ranges: &[Range], cx: Context) -> Result<IndexMap<Id, Nat>> {
    let mut sums = IndexMap::from([(Id::ZERO, Nat::ONE)]);
    for range in ranges {
        let (mut own, mut next) = (IndexMap::<Id, Nat>::new(), IndexMap::<Id, Nat>::new());
        each_entry(planner, range, Measure::Value, cx, &mut |planner, cell, count| {
            if let Cell::Form(value) = cell {
                *own.entry(planner.games.arena.import(&value, cx.budget)?).or_default() += count;
            }
            Ok(())
        })?;
        for ((&a, ways), (&b, more)) in sums.iter().cartesian_product(&own) {
            cx.budget.spend(64)?;
            *next.entry(planner.games.arena.add(a, b, cx.budget)?).or_default() += ways * more;
        }
        sums = next;
    }
    Ok(sums)
}

/// Tells `receive` the entries of a range, each with how many components it stands for.
fn each_entry(
    planner: &mut Planner,
    range: &Range,
    of: Measure,
    cx: Context,
    receive: &mut dyn FnMut(&mut Planner, Cell, Nat) -> Result<()>,
) -> Result<()> {
    if let Range::Between([low, high]) = range
        && planner.rules().has_partizan()
        && range.count() > 1024u16.into()
        && low.copies().is_one()
    {
        planner.seek_window(0, of, cx)?;
        if let Some(period) = planner.games.caches[0].windows.get(of).cloned() {
            cx.rely_on(crate::Reason::Window);
            let end = high.number(0) + 1u8;
            let mut counts = period.counts(&end).zip(period.counts(low.number(0)));
            return counts.try_for_each(|((cell, all), (_, before))| {
                receive(planner, cell.clone(), all - before)
            });
        }
    }
    cx.budget.time_for(&(range.count() * 1024u16), "the table")?;
    range.iter().try_for_each(|piece| {
        let cell = planner.cell(&[(0, piece)], of, cx)?;
        receive(planner, cell, Nat::ONE)
    })
}
