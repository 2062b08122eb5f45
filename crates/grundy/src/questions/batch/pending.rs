//! The position being read. Where a theorem allows, its heaps are tallied as they arrive, so that
//! a position of any length needs no memory.

use std::sync::LazyLock;

use grundy_core::{
    ArgType, Budget, Component, Convention, Error, Evidence, MAX_ITEMS, Nat, Result, Winner,
};

use super::reply::{Reply, Show};
use crate::evaluate::{Oracle, Tally, values};
use crate::obstacle::optional;
use crate::{Context, Planner, Summand};

/// How many heaps are gathered before they are tallied.
pub(super) const CHUNK: usize = 4096;
/// About the work that a row saves a lone heap, and after how many of those rows are first tried.
const WORK_SAVED: u64 = 500;
const FIRST_TRY: u64 = 256;
static HEAP: LazyLock<Component> = LazyLock::new(|| Component::heap(0u8));

#[derive(Default)]
pub(super) struct Pending {
    /// Single heaps that fit a machine word.
    pub heaps: Vec<u64>,
    pub others: Vec<Summand>,
    /// The game of the next component. There are several only in a sum of graphs.
    pub game: usize,
    /// `None` if positions must be decided whole.
    source: Option<HeapValues>,
    lone: LoneHeaps,
    tally: Tally,
    tallied: usize,
    show: Vec<Show>,
}

/// What gives the values of heaps by the row.
#[derive(Clone, Copy, PartialEq)]
enum HeapValues {
    Theorem,
    /// With the largest heap that it has reached.
    Table(Option<u64>),
}

/// The lone heaps whose winner was asked for, and not their value.
#[derive(Default)]
struct LoneHeaps {
    count: u64,
    largest: u64,
}

impl Pending {
    pub fn new(planner: &mut Planner, show: Vec<Show>, cx: Context) -> Result<Self> {
        let mut pending = Self { show, ..Self::default() };
        pending.change_game(planner, cx).map(|()| pending)
    }

    pub fn change_game(&mut self, Planner { games, .. }: &mut Planner, cx: Context) -> Result<()> {
        let rules = &games.rules[0];
        let tallies =
            cx.play == Convention::Normal || rules.is_pet() && cx.play != Convention::Every;
        let has_heaps = rules.forms[0].is_one(ArgType::Number)
            && !rules.nature.wins_at_once
            && !rules.is_lone();
        let basis = match tallies && has_heaps && self.show == [Show::Winner] && !games.is_loopy() {
            true => games.rules.ruleset_mut(0).row_values(&HEAP, &mut [], cx.budget)?,
            false => None,
        };
        self.source = basis.map(|basis| match basis.evidence {
            Evidence::Theorem => HeapValues::Theorem,
            _ => HeapValues::Table(None),
        });
        self.lone = LoneHeaps::default();
        Ok(())
    }

    fn gathered(&self) -> usize {
        self.heaps.len() + self.others.len()
    }

    /// How many components there are.
    pub fn size(&self) -> usize {
        self.tallied + self.gathered()
    }

    pub fn push(&mut self, component: Component, budget: &Budget) -> Result<()> {
        let is_heap = self.source.is_some() && component.form() == 0 && component.copies().is_one();
        if is_heap && let Ok(heap) = component.number(0).try_into() {
            budget.grow(&mut self.heaps, 1)?;
            self.heaps.push(heap);
        } else {
            budget.grow(&mut self.others, 1)?;
            self.others.push((self.game, component));
        }
        Ok(())
    }

    pub fn check_size(&self) -> Result<()> {
        match self.size() {
            ..=MAX_ITEMS => Ok(()),
            _ => Err(Error::input("the position is over the limit of 10^8 components")),
        }
    }

    /// Tallies what has been gathered, if there is much of it and that can be done.
    pub fn relieve(&mut self, planner: &mut Planner, cx: Context) -> Result<()> {
        if self.source.is_some() && self.gathered() >= CHUNK {
            self.flush(planner, cx)
        } else {
            Ok(())
        }
    }

    /// The largest heap whose value a row gives with no more ado, if rows give any.
    pub fn largest_by_row(&self, planner: &Planner, cx: Context) -> Option<u64> {
        match self.source? {
            HeapValues::Theorem => Some(u64::MAX),
            HeapValues::Table(reached) => reached.filter(|_| !has_patterns(planner, cx)),
        }
    }

