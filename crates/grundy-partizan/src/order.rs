//! The partial order of games, and who wins.

use std::cmp::Ordering;
use std::fmt;

use grundy_core::{Budget, Result, Side, Winner};
use smallvec::SmallVec;

use crate::arena::{Arena, Id, remember};

/// Who wins a game, for each player who may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OutcomeClass {
    /// Left, whoever starts.
    L,
    /// Right, whoever starts.
    R,
    /// The next player.
    N,
    /// The previous player.
    P,
}

impl OutcomeClass {
    /// All four.
    pub const ALL: [Self; 4] = [Self::L, Self::R, Self::N, Self::P];

    /// The class in which Left, and Right, does or does not win by starting.
    pub fn of(wins: [bool; 2]) -> Self {
        match wins {
            [true, false] => Self::L,
            [false, true] => Self::R,
            [true, true] => Self::N,
            [false, false] => Self::P,
        }
    }

    /// Who wins when a side starts.
    pub fn winner(self, first: Side) -> Winner {
        Winner::first_if(self == Self::N || self == [Self::L, Self::R][first as usize])
    }

    /// Its letter.
    pub fn name(self) -> &'static str {
        ["L", "R", "N", "P"][self as usize]
    }

    /// What the letter means.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::L => "Left wins, whoever starts",
            Self::R => "Right wins, whoever starts",
            Self::N => "whoever starts wins",
            Self::P => "whoever starts loses",
        }
    }
}

impl fmt::Display for OutcomeClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Arena {
    /// Who wins a form.
    #[inline]
    pub fn outcome(&self, form: Id) -> OutcomeClass {
        let [left, right] = self.stops(form);
        OutcomeClass::of([left.key > 0, right.key < 0])
    }

    /// How two forms compare, or `None` if they are confused.
    pub fn compare(&mut self, a: Id, b: Id, budget: &Budget) -> Result<Option<Ordering>> {
        Ok(match () {
            () if a == b => Some(Ordering::Equal),
            () if self.is_at_most(a, b, budget)? => Some(Ordering::Less),
            () => self.is_at_most(b, a, budget)?.then_some(Ordering::Greater),
        })
    }

    /// Whether a player likes `a` no better than `b`.
    #[inline]
    pub fn is_no_better(&mut self, side: Side, a: Id, b: Id, budget: &Budget) -> Result<bool> {
        if side == Side::Left {
            self.is_at_most(a, b, budget)
        } else {
            self.is_at_most(b, a, budget)
        }
    }

    #[inline]
    pub(crate) fn is_at_most(&mut self, a: Id, b: Id, budget: &Budget) -> Result<bool> {
        self.known_order([a, b]).map_or_else(|| self.work_out_order([a, b], budget), Ok)
    }

    /// The stops settle every comparison with a number, and most others.
    #[inline]
    fn known_order(&self, pair @ [a, b]: [Id; 2]) -> Option<bool> {
        let ([a_left, a_right], [b_left, b_right]) = (self.stops(a), self.stops(b));
        if self.compare_stops(a_left, b_left).is_gt()
            || self.compare_stops(a_right, b_right).is_gt()
        {
            Some(false)
        } else if a == b || self.compare_stops(a_left, b_right).is_lt() {
            Some(true)
        } else if self.is_nus(a) && self.is_nus(b) {
            let (a, b) = self.stored_nus(a).zip(self.stored_nus(b))?;
            let (ups, nimber) = (&b.ups - &a.ups, &a.nimber ^ &b.nimber);
            Some(a.with(ups, nimber).favours(Side::Left))
        } else if pair.contains(&Id::TRIAL) {
            self.trial_order.get(&pair).copied()
        } else {
            self.order.get(&pair).copied()
        }
    }

    /// G ≤ H unless some Left option of G is ≥ H, or some Right option of H is ≤ G.
    fn work_out_order(&mut self, pair: [Id; 2], budget: &Budget) -> Result<bool> {
        let (mut stack, mut holds) = (SmallVec::<[_; 16]>::from_elem((pair, 0), 1), false);
        while let Some((pair @ [a, b], mut done)) = stack.pop() {
            self.open(a, budget)?;
            self.open(b, budget)?;
            let ([lefts, _], [_, rights]) = (self.sides(a), self.sides(b));
            let objection = |index: usize| match lefts.get(index) {
                Some(&left) => Some([b, left]),
                None => rights.get(index - lefts.len()).map(|&right| [right, a]),
            };
            // An objection that is known already saves working out the others.
            let all = (0..).map_while(objection);
            let is_refuted = done == 0 && all.clone().any(|it| self.known_order(it) == Some(true));
            budget.spend(32 + if done == 0 { 8 * (lefts.len() + rights.len()) } else { 0 })?;
            while !is_refuted
                && objection(done).is_some_and(|it| self.known_order(it) == Some(false))
            {
                done += 1;
            }
            holds = match objection(done) {
                _ if is_refuted => false,
                Some(open) if self.known_order(open).is_none() => {
                    stack.extend([(pair, done), (open, 0)]);
                    continue;
                }
                objection => objection.is_none(),
            };
            let is_trial = pair.contains(&Id::TRIAL);
            let table = if is_trial { &mut self.trial_order } else { &mut self.order };
            remember(table, (pair, holds), budget)?;
        }
        Ok(holds)
    }
}
