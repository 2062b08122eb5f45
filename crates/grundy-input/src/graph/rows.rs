//! The lines of a list of arcs or of successors, split into cells.

use std::borrow::Cow;

use grundy_core::{Budget, Error, Result, abridged};

use super::colour;
use crate::number::refuse_error_cell;

/// How many rows are looked at to tell a file's shape.
pub(super) const SAMPLE: usize = 100;
/// Bounds the memory that one row takes.
const MAX_CELLS: usize = 1 << 20;

/// What stands before a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Space,
    /// A comma, a semicolon or a tab.
    Delimiter,
    /// `->`
    Arrow,
    /// `--`
    Dashes,
}

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub text: Cow<'a, str>,
    pub column: usize,
    pub gap: Gap,
    /// Where it is in its line, unless it was quoted.
    span: Option<(usize, usize)>,
}

impl Field<'_> {
    pub fn number(&self) -> Option<usize> {
        self.text.parse().ok()
    }

    /// Whether it stood without quotes.
    pub fn is_bare(&self) -> bool {
        self.span.is_some()
    }

    /// Refuses the marks of other notations, which would become part of a name.
    pub fn refuse_marks(&self) -> Result<()> {
        let advice = match self.text.as_bytes() {
            _ if self.span.is_none() => return Ok(()),
            [.., b'<'] => "write an arc for each direction",
            _ if ["-", "<-", "=>", "←"].contains(&&*self.text) => "write `->` or `--`",
            [.., b':'] => "write a colon in every row or in none",
            [b'(' | b'[' | b'{', ..] if !self.text.contains([')', ']', '}']) => {
                "remove the brackets"
            }
            [.., b']'] if self.text.contains('=') => "put `digraph { }` around DOT",
            [b'`', b'`', b'`', ..] => "remove the Markdown fence",
            _ => return Ok(()),
        };
        let name = abridged(&self.text);
        Err(Error::input(format!("`{name}` is unlikely to be a node; {advice}, or quote the name")))
    }
}

