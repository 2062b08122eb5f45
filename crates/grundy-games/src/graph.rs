//! Tokens on a graph. Values come from one depth-first pass; the planner takes over at a cycle.

use grundy_core::{
    ArgType, Basis, Budget, Component, Digraph, Error, Flow, Form, Hint, Known, Label, Mex, Move,
    Moves, Nat, Nature, NodeNames, Result, Ruleset, Site, Tameness, abridged,
};
use grundy_input::{GraphFile, Names, did_you_mean, quoted};
use grundy_partizan::AnyGame;

use crate::{Entry, Parameter, Setup};

pub const GRAPH: Entry = Entry {
    name: "graph",
    parameter: Parameter::named("FILE", None),
    component: "node",
    rules: "Move a token along an arc. A token stops at a --target node, and endless play is \
            a draw.",
    theory: "A node's value is the least that none of its successors has (Sprague, Grundy). One \
             pass over the arcs finds them all. With cycles, retrograde analysis gives \
             Smith's values.",
    example: "graph:games/diamond.txt top left",
    build: |setup| on(setup.graph(setup.open_graph()?)?, setup),
};

pub fn on(graph: GraphFile, setup: &Setup) -> Result<AnyGame> {
    Ok(AnyGame::impartial(Graph::new(graph, setup)?))
}

const UNSEEN: u32 = u32::MAX;
/// On the path being explored.
const OPEN: u32 = u32::MAX - 1;

struct Graph {
    names: Names,
    arcs: Digraph,
    has_edges: bool,
    values: Vec<u32>,
}

fn node(component: &Component) -> usize {
    usize::try_from(component.number(0)).unwrap_or(usize::MAX)
}

/// For each node, whether it is one of those `wanted` by a `setting`.
pub fn find_nodes(names: &Names, wanted: &[String], setting: &str) -> Result<Vec<bool>> {
    let mut is_wanted = vec![false; names.count()];
    for name in wanted {
        let Some(node) = names.find(name) else {
            let hint = did_you_mean(name, (0..names.count()).map(|node| names.name(node)));
            let message = format!("the graph has no node `{}`{hint}", abridged(name));
            return Err(Error::input(message).at(setting));
        };
        is_wanted[node] = true;
    }
    Ok(is_wanted)
}

/// A name that is a number is labelled as one, so that the best move compares rightly.
pub fn node_label(name: &str) -> Label {
    match name.parse::<u64>() {
        Ok(number) if number.to_string() == name => number.into(),
        _ => Label::Text(name.into()),
    }
}

impl Graph {
    fn new(GraphFile { names, arcs, edges, .. }: GraphFile, setup: &Setup) -> Result<Self> {
        let is_target = find_nodes(&names, setup.targets, setup.budget.spell(Hint::Target))?;
        let both_ways = edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let all =
            arcs.iter().copied().chain(both_ways).filter(|&[from, _]| !is_target[from as usize]);
        let arcs = Digraph::new(names.count(), all, setup.budget)?;
        let values = vec![UNSEEN; names.count()];
        Ok(Self { names, arcs, has_edges: !edges.is_empty(), values })
    }

    /// Depth-first search. The path holds each open node with the next of its arcs to follow.
    fn evaluate(&mut self, path: &mut Vec<[u32; 2]>, budget: &Budget) -> Result<()> {
        let mut options = Mex::default();
        while let Some(&[node, next]) = path.last() {
            let (heads, top) = (self.arcs.successors(node), path.len() - 1);
            let mut untried = next as usize..heads.len();
            let Some(arc) = untried.find(|&arc| self.values[heads[arc] as usize] >= OPEN) else {
                budget.spend(8 + 8 * heads.len())?;
                heads.iter().for_each(|&head| options.insert(self.values[head as usize] as usize));
                self.values[node as usize] = options.take() as u32;
                path.pop();
                continue;
            };
            let head = heads[arc];
            if self.values[head as usize] == OPEN {
                let start = path.iter().position(|on| on[0] == head).unwrap_or(0);
                return Err(self.cycle(&path[start..]));
            }
            path[top][1] = arc as u32 + 1;
            budget.grow(path, 1)?;
            path.push([head, 0]);
            self.values[head as usize] = OPEN;
        }
        Ok(())
    }

    fn cycle(&self, path: &[[u32; 2]]) -> Error {
        let show = |i: usize| abridged(quoted(self.names.name(path[i][0] as usize)));
        let error = Error::cycle(path.len(), show);
        if self.has_edges { error.and("an edge with no direction leads both ways") } else { error }
    }
}

impl Ruleset for Graph {
    fn forms(&self) -> Vec<Form> {
        vec![Form::new("token", [("node", ArgType::Node)])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let heads = self.arcs.successors(node(from) as u32);
        heads.iter().try_for_each(|&head| moves.push(&[], &[Component::heap(head)]))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn nodes(&self) -> Option<&dyn NodeNames> {
        Some(&self.names)
    }

    fn graph(&self) -> Option<&Digraph> {
        Some(&self.arcs)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let [from, to] = [site.piece, &made.to[0]].map(|token| self.names.name(node(token)));
        made.with = vec![("from".into(), node_label(from)), ("to".into(), node_label(to))];
        format!("move token {} from {} to {}", site.number, quoted(from), quoted(to))
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        let root = node(piece);
        if self.values[root] != UNSEEN {
            return Ok(());
        }
        self.values[root] = OPEN;
        let mut path = vec![[root as u32, 0]];
        let result = self.evaluate(&mut path, budget);
        path.iter().for_each(|&[node, _]| self.values[node as usize] = UNSEEN);
        result
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        let value = Some(self.values[node(piece)]).filter(|&value| value < OPEN);
        Ok(value.map(|value| (value.into(), Basis::computed("one pass over the graph"))))
    }
}
