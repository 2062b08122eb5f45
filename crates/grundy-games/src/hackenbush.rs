//! Green Hackenbush, and the entry that it shares with coloured pictures.

use grundy_core::{
    Basis, Budget, Component, Flow, Form, Known, Move, Moves, Nat, Nature, Notation, Result,
    Ruleset, SearchSize, Site, Tameness, walk_to,
};
use grundy_input::GraphFile;
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::picture::{CUT, Picture};
use crate::{Entry, Parameter, Setup, partizan};

pub const HACKENBUSH: Entry = Entry {
    name: "hackenbush",
    parameter: Parameter::named("FILE", None),
    component: "none, or cut(edges)",
    rules: "Cut an edge of the graph; whatever is no longer joined to the ground falls. The ground \
            is the first node, or those of --ground. Only Left cuts a blue edge, and only \
            Right a red one.",
    theory: "A cycle may be fused into one node with loops, and a branch of value g on an edge is a \
             stalk of g + 1 (the fusion and colon principles).",
    example: "hackenbush:games/diamond.txt",
    build: |setup| {
        let Setup { graph_format, header, notes, budget, .. } = *setup;
        on(
            GraphFile::read_coloured(setup.open_graph()?, graph_format, header, notes, budget)?,
            setup,
        )
    },
};

pub fn on(mut graph: GraphFile, setup: &Setup) -> Result<AnyGame> {
    let colours = std::mem::take(&mut graph.colours);
    let picture = Picture::new(graph, setup)?;
    Ok(match colours.is_empty() {
        true => AnyGame::impartial(Hackenbush(picture)),
        false => partizan::hackenbush::of(picture, colours),
    })
}

struct Hackenbush(Picture);

impl Ruleset for Hackenbush {
    fn forms(&self) -> Vec<Form> {
        Picture::forms()
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let tree = self.0.tree(from, moves.budget())?;
        tree.standing().sorted_unstable().try_for_each(|edge| self.0.cut(from, edge, moves))
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&self.0)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let edges = Nat::from(if piece.form() == CUT { 0 } else { self.0.graph.ends.len() });
        SearchSize { moves: edges.sqr() / 4u8, positions: Nat::ZERO }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        self.0.describe(site, made)
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        self.0.draw(piece, made, &[])
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let value = self.0.tree(piece, budget)?.value();
        Basis::theorem("the fusion and colon principles").gives(value.into())
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let [value] = values else { return walk_to(self, from, values, moves) };
        let value =
            u32::try_from(value).ok().filter(|&value| value as usize <= self.0.graph.ends.len());
        let Some(value) = value else { return Ok(()) };
        let tree = self.0.tree(from, moves.budget())?;
        let edges = tree.cuts_to(value, moves.budget())?;
        edges.into_iter().sorted_unstable().try_for_each(|edge| self.0.cut(from, edge, moves))
    }
}
