//! Patterns that a theorem on periods gives.

use grundy_core::{Convention, Nat, Periodicity, Result, Winner};
use grundy_lang::term::{Definitions, Term};
use grundy_patterns::guess::{Listing, describe_period};
use itertools::Itertools;

use super::statement::LONGEST_FORMULA;
use super::text::RuleText;
use super::{Derivation, Pattern, Subject, Tables};
use crate::Context;
use crate::{Cell, Justification, Measure};

pub fn by_period(
    tables: &mut dyn Tables,
    subject: Subject,
    cx: Context,
) -> Result<Option<Pattern>> {
    let Some((found, derivation)) = tables.period(subject, cx)? else { return Ok(None) };
    if let Derivation::Window(entries) = &derivation {
        return Ok(Some(by_window(subject, (&found, entries), cx)));
    }
    let (args, is_outcome) = (subject.args(tables.rules()), subject.of == Measure::Outcome);
    let mut justification = Justification::of(derivation.basis());
    let mut numbers = [found.preperiod, found.period, found.saltus];
    let is_given = !is_outcome && subject.play == Convention::Normal;
    let is_short = &numbers[0] + &numbers[1] <= (50 * LONGEST_FORMULA).into();
    let body = match found.formula {
        Some(text) if is_given => Some(Term::parse(&text, &["n".into()], cx.budget)?),
        None if is_given && !is_short => None,
        _ => {
            // Two periods of a saltus leave the values 0 and 1 behind for good.
            let [preperiod, period, saltus] = &numbers;
            let length = preperiod + period * if saltus.is_zero() { 1u8 } else { 3 };
            let length = cx.budget.room_for(&length, 64, "heaps of the period")?;
            let small = |number: &Nat| usize::try_from(number).unwrap_or(usize::MAX);
            let saltus = if is_outcome { 0 } else { small(saltus) as i64 };
            let terms = tables.sample(subject, length, cx)?.entries;
            let guess = Listing::new(&terms, small(period), saltus).guess("n", is_outcome);
            numbers = guess.period.unwrap_or_default().map(Nat::from);
            if subject.play != Convention::Normal && tables.rules().is_pet() {
                cx.justification().0.into_iter().for_each(|basis| justification.add(basis));
            }
            Some(guess.body().clone())
        }
    };
    let (kind, sentence) = describe_period(&numbers, is_outcome);
    let name = if is_outcome { "losing" } else { "value" };
    let formula =
        body.map(|body| Definitions::single(name, &args[..1], body.rename("n", &args[0])));
    let mut pattern = Pattern::new(subject, kind, sentence, derivation).with_formula(formula);
    [pattern.preperiod, pattern.period, pattern.saltus] = numbers.map(Some);
    (pattern.evidence, pattern.method) = (justification.evidence(), justification.method());
    (pattern.checked_to, pattern.text) =
        (found.checked_to, RuleText::of(tables.rules(), cx.budget)?);
    Ok(Some(pattern))
}

/// The pattern of a partizan game's heaps, whose `entries` go up to the end of the first period.
fn by_window(subject: Subject, (found, entries): (&Periodicity, &[Cell]), cx: Context) -> Pattern {
    let numbers = [found.preperiod.clone(), found.period.clone(), Nat::ZERO];
    let period = usize::try_from(&found.period).unwrap_or(1);
    let (start, is_outcome) = (entries.len() - period, subject.of == Measure::Outcome);
    let (kind, mut sentence) = describe_period(&numbers, is_outcome);
    let texts = entries.iter().map(Cell::to_string).collect_vec();
    let integers = entries.iter().map(|entry| match is_outcome {
        true => Some((entry.winner(cx.mover) != Some(Winner::Second)).into()),
        false => i64::try_from(entry.signed()?.integer()?).ok(),
    });
    let body = match integers.collect::<Option<Vec<_>>>() {
        Some(terms) => Some(Listing::new(&terms, period, 0).guess("n", is_outcome).body().clone()),
        None if texts.iter().map(String::len).sum::<usize>() > 10 * LONGEST_FORMULA => None,
        None => {
            let list = |texts: &[String]| format!("[\"{}\"]", texts.join("\", \""));
            let mut cycle = texts[start..].to_vec();
            cycle.rotate_right(start % period);
            let opening = (start > 0)
                .then(|| format!("if n < {start} then {}[n] else ", list(&texts[..start])));
            Some(Term::verbatim(&format!(
                "{}{}[n % {period}]",
                opening.unwrap_or_default(),
                list(&cycle)
            )))
        }
    };
    if is_outcome && texts.len() <= 200 {
        let opening = (start > 0).then(|| format!("{}, and then ", texts[..start].concat()));
        sentence +=
            &format!(": {}{} for ever", opening.unwrap_or_default(), texts[start..].concat());
    }
    let name = if is_outcome { "losing" } else { "value" };
    let formula = body.map(|body| Definitions::single(name, &["n".into()], body));
    let mut pattern = Pattern::new(subject, kind, sentence, Derivation::Window(entries.into()))
        .with_formula(formula);
    pattern
        .remarks
        .extend(is_outcome.then(|| format!("`losing` is for {} moving first", cx.mover)));
    [pattern.preperiod, pattern.period, pattern.saltus] = numbers.map(Some);
    Pattern { checked_to: found.checked_to, ..pattern }
}
