//! The games of a position, and what follows from their rules with no table.

use std::borrow::Cow;
use std::ops::Index;
use std::rc::Rc;

use grundy_core::{
    Budget, Component, Game, Halt, Move, Moves, Nat, Need, Options, Result, Ruleset, abridged,
};

use crate::justification::Reason;
use crate::pattern::has_list;
use crate::{Context, Rules, Summand};

/// Several rulesets as one game.
pub(crate) struct Rulesets(pub Vec<Rules>);

/// Some copies of one independent game within a summand.
#[derive(Clone)]
pub(crate) struct Piece {
    /// The index of the summand.
    pub summand: usize,
    pub game: usize,
    pub component: Component,
    pub copies: Nat,
    /// Whether it is the summand itself.
    pub is_whole: bool,
    /// The summand, if it has a list and this is all that it starts.
    pub start: Option<Rc<Component>>,
}

impl Piece {
    /// What its pattern is about. A start has fewer arguments than the game that it starts.
    pub fn typed(&self) -> &Component {
        self.start.as_deref().unwrap_or(&self.component)
    }

    /// The piece of a sum that has just one copy of one.
    pub fn lone(pieces: &[Self]) -> Option<&Self> {
        pieces.first().filter(|only| pieces.len() == 1 && only.copies.is_one())
    }
}

impl Index<usize> for Rulesets {
    type Output = Rules;

    fn index(&self, game: usize) -> &Rules {
        &self.0[game]
    }
}

impl Game for Rulesets {
    type Position = Summand;

    fn options(&self, (game, from): &Summand, options: &mut Options<Summand>) -> Result<()> {
        let (budget, mut parts) = (options.budget(), Vec::new());
        let list = |moves: &mut Moves| self[*game].ruleset.moves(from, moves);
        Moves::run(budget, Need::Some, list, |_, to| {
            parts.clear();
            spread(&mut parts, *game, to, budget)?;
            Ok(options.push(&parts)?)
        })
        .map(drop)
    }

    fn show(&self, (game, component): &Summand) -> String {
        abridged(self[*game].show(component))
    }
}

impl Rulesets {
    pub fn ruleset_mut(&mut self, game: usize) -> &mut dyn Ruleset {
        &mut *self.0[game].ruleset
    }

    pub fn has_partizan(&self) -> bool {
        self.0.iter().any(Rules::is_partizan)
    }

    /// Whether moves may score or keep the turn. If those of one game may, so may those of all.
    pub fn has_rewards(&self) -> bool {
        self.0.first().is_some_and(Rules::has_rewards)
    }

    pub fn has_sides(&self) -> bool {
        self.0.iter().any(Rules::has_sides)
    }

    pub fn pieces(&self, sum: &[Summand], budget: &Budget) -> Result<Vec<Piece>> {
        let mut all = Vec::new();
        budget.grow(&mut all, sum.len())?;
        for (summand, &(game, ref whole)) in sum.iter().enumerate() {
            budget.spend(32)?;
            let (single, times) = (whole.single(), whole.copies());
            let piece = |(component, copies), is_whole| Piece {
                summand,
                game,
                component,
                copies: copies * times,
                is_whole,
                start: None,
            };
            match self[game].ruleset.pieces(&single, budget)? {
                None => all.push(piece((single.into_owned(), Nat::ONE), times.is_one())),
                Some(mut pieces)
                    if matches!(&pieces[..], [(only, copies)] if has_list(only) && copies.is_one())
                        && has_list(whole) =>
                {
                    let start = Some(single.into_owned().into());
                    all.push(Piece { start, ..piece(pieces.remove(0), false) });
                }
                Some(pieces) => all.extend(pieces.into_iter().map(|part| piece(part, false))),
            }
        }
        Ok(all)
    }

    /// The indexes of the pieces at which the mover can end the game, as the winner.
    pub fn endings(&self, pieces: &[Piece], cx: Context) -> Result<Vec<usize>> {
        let mut endings = Vec::new();
        for (index, Piece { game, component, .. }) in pieces.iter().enumerate() {
            let rules = &self[*game];
            if rules.nature.wins_at_once && rules.ruleset.wins_at_once(component, cx.budget)? {
                cx.rely_on(Reason::WinAtOnce);
                endings.push(index);
            }
        }
        Ok(endings)
    }

    /// The pieces that a move leaves, unless the opponent can then win at once.
    pub fn option(&self, game: usize, to: &[Component], cx: Context) -> Result<Option<Vec<Piece>>> {
        let pieces = self.pieces(&summands(game, to), cx.budget)?;
        Ok(self.endings(&pieces, cx)?.is_empty().then_some(pieces))
    }

    /// Refuses to search a piece if that is plainly hopeless.
    pub fn check_search(&self, game: usize, piece: &Component, cx: Context) -> Result<()> {
        let (name, size) = (self[game].name(), self[game].ruleset.search_size(piece));
        let room = cx.budget.room_for(&size.positions, 100, "positions to search");
        room.and_then(|_| cx.budget.time_for(&(size.moves * 64u8), "a search")).map_err(|error| {
            error.and(format!("no theorem covers `{name}` here under {} play", cx.play))
        })
    }

    pub fn moves(&self, piece: &Piece, budget: &Budget) -> Result<Vec<Move>> {
        self.first_moves(piece, usize::MAX, budget)
    }

    pub fn first_moves(&self, piece: &Piece, most: usize, budget: &Budget) -> Result<Vec<Move>> {
        let mut all = Vec::new();
        let list = |moves: &mut Moves| self[piece.game].ruleset.moves(&piece.component, moves);
        Moves::run(budget, Need::Some, list, |with, to| {
            budget.grow(&mut all, 1)?;
            all.push(Move::new(with, to));
            if all.len() < most { Ok(()) } else { Err(Halt::Enough) }
        })?;
        Ok(all)
    }
}

/// The components of one game, as a sum.
pub fn summands(game: usize, parts: &[Component]) -> Vec<Summand> {
    parts.iter().map(|part| (game, part.clone())).collect()
}

/// Appends each copy of each of a move's parts.
pub fn spread(
    all: &mut Vec<Summand>,
    game: usize,
    parts: &[Component],
    budget: &Budget,
) -> Result<()> {
    for part in parts {
        match part.single() {
            Cow::Borrowed(_) => all.push((game, part.clone())),
            Cow::Owned(single) => expand(all, (game, single), part.copies(), budget)?,
        }
    }
    Ok(())
}

/// Appends `copies` of `item`, unless they plainly cannot fit.
pub fn expand<T: Clone>(all: &mut Vec<T>, item: T, copies: &Nat, budget: &Budget) -> Result<()> {
    let copies = budget.room_for(copies, size_of::<T>(), "components")?;
    budget.grow(all, copies)?;
    all.extend(std::iter::repeat_n(item, copies));
    Ok(())
}
