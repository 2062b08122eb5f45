//! The tree of a graph's subgraphs.

use std::collections::HashMap;
use std::rc::Rc;

use grundy_core::{Budget, Result};

/// The index of the whole graph.
pub(super) const ROOT: usize = 0;

#[derive(Default)]
struct Subgraph {
    /// The nodes that it names itself, with repeats.
    nodes: Vec<u32>,
    children: Vec<usize>,
    /// The colour of its own `edge [color=..]`, which holds again if it is reopened.
    colour: Option<Rc<str>>,
}

pub(super) struct Subgraphs {
    all: Vec<Subgraph>,
    /// A name means the same subgraph only within the same parent.
    by_name: HashMap<(usize, String), usize>,
}

impl Subgraphs {
    pub fn new() -> Self {
        Self { all: vec![Subgraph::default()], by_name: HashMap::new() }
    }

    /// The subgraph of `parent` with this name, which is new unless it was opened before.
    pub fn open(&mut self, parent: usize, name: Option<String>, budget: &Budget) -> Result<usize> {
        let new = self.all.len();
        let index = name.map_or(new, |name| *self.by_name.entry((parent, name)).or_insert(new));
        if index == new {
            budget.grow(&mut self.all, 1)?;
            self.all.push(Subgraph::default());
            self.all[parent].children.push(new);
        }
        Ok(index)
    }

    pub fn colour(&mut self, subgraph: usize) -> &mut Option<Rc<str>> {
        &mut self.all[subgraph].colour
    }

    pub fn add(&mut self, subgraph: usize, node: u32) {
        if subgraph != ROOT {
            self.all[subgraph].nodes.push(node);
        }
    }

    /// The nodes of a subgraph and of all within it.
    pub fn members(&self, subgraph: usize, budget: &Budget) -> Result<Vec<u32>> {
        let (mut members, mut pending) = (Vec::new(), vec![subgraph]);
        while let Some(index) = pending.pop() {
            let Subgraph { nodes, children, .. } = &self.all[index];
            budget.spend(8 + 16 * nodes.len())?;
            members.extend(nodes);
            pending.extend(children);
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }
}
