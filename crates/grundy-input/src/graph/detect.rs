//! Tells a file's format. A mark of a format settles it; bare rows are held against each format's
//! own counts, and an edge list is what remains.

use grundy_core::{Hint, Result};

use super::builder::Builder;
use super::format::GraphFormat::{self, *};
use super::rows::Rows;
use super::{
    adjacency, counted, dimacs, dot, edge_list, foreign, gml, nauty, pairs, snap, table, tree,
};

/// The formats that are told before full-width characters are made plain.
pub(super) fn by_syntax(text: &str, builder: &Builder) -> Option<GraphFormat> {
    if dot::is_dot(text) {
        Some(Dot)
    } else if gml::is_gml(text) {
        Some(Gml)
    } else {
        (foreign::name(text, builder).is_none() && table::is_table(text, builder)).then_some(Csv)
    }
}

/// The format of a text that has been made plain.
pub(super) fn by_rows(text: &str, builder: &mut Builder) -> Result<GraphFormat> {
    if dot::is_dot(text) {
        return Ok(Dot);
    }
    foreign::refuse(text, builder)?;
    if let Some(format) = nauty::format(text, builder) {
        return Ok(format);
    }
    if dimacs::is_dimacs(text, builder.budget) {
        return Ok(Dimacs);
    }
    if snap::is_snap(text, builder) {
        return Ok(Snap);
    }
    if adjacency::is_marked(text, builder) {
        return Ok(Adjacency);
    }
    if adjacency::has_tight_colons(text, builder) {
        return Err(builder.ambiguous(Adjacency, Edges));
    }
    if pairs::fits(text, builder)? {
        return Ok(Pairs);
    }
    by_shape(text, builder)
}

fn by_shape(text: &str, builder: &mut Builder) -> Result<GraphFormat> {
    let rows = Rows::new(text, builder.budget);
    let is_adjacency = builder.header != Some(true) && adjacency::fits(text, builder)?;
    let with_count = match builder.header {
        Some(false) => None,
        _ if tree::fits(rows.clone()) => Some(Tree),
        _ => counted::fits(rows.clone()).then_some(Counted),
    };
    match with_count {
        Some(format) if is_adjacency => Err(builder.ambiguous(format, Adjacency)),
        Some(Counted) if tree::fits_before_zero(text, builder) => {
            Err(builder.ambiguous(Counted, Tree))
        }
        Some(format) if builder.header.is_none() && edge_list::fits(rows.clone()) => {
            Err(builder.ambiguous(format, Edges))
        }
        Some(format) => Ok(format),
        None if is_adjacency => Ok(Adjacency),
        None if counted::starts(rows.clone()) => Ok(Counted),
        None => {
            note_other_reading(rows, builder);
            Ok(Edges)
        }
    }
}

/// Notes the edge lists that start like something which is not read.
pub(super) fn note_other_reading(mut rows: Rows, builder: &mut Builder) {
    let (mut start, mut title) = (Vec::new(), rows.clone());
    if !title.next_is_numeric() && title.cells.len() == 1 {
        let mut next = title.later();
        if next.next_is_numeric() && next.cells.len() == 2 {
            builder.line = title.line;
            builder.note(format!("`{}` is read as a node; a title starts with `#`", title.shown()));
        }
    }
    while builder.header.is_none() && start.len() < 3 && rows.next_is_numeric() {
        start.push(rows.clone());
    }
    let is_bits = |row: &Rows| row.numbers().all(|number| number < 2);
    let widths: Vec<_> = start.iter().map(|row| row.cells.len()).collect();
    let reading = match widths[..] {
        [1, 2, ..] | [1, 1, 2] => "a node, as it counts neither a tree's nodes nor lists",
        [2, 2] if rows.cells.is_empty() && start.iter().all(is_bits) => {
            "part of an edge list, not of a matrix"
        }
        _ => return,
    };
    builder.line = start[0].line;
    let (row, setting) = (start[0].shown(), builder.budget.spell(Hint::GraphFormat));
    builder.note(format!("`{row}` is read as {reading}; {setting} names the format"));
}
