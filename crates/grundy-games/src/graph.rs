//! Tokens on an acyclic graph.

use std::ops::Range;
use std::path::Path;

use grundy_core::{
    ArgType, Basis, Budget, Component, Error, Flow, Form, Known, Label, Mex, Move, Moves, Nat,
    Nature, NodeNames, Result, Ruleset, Site, Tameness, abridged,
};
use grundy_input::{GraphFile, Names, TextReader, did_you_mean, plain, quoted};

use crate::{Entry, Parameter, Setup};

pub const GRAPH: Entry = Entry {
    name: "graph",
    parameter: Parameter::named("FILE", None),
    component: "node",
    rules: "Move a token along an arc of an acyclic graph. A token stops at a --target node.",
    theory: "A node's value is the least that none of its successors has (Sprague, Grundy). One \
             pass over the arcs finds them all.",
    example: "graph:games/diamond.txt top left",
    build: |setup| Ok(Box::new(Graph::read(setup)?)),
};

const UNSEEN: u32 = u32::MAX;
/// On the path being explored.
const OPEN: u32 = u32::MAX - 1;

struct Graph {
    names: Names,
    /// Node v's successors are `heads[starts[v]..starts[v + 1]]`, in the file's order.
    starts: Vec<u32>,
    heads: Vec<u32>,
    has_edges: bool,
    values: Vec<u32>,
}

fn node(component: &Component) -> usize {
    usize::try_from(component.number(0)).unwrap_or(usize::MAX)
}

impl Graph {
    fn read(setup: &Setup) -> Result<Self> {
        let reader = TextReader::open(Path::new(setup.argument))?;
        let GraphFile { names, arcs, edges, .. } =
            GraphFile::read(reader, setup.header, setup.notes, setup.budget)?;
        let mut is_target = vec![false; names.count()];
        for target in setup.targets {
            let Some(node) = names.find(&plain(target)) else {
                let hint = did_you_mean(target, (0..names.count()).map(|node| names.name(node)));
                let message = format!("the graph has no node `{}`{hint}", abridged(target));
                return Err(Error::input(message).at("--target"));
            };
            is_target[node] = true;
        }
        let both_ways = edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let all =
            arcs.iter().copied().chain(both_ways).filter(|&[from, _]| !is_target[from as usize]);

        // A counting sort: the starts hold the ends first, and come down as arcs are placed.
        setup.budget.reserve(4 * (arcs.len() + 2 * edges.len() + 2 * names.count()))?;
        let mut starts = vec![0u32; names.count() + 1];
        all.clone().for_each(|[from, _]| starts[from as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut heads = vec![0; starts[names.count()] as usize];
        for [from, to] in all.rev() {
            starts[from as usize] -= 1;
            heads[starts[from as usize] as usize] = to;
        }
        drop(arcs);
        let values = vec![UNSEEN; names.count()];
        Ok(Self { names, starts, heads, has_edges: !edges.is_empty(), values })
    }

    fn arcs(&self, node: usize) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    /// Depth-first search. The path holds each open node with the next of its arcs to follow.
    fn evaluate(&mut self, path: &mut Vec<[u32; 2]>, budget: &Budget) -> Result<()> {
        let mut options = Mex::default();
        while let Some(&[node, next]) = path.last() {
            let (arcs, top) = (self.arcs(node as usize), path.len() - 1);
            let mut untried = next as usize..arcs.end;
            let Some(arc) = untried.find(|&arc| self.values[self.heads[arc] as usize] >= OPEN)
            else {
                budget.spend(8 + 8 * arcs.len())?;
                let heads = self.heads[arcs].iter();
                heads.for_each(|&head| options.insert(self.values[head as usize] as usize));
                self.values[node as usize] = options.take() as u32;
                path.pop();
                continue;
            };
            let head = self.heads[arc];
            if self.values[head as usize] == OPEN {
                return Err(
                    self.cycle(&path[path.iter().position(|on| on[0] == head).unwrap_or(0)..])
                );
            }
            path[top][1] = arc as u32 + 1;
            budget.grow(path, 1)?;
            path.push([head, self.starts[head as usize]]);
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
        let heads = &self.heads[self.arcs(node(from))];
        heads.iter().try_for_each(|&head| moves.push(&[], &[Component::heap(head)]))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn nodes(&self) -> Option<&dyn NodeNames> {
        Some(&self.names)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let [from, to] = [site.piece, &made.to[0]].map(|token| self.names.name(node(token)));
        // A name that is a number is labelled as one, so that the best move compares rightly.
        let label = |name: &str| match name.parse::<u64>() {
            Ok(number) if number.to_string() == name => number.into(),
            _ => Label::Text(name.into()),
        };
        made.with = vec![("from".into(), label(from)), ("to".into(), label(to))];
        format!("move token {} from {} to {}", site.number, quoted(from), quoted(to))
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        let root = node(piece);
        if self.values[root] != UNSEEN {
            return Ok(());
        }
        self.values[root] = OPEN;
        let mut path = vec![[root as u32, self.starts[root]]];
        let result = self.evaluate(&mut path, budget);
        path.iter().for_each(|&[node, _]| self.values[node as usize] = UNSEEN);
        result
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        let value = Some(self.values[node(piece)]).filter(|&value| value < OPEN);
        Ok(value.map(|value| (value.into(), Basis::computed("one pass over the graph"))))
    }
}
