//! Positions with lists, drawn at random in many shapes and solved, as examples for a formula.

use grundy_core::{
    Arg, ArgType, Budget, Component, Error, ErrorKind, Halt, Moves, Nat, Need, Result, Side,
};
use grundy_patterns::synthesis::{Datum, Example, Problem};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::scale::constants;
use super::text::RuleText;
use super::{Subject, Tables};
use crate::{Context, Measure, Obstacle, Rules};

/// The most entries in a list, and the largest number.
pub type Shape = (usize, i64);

/// The shapes that a formula is fitted to, and those of other kinds that then confirm it: longer
/// lists of small entries, and short lists of large ones.
pub const FITTED: [Shape; 12] = [
    (2, 6),
    (3, 4),
    (4, 4),
    (3, 9),
    (5, 3),
    (6, 2),
    (4, 7),
    (5, 5),
    (7, 3),
    (8, 2),
    (6, 6),
    (5, 12),
];
pub const CONFIRMING: [Shape; 14] = [
    (1, 300),
    (2, 20),
    (3, 16),
    (4, 8),
    (6, 4),
    (10, 2),
    (2, 70),
    (3, 35),
    (4, 18),
    (9, 4),
    (13, 2),
    (7, 8),
    (20, 2),
    (12, 12),
];
/// The most letters between two, and the most options of a position that are looked at.
const LETTERS: usize = 26;
const OPTIONS: usize = 256;

pub struct Sampler<'a> {
    pub tables: &'a mut dyn Tables,
    subject: Subject,
    letters: Vec<char>,
    random: fastrand::Rng,
    seen: FxHashSet<Component>,
    /// The shapes that took too long, as would any larger.
    too_large: Vec<Shape>,
    /// Positions that are not given, but that a move from a given one leads to.
    pub fringe: Vec<Example>,
    /// Numbers at which the rules change, which chance alone would seldom hit.
    pub landmarks: Vec<i64>,
}

/// The problem of a table, with no examples yet.
pub fn problem(rules: &Rules, subject: Subject, text: Option<&RuleText>) -> Problem {
    let args =
        rules.forms[subject.form].args.iter().map(|(name, holds)| (name.to_string(), *holds));
    let mut problem = Problem::new(args.collect(), subject.of == Measure::Outcome);
    problem.is_score = subject.of == Measure::Score;
    if subject.has_lists(rules) {
        problem.letters = letters(rules).into_iter().sorted().collect();
    }
    problem.constants = text.map_or(Vec::new(), |text| constants(&text.program));
    problem
        .constants
        .retain(|&it| !rules.ruleset.alphabet().chars().any(|letter| letter as i64 == it));
    problem
}

/// The letters that the rules speak of, and after them those between, as in `'a' <= x <= 'z'`.
fn letters(rules: &Rules) -> Vec<char> {
    let named = rules.ruleset.alphabet().chars().sorted().collect_vec();
    let spans =
        named.iter().tuple_windows().filter(|(a, b)| a.is_alphanumeric() && b.is_alphanumeric());
    let between = spans.flat_map(|(&a, &b)| (a..b).take(LETTERS)).filter(|it| it.is_alphanumeric());
    named.iter().copied().chain(between).unique().collect()
}

pub fn inputs(position: &Component) -> Option<Vec<Datum>> {
    let small = |number: &Nat| i64::try_from(number).ok();
    let datum = |arg: &Arg| match arg {
        Arg::Number(number) => small(number).map(Datum::Number),
        Arg::List(entries) => entries.iter().map(small).collect::<Option<_>>().map(Datum::List),
        _ => None,
    };
    position.args().iter().map(datum).collect()
}

/// What the first `most` moves of a piece leave.
pub fn options(
    rules: &Rules,
    from: &Component,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Component>>> {
    if !rules.has_start() && rules.ruleset.pieces(from, budget)?.is_some() {
        return Err(Error::input("the component stands for pieces, and has no moves of its own"));
    }
    let mut all = Vec::new();
    Moves::run(
        budget,
        Need::Some,
        |moves| rules.ruleset.moves_of(Side::Left, from, moves),
        |_, to| {
            all.push(to.to_vec());
            if all.len() < most { Ok(()) } else { Err(Halt::Enough) }
        },
    )?;
    Ok(all)
}

/// `None` where the rules fail, as they may at a position that no one would ask about.
pub fn unless_invalid<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Cycle) => Ok(None),
        result => result.map(Some),
    }
}

impl<'a> Sampler<'a> {
    pub fn new(tables: &'a mut dyn Tables, subject: Subject, seed: u64) -> Self {
        let (letters, random) = (letters(tables.rules()), fastrand::Rng::with_seed(seed));
        let (seen, too_large, fringe, landmarks) = Default::default();
        Self { tables, subject, letters, random, seen, too_large, fringe, landmarks }
    }

    /// Up to `count` new positions of each shape and the losses that they lead to, with so much
    /// `work` for each shape.
    pub fn examples(
        &mut self,
        shapes: &[Shape],
        count: usize,
        work: u64,
        cx: Context,
    ) -> Result<Vec<Example>> {
        let mut all = Vec::new();
        for &(length, height) in shapes {
            let height = if self.letters.is_empty() {
                height
            } else {
                height.min(self.letters.len() as i64)
            };
            if self.too_large.iter().any(|large| large.0 <= length && large.1 <= height) {
                continue;
            }
            let solved = cx.allowing(work, |cx| {
                let mut positions = self.positions((length, height), count, cx.budget)?;
                positions.sort_by_cached_key(|it| {
                    it.numbers().map(|number| number + 1u8).product::<Nat>()
                });
                positions.into_iter().try_for_each(|position| self.solve(position, &mut all, cx))
            });
            match Obstacle::catch(solved)? {
                Ok(()) => {}
                Err(Obstacle::NoPattern(error)) => return Err(error),
                Err(_) => self.too_large.push((length, height)),
            }
            if cx.budget.check().is_err() {
                break;
            }
        }
        Ok(all)
    }

