//! Making a program's failure as small as it will go.

use grundy_core::{Arg, Component, Nat, Result, Winner};
use itertools::Itertools;

use super::cases::Cases;
use super::losses::numbers_mut;
use super::problem::Problem;
use super::terms::Example;
use crate::obstacle::optional;

/// Cases that a program gets wrong together.
pub struct Failure {
    pub examples: Vec<Example>,
    pub input: String,
    pub expected: String,
    pub got: String,
}

/// The most runs of the program.
const RUNS: usize = 400;
/// How many of a case's numbers are lowered one by one, and in how many pieces a list is cut at most.
const PLACES: usize = 12;
const PIECES: usize = 16;

/// Leaves out cases. Where it is enough alone, the first that is wrong is what stays.
pub fn fewer(
    mut failure: Failure,
    fails: &mut dyn FnMut(Vec<Example>) -> Result<Option<Failure>>,
) -> Result<Failure> {
    loop {
        let failing = |part| optional(fails(part)).map(Option::flatten).transpose();
        let found = shorter(&failure.examples)
            .filter(|part| !part.is_empty())
            .find_map(failing)
            .transpose()?;
        match found.filter(|it| it.examples.len() < failure.examples.len()) {
            Some(found) => failure = found,
            None => return Ok(failure),
        }
    }
}

/// Makes the cases themselves smaller. It stops early, and with no error, if time runs out.
pub fn smaller(
    cases: &mut Cases,
    mut failure: Failure,
    mut fails: impl FnMut(&mut Problem, Vec<Example>) -> Result<Option<Failure>>,
) -> Result<Failure> {
    let (cx, mut runs) = (cases.problem.cx, 0);
    'smaller: loop {
        for (at, example) in failure.examples.clone().iter().enumerate().take(4) {
            let is_loss = optional(cases.problem.winner(example, cx))? == Some(Winner::Second);
            for candidate in candidates(example) {
                if runs >= RUNS || cx.budget.check().is_err() {
                    break 'smaller;
                }
                let Some((candidate, winner)) = optional(cases.judged(candidate, cx))?.flatten()
                else {
                    continue;
                };
                // A mistake about a loss may show only at losses.
                let loss = if is_loss && winner != Winner::Second {
                    optional(cases.loss_near(&candidate))?.flatten()
                } else {
                    None
                };
                for candidate in
                    loss.into_iter().chain([candidate]).filter(|it| size(it) < size(example))
                {
                    let mut examples = failure.examples.clone();
                    (examples[at], runs) = (candidate, runs + 1);
                    if let Some(found) = optional(fails(&mut cases.problem, examples))?.flatten() {
                        failure = found;
                        continue 'smaller;
                    }
                }
            }
        }
        break;
    }
    Ok(failure)
}

fn size(example: &Example) -> (usize, Nat) {
    (example.numbers(), numbers_mut(&mut example.clone()).map(|it| &*it).sum())
}

/// Smaller cases, the boldest first.
fn candidates(example: &Example) -> impl Iterator<Item = Example> {
    let with_list = move |place: usize, list: Vec<Nat>| {
        let (mut own, mut args) = (example.clone(), all_args(example).cloned().collect_vec());
        args[place] = Arg::List(list.into());
        let mut args = args.into_iter();
        own.sum
            .iter_mut()
            .for_each(|it| *it = Component::new(0, args.by_ref().take(it.args().len())));
        Example { parameters: args.collect(), ..own }
    };
    let sums = shorter(&example.sum).map(|sum| Example { sum, ..example.clone() });
    let lists = all_args(example).enumerate().take(PLACES).filter_map(|(place, arg)| {
        if let Arg::List(list) = arg { Some((place, list)) } else { None }
    });
    let lists =
        lists.flat_map(move |(place, list)| shorter(list).map(move |list| with_list(place, list)));
    let lowerings: [fn(&Nat) -> Nat; 8] = [
        |it| it.clone().min(Nat::ONE),
        |it| it >> 16,
        |it| it >> 4,
        |it| it >> 1,
        |it| it - (it >> 2),
        |it| it - (it >> 4),
        |it| if *it > Nat::ONE { it - 2u8 } else { Nat::ZERO },
        |it| it - u8::from(!it.is_zero()),
    ];
    let places = [None].into_iter().chain((0..example.numbers().min(PLACES)).map(Some));
    let lowered = lowerings.into_iter().cartesian_product(places).map(|(lower, place)| {
        let mut own = example.clone();
        numbers_mut(&mut own)
            .enumerate()
            .filter(|it| place.is_none_or(|place| place == it.0))
            .for_each(|(_, it)| *it = lower(it));
        own
    });
    sums.chain(lists).chain(lowered)
}

fn all_args(example: &Example) -> impl Iterator<Item = &Arg> {
    example.sum.iter().flat_map(Component::args).chain(&example.parameters)
}

/// A list without one half, then without one quarter and so on, the later pieces going first.
fn shorter<T: Clone>(list: &[T]) -> impl Iterator<Item = Vec<T>> {
    let sizes = (1..=PIECES.ilog2())
        .map(|level| list.len().div_ceil(1 << level))
        .dedup()
        .filter(|&size| size > 0);
    let cuts =
        sizes.flat_map(|size| (0..list.len()).step_by(size).rev().map(move |start| (start, size)));
    cuts.map(|(start, size)| [&list[..start], &list[list.len().min(start + size)..]].concat())
}
