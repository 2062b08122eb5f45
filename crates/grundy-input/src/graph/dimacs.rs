//! DIMACS: comments `c`, a problem `p kind n m`, then edges `e u v` or arcs `a u v`. The PACE
//! challenges leave out the `e`.

use grundy_core::{Budget, Error, Result, abridged};

use super::builder::{Builder, node_index};

pub(super) fn is_dimacs(text: &str, budget: &Budget) -> bool {
    let mut lines = text.lines().take_while(|line| budget.spend(line.len() + 16).is_ok());
    lines.find(|line| !is_comment(line)).and_then(problem).is_some()
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let mut declared = None;
    for (number, line) in (1..).zip(text.lines()) {
        builder.line = number;
        builder.budget.spend(line.len() + 16)?;
        if is_comment(line) {
            continue;
        }
        let Some((_, nodes, _)) = declared else {
            let (kind, nodes, links) = problem(line).ok_or_else(|| expected("p edge n m", line))?;
            if kind.to_lowercase().ends_with("cnf") {
                return Err(Error::input("this is a DIMACS formula, not a graph"));
            }
            builder.numbered_nodes(1, nodes)?;
            declared = Some((number, nodes, links));
            continue;
        };
        let mut words = line.split_whitespace().peekable();
        let letter = words.next_if(|word| word.parse::<usize>().is_err());
        let directed = match letter {
            None | Some("e" | "E") => false,
            Some("a" | "A") => true,
            // Weights, coordinates and a generator's parameters.
            Some("n" | "N" | "v" | "V" | "d" | "D" | "x" | "X") => continue,
            _ => return Err(expected("e u v", line)),
        };
        let mut end = || {
            let end = words.next().and_then(|word| word.parse().ok());
            node_index(end.ok_or_else(|| expected("e u v", line))?, 1, nodes)
        };
        let pair = [end()?, end()?];
        builder.coloured_link(pair, directed, words.next().unwrap_or_default())?;
    }
    let Some((line, _, links)) = declared else { return Ok(()) };
    // Published files disagree on whether an edge counts, or is listed, once or twice.
    let found = builder.arcs.len() + builder.edges.len();
    let is_doubled =
        builder.arcs.is_empty() && (links == 2 * found || links.checked_mul(2) == Some(found));
    if found != links && !is_doubled {
        builder.line = line;
        return Err(Error::input(format!("the `p` line has {links} edges, but {found} follow")));
    }
    Ok(())
}

fn is_comment(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| "cC#%".contains(first))
}

/// The kind of problem, and its numbers of nodes and of edges.
fn problem(line: &str) -> Option<(&str, usize, usize)> {
    let mut words = line.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case("p"))?;
    Some((words.next()?, words.next()?.parse().ok()?, words.next()?.parse().ok()?))
}

fn expected(form: &str, line: &str) -> Error {
    Error::input(format!("expected a DIMACS line like `{form}`, found `{}`", abridged(line)))
}
