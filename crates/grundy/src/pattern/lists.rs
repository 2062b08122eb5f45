//! The pattern of a game on lists or strings, of any length.

use grundy_core::{Budget, Component, Int, Result};
use grundy_lang::Formula;
use grundy_patterns::synthesis::{Datum, Example};
use itertools::Itertools;

use super::examples::{CONFIRMING, FITTED, Sampler, Shape, options, problem, unless_invalid};
use super::fitting::{conjecture, doubt, fit, too_small};
use super::text::RuleText;
use super::theorems::entry_at;
use super::{Effort, Pattern, Subject, Tables, disguise, scale};
use crate::obstacle::optional;
use crate::{Context, Measure, Rules};

/// How many positions are drawn of each shape, and the work for each.
const DRAWS: usize = 160;
const SHAPE_WORK: u64 = 24_000_000;
/// What a larger number in the rules does is too rare in random lists to be learned.
const WITHIN_REACH: i64 = 100;
/// Shapes that no search reaches, at which a formula is held against the moves alone.
const FAR: [Shape; 3] = [(24, 12), (9, 90), (60, 3)];
const FAR_WORK: u64 = 20_000_000;

pub fn find(
    tables: &mut dyn Tables,
    subject: Subject,
    effort: Effort,
    cx: Context,
) -> Result<Pattern> {
    let text = RuleText::of(tables.rules(), cx.budget)?;
    let mut problem = problem(tables.rules(), subject, text.as_ref());
    let is_impartial = tables.rules().is_impartial();
    let as_sum = if is_impartial { disguise::find(tables, subject, &problem, cx)? } else { None };
    // A number in the rules shows only in positions that are larger than it.
    let is_large = |number: &i64| *number > 5;
    let lengths = text.iter().flat_map(|text| scale::lengths(&text.program));
    let [highest, longest] = match problem.letters.is_empty() {
        true => [problem.constants.last().copied(), lengths.last()],
        false => [None, problem.constants.last().copied()],
    }
    .map(|number| number.filter(is_large));
    let tall = highest
        .iter()
        .flat_map(|&it| (1..=3).map(move |length| (length, 3 * it.min(WITHIN_REACH))));
    let confirming = tall
        .chain(CONFIRMING)
        .chain(longest.map(|it| (3 * it.min(WITHIN_REACH) as usize, 2)))
        .collect_vec();
    let (mut sampler, work) = (Sampler::new(tables, subject, 1), SHAPE_WORK.min(effort.table / 8));
    sampler.landmarks = problem.constants.iter().copied().filter(is_large).collect();
    let more =
        |round| sampler.examples(if round == 0 { &FITTED } else { &confirming }, DRAWS, work, cx);
    let formula = fit(&mut problem, as_sum, more, cx)?;
    let mut pattern = conjecture(subject, &problem, formula.clone());
    if subject.form > 0 {
        pattern.sentence += ", where play has led";
    }
    let mut pattern = pattern.about(text, subject);
    let obstacle = match pattern.by_induction(subject, effort, cx.budget)? {
        Ok(proved) => return Ok(proved),
        Err(obstacle) => obstacle,
    };
    let inputs = || problem.examples.iter().flat_map(|example| &example.inputs).map(Datum::numbers);
    let unmet = [
        highest.filter(|&number| {
            number > WITHIN_REACH || inputs().flatten().all(|&it| it / 2 < number)
        }),
        longest.filter(|&number| inputs().all(|it| it.len() as i64 / 2 < number)),
    ];
    if let Some(number) = unmet.into_iter().flatten().next() {
        return Err(too_small(&formula, number, cx.budget));
    }
    problem.examples = std::mem::take(&mut sampler.fringe);
    pattern.covers_fringe =
        problem.examples.len() >= DRAWS / 8 && problem.fits(&formula, 0, cx.budget)?;
    let compiled = formula.compile(cx.budget)?;
    for shape in FAR.into_iter().filter(|_| is_impartial) {
        let flaw = cx.allowing(FAR_WORK, |cx| {
            let positions = sampler.positions(shape, 24, cx.budget)?;
            let judge =
                Judge { rules: sampler.tables.rules(), formula: &compiled, pattern: &pattern };
            let flaws =
                positions.into_iter().map(|it| Ok(judge.is_flawed(&it, cx.budget)?.then_some(it)));
            flaws.flatten_ok().next().transpose()
        });
        if let Some(position) = optional(flaw)?.flatten() {
            return Err(doubt(
                &formula,
                &format!("not the moves of {}", sampler.tables.rules().show(&position)),
            ));
        }
    }
    Ok(pattern.not_proved(&obstacle))
}

/// Small positions of many shapes, with their entries.
pub fn examples(tables: &mut dyn Tables, subject: Subject, cx: Context) -> Result<Vec<Example>> {
    Sampler::new(tables, subject, 1).examples(
        &[&FITTED[..], &CONFIRMING].concat(),
        DRAWS,
        SHAPE_WORK / 2,
        cx,
    )
}

/// The positions of some [examples], which need not have integers for entries.
pub fn positions(tables: &mut dyn Tables, subject: Subject, cx: Context) -> Result<Vec<Component>> {
    let (mut sampler, mut all) = (Sampler::new(tables, subject, 1), Vec::new());
    for shape in FITTED.into_iter().chain(CONFIRMING) {
        let mut solve = |cx: Context| {
            for position in sampler.positions(shape, DRAWS / 4, cx.budget)? {
                all.extend(
                    unless_invalid(sampler.tables.cell(subject, &position, cx))?.map(|_| position),
                );
            }
            Ok(())
        };
        drop(cx.attempt(SHAPE_WORK / 2, &mut solve)?);
    }
    Ok(all.into_iter().unique().collect())
}

struct Judge<'a> {
    rules: &'a Rules,
    formula: &'a Formula,
    pattern: &'a Pattern,
}

impl Judge<'_> {
    /// What the formula says of a position that it is about.
    fn entry(&self, position: &Component, budget: &Budget) -> Result<Option<Int>> {
        let speaks = self.pattern.covers_fringe || self.rules.is_given(position, budget)?;
        if speaks { unless_invalid(entry_at(self.formula, position, budget)) } else { Ok(None) }
    }

    /// Whether what the formula says of a position cannot follow from what it says of the options.
    fn is_flawed(&self, position: &Component, budget: &Budget) -> Result<bool> {
        const MOST: usize = 2000;
        let (rules, ruleset) = (self.rules, &self.rules.ruleset);
        let is_plain = !rules.nature.wins_at_once
            && !rules.is_lone()
            && ruleset.pieces(position, budget)?.is_none();
        let Some(own) = self.entry(position, budget)?.filter(|_| is_plain) else {
            return Ok(false);
        };
        let mut entries = Vec::new();
        for to in options(rules, position, MOST, budget)? {
            entries.push(match &to[..] {
                [only] if only.form() == position.form() && only.copies().is_one() => {
                    self.entry(only, budget)?
                }
                _ => None,
            });
        }
        let is_all = (1..MOST).contains(&entries.len()) && !entries.contains(&None);
        let has = |entry: Int| entries.contains(&Some(entry));
        let below = usize::try_from(&own).unwrap_or(MOST).min(MOST);
        let repeats = (self.pattern.of == Measure::Value || own.is_zero()) && has(own);
        Ok(repeats || is_all && !(0..below).all(|entry| has(entry.into())))
    }
}
