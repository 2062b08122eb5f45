//! Finds a table's column of colours.

use super::super::builder::Builder;
use super::super::colour;
use super::super::rows::SAMPLE;
use super::layout::{Header, Layout};
use super::records::Records;

/// Adds the column to `layout` if it holds any colour. `has_ends` says if a header names the ends.
pub(super) fn find(text: &str, layout: &mut Layout, has_ends: bool, builder: &mut Builder) {
    let mut rows = Records::new(text, layout.delimiter, builder.budget);
    let top = layout.header.as_ref().map_or(0, |header| header.line);
    let is_above = |row: &Records| row.line < top || row.width() < 2 || row.is_remark();
    while rows.advance().unwrap_or(false) && is_above(&rows) {}
    let (line, width) = (rows.line, rows.width());
    let may_be_titles = width > 2 && builder.header != Some(false);
    let titled = (0..width).find(|&at| may_be_titles && colour::is_title(&rows.cell(at)));
    let is_free = !has_ends || rows.cell(2).is_empty();
    let column = titled.or(is_free.then_some(2));
    let has_colour = |row: &Records| column.and_then(|at| colour::parse(&row.cell(at))).is_some();
    let starts_coloured = has_colour(&rows);
    let (mut is_found, mut stray) = (starts_coloured, None);
    while !is_found && (column.is_some() || rows.line < SAMPLE) && rows.advance().unwrap_or(false) {
        is_found = has_colour(&rows);
        let others = (0..rows.width()).filter(|at| !layout.ends.contains(at));
        let word = others.map(|at| rows.cell(at)).find(|word| colour::is_partisan(word));
        stray = stray.or(word.map(|word| (rows.line, colour::stray(&word))));
    }
    let Some(column) = column.filter(|_| is_found) else {
        if let Some((line, note)) = stray {
            builder.line = line;
            builder.note(note);
        }
        return;
    };
    layout.colour = Some(column);
    match &mut layout.header {
        Some(header) if has_ends => header.width = header.width.max(column + 1),
        _ if titled.is_some() => {
            layout.ends = [0, 1].map(|end| end + usize::from(end >= column));
            layout.header = Some(Header { line, width, kind: None });
        }
        // Words above numbers are no heading if they have a colour.
        _ if starts_coloured && builder.header.is_none() => layout.header = None,
        _ => {}
    }
}
