//! What is asked of a method, and what it answers.

use grundy_core::{Convention, Error, Flow, Int, Nat, Result, Winner};
use grundy_partizan::Value;

use crate::evaluate::{Collector, Games, Oracle, Piece, Smith, Sum};
use crate::{Cell, Context, Turn};

/// What is asked, of what, and how.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub goal: Goal,
    pub pieces: &'a [Piece],
    pub cx: Context<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Winner,
    /// The winner, with a way to the moves and the argument.
    Strategy,
    /// The Grundy value, the misère one, or the steps.
    Value,
    /// The values of pieces that are part of a larger sum.
    Tally,
}

/// A way to decide sums. Each function gives `None` for a query that the method does not cover.
pub(crate) trait Method {
    fn decide(&self, _: &mut Games, _: Query) -> Result<Option<Decision>> {
        Ok(None)
    }

    fn value(&self, _: &mut Games, _: Query) -> Result<Option<Cell>> {
        Ok(None)
    }
}

/// Methods in order of preference.
impl Method for [&dyn Method] {
    fn decide(&self, games: &mut Games, query: Query) -> Result<Option<Decision>> {
        self.iter().find_map(|method| method.decide(games, query).transpose()).transpose()
    }

    fn value(&self, games: &mut Games, query: Query) -> Result<Option<Cell>> {
        self.iter().find_map(|method| method.value(games, query).transpose()).transpose()
    }
}

pub(crate) struct Decision {
    pub winner: Winner,
    /// The value under normal play, if the method came by it.
    pub value: Option<Smith>,
    /// The same in a partizan sum.
    pub form: Option<Value>,
    /// The mover's lead, in a game for points.
    pub score: Option<Int>,
    /// How long best play lasts, with a lone token in a game with cycles.
    pub length: Option<u64>,
    pub strategy: Box<dyn Strategy>,
    /// The pieces that the strategy is about if they are not all, and why the others are left out.
    pub part: Option<(Vec<Piece>, Error)>,
}

impl Decision {
    /// A decision from whether the mover loses, which under normal play means the value 0.
    pub fn new(loses: bool, strategy: impl Strategy + 'static, cx: Context) -> Self {
        let value = (loses && cx.play == Convention::Normal).then_some(Smith::Finite(Nat::ZERO));
        let (winner, strategy) = (Winner::first_if(!loses), Box::new(strategy));
        Self { winner, value, form: None, score: None, length: None, strategy, part: None }
    }
}

/// A step of an argument, if there is one to make.
pub(crate) type Step = Result<Option<String>>;

/// How a decision is borne out, by the method that made it.
pub(crate) trait Strategy {
    /// Offers the moves that win or, in a draw, those that draw.
    fn offer_moves(&self, oracle: &mut dyn Oracle, found: &mut Collector, cx: Context) -> Flow;

    /// The steps of the argument, up to its conclusion. Any that needs much more work is left out.
    fn argue(&self, oracle: &mut dyn Oracle, sum: Sum, cx: Context) -> Result<Vec<String>>;

    /// What there is to say of a move, beyond what it leaves.
    fn argue_move(&self, _: &mut dyn Oracle, _: Sum, _: &Turn, _: Context) -> Step {
        Ok(None)
    }
}
