//! Partizan games that people can name.

use grundy_core::{
    Budget, Component, Domain, Endings, Flow, Form, Known, Move, Moves, Nat, Nature, Notation,
    Result, Side, Site,
};

use crate::value::Value;

/// A game in which each player has moves of their own: plain rules over [`Component`]s, plus
/// optional shortcuts. Only [`forms`](Self::forms) and [`moves`](Self::moves) are required.
///
/// The methods that a [`Ruleset`](grundy_core::Ruleset) has too mean the same here.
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
        made.in_words(site)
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
