//! Finds a table's delimiter and header.

use super::super::builder::Builder;
use super::super::colour;
use super::super::columns::named_ends;
use super::super::rows::SAMPLE;
use super::records::Records;

/// Where several occur, a comma is the likeliest to be within a cell.
const DELIMITERS: [u8; 3] = *b"\t;,";
/// How many records may be titles.
const TITLE_ROWS: usize = 30;

pub(super) struct Layout {
    pub delimiter: u8,
    /// The columns of an arc's two ends.
    pub ends: [usize; 2],
    pub header: Option<Header>,
    /// The column of colours, if they are read.
    pub colour: Option<usize>,
}

pub(super) struct Header {
    pub line: usize,
    pub width: usize,
    /// Gephi's column that says `Directed` or `Undirected`.
    pub kind: Option<usize>,
}

/// The layout of a table whose header names the ends.
pub(super) fn named(text: &str, builder: &Builder) -> Option<Layout> {
    let head = &text.as_bytes()[..text.len().min(1 << 16)];
    let is_possible = |delimiter: &u8| builder.header != Some(false) && head.contains(delimiter);
    DELIMITERS.into_iter().filter(is_possible).find_map(|delimiter| {
        let (mut records, mut above) = (Records::new(text, delimiter, builder.budget), Vec::new());
        for _ in 0..TITLE_ROWS {
            records.advance().ok().filter(|&more| more)?;
            let width = records.width();
            let titles: Vec<_> = (0..width).map(|at| records.cell(at).into_owned()).collect();
            let ends = named_ends(titles.iter().map(|title| &**title));
            let Some(ends) = ends.filter(|_| !records.is_remark()) else {
                if width == 2 && !records.is_remark() {
                    above.extend(titles);
                }
                continue;
            };
            if builder.palette.is_some()
                && builder.header.is_none()
                && is_coloured(&records, delimiter, builder)
            {
                return None;
            }
            let kind = titles.iter().position(|title| title.eq_ignore_ascii_case("type"));
            let header = Some(Header { line: records.line, width, kind });
            // Under a row that could be an arc, `start,end` could be another.
            let is_sure = records.is_set_apart || titles[ends[0]].eq_ignore_ascii_case("from");
            let is_told = builder.header.is_some() || width > 2;
            let is_header = is_told || (is_sure || above.is_empty()) && !recurs(records, &titles);
            return is_header.then_some(Layout { delimiter, ends, header, colour: None });
        }
        None
    })
}

/// Whether a row such as `head,tail,red` is an edge. Above other data, it is a header.
fn is_coloured(row: &Records, delimiter: u8, builder: &Builder) -> bool {
    let has_colour = |row: &Records| colour::parse(&row.cell(2)).is_some();
    let mut next = Records::new(row.rest(), delimiter, builder.budget);
    has_colour(row) && (!next.advance().unwrap_or(false) || has_colour(&next))
}

/// The layout of a table whose first two columns are the ends.
pub(super) fn unnamed(text: &str, builder: &Builder) -> Layout {
    let parted = |&delimiter: &u8| {
        let mut records = Records::new(text, delimiter, builder.budget);
        let mut is_parted = || records.advance().ok()?.then(|| records.record.len() > 1);
        std::iter::from_fn(&mut is_parted).take(SAMPLE).filter(|&is_parted| is_parted).count()
    };
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(parted).unwrap_or(b',');
    let header = unknown_titles(Records::new(text, delimiter, builder.budget), builder.header);
    Layout { delimiter, ends: [0, 1], header, colour: None }
}

/// The first row of two cells, if the user calls it a header or it is words above numbers.
fn unknown_titles(mut records: Records, forced: Option<bool>) -> Option<Header> {
    while records.advance().ok()? && (records.width() < 2 || records.is_remark()) {}
    let header = Header { line: records.line, width: usize::MAX, kind: None };
    let numbers = |row: &Records| (0..2).filter(|&at| row.cell(at).parse::<u64>().is_ok()).count();
    let is_u_v = [0, 1].map(|at| records.cell(at).to_lowercase()) == ["u", "v"];
    let is_header = forced.unwrap_or_else(|| {
        if is_u_v {
            return !recurs(records, &["u".into(), "v".into()]);
        }
        let (is_words, mut count) = (numbers(&records) == 0, 0);
        while is_words && records.advance().unwrap_or(false) {
            if numbers(&records) < records.width().min(2) && !records.is_remark() {
                return false;
            }
            count += 1;
        }
        count > 0
    });
    is_header.then_some(header)
}

/// Whether a later record starts with one of `titles`, or has it second.
fn recurs(mut records: Records, titles: &[String]) -> bool {
    let rest = records.rest();
    if rest.is_ascii() && !titles.iter().any(|title| rest.contains(title)) {
        return false;
    }
    while records.advance().unwrap_or(false) {
        if (0..2).map(|at| records.cell(at)).any(|cell| titles.iter().any(|title| *title == cell)) {
            return true;
        }
    }
    false
}
