//! Several rulesets as one game for the plain solver.

use std::borrow::Cow;

use grundy_core::{Budget, Component, Game, Moves, Nat, Need, Options, Result, abridged};

use crate::Rules;
use crate::position::Term;

pub(super) struct Games(pub Vec<Rules>);

impl Game for Games {
    type Position = Term;

    fn options(&self, (game, from): &Term, options: &mut Options<Term>) -> Result<()> {
        let (ruleset, mut parts) = (&self.0[*game].ruleset, Vec::new());
        let list = |moves: &mut Moves| ruleset.moves(from, moves);
        let budget = options.budget();
        Moves::run(budget, Need::Some, list, |_, to| {
            parts.clear();
            spread(&mut parts, *game, to, budget)?;
            Ok(options.push(&parts)?)
        })
        .map(drop)
    }

    fn show(&self, (game, component): &Term) -> String {
        abridged(self.0[*game].show(component))
    }
}

/// Appends each copy of each of a move's parts.
pub(super) fn spread(
    all: &mut Vec<Term>,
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
pub(super) fn expand<T: Clone>(
    all: &mut Vec<T>,
    item: T,
    copies: &Nat,
    budget: &Budget,
) -> Result<()> {
    let copies = budget.room_for(copies, size_of::<T>(), "components")?;
    budget.grow(all, copies)?;
    all.extend(std::iter::repeat_n(item, copies));
    Ok(())
}
