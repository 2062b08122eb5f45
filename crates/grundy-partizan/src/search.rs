//! Who wins a sum, without its form.
//!
//! Small positions are replaced by their values, a position cancels against its negative, bounds
//! settle what they can, and the first winning move ends a position's search. The sum is negated at
//! each move, so it is always Left's turn. Play must end.

use grundy_core::{Budget, Result, Side};

use crate::arena::{Id, remember};
use crate::game::{Game, Options, Part};
use crate::solver::{Solver, Sum};
use crate::value::Value;

struct Frame<P> {
    sum: Sum<P>,
    /// What is left to try, the most promising last.
    options: Vec<(i64, Sum<P>)>,
}

impl<G: Game> Solver<G> {
    /// Whether a player wins the sum of some parts and the `rest` by moving first.
    pub fn wins(
        &mut self,
        parts: &[Part<G::Position>],
        rest: &Value,
        mover: Side,
        budget: &Budget,
    ) -> Result<bool> {
        let rest = self.memo.arena.import(rest, budget)?;
        let root = self.reduce(parts.iter().cloned(), rest, mover, budget)?;
        let (mut stack, mut due) = (Vec::<Frame<_>>::new(), root);
        loop {
            let mut wins = match self.glance(&due, budget)? {
                Ok(wins) => wins,
                Err(_) => {
                    let options = self.promising(&due, budget)?;
                    budget.grow(&mut stack, 1)?;
                    // The frame goes on as if an option had just been found to lose, or to win.
                    let wins = options.is_some();
                    stack.push(Frame { sum: due, options: options.unwrap_or_default() });
                    wins
                }
            };
            due = loop {
                let Some(frame) = stack.last_mut() else { return Ok(wins) };
                if let Some((_, next)) = frame.options.pop().filter(|_| wins) {
                    break next;
                }
                wins = !wins;
                if let Some(Frame { sum, .. }) = stack.pop() {
                    self.keep(sum, wins, budget)?;
                }
            };
        }
    }

    fn keep(&mut self, sum: Sum<G::Position>, wins: bool, budget: &Budget) -> Result<()> {
        if self.wins.len().is_multiple_of(4096) {
            budget.report("positions", self.wins.len(), None);
            // A full table starts afresh, as all that it holds can be found again.
            if (self.wins.len() * (256 + 4 * size_of::<Part<G::Position>>())) as u64
                > budget.memory()
            {
                self.wins.clear();
            }
        }
        remember(&mut self.wins, (sum, wins), budget)
    }

    /// The sum as the `mover` sees it.
    fn reduce(
        &mut self,
        parts: impl Iterator<Item = Part<G::Position>>,
        mut rest: Id,
        mover: Side,
        budget: &Budget,
    ) -> Result<Sum<G::Position>> {
        let mut large = Vec::new();
        for part in parts {
            match &part {
                Part::Plus(it) | Part::Minus(it) if !self.game.is_small(it) => {
                    let opposite = -part.clone();
                    match large.iter().position(|other| {
                        *other == if mover == Side::Left { &opposite } else { &part }.clone()
                    }) {
                        Some(index) => drop(large.swap_remove(index)),
                        None => large.push(if mover == Side::Left { part } else { opposite }),
                    }
                }
                _ => rest = self.memo.plus(&self.game, rest, &part, budget)?,
            }
        }
        large.sort_unstable();
        Ok((
            large.into(),
            if mover == Side::Left { rest } else { self.memo.arena.negate(rest, budget)? },
        ))
    }

    /// Whether Left wins, if that is plain; or else a guess at how good the sum is for Left.
    fn glance(
        &mut self,
        sum @ (parts, rest): &Sum<G::Position>,
        budget: &Budget,
    ) -> Result<Result<bool, i64>> {
        budget.spend(128 * (1 + parts.len()))?;
        let (mut least, mut most, mut guess) = (Some(0), Some(0), 0);
        for part in parts {
            let (Part::Plus(position) | Part::Minus(position)) = part else { continue };
            let (bounds, sign) =
                (self.game.bounds(position), if matches!(part, Part::Plus(_)) { 1 } else { -1 });
            let known = |bound: i32| {
                (i32::MIN < bound && bound < i32::MAX).then(|| sign * i64::from(bound))
            };
            let [low, high] =
                if sign > 0 { [bounds.least, bounds.most] } else { [bounds.most, bounds.least] }
                    .map(known);
            (least, most) =
                (least.zip(low).map(|(a, b)| a + b), most.zip(high).map(|(a, b)| a + b));
            guess += sign * i64::from(bounds.guess);
        }
        // Left wins by starting unless the sum is at most 0.
        let mut is_within = |bound: i64| {
            let bound = self.memo.arena.fixed_point(-bound << Id::POINT, budget)?;
            self.memo.arena.is_at_most(*rest, bound, budget)
        };
        Ok(if least.map(&mut is_within).transpose()? == Some(false) {
            Ok(true)
        } else if most.map(&mut is_within).transpose()? == Some(true) {
            Ok(false)
        } else {
            self.wins.get(sum).copied().ok_or(guess + self.memo.arena.guess(*rest))
        })
    }

    /// Left's options whose winner is not plain, or `None` if one of them plainly wins.
    #[expect(clippy::type_complexity, reason = "it is a frame's list")]
    fn promising(
        &mut self,
        (parts, rest): &Sum<G::Position>,
        budget: &Budget,
    ) -> Result<Option<Vec<(i64, Sum<G::Position>)>>> {
        let (mut open, mut listed) = (Vec::new(), Vec::new());
        let mut consider = |this: &mut Self,
                            parts: &mut dyn Iterator<Item = Part<G::Position>>,
                            rest|
         -> Result<bool> {
            let option = this.reduce(parts, rest, Side::Right, budget)?;
            Ok(match this.glance(&option, budget)? {
                Ok(reply_wins) => !reply_wins,
                Err(guess) => {
                    open.push((-guess, option));
                    false
                }
            })
        };
        for (index, part) in parts
            .iter()
            .enumerate()
            .filter(|&(at, part)| !parts[..at].ends_with(std::slice::from_ref(part)))
        {
            let (Part::Plus(position) | Part::Minus(position)) = part else { continue };
            let side = if matches!(part, Part::Plus(_)) { Side::Left } else { Side::Right };
            listed.clear();
            self.game.options(position, side, &mut Options::new(&mut listed, budget))?;
            for option in listed.split_inclusive(Option::is_none) {
                let new = option
                    .iter()
                    .flatten()
                    .cloned()
                    .map(|it| if side == Side::Left { it } else { -it });
                let others = parts[..index].iter().chain(&parts[index + 1..]).cloned();
                if consider(self, &mut others.chain(new), *rest)? {
                    return Ok(None);
                }
            }
        }
        for option in self.memo.arena.options(*rest, Side::Left, budget)? {
            if consider(self, &mut parts.iter().cloned(), option)? {
                return Ok(None);
            }
        }
        open.sort_unstable();
        open.dedup();
        Ok(Some(open))
    }
}
