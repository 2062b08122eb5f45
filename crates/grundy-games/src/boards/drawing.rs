//! Boards as people draw them: `.` is a free cell, and `x` or `#` a covered one.

use grundy_core::{Arg, Budget, Component, Error, Nat, Result};
use grundy_input::{TextReader, plain};
use itertools::Itertools;

pub const CELLS: usize = 1;
const MAX_FILE: usize = 1 << 20;

#[derive(Clone)]
pub struct Board {
    pub columns: usize,
    /// Row by row.
    pub is_free: Vec<bool>,
}

impl Board {
    /// `cells(columns, free)`, with 1 for a free cell.
    pub fn component(&self) -> Component {
        let cells = self.is_free.iter().map(|&is_free| Nat::from(is_free)).collect();
        Component::new(CELLS, [Arg::Number(self.columns.into()), Arg::List(cells)])
    }

    pub fn of(component: &Component) -> Self {
        let columns = component.number(0).try_into().unwrap_or(usize::MAX);
        Self { columns, is_free: component.list(1).iter().map(Nat::is_one).collect() }
    }

    pub fn sides(&self) -> [usize; 2] {
        [self.is_free.len() / self.columns.max(1), self.columns]
    }

    /// Rows joined by `/`.
    pub fn write(&self) -> String {
        let row =
            |row: &[bool]| row.iter().map(|&is_free| if is_free { '.' } else { 'x' }).join("");
        self.is_free.chunks(self.columns).map(row).join("/")
    }

    pub fn parse<'a>(rows: impl Iterator<Item = (String, &'a str)>) -> Result<Self> {
        let (columns, is_free) =
            parse_rows(rows, is_free, ". for a free one and x or # for another")?;
        Ok(Self { columns, is_free })
    }

    pub fn read(mut reader: TextReader, budget: &Budget) -> Result<Self> {
        let text = reader.read_all(MAX_FILE, budget)?;
        let (text, name) = (plain(&text), reader.name());
        // A comment is told from a row that starts with a covered cell by its words.
        let is_word = |word: &str| {
            word.chars().filter(|c| c.is_alphanumeric()).count() > 1
                && word.contains(|c| is_free(c).is_none())
        };
        let is_comment =
            |line: &str| line.trim_start().starts_with("# ") && line.split([' ', ',']).any(is_word);
        let rows = text.lines().zip(1..).filter(|(line, _)| !is_comment(line));
        Self::parse(rows.map(|(row, line)| (format!("{name}:{line}"), row))).map_err(|e| e.at(name))
    }
}

pub fn is_free(c: char) -> Option<bool> {
    ".xX#".contains(c).then_some(c == '.')
}

/// The width and the cells of a board. Each row comes with its place, for errors.
pub fn parse_rows<'a, T>(
    rows: impl Iterator<Item = (String, &'a str)>,
    cell: impl Fn(char) -> Option<T>,
    legend: &str,
) -> Result<(usize, Vec<T>)> {
    let (mut columns, mut cells) = (0, Vec::new());
    for (place, row) in rows {
        let before = cells.len();
        for c in row.chars().filter(|c| !c.is_whitespace() && !",;".contains(*c)) {
            let unknown = || Error::input(format!("{c:?} is no cell; write {legend}")).at(&place);
            cells.push(cell(c).ok_or_else(unknown)?);
        }
        let count = cells.len() - before;
        if before > 0 && count > 0 && count != columns {
            let message = format!("the row has {count} cells, but the first has {columns}");
            return Err(Error::input(message).at(place));
        }
        columns = columns.max(count);
    }
    if cells.is_empty() {
        return Err(Error::input("the board has no cells"));
    }
    Ok((columns, cells))
}

/// The rows of a word, each with its place.
pub fn rows(word: &str) -> impl Iterator<Item = (String, &str)> {
    (1..).map(|number| format!("row {number}")).zip(word.split('/'))
}