/// A cursor over the lines that hold any cell.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    rest: &'a str,
    /// The rest of the current line, if it holds several rows.
    rest_of_line: &'a str,
    /// The text from the current row's start to its line's end.
    current: &'a str,
    /// The current row's line, from 1.
    pub line: usize,
    pub cells: Vec<Field<'a>>,
    /// Whether the row ends with NetworkX's `{...}`.
    pub has_attributes: bool,
    /// What stood in the column of colours, if one is set apart.
    pub colour: Option<Cow<'a, str>>,
    colour_column: Option<usize>,
    /// The first line on which a comment, such as `#1`, may be meant as a name.
    pub doubtful_line: Option<usize>,
    /// What ends a row.
    separator: u8,
    joins_words: bool,
    drops_data: bool,
    pub budget: &'a Budget,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, budget: &'a Budget) -> Self {
        // Excel names its delimiter in a first line.
        let (rest, line) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', _, b'\n', ..] => (&text[6..], 1),
            _ => (text, 0),
        };
        Self {
            rest,
            rest_of_line: "",
            current: "",
            line,
            cells: Vec::new(),
            has_attributes: false,
            colour: None,
            colour_column: None,
            doubtful_line: None,
            separator: b'\n',
            joins_words: true,
            drops_data: false,
            budget,
        }
    }

    /// Rows that also end at `separator`.
    pub fn parted_by(self, separator: u8) -> Self {
        Self { separator, ..self }
    }

    /// Rows in which a space always parts two cells.
    pub fn without_joining(self) -> Self {
        Self { joins_words: false, ..self }
    }

    /// Rows without what follows an arc's two ends, such as a weight.
    pub fn without_data(self) -> Self {
        Self { drops_data: true, ..self }
    }

    /// Rows whose cell in `column` is set apart as their colour.
    pub fn with_colours(self, column: usize) -> Self {
        Self { colour_column: Some(column), ..self }
    }

    /// A cursor over the rows after the current one.
    pub fn later(&self) -> Self {
        Self { cells: Vec::new(), colour: None, ..*self }
    }

    /// The current row with a cell for each word.
    pub fn unjoined(&self) -> Result<Self> {
        let mut words = self.later();
        words.split(self.current)?;
        Ok(words)
    }

    /// How many bytes are still to be read, which orders the rows of a text.
    pub fn remaining(&self) -> usize {
        self.rest.len() + self.rest_of_line.len()
    }

    /// Moves to the next row; `false` at the end.
    pub fn advance(&mut self) -> Result<bool> {
        self.cells.clear();
        self.colour = None;
        if self.take_plain_pair() {
            return self.budget.spend(32).map(|()| true);
        }
        while self.cells.is_empty() && self.remaining() > 0 {
            let mut line = std::mem::take(&mut self.rest_of_line);
            if line.is_empty() {
                let end = self.rest.bytes().position(|byte| byte == b'\n');
                (line, self.rest) = match end {
                    Some(end) => (&self.rest[..end], &self.rest[end + 1..]),
                    None => (self.rest, ""),
                };
                self.line += 1;
            }
            self.split(line)?;
            self.budget.spend(16 + line.len() - self.rest_of_line.len())?;
            if self.colour_column == Some(2) {
                self.colour = self.take_last_word();
            }
            if self.joins_words && self.has_gap(|gap| gap != Gap::Space) {
                self.join_words(line);
            }
            if let (Some(column), None) = (self.colour_column, &self.colour) {
                self.colour = self.take_colour(column);
            }
            if self.drops_data && !self.is_linked() {
                self.cells.truncate(2);
            }
        }
        Ok(!self.cells.is_empty())
    }

    /// Moves to the next row, and returns whether there is one that holds only numbers.
    pub fn next_is_numeric(&mut self) -> bool {
        self.advance().unwrap_or(false) && self.is_numeric() && !self.is_linked()
    }

    /// The word for the row's colour; empty if it has none.
    pub fn colour_word(&self) -> &str {
        self.colour.as_deref().unwrap_or_default()
    }

    /// The row's number, if it holds nothing else.
    pub fn count(&self) -> Option<usize> {
        self.cells.first().filter(|_| self.cells.len() == 1)?.number()
    }

    /// The numbers that the row starts with.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map_while(Field::number)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Field<'a>> {
        self.cells.iter().filter(|cell| !cell.text.is_empty())
    }

    /// Whether the row has `->` or `--`.
    pub fn is_linked(&self) -> bool {
        self.has_gap(|gap| matches!(gap, Gap::Arrow | Gap::Dashes))
    }

    /// The fault of a row that is not what is `wanted`.
    pub fn expected(&self, wanted: &str) -> Error {
        Error::input(match self.cells.is_empty() {
            true => format!("expected {wanted}, found the end of the file"),
            false => format!("expected {wanted}, found `{}`", self.shown()),
        })
    }

    /// Whether some gap between two cells passes `test`.
    pub fn has_gap(&self, test: impl Fn(Gap) -> bool) -> bool {
        self.cells.iter().skip(1).any(|cell| test(cell.gap))
    }

    pub fn is_numeric(&self) -> bool {
        self.cells.iter().all(|cell| cell.number().is_some())
    }

    /// The cells with spaces between, for messages.
    pub fn shown(&self) -> String {
        let texts: Vec<&str> = self.cells.iter().map(|cell| &*cell.text).collect();
        abridged(texts.join(" "))
    }

    /// Takes a line of two numbers and a space, which is what most large files are made of.
    fn take_plain_pair(&mut self) -> bool {
        let (text, bytes) = (self.rest, self.rest.as_bytes());
        let digits_up_to = |start: usize, mark: u8| {
            let end = start + bytes[start..].iter().position(|byte| !byte.is_ascii_digit())?;
            (end > start && bytes[end] == mark).then_some(end)
        };
        let ends =
            digits_up_to(0, b' ').and_then(|space| Some((space, digits_up_to(space + 1, b'\n')?)));
        let Some((space, end)) = ends.filter(|_| self.rest_of_line.is_empty()) else {
            return false;
        };
        for (column, (start, end)) in [(0, space), (space + 1, end)].into_iter().enumerate() {
            let (text, span) = (text[start..end].into(), Some((start, end)));
            self.cells.push(Field { text, column, gap: Gap::Space, span });
        }
        (self.current, self.rest) = (&text[..end], &text[end + 1..]);
        (self.line, self.has_attributes) = (self.line + 1, false);
        true
    }

    fn split(&mut self, line: &'a str) -> Result<()> {
        let (bytes, mut at) = (line.as_bytes(), 0);
        let (mut column, mut gap) = (0, Gap::Space);
        (self.current, self.has_attributes) = (line, false);
        while let Some(&byte) = bytes.get(at) {
            if let Some((link, length)) = link_at(bytes, at) {
                (at, column, gap) = (at + length, column + 1, link);
                continue;
            }
            let (text, end, span) = match byte {
                b'#' => {
                    refuse_error_cell(&line[at..])?;
                    self.note_hash(line, at);
                    break;
                }
                b'%' | b'/' if at == 0 && is_remark(line) => break,
                b'{' if self.cells.len() >= 2
                    && gap != Gap::Arrow
                    && is_attributes(&line[at..]) =>
                {
                    self.has_attributes = true;
                    break;
                }
                b',' | b';' | b'\t' if byte == self.separator => {
                    self.rest_of_line = &line[at + 1..];
                    break;
                }
                b',' | b';' | b'\t' | b' ' => {
                    at += 1;
                    if byte != b' ' && matches!(gap, Gap::Space | Gap::Delimiter) {
                        (column, gap) = (column + 1, Gap::Delimiter);
                    }
                    continue;
                }
                b'"' => {
                    let (text, length) = unquote(&line[at..])?;
                    (text, at + length, None)
                }
                _ => {
                    let end = (at + 1..bytes.len()).find(|&i| ends_word(bytes, i));
                    let end = end.unwrap_or(bytes.len());
                    (line[at..end].into(), end, Some((at, end)))
                }
            };
            if gap == Gap::Space && !self.cells.is_empty() {
                column += 1;
            }
            if self.cells.len() == MAX_CELLS {
                return Err(Error::input("a row has over 2^20 fields; write one arc a line"));
            }
            self.cells.push(Field { text, column, gap, span });
            (at, gap) = (end, Gap::Space);
        }
        let dangles = |gap| matches!(gap, Gap::Arrow | Gap::Dashes);
        if self.cells.first().is_some_and(|first| dangles(first.gap) || dangles(gap)) {
            return Err(Error::input("an arrow needs a node on each side"));
        }
        Ok(())
    }

    /// Takes the word after an edge, before it is joined to a name, as in `a -- b blue`.
    fn take_last_word(&mut self) -> Option<Cow<'a, str>> {
        let is_link = |cell: &Field| matches!(cell.gap, Gap::Arrow | Gap::Dashes);
        let [_, .., end, last] = &self.cells[..] else { return None };
        let follows_edge = match self.is_linked() {
            true => is_link(end) || last.gap == Gap::Delimiter,
            false => self.cells.len() == 3,
        };
        let is_taken = follows_edge && !is_link(last) && !self.has_attributes;
        self.cells.pop_if(|_| is_taken).map(|cell| cell.text)
    }

    /// Takes the cell in `column`, or else the colour in NetworkX's `{'color': 'blue'}`.
    fn take_colour(&mut self, column: usize) -> Option<Cow<'a, str>> {
        let at = self.cells.iter().position(|cell| cell.column == column);
        if let Some(at) = at.filter(|_| self.cells.len() > 1 && !self.is_linked()) {
            return Some(self.cells.remove(at).text);
        }
        let (_, data) = self.current.split_once('{').filter(|_| self.has_attributes)?;
        let parts: Vec<_> = data.split(['\'', '"']).collect();
        let entry = parts.windows(3).find(|it| colour::is_title(it[0]) && it[1].trim() == ":")?;
        Some(entry[2].into())
    }

    fn note_hash(&mut self, line: &str, at: usize) {
        let is_tight = line[at + 1..].starts_with(char::is_alphanumeric);
        let is_row = line.contains([',', ';', '\t']) || line[at..].contains(" #");
        if is_tight && is_row && self.doubtful_line.is_none() {
            self.doubtful_line = Some(self.line);
        }
    }

    /// Between delimiters a space is part of a name, as in `New York,Boston`.
    fn join_words(&mut self, line: &'a str) {
        let mut joined = 0;
        self.cells.dedup_by(|next, cell| {
            let numbers = cell.number().and(next.number()).is_some();
            if let (Some((start, _)), Some((_, end)), Gap::Space, false) =
                (cell.span, next.span, next.gap, numbers)
            {
                (cell.text, joined) = (line[start..end].into(), joined + 1);
                return true;
            }
            next.column -= joined;
            false
        });
    }
}

