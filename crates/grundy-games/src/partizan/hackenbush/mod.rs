//! Hackenbush with blue, red and green edges.

mod bits;
mod branches;

use grundy_core::{
    Basis, Budget, Component, Flow, Form, Known, Move, Moves, Nature, Notation, Result, Side, Site,
    Tameness,
};
use grundy_input::Colour;
use grundy_partizan::{AnyGame, Partizan, Value};
use itertools::Itertools;

use super::colon::may_cut;
use super::solvers::{FORMS, Layers, Layout, Solvers, Sum, solver};
use crate::picture::Picture;
use bits::Edges;

pub fn of(picture: Picture, colours: Vec<Colour>) -> AnyGame {
    AnyGame::partizan(Hackenbush { picture, colours, solvers: Solvers::default() })
}

struct Hackenbush {
    picture: Picture,
    colours: Vec<Colour>,
    solvers: Solvers,
}

impl Hackenbush {
    /// The value of the branches that have a closed form, and the others if there are any.
    fn sum(&self, pieces: &[Component], budget: &Budget) -> Result<(Value, Option<Sum<'_>>)> {
        let (mut total, mut open) = (Value::default(), Vec::new());
        for piece in pieces {
            let (value, edges) =
                branches::value(&self.picture.tree(piece, budget)?, &self.colours, budget)?;
            total = total.plus(&value, budget)?;
            open.extend((!edges.is_empty()).then(|| Layers::new([edges])));
        }
        let sum = (!open.is_empty()).then(|| {
            let layout = Layout::of_sets(self.colours.len(), open);
            self.solvers.sum(layout, |it| solver!(it, Edges<1>, &self.picture.graph, &self.colours))
        });
        Ok((total, sum.transpose()?))
    }
}

impl Partizan for Hackenbush {
    fn forms(&self) -> Vec<Form> {
        Picture::forms()
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let tree = self.picture.tree(from, moves.budget())?;
        let own = tree.standing().filter(|&edge| may_cut(side, self.colours[edge as usize]));
        own.sorted_unstable().try_for_each(|edge| self.picture.cut(from, edge, moves))
    }

    fn likely_moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let tree = self.picture.tree(from, moves.budget())?;
        let best = branches::best_cut(&tree, &self.colours, side, moves.budget())?;
        best.map_or(Ok(()), |edge| self.picture.cut(from, edge, moves))
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        match self.sum(std::slice::from_ref(piece), budget)? {
            (value, None) => Basis::theorem("the fusion and colon principles").gives(value),
            (value, Some(open)) => FORMS.gives(open.value(budget)?.plus(&value, budget)?),
        }
    }

    fn searches(&self) -> bool {
        true
    }

    fn wins(
        &self,
        pieces: &[Component],
        rest: &Value,
        mover: Side,
        budget: &Budget,
    ) -> Result<Known<bool>> {
        if let (value, Some(open)) = self.sum(pieces, budget)? {
            return open.wins(&value.plus(rest, budget)?, mover, budget);
        }
        Ok(None)
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&self.picture)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        self.picture.describe(site, made)
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        self.picture.draw(piece, made, &self.colours)
    }
}
