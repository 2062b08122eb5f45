//! Games that are played for points.

use crate::{
    Budget, Component, Domain, Endings, Flow, Form, Int, Known, Move, Nat, Nature, Notation,
    Result, Reward, Side, Site,
};

/// The scores that matter are those strictly between two ends. Any other may be reported as a bound:
/// a number that lies between the true score and the end that it is beyond, or at one of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the type's own lines say it")]
pub struct Window {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

impl Window {
    /// The window that tells only whether a score is below, at or above a number.
    pub fn around(score: &Int) -> Self {
        Self { low: Some(score - 1), high: Some(score + 1) }
    }

    /// The same question, as whoever moves after a reward sees it.
    #[inline]
    pub fn after(&self, Reward { gain, again }: &Reward) -> Self {
        let (low, high) = (self.low.as_ref(), self.high.as_ref());
        match again {
            true => Self { low: low.map(|it| it - gain), high: high.map(|it| it - gain) },
            false => Self { low: high.map(|it| gain - it), high: low.map(|it| gain - it) },
        }
    }
}

/// A game in which each player wants the largest lead in points. It is over when the mover has no move.
/// Only [`forms`](Self::forms) and [`moves`](Self::moves) are required.
///
/// The methods that a [`Ruleset`](crate::Ruleset) has too mean the same here.
#[expect(unused_variables, reason = "the names document the provided methods")]
pub trait Scoring: Send {
    /// The kinds of component, at least one. Bare numbers belong to the first.
    fn forms(&self) -> Vec<Form>;

    /// The plain rules: every move that a player has in a component, each with its [`Reward`].
    fn moves(
        &self,
        side: Side,
        from: &Component,
        budget: &Budget,
        receive: &mut dyn FnMut(Move) -> Flow,
    ) -> Flow;

    /// What Left gains from a component if the game ends there.
    fn ends_with(&self, at: &Component, budget: &Budget) -> Result<Int> {
        Ok(Int::ZERO)
    }

    /// Whether it may matter which player moves. To deny that where it is so gives wrong scores.
    fn has_sides(&self) -> bool {
        true
    }

    /// The mover's lead in a lone piece, where there is a quicker way than by its plain rules.
    fn score(
        &self,
        mover: Side,
        piece: &Component,
        window: &Window,
        budget: &Budget,
    ) -> Result<Known<Int>> {
        Ok(None)
    }

    /// What is known of the game as a whole. Under any convention but the default here, there are no
    /// points: the rewards only say who moves next, and the last move decides.
    fn nature(&self) -> Nature {
        Nature { convention: crate::Convention::Score, ..Nature::default() }
    }

    /// How components are typed, if there is more to that than their forms.
    fn notation(&self) -> Option<&dyn Notation> {
        None
    }

    /// The components that questions may be about, if not all.
    fn domain(&self) -> Option<&dyn Domain> {
        None
    }

    /// Where a game without points ends before the moves do.
    fn endings(&self) -> Option<&dyn Endings> {
        None
    }

    /// The characters that the rules speak of. Lists of them are printed as strings.
    fn alphabet(&self) -> &str {
        ""
    }

    /// The components that `whole` stands for, each with its number of copies.
    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        Ok(None)
    }

    /// Says a move in words, but for its reward.
    fn describe(&self, site: Site, made: &mut Move) -> String {
        made.in_words(site)
    }
}
