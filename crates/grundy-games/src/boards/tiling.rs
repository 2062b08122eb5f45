//! Dominoes on a board, as Cram and Domineering type, list and show them.

use grundy_core::{
    ArgType, Component, Error, Flow, Form, Label, Move, Moves, Notation, Result, Site,
};
use itertools::Itertools;

use super::drawing::{self, Board, CELLS};
use super::{MOST_CELLS, draw, is_size, read_size};
use crate::{Setup, list};

pub struct Tiling {
    /// The board of a file.
    pub drawn: Option<Board>,
    /// What is said of a rectangle with too many cells.
    refusal: &'static str,
}

impl Tiling {
    pub fn new(setup: &Setup, refusal: &'static str) -> Result<Self> {
        let read = || Board::read(setup.open()?, setup.budget);
        Ok(Self { drawn: (!setup.argument.is_empty()).then(read).transpose()?, refusal })
    }

    pub fn board(&self, component: &Component) -> Result<Board> {
        match (component.form(), &self.drawn) {
            (CELLS, _) => Ok(Board::of(component)),
            (_, Some(drawn)) => Ok(drawn.clone()),
            _ => match usize::try_from(component.number(0) * component.number(1)) {
                Ok(0) => Ok(Board { columns: 0, is_free: Vec::new() }),
                Ok(cells @ ..=MOST_CELLS) => {
                    let columns = component.number(1).try_into().unwrap_or(cells);
                    Ok(Board { columns, is_free: vec![true; cells] })
                }
                _ => Err(Error::too_large(self.refusal)),
            },
        }
    }

    pub fn forms(&self) -> Vec<Form> {
        let sides: &[_] = if self.drawn.is_some() { &[] } else { &["rows", "columns"] };
        let cells = [("columns", ArgType::Number), ("free", ArgType::List)];
        vec![Form::numbers("board", sides), Form::new("cells", cells)]
    }

    /// The dominoes that lie in one of some `ways`: `across` or `down`.
    pub fn moves(&self, from: &Component, ways: &[&str], moves: &mut Moves) -> Flow {
        let board = self.board(from)?;
        for cell in board.is_free.iter().positions(|&is_free| is_free) {
            let (row, column) = (cell / board.columns + 1, cell % board.columns + 1);
            let across = (column < board.columns).then_some((cell + 1, "across"));
            for (other, way) in across.into_iter().chain([(cell + board.columns, "down")]) {
                if ways.contains(&way) && board.is_free.get(other) == Some(&true) {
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

    pub fn describe(&self, site: Site, made: &mut Move) -> String {
        let Some((board, cells)) = self.domino(site.piece, made) else { return String::new() };
        let [(row, column), (next_row, next_column)] =
            cells.map(|cell| (cell / board.columns + 1, cell % board.columns + 1));
        let cells = match row == next_row {
            true => format!("row {row}, columns {column} and {next_column}"),
            false => format!("column {column}, rows {row} and {next_row}"),
        };
        format!("put a domino in {cells}{}", list::place(site))
    }

    pub fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        let (board, domino) =
            (self.board(piece).ok()?, made.and_then(|made| self.domino(piece, made)));
        draw(board.sides(), |row, column| match row * board.columns + column {
            cell if domino.as_ref().is_some_and(|(_, cells)| cells.contains(&cell)) => 'O',
            cell if board.is_free[cell] => '.',
            _ => 'x',
        })
    }

    /// The board before a move, and the two cells that it covers.
    fn domino(&self, piece: &Component, made: &Move) -> Option<(Board, [usize; 2])> {
        let (before, after) = (self.board(piece).ok()?, Board::of(&made.to[0]));
        let covered = before.is_free.iter().zip(&after.is_free).positions(|(old, new)| old != new);
        covered.collect_array().map(|cells| (before, cells))
    }
}

impl Notation for Tiling {
    fn check(&self, component: &Component) -> Result<()> {
        if component.form() != CELLS {
            return Ok(());
        }
        list::check_bits(component, "..x/...")
    }

    fn has_word(&self, word: &str) -> bool {
        is_size(word) && self.drawn.is_none()
            || word.contains('/') && !word.starts_with(|c: char| c.is_ascii_digit())
            || word.chars().all(|c| c == '/' || drawing::is_free(c).is_some())
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        let board = |word: &String| match is_size(word) {
            true => read_size(0, word),
            false => Board::parse(drawing::rows(word)).map(|board| board.component()),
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
