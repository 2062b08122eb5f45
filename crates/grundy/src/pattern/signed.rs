//! The pattern of a table whose entries are no Grundy values, and may be negative or fractions.

use grundy_core::{Component, Convention, Error, ErrorKind, Int, Result};
use grundy_lang::ir::Op;
use grundy_lang::term::{Definition, Definitions, Term};
use grundy_partizan::Dyadic;
use grundy_patterns::guess::{Guess, PatternKind, Sample, guess};
use itertools::Itertools;

use super::clues::nothing_fits;
use super::scale::constants;
use super::synthesis::search_table;
use super::text::RuleText;
use super::{Derivation, Effort, Pattern, Subject, Tables, lists};
use crate::{Context, Measure, Obstacle, Range};

/// The most entries against which a guess is confirmed.
const ENOUGH_ENTRIES: usize = 1 << 14;

/// A table of numbers: the numerators, and the exponents of their denominators if any is not 0.
type Numbers = Vec<Sample>;

/// The pattern of the scores, or of the outcomes that their signs give.
pub fn scores(
    tables: &mut dyn Tables,
    asked: Subject,
    effort: Effort,
    cx: Context,
) -> Result<Pattern> {
    let (subject, has_sides) =
        (Subject { of: Measure::Score, ..asked }, tables.rules().has_sides());
    let find = if subject.has_lists(tables.rules()) { lists::find } else { find };
    let mut pattern = find(tables, subject, effort, cx)?;
    // The guessers speak of values.
    pattern.sentence = pattern.sentence.replacen("value", "score", 1);
    if has_sides {
        pattern.sentence = format!("with {} moving first, {}", cx.mover, pattern.sentence);
    }
    Ok(as_asked(pattern, asked, cx))
}

pub fn find(
    tables: &mut dyn Tables,
    asked: Subject,
    effort: Effort,
    cx: Context,
) -> Result<Pattern> {
    let subject = Subject { of: tables.rules().measure(Measure::Value, asked.play), ..asked };
    let (text, start) = (RuleText::of(tables.rules(), cx.budget)?, cx.budget.spent());
    let (mut last, mut obstacle) = (None, Obstacle::NoAutomaton);
    for side in Subject::sides(subject.args(tables.rules()).len()) {
        let left = effort.table.saturating_sub(cx.budget.spent() - start);
        let numbers = match cx.attempt(left, |cx| numbers(tables, subject, side, cx))? {
            Err(_) if last.is_some() => break,
            numbers => numbers?,
        };
        let (size, guesses) =
            (numbers[0].entries.len(), numbers.iter().map(|it| guess(it, |_| true, cx.budget)));
        let guesses = if size < 64 { None } else { guesses.collect::<Result<Option<Vec<_>>>>()? };
        let pattern =
            guesses.map(|it| conjecture(subject, &numbers, it).about(text.clone(), subject));
        if let Some(pattern) = pattern.as_ref().filter(|_| numbers.len() == 1) {
            match pattern.by_induction(subject, effort, cx.budget)? {
                Ok(proved) => return Ok(as_asked(proved, asked, cx)),
                Err(why) => obstacle = why,
            }
        }
        last = Some((numbers, pattern));
        if size >= ENOUGH_ENTRIES {
            break;
        }
    }
    let too_wide =
        || Error::new(ErrorKind::NoPattern, "the game has too many arguments for a table");
    let (numbers, guessed) = last.ok_or_else(too_wide)?;
    let constants = text.iter().flat_map(|text| constants(&text.program)).collect_vec();
    let mut pattern = guessed;
    if pattern.is_none() {
        let searched =
            numbers.iter().map(|it| search_table(it, &[], &constants, effort.search, cx.budget));
        let guesses = searched
            .collect::<Result<Result<Vec<_>, _>>>()?
            .map_err(|nearest| nothing_fits(&numbers[0], subject.of, None, nearest))?;
        let found = conjecture(subject, &numbers, guesses).about(text, subject);
        if numbers.len() == 1 {
            match found.by_induction(subject, effort, cx.budget)? {
                Ok(proved) => return Ok(as_asked(proved, asked, cx)),
                Err(why) => obstacle = why,
            }
        }
        pattern = Some(found);
    }
    if numbers.len() > 1 {
        obstacle = Obstacle::NoPattern(Error::new(
            ErrorKind::NoPattern,
            "the prover takes integers, and some values are fractions",
        ));
    }
    Ok(as_asked(pattern.ok_or_else(too_wide)?.not_proved(&obstacle), asked, cx))
}

