//! The score of a lone piece: by search, or by a table once the search has cost a good part of that.

use std::sync::Arc;

use grundy_core::{Basis, Budget, Component, ErrorKind, Int, Minimax, Result, Side, Window};
use grundy_lang::ir::{Kind, Program};

use super::lister::{Lister, Position, collector};
use super::order::Trials;
use super::table::ScoreTable;
use crate::endless;
use crate::log::{Census, Log};
use crate::native::CodeCache;
use crate::symmetry::Order;

const TABLE: Basis = Basis::computed("a table of scores from the rules");
/// A table of so many cells costs too little to weigh, if the rules are light.
const CHEAP: usize = 1 << 26;
/// How many times wider than the trial games a table is made, at most.
const MOST_SLACK: u64 = 4;

pub struct Scorer {
    lister: Lister,
    search: Minimax<Position>,
    table: Option<ScoreTable>,
    /// Whether the rules have no call and no fold, so that a cell costs far less than a listing.
    is_light: bool,
}

impl Scorer {
    pub fn new(program: Arc<Program>, code: Arc<CodeCache>) -> Self {
        let is_light =
            !program.exprs().any(|it| matches!(it.kind, Kind::Call(..) | Kind::Each(..)));
        Self {
            lister: Lister::new(program, code),
            search: Minimax::default(),
            table: None,
            is_light,
        }
    }

    pub fn score(
        &mut self,
        mover: Side,
        piece: &Component,
        window: &Window,
        budget: &Budget,
    ) -> Result<(Int, Basis)> {
        match self.find(mover, piece, window, budget) {
            // The rules may fail only in an order that play does not reach, and an error must name
            // positions that it does.
            Err(error)
                if self.lister.collector.ignores_order()
                    && matches!(error.kind(), ErrorKind::Input | ErrorKind::Cycle) =>
            {
                self.lister.collector = collector(&self.lister.program, Order::Kept);
                self.find(mover, piece, window, budget)
            }
            found => found,
        }
    }

    fn find(
        &mut self,
        mover: Side,
        piece: &Component,
        window: &Window,
        budget: &Budget,
    ) -> Result<(Int, Basis)> {
        let (root, before) = (self.lister.position(mover, piece), self.search.listed);
        let (mut round, mut trials, mut slack, mut is_new) = (0, None, 1, true);
        loop {
            if let Some(table) = self.table.as_mut().filter(|_| std::mem::take(&mut is_new))
                && let Some(score) = table.get(&root.0[1..], root.1, budget)?
            {
                return Ok((score.into(), TABLE));
            } else if let Some(score) =
                self.search.round(&mut self.lister, (&root, window), round, budget)?
            {
                return Ok((score, self.search.basis()));
            }
            let program = &self.lister.program.clone();
            if round == 0 {
                // One player's moves may climb, and yet the other not let them.
                if !program.is_partizan() {
                    endless::refuse(program, piece, budget)?;
                }
                trials = Trials::play(&mut self.lister, &root, budget)?;
            }
            let sides = 1 + usize::from(program.has_sides());
            if let Some(layout) = trials
                .as_ref()
                .filter(|_| slack <= MOST_SLACK)
                .and_then(|it| it.layout(sides, slack))
                && self.is_due(layout.cells(), self.search.listed - before)
            {
                (self.table, slack, is_new) =
                    (ScoreTable::new(program, layout, budget), 2 * slack, true);
            }
            round += 1;
        }
    }

    /// Whether a table is worth its cells, now that the search has listed so many positions in vain.
    fn is_due(&self, cells: usize, listed: u64) -> bool {
        let cells_a_listing = if self.is_light { 256 } else { 3 };
        self.is_light && cells <= CHEAP
            || cells as u64 <= listed * cells_a_listing
            || self.search.is_crowded()
    }

    pub fn report(&self, log: &Log) {
        log.add(&Census { is_partial: true, ..self.lister.collector.census.clone() });
        if let Some([all, held]) = self.table.as_ref().map(ScoreTable::sizes) {
            log.add(&Census::waived(&self.lister.program));
            log.say(format!("native code swept a table of {all} cells, with {held} in memory"));
        }
        log.tally("the search listed moves # times", self.search.listed);
        if self.lister.collector.ignores_order() && self.search.listed > 0 {
            log.say("the order of a list's entries was shown not to matter");
        }
    }
}
