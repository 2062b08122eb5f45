//! The mover's lead in a sum whose moves have rewards. Scores do not add up, so a sum is one position.
//!
//! Without points, the lead is 1 for a win and -1 for a loss.

use grundy_core::{
    Budget, Convention, Halt, Int, Move, PointGame, Result, Reward, Side, Window, Winner,
};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::games::{Games, Scores};
use super::rulesets::{Piece, Rulesets, expand, spread};
use crate::pattern::Subject;
use crate::{Context, Measure, Summand};

type Position = (Vec<Summand>, Side);

struct Sums<'a> {
    rules: &'a Rulesets,
    play: Convention,
    spent: &'a mut FxHashMap<Summand, bool>,
}

/// The lead: from a pattern, from a shortcut, or by the plain rules.
pub fn score(games: &mut Games, pieces: &[Piece], window: &Window, cx: Context) -> Result<Int> {
    let lone = Piece::lone(pieces);
    if let Some(piece) = lone {
        let (rules, typed) = (&games.rules[piece.game], piece.typed());
        let subject = Subject::of(rules, typed.form(), Measure::Value, cx);
        if let Some(pattern) = games.caches[piece.game].patterns.usable(subject, cx)
            && let Some(score) = cx.accept(pattern.lead(typed, cx.budget)?)
        {
            return Ok(score);
        } else if let Some(ruleset) = rules.ruleset.as_scoring()
            && let Some(score) =
                cx.accept(ruleset.score(cx.mover, &piece.component, window, cx.budget)?)
        {
            return Ok(score);
        }
    } else if cx.play != Convention::Score && !pieces.is_empty() {
        return Err(games.rules[0].has_no("sums"));
    }
    let Scores { search, spent } = &mut games.scores;
    let mut sums = Sums { rules: &games.rules, play: cx.play, spent };
    let root = sums.position(flat(pieces, cx.budget)?, cx.mover, cx.budget)?;
    let score = search.score(&mut sums, (&root, window), cx.budget)?;
    cx.rely_on(search.basis());
    Ok(score)
}

/// What the mover gains where there is no move.
pub fn ending(rules: &Rulesets, pieces: &[Piece], cx: Context) -> Result<Int> {
    let mut sums = Sums { rules, play: cx.play, spent: &mut FxHashMap::default() };
    sums.ending(&(flat(pieces, cx.budget)?, cx.mover), cx.budget)
}

/// The moves of a component, as the mover has them.
pub fn moves(
    rules: &Rulesets,
    (game, from): &Summand,
    mover: Side,
    budget: &Budget,
) -> Result<Vec<Move>> {
    let mut all = Vec::new();
    let mut keep = |made| Ok(budget.grow(&mut all, 1).map(|()| all.push(made))?);
    match rules[*game].ruleset.as_scoring().map(|it| it.moves(mover, from, budget, &mut keep)) {
        Some(Err(Halt::Failed(error))) => Err(error),
        _ => Ok(all),
    }
}

fn flat(pieces: &[Piece], budget: &Budget) -> Result<Vec<Summand>> {
    let mut sum = Vec::new();
    pieces
        .iter()
        .try_for_each(|it| expand(&mut sum, (it.game, it.component.clone()), &it.copies, budget))?;
    Ok(sum)
}

impl Sums<'_> {
    fn position(
        &mut self,
        mut sum: Vec<Summand>,
        mover: Side,
        budget: &Budget,
    ) -> Result<Position> {
        if sum.len() > 1 {
            let parts =
                sum.into_iter().map(|part| Ok((!self.is_spent(&part, budget)?).then_some(part)));
            sum = parts.flatten_ok().collect::<Result<_>>()?;
            sum.sort_unstable();
        }
        Ok((sum, if self.rules.has_sides() { mover } else { Side::Left }))
    }

    fn is_spent(&mut self, part @ (game, at): &Summand, budget: &Budget) -> Result<bool> {
        let (None, Some(ruleset)) = (self.spent.get(part), self.rules[*game].ruleset.as_scoring())
        else {
            return Ok(self.spent.get(part) == Some(&true));
        };
        // Where the rules fail, they fail again if play comes to that.
        let is_stuck = |side| ruleset.moves(side, at, budget, &mut |_| Err(Halt::Enough)).is_ok();
        let is_spent = Side::BOTH.into_iter().all(is_stuck)
            && ruleset.ends_with(at, budget).is_ok_and(|it| it.is_zero());
        self.spent.insert(part.clone(), is_spent);
        Ok(is_spent)
    }
}

impl PointGame for Sums<'_> {
    type Position = Position;

    fn options(
        &mut self,
        (sum, mover): &Position,
        options: &mut Vec<(Reward, Position)>,
        budget: &Budget,
    ) -> Result<()> {
        for (index, part) in sum.iter().enumerate().dedup_by(|a, b| a.1 == b.1) {
            for Move { to, reward, .. } in moves(self.rules, part, *mover, budget)? {
                budget.spend(256 + 64 * sum.len())?;
                let mut after = [&sum[..index], &sum[index + 1..]].concat();
                spread(&mut after, part.0, &to, budget)?;
                let after = self.position(after, reward.next(*mover), budget)?;
                budget.grow(options, 1)?;
                options.push((reward, after));
            }
        }
        Ok(())
    }

    fn ending(&mut self, (sum, mover): &Position, budget: &Budget) -> Result<Int> {
        let mut points = Int::ZERO;
        for (ruleset, at) in
            sum.iter().filter_map(|(game, at)| Some((self.rules[*game].ruleset.as_scoring()?, at)))
        {
            match ruleset.endings().map(|it| it.ending(at, budget)).transpose()?.flatten() {
                Some(Winner::First) => return Ok(Int::ONE),
                Some(Winner::Draw) => return Ok(Int::ZERO),
                _ => points += ruleset.ends_with(at, budget)?,
            }
        }
        Ok(match (self.play, mover) {
            (Convention::Score, Side::Left) => points,
            (Convention::Score, Side::Right) => -points,
            (Convention::Misere, _) => Int::ONE,
            _ => Int::NEG_ONE,
        })
    }

    fn weight(&self, (sum, _): &Position) -> usize {
        sum.iter().map(|(_, part)| size_of::<Summand>() + 24 * part.numbers().count()).sum()
    }

    fn show(&self, (sum, mover): &Position) -> String {
        let parts = sum.iter().map(|part| grundy_core::Game::show(self.rules, part)).join(" + ");
        if self.rules.has_sides() { format!("{parts} ({mover} to move)") } else { parts }
    }
}
