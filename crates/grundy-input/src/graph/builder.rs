use std::fmt::Display;

use grundy_core::{Budget, Error, Hint, MAX_ITEMS, Result};

use super::colour::Palette;
use super::format::GraphFormat;
use super::names::Names;
use crate::{Note, Notes};

/// The graph so far, and the line being read.
pub(super) struct Builder<'a> {
    pub names: Names,
    pub arcs: Vec<[u32; 2]>,
    pub edges: Vec<[u32; 2]>,
    /// The links' colours, if they are asked for.
    pub palette: Option<Palette>,
    /// Whether colours are optional attributes in this format, and not a column.
    pub may_omit_colours: bool,
    pub file: &'a str,
    pub line: usize,
    /// Whether the user named the format, which settles what would be doubtful.
    pub is_named: bool,
    /// Whether there is a header, if the user has said.
    pub header: Option<bool>,
    pub notes: &'a Notes,
    pub budget: &'a Budget,
}

impl Builder<'_> {
    pub fn place(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let is_listed = |end: &str| extensions.iter().any(|known| known.eq_ignore_ascii_case(end));
        self.file.rsplit_once('.').is_some_and(|(_, end)| is_listed(end))
    }

    pub fn note(&self, text: impl Display) {
        self.notes.send(Note::Reading(format!("{}: {text}", self.place())));
    }

    /// Notes how a row is read, and that saying `other` of the header would change that.
    pub fn note_header(&self, row: &str, reading: &str, other: bool) {
        let other = self.budget.spell(Hint::Header(other));
        self.note(format!("`{row}` is read as {reading}; {other} says otherwise"));
    }

    /// The refusal of a file that suits two formats.
    pub fn ambiguous(&self, one: GraphFormat, other: GraphFormat) -> Error {
        let [one, other] =
            [one, other].map(|format| format!("{} (`{format}`)", format.description()));
        let setting = self.budget.spell(Hint::GraphFormat);
        Error::input(format!("this could be {one} or {other}; say which with {setting}"))
    }

    pub fn node(&mut self, name: &str) -> Result<u32> {
        self.names.intern(name, self.budget)
    }

    /// Adds `count` nodes, named by the numbers from `first` on, before any other.
    pub fn numbered_nodes(&mut self, first: usize, count: usize) -> Result<()> {
        check_node_count(count)?;
        self.names.add_numbers(first, count, self.budget)
    }

    pub fn link(&mut self, pair: [u32; 2], directed: bool) -> Result<()> {
        self.coloured_link(pair, directed, "")
    }

    /// Adds a link with the word for its colour, which is empty if it has none.
    pub fn coloured_link(&mut self, pair: [u32; 2], directed: bool, colour: &str) -> Result<()> {
        if let Some(palette) = &mut self.palette {
            palette.add(colour, directed, self.line, self.budget)?;
        }
        let Self { arcs, edges, .. } = self;
        let count = arcs.len() + edges.len();
        if count == MAX_ITEMS {
            return Err(Error::input("the graph is over the limit of 10^8 arcs"));
        }
        if count % 65536 == 65535 {
            self.budget.report("arcs", count, None);
        }
        let pairs = if directed { arcs } else { edges };
        self.budget.spend(16)?;
        self.budget.grow(pairs, 1)?;
        pairs.push(pair);
        Ok(())
    }
}

pub(super) fn check_node_count(count: usize) -> Result<()> {
    if count > MAX_ITEMS {
        return Err(Error::input("the graph is over the limit of 10^8 nodes"));
    }
    Ok(())
}

/// The index of `number` among `count` nodes that are numbered from `first`.
pub(super) fn node_index(number: usize, first: usize, count: usize) -> Result<u32> {
    let index = number.checked_sub(first).filter(|&index| index < count);
    let outside = || format!("{number} is outside the {count} nodes numbered from {first}");
    index.map(|index| index as u32).ok_or_else(|| Error::input(outside()))
}
