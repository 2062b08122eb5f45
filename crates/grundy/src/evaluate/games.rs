//! The games of a question, and all that has been learned of them.

use grundy_core::{Component, Convention, Error, ErrorKind, Memo, Minimax, Nat, Result, Side};
use grundy_partizan::Arena;
use rustc_hash::FxHashMap;

use super::loopy::LoopyGraph;
use super::patterns::Patterns;
use super::rulesets::{Piece, Rulesets};
use super::tame::{Heaps, TemperCache};
use super::wild::{WildPiece, WildSums};
use super::window::Windows;
use crate::pattern::Subject;
use crate::rules::Summand;
use crate::{Context, Rules};

pub(crate) struct Games {
    pub rules: Rulesets,
    /// The convention that was asked for.
    pub convention: Convention,
    /// One for each game.
    pub caches: Vec<Cache>,
    /// What is known of sums, which may mix the games.
    pub searched: Memo<Summand>,
    pub wild: WildSums,
    /// For partizan games: the forms of sums, those found by plain rules, and who wins in misère play.
    pub arena: Arena,
    pub forms: grundy_partizan::Memo<Summand>,
    pub in_turns: Memo<(Vec<Summand>, Side)>,
    pub scores: Scores,
}

/// What the plain rules have given of games for points.
#[derive(Default)]
pub(crate) struct Scores {
    pub search: Minimax<(Vec<Summand>, Side)>,
    /// Whether a component has no part in any sum: nobody can move in it, and it ends with nothing.
    pub spent: FxHashMap<Summand, bool>,
}

/// What has been learned of one game, beside the tables of its own ruleset.
#[derive(Default)]
pub(crate) struct Cache {
    /// Its positions, once a cycle has been met among them.
    pub graph: Option<LoopyGraph>,
    pub tempers: TemperCache,
    pub patterns: Patterns,
    /// In a partizan game: its periods, and whether each has been looked for.
    pub windows: Windows,
    pub sought_windows: [bool; 2],
    /// For each player who may start, the index of the impartial game that stands for it.
    pub in_turns: [Option<usize>; 2],
}

impl Cache {
    /// Whether a table is known beyond its end.
    pub fn has_pattern(&self, subject: Subject, cx: Context) -> bool {
        self.patterns.usable(subject, cx).is_some() || self.windows.get(subject.of).is_some()
    }
}

impl Games {
    pub fn new(rules: Vec<Rules>, convention: Convention) -> Self {
        let (caches, (searched, wild, arena, forms, in_turns, scores)) =
            (rules.iter().map(|_| Cache::default()).collect(), Default::default());
        Self {
            rules: Rulesets(rules),
            convention,
            caches,
            searched,
            wild,
            arena,
            forms,
            in_turns,
            scores,
        }
    }

    /// Forgets every game.
    pub fn clear(&mut self) {
        *self = Self::new(Vec::new(), self.convention);
    }

    /// Adds a game, and returns its index.
    pub fn add(&mut self, rules: Rules) -> usize {
        self.rules.0.push(rules);
        self.caches.push(Cache::default());
        self.caches.len() - 1
    }

    pub fn is_loopy(&self) -> bool {
        self.convention == Convention::Loopy
    }

    /// Replaces the last arguments of components `like` this by their values, if a game has a quick
    /// way.
    pub fn row_values(
        &mut self,
        game: usize,
        like: &Component,
        row: &mut [u64],
        cx: Context,
    ) -> Result<bool> {
        let basis = self.rules.ruleset_mut(game).row_values(like, row, cx.budget)?;
        Ok(basis.inspect(|&basis| cx.rely_on(basis)).is_some())
    }

    /// A game's heaps, if it is a take-and-break game.
    pub fn heaps(&mut self, game: usize) -> Option<&mut Heaps> {
        self.caches[game].tempers.heaps(&self.rules[game])
    }

    pub fn wild_piece(&mut self, game: usize, piece: &Component, copies: &Nat) -> WildPiece {
        let heap = self.heaps(game).map(|heaps| (heaps.rules.clone(), piece.number(0).clone()));
        WildPiece { position: (game, piece.clone()), heap, copies: copies.clone() }
    }

    pub fn wild_pieces(&mut self, pieces: &[Piece]) -> Vec<WildPiece> {
        pieces.iter().map(|it| self.wild_piece(it.game, &it.component, &it.copies)).collect()
    }
}

/// Says what can be done about a cycle that is an error.
pub fn advise_on_cycle(error: Error, rules: &Rulesets, play: Convention) -> Error {
    match (error.kind(), play) {
        (ErrorKind::Cycle, _) if rules.has_rewards() => error.and("such play has no result"),
        (ErrorKind::Cycle, _) if rules.has_partizan() => {
            error.and("partizan games with cycles are not supported")
        }
        (ErrorKind::Cycle, Convention::Normal) => error.and("under `play loopy` that is a draw"),
        (ErrorKind::Cycle, _) => error.and(format!("{play} play is not defined with cycles")),
        _ => error,
    }
}
