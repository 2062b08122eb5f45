//! SNAP's edge lists, whose comments say what a header would.

use grundy_core::{NodeNames, Result};

use super::builder::Builder;
use super::edge_list;
use super::header::Header;
use super::rows::{Rows, SAMPLE};

pub(super) fn is_snap(text: &str, builder: &Builder) -> bool {
    let (comments, mut rows) = (comments(text), Rows::new(text, builder.budget));
    let counts = counts(&comments);
    (counts.is_some() || comments.iter().any(|word| word == "fromnodeid"))
        && builder.header != Some(true)
        && rows.advance().unwrap_or(false)
        && rows.cells.iter().take(2).all(|cell| cell.number().is_some())
        // A first row that repeats the counts may be a contest's header.
        && !counts.is_some_and(|counts| rows.numbers().eq(counts) && !has_rows(rows, counts[1]))
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<()> {
    read_rows(text, Rows::new(text, builder.budget), builder)
}

pub(super) fn read_rows(text: &str, rows: Rows, builder: &mut Builder) -> Result<()> {
    edge_list::read_under(Header::default(), rows.without_data(), builder)?;
    let comments = comments(text);
    if comments.windows(2).any(|words| words[0] == "undirected" && words[1].starts_with("graph")) {
        builder.arcs.append(&mut builder.edges);
        builder.edges = std::mem::take(&mut builder.arcs);
    }
    let found = [builder.names.count(), builder.arcs.len() + builder.edges.len()];
    if let Some([nodes, links]) = counts(&comments).filter(|&counts| counts != found) {
        builder.line = 1;
        builder.note(format!(
            "the comment says {nodes} nodes and {links} edges, but the rows have {} and {}",
            found[0], found[1]
        ));
    }
    Ok(())
}

/// Whether the current row and those after it are `count` in all.
fn has_rows(mut rows: Rows, count: usize) -> bool {
    std::iter::from_fn(|| rows.advance().ok()?.then_some(())).count() + 1 == count
}

/// The first words of the opening comments, in lower case.
fn comments(text: &str) -> Vec<String> {
    let lines = text.lines().take(SAMPLE).map(str::trim).filter(|line| !line.is_empty());
    let words = lines.map_while(|line| line.strip_prefix('#')).flat_map(str::split_whitespace);
    words.take(10 * SAMPLE).map(str::to_lowercase).collect()
}

fn counts(comments: &[String]) -> Option<[usize; 2]> {
    let after = |key| {
        let words = comments.windows(2).find(|words| words[0] == key)?;
        words[1].trim_end_matches(',').parse().ok()
    };
    Some([after("nodes:")?, after("edges:")?])
}
