//! Col and Snort: Left colours a node of a graph blue, and Right red.

use grundy_core::{
    Arg, ArgType, Component, Digraph, Error, Flow, Form, Move, Moves, Nat, NodeNames, Notation,
    Result, Side, Site,
};
use grundy_input::{GraphFile, Names, quoted};
use grundy_partizan::{AnyGame, Bounds, Game, Options, Part, Partizan};
use itertools::Itertools;

use super::regions::{around, by_most_moves, regions, signed};
use super::solvers::{Layers, Layout, OnSets, Solvers, Sum, by_search, solver};
use crate::boards::set::Set;
use crate::graph::node_label;
use crate::{Entry, Parameter, Setup, list};

const COLOURED: usize = 1;

pub const COL: Entry = Entry {
    name: "col",
    parameter: Parameter::named("FILE", None),
    component: "none, or coloured(blue, red)",
    rules: "Left colours a node of the graph blue, and Right red. Neighbours never share a colour.",
    theory: "Every value is a number, or a number plus star. Values are searched for.",
    example: "col:games/diamond.txt",
    build: |setup| col_on(setup.graph(setup.open_graph()?)?, setup),
};

pub const SNORT: Entry = Entry {
    name: "snort",
    rules: "Left colours a node of the graph blue, and Right red. Neighbours never differ in colour.",
    theory: "A move reserves the nodes around it, so positions are hot. Values are searched for.",
    example: "snort:games/diamond.txt",
    build: |setup| snort_on(setup.graph(setup.open_graph()?)?, setup),
    ..COL
};

pub fn col_on(graph: GraphFile, setup: &Setup) -> Result<AnyGame> {
    on(graph, [Side::Left, Side::Right], setup)
}

pub fn snort_on(graph: GraphFile, setup: &Setup) -> Result<AnyGame> {
    on(graph, [Side::Right, Side::Left], setup)
}

fn on(
    GraphFile { names, arcs, edges, .. }: GraphFile,
    barred: [Side; 2],
    setup: &Setup,
) -> Result<AnyGame> {
    let both_ways = arcs.iter().chain(&edges).flat_map(|&[a, b]| [[a, b], [b, a]]);
    let graph = Digraph::new(names.count(), both_ways, setup.budget)?;
    Ok(AnyGame::partizan(Colouring { names, graph, barred, solvers: Solvers::default() }))
}

struct Colouring {
    names: Names,
    graph: Digraph,
    /// Who may not play next to a node of Left's, and next to one of Right's.
    barred: [Side; 2],
    solvers: Solvers,
}

/// The nodes that a player has coloured, counted from 1.
fn coloured(piece: &Component, side: Side) -> &[Nat] {
    if piece.form() == COLOURED { piece.list(side as usize) } else { &[] }
}

impl Colouring {
    /// The nodes that a player may colour.
    fn open(&self, piece: &Component, side: Side) -> Vec<usize> {
        let mut is_open = vec![true; self.names.count()];
        for owner in Side::BOTH {
            for node in coloured(piece, owner)
                .iter()
                .filter_map(|it| u32::try_from(it).ok()?.checked_sub(1))
            {
                is_open[node as usize] = false;
                if self.barred[owner as usize] == side {
                    self.graph.successors(node).iter().for_each(|&it| is_open[it as usize] = false);
                }
            }
        }
        is_open.into_iter().positions(|is_open| is_open).collect()
    }

    fn sum(&self, pieces: &[Component]) -> Result<Sum<'_>> {
        let layers = |piece| Layers::new(Side::BOTH.map(|side| self.open(piece, side)));
        let layout = Layout::of_sets(self.names.count(), pieces.iter().map(layers).collect());
        self.solvers.sum(layout, |it| solver!(it, Tints<1>, &self.graph, self.barred))
    }
}

impl Partizan for Colouring {
    by_search!();

    fn forms(&self) -> Vec<Form> {
        let colours = [("blue", ArgType::List), ("red", ArgType::List)];
        vec![Form::numbers("graph", &[]), Form::new("coloured", colours)]
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        self.open(from, side).into_iter().try_for_each(|node| {
            let after = Side::BOTH.map(|owner| {
                let new = (owner == side).then(|| Nat::from(node + 1));
                Arg::List(coloured(from, owner).iter().cloned().chain(new).sorted().collect())
            });
            let with = [("node", node_label(self.names.name(node)))];
            moves.push(&with, &[Component::new(COLOURED, after)])
        })
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let blues = |piece| coloured(piece, Side::Left).len();
        let colour = if blues(&made.to[0]) > blues(site.piece) { "blue" } else { "red" };
        format!("colour node {} {colour}{}", quoted(&made.with[0].1.to_string()), list::place(site))
    }
}

impl Notation for Colouring {
    fn check(&self, component: &Component) -> Result<()> {
        let nodes = component.numbers().cloned().collect_vec();
        list::check_range("nodes", self.names.count().into(), &nodes)?;
        let twice = nodes.iter().duplicates().next();
        twice.map_or(Ok(()), |node| Err(Error::input(format!("node {node} is coloured twice"))))
    }
}

/// The game on bits. A position is the nodes that each player may colour, in one region.
struct Tints<const N: usize> {
    neighbours: Vec<Set<N>>,
    barred: [Side; 2],
}

impl<const N: usize> Tints<N> {
    fn new(graph: &Digraph, barred: [Side; 2]) -> Self {
        let near = |node| graph.successors(node).iter().map(|&it| it as usize).collect();
        Self { neighbours: graph.nodes().map(near).collect(), barred }
    }

    fn split(&self, open @ [left, right]: [Set<N>; 2]) -> impl Iterator<Item = Part<[Set<N>; 2]>> {
        // An edge counts only if a move at one end bars a move at the other.
        let spread = move |nodes: Set<N>| {
            let barred = |side: usize| {
                around(nodes & open[side], &self.neighbours) & open[self.barred[side] as usize]
            };
            barred(0) | barred(1)
        };
        regions(left | right, spread)
            .map(move |it| signed([left & it, right & it], [right & it, left & it]))
    }
}

impl<const N: usize> Game for Tints<N> {
    type Position = [Set<N>; 2];

    fn options(
        &self,
        open: &Self::Position,
        side: Side,
        options: &mut Options<Self::Position>,
    ) -> Result<()> {
        let barred = self.barred[side as usize] as usize;
        open[side as usize].members().try_for_each(|node| {
            let mut after = open.map(|nodes| nodes - Set::single(node));
            after[barred] = after[barred] - self.neighbours[node];
            options.budget().spend(N * (open[0] | open[1]).len() as usize)?;
            options.push(self.split(after))
        })
    }

    fn is_small(&self, &[left, right]: &Self::Position) -> bool {
        (left | right).len() <= 8
    }

    fn bounds(&self, open: &Self::Position) -> Bounds {
        by_most_moves(open.map(Set::len))
    }
}

impl<const N: usize> OnSets for Tints<N> {
    fn parts(&self, layers: &Layers) -> Vec<Part<Self::Position>> {
        self.split(layers.sets()).collect()
    }
}
