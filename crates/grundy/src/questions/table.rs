//! The entries of a range, stored or summed up.

use std::ops::RangeInclusive;

use grundy_core::{Budget, Convention, Error, Nat, Result, SparseSpace, Totals, Winner};
use grundy_partizan::OutcomeClass;

use super::check::options;
use crate::fill::{Sink, fill, row_ends};
use crate::{Cell, Justification, Measure, Position, Rules, Session};
use crate::{Range, Record};

/// The marks of cells that are no small number.
const APART: u32 = u32::MAX;
const WINS: u32 = APART - 1;
const DRAW: u32 = APART - 2;
const FIRST_CLASS: u32 = DRAW - 4;

/// The values or outcomes of a range of components.
pub struct Table {
    rules: Rules,
    range: Range,
    measure: Measure,
    cells: Vec<u32>,
    apart: Vec<Cell>,
    justification: Justification,
}

/// A table in a few numbers. An outcome counts as 0 for P and 1 for N; a win at once,
/// a draw or an infinite value is only a row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// What was measured.
    pub measure: Measure,
    /// The number of rows.
    pub count: u64,
    /// The largest entry.
    pub max: Nat,
    /// The first component that has it.
    pub argmax: String,
    /// The number of entries that are 0.
    pub zeros: u64,
    /// The number of draws, or of infinite values.
    pub endless: u64,
    /// The sum of the entries.
    pub sum: Nat,
    /// The rare heaps among them, in a game whose moves split a heap in two.
    pub sparse_space: Option<SparseSpace>,
    /// What they rest on.
    pub justification: Justification,
    /// A copy of `justification`.
    #[deprecated = "use `justification`"]
    pub grounds: Justification,
}

impl Table {
    /// What the cells hold.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// What the cells rest on.
    pub fn justification(&self) -> &Justification {
        &self.justification
    }

    /// The former name of [`justification`](Self::justification).
    #[deprecated = "use `justification`"]
    pub fn grounds(&self) -> &Justification {
        &self.justification
    }

    /// The components as they are typed, with the last number running fastest.
    pub fn positions(&self) -> impl Iterator<Item = String> {
        self.range.iter().map(|component| self.rules.show(&component))
    }

    /// The entry of each of the [positions](Self::positions).
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut apart = self.apart.iter().cloned();
        self.cells.iter().filter_map(move |&cell| match (self.measure, cell) {
            (_, APART) => apart.next(),
            (_, WINS) => Some(Cell::Wins),
            (_, DRAW) => Some(Cell::Outcome(Winner::Draw)),
            (_, FIRST_CLASS..) => {
                Some(Cell::Class(OutcomeClass::ALL[(cell - FIRST_CLASS) as usize]))
            }
            (Measure::Outcome, _) => Some(Cell::Outcome(Winner::first_if(cell != 0))),
            _ => Some(Cell::Value(cell.into())),
        })
    }

    /// The place of each of the [positions](Self::positions) in the box around them.
    pub(crate) fn places(&self) -> impl Iterator<Item = u64> {
        (0..self.cells.len() as u64).map(|index| self.range.run(index).0)
    }

    /// The spans of the numbers that vary. There are none where the positions are no box: in lists
    /// of several lengths, or where `given` leaves gaps.
    pub fn spans(&self) -> Vec<RangeInclusive<Nat>> {
        self.range.spans().into_iter().map(|(_, span)| span).collect()
    }

    /// The spans of the rows and of the columns, if exactly two numbers vary.
    pub fn grid(&self) -> Option<[RangeInclusive<Nat>; 2]> {
        self.spans().try_into().ok()
    }
}

impl Session {
    /// The table over a range such as `0..20,0..20` or `[0..5]*1..4`; with no words, over a small one
    /// from 0. It leaves out the positions that are not `given`.
    pub fn table(
        &self,
        rules: Rules,
        range: &[impl AsRef<str>],
        measure: Measure,
    ) -> Result<Table> {
        let range = Range::parse(&rules, range, &self.budget)?;
        let record = Record::default();
        let (mut planner, cx) = self.resume(rules, &record)?;
        let measure = planner.games.rules[0].measure(measure, cx.play);
        let mut rows = Rows { cells: Vec::new(), apart: Vec::new(), budget: &self.budget };
        let count = self.budget.room_for(&range.count(), size_of::<u32>(), "rows")?;
        self.budget.grow(&mut rows.cells, count)?;
        fill(&mut planner, 0, &range, measure, &mut rows, cx)?;
        let (Rows { cells, apart, .. }, rules) = (rows, planner.games.rules.0.remove(0));
        Ok(Table { rules, range, measure, cells, apart, justification: cx.justification() })
    }

    /// How many rows the [table](Self::table) of a range has.
    pub fn rows(&self, rules: &Rules, range: &[impl AsRef<str>]) -> Result<Nat> {
        Ok(Range::parse(rules, range, &self.budget)?.count())
    }

    /// The first options of a component, each with its entry in a table; and whether there are more,
    /// or they are out of reach.
    pub fn options(
        &self,
        rules: Rules,
        component: &[impl AsRef<str>],
        measure: Measure,
    ) -> Result<(Vec<(String, Cell)>, bool)> {
        let (mut position, record) = (Position::default(), Record::default());
        position.add(rules, component, self)?;
        let [(_, component)] = &position.summands[..] else {
            return Err(Error::input("options are listed for one component"));
        };
        let (mut planner, cx) = self.plan(position.games, &record)?;
        let measure = planner.games.rules[0].measure(measure, cx.play);
        options(&mut planner, component, measure, None, cx)
    }