    /// Up to `count` given positions of a shape. Those of a later form are reached by play.
    pub fn positions(
        &mut self,
        shape: Shape,
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<Component>> {
        let mut all = Vec::new();
        for _ in 0..16 * count {
            budget.spend(1024)?;
            let (first, rules) = (self.draw(shape), self.tables.rules());
            let is_typed = rules.ruleset.notation().is_none_or(|it| it.check(&first).is_ok());
            if is_typed && unless_invalid(rules.is_given(&first, budget))? == Some(true) {
                all.extend(unless_invalid(self.play_on(first, budget))?.flatten());
            }
            if all.len() == count {
                break;
            }
        }
        Ok(all)
    }

    /// A position of the subject's form that a few moves lead to.
    fn play_on(&mut self, mut at: Component, budget: &Budget) -> Result<Option<Component>> {
        let (rules, form) = (self.tables.rules(), self.subject.form);
        for step in 0..8 {
            if at.form() == form && (step == 0 || self.random.u8(..3) > 0) {
                return Ok(Some(at));
            }
            let next = match rules.ruleset.pieces(&at, budget)? {
                Some(pieces) => pieces.into_iter().map(|(piece, _)| piece).collect(),
                None => options(rules, &at, OPTIONS, budget)?.concat(),
            };
            let Some(next) = self.random.choice(next) else { break };
            at = next.single().into_owned();
        }
        Ok(None)
    }

    /// A position of the first form. Its lists are in the styles that statements ask for.
    fn draw(&mut self, (longest, height): Shape) -> Component {
        let Self { random, letters, tables, landmarks, .. } = self;
        let mut length = random.usize(..=longest).max(random.usize(..=longest));
        let low = random.i64(0..=1);
        let args = tables.rules().forms[0].args.iter().map(|(_, holds)| {
            if *holds == ArgType::Number {
                let most = if random.bool() { height } else { length as i64 };
                return Arg::Number((random.i64(low.min(most)..=most) as u64).into());
            }
            let pool = match (&letters[..], random.u8(..4)) {
                ([], 0) => (0..3).map(|_| random.i64(low..=height)).collect(),
                ([], 1) => {
                    let near = landmarks.iter().flat_map(|it| it - 1..=it + 1);
                    near.filter(|it| (height / 4..=height).contains(it)).collect()
                }
                ([], _) => Vec::new(),
                (_, 0) => {
                    random.choose_multiple(letters.iter().map(|&it| it as i64), height as usize)
                }
                // Those between may not be given, so some pools have only the first few.
                _ => letters
                    .iter()
                    .take(random.usize(2..=height.max(2) as usize))
                    .map(|&it| it as i64)
                    .collect(),
            };
            let entry =
                |_| random.choice(&pool).copied().unwrap_or_else(|| random.i64(low..=height));
            let mut entries = (0..length).map(entry).collect_vec();
            match random.u8(..12) {
                0 => entries.sort_unstable(),
                1 => entries.sort_unstable_by(|a, b| b.cmp(a)),
                2 => entries = entries.into_iter().sorted().dedup().collect(),
                3 => entries = entries.into_iter().unique().collect(),
                4 => entries.dedup(),
                5 if letters.is_empty() && length as i64 <= height => {
                    entries = (low..).take(length).collect();
                    random.shuffle(&mut entries);
                }
                _ => {}
            }
            length = if random.bool() { entries.len() } else { random.usize(..=longest) };
            Arg::List(entries.into_iter().map(|entry| (entry as u64).into()).collect())
        });
        Component::new(0, args.collect_vec())
    }

    /// Adds a position, and an option of it that loses, as losses may be too rare to be drawn.
    fn solve(&mut self, position: Component, all: &mut Vec<Example>, cx: Context) -> Result<()> {
        if self.seen.contains(&position) || self.add(&position, all, cx)?.is_none() {
            return Ok(());
        }
        let rules = self.tables.rules();
        if rules.ruleset.pieces(&position, cx.budget)?.is_some() {
            return Ok(());
        }
        let options =
            unless_invalid(options(rules, &position, OPTIONS, cx.budget))?.into_iter().flatten();
        let is_alike = |to: &Component| to.form() == position.form() && to.copies().is_one();
        let options = options
            .filter_map(|to| to.into_iter().exactly_one().ok())
            .filter(is_alike)
            .collect_vec();
        let mut wanted = Vec::from_iter(self.random.choice(&options));
        for option in &options {
            if self.entry(option, cx)? == Some(0) {
                wanted.push(option);
                break;
            }
        }
        for option in wanted {
            if !self.seen.contains(option) {
                self.add(option, all, cx)?;
            }
        }
        Ok(())
    }

    fn entry(&mut self, position: &Component, cx: Context) -> Result<Option<i64>> {
        let entry = unless_invalid(self.tables.entry(self.subject, position.clone(), cx))?;
        Ok(entry.and_then(|entry| entry.try_into().ok()))
    }

    fn add(
        &mut self,
        position: &Component,
        all: &mut Vec<Example>,
        cx: Context,
    ) -> Result<Option<()>> {
        let Some((inputs, entry)) = inputs(position).zip(self.entry(position, cx)?) else {
            return Ok(None);
        };
        let is_given =
            unless_invalid(self.tables.rules().is_given(position, cx.budget))? == Some(true);
        (if is_given { all } else { &mut self.fringe }).push(Example::new(inputs, entry));
        self.seen.insert(position.clone());
        Ok(Some(()))
    }
}