    /// Decides the position, and starts the next.
    pub fn reply(&mut self, planner: &mut Planner, cx: Context) -> Result<Reply> {
        if self.show == [Show::Winner] {
            return self.winner(planner, cx).map(Reply::from);
        }
        let sum = self.take_whole(planner, cx)?;
        Reply::of(planner, &sum, &self.show, cx)
    }

    fn winner(&mut self, planner: &mut Planner, cx: Context) -> Result<Winner> {
        let Some(source) = self.source else { return self.decide_whole(planner, cx) };
        // The outcome of a lone component may be far cheaper than its value.
        if source != HeapValues::Theorem && self.size() == 1 {
            match self.heaps.first().copied() {
                None => return self.decide_whole(planner, cx),
                Some(heap) if Some(heap) > self.largest_by_row(planner, cx) => {
                    let winner = self.decide_whole(planner, cx)?;
                    return self.try_rows(heap, planner, cx).map(|()| winner);
                }
                Some(_) => {}
            }
        }
        self.flush(planner, cx)?;
        self.tallied = 0;
        Ok(Winner::first_if(!std::mem::take(&mut self.tally).loses(cx.play)))
    }

    /// Rows answer many lone heaps faster than the planner does. So each time that their number has
    /// doubled, a table of values gets as much work as it would have saved.
    fn try_rows(&mut self, heap: u64, planner: &mut Planner, cx: Context) -> Result<()> {
        let LoneHeaps { count, largest } = &mut self.lone;
        (*count, *largest) = (*count + 1, heap.max(*largest));
        if *count < FIRST_TRY || !count.is_power_of_two() || has_patterns(planner, cx) {
            return Ok(());
        }
        let reach = |cx: Context| heap_values(planner, &mut [*largest], cx);
        if optional(cx.aside(|cx| cx.allowing(*count * WORK_SAVED, reach)))? == Some(true) {
            self.source = Some(HeapValues::Table(Some(*largest)));
        }
        Ok(())
    }

    fn require_given(&self, planner: &Planner, cx: Context) -> Result<()> {
        let rules = planner.rules();
        rules[0].require_heaps_given(&self.heaps, cx.budget)?;
        self.others.iter().try_for_each(|(game, it)| rules[*game].require_given(it, cx.budget))
    }

    fn decide_whole(&mut self, planner: &mut Planner, cx: Context) -> Result<Winner> {
        let sum = self.take_whole(planner, cx)?;
        planner.winner(&sum, cx)
    }

    fn take_whole(&mut self, planner: &Planner, cx: Context) -> Result<Vec<Summand>> {
        self.require_given(planner, cx)?;
        let mut sum = Vec::new();
        cx.budget.grow(&mut sum, self.gathered())?;
        sum.extend(self.heaps.drain(..).map(|heap| (0, Component::heap(heap))));
        sum.append(&mut self.others);
        Ok(sum)
    }

    fn flush(&mut self, planner: &mut Planner, cx: Context) -> Result<()> {
        self.require_given(planner, cx)?;
        self.tallied += self.gathered();
        let Self { heaps, others, source, tally, .. } = self;
        // The largest heap so far goes the long way round, which finds a pattern if it needs one.
        if let Some(HeapValues::Table(reached)) = source
            && let Some(&largest) = heaps.iter().max().filter(|&&it| Some(it) > *reached)
        {
            tally_of(planner, (0, Component::heap(largest)), cx)?;
            *reached = Some(largest);
        }
        let by_rows = *source == Some(HeapValues::Theorem) || !has_patterns(planner, cx);
        if by_rows && heap_values(planner, heaps, cx)? {
            *tally = tally.plus(&Tally::of_pet(heaps));
        } else {
            for &heap in &*heaps {
                tally.add(
                    &values::value(&mut planner.games, 0, &Component::heap(heap), cx)?,
                    &Nat::ONE,
                );
            }
        }
        heaps.clear();
        for other in others.drain(..) {
            *tally = tally.plus(&tally_of(planner, other, cx)?);
        }
        values::rely_on_tally(cx);
        Ok(())
    }
}

/// Replaces heaps by their values, if the game has a quick way.
pub(super) fn heap_values(planner: &mut Planner, heaps: &mut [u64], cx: Context) -> Result<bool> {
    planner.games.row_values(0, &HEAP, heaps, cx)
}

fn has_patterns(planner: &Planner, cx: Context) -> bool {
    planner.games.caches[0].patterns.any_usable(cx)
}

fn tally_of(planner: &mut Planner, summand: Summand, cx: Context) -> Result<Tally> {
    let pieces = planner.rules().pieces(&[summand], cx.budget)?;
    Ok(planner.tally(&pieces, cx)?.0)
}
