//! Periods of partizan subtraction games.
//!
//! If no amount is above m, a heap's entry follows from those of the m heaps before it. So once m
//! entries in a row come again, all the later ones do (Fraenkel and Kotzig, 1987).

use grundy_core::{Budget, Component, Halt, Known, Moves, Nat, Need, Result, Side};
use grundy_partizan::{OutcomeClass, Partizan};

use crate::{Cell, Measure, Reason};

/// The entries of the heaps up to the end of the first period.
#[derive(Clone)]
pub(crate) struct Period {
    pub entries: Vec<Cell>,
    pub preperiod: usize,
}

/// A game's period of values and of outcomes, as far as they have been found.
#[derive(Default)]
pub(crate) struct Windows([Option<Period>; 2]);

impl Windows {
    pub fn get(&self, of: Measure) -> Option<&Period> {
        self.0.get(of as usize)?.as_ref()
    }

    pub fn set(&mut self, of: Measure, period: Period) {
        self.0[of as usize] = Some(period);
    }

    pub fn entry(&self, of: Measure, heap: &Component) -> Known<Cell> {
        let (period, heap) = (self.get(of)?, heap.number(0));
        let index = match usize::try_from(heap) {
            Ok(small) if small < period.entries.len() => small,
            _ => period.preperiod + (heap - period.preperiod) % period.length(),
        };
        Some((period.entries[index].clone(), Reason::Window.into()))
    }
}

impl Period {
    /// The period of entries that follow from the last `amount`. `next` gives one from those before it.
    pub fn find(
        amount: usize,
        mut next: impl FnMut(&[Cell]) -> Result<Cell>,
        budget: &Budget,
    ) -> Result<Self> {
        // A heap that can be taken whole may be a case of its own, so the window is one longer.
        let (window, mut entries) = (amount + 1, Vec::new());
        loop {
            for _ in 0..entries.len().max(window + 1) {
                let entry = next(&entries)?;
                budget.grow(&mut entries, 1)?;
                entries.push(entry);
            }
            let last = entries.len() - 1;
            for period in 1..=entries.len() - window {
                let same = (period..=last)
                    .rev()
                    .take_while(|&heap| entries[heap] == entries[heap - period])
                    .count();
                budget.spend(8 * same)?;
                if same >= window {
                    entries.truncate(entries.len() - same);
                    return Ok(Self { preperiod: entries.len() - period, entries });
                }
            }
        }
    }

    pub fn length(&self) -> usize {
        self.entries.len() - self.preperiod
    }

    /// Each entry, with how many of the heaps below `end` have it by its place.
    pub fn counts(&self, end: &Nat) -> impl Iterator<Item = (&Cell, Nat)> {
        self.entries.iter().enumerate().map(move |(heap, entry)| match () {
            () if Nat::from(heap) >= *end => (entry, Nat::ZERO),
            () if heap < self.preperiod => (entry, Nat::ONE),
            () => (entry, (end - heap - 1u8) / self.length() + 1u8),
        })
    }
}

/// The outcome of the heap after those whose outcomes are `known`.
pub fn next_outcome(ruleset: &dyn Partizan, known: &[Cell], budget: &Budget) -> Result<Cell> {
    let mut wins = [false; 2];
    for side in Side::BOTH {
        let list = |moves: &mut Moves| ruleset.moves(side, &Component::heap(known.len()), moves);
        Moves::run(budget, Need::Some, list, |_, to| {
            let heap = to.iter().filter_map(|part| usize::try_from(part.number(0)).ok()).max();
            let reply = heap.and_then(|heap| known.get(heap)?.winner(side.other()));
            wins[side as usize] = reply != Some(grundy_core::Winner::First);
            if wins[side as usize] { Err(Halt::Enough) } else { Ok(()) }
        })?;
    }
    Ok(Cell::Class(OutcomeClass::of(wins)))
}
