//! Games on one row in which every move rewrites a few neighbouring letters, as in Toads and Frogs.
//!
//! Their rules never say that a row falls apart, but it does. The rewrites are [derived](derive) from
//! the rules, and are then played on [strips].

mod derive;
mod strips;

use std::sync::Arc;

use grundy_core::{ArgType, Budget, Component, ErrorKind, Memo, Nat, Result, Search};
use grundy_lang::ir::Program;
use grundy_partizan::Value;
use itertools::Itertools;

use crate::log::Log;
use strips::{Strip, Strips, letter};

/// Each question gives `None` if it is for the engine.
pub(crate) struct Rewriting {
    program: Arc<Program>,
    /// The letters of the rows so far, and whether the rules may yet be derived for more.
    letters: Vec<Nat>,
    may_grow: bool,
    known: Option<Known>,
    has_served: bool,
}

struct Known {
    /// It holds the game.
    search: Search<Strips>,
    values: Memo<Strip>,
    forms: grundy_partizan::Memo<Strip>,
}

impl Rewriting {
    pub fn new(program: Arc<Program>, is_wanted: bool) -> Self {
        let is_row = matches!(&program.games[..], [game] if game.form.is_one(ArgType::List));
        let may_grow = is_wanted && is_row && !program.can_win_at_once() && !program.is_lone();
        Self { program, letters: Vec::new(), may_grow, known: None, has_served: false }
    }

    pub fn covers(&mut self, piece: &Component, budget: &Budget) -> bool {
        self.strip(piece, budget).is_some()
    }

    pub fn value(&mut self, piece: &Component, budget: &Budget) -> Result<Option<u32>> {
        self.ask(piece, budget, |Known { search, values, .. }, row| {
            values.value(search.game(), &search.game().unsigned_parts(row), budget)
        })
    }

    pub fn has_value(
        &mut self,
        piece: &Component,
        value: u32,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        self.ask(piece, budget, |Known { search, .. }, row| {
            search.has_value(&search.game().unsigned_parts(row), value, budget)
        })
    }

    pub fn form(&mut self, piece: &Component, budget: &Budget) -> Result<Option<Value>> {
        self.ask(piece, budget, |Known { search, forms, .. }, row| {
            forms.value(search.game(), &search.game().parts(row).collect_vec(), budget)
        })
    }

    fn ask<T>(
        &mut self,
        piece: &Component,
        budget: &Budget,
        question: impl FnOnce(&mut Known, Strip) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some((row, known)) = self.strip(piece, budget).zip(self.known.as_mut()) else {
            return Ok(None);
        };
        match question(known, row) {
            // The engine shows a cycle in whole rows, and by the line that closes it.
            Err(error) if error.kind() == ErrorKind::Cycle => {
                (self.known, self.may_grow) = (None, false);
                Ok(None)
            }
            answer => {
                self.has_served = true;
                answer.map(Some)
            }
        }
    }

    /// The row of a piece, if the rewrites of its letters are known or can be.
    fn strip(&mut self, piece: &Component, budget: &Budget) -> Option<Strip> {
        (self.may_grow || self.known.is_some()).then_some(())?;
        let mut letters = self.letters.clone();
        let row = piece.list(0).iter().map(|entry| letter(&mut letters, entry));
        let row = Strip::of(&row.collect::<Option<Vec<_>>>()?)?;
        if letters.len() > self.letters.len() {
            std::mem::take(&mut self.may_grow).then_some(())?;
            let game = Strips::new(derive::rewrites(&self.program, &mut letters, budget)?);
            let (values, forms) = Default::default();
            self.known = Some(Known { search: Search::new(game), values, forms });
            (self.letters, self.may_grow) = (letters, true);
        }
        self.known.as_ref().map(|_| row)
    }

    /// Tells the log what has run, and says whether anything has.
    pub fn report(&self, log: &Log) -> bool {
        if self.has_served {
            log.say("every move rewrites a few neighbouring letters, so rows were cut into parts");
        }
        self.has_served
    }
}
