//! Node Kayles: remove a node with its neighbours. A position is a graph and the nodes that are left.

mod bits;
mod family;

use std::cell::RefCell;
use std::sync::Arc;

use grundy_core::{
    Arg, ArgType, Budget, Component, Flow, Form, Known, Move, Moves, Nat, Nature, Notation, Result,
    Ruleset, Site,
};
use grundy_input::GraphFile;
use grundy_partizan::AnyGame;
use itertools::Itertools;

use super::grid::Numbering;
use super::{SEARCH, Searcher, draw, is_size, read_size, search_moves_to, searcher};
use crate::{Entry, Parameter, Setup, list};
use bits::{OnGraph, OnGrid};
use family::{Adjacency, GraphFamily};

const LEFT: usize = 1;

pub const NODE_KAYLES: Entry = Entry {
    name: "node-kayles",
    parameter: Parameter::named("GRAPH", None),
    component: "3x8, n, n,k or none",
    rules: "Remove a node and its neighbours. GRAPH is a file, or one of the families grid (3x8), \
            queens (n) and petersen (n,k).",
    theory: "The game is PSPACE-complete (Schaefer). Values are searched for, component by component.",
    example: "node-kayles:queens 8",
    build: |setup| Ok(of(GraphFamily::read(setup)?)),
};

pub fn on(graph: GraphFile, _: &Setup) -> Result<AnyGame> {
    Ok(of(graph.into()))
}

fn of(family: GraphFamily) -> AnyGame {
    AnyGame::impartial(NodeKayles { family, latest: RefCell::default() })
}

struct NodeKayles {
    family: GraphFamily,
    /// Only the graph that was last asked about keeps its search.
    latest: RefCell<Option<Latest>>,
}

struct Latest {
    numbers: Vec<Nat>,
    graph: Arc<Adjacency>,
    searcher: Option<Box<dyn Searcher>>,
}

impl NodeKayles {
    fn numbers(&self, component: &Component) -> Vec<Nat> {
        component.numbers().take(self.family.parameters().len()).cloned().collect()
    }

    /// The graph, and the nodes that are left of it in order.
    fn position(&self, component: &Component) -> Result<(Arc<Adjacency>, Vec<usize>)> {
        let (numbers, mut latest) = (self.numbers(component), self.latest.borrow_mut());
        let listed = component.numbers().skip(numbers.len());
        let listed = listed.filter_map(|node| usize::try_from(node).ok()?.checked_sub(1));
        let graph = match latest.take_if(|latest| latest.numbers == numbers) {
            Some(same) => latest.insert(same).graph.clone(),
            None => {
                let graph = Arc::new(self.family.graph(&numbers)?);
                latest.insert(Latest { numbers, graph, searcher: None }).graph.clone()
            }
        };
        let nodes = match component.form() {
            LEFT => listed.sorted().dedup().collect(),
            _ => (0..graph.closed.len()).collect(),
        };
        Ok((graph, nodes))
    }

    fn search<T>(
        &self,
        component: &Component,
        ask: impl FnOnce(&mut dyn Searcher, &[usize]) -> Result<T>,
    ) -> Result<Known<T>> {
        let ((graph, mut nodes), mut latest) =
            (self.position(component)?, self.latest.borrow_mut());
        let Some(Latest { searcher, .. }) = &mut *latest else { return Ok(None) };
        let grid = graph.sides.filter(|_| matches!(self.family, GraphFamily::Grid));
        let searcher = match (searcher, grid.map(Numbering::new)) {
            (Some(known), _) => known,
            (none, Some(numbering)) => {
                none.insert(searcher!(numbering.bits, OnGrid, numbering.width)?)
            }
            (none, None) => none.insert(searcher!(graph.closed.len(), OnGraph, &graph)?),
        };
        if let Some(sides @ [_, columns]) = grid {
            let cell = |node| Numbering::new(sides).cell(node / columns, node % columns);
            nodes = nodes.into_iter().map(cell).collect();
        }
        SEARCH.gives(ask(&mut **searcher, &nodes)?)
    }
}

fn taken(made: &Move) -> usize {
    made.with[0].1.to_string().parse::<usize>().map_or(0, |number| number - 1)
}

impl Ruleset for NodeKayles {
    fn forms(&self) -> Vec<Form> {
        let names = self.family.parameters();
        let left =
            names.iter().map(|&name| (name, ArgType::Number)).chain([("nodes", ArgType::List)]);
        vec![Form::numbers("graph", names), Form::new("left", left)]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let (graph, nodes) = self.position(from)?;
        nodes.iter().try_for_each(|&node| {
            let left = nodes.iter().filter(|other| !graph.closed[node].contains(other));
            let left = Arg::List(left.map(|other| (other + 1).into()).collect());
            let args = self.numbers(from).into_iter().map(Arg::Number).chain([left]);
            moves.push(&[("node", (node + 1).into())], &[Component::new(LEFT, args)])
        })
    }

    fn nature(&self) -> Nature {
        super::nature()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let Ok((graph, _)) = self.position(site.piece) else { return String::new() };
        let verb =
            if matches!(self.family, GraphFamily::Queens) { "put a queen on" } else { "take" };
        format!("{verb} {}{}", self.family.name(&graph, taken(made)), list::place(site))
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        let ((graph, nodes), taken) = (self.position(piece).ok()?, made.map(taken));
        let sides @ [_, columns] = graph.sides?;
        draw(sides, |row, column| match row * columns + column {
            node if Some(node) == taken => 'O',
            node if !nodes.contains(&node) => 'x',
            node if taken.is_some_and(|taken| graph.closed[taken].contains(&node)) => 'o',
            _ => '.',
        })
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        self.search(piece, |searcher, nodes| searcher.value(nodes, budget))
    }

    fn has_value(&self, piece: &Component, value: &Nat, budget: &Budget) -> Result<Known<bool>> {
        self.search(piece, |searcher, nodes| searcher.has_value(nodes, value, budget))
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        search_moves_to(self, from, values, moves)
    }
}

impl Notation for NodeKayles {
    fn check(&self, component: &Component) -> Result<()> {
        let numbers = self.numbers(component);
        let left = if component.form() == LEFT { component.list(numbers.len()) } else { &[] };
        list::check_range("nodes", self.family.nodes(&numbers), left)
    }

    fn has_word(&self, word: &str) -> bool {
        matches!(self.family, GraphFamily::Grid) && is_size(word)
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        words.iter().map(|word| read_size(0, word)).collect()
    }

    fn write(&self, component: &Component) -> Option<String> {
        (matches!(self.family, GraphFamily::Grid) && component.form() == 0)
            .then(|| component.numbers().join("x"))
    }
}