    /// The summary of a [table](Self::table), which is not stored.
    #[expect(deprecated, reason = "the old field is still filled")]
    pub fn summary(
        &self,
        rules: Rules,
        range: &[impl AsRef<str>],
        measure: Measure,
    ) -> Result<Summary> {
        rules
            .require_impartial("summaries")
            .map_err(|error| error.and("a count gives the losing positions"))?;
        let range = Range::parse(&rules, range, &self.budget)?;
        let record = Record::default();
        let (mut planner, cx) = self.resume(rules, &record)?;
        let measure = planner.games.rules[0].measure(measure, cx.play);
        self.budget.time_for(&(range.count() * 16u8), "the table")?;
        let is_plain = (measure, cx.play) == (Measure::Value, Convention::Normal);
        let heaps = row_ends(&planner.games, 0, &range, cx)
            .filter(|_| is_plain && !planner.games.rules[0].has_start());
        let ruleset = planner.games.rules.ruleset_mut(0);
        let known = heaps.clone().map(|heaps| ruleset.totals(heaps, cx.budget)).transpose()?;
        let mut sums = Sums::default();
        let sparse_space =
            if let Some((heaps, (totals, basis))) = heaps.clone().zip(known.flatten()) {
                cx.rely_on(basis);
                sums = Sums::of(&totals, heaps);
                totals.sparse_space
            } else {
                fill(&mut planner, 0, &range, measure, &mut sums, cx)?;
                let ruleset = planner.games.rules.ruleset_mut(0);
                heaps.map_or(Ok(None), |heaps| ruleset.sparse_space(heaps, cx.budget))?
            };
        let Sums { count, zeros, endless, first, max, sum } = sums;
        let argmax = planner.games.rules[0].show(&range.nth(first.unwrap_or(0)));
        let (justification, grounds) = (cx.justification(), cx.justification());
        Ok(Summary {
            measure,
            count,
            max,
            argmax,
            zeros,
            endless,
            sum,
            sparse_space,
            justification,
            grounds,
        })
    }
}

struct Rows<'a> {
    cells: Vec<u32>,
    apart: Vec<Cell>,
    budget: &'a Budget,
}

impl Sink for Rows<'_> {
    fn cell(&mut self, cell: Cell) -> Result<()> {
        let mark = match &cell {
            Cell::Value(value) => {
                value.try_into().ok().filter(|&small| small < FIRST_CLASS).unwrap_or(APART)
            }
            Cell::Outcome(Winner::Draw) => DRAW,
            Cell::Outcome(winner) => (*winner == Winner::First).into(),
            Cell::Wins => WINS,
            Cell::Class(class) => FIRST_CLASS + *class as u32,
            _ => APART,
        };
        self.cells.push(mark);
        if mark == APART {
            self.budget.reserve(cell.number().map_or(64, |large| size_of_val(large.as_words())))?;
            self.budget.grow(&mut self.apart, 1)?;
            self.apart.push(cell);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Sums {
    count: u64,
    zeros: u64,
    endless: u64,
    sum: Nat,
    max: Nat,
    /// The first row that has the largest entry.
    first: Option<u64>,
}

impl Sums {
    fn of(totals: &Totals, heaps: RangeInclusive<u64>) -> Self {
        Self {
            count: heaps.end() - heaps.start() + 1,
            zeros: totals.zeros,
            endless: 0,
            sum: totals.sum.into(),
            max: totals.max.into(),
            first: Some(totals.argmax - heaps.start()),
        }
    }

    fn add(&mut self, sum: Nat, max: Nat, place: impl FnOnce() -> usize) {
        self.sum += sum;
        if self.first.is_none() || max > self.max {
            (self.max, self.first) = (max, Some(self.count + place() as u64));
        }
    }
}

impl Sink for Sums {
    fn cell(&mut self, cell: Cell) -> Result<()> {
        if cell.is_endless() {
            self.endless += 1;
        } else if let Some(entry) = cell.number() {
            self.zeros += u64::from(entry.is_zero());
            self.add(entry.clone(), entry, || 0);
        }
        self.count += 1;
        Ok(())
    }

    fn row(&mut self, entries: &[u64]) -> Result<()> {
        let (mut sum, mut max) = (0, 0);
        for &entry in entries {
            (sum, max) = (sum + u128::from(entry), entry.max(max));
            self.zeros += u64::from(entry == 0);
        }
        self.add(sum.into(), max.into(), || entries.iter().take_while(|&&e| e < max).count());
        self.count += entries.len() as u64;
        Ok(())
    }

    fn outcomes(&mut self, losses: &[u64], length: usize) -> Result<()> {
        let zeros = losses.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let first_win = || (0..length).position(|at| losses[at / 64] >> (at % 64) & 1 == 0);
        self.add((length - zeros).into(), (zeros < length).into(), || first_win().unwrap_or(0));
        (self.zeros, self.count) = (self.zeros + zeros as u64, self.count + length as u64);
        Ok(())
    }
}
