//! Tells an edge list with a column of colours from one whose names merely look like colours.

use std::collections::HashSet;

use grundy_core::{Error, Result};

use super::builder::Builder;
use super::columns::named_ends;
use super::format::GraphFormat::{self, *};
use super::rows::{Field, Gap, Rows, SAMPLE};
use super::{adjacency, colour, detect, dimacs, dot, edge_list, foreign, snap, tree};

/// Reads the text if it is such a list, and returns whether it is.
pub(super) fn read(text: &str, format: Option<GraphFormat>, builder: &mut Builder) -> Result<bool> {
    if !is_possible(text, format, builder) {
        return Ok(false);
    }
    let start = Rows::new(text, builder.budget);
    let titles = titles(start.clone()).filter(|_| builder.header != Some(false));
    let titled = titles.as_ref().and_then(colour_column);
    let rows = start.clone().with_colours(titled.unwrap_or(2));
    let found = survey(titles.as_ref().map_or(start, Rows::later), titled.unwrap_or(2), builder)?;
    let is_taken = titled.is_none() && titles.as_ref().is_some_and(|row| row.cells.len() > 2);
    let is_coloured = !is_taken && (found.is_sure || found.has_colours && !found.has_others);
    // `a c b` may be a node and two successors.
    if is_coloured && format.is_none() && titles.is_none() && adjacency::fits(text, builder)? {
        return if found.has_others { Ok(false) } else { Err(builder.ambiguous(Adjacency, Edges)) };
    }
    if let Some((line, word)) = found.first.filter(|_| is_taken || !found.is_sure) {
        builder.line = line;
        builder.note(match is_coloured {
            true => format!("`{word}` is read as a colour; quote a name that ends with it"),
            false => colour::stray(&word),
        });
    }
    if !is_coloured {
        return Ok(false);
    }
    let is_tree = || {
        builder.header != Some(false)
            && (tree::fits(rows.clone()) || tree::fits_before_zero(text, builder))
    };
    match format {
        Some(Tree) => tree::read_coloured(text, builder),
        None if is_tree() => tree::read_coloured(text, builder),
        Some(Snap) => snap::read_rows(text, rows, builder),
        None if titles.is_none() && snap::is_snap(text, builder) => {
            snap::read_rows(text, rows, builder)
        }
        _ => read_edges(rows, titles, builder),
    }?;
    Ok(true)
}

fn is_possible(text: &str, format: Option<GraphFormat>, builder: &Builder) -> bool {
    let has_other_marks = || {
        dot::is_dot(text)
            || foreign::name(text, builder).is_some()
            || dimacs::is_dimacs(text, builder.budget)
            || adjacency::is_marked(text, builder)
            || adjacency::has_tight_colons(text, builder)
    };
    builder.palette.is_some()
        && format.map_or_else(|| !has_other_marks(), |it| matches!(it, Edges | Tree | Snap))
        && text.contains(char::is_alphabetic)
}

fn read_edges(mut rows: Rows, titles: Option<Rows>, builder: &mut Builder) -> Result<()> {
    let mut first = rows.clone();
    first.advance().inspect_err(|_| builder.line = first.line)?;
    if first.cells.len() == 1 && titles.is_none() && !builder.is_named {
        detect::note_other_reading(rows.clone(), builder);
    }
    // Without its colour, an edge may look like `n m` or a heading.
    match &titles {
        Some(titles) if names_ends(titles) => return edge_list::read_rows(rows, builder),
        Some(titles) => {
            while rows.line < titles.line && rows.advance()? {}
            builder.header = Some(false);
        }
        None if first.colour.is_none() && first.cells.len() == 2 && first.is_numeric() => {}
        None => builder.header = builder.header.or(Some(false)),
    }
    edge_list::read_rows(if builder.is_named { rows.without_data() } else { rows }, builder)
}

/// The row above all colours that names the ends or the colours.
fn titles(mut rows: Rows) -> Option<Rows> {
    while rows.line < SAMPLE && rows.advance().ok()? && !rows.is_linked() && !rows.has_attributes {
        if rows.cells.iter().skip(2).any(|cell| colour::parse(&cell.text).is_some()) {
            break;
        }
        if names_ends(&rows) || colour_column(&rows).is_some() {
            return Some(rows);
        }
    }
    None
}

fn names_ends(row: &Rows) -> bool {
    named_ends(row.cells.iter().map(|cell| &*cell.text)).is_some()
}

fn colour_column(row: &Rows) -> Option<usize> {
    let title = row.cells.iter().find(|cell| colour::is_title(&cell.text));
    title.filter(|_| row.cells.len() > 2).map(|cell| cell.column)
}

#[derive(Default)]
struct Survey {
    has_colours: bool,
    /// Whether an edge has no known colour.
    has_others: bool,
    /// Whether a word for blue or red can hardly be anything else.
    is_sure: bool,
    /// The first word for blue or red, with its line.
    first: Option<(usize, String)>,
}

fn survey(mut whole: Rows, column: usize, builder: &mut Builder) -> Result<Survey> {
    let (mut rows, mut found) = (whole.clone().with_colours(column), Survey::default());
    let (mut sources, mut stems, mut is_first) = (HashSet::new(), HashSet::new(), true);
    // A faulty row ends the survey, and is reported when the rows are read.
    while rows.advance().unwrap_or(false) && whole.advance().unwrap_or(false) {
        let is_first = std::mem::take(&mut is_first);
        if rows.filled().count() < 2 || is_first && whole.cells.len() == 2 && whole.is_numeric() {
            continue;
        }
        let word = rows.colour_word();
        let is_known = colour::parse(word).is_some();
        found.has_colours |= is_known;
        found.has_others |= !is_known || rows.cells.len() > 2 && !rows.is_linked();
        // `Hall -> Room B` may end with a name, and `from to r` may be a heading.
        let is_joined = whole.cells.len() == rows.cells.len() && !rows.has_attributes;
        let is_letter = word.len() == 1;
        let is_name = is_joined && (is_letter || !rows.has_gap(|gap| gap != Gap::Space));
        let is_doubtful = is_name || is_letter && is_first && names_ends(&rows);
        let mut partisan = colour::is_partisan(word).then(|| word.to_owned());
        found.is_sure |= partisan.is_some() && !is_doubtful;
        if rows.line < SAMPLE {
            let words = whole.unjoined()?.cells;
            if has_several_edges(&words) {
                builder.line = rows.line;
                return Err(Error::input("this has several coloured edges; write one a line"));
            }
            sources.insert(rows.cells[0].text.clone());
            stems.extend(partisan.is_some().then(|| rows.cells[rows.cells.len() - 1].text.clone()));
            let is_stray = |cell: &&Field| cell.text.len() > 1 && colour::is_partisan(&cell.text);
            let stray = words.iter().skip(2).find(is_stray).map(|cell| cell.text.to_string());
            partisan = partisan.or(stray);
        }
        found.first = found.first.or(partisan.map(|word| (rows.line, word)));
    }
    // `a -- b r` has a colour if `b` is a node.
    found.is_sure |= !stems.is_disjoint(&sources);
    Ok(found)
}

/// Whether the words are like `a b blue; b c red`, which would pass for two long names.
fn has_several_edges(words: &[Field]) -> bool {
    let is_colour = |word: &Field| word.gap == Gap::Space && colour::parse(&word.text).is_some();
    let is_edge = |edge: &[Field]| edge.get(2).is_some_and(is_colour);
    words.len() > 3 && words[3].gap == Gap::Delimiter && words.chunks(3).all(is_edge)
}
