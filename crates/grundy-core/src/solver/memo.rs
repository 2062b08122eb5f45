use std::hash::Hash;

use super::sums::{Quantity, SumSearch, Sums};
use super::values::Positions;
use crate::{Budget, Convention, Error, Game, Result, Winner};

/// What a `Solver` has learned, for callers that keep the game and the budget
/// themselves. It must always be given the same game.
pub struct Memo<P> {
    met: Positions<P>,
    sums: Sums,
}

impl<P> Default for Memo<P> {
    fn default() -> Self {
        let (positions, nodes, sums) = Default::default();
        Self { met: Positions { positions, nodes }, sums }
    }
}

impl<P: Clone + Eq + Hash> Memo<P> {
    /// The Grundy value of a sum.
    pub fn value(
        &mut self,
        game: &impl Game<Position = P>,
        sum: &[P],
        budget: &Budget,
    ) -> Result<u32> {
        let ids = self.evaluate(game, sum, budget)?;
        Ok(ids.iter().fold(0, |xor, &id| xor ^ self.met.nodes[id as usize].value))
    }

    /// How many turns a sum lasts under Every-SG.
    pub fn steps(
        &mut self,
        game: &impl Game<Position = P>,
        sum: &[P],
        budget: &Budget,
    ) -> Result<u32> {
        let ids = self.evaluate(game, sum, budget)?;
        Ok(ids.iter().map(|&id| self.met.nodes[id as usize].steps).max().unwrap_or(0))
    }

    /// Who wins a sum.
    pub fn winner(
        &mut self,
        game: &impl Game<Position = P>,
        sum: &[P],
        play: Convention,
        budget: &Budget,
    ) -> Result<Winner> {
        Ok(Winner::first_if(match play {
            Convention::Misere => self.search(game, sum, Quantity::Misere, budget)? != 0,
            Convention::AntiSg => self.search(game, sum, Quantity::AntiSg, budget)? != 0,
            Convention::Normal | Convention::Loopy => self.value(game, sum, budget)? != 0,
            Convention::Every => self.steps(game, sum, budget)? % 2 == 1,
            Convention::Score => return Err(crate::Error::input("such a game has no points")),
        }))
    }

    /// Whether play has ended: no move is left or, under Anti-SG, every value is 0.
    pub fn is_over(
        &mut self,
        game: &impl Game<Position = P>,
        sum: &[P],
        play: Convention,
        budget: &Budget,
    ) -> Result<bool> {
        let ids = self.evaluate(game, sum, budget)?;
        Ok(self.met.has_ended(&ids, play == Convention::AntiSg))
    }

    pub(super) fn search(
        &mut self,
        game: &impl Game<Position = P>,
        sum: &[P],
        quantity: Quantity,
        budget: &Budget,
    ) -> Result<u32> {
        let ids = self.evaluate(game, sum, budget)?;
        let mut search = SumSearch { game, budget, met: &mut self.met, sums: &mut self.sums };
        search.run(&ids, quantity).map_err(|error| self.say_how_far(error))
    }

    fn evaluate(
        &mut self,
        game: &impl Game<Position = P>,
        sum: &[P],
        budget: &Budget,
    ) -> Result<Vec<u32>> {
        self.met.evaluate_all(game, sum, budget).map_err(|error| self.say_how_far(error))
    }

    fn say_how_far(&self, error: Error) -> Error {
        if !error.is_over_budget() {
            return error;
        }
        let count = self.met.nodes.len() + self.sums.len();
        error.and(format!("the search had met {count} positions"))
    }
}
