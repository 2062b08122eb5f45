//! Boards on which the players move stones, as Clobber and Amazons type, list and show them.

use grundy_core::{
    Arg, ArgType, Component, Error, Flow, Form, Label, Move, Moves, Notation, Result, Side, Site,
};
use grundy_partizan::{AnyGame, Partizan};
use itertools::Itertools;

use super::letters::character;
use super::solvers::{AnySolver, Layout, Solvers, Sum, by_search};
use crate::boards::draw;
use crate::boards::drawing::{parse_rows, rows};
use crate::list;

const CELLS: &str = "xo.#";
const LEGEND: &str = "x for Left, o for Right, . for an empty cell and # for a blocked one";
/// The labels of the cells of a move: where the stone starts and ends, and where an arrow lands.
const LABELS: [[&str; 2]; 3] =
    [["row", "column"], ["to_row", "to_column"], ["arrow_row", "arrow_column"]];

#[derive(Clone)]
pub struct Board {
    columns: usize,
    /// Row by row, as they are typed.
    pub cells: Vec<u8>,
}

impl Board {
    fn of(component: &Component) -> Self {
        let cells = component.list(1).iter().map(|code| character(code) as u8).collect();
        Self { columns: component.number(0).try_into().unwrap_or(usize::MAX), cells }
    }

    fn component(&self) -> Component {
        let cells = self.cells.iter().map(|&cell| cell.into()).collect();
        Component::new(0, [Arg::Number(self.columns.into()), Arg::List(cells)])
    }

    fn sides(&self) -> [usize; 2] {
        [self.cells.len() / self.columns.max(1), self.columns]
    }

    /// The next cell in a direction, unless that is off the board.
    pub fn next(&self, cell: usize, [down, along]: [isize; 2]) -> Option<usize> {
        let row = (cell / self.columns).checked_add_signed(down)?;
        let column = (cell % self.columns).checked_add_signed(along)?;
        (row < self.sides()[0] && column < self.columns).then(|| row * self.columns + column)
    }

    /// The board after a stone has moved.
    pub fn moved(&self, from: usize, to: usize) -> Self {
        let mut after = self.clone();
        (after.cells[from], after.cells[to]) = (b'.', self.cells[from]);
        after
    }

    /// Adds the move through some cells that leaves this board.
    pub fn push(&self, cells: &[usize], moves: &mut Moves) -> Flow {
        let places = cells.iter().flat_map(|cell| [cell / self.columns, cell % self.columns]);
        let with = LABELS.into_iter().flatten().zip(places.map(|index| Label::from(index + 1)));
        moves.push(&with.collect_vec(), &[self.component()])
    }
}

/// Lists the moves of the stone on a cell.
type Rules = fn(&Board, usize, &mut Moves) -> Flow;

pub struct Stones {
    rules: Rules,
    /// Its positions have Left's stones, Right's and the empty cells as their layers.
    solver: fn(&Layout) -> Box<dyn AnySolver>,
    solvers: Solvers,
}

impl Stones {
    pub fn game(rules: Rules, solver: fn(&Layout) -> Box<dyn AnySolver>) -> AnyGame {
        AnyGame::partizan(Self { rules, solver, solvers: Solvers::default() })
    }

    fn sum(&self, pieces: &[Component]) -> Result<Sum<'_>> {
        let boards = pieces.iter().map(Board::of).map(|board| (board.sides(), board.cells));
        self.solvers.sum(Layout::of_boards(&boards.collect_vec(), b"xo."), self.solver)
    }
}

impl Partizan for Stones {
    by_search!();

    fn forms(&self) -> Vec<Form> {
        vec![Form::new("board", [("columns", ArgType::Number), ("cells", ArgType::List)])]
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let board = Board::of(from);
        let mut own = board.cells.iter().positions(|&cell| cell == b"xo"[side as usize]);
        own.try_for_each(|cell| (self.rules)(&board, cell, moves))
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }

    fn alphabet(&self) -> &str {
        CELLS
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let cells = made.with.iter().tuples().zip(["move from", " to", ", and shoot at"]);
        let mut phrases = cells
            .map(|((row, column), words)| format!("{words} row {}, column {}", row.1, column.1));
        phrases.join("") + &list::place(site)
    }

    /// The stone that has moved is a capital, and a new arrow is `*`.
    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        let board = Board::of(made.map_or(piece, |made| &made.to[0]));
        draw(board.sides(), |row, column| {
            let is_at = |[down, along]: [&str; 2]| {
                let place = made.and_then(|made| made.label(down).zip(made.label(along)));
                place == Some((&(row + 1).into(), &(column + 1).into()))
            };
            match char::from(board.cells[row * board.columns + column]) {
                cell if is_at(LABELS[1]) => cell.to_ascii_uppercase(),
                _ if is_at(LABELS[2]) => '*',
                cell => cell,
            }
        })
    }
}

impl Notation for Stones {
    fn check(&self, component: &Component) -> Result<()> {
        let (columns, cells) = (Board::of(component).columns, component.list(1));
        let is_whole = !cells.is_empty() && cells.len().is_multiple_of(columns);
        if is_whole && cells.iter().all(|code| CELLS.contains(character(code))) {
            return Ok(());
        }
        Err(Error::input("a board is whole rows of x, o, . and #; it can be written as xo./.ox"))
    }

    /// Misspelt boards too, so that they get an error of their own.
    fn has_word(&self, word: &str) -> bool {
        !word.chars().all(|c| c.is_ascii_digit())
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        let cell =
            |c: char| CELLS.contains(c.to_ascii_lowercase()).then(|| c.to_ascii_lowercase() as u8);
        let boards = words.iter().map(|word| parse_rows(rows(word), cell, LEGEND));
        boards.map_ok(|(columns, cells)| Board { columns, cells }.component()).collect()
    }

    fn write(&self, component: &Component) -> Option<String> {
        let board = Board::of(component);
        Some(board.cells.chunks(board.columns.max(1)).map(String::from_utf8_lossy).join("/"))
    }
}