fn numbers(tables: &mut dyn Tables, subject: Subject, side: usize, cx: Context) -> Result<Numbers> {
    let args = subject.args(tables.rules());
    let (mut parts, mut wanted) = ([Vec::new(), Vec::new()], Vec::new());
    for position in Range::cube(subject.form, args.len(), side).iter() {
        wanted.push(tables.rules().is_given(&position, cx.budget)?);
        let number = if wanted[wanted.len() - 1] {
            number(tables, subject, position, cx)?
        } else {
            Dyadic::default()
        };
        let numerator = number.numerator().try_into();
        parts[0].push(numerator.map_err(|_| Error::too_large("a value is beyond 63 bits"))?);
        parts[1].push(number.exponent() as i64);
    }
    let sample = |entries| Sample::new(args.clone(), side, entries, false).only(wanted.clone());
    let has_fractions = parts[1].iter().any(|&exponent| exponent > 0);
    let [numerators, exponents] = parts.map(sample);
    Ok(match has_fractions {
        true => vec![numerators.named("numerator"), exponents.named("exponent")],
        false => vec![numerators.named(subject.of.name())],
    })
}

/// The entry of a position, which must be an integer.
pub fn signed_entry(
    tables: &mut dyn Tables,
    subject: Subject,
    position: Component,
    cx: Context,
) -> Result<Int> {
    let fraction =
        || Error::new(ErrorKind::NoPattern, "no pattern was found, as some values are fractions");
    number(tables, subject, position, cx)?.integer().cloned().ok_or_else(fraction)
}

/// The entry of a position, which must be a number.
fn number(
    tables: &mut dyn Tables,
    subject: Subject,
    position: Component,
    cx: Context,
) -> Result<Dyadic> {
    let cell = tables.cell(subject, &position, cx)?;
    cell.signed().ok_or_else(|| {
        let (at, value) = (tables.rules().show(&position), grundy_core::abridged(cell));
        let message = format!("no pattern was found, as the values have no period that is known, and {at} is {value}, which is no number");
        Error::new(ErrorKind::NoPattern, message)
    })
}

fn conjecture(subject: Subject, numbers: &Numbers, guesses: Vec<Guess>) -> Pattern {
    let formulas = guesses.iter().zip(numbers).map(|(guess, sample)| guess.formula(sample));
    let mut formula = Definitions {
        defs: formulas.flat_map(|it| it.defs).unique().collect(),
        ..Definitions::default()
    };
    let mut pattern = match &guesses[..] {
        [only] => {
            let mut pattern =
                Pattern::new(subject, only.kind, only.sentence.clone(), Derivation::Fit);
            [pattern.preperiod, pattern.period] =
                [0, 1].map(|at| only.period.map(|it| it[at].into()));
            pattern
        }
        _ => {
            let args = &numbers[0].args;
            let denominator = Term::from(1).op(Op::ShiftLeft, Term::call("exponent", args));
            formula.defs.push(Definition::new(
                "value",
                args,
                Term::apply(Op::List, [Term::call("numerator", args), denominator]),
            ));
            let sentence =
                "the values are the fractions whose numerator and denominator the formula gives";
            Pattern::new(subject, PatternKind::Formula, sentence.into(), Derivation::Fit)
        }
    };
    pattern.checked_to = Some(numbers[0].side - 1);
    pattern.with_formula(Some(formula))
}

/// A pattern of numbers, or else of the outcomes that their signs give.
fn as_asked(pattern: Pattern, asked: Subject, cx: Context) -> Pattern {
    let mut formula = pattern.definitions.clone().unwrap_or_default();
    let Some(last) = formula.defs.last().filter(|_| asked.of == Measure::Outcome).cloned() else {
        return pattern;
    };
    let name =
        if formula.defs.iter().any(|it| it.name == "numerator") { "numerator" } else { &last.name };
    let (compare, rule) = match asked.play {
        Convention::Score => (Op::Less, "the mover loses where the score is below 0"),
        _ => (
            [Op::AtMost, Op::AtLeast][cx.mover as usize],
            "Left wins where the value is above 0, Right where it is below, and whoever starts loses at 0",
        ),
    };
    let args = last.args.iter().map(|arg| arg.trim_end_matches(": list")).collect_vec();
    formula.defs.push(Definition::new(
        "losing",
        &last.args,
        Term::call(name, args).op(compare, Int::ZERO),
    ));
    let sentence = format!("{rule}; {}", pattern.sentence);
    Pattern { of: asked.of, sentence, period: None, preperiod: None, ..pattern }
        .with_formula(Some(formula))
}
