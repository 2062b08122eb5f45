//! Edge lists: a row is an arc, a path of arrows, or a lone node.

use std::borrow::Cow;
use std::collections::HashSet;

use grundy_core::{Error, Hint, NodeNames, Result, abridged};

use super::builder::Builder;
use super::format::GraphFormat::{Adjacency, Edges};
use super::header::{self, Columns, Header};
use super::rows::{Gap, Rows, SAMPLE};

/// Whether no row is too wide for an arc, and each lone number is named nowhere else, so that
/// there is a reason to list it.
pub(super) fn fits(start: Rows) -> bool {
    let (mut rows, mut lone) = (start.clone(), HashSet::new());
    while rows.advance().unwrap_or(false) {
        if rows.cells.len() > 2 || rows.count().is_some_and(|node| !lone.insert(node)) {
            return false;
        }
    }
    let (mut rows, mut has_arcs) = (start, false);
    while rows.advance().unwrap_or(false) {
        has_arcs |= rows.cells.len() == 2;
        if rows.cells.len() == 2 && rows.numbers().any(|node| lone.contains(&node)) {
            return false;
        }
    }
    // A lone `1` is the same graph either way.
    has_arcs || lone.len() > 1
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let rows = Rows::new(text, builder.budget);
    let skips_data = builder.is_named && !header::names_columns(rows.clone());
    read_rows(if skips_data { rows.without_data() } else { rows }, builder)
}

pub(super) fn read_rows(rows: Rows, builder: &mut Builder) -> Result<()> {
    read_under(header::find(rows.clone(), builder)?, rows, builder)?;
    refuse_unparted(builder)
}

/// Reads the rows after `header`.
pub(super) fn read_under(header: Header, mut rows: Rows, builder: &mut Builder) -> Result<()> {
    let (forced, numbered) = (builder.header, header.nodes.is_some());
    if let Some((first, count)) = header.nodes {
        builder.numbered_nodes(first, count)?;
    }
    let (delimited, mut phrases) = (is_delimited(rows.clone()), Vec::new());
    while rows.advance().inspect_err(|_| builder.line = rows.line)? {
        builder.line = rows.line;
        if header.remaining.is_some_and(|remaining| rows.remaining() >= remaining) {
            continue;
        }
        if numbered {
            // `01` is the header's node 1.
            for cell in rows.cells.iter_mut().filter(|cell| cell.text.starts_with(['0', '+'])) {
                cell.text = cell.number().unwrap_or_default().to_string().into();
            }
        }
        let is_arc = || {
            rows.is_numeric()
                || rows.cells.len() == 2 && forced == Some(false)
                || header.columns.is_some_and(|columns| columns.fit_words(&rows))
        };
        if delimited && rows.has_gap(|gap| gap == Gap::Space) && !is_arc() {
            if builder.names.count() == 0 && forced != Some(false) {
                builder.note_header(&rows.shown(), "a title", false);
                continue;
            }
            let row = rows.shown();
            return Err(Error::input(format!(
                "`{row}` could be one name or several; put a comma between names, or quotes around one"
            )));
        }
        match header.columns {
            Some(columns) if rows.cells.last().is_some_and(|cell| cell.column > 0) => {
                read_columns(&rows, columns, builder)?
            }
            _ => read_row(&rows, builder)?,
        }
        let last = &rows.cells[rows.cells.len() - 1];
        if last.gap == Gap::Arrow
            && last.is_bare()
            && last.text.contains(' ')
            && phrases.len() < SAMPLE
        {
            phrases.push((rows.line, last.text.clone()));
        }
    }
    if let Some(line) = rows.doubtful_line.filter(|_| !builder.is_named) {
        builder.line = line;
        let setting = builder.budget.spell(Hint::GraphFormat);
        builder.note(format!(
            "`#` is read as starting a comment; quote a name that has one, or say `csv` with {setting}"
        ));
    }
    refuse_lists(&phrases, builder)
}

