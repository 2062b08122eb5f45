//! Test files for a judge.

use std::path::Path;

use grundy_core::{Error, ErrorKind, Nat, Result, Winner};
use grundy_input::Note;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::cases::Cases;
use super::problem::Problem;
use super::terms::{Example, Judge, Sampling};
use crate::questions::batch::template::{Case, Item};
use crate::{Justification, Record, Session, Show, Source, save};

/// A file gets no more cases once it has so many numbers, unless their number was asked for.
const FULL: usize = 200_000;
const MOST_FILES: usize = 10_000;
const MOST_CASES: usize = 1_000_000;

/// A judge's test files, from the smallest to the largest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tests {
    /// The files.
    pub files: Vec<TestFile>,
    /// How many cases the first player wins, how many the second, and how many are drawn.
    pub winners: [usize; 3],
    /// What the answers rest on.
    pub justification: Justification,
}

/// One input, and the right output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct TestFile {
    pub input: String,
    pub answers: String,
    pub cases: usize,
}

impl Tests {
    /// Writes `1.in`, `1.ans` and so on. A file that is there with other contents is an error, and then
    /// nothing is written.
    pub fn save(&self, folder: &Path) -> Result<()> {
        let named = self.files.iter().zip(1..).flat_map(|(file, number)| {
            [("in", &file.input), ("ans", &file.answers)]
                .map(|(ending, text)| (folder.join(format!("{number}.{ending}")), text))
        });
        if let Some((path, _)) = named.clone().find(|(path, text)| {
            path.exists() && std::fs::read(path).ok().as_deref() != Some(text.as_bytes())
        }) {
            return Err(Error::input("it has other contents, which would be lost; name another folder, or empty this one").at(path.display()));
        }
        std::fs::create_dir_all(folder).map_err(|cause| Error::io(folder.display(), &cause))?;
        named.into_iter().try_for_each(|(path, text)| save(&path, text.as_bytes()))
    }
}

impl Session {
    /// Tests whose components lie in the `ranges`. The setting of a parameter that is read is its range.
    pub fn tests(
        &self,
        game: impl Into<Source>,
        ranges: &[impl AsRef<str>],
        judge: &Judge,
        sampling: &Sampling,
    ) -> Result<Tests> {
        let record = Record::default();
        let mut cases =
            Cases::new(self, Problem::open(self, game.into(), judge, &record)?, ranges, sampling)?;
        let each = sampling.cases.unwrap_or(if cases.problem.has_count() { 100 } else { 1 });
        let count = sampling.files.unwrap_or(if each == 1 { 40 } else { 10 });
        if !(1..=MOST_FILES).contains(&count) || !(1..=MOST_CASES).contains(&each) {
            return Err(Error::input(format!(
                "there are from 1 to {MOST_FILES} files, of 1 to {MOST_CASES} cases"
            )));
        }
        let (mut files, mut winners) = (Vec::new(), [0; 3]);
        for mut examples in
            Schedule::new(&mut cases, sampling.cases.is_none()).files(count, each)?
        {
            let (input, answers) = cases.problem.file(&mut examples)?;
            self.budget.reserve(input.len())?;
            answers.iter().for_each(|(winner, _)| winners[*winner as usize] += 1);
            files.push(TestFile {
                input,
                cases: answers.len(),
                answers: answers.into_iter().map(|it| it.1).collect(),
            });
        }
        let [first, second, _] = winners;
        if cases.problem.show.contains(&Show::Winner)
            && 5 * first.min(second) < first + second
            && first + second >= 10
        {
            let rare = if first < second { "first" } else { "second" };
            self.notes.send(Note::Warning(format!(
                "few wins for the {rare} player were found in the ranges"
            )));
        }
        Ok(Tests { files, winners, justification: cases.problem.cx.justification() })
    }
}

impl Problem<'_> {
    /// The input for some cases, and their answers. Those that it cannot hold together are left out.
    pub(super) fn file(
        &mut self,
        examples: &mut Vec<Example>,
    ) -> Result<(String, Vec<(Winner, String)>)> {
        for _ in 0..4 {
            let Some(input) = self.write(examples) else { break };
            let count = examples.len();
            examples.retain(|example| !matches!(self.enter(example), Err(error) if error.kind() == ErrorKind::Input));
            if examples.len() == count {
                return Ok((
                    input,
                    examples.iter().map(|example| self.answer(example)).try_collect()?,
                ));
            }
        }
        Err(Error::input("the layout cannot hold the cases together"))
    }

    /// Whether the cases of a file have some parameters in common.
    pub(super) fn shares(&self) -> bool {
        let answered = self.round.walk().find_map(|item| match item {
            Item::Cases(_, case @ Case { is_answered: true, .. }) => Some(case),
            _ => None,
        });
        answered.is_some_and(|case| case.parameters() != self.read)
    }
}

/// Decides which cases go in which file.
pub struct Schedule<'s, 'a> {
    cases: &'s mut Cases<'a>,
    limits_size: bool,
    seen: FxHashSet<Example>,
    /// How many cases have been made, and the last loss.
    made: usize,
    loss: Option<Example>,
}

