//! Graph files: edge lists and CSV, DOT, graph6 and digraph6.

mod dot;
mod edge_list;
mod graph6;
mod header;
mod names;
mod rows;

use std::borrow::Cow;

use grundy_core::{Budget, Error, MAX_ITEMS, NodeNames, Result};

use crate::{Note, Notes, TextReader, plain};
pub use names::Names;

/// What a graph file holds, in the file's order and with any repeats.
#[non_exhaustive]
pub struct GraphFile {
    /// The nodes.
    pub names: Names,
    /// The pairs `[from, to]`.
    pub arcs: Vec<[u32; 2]>,
    /// The pairs that the file marks as having no direction.
    pub edges: Vec<[u32; 2]>,
}

impl GraphFile {
    /// Reads a graph in the format that its text shows.
    ///
    /// `header` says whether an edge list starts with `n m` or column titles; `None` decides by
    /// the rows, with a note where the other reading is plausible.
    pub fn read(
        mut reader: TextReader,
        header: Option<bool>,
        notes: &Notes,
        budget: &Budget,
    ) -> Result<Self> {
        let mut text = reader.read_all(u32::MAX as usize, budget)?;
        if let Cow::Owned(changed) = plain(&text) {
            text = changed;
        }
        let graph = Self { names: Names::new(text.len()), arcs: Vec::new(), edges: Vec::new() };
        let mut builder = Builder { graph, file: reader.name(), line: 1, notes, budget };
        let result = if dot::is_dot(&text) {
            dot::read(&text, &mut builder)
        } else if graph6::is_graph6(&text, reader.name()) {
            graph6::read(&text, &mut builder)
        } else {
            edge_list::read(&text, header, &mut builder)
        };
        result.map_err(|error| error.at(builder.place()))?;
        if builder.graph.names.count() == 0 {
            return Err(Error::input("the graph has no nodes").at(reader.name()));
        }
        if let Some([name, number]) = builder.graph.names.twins() {
            let file = builder.file;
            notes.send(Note::Reading(format!(
                "{file}: `{name}` and `{number}` are read as different nodes"
            )));
        }
        Ok(builder.graph)
    }
}

/// The graph so far, and the line being read.
struct Builder<'a> {
    graph: GraphFile,
    file: &'a str,
    line: usize,
    notes: &'a Notes,
    budget: &'a Budget,
}

impl Builder<'_> {
    fn place(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    fn node(&mut self, name: &str) -> Result<u32> {
        self.graph.names.intern(name, self.budget)
    }

    /// Adds the nodes named by these numbers.
    fn numbered_nodes(&mut self, mut numbers: std::ops::Range<usize>) -> Result<()> {
        if numbers.len() > MAX_ITEMS {
            return Err(Error::input("the graph is over the limit of 10^8 nodes"));
        }
        numbers.try_for_each(|number| self.node(&number.to_string()).map(drop))
    }

    fn link(&mut self, pair: [u32; 2], directed: bool) -> Result<()> {
        let GraphFile { arcs, edges, .. } = &mut self.graph;
        let count = arcs.len() + edges.len();
        if count == MAX_ITEMS {
            return Err(Error::input("the graph is over the limit of 10^8 arcs"));
        }
        if count % 65536 == 65535 {
            self.budget.report("arcs", count, None);
        }
        let pairs = if directed { arcs } else { edges };
        self.budget.spend(16)?;
        self.budget.grow(pairs, 1)?;
        pairs.push(pair);
        Ok(())
    }
}
