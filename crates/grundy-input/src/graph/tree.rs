//! A judge's tree: a count n, then n − 1 rows that start with an edge. The nodes are 1 to n, or
//! from 0 if 0 is used.

use grundy_core::{Error, Result};

use super::builder::{Builder, check_node_count, node_index};
use super::rows::Rows;

struct Tree {
    first: usize,
    edges: Vec<[u32; 2]>,
}

pub(super) fn fits(mut rows: Rows) -> bool {
    parse(&mut rows).is_ok()
}

/// Whether the text is a tree of several edges and then the `0` that ends a judge's input.
pub(super) fn fits_before_zero(text: &str, builder: &Builder) -> bool {
    let tree = before_zero(text).and_then(|text| parse(&mut Rows::new(text, builder.budget)).ok());
    tree.is_some_and(|tree| tree.edges.len() > 1)
}

fn before_zero(text: &str) -> Option<&str> {
    text.trim_end().strip_suffix("\n0")
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let mut rows = Rows::new(before_zero(text).unwrap_or(text), builder.budget);
    let Tree { first, edges } = parse(&mut rows).inspect_err(|_| builder.line = rows.line)?;
    builder.numbered_nodes(first, edges.len() + 1)?;
    edges.into_iter().try_for_each(|edge| builder.link(edge, true))
}

pub(super) fn read_coloured(text: &str, builder: &mut Builder) -> Result<()> {
    let mut rows = Rows::new(before_zero(text).unwrap_or(text), builder.budget).with_colours(2);
    let mut ahead = rows.clone();
    let Tree { first, edges } = parse(&mut ahead).inspect_err(|_| builder.line = ahead.line)?;
    builder.numbered_nodes(first, edges.len() + 1)?;
    rows.advance()?;
    edges.into_iter().try_for_each(|edge| {
        rows.advance()?;
        builder.line = rows.line;
        builder.coloured_link(edge, true, rows.colour_word())
    })
}

fn parse(rows: &mut Rows) -> Result<Tree> {
    rows.advance()?;
    let nodes = rows.count().filter(|&nodes| nodes > 0);
    let nodes = nodes.ok_or_else(|| rows.expected("a tree's number of nodes"))?;
    check_node_count(nodes)?;
    let (mut ahead, mut first, mut found) = (rows.later(), 1, 0);
    while ahead.advance().unwrap_or(false) && found < nodes {
        first = ahead.numbers().take(2).fold(first, usize::min);
        found += 1;
    }
    if found != nodes - 1 && ahead.cells.is_empty() {
        let needed = nodes - 1;
        let message = format!("a tree of {nodes} nodes has {needed} edges, but {found} follow");
        return Err(Error::input(message));
    }
    rows.budget.reserve(12 * nodes)?;
    let (mut edges, mut parents) = (Vec::new(), Vec::from_iter(0..nodes as u32));
    while rows.advance()? {
        let end = |at: usize| {
            let number = rows.cells.get(at).and_then(|cell| cell.number());
            node_index(
                number.ok_or_else(|| rows.expected("the two ends of an edge"))?,
                first,
                nodes,
            )
        };
        let edge = [end(0)?, end(1)?];
        let [a, b] = edge.map(|end| root(&mut parents, end));
        if a == b {
            return Err(Error::input(format!("`{}` closes a cycle in the tree", rows.shown())));
        }
        parents[a as usize] = b;
        edges.push(edge);
    }
    Ok(Tree { first, edges })
}

/// Union-find with path halving.
fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}
