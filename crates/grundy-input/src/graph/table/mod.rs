//! CSV with commas, semicolons or tabs. Only an arc's ends and colour are looked at.

mod colours;
mod hashes;
mod layout;
mod records;

use grundy_core::{Error, Hint, Result};

use super::builder::Builder;
use super::rows::SAMPLE;
use crate::number::refuse_error_cell;
use layout::Layout;
use records::Records;

/// What spreadsheets call a last row of sums.
const TOTALS: [&str; 5] = ["total", "totals", "sum", "合计", "总计"];

/// Whether the text is tidy CSV with a header that names the ends, or with `#` in its names.
/// Other rows with delimiters are left to the edge list's reader, which lets them be mixed.
pub(super) fn is_table(text: &str, builder: &Builder) -> bool {
    let named = layout::named(text, builder);
    let head = &text[..text.floor_char_boundary(1 << 20)];
    if named.is_none() && !(head.contains('#') && head.contains([',', ';', '\t'])) {
        return false;
    }
    let is_named = named.is_some();
    let layout = named.unwrap_or_else(|| layout::unnamed(head, builder));
    let records = |text| Records::new(text, layout.delimiter, builder.budget);
    let has_names = || hashes::are_in_names(records(text), layout.ends);
    let (mut rows, mut count, mut has_comments) = (records(text), 0, false);
    while count < SAMPLE && rows.advance().unwrap_or(false) {
        if is_comment(&rows, &layout)
            || layout.header.as_ref().is_some_and(|header| rows.line <= header.line)
        {
            continue;
        }
        if is_untidy(&rows, &layout) || !is_named && rows.width() > 2 {
            return false;
        }
        has_comments |= has_comment(&rows, &layout, false);
        count += 1;
    }
    is_named && !has_comments || has_names()
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let named = layout::named(text, builder);
    let has_ends = named.is_some();
    let mut layout = named.unwrap_or_else(|| layout::unnamed(text, builder));
    if builder.palette.is_some() {
        colours::find(text, &mut layout, has_ends, builder);
    }
    let is_guessed = !has_ends && builder.header.is_none();
    let records = || Records::new(text, layout.delimiter, builder.budget);
    let (mut rows, all) = (records(), records());
    let has_names =
        builder.is_named || text.contains('#') && hashes::are_in_names(all, layout.ends);
    let header_line = layout.header.as_ref().map_or(0, |header| header.line);
    while rows.advance().inspect_err(|_| builder.line = rows.line)? {
        builder.line = rows.line;
        if is_comment(&rows, &layout) || rows.raw.starts_with("sep=") && rows.line == 1 {
            continue;
        }
        if rows.raw.starts_with("```") {
            return Err(Error::input("remove the Markdown fence"));
        } else if rows.line > header_line {
            read_row(&rows, &layout, has_names, builder)?;
        } else if rows.line == header_line && is_guessed {
            builder.note_header(&rows.shown(), "a heading, not an arc", false);
        } else if rows.line < header_line && rows.width() == 2 && builder.header.is_none() {
            builder.note_header(&rows.shown(), "a title, not an arc", false);
        }
    }
    Ok(())
}

fn read_row(row: &Records, layout: &Layout, has_names: bool, builder: &mut Builder) -> Result<()> {
    let fault = |cause: &str| Error::input(format!("`{}` {cause}", row.shown()));
    let [from, to] = layout.ends.map(|column| row.cell(column));
    refuse_error_cell(&from).and(refuse_error_cell(&to))?;
    if !builder.is_named && (is_untidy(row, layout) || has_comment(row, layout, has_names)) {
        let setting = builder.budget.spell(Hint::GraphFormat);
        let readings = "could be a table's row (`csv`) or an edge list's (`edges`)";
        return Err(fault(readings).and(format!("say which with {setting}")));
    }
    if layout.header.as_ref().is_some_and(|header| row.width() > header.width) {
        return Err(fault("has more fields than the header"));
    }
    if from.is_empty() {
        return Err(fault("has nothing in the source column"));
    }
    if to.is_empty() && row.width() > 2 && TOTALS.contains(&&*from.to_lowercase()) {
        builder.note(format!("`{from}` is read as a node, not as a row of sums"));
    }
    let from = builder.node(&from)?;
    if to.is_empty() {
        return Ok(());
    }
    let kind = layout.header.as_ref().and_then(|header| header.kind);
    let is_edge = kind.is_some_and(|kind| row.cell(kind).eq_ignore_ascii_case("undirected"));
    let to = builder.node(&to)?;
    let colour = layout.colour.map(|column| row.cell(column)).unwrap_or_default();
    builder.coloured_link([from, to], !is_edge, &colour)
}

/// A whole row may start with `#` if its first column is not used.
fn is_comment(row: &Records, layout: &Layout) -> bool {
    let is_whole = layout.header.as_ref().is_some_and(|header| row.record.len() == header.width);
    row.is_remark() && (layout.ends.contains(&0) || !is_whole)
}

/// Whether the row is parted or quoted in a way that CSV does not know.
fn is_untidy(row: &Records, layout: &Layout) -> bool {
    let is_parted = |cell: &str| {
        cell.contains([',', ';', '\t', ' ']) || cell.contains("->") || cell.contains("--")
    };
    let is_short = row.record.len() <= layout.ends[0].max(layout.ends[1]);
    is_short && !row.raw.starts_with('"') && is_parted(&row.cell(0))
        || row.record.iter().any(|cell| cell.starts_with(' ') && cell.trim_start().starts_with('"'))
}

/// Whether an end seems to have a comment, given whether the file has names with `#`.
fn has_comment(row: &Records, layout: &Layout, has_names: bool) -> bool {
    let is_quoted = |cell: &str| row.raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    let is_doubtful = |(_, after)| !has_names || hashes::is_prose(after);
    let mut ends = layout.ends.iter().filter_map(|&column| row.record.get(column));
    row.raw.contains('#')
        && ends.any(|cell| hashes::comment(cell).is_some_and(is_doubtful) && !is_quoted(cell))
}
