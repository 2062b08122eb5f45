//! The position being read. Where a theorem allows, its heaps are tallied as they arrive, so that
//! a position of any length needs no memory.

use grundy_core::{Component, Error, MAX_ITEMS, Result, Winner};

use crate::planner::{Planner, Tally};

/// How many heaps are gathered before they are tallied.
pub(super) const CHUNK: usize = 4096;

#[derive(Default)]
pub(super) struct Pending {
    /// Single heaps that fit a machine word.
    pub heaps: Vec<u64>,
    pub others: Vec<Component>,
    tally: Tally,
    tallied: usize,
}

impl Pending {
    /// Tallies what has been gathered, if there is much of it and the game `streams`.
    pub fn relieve(&mut self, planner: &mut Planner, streams: bool) -> Result<()> {
        let gathered = self.heaps.len() + self.others.len();
        if self.tallied + gathered > MAX_ITEMS {
            return Err(Error::input("the position is over the limit of 10^8 components"));
        }
        if streams && gathered >= CHUNK { self.flush(planner) } else { Ok(()) }
    }

    /// Decides the position, and starts the next.
    pub fn finish(&mut self, planner: &mut Planner, streams: bool) -> Result<Winner> {
        // A lone component may have a pattern of outcomes where its values have none.
        let is_lone = self.tallied == 0 && self.heaps.len() + self.others.len() == 1;
        let heap = self.heaps.first().copied();
        let is_known = || heap.is_some_and(|heap| heap <= planner.reached) && !planner.has_laws();
        if streams && (planner.is_closed_form || !is_lone || is_known()) {
            self.flush(planner)?;
            self.tallied = 0;
            return Ok(Winner::first_if(!std::mem::take(&mut self.tally).loses(planner.play)));
        }
        let mut terms = Vec::new();
        planner.budget.grow(&mut terms, self.heaps.len() + self.others.len())?;
        let all = self.heaps.drain(..).map(Component::heap).chain(self.others.drain(..));
        terms.extend(all.map(|component| (0, component)));
        let winner = planner.winner(&terms)?;
        if is_lone && !planner.has_laws() {
            planner.reached = planner.reached.max(heap.unwrap_or(0));
        }
        Ok(winner)
    }

    fn flush(&mut self, planner: &mut Planner) -> Result<()> {
        planner.tally_heaps(&mut self.tally, &mut self.heaps, &self.others)?;
        self.tallied += self.heaps.len() + self.others.len();
        self.heaps.clear();
        self.others.clear();
        Ok(())
    }
}
