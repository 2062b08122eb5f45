//! Cram: put a domino on two free cells.

mod bits;

use std::cell::RefCell;
use std::collections::hash_map::{Entry as Slot, HashMap};

use grundy_core::ops::BitTest;
use grundy_core::{
    Basis, Budget, Component, Flow, Form, Hint, Known, Move, Moves, Nat, Nature, Notation, Result,
    Ruleset, SearchSize, Site,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use super::grid::Numbering;
use super::tiling::Tiling;
use super::{MOST_CELLS, SEARCH, Searcher, TOO_MANY, search_moves_to, searcher};
use crate::{Entry, Parameter};
use bits::Dominoes;

const SYMMETRY: Basis = Basis::theorem("copying moves across the centre");

pub const CRAM: Entry = Entry {
    name: "cram",
    parameter: Parameter::named("FILE", Some("")),
    component: "4x5 or ..x/...; none with a FILE",
    rules: "Put a domino on two free cells that share a side. A FILE draws the board, with . for a \
            free cell and x or # for another.",
    theory: "The second player wins an even by even board by symmetry, and the first an even by odd \
             one. Values are searched for.",
    example: "cram 4x5",
    build: |setup| {
        let tiling = Tiling::new(setup, TOO_MANY)?;
        Ok(AnyGame::impartial(Cram { tiling, searchers: RefCell::default() }))
    },
};

struct Cram {
    tiling: Tiling,
    searchers: RefCell<HashMap<(usize, usize), Box<dyn Searcher>>>,
}

impl Cram {
    /// How many sides of a rectangle with cells are even.
    fn even_sides(&self, component: &Component) -> Option<usize> {
        let is_rectangle = component.form() == 0 && self.tiling.drawn.is_none();
        let has_cells = component.numbers().all(|side| !side.is_zero());
        (is_rectangle && has_cells).then(|| component.numbers().filter(|side| !side.bit(0)).count())
    }

    fn search<T>(
        &self,
        component: &Component,
        ask: impl FnOnce(&mut dyn Searcher, &[usize]) -> Result<T>,
    ) -> Result<Known<T>> {
        let (board, mut searchers) = (self.tiling.board(component)?, self.searchers.borrow_mut());
        let numbering = Numbering::new(board.sides());
        let searcher = match searchers.entry(numbering.kind()) {
            Slot::Occupied(known) if numbering.bits <= MOST_CELLS => known.into_mut(),
            slot => {
                slot.insert_entry(searcher!(numbering.bits, Dominoes, numbering.width)?).into_mut()
            }
        };
        let free = board.is_free.iter().positions(|&is_free| is_free);
        let cells =
            free.map(|at| numbering.cell(at / board.columns, at % board.columns)).collect_vec();
        SEARCH.gives(ask(&mut **searcher, &cells)?)
    }
}

impl Ruleset for Cram {
    fn forms(&self) -> Vec<Form> {
        self.tiling.forms()
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        self.tiling.moves(from, &["across", "down"], moves)
    }

    fn nature(&self) -> Nature {
        super::nature()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&self.tiling)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        // Each domino of a packing can be placed or not.
        let packed = self.even_sides(piece).map(|_| piece.number(0) * piece.number(1) / 2u8);
        let dominoes = packed.map_or(0, |packed| packed.try_into().unwrap_or(200).min(200));
        SearchSize { positions: Nat::ONE << dominoes, moves: Nat::ZERO }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        self.tiling.describe(site, made)
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        self.tiling.draw(piece, made)
    }

    fn explain_value(&self, piece: &Component) -> Option<String> {
        let why =
            "Both sides are even, so each domino can be answered by its image across the centre.";
        (self.even_sides(piece) == Some(2)).then(|| why.into())
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let even = self.even_sides(piece);
        if even == Some(2) {
            return SYMMETRY.gives(Nat::ZERO);
        }
        match self.search(piece, |searcher, cells| searcher.value(cells, budget)) {
            Err(error) if even == Some(1) && error.is_over_budget() => {
                let winner_only = budget.spell(Hint::WinnerOnly);
                Err(error.and(format!("{winner_only} shows by symmetry that it is not 0")))
            }
            result => result,
        }
    }

    fn has_value(&self, piece: &Component, value: &Nat, budget: &Budget) -> Result<Known<bool>> {
        match self.even_sides(piece) {
            Some(2) => SYMMETRY.gives(value.is_zero()),
            Some(1) if value.is_zero() => SYMMETRY.gives(false),
            _ => self.search(piece, |searcher, cells| searcher.has_value(cells, value, budget)),
        }
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        search_moves_to(self, from, values, moves)
    }
}
