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

/// For a shorter row the engine is done before the rewrites are derived.
const SHORT: usize = 12;
/// With so few rewrites, a position costs about as much as in the engine even if it stays whole.
const FEW_REWRITES: usize = 4;

/// Each question gives `None` if it is for the engine.
pub(crate) struct Rewriting {
    program: Arc<Program>,
    /// Whether the rewrites are worth deriving for a row that has new letters.
    may_derive: bool,
    known: Option<Known>,
    has_served: bool,
}

struct Known {
    letters: Vec<Nat>,
    /// It holds the game.
    search: Search<Strips>,
    values: Memo<Strip>,
    forms: grundy_partizan::Memo<Strip>,
    /// The options of a row are asked for after it, and by then their parts have values.
    has_values: bool,
}

impl Rewriting {
    pub fn new(program: Arc<Program>, is_wanted: bool) -> Self {
        let is_row = matches!(&program.games[..], [game] if game.form.is_one(ArgType::List));
        let may_derive = is_wanted && is_row && !program.can_win_at_once() && !program.is_lone();
        Self { program, may_derive, known: None, has_served: false }
    }

    /// Whether a piece falls apart so soon that who wins is better found by its parts.
    pub fn falls_apart(&mut self, piece: &Component, budget: &Budget) -> bool {
        self.row(piece, budget).is_some_and(|(row, known)| known.search.game().falls_apart(row))
    }

    pub fn has_value(
        &mut self,
        piece: &Component,
        value: u32,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let found = self.row(piece, budget).filter(|(row, it)| it.search.game().falls_apart(*row));
        let answer = found.map(|(row, Known { search, .. })| {
            search.has_value(&search.game().unsigned_parts(row), value, budget)
        });
        self.unless_cycle(answer)
    }

    pub fn value(&mut self, piece: &Component, budget: &Budget) -> Result<Option<u32>> {
        let answer = self.row_to_value(piece, budget).map(|(row, Known { search, values, .. })| {
            values.value(search.game(), &search.game().unsigned_parts(row), budget)
        });
        self.unless_cycle(answer)
    }

    pub fn form(&mut self, piece: &Component, budget: &Budget) -> Result<Option<Value>> {
        let answer = self.row_to_value(piece, budget).map(|(row, Known { search, forms, .. })| {
            forms.value(search.game(), &search.game().parts(row).collect_vec(), budget)
        });
        self.unless_cycle(answer)
    }

    /// The engine shows a cycle in whole rows, and by the line that closes it.
    fn unless_cycle<T>(&mut self, answer: Option<Result<T>>) -> Result<Option<T>> {
        if matches!(&answer, Some(Err(error)) if error.kind() == ErrorKind::Cycle) {
            (self.known, self.may_derive) = (None, false);
            return Ok(None);
        }
        self.has_served |= answer.is_some();
        answer.transpose()
    }

    /// The row of a piece, if its value is likely to come sooner here than from the engine.
    fn row_to_value(&mut self, piece: &Component, budget: &Budget) -> Option<(Strip, &mut Known)> {
        let (row, known) = self.row(piece, budget)?;
        let game = known.search.game();
        known.has_values =
            known.has_values || game.rewrites() <= FEW_REWRITES || game.falls_apart(row);
        known.has_values.then_some((row, known))
    }

    /// The row of a piece, if the rewrites of its letters are known or can be.
    fn row(&mut self, piece: &Component, budget: &Budget) -> Option<(Strip, &mut Known)> {
        let mut letters = match &self.known {
            Some(known) => known.letters.clone(),
            None if self.may_derive && piece.list(0).len() >= SHORT => Vec::new(),
            None => return None,
        };
        let before = letters.len();
        let row = piece.list(0).iter().map(|entry| letter(&mut letters, entry));
        let row = Strip::of(&row.collect::<Option<Vec<_>>>()?)?;
        if letters.len() > before {
            let found =
                self.may_derive.then(|| derive::rewrites(&self.program, &mut letters, budget));
            let found = found.flatten();
            self.may_derive = found.is_some();
            let (search, (values, forms)) = (Search::new(Strips::new(found?)), Default::default());
            self.known = Some(Known { letters, search, values, forms, has_values: false });
        }
        Some((row, self.known.as_mut()?))
    }

    /// Tells the log what has run, and says whether anything has.
    pub fn report(&self, log: &Log) -> bool {
        if self.has_served {
            log.say("every move rewrites a few neighbouring letters, so rows were cut into parts");
        }
        self.has_served
    }
}
