//! Holding a person's program against the rules.

use grundy_core::{Component, Error, Hint, Nat, Result, abridged};
use itertools::Itertools;

use super::cases::Cases;
use super::problem::Problem;
use super::shrink::{self, Failure};
use super::terms::{Example, Judge, Sampling};
use super::tests::Schedule;
use crate::questions::check::options;
use crate::{Check, Counterexample, Layout, Measure, Range, Record, Rules, Session, Show, Source};

/// The most cases that one process gets, and how many are drawn where parameters are read.
const AT_ONCE: usize = 100;
const USUAL: usize = 1000;

/// Gives a program some input, and returns what it printed, or as `Err` how it failed.
type Program<'a> = &'a mut dyn FnMut(&str) -> Result<Result<String, String>>;

impl Session {
    /// Gives `program` each position of the ranges, smallest first, as text in a `layout`. It returns
    /// what was printed, or as `Err` how it failed, and must print the winner's word: the first
    /// player's, the second's, or that for a draw.
    pub fn check_program(
        &self,
        rules: Rules,
        ranges: &[impl AsRef<str>],
        (layout, words): (&Layout, &[String; 3]),
        program: &mut dyn FnMut(&str) -> Result<Result<String, String>>,
    ) -> Result<Check> {
        let (judge, record) = (
            Judge { layout: layout.clone(), show: vec![Show::Winner], words: words.clone() },
            Record::default(),
        );
        every_position(Problem::of(self, rules, &judge, &record)?, ranges, 1, program)
    }

    /// A [check of a program](Self::check_program) that gives it many cases at once where the layout
    /// counts them. They may be drawn as [tests](Self::tests) are, and then a failure is made smaller.
    pub fn stress(
        &self,
        game: impl Into<Source>,
        ranges: &[impl AsRef<str>],
        (judge, sampling): (&Judge, &Sampling),
        program: &mut dyn FnMut(&str) -> Result<Result<String, String>>,
    ) -> Result<Check> {
        let record = Record::default();
        let problem = Problem::open(self, game.into(), judge, &record)?;
        let most = if problem.has_count() { AT_ONCE } else { 1 };
        let total = match sampling.cases {
            None if problem.read.is_empty() && sampling.copies.is_none() => {
                return every_position(problem, ranges, most, program);
            }
            Some(0) => {
                return Err(
                    Error::input("no case would be tried").at(self.budget.spell(Hint::Random))
                );
            }
            total => total.unwrap_or(USUAL),
        };
        self.budget.room_for(&total.into(), 512, "cases")?;
        let mut cases = Cases::new(self, problem, ranges, sampling)?;
        let count = total.div_ceil(most).max(total.min(10));
        let files = Schedule::new(&mut cases, true).files(count, total.div_ceil(count))?;
        let (failure, checked) = first_failure(&mut cases.problem, files, program)?;
        let mut fails = |problem: &mut Problem, examples| problem.run(examples, program);
        let failure = failure.map(|it| shrink::smaller(&mut cases, it, &mut fails)).transpose()?;
        cases.problem.check(failure, checked)
    }
}

fn every_position(
    mut problem: Problem,
    words: &[impl AsRef<str>],
    most: usize,
    program: Program,
) -> Result<Check> {
    let (rules, budget) = (problem.rules(), problem.cx.budget);
    let mut ranges = match words {
        [] => vec![Range::parse(rules, words, budget)?],
        _ => Range::parse_all(rules, words, budget)?,
    };
    if let ([only], Some(fixed @ ..=64)) = (&ranges[..], problem.round.components()) {
        ranges = vec![only.clone(); fixed];
    }
    let offer =
        |error: Error| error.and(format!("{} N tries some of them", budget.spell(Hint::Random)));
    budget
        .room_for(&ranges.iter().map(Range::count).product(), 256 * ranges.len(), "positions")
        .map_err(offer)?;
    let sums = ranges.iter().map(|range| range.iter().collect_vec()).multi_cartesian_product();
    let size = |sum: &Vec<Component>| sum.iter().flat_map(Component::numbers).sum::<Nat>();
    let examples = sums.sorted_by_cached_key(size).map(|sum| Example { sum, ..Example::default() });
    let examples =
        examples.filter(|it| problem.write(&mut vec![it.clone()]).is_some()).collect_vec();
    if examples.is_empty() {
        return Err(Error::input("the layout cannot hold any position of the ranges"));
    }
    let (failure, checked) =
        first_failure(&mut problem, examples.chunks(most).map(Into::into).collect(), program)?;
    problem.check(failure, checked)
}

/// The fewest cases of the first file that a program fails on, and how many were tried up to them.
fn first_failure(
    problem: &mut Problem,
    files: Vec<Vec<Example>>,
    program: Program,
) -> Result<(Option<Failure>, usize)> {
    let (budget, total, mut done) = (problem.cx.budget, files.iter().map(Vec::len).sum(), 0);
    for file in files {
        budget
            .check()
            .map_err(|error| error.and(format!("the first {done} positions were right")))?;
        budget.report("positions", done, Some(total));
        if let Some(failure) = problem.run(file.clone(), program)? {
            let failure = shrink::fewer(failure, &mut |examples| problem.run(examples, program))?;
            let before = file.iter().position(|it| Some(it) == failure.examples.last());
            return Ok((Some(failure), done + before.map_or(file.len(), |before| before + 1)));
        }
        done += file.len();
    }
    Ok((None, done))
}

/// How much of a wrong output is kept.
const LINES_SHOWN: usize = 200;

impl Problem<'_> {
    fn run(&mut self, mut examples: Vec<Example>, program: Program) -> Result<Option<Failure>> {
        let (input, answers) = self.file(&mut examples)?;
        let expected = answers.into_iter().map(|it| it.1).collect::<String>().trim().to_owned();
        let got = match program(&input)? {
            Ok(printed) if printed.split_whitespace().eq(expected.split_whitespace()) => {
                return Ok(None);
            }
            Ok(printed) => printed.trim().lines().take(LINES_SHOWN).map(abridged).join("\n"),
            Err(failure) => failure,
        };
        Ok(Some(Failure { examples, input, expected, got }))
    }

    fn check(&mut self, failure: Option<Failure>, checked: usize) -> Result<Check> {
        let Some(Failure { examples, input, expected, got }) = failure else {
            return Ok(Check::new(None, &self.cx.justification(), checked as u64));
        };
        let (last, of) = (
            &examples[examples.len() - 1],
            if self.show.contains(&Show::Winner) { Measure::Outcome } else { Measure::Value },
        );
        self.enter(last)?;
        let (options, has_more_options) = match (&examples[..], &last.sum[..]) {
            ([_], [only]) => options(&mut self.planner, only, of, None, self.cx)?,
            _ => Default::default(),
        };
        let (position, parameters) =
            (examples.iter().map(|it| self.position(it)).join("; "), self.settings(last));
        let wrong = Counterexample {
            position,
            expected,
            got,
            options,
            has_more_options,
            parameters,
            input: Some(input),
        };
        Ok(Check::new(Some(wrong), &self.cx.justification(), checked as u64))
    }
}
