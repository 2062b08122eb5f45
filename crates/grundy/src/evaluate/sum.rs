//! A sum with its pieces, and how moves in those are written.

use grundy_core::{Component, Move, Nat, Site};
use indexmap::IndexMap;
use itertools::Itertools;

use super::rulesets::{Piece, Rulesets};
use crate::Summand;
use crate::{Change, Turn};

/// More copies of a component than this are written as `count*name(...)`.
const MOST_REPEATED: usize = 1000;

/// A move made in some copies of the `index`-th piece.
pub(crate) struct Made {
    pub index: usize,
    pub copies: Nat,
    pub made: Move,
}

#[derive(Clone, Copy)]
pub(crate) struct Sum<'a> {
    pub summands: &'a [Summand],
    pub pieces: &'a [Piece],
}

impl Sum<'_> {
    /// The move that ends the game at a piece.
    pub fn ending(&self, rules: &Rulesets, index: usize) -> Turn {
        let Piece { summand: index, game, .. } = self.pieces[index];
        let from = rules[game].show(&self.summands[index].1);
        let changes = vec![Change { index, from, to: Vec::new(), parts: None }];
        let text = format!("end the game in component {}", index + 1);
        Turn { text, with: Vec::new(), changes, picture: None, reward: None }
    }

    /// A move in one piece.
    pub fn single(&self, rules: &Rulesets, index: usize, made: Move) -> Turn {
        self.turn(rules, vec![Made { index, copies: Nat::ONE, made }])
    }

    pub fn turn(&self, rules: &Rulesets, mut turn: Vec<Made>) -> Turn {
        let (mut texts, mut pictures) = (Vec::new(), Vec::new());
        for Made { index, copies, made } in &mut turn {
            let piece = &self.pieces[*index];
            let site =
                Site::new(piece.summand + 1, &self.summands[piece.summand].1, &piece.component);
            let text = rules[piece.game].ruleset.describe(site, made);
            pictures.extend(rules[piece.game].ruleset.draw(site.piece, Some(made)));
            texts.push(if copies.is_one() { text } else { format!("{text} ({copies} times)") });
        }
        let by_summand =
            turn.chunk_by(|a, b| self.pieces[a.index].summand == self.pieces[b.index].summand);
        let changes = by_summand.map(|moves| self.change(rules, moves)).collect();
        let has_rewards = rules.has_rewards();
        let only = turn.into_iter().exactly_one().map(|only| (only.made.with, only.made.reward));
        let (with, reward) = only.unwrap_or_default();
        let picture = (!pictures.is_empty()).then(|| pictures.join("\n\n"));
        let mut text = texts.join("; ");
        if !reward.gain.is_zero() {
            text += &format!(", gaining {}", reward.gain);
        }
        if reward.again {
            text += ", and moving again";
        }
        Turn { text, with, changes, picture, reward: has_rewards.then_some(reward) }
    }

    /// What moves in the pieces of one component make of it.
    fn change(&self, rules: &Rulesets, moves: &[Made]) -> Change {
        let Piece { summand: index, game, is_whole, .. } = self.pieces[moves[0].index];
        let (rules, whole) = (&rules[game], &self.summands[index].1);
        let to = if is_whole {
            moves[0].made.to.clone()
        } else {
            let pieces = self.pieces_after(index, moves);
            match rules.ruleset.join(whole, &pieces) {
                Some(joined) => vec![joined],
                None => pieces.into_iter().map(|(piece, copies)| piece.times(&copies)).collect(),
            }
        };
        let written = |part: &Component| match usize::try_from(part.copies()) {
            Ok(copies @ ..=MOST_REPEATED) => vec![rules.show(&part.single()); copies],
            _ => vec![rules.show(part)],
        };
        Change {
            index,
            from: rules.show(whole),
            to: to.iter().flat_map(written).collect(),
            parts: Some(to),
        }
    }

    fn pieces_after(&self, summand: usize, moves: &[Made]) -> Vec<(Component, Nat)> {
        let later = &self.pieces[self.pieces.partition_point(|piece| piece.summand < summand)..];
        let mut counts: IndexMap<Component, Nat> = IndexMap::new();
        for piece in later.iter().take_while(|piece| piece.summand == summand) {
            *counts.entry(piece.component.clone()).or_default() += &piece.copies;
        }
        for Made { index, copies, made } in moves {
            counts[&self.pieces[*index].component] -= copies;
            for part in &made.to {
                *counts.entry(part.single().into_owned()).or_default() += copies * part.copies();
            }
        }
        counts.into_iter().filter(|(_, copies)| !copies.is_zero()).collect()
    }
}
