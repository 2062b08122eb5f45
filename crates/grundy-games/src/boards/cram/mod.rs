//! Cram: put a domino on two free cells.

mod bits;
mod drawing;

use std::cell::RefCell;
use std::collections::hash_map::{Entry as Slot, HashMap};

use grundy_core::ops::BitTest;
use grundy_core::{
    ArgType, Basis, Budget, Component, Error, Flow, Form, Hint, Known, Label, Move, Moves, Nat,
    Nature, Notation, Result, Ruleset, SearchSize, Site,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use super::grid::Numbering;
use super::{
    MOST_CELLS, SEARCH, Searcher, TOO_MANY, draw, is_size, read_size, search_moves_to, searcher,
};
use crate::{Entry, Parameter, list};
use bits::Dominoes;
use drawing::{Board, CELLS};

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
        let read = || Board::read(setup.open()?, setup.budget);
        let drawn = (!setup.argument.is_empty()).then(read).transpose()?;
        Ok(AnyGame::impartial(Cram { drawn, searchers: RefCell::default() }))
    },
};

struct Cram {
    drawn: Option<Board>,
    searchers: RefCell<HashMap<(usize, usize), Box<dyn Searcher>>>,
}

impl Cram {
    fn board(&self, component: &Component) -> Result<Board> {
        match (component.form(), &self.drawn) {
            (CELLS, _) => Ok(Board::of(component)),
            (_, Some(drawn)) => Ok(drawn.clone()),
            _ => match usize::try_from(component.number(0) * component.number(1)) {
                Ok(0) => Ok(Board { columns: 0, is_free: Vec::new() }),
                Ok(cells @ ..=MOST_CELLS) => {
                    let columns = component.number(1).try_into().unwrap_or(cells);
                    Ok(Board { columns, is_free: vec![true; cells] })
                }
                _ => Err(Error::too_large(TOO_MANY)),
            },
        }
    }

    /// How many sides of a rectangle with cells are even.
    fn even_sides(&self, component: &Component) -> Option<usize> {
        let is_rectangle = component.form() == 0 && self.drawn.is_none();
        let has_cells = component.numbers().all(|side| !side.is_zero());
        (is_rectangle && has_cells).then(|| component.numbers().filter(|side| !side.bit(0)).count())
    }

    fn search<T>(
        &self,
        component: &Component,
        ask: impl FnOnce(&mut dyn Searcher, &[usize]) -> Result<T>,
    ) -> Result<Known<T>> {
        let (board, mut searchers) = (self.board(component)?, self.searchers.borrow_mut());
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

    /// The board before a move, and the two cells that it covers.
    fn domino(&self, piece: &Component, made: &Move) -> Option<(Board, [usize; 2])> {
        let (before, after) = (self.board(piece).ok()?, Board::of(&made.to[0]));
        let covered = before.is_free.iter().zip(&after.is_free).positions(|(old, new)| old != new);
        covered.collect_array().map(|cells| (before, cells))
    }
}

impl Ruleset for Cram {
    fn forms(&self) -> Vec<Form> {
        let sides: &[_] = if self.drawn.is_some() { &[] } else { &["rows", "columns"] };
        let cells = [("columns", ArgType::Number), ("free", ArgType::List)];
        vec![Form::numbers("board", sides), Form::new("cells", cells)]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let board = self.board(from)?;
        for cell in board.is_free.iter().positions(|&is_free| is_free) {
            let (row, column) = (cell / board.columns + 1, cell % board.columns + 1);
            let across = (column < board.columns).then_some((cell + 1, "across"));
            for (other, way) in across.into_iter().chain([(cell + board.columns, "down")]) {
                if board.is_free.get(other) == Some(&true) {
                    let mut after = board.clone();
                    (after.is_free[cell], after.is_free[other]) = (false, false);
                    let way = ("direction", Label::Text(way.into()));
                    let with = [("row", row.into()), ("column", column.into()), way];
                    moves.push(&with, &[after.component()])?;
                }
            }
        }
        Ok(())
    }

    fn nature(&self) -> Nature {
        super::nature()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        // Each domino of a packing can be placed or not.
        let packed = self.even_sides(piece).map(|_| piece.number(0) * piece.number(1) / 2u8);
        let dominoes = packed.map_or(0, |packed| packed.try_into().unwrap_or(200).min(200));
        SearchSize { positions: Nat::ONE << dominoes, moves: Nat::ZERO }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let Some((board, cells)) = self.domino(site.piece, made) else { return String::new() };
        let [(row, column), (next_row, next_column)] =
            cells.map(|cell| (cell / board.columns + 1, cell % board.columns + 1));
        let cells = match row == next_row {
            true => format!("row {row}, columns {column} and {next_column}"),
            false => format!("column {column}, rows {row} and {next_row}"),
        };
        format!("put a domino in {cells}{}", list::place(site))
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        let (board, domino) =
            (self.board(piece).ok()?, made.and_then(|made| self.domino(piece, made)));
        draw(board.sides(), |row, column| match row * board.columns + column {
            cell if domino.as_ref().is_some_and(|(_, cells)| cells.contains(&cell)) => 'O',
            cell if board.is_free[cell] => '.',
            _ => 'x',
        })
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

impl Notation for Cram {
    fn check(&self, component: &Component) -> Result<()> {
        if component.form() != CELLS {
            return Ok(());
        }
        list::check_bits(component, "..x/...")
    }

    fn has_word(&self, word: &str) -> bool {
        is_size(word) && self.drawn.is_none()
            || word.chars().all(|c| c == '/' || drawing::is_free(c).is_some())
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        let board = |word: &String| match is_size(word) {
            true => read_size(0, word),
            false => {
                let places = (1..).map(|number| format!("row {number}"));
                Board::parse(places.zip(word.split('/'))).map(|board| board.component())
            }
        };
        words.iter().map(board).collect()
    }

    fn write(&self, component: &Component) -> Option<String> {
        match component.form() {
            CELLS => Some(Board::of(component).write()),
            _ => self.drawn.is_none().then(|| component.numbers().join("x")),
        }
    }
}
