//! What is shown of a table that has no pattern.

use grundy_core::{Error, ErrorKind};
use grundy_lang::term::Definitions;
use grundy_patterns::guess::Sample;
use grundy_patterns::synthesis::{Datum, Example, Problem};
use itertools::Itertools;

use crate::Measure;

/// What a table's entries are called, and the positions whose entry is 0.
pub fn names(is_outcome: bool, is_score: bool) -> [&'static str; 2] {
    match (is_outcome, is_score) {
        (true, _) => ["outcomes", "losing:"],
        (_, true) => ["scores", "drawn:"],
        _ => ["values", "losing:"],
    }
}

/// The error that shows what a person would look at next.
pub fn nothing_fits(
    sample: &Sample,
    of: Measure,
    refuted: Option<String>,
    nearest: Option<String>,
) -> Error {
    let [what, at_zero] = names(sample.is_outcome, of == Measure::Score);
    let Sample { entries, side, .. } = sample;
    let name = |index| sample.point(index).iter().join(",");
    let (wanted, mut lines) = (sample.wanted().map(|(index, _)| index), Vec::new());
    let zeros = wanted.clone().filter(|&index| entries[index] == 0);
    if !sample.is_outcome {
        // The OEIS lists a table by its antidiagonals.
        let by_sum = wanted.clone().filter(|&index| sample.point(index).iter().sum::<usize>() < 32);
        let first =
            by_sum.sorted_by_key(|&index| sample.point(index).iter().sum::<usize>()).take(32);
        lines.push(format!(
            "{what}:    {} (to search for at oeis.org)",
            first.map(|index| entries[index]).join(",")
        ));
    }
    let separator = if sample.args.len() > 1 { " " } else { "," };
    let first = zeros
        .clone()
        .k_smallest_by_key(20, |&index| (sample.point(index).iter().sum::<usize>(), index));
    lines.push(format!(
        "{at_zero:11}{} ({} of {})",
        first.map(name).join(separator),
        zeros.count(),
        wanted.count()
    ));
    let growth = [side / 64, side / 8, *side].into_iter().filter(|&below| below > 1).map(|below| {
        let within = sample
            .wanted()
            .filter(|&(index, _)| sample.point(index).iter().all(|&arg| arg < below))
            .map(|(_, entry)| entry);
        match sample.is_outcome {
            true => format!("{} losing below {below}", within.filter(|&entry| entry == 0).count()),
            false => format!("up to {} below {below}", within.max().unwrap_or(0)),
        }
    });
    lines.push(format!("growth:    {}", growth.format(", ")));
    lines.extend(nearest);
    let error = Error::new(
        ErrorKind::NoPattern,
        format!("no pattern was found in the {what} up to {}", side - 1),
    );
    refuted.into_iter().fold(error, Error::and).showing(lines.join("\n"))
}

/// The lines on a formula that fits in part, with the first examples at which it fails.
pub fn nearest(problem: &Problem, formula: &Definitions, misfits: &[usize]) -> String {
    let examples = misfits.iter().map(|&index| &problem.examples[index]);
    let first = examples.k_smallest_by_key(12, |example| (example.size(), &example.inputs));
    let (formula, count) = (formula.defs.iter().format("\n           "), problem.examples.len());
    let first = first.map(|example| show(problem, example)).join(" ");
    format!("nearest:   {formula}\nfails at:  {first} ({} of {count})", misfits.len())
}

/// An example as it is typed, after the parameters that vary.
pub fn show(problem: &Problem, example: &Example) -> String {
    let (values, args) = example.inputs.split_at(problem.params.len());
    let letter = |&code: &i64| {
        char::from_u32(code.try_into().ok()?).filter(|it| problem.letters.contains(it))
    };
    let write = |arg: &Datum| match arg {
        Datum::List(codes)
            if !problem.letters.is_empty()
                && let Some(text) = codes.iter().map(letter).collect::<Option<String>>() =>
        {
            format!("{text:?}")
        }
        _ => arg.to_string(),
    };
    let set = problem.params.iter().zip(values).map(|(name, value)| format!("{name}={value}:"));
    set.chain([args.iter().map(write).join(",")]).collect()
}
