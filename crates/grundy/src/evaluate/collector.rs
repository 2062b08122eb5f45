//! Keeps the winning moves that were asked for.

use std::collections::BTreeMap;

use grundy_core::{
    Budget, Component, Error, Flow, Halt, Hint, Label, Labels, Move, Moves, Nat, Need, Result,
    Reward, abridged,
};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::rulesets::Rulesets;
use super::sum::{Made, Sum};
use crate::Summand;
use crate::{Turn, Wanted};

pub(crate) struct Collector<'a> {
    pub sum: Sum<'a>,
    budget: &'a Budget,
    pub wanted: &'a Wanted,
    kept: Vec<Turn>,
    count: Nat,
    /// The results met so far, as the reward and each part with its summand, so that equal ones count once.
    seen: FxHashSet<(usize, Reward, Vec<Summand>)>,
    labels_seen: IndexSet<String>,
    /// Whether some piece may have winning moves that could not be found.
    is_partial: bool,
}

impl<'a> Collector<'a> {
    pub fn new(sum: Sum<'a>, wanted: &'a Wanted, budget: &'a Budget) -> Self {
        let (kept, count, seen, labels_seen) = Default::default();
        Self { sum, budget, wanted, kept, count, seen, labels_seen, is_partial: false }
    }

    pub fn need(&self) -> Need {
        match self.wanted {
            Wanted::First(_) => Need::Some,
            Wanted::All => Need::All,
            _ => Need::Extremes,
        }
    }

    pub fn is_full(&self) -> bool {
        *self.wanted == Wanted::Winner
            || matches!(*self.wanted, Wanted::First(most) if self.kept.len() >= most)
    }

    /// Goes on without some moves of a piece, unless all are needed. A best move is then only the
    /// best of those that were found.
    pub fn give_up(&mut self) -> Flow {
        self.is_partial = true;
        match self.wanted {
            Wanted::First(_) => Ok(()),
            Wanted::Least(_) | Wanted::Greatest(_) if !self.kept.is_empty() => Ok(()),
            _ => Err(Error::too_large("the pattern does not tell which moves win").into()),
        }
    }

    /// Whether there may be more winning moves, and more were wanted.
    pub fn lacks_moves(&self) -> bool {
        self.is_partial && !self.is_full()
    }

    /// Ends one listing.
    fn count_omitted(&mut self, omitted: Nat) -> Flow {
        self.count += omitted;
        if self.is_full() { Err(Halt::Enough) } else { Ok(()) }
    }

    pub fn offer(&mut self, rules: &Rulesets, index: usize, made: Move) -> Flow {
        self.offer_turn(rules, vec![Made { index, copies: Nat::ONE, made }])
    }

    /// Takes each move of `list`, which all win.
    pub fn offer_all(
        &mut self,
        rules: &Rulesets,
        index: usize,
        list: impl FnOnce(&mut Moves) -> Flow,
    ) -> Flow {
        let (budget, need) = (self.budget, self.need());
        let offer = |with: Labels, to: &[Component]| self.offer(rules, index, Move::new(with, to));
        let omitted = Moves::run(budget, need, list, offer)?;
        self.count_omitted(omitted)
    }

    /// Takes the move that ends the game at a piece.
    pub fn offer_ending(&mut self, rules: &Rulesets, index: usize) -> Flow {
        if self.seen.insert((self.sum.pieces[index].summand, Reward::default(), Vec::new())) {
            self.count += 1u8;
            if *self.wanted != Wanted::Count
                && (self.need() != Need::Extremes || self.kept.is_empty())
            {
                self.kept.push(self.sum.ending(rules, index));
            }
        }
        self.count_omitted(Nat::ZERO)
    }

    /// Takes a winning turn, whose moves are in the order of their pieces.
    pub fn offer_turn(&mut self, rules: &Rulesets, turn: Vec<Made>) -> Flow {
        let parts = turn.iter().flat_map(|Made { index, made, .. }| {
            made.to.iter().map(|part| {
                (
                    (self.sum.pieces[*index].summand, part.single().into_owned()),
                    part.copies().clone(),
                )
            })
        });
        let mut counts = BTreeMap::<Summand, Nat>::new();
        parts.for_each(|(part, copies)| *counts.entry(part).or_default() += copies);
        let parts = counts.into_iter().map(|((at, part), copies)| (at, part.times(&copies)));
        self.budget.spend(256 * turn.len())?;
        let first = turn.first().map(|first| (first.index, first.made.reward.clone()));
        let (index, reward) = first.unwrap_or_default();
        let is_new = self.seen.insert((index, reward, parts.collect()));
        self.count += u8::from(is_new);
        match self.wanted {
            Wanted::Count | Wanted::Winner => {}
            // Another way to the same result may still have a better label.
            Wanted::First(_) | Wanted::All if !is_new => {}
            Wanted::First(_) | Wanted::All => self.kept.push(self.sum.turn(rules, turn)),
            Wanted::Least(name) | Wanted::Greatest(name) => {
                let offered = self.sum.turn(rules, turn);
                self.labels_seen.extend(offered.with.iter().map(|(name, _)| name.clone()));
                let better = match (label(&offered, name), self.kept.first()) {
                    (None, _) => false,
                    (_, None) => true,
                    (new, Some(best)) if matches!(self.wanted, Wanted::Least(_)) => {
                        new < label(best, name)
                    }
                    (new, Some(best)) => new > label(best, name),
                };
                if better {
                    self.kept = vec![offered];
                }
            }
        }
        self.count_omitted(Nat::ZERO)
    }

    /// The moves, and their number if that is what was wanted.
    pub fn finish(self) -> Result<(Vec<Turn>, Option<Nat>)> {
        match self.wanted {
            Wanted::Least(name) | Wanted::Greatest(name)
                if self.kept.is_empty() && !self.count.is_zero() =>
            {
                let known = match self.labels_seen.is_empty() {
                    true => "none".into(),
                    false => self.labels_seen.iter().join(", "),
                };
                let message =
                    format!("no winning move has the name `{}`; they have {known}", abridged(name));
                Err(Error::input(message).at(self.budget.spell(Hint::BestMove)))
            }
            wanted => Ok((self.kept, (*wanted == Wanted::Count).then_some(self.count))),
        }
    }
}

fn label<'a>(made: &'a Turn, name: &str) -> Option<&'a Label> {
    made.with.iter().find(|(known, _)| known == name).map(|(_, label)| label)
}
