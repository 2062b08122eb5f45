//! A table to guess from.

use grundy_core::{Budget, Int, Result};
use grundy_lang::ir::Op;
use grundy_lang::{Formula, Value};
use itertools::Itertools;
use smallvec::SmallVec;

use grundy_lang::term::Term;

/// The entry of a position whose mover wins at once.
pub const NO_VALUE: i64 = -1;

pub(super) type Point = SmallVec<[usize; 4]>;

/// The entries of every position whose arguments are all below `side`, the last running fastest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// The names of the arguments.
    pub args: Vec<String>,
    /// How many values each takes.
    pub side: usize,
    /// Values, or for outcomes 0 where the mover loses and 1 where not.
    pub entries: Vec<i64>,
    /// Whether they are outcomes.
    pub is_outcome: bool,
    /// What a formula for it is called.
    pub(super) name: String,
    /// For each entry whether a formula must give it, unless it must give all.
    wanted: Option<Vec<bool>>,
}

/// Where one argument has a small value, or equals another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Region {
    Axis(usize, usize),
    Diagonal(usize, usize),
}

impl Region {
    pub(super) fn holds(self, point: &[usize]) -> bool {
        match self {
            Self::Axis(arg, at) => point[arg] == at,
            Self::Diagonal(arg, other) => point[arg] == point[other],
        }
    }
}

impl Sample {
    /// Fewer wanted entries than this would fit too much.
    pub const FEWEST_WANTED: usize = 16;

    pub(crate) fn is_score(&self) -> bool {
        self.name == "score"
    }

    /// A table of `side` to the power of the number of `args` entries.
    pub fn new(args: Vec<String>, side: usize, entries: Vec<i64>, is_outcome: bool) -> Self {
        assert_eq!(entries.len(), side.pow(args.len() as u32));
        let name = if is_outcome { "losing" } else { "value" }.into();
        Self { args, side, entries, is_outcome, name, wanted: None }
    }

    /// The table of which a formula need give only the entries that are `wanted`.
    #[must_use]
    pub fn only(self, wanted: Vec<bool>) -> Self {
        assert_eq!(wanted.len(), self.entries.len());
        Self { wanted: wanted.contains(&false).then_some(wanted), ..self }
    }

    /// This table with another name for its formula.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Whether a formula must give the `index`-th entry.
    pub fn is_wanted(&self, index: usize) -> bool {
        self.wanted.as_ref().is_none_or(|wanted| wanted[index])
    }

    /// The entries that a formula must give, with their indexes.
    pub fn wanted(&self) -> impl DoubleEndedIterator<Item = (usize, i64)> + Clone {
        self.entries.iter().copied().enumerate().filter(|&(index, _)| self.is_wanted(index))
    }

    /// The arguments of the `index`-th entry.
    pub fn point(&self, mut index: usize) -> SmallVec<[usize; 4]> {
        let mut point = Point::from_elem(0, self.args.len());
        for arg in point.iter_mut().rev() {
            (*arg, index) = (index % self.side, index / self.side);
        }
        point
    }