impl<'s, 'a> Schedule<'s, 'a> {
    pub fn new(cases: &'s mut Cases<'a>, limits_size: bool) -> Self {
        Self { cases, limits_size, seen: FxHashSet::default(), made: 0, loss: None }
    }

    /// Files that grow in the first half, and are of full size in the second.
    pub fn files(mut self, count: usize, each: usize) -> Result<Vec<Vec<Example>>> {
        let cx = self.cases.problem.cx;
        // The search for a pattern, if one is needed, is not to be cut short.
        self.cases.draw(1.0, None)?;
        let [mut small, mut large] = self.edges()?;
        small.truncate((count * each / 3).max(1));
        large.truncate(count * each / 4);
        let (shares, mut files) = (self.cases.problem.shares(), Vec::new());
        let first =
            small.len().div_ceil(each).min(count) - usize::from(!small.is_empty() && each > 1);
        for index in 0..count {
            cx.budget.report("files", index, Some(count));
            let scale = if count == 1 {
                1.0
            } else {
                2.0 * (index + 1).saturating_sub(first) as f64 / (count - first + 1) as f64
            };
            let is_late = large.len() > (count - index - 1) * each;
            let edges =
                if is_late && (small.is_empty() || index > 0) { &mut large } else { &mut small };
            let (mut file, mut numbers) = (edges.drain(..each.min(edges.len())).collect_vec(), 0);
            file.extend(
                large.drain(..(each - file.len()).min(if is_late { large.len() } else { 0 })),
            );
            if shares && let Some(first) = file.first().cloned() {
                file.retain(|it| it.parameters == first.parameters);
            }
            numbers += file.iter().map(Example::numbers).sum::<usize>();
            while file.len() < each && !(self.limits_size && numbers >= FULL) {
                let scale = if count == 1 { 2.0 * self.cases.random.f64() } else { scale };
                let next = self.next(scale.min(1.0), file.first().filter(|_| shares))?;
                cx.budget.reserve(64 * next.numbers())?;
                numbers += next.numbers();
                file.push(next);
            }
            self.cases.random.shuffle(&mut file);
            files.push(file);
        }
        Ok(files)
    }

    /// The small cases that solutions get wrong, and the greatest ones.
    fn edges(&mut self) -> Result<[Vec<Example>; 2]> {
        let (cases, most) = (&mut *self.cases, usize::MAX);
        let [least, one, two] = [0u8, 1, 2].map(Nat::from);
        let small = [(0, &least), (2, &one), (3, &one), (2, &two)]
            .map(|(count, number)| cases.uniform(count, Some(number)));
        let large = [None, Some(&one), Some(&least)].map(|number| cases.uniform(most, number));
        let (small, large) = (
            [small.into(), cases.exceptions()?].concat(),
            [large.into(), vec![cases.uniform(1, None)]].concat(),
        );
        let mut kept = |examples: Vec<Example>| {
            let judged =
                examples.into_iter().map(|example| cases.judged(example, cases.problem.cx));
            judged
                .flatten_ok()
                .map_ok(|it| it.0)
                .filter_ok(|it| self.seen.insert(it.clone()))
                .collect::<Result<Vec<_>>>()
        };
        Ok([kept(small)?, kept(large)?])
    }

    /// In turn: a loss, a miss by one, a loss, a miss by 2^32, a loss and any win.
    fn next(&mut self, scale: f64, share: Option<&Example>) -> Result<Example> {
        let (step, cases) = (self.made % 6, &mut *self.cases);
        let is_balanced = !cases.problem.show.contains(&Show::Score);
        self.made += 1;
        let fits = |loss: &Example| share.is_none_or(|it| it.parameters == loss.parameters);
        if let (Some(loss), 1 | 3) = (self.loss.take().filter(fits), step) {
            for by in [1 << 32, 1].into_iter().skip(usize::from(step == 1)) {
                if let Some(miss) = cases
                    .near_miss(&loss, by)?
                    .filter(|it| fits(it) && self.seen.insert(it.clone()))
                {
                    return Ok(miss);
                }
            }
        }
        let (wanted, mut best) = (if step % 2 == 0 { Winner::Second } else { Winner::First }, None);
        for _ in 0..6 {
            let (mut example, mut winner) = cases.draw(scale, share)?;
            // Draws are neither player's, and so take every third turn of the second's.
            let is_wanted =
                |winner| !is_balanced || winner == wanted || winner == Winner::Draw && step > 3;
            if !is_wanted(winner)
                && wanted == Winner::Second
                && let Some(loss) = cases.loss_near(&example)?.filter(fits)
            {
                (example, winner) = (loss, wanted);
            }
            let merit = (is_wanted(winner), !self.seen.contains(&example));
            self.loss = (winner == Winner::Second).then(|| example.clone()).or(self.loss.take());
            best = best.filter(|(known, _)| *known >= merit).or(Some((merit, example)));
            if merit == (true, true) {
                break;
            }
        }
        let example = best.map(|it| it.1).unwrap_or_default();
        self.seen.insert(example.clone());
        Ok(example)
    }
}
