//! A formula from examples, which counts once it has also given examples of other kinds.

use grundy_core::{Budget, Error, ErrorKind, Hint, Result};
use grundy_lang::term::Definitions;
use grundy_patterns::guess::PatternKind;
use grundy_patterns::synthesis::{Datum, Example, Problem, Search};
use itertools::Itertools;

use super::clues::{names, nearest, show};
use super::{Derivation, Pattern, Subject};
use crate::Context;

/// How many formulas in turn may fail on fresh examples.
const ROUNDS: usize = 3;
/// Fewer examples than this fit too much, and fewer fresh ones confirm too little.
const FEWEST: usize = 48;

/// The formula of a problem to which `more` adds the examples of each round: first those to fit,
/// and then fresh ones. A `known` formula is tried before any is searched for.
pub fn fit(
    problem: &mut Problem,
    mut known: Option<Definitions>,
    mut more: impl FnMut(usize) -> Result<Vec<Example>>,
    cx: Context,
) -> Result<Definitions> {
    problem.examples = more(0)?;
    let mut partial = None;
    for round in 1..=ROUNDS {
        let (fitted, given) = (problem.examples.len(), known.take());
        let formula = match given {
            _ if fitted < FEWEST => break,
            Some(formula) if problem.fits(&formula, 0, cx.budget)? => formula,
            _ => match problem.solve(Search::FULL, cx.budget)? {
                Some(fit) if fit.misfits.is_empty() => fit.formula,
                fit => {
                    partial =
                        fit.map(|fit| nearest(problem, &fit.formula, &fit.misfits)).or(partial);
                    break;
                }
            },
        };
        problem.examples.extend(more(round)?);
        let fresh = fitted..problem.examples.len();
        let misfits = problem.misfits(&formula, fresh.clone(), usize::MAX, cx.budget)?;
        if misfits.is_empty() && fresh.len() >= FEWEST.min(fitted / 8) {
            return Ok(formula);
        }
        partial = (!misfits.is_empty()).then(|| nearest(problem, &formula, &misfits));
    }
    cx.budget.check()?;
    if problem.examples.is_empty() {
        return Err(Error::new(
            ErrorKind::NoPattern,
            "no pattern was found, as nothing small enough to be solved is `given`",
        ));
    }
    let [what, at_zero] = names(problem.is_outcome, problem.is_score);
    let message = format!("no pattern was found in the {what} of {}", extent(problem));
    let losing = problem.examples.iter().filter(|example| example.entry == 0).collect_vec();
    let first = losing.iter().k_smallest_by_key(12, |it| (it.size(), &it.inputs));
    let first = first.map(|example| show(problem, example)).join(" ");
    let losing = format!("{at_zero:11}{first} ({} of {})", losing.len(), problem.examples.len());
    Err(Error::new(ErrorKind::NoPattern, message)
        .showing([losing].into_iter().chain(partial).join("\n")))
}

/// The error for a formula that fits, but is not to be believed.
pub fn doubt(formula: &Definitions, why: &str) -> Error {
    let message = format!("no pattern was found; a formula fits the small positions, but {why}");
    Error::new(ErrorKind::NoPattern, message).showing(format!("nearest:   {formula}"))
}

/// The [doubt] where a number in the rules is too large to show in the examples.
pub fn too_small(formula: &Definitions, number: i64, budget: &Budget) -> Error {
    let vary = budget.spell(Hint::Vary);
    doubt(
        formula,
        &format!(
            "none is as large as the {number} in the rules; as a `param`, {vary} may cover it"
        ),
    )
}

/// How many examples there are, and how far they go.
fn extent(problem: &Problem) -> String {
    let (count, params) = (problem.examples.len(), problem.params.len());
    let args = || problem.examples.iter().flat_map(|example| &example.inputs[params..]);
    let longest =
        args().filter(|arg| matches!(arg, Datum::List(_))).map(|it| it.numbers().len()).max();
    let largest = args().flat_map(Datum::numbers).max().filter(|_| problem.letters.is_empty());
    let settings = problem.examples.iter().map(|it| &it.inputs[..params]).unique().count();
    let limits = [
        longest.map(|length| format!("lists of up to {length} entries")),
        largest.map(|number| format!("numbers up to {number}")),
        (params > 0).then(|| format!("{settings} settings of the parameters")),
    ];
    let limits = limits.into_iter().flatten().join(" and ");
    format!("{count} positions{}{limits}", if limits.is_empty() { "" } else { ", with " })
}

/// What a formula that was searched for says, in words.
pub fn sentence(formula: &Definitions, is_outcome: bool) -> String {
    const SHORT: usize = 72;
    let body = formula.defs.last().map(|def| def.body.to_string()).unwrap_or_default();
    match (is_outcome, body.len() <= SHORT && formula.defs.len() == 1) {
        (true, true) if body == "false" => "the mover wins".into(),
        (true, true) if body == "true" => "the mover loses".into(),
        (true, true) => format!("the mover loses exactly where {body}"),
        (true, false) => "the losing positions are those of the formula".into(),
        (false, true) => format!("the value is {body}"),
        (false, false) => "the values are those of the formula".into(),
    }
}

/// The conjecture that a formula which gives a problem's examples holds everywhere.
pub fn conjecture(subject: Subject, problem: &Problem, formula: Definitions) -> Pattern {
    let words = sentence(&formula, problem.is_outcome);
    let pattern = Pattern::new(subject, PatternKind::Formula, words, Derivation::Examples);
    let remarks = vec![format!("it fits {}", extent(problem))];
    Pattern { remarks, ..pattern.with_formula(Some(formula)) }
}