    /// The index of the first entry that a formula does not give, or at which it fails.
    pub fn first_misfit(&self, formula: &Formula, budget: &Budget) -> Result<Option<usize>> {
        for (index, entry) in self.wanted() {
            let fits = match formula.at(self.point(index).into_iter().map(Int::from), budget) {
                Ok(Value::Int(value)) => value == entry.into(),
                Ok(losing) => losing.truth() == (entry == 0),
                Err(error) if error.kind() == grundy_core::ErrorKind::Input => false,
                Err(error) => return Err(error),
            };
            if !fits {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn index(&self, point: &[usize]) -> Option<usize> {
        let step = |index, &arg: &usize| (arg < self.side).then(|| index * self.side + arg);
        point.iter().try_fold(0, step)
    }

    pub(super) fn get(&self, point: &[usize]) -> Option<i64> {
        self.index(point).map(|index| self.entries[index])
    }

    /// The wanted points with their entries, farthest first, as a wrong guess shows soonest there.
    pub(super) fn backwards(&self) -> impl Iterator<Item = (Point, i64)> + Clone {
        self.wanted().rev().map(|(index, entry)| (self.point(index), entry))
    }

    /// A table of other arguments, named after this one, whose entries `entry` gives.
    pub(super) fn derive(
        &self,
        suffix: &str,
        args: Vec<String>,
        side: usize,
        entry: impl Fn(Point) -> i64,
    ) -> Self {
        let (name, is_outcome) = (self.name.clone() + suffix, self.is_outcome);
        let mut derived = Self { args, side, entries: Vec::new(), is_outcome, name, wanted: None };
        let count = side.pow(derived.args.len() as u32);
        derived.entries = (0..count).map(|index| entry(derived.point(index))).collect();
        derived
    }

    /// The first half as guessers are to see it, in turn. Where only some entries are wanted, they
    /// see the others as a help, then not at all, and at last as wanted too.
    pub(super) fn first_halves(&self) -> Vec<Self> {
        let entry = |point: Point| self.get(&point).unwrap_or_default();
        let whole = self.derive("", self.args.clone(), self.side / 2, entry);
        if self.wanted.is_none() {
            return vec![whole];
        }
        let is_wanted =
            |index| self.index(&whole.point(index)).is_some_and(|at| self.is_wanted(at));
        let some = whole.clone().only((0..whole.entries.len()).map(is_wanted).collect());
        let typical = some.backwards().filter(|(point, _)| some.is_typical(point));
        if some.wanted.is_none() || typical.count() < Self::FEWEST_WANTED {
            return vec![whole];
        }
        let blank = |(index, &entry)| if some.is_wanted(index) { entry } else { 1 };
        let entries = some.entries.iter().enumerate().map(blank).collect();
        vec![some.clone(), Self { entries, ..some }, whole]
    }

    /// Exceptions must have all their arguments below this.
    pub(super) fn near(&self) -> usize {
        (self.side / 4).min(64)
    }

    /// Whether no exception, axis or diagonal could be at this point.
    pub(super) fn is_typical(&self, point: &[usize]) -> bool {
        point.iter().any(|&arg| arg >= self.near())
            && !self.regions().any(|region| region.holds(point))
    }

    pub(super) fn regions(&self) -> impl Iterator<Item = Region> {
        let args = 0..if self.args.len() > 1 { self.args.len() } else { 0 };
        let axes = (0..2).cartesian_product(args.clone()).map(|(at, arg)| Region::Axis(arg, at));
        axes.chain(args.tuple_combinations().map(|(other, arg)| Region::Diagonal(arg, other)))
    }

    /// An entry as a formula writes it.
    pub(super) fn write(&self, entry: impl Into<Int>) -> Term {
        if self.is_outcome { entry.into().is_zero().into() } else { entry.into().into() }
    }

    /// The condition that the arguments are those of a point.
    pub(super) fn at_point(&self, point: &[impl Clone + Into<Int>]) -> Term {
        let pairs = self.args.iter().zip(point);
        Term::all(pairs.map(|(name, at)| Term::from(name).equals(at.clone().into())))
    }

    /// Whether `predict` gives every typical entry.
    pub(super) fn follows(
        &self,
        predict: impl Fn(&[usize]) -> Option<i64>,
        budget: &Budget,
    ) -> Result<bool> {
        for (point, entry) in self.backwards() {
            budget.spend(16)?;
            if predict(&point) != Some(entry) && self.is_typical(&point) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `body`, except under some conditions and at some points, which are in order.
    pub(super) fn with_cases(
        &self,
        mut cases: Vec<(Term, Term)>,
        points: &[(Point, i64)],
        body: Term,
    ) -> Term {
        let entries = points.iter().map(|&(_, entry)| entry).unique().collect_vec();
        match (&self.args[..], points.last()) {
            ([name], Some((last, _))) if entries.len() > 2 && last[0] < 4 * points.len() => {
                let listed = Term::from(name).look_up(&self.entries[..=last[0]]);
                cases.push((Term::from(name).op(Op::AtMost, last[0]), listed));
            }
            _ => cases.extend(entries.into_iter().map(|entry| {
                let same = points.iter().filter(|point| point.1 == entry).map(|(point, _)| point);
                let condition = match &self.args[..] {
                    [name] => Term::from(name).among(&same.map(|point| point[0]).collect_vec()),
                    _ => Term::any(same.map(|point| self.at_point(point))),
                };
                (condition, self.write(entry))
            })),
        }
        let same_value = cases.chunk_by(|a, b| a.1 == b.1);
        same_value.rfold(body, |rest, run| {
            let condition = Term::any(run.iter().map(|case| case.0.clone()));
            Term::choose(condition, run[0].1.clone(), rest)
        })
    }
}

/// A point as a sentence names it.
pub(super) fn describe_point(point: &[impl std::fmt::Display]) -> String {
    if let [only] = point { only.to_string() } else { format!("({})", point.iter().join(", ")) }
}
