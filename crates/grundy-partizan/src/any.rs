//! A game of any kind.

use std::ops::{Deref, DerefMut};

use grundy_core::{
    Budget, Component, Domain, Endings, Error, Flow, Form, Move, Moves, Nat, Nature, Notation,
    Result, Ruleset, Scoring, Side, Site, Winner,
};

use crate::ruleset::Partizan;

/// A game of any kind. It dereferences to the [`Ruleset`] by which it is typed and shown.
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum AnyGame {
    Impartial(Box<dyn Ruleset>),
    Partizan(Shown<dyn Partizan>),
    Scoring(Shown<dyn Scoring>),
}

/// A game that is not impartial, as a ruleset that is only typed and shown. It has no moves there, so
/// none that is one player's, or that scores, can reach a shortcut for impartial games.
pub struct Shown<G: ?Sized>(Box<G>);

/// The methods of `Ruleset` for a `Shown` game, which is not impartial for the reason `$why`.
macro_rules! shown {
    ($why:literal) => {
        fn forms(&self) -> Vec<Form> {
            self.0.forms()
        }

        fn moves(&self, _: &Component, _: &mut Moves) -> Flow {
            Err(Error::input(concat!("this is for impartial games, and here ", $why)).into())
        }

        fn nature(&self) -> Nature {
            let (own, mut nature) = (self.0.nature(), Nature::default());
            (nature.convention, nature.never_splits) = (own.convention, own.never_splits);
            nature.wins_at_once = own.wins_at_once;
            nature
        }

        fn notation(&self) -> Option<&dyn Notation> {
            self.0.notation()
        }

        fn domain(&self) -> Option<&dyn Domain> {
            self.0.domain()
        }

        fn endings(&self) -> Option<&dyn Endings> {
            self.0.endings()
        }

        fn wins_at_once(&self, piece: &Component, budget: &Budget) -> Result<bool> {
            let ending = self.0.endings().map(|endings| endings.ending(piece, budget));
            Ok(ending.transpose()?.flatten() == Some(Winner::First))
        }

        fn alphabet(&self) -> &str {
            self.0.alphabet()
        }

        fn pieces(
            &self,
            whole: &Component,
            budget: &Budget,
        ) -> Result<Option<Vec<(Component, Nat)>>> {
            self.0.pieces(whole, budget)
        }

        fn describe(&self, site: Site, made: &mut Move) -> String {
            self.0.describe(site, made)
        }
    };
}

impl Ruleset for Shown<dyn Partizan> {
    shown!("the players have different moves");

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        self.0.draw(piece, made)
    }

    fn explain_value(&self, piece: &Component) -> Option<String> {
        self.0.explain_value(piece)
    }
}

impl Ruleset for Shown<dyn Scoring> {
    shown!("a move may score or keep the turn");
}

impl AnyGame {
    /// An impartial game.
    pub fn impartial(ruleset: impl Ruleset + 'static) -> Self {
        Self::Impartial(Box::new(ruleset))
    }

    /// A partizan game.
    pub fn partizan(ruleset: impl Partizan + 'static) -> Self {
        Self::Partizan(Shown(Box::new(ruleset)))
    }

    /// A game whose moves have rewards.
    pub fn scoring(ruleset: impl Scoring + 'static) -> Self {
        Self::Scoring(Shown(Box::new(ruleset)))
    }

    /// The game, if it is partizan.
    pub fn as_partizan(&self) -> Option<&dyn Partizan> {
        if let Self::Partizan(ruleset) = self { Some(&*ruleset.0) } else { None }
    }

    /// The game, if its moves have rewards.
    pub fn as_scoring(&self) -> Option<&dyn Scoring> {
        if let Self::Scoring(ruleset) = self { Some(&*ruleset.0) } else { None }
    }

    /// Every move that a player has in a component, without any reward.
    pub fn moves_of(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        match self {
            Self::Impartial(ruleset) => ruleset.moves(from, moves),
            Self::Partizan(ruleset) => ruleset.0.moves(side, from, moves),
            Self::Scoring(ruleset) => {
                ruleset.0.moves(side, from, moves.budget(), &mut |made| moves.push_owned(&made))
            }
        }
    }

    /// The ruleset that it dereferences to.
    pub fn into_ruleset(self) -> Box<dyn Ruleset> {
        match self {
            Self::Impartial(ruleset) => ruleset,
            Self::Partizan(ruleset) => Box::new(ruleset),
            Self::Scoring(ruleset) => Box::new(ruleset),
        }
    }
}

impl Deref for AnyGame {
    type Target = dyn Ruleset;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Impartial(ruleset) => &**ruleset,
            Self::Partizan(ruleset) => ruleset,
            Self::Scoring(ruleset) => ruleset,
        }
    }
}

impl DerefMut for AnyGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Impartial(ruleset) => &mut **ruleset,
            Self::Partizan(ruleset) => ruleset,
            Self::Scoring(ruleset) => ruleset,
        }
    }
}
