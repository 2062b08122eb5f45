//! Partizan games that people can name.

use std::ops::{Deref, DerefMut};

use grundy_core::{
    Budget, Component, Domain, Endings, Error, Flow, Form, Known, Move, Moves, Nat, Nature,
    Notation, Result, Ruleset, Side, Site, Winner,
};
use itertools::Itertools;

use crate::value::Value;

/// A game in which each player has moves of their own: plain rules over [`Component`]s, plus
/// optional shortcuts. Only [`forms`](Self::forms) and [`moves`](Self::moves) are required.
///
/// The methods that a [`Ruleset`] has too mean the same here.
#[expect(unused_variables, reason = "the names document the provided methods")]
pub trait Partizan: Send {
    /// The kinds of component, at least one. Bare numbers belong to the first.
    fn forms(&self) -> Vec<Form>;

    /// The plain rules: every move that a player has in a component.
    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow;

    /// The value of a piece, where there is a quicker way than by its plain rules.
    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        Ok(None)
    }

    /// Whether [`wins`](Self::wins) is worth asking.
    fn searches(&self) -> bool {
        false
    }

    /// Whether the `mover` wins the sum of some pieces and the `rest`, where that is less work than
    /// their values.
    fn wins(
        &self,
        pieces: &[Component],
        rest: &Value,
        mover: Side,
        budget: &Budget,
    ) -> Result<Known<bool>> {
        Ok(None)
    }

    /// A few of a player's moves that are likely to be the best, where all are too many to try.
    fn likely_moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        Ok(())
    }

    /// If pieces are single heaps and each player takes amounts from a finite set: the largest amount.
    fn largest_amount(&self) -> Option<usize> {
        None
    }

    /// What is known of the game as a whole.
    fn nature(&self) -> Nature {
        Nature::default()
    }

    /// How components are typed, if there is more to that than their forms.
    fn notation(&self) -> Option<&dyn Notation> {
        None
    }

    /// The components that questions may be about, if not all.
    fn domain(&self) -> Option<&dyn Domain> {
        None
    }

    /// Where the whole game ends before the moves do, if anywhere. It then has no values.
    fn endings(&self) -> Option<&dyn Endings> {
        None
    }

    /// The game in the rule language, for the prover.
    fn text(&self) -> Option<String> {
        None
    }

    /// The characters that the rules speak of. Lists of them are printed as strings.
    fn alphabet(&self) -> &str {
        ""
    }

    /// The independent games that `whole` stands for, each with its number of copies.
    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        Ok(None)
    }

    /// Says a move in words.
    fn describe(&self, site: Site, made: &mut Move) -> String {
        let labels = made.with.iter().map(|(name, label)| format!("{name}={label}")).join(", ");
        format!("{} in component {}", if labels.is_empty() { "move" } else { &labels }, site.number)
    }

    /// The board as lines of text, with any move drawn on it.
    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        None
    }

    /// Why a piece has its value, in a sentence that says more than its options would.
    fn explain_value(&self, piece: &Component) -> Option<String> {
        None
    }
}

/// As a ruleset it is only typed and shown. It has no moves there, so none that is one player's can
/// reach a shortcut for impartial games.
impl Ruleset for Box<dyn Partizan> {
    fn forms(&self) -> Vec<Form> {
        Partizan::forms(&**self)
    }

    fn moves(&self, _: &Component, _: &mut Moves) -> Flow {
        Err(Error::input("this is for impartial games, and here the players have different moves")
            .into())
    }

    fn nature(&self) -> Nature {
        let (own, mut nature) = (Partizan::nature(&**self), Nature::default());
        (nature.convention, nature.never_splits) = (own.convention, own.never_splits);
        nature.wins_at_once = own.wins_at_once;
        nature
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Partizan::notation(&**self)
    }

    fn domain(&self) -> Option<&dyn Domain> {
        Partizan::domain(&**self)
    }

    fn endings(&self) -> Option<&dyn Endings> {
        Partizan::endings(&**self)
    }

    fn wins_at_once(&self, piece: &Component, budget: &Budget) -> Result<bool> {
        let ending = Partizan::endings(&**self).map(|endings| endings.ending(piece, budget));
        Ok(ending.transpose()?.flatten() == Some(Winner::First))
    }

    fn alphabet(&self) -> &str {
        Partizan::alphabet(&**self)
    }

    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        Partizan::pieces(&**self, whole, budget)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        Partizan::describe(&**self, site, made)
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        Partizan::draw(&**self, piece, made)
    }

    fn explain_value(&self, piece: &Component) -> Option<String> {
        Partizan::explain_value(&**self, piece)
    }
}

/// A game of either kind. It dereferences to the [`Ruleset`] by which it is typed and shown.
#[expect(missing_docs, reason = "the names say it")]
pub enum AnyGame {
    Impartial(Box<dyn Ruleset>),
    Partizan(Box<dyn Partizan>),
}

impl AnyGame {
    /// An impartial game.
    pub fn impartial(ruleset: impl Ruleset + 'static) -> Self {
        Self::Impartial(Box::new(ruleset))
    }

    /// A partizan game.
    pub fn partizan(ruleset: impl Partizan + 'static) -> Self {
        Self::Partizan(Box::new(ruleset))
    }

    /// The game, if it is partizan.
    pub fn as_partizan(&self) -> Option<&dyn Partizan> {
        if let Self::Partizan(ruleset) = self { Some(&**ruleset) } else { None }
    }

    /// Every move that a player has in a component.
    pub fn moves_of(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        match self {
            Self::Impartial(ruleset) => ruleset.moves(from, moves),
            Self::Partizan(ruleset) => Partizan::moves(&**ruleset, side, from, moves),
        }
    }

    /// The ruleset that it dereferences to.
    pub fn into_ruleset(self) -> Box<dyn Ruleset> {
        match self {
            Self::Impartial(ruleset) => ruleset,
            Self::Partizan(ruleset) => Box::new(ruleset),
        }
    }
}

impl Deref for AnyGame {
    type Target = dyn Ruleset;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Impartial(ruleset) => &**ruleset,
            Self::Partizan(ruleset) => ruleset,
        }
    }
}

impl DerefMut for AnyGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Impartial(ruleset) => &mut **ruleset,
            Self::Partizan(ruleset) => ruleset,
        }
    }
}
