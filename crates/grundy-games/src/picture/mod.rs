//! Hackenbush pictures. A position is the file's picture less the edges that have been cut.

mod ring;
mod tree;

use grundy_core::{
    ArgType, Budget, Component, Digraph, Flow, Form, Hint, Move, Moves, NodeNames, Notation,
    Result, Site, abridged,
};
use grundy_input::{Colour, GraphFile, Names, Note, quoted};
use itertools::Itertools;

use crate::graph::{find_nodes, node_label};
use crate::{Setup, list};
pub use tree::{RootedGraph, Tree, TreeNode};

pub const CUT: usize = 1;
const MOST_DRAWN: usize = 40;

pub struct Picture {
    names: Names,
    /// The ends of each edge, as the file names them.
    edges: Vec<[u32; 2]>,
    pub graph: RootedGraph,
}

impl Picture {
    pub fn new(GraphFile { names, mut arcs, edges, .. }: GraphFile, setup: &Setup) -> Result<Self> {
        arcs.extend(edges);
        let setting = setup.budget.spell(Hint::Ground);
        let is_ground = find_nodes(&names, setup.ground, setting)?;
        let ground = is_ground.iter().position(|&is| is).unwrap_or(0) as u32;
        let is_doubtful = || names.name(0) != "0" && names.find("1").is_some_and(|one| one > 0);
        if setup.ground.is_empty() && is_doubtful() {
            let (file, first) = (setup.argument, abridged(names.name(0)));
            let note =
                format!("{file}: the ground is `{first}`, the first node; {setting} names another");
            setup.notes.send(Note::Reading(note));
        }
        let fuse = |node: u32| if is_ground[node as usize] { ground } else { node };
        setup.budget.reserve(size_of_val(&arcs[..]))?;
        let ends = arcs.iter().map(|edge| edge.map(fuse)).collect_vec();
        let incident =
            ends.iter().enumerate().flat_map(|(edge, ends)| ends.map(|end| [end, edge as u32]));
        let incident = Digraph::new(names.count(), incident, setup.budget)?;
        let graph = RootedGraph { ground, ends, incident };
        let loose = arcs.len() - Tree::new(&graph, &[], setup.budget)?.standing().count();
        if loose > 0 {
            let (file, ground) = (setup.argument, abridged(names.name(ground as usize)));
            setup.notes.send(Note::Reading(format!(
                "{file}: {loose} of the edges are not joined to the ground `{ground}`, and fall at once"
            )));
        }
        Ok(Self { names, edges: arcs, graph })
    }

    /// What stands in a component.
    pub fn tree(&self, piece: &Component, budget: &Budget) -> Result<Tree> {
        Tree::new(&self.graph, &cuts(piece), budget)
    }

    pub fn forms() -> Vec<Form> {
        vec![Form::numbers("picture", &[]), Form::new("cut", [("edges", ArgType::List)])]
    }

    pub fn describe(&self, site: Site, made: &mut Move) -> String {
        let number = made.with[0].1.to_string().parse().unwrap_or(1);
        let [from, to] = self.edges[number - 1].map(|end| self.names.name(end as usize));
        made.with.extend([("from".into(), node_label(from)), ("to".into(), node_label(to))]);
        format!("cut edge {number}, from {} to {}{}", quoted(from), quoted(to), list::place(site))
    }

    /// The edges that stand. A move says all that there is to say of itself.
    pub fn draw(
        &self,
        piece: &Component,
        made: Option<&Move>,
        colours: &[Colour],
    ) -> Option<String> {
        if made.is_some() || self.edges.len() > MOST_DRAWN {
            return None;
        }
        let tree = self.tree(piece, &Budget::detached()).ok()?;
        let name = |node: u32| match node == self.graph.ground {
            true => "the ground".into(),
            false => quoted(self.names.name(node as usize)),
        };
        let line = |edge: u32| {
            let [from, to] = self.graph.ends[edge as usize].map(name);
            let colour = colours
                .get(edge as usize)
                .map_or("", |&colour| ["blue ", "red ", "green "][colour as usize]);
            format!("{colour}edge {} joins {from} and {to}", edge + 1)
        };
        Some(tree.standing().sorted_unstable().map(line).join("\n")).filter(|text| !text.is_empty())
    }

    /// Cuts `edge` too. Cuts that have fallen are forgotten, so that a picture has one name.
    pub fn cut(&self, from: &Component, edge: u32, moves: &mut Moves) -> Flow {
        let mut all = cuts(from).into_iter().chain([edge]).sorted().collect_vec();
        if all.len() > 1 {
            let tree = Tree::new(&self.graph, &all, moves.budget())?;
            all.retain(|&cut| self.graph.ends[cut as usize].iter().any(|&end| tree.has(end)));
        }
        let after = list::of(CUT, all.into_iter().map(|cut| (cut + 1).into()));
        moves.push(&[("edge", (edge + 1).into())], &[after])
    }
}

/// The edges that are cut, counted from 0.
fn cuts(component: &Component) -> Vec<u32> {
    component.numbers().filter_map(|edge| u32::try_from(edge).ok()?.checked_sub(1)).collect()
}

impl Notation for Picture {
    fn check(&self, component: &Component) -> Result<()> {
        let cuts = if component.form() == CUT { component.list(0) } else { &[] };
        list::check_range("edges", self.edges.len().into(), cuts)
    }
}
