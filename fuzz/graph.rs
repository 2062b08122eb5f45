//! Any bytes are a graph or an error, and a graph's links, colours and names agree with each other.
//!
//! The first byte's low four bits pick the format, or detection; the next two, the word on a header.
#![no_main]

use grundy_core::{Budget, NodeNames};
use grundy_input::{GraphFile, GraphFormat, Notes, TextReader};

const _: () = assert!(GraphFormat::ALL.len() < 16);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let format = GraphFormat::ALL.get(usize::from(choice & 15)).copied();
    let header = [None, None, Some(true), Some(false)][usize::from(choice >> 4 & 3)];
    for read in [GraphFile::read_as, GraphFile::read_coloured] {
        let budget = Budget::default().allowing(1 << 18).with_memory(1 << 28);
        let reader = TextReader::new("g", bytes);
        let Ok(graph) = read(reader, format, header, &Notes::default(), &budget) else {
            continue;
        };
        assert!([0, graph.arcs.len() + graph.edges.len()].contains(&graph.colours.len()));
        let count = graph.names.count();
        assert!(graph.arcs.iter().chain(&graph.edges).flatten().all(|&end| (end as usize) < count));
        assert!((0..count).all(|node| graph.names.find(graph.names.name(node)) == Some(node)));
    }
});
