//! Moves in a sum, as people read them.

use std::fmt;

use grundy_core::{Component, Label, Reward};

use crate::Summand;

/// Which winning moves to find.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// The first few, by component and then as the rules list them.
    First(usize),
    /// All of them.
    All,
    /// Only their number.
    Count,
    /// The first at which this label is least.
    Least(String),
    /// The first at which this label is greatest.
    Greatest(String),
    /// None, and no value either, where the winner alone is less work.
    Winner,
}

/// A move in an answer: after it the opponent loses or, from a draw, does not win.
pub type WinningMove = Turn;

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The move in words.
    pub text: String,
    /// The names that describe it. A turn made of several moves has none.
    pub with: Vec<(String, Label)>,
    /// The components that change: one, except under Every-SG.
    pub changes: Vec<Change>,
    /// The board with the move on it, in lines of text.
    pub picture: Option<String>,
    /// What it brings the mover, in a game whose moves may score or keep the turn.
    pub reward: Option<Reward>,
}

/// What a move does to one component. Components are written as they are typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The component's place in the position, from 0.
    pub index: usize,
    /// The component before.
    pub from: String,
    /// The components that replace it.
    pub to: Vec<String>,
    /// Those components as values; `None` if the move ends the whole game.
    pub(crate) parts: Option<Vec<Component>>,
}

impl Turn {
    /// What the move leaves of a sum.
    pub(crate) fn apply(&self, sum: &[Summand]) -> Vec<Summand> {
        let mut after = sum.to_vec();
        for Change { index, parts, .. } in self.changes.iter().rev() {
            let Some(parts) = parts else { return Vec::new() };
            after.splice(index..=index, parts.iter().map(|part| (sum[*index].0, part.clone())));
        }
        after
    }
}

/// Its words, with what it changes.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = self.changes.iter().map(|change| match &change.to[..] {
            [] => format!("{} -> nothing", change.from),
            parts => format!("{} -> {}", change.from, parts.join(" ")),
        });
        match changes.collect::<Vec<_>>().join("; ") {
            // No one reads a list of thousands; the report has it.
            long if long.len() > 1 << 14 => f.write_str(&self.text),
            changes => write!(f, "{} ({changes})", self.text),
        }
    }
}
