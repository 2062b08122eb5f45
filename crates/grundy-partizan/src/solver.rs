//! A game, with what has been found of its positions.

use grundy_core::{Budget, Result};
use rustc_hash::FxHashMap;

use crate::arena::Id;
use crate::game::{Game, Part};
use crate::memo::Memo;
use crate::value::Value;

/// Some positions in order, and the form of all the rest.
pub(crate) type Sum<P> = (Box<[Part<P>]>, Id);

/// Finds the values and the winners of a game's sums, and keeps what it learns.
pub struct Solver<G: Game> {
    pub(crate) game: G,
    pub(crate) memo: Memo<G::Position>,
    /// Whether Left wins a sum by moving first.
    pub(crate) wins: FxHashMap<Sum<G::Position>, bool>,
}

impl<G: Game> Solver<G> {
    /// A solver that knows nothing yet.
    pub fn new(game: G) -> Self {
        Self { game, memo: Memo::default(), wins: FxHashMap::default() }
    }

    /// Its game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The value of a sum.
    pub fn value(&mut self, sum: &[Part<G::Position>], budget: &Budget) -> Result<Value> {
        self.memo.value(&self.game, sum, budget)
    }
}
