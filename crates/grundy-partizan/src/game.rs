//! A partizan game by its plain rules, over positions of any type.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Neg;

use grundy_core::{Budget, Result, Side};

/// A game in which each player has moves of their own.
#[expect(unused_variables, reason = "the names document the provided methods")]
pub trait Game {
    /// One component of a sum.
    type Position: Clone + Ord + Hash + Debug;

    /// Lists what a player can move `position` to.
    fn options(
        &self,
        position: &Self::Position,
        side: Side,
        options: &mut Options<Self::Position>,
    ) -> Result<()>;

    /// Whether a search for the winner should work out the position's canonical form instead.
    fn is_small(&self, position: &Self::Position) -> bool {
        false
    }

    /// What is plain of a position's value with no search.
    fn bounds(&self, position: &Self::Position) -> Bounds {
        Bounds { least: i32::MIN, most: i32::MAX, guess: 0 }
    }

    /// The position as error messages print it.
    fn show(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }
}

/// One summand of an option.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part<P> {
    /// A position.
    Plus(P),
    /// A position with the players' roles swapped.
    Minus(P),
    /// So many free moves for Left, or for Right if it is negative.
    Integer(i32),
}

impl<P> Neg for Part<P> {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Plus(position) => Self::Minus(position),
            Self::Minus(position) => Self::Plus(position),
            Self::Integer(moves) => Self::Integer(-moves),
        }
    }
}

/// Integers between which a value lies, and a guess at it that only orders the moves.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The value is at least this; `i32::MIN` says nothing.
    pub least: i32,
    /// The value is at most this; `i32::MAX` says nothing.
    pub most: i32,
    /// In 256ths of a move.
    pub guess: i32,
}

/// Gathers options, each a sum of parts.
pub struct Options<'a, P> {
    budget: &'a Budget,
    /// The parts of each option, and then `None`.
    pub(crate) parts: &'a mut Vec<Option<Part<P>>>,
}

impl<'a, P> Options<'a, P> {
    pub(crate) fn new(parts: &'a mut Vec<Option<Part<P>>>, budget: &'a Budget) -> Self {
        Self { budget, parts }
    }

    /// Adds the option that leaves these parts: none, one or several.
    #[inline]
    pub fn push(&mut self, parts: impl IntoIterator<Item = Part<P>>) -> Result<()> {
        for part in parts.into_iter().map(Some).chain([None]) {
            self.budget.spend(32 + size_of::<P>())?;
            self.budget.grow(self.parts, 1)?;
            self.parts.push(part);
        }
        Ok(())
    }

    /// The budget that the listing runs under.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }
}
