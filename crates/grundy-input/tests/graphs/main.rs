//! Graph files in each format, clean, untidy and broken.

mod colours;
mod dot;
mod doubts;
mod edge_lists;
mod formats;
mod limits;
mod round_trip;
mod tables;
mod writers;

use std::sync::{Arc, Mutex};

use grundy_core::{Budget, NodeNames, Result};
use grundy_input::{GraphFile, GraphFormat, Notes, TextReader};

/// The graph and the number of notes.
fn load(
    bytes: &[u8],
    format: Option<GraphFormat>,
    header: Option<bool>,
) -> Result<(GraphFile, usize)> {
    let count = Arc::new(Mutex::new(0));
    let counter = count.clone();
    let notes = Notes::to(move |_| *counter.lock().unwrap() += 1);
    let reader = TextReader::new("g", bytes);
    let graph = GraphFile::read_as(reader, format, header, &notes, &Budget::default())?;
    Ok((graph, *count.lock().unwrap()))
}

/// The graph as `nodes | links`.
fn show(graph: &GraphFile) -> String {
    let name = |node: u32| graph.names.name(node as usize);
    let nodes: Vec<_> = (0..graph.names.count() as u32).map(name).collect();
    let arcs = graph.arcs.iter().map(|&[a, b]| format!("{}>{}", name(a), name(b)));
    let edges = graph.edges.iter().map(|&[a, b]| format!("{}-{}", name(a), name(b)));
    let links: Vec<_> = arcs.chain(edges).collect();
    format!("{} | {}", nodes.join(","), links.join(","))
}

fn read_with(text: &str, header: Option<bool>) -> Result<(String, usize)> {
    load(text.as_bytes(), None, header).map(|(graph, notes)| (show(&graph), notes))
}

fn read(text: &str) -> (String, usize) {
    read_with(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn read_as(text: &str, format: &str) -> String {
    let graph = load(text.as_bytes(), Some(format.parse().unwrap()), None);
    show(&graph.unwrap_or_else(|error| panic!("{text:?}: {error}")).0)
}

fn fault(text: &str) -> String {
    read_with(text, None).map_or_else(|error| error.to_string(), |read| format!("read as {read:?}"))
}

/// Checks every case before it fails, so that one run shows all that is wrong.
fn assert_graphs(cases: &[(&str, &str)]) {
    let outcome =
        |text| read_with(text, None).map_or_else(|error| error.to_string(), |read| read.0);
    let outcomes = cases.iter().map(|&(text, graph)| (text, graph, outcome(text)));
    let wrong: Vec<_> = outcomes.filter(|(_, graph, found)| graph != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_faults(cases: &[(&str, &str)]) {
    let faults = cases.iter().map(|&(text, start)| (text, start, fault(text)));
    let wrong: Vec<_> = faults.filter(|(_, start, found)| !found.starts_with(start)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