/// Refuses `a -> b c` if `b` and `c` are nodes too. Each phrase comes with its line.
fn refuse_lists(phrases: &[(usize, Cow<str>)], builder: &mut Builder) -> Result<()> {
    let is_list =
        |phrase: &str| phrase.split_whitespace().all(|word| builder.names.find(word).is_some());
    match phrases.iter().find(|(_, phrase)| !builder.is_named && is_list(phrase)) {
        Some(&(line, _)) => {
            builder.line = line;
            Err(builder.ambiguous(Edges, Adjacency))
        }
        None => Ok(()),
    }
}

/// Refuses a graph with no arcs whose every name is like `a-b` or `a|b`.
fn refuse_unparted(builder: &mut Builder) -> Result<()> {
    let is_pair =
        |node| builder.names.name(node).trim_start_matches('-').contains(['-', '|', ':', '>', '/']);
    let (count, has_links) = (builder.names.count(), builder.arcs.len() + builder.edges.len() > 0);
    if builder.is_named || has_links || count == 0 || !(0..count.min(SAMPLE)).all(is_pair) {
        return Ok(());
    }
    let (name, setting) =
        (abridged(builder.names.name(0)), builder.budget.spell(Hint::GraphFormat));
    Err(Error::input(format!(
        "`{name}` could be an arc or a lone node; part an arc's ends by a space, or say `edges` with {setting}"
    ))
    .at(builder.file))
}

/// Whether names stand between delimiters, and none of them also in a row of two words.
fn is_delimited(mut rows: Rows) -> bool {
    let (mut names, mut words) = (HashSet::new(), HashSet::new());
    while rows.line < SAMPLE && rows.advance().unwrap_or(false) {
        let texts = rows.cells.iter().map(|cell| cell.text.clone());
        if rows.has_gap(|gap| gap == Gap::Delimiter) {
            names.extend(texts);
        } else if rows.cells.len() == 2 {
            words.extend(texts);
        }
    }
    !names.is_empty() && names.is_disjoint(&words)
}

fn read_columns(rows: &Rows, columns: Columns, builder: &mut Builder) -> Result<()> {
    let colour = rows.colour_word();
    let words = columns.is_spaced.then(|| rows.unjoined()).transpose()?;
    let words = words.as_ref().filter(|words| columns.fit_words(words));
    let rows = words.unwrap_or(rows);
    if words.is_none() && rows.filled().any(|cell| cell.column > columns.last) {
        return Err(Error::input(format!("`{}` has more fields than the header", rows.shown())));
    }
    let [from, to] =
        columns.ends.map(|column| rows.cells.iter().find(|cell| cell.column == column));
    match (from, to) {
        (Some(from), _) if from.text.is_empty() => Err(no_source(rows)),
        (Some(from), Some(to)) if !to.text.is_empty() => {
            let pair = [builder.node(&from.text)?, builder.node(&to.text)?];
            builder.coloured_link(pair, true, colour)
        }
        (Some(lone), _) => builder.node(&lone.text).map(drop),
        _ => Err(no_source(rows)),
    }
}

fn no_source(rows: &Rows) -> Error {
    Error::input(format!("`{}` has nothing in the source column", rows.shown().trim()))
}

fn read_row(rows: &Rows, builder: &mut Builder) -> Result<()> {
    let cells = || rows.filled();
    let count = cells().count();
    cells().try_for_each(|cell| cell.refuse_marks())?;
    if count == 1 && cells().all(|cell| cell.column > 0) {
        return Err(no_source(rows));
    }
    if count > 2 && rows.has_gap(|gap| matches!(gap, Gap::Space | Gap::Delimiter)) {
        return Err(Error::input(format!(
            "`{}` has {count} fields, but an arc has two; name the columns `from` and `to` in a first row to skip the others, or say with {} whether they are data (`edges`) or successors (`adjacency`)",
            rows.shown(),
            builder.budget.spell(Hint::GraphFormat)
        )));
    }
    let mut previous = None;
    for cell in cells() {
        let node = builder.node(&cell.text)?;
        if let Some(from) = previous.replace(node) {
            builder.coloured_link([from, node], cell.gap != Gap::Dashes, rows.colour_word())?;
        }
    }
    Ok(())
}
