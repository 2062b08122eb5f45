//! What a table says of one position.

use std::fmt;

use grundy_core::{Int, Nat, Side, Winner};
use grundy_partizan::{Dyadic, OutcomeClass, Value};
use itertools::Itertools;

/// What is said of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The Grundy value; under misère play the misère one; under Every-SG the steps; in a partizan
    /// game the canonical form. Anti-SG play, and games with `loses if` or `draw if`, have only outcomes.
    Value,
    /// Who wins.
    Outcome,
    /// The mover's lead in a game for points, where it is what `Value` means too.
    Score,
}

impl Measure {
    /// `value`, `outcome` or `score`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Outcome => "outcome",
            Self::Score => "score",
        }
    }
}

/// One entry of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// A value, or a number of steps.
    Value(Nat),
    /// An outcome, printed `N` if the first player wins, `P` if the second does, and `D` for a draw.
    Outcome(Winner),
    /// The mover wins at once, so there is no value. It is printed `W`.
    Wins,
    /// An infinite value in a game with cycles, with the finite values among the options. It is
    /// printed as in `inf(0,2)`.
    Infinite(Vec<Nat>),
    /// The value of a partizan game. A text of over 10,000 characters is cut short.
    Form(Value),
    /// The outcome of a partizan game, printed `L`, `R`, `N` or `P`.
    Class(OutcomeClass),
    /// The mover's lead in points.
    Score(Int),
}

impl Cell {
    pub(crate) fn is_endless(&self) -> bool {
        matches!(self, Self::Infinite(_) | Self::Outcome(Winner::Draw))
    }

    /// The value, or for an outcome 0 if the mover loses and else 1.
    pub(crate) fn number(&self) -> Option<Nat> {
        match self {
            Self::Value(value) => Some(value.clone()),
            Self::Outcome(winner) => Some(u8::from(*winner != Winner::Second).into()),
            _ => None,
        }
    }

    /// The number that it is, in a game that is not impartial.
    pub(crate) fn signed(&self) -> Option<Dyadic> {
        match self {
            Self::Form(value) => value.as_number().cloned(),
            Self::Score(lead) => Some(lead.clone().into()),
            _ => None,
        }
    }

    /// Who wins when a side starts, if it is an outcome or a partizan value.
    pub(crate) fn winner(&self, first: Side) -> Option<Winner> {
        match self {
            Self::Outcome(winner) => Some(*winner),
            Self::Class(class) => Some(class.winner(first)),
            Self::Form(value) => Some(value.outcome().winner(first)),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Outcome(Winner::First) => f.write_str("N"),
            Self::Outcome(Winner::Second) => f.write_str("P"),
            Self::Outcome(_) => f.write_str("D"),
            Self::Infinite(options) => write!(f, "inf({})", options.iter().format(",")),
            Self::Wins => f.write_str("W"),
            Self::Form(value) => f.write_str(&value.text(10_000)),
            Self::Class(class) => class.fmt(f),
            Self::Score(lead) => lead.fmt(f),
        }
    }
}
