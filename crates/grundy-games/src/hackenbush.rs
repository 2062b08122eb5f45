//! Green Hackenbush. A position is the file's picture less the edges that have been cut.

mod ring;
mod tree;

use grundy_core::{
    ArgType, Basis, Budget, Component, Digraph, Flow, Form, Hint, Known, Move, Moves, Nat, Nature,
    NodeNames, Notation, Result, Ruleset, SearchSize, Site, Tameness, abridged, walk_to,
};
use grundy_input::{GraphFile, Names, Note, quoted};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::graph::{find_nodes, node_label};
use crate::{Entry, Parameter, Setup, list};
use tree::{RootedGraph, Tree};

const CUT: usize = 1;
const MOST_DRAWN: usize = 40;

pub const HACKENBUSH: Entry = Entry {
    name: "hackenbush",
    parameter: Parameter::named("FILE", None),
    component: "none, or cut(edges)",
    rules: "Cut an edge of the graph; whatever is no longer joined to the ground falls. The ground \
            is the first node, or those of --ground.",
    theory: "A cycle may be fused into one node with loops, and a branch of value g on an edge is a \
             stalk of g + 1 (the fusion and colon principles).",
    example: "hackenbush:games/diamond.txt",
    build: |setup| on(setup.graph(setup.open_graph()?)?, setup),
};

pub fn on(graph: GraphFile, setup: &Setup) -> Result<AnyGame> {
    Ok(AnyGame::impartial(Hackenbush::new(graph, setup)?))
}

struct Hackenbush {
    names: Names,
    /// The ends of each edge, as the file names them.
    edges: Vec<[u32; 2]>,
    picture: RootedGraph,
}

impl Hackenbush {
    fn new(GraphFile { names, mut arcs, edges, .. }: GraphFile, setup: &Setup) -> Result<Self> {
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
        let picture = RootedGraph { ground, ends, incident };
        let loose = arcs.len() - Tree::new(&picture, &[], setup.budget)?.standing().count();
        if loose > 0 {
            let (file, ground) = (setup.argument, abridged(names.name(ground as usize)));
            setup.notes.send(Note::Reading(format!(
                "{file}: {loose} of the edges are not joined to the ground `{ground}`, and fall at once"
            )));
        }
        Ok(Self { names, edges: arcs, picture })
    }

    /// Cuts `edge` too. Cuts that have fallen are forgotten, so that a picture has one name.
    fn cut(&self, from: &Component, edge: u32, moves: &mut Moves) -> Flow {
        let mut all = cuts(from).into_iter().chain([edge]).sorted().collect_vec();
        if all.len() > 1 {
            let tree = Tree::new(&self.picture, &all, moves.budget())?;
            all.retain(|&cut| self.picture.ends[cut as usize].iter().any(|&end| tree.has(end)));
        }
        let after = list::of(CUT, all.into_iter().map(|cut| (cut + 1).into()));
        moves.push(&[("edge", (edge + 1).into())], &[after])
    }
}

/// The edges that are cut, counted from 0.
fn cuts(component: &Component) -> Vec<u32> {
    component.numbers().filter_map(|edge| u32::try_from(edge).ok()?.checked_sub(1)).collect()
}

impl Ruleset for Hackenbush {
    fn forms(&self) -> Vec<Form> {
        vec![Form::numbers("picture", &[]), Form::new("cut", [("edges", ArgType::List)])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let tree = Tree::new(&self.picture, &cuts(from), moves.budget())?;
        tree.standing().sorted_unstable().try_for_each(|edge| self.cut(from, edge, moves))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let edges = Nat::from(if piece.form() == CUT { 0 } else { self.edges.len() });
        SearchSize { moves: edges.sqr() / 4u8, positions: Nat::ZERO }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let number = made.with[0].1.to_string().parse().unwrap_or(1);
        let [from, to] = self.edges[number - 1].map(|end| self.names.name(end as usize));
        made.with.extend([("from".into(), node_label(from)), ("to".into(), node_label(to))]);
        format!("cut edge {number}, from {} to {}{}", quoted(from), quoted(to), list::place(site))
    }

    /// The edges that stand. A move says all that there is to say of itself.
    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        if made.is_some() || self.edges.len() > MOST_DRAWN {
            return None;
        }
        let tree = Tree::new(&self.picture, &cuts(piece), &Budget::detached()).ok()?;
        let name = |node: u32| match node == self.picture.ground {
            true => "the ground".into(),
            false => quoted(self.names.name(node as usize)),
        };
        let line = |edge: u32| {
            let [from, to] = self.picture.ends[edge as usize].map(name);
            format!("edge {} joins {from} and {to}", edge + 1)
        };
        Some(tree.standing().sorted_unstable().map(line).join("\n")).filter(|text| !text.is_empty())
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let value = Tree::new(&self.picture, &cuts(piece), budget)?.value();
        Basis::theorem("the fusion and colon principles").gives(value.into())
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let [value] = values else { return walk_to(self, from, values, moves) };
        let value = u32::try_from(value).ok().filter(|&value| value as usize <= self.edges.len());
        let Some(value) = value else { return Ok(()) };
        let tree = Tree::new(&self.picture, &cuts(from), moves.budget())?;
        let edges = tree.cuts_to(value, moves.budget())?;
        edges.into_iter().sorted_unstable().try_for_each(|edge| self.cut(from, edge, moves))
    }
}

impl Notation for Hackenbush {
    fn check(&self, component: &Component) -> Result<()> {
        let cuts = if component.form() == CUT { component.list(0) } else { &[] };
        list::check_range("edges", self.edges.len().into(), cuts)
    }
}