/// The link that starts here, and its length.
fn link_at(bytes: &[u8], at: usize) -> Option<(Gap, usize)> {
    match bytes[at..] {
        [b'-', b'>', ..] => Some((Gap::Arrow, 2)),
        [b'-', b'-', b'>', ..] => Some((Gap::Arrow, 3)),
        [b'-', b'-', b'-', ..] => Some((Gap::Dashes, 3)),
        [b'-', b'-', ..] => Some((Gap::Dashes, 2)),
        _ => None,
    }
}

/// Whether a line is a comment of MATLAB's kind or of C's.
fn is_remark(line: &str) -> bool {
    line == "%" || ["% ", "%%", "// "].iter().any(|mark| line.starts_with(mark))
}

/// Whether `text` starts like a Python dict.
fn is_attributes(text: &str) -> bool {
    text[1..].trim_start().starts_with(['}', '\'', '"'])
}

fn ends_word(bytes: &[u8], at: usize) -> bool {
    match bytes[at] {
        b',' | b';' | b'\t' | b' ' => true,
        // `2#note` is 2 and a comment, but `C#` is a name.
        b'#' => bytes[at - 1].is_ascii_digit(),
        _ => link_at(bytes, at).is_some(),
    }
}

/// The quoted text that `text` starts with, and its length with the quotes.
fn unquote(text: &str) -> Result<(Cow<'_, str>, usize)> {
    let mut end = 0;
    while text[end..].starts_with('"') {
        end += 2 + text[end + 1..].find('"').ok_or_else(|| Error::input("a `\"` is not closed"))?;
    }
    let inside = text[1..end - 1].trim();
    Ok((
        if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() },
        end,
    ))
}
