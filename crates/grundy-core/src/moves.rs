use std::fmt;

use crate::{Budget, Component, Error, Int, Nat, Result, Side};

/// The value of a name that describes a move, as 2 in `take=2`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Label {
    /// A number.
    Number(Int),
    /// Anything else, such as the name of a node.
    Text(String),
}

impl<T: Into<Int>> From<T> for Label {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => match number.as_ubig() {
                Some(natural) => crate::decimal::write(natural, f),
                None => number.fmt(f),
            },
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The names that describe a move, with their values.
pub type Labels<'a> = &'a [(&'a str, Label)];

/// A move in one component.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The names that describe it.
    pub with: Vec<(String, Label)>,
    /// What replaces the component.
    pub to: Vec<Component>,
    /// What it brings, in a game for points.
    pub reward: Reward,
}

impl Move {
    /// A move that owns its parts.
    pub fn new(with: Labels, to: &[Component]) -> Self {
        let with = with.iter().map(|(name, label)| (name.to_string(), label.clone())).collect();
        Self { with, to: to.to_vec(), reward: Reward::default() }
    }

    /// The move with this reward.
    #[must_use]
    pub fn bringing(self, reward: Reward) -> Self {
        Self { reward, ..self }
    }

    /// Its labels and its place, for a game with no better words.
    pub fn in_words(&self, site: Site) -> String {
        let labels: Vec<_> =
            self.with.iter().map(|(name, label)| format!("{name}={label}")).collect();
        let labels = if labels.is_empty() { "move".into() } else { labels.join(", ") };
        format!("{labels} in component {}", site.number)
    }

    /// The value of a name.
    pub fn label(&self, name: &str) -> Option<&Label> {
        self.with.iter().find(|(known, _)| known == name).map(|(_, label)| label)
    }
}

/// Why a listing of moves stopped before its end.
#[derive(Debug)]
pub enum Halt {
    /// The receiver has all that it wants.
    Enough,
    /// Something went wrong.
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of listing moves; pass it up with `?`.
pub type Flow<T = ()> = Result<T, Halt>;

/// How much of a listing the receiver needs to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// The moves in order, until it has enough.
    Some,
    /// Every move, so a listing that cannot fit in memory may be refused.
    All,
    /// The number of moves, and those at which a label is least or greatest.
    Extremes,
}

/// Receives the moves of a component, one at a time.
pub struct Moves<'a> {
    budget: &'a Budget,
    need: Need,
    omitted: Nat,
    receive: &'a mut dyn FnMut(Labels, &[Component]) -> Flow,
}

impl<'a> Moves<'a> {
    /// Hands the moves of `list` to `receive`, and returns how many were [omitted](Self::omit).
    pub fn run(
        budget: &Budget,
        need: Need,
        list: impl FnOnce(&mut Moves) -> Flow,
        mut receive: impl FnMut(Labels, &[Component]) -> Flow,
    ) -> Result<Nat> {
        let mut moves = Moves { budget, need, omitted: Nat::ZERO, receive: &mut receive };
        match list(&mut moves) {
            Ok(()) | Err(Halt::Enough) => Ok(moves.omitted),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// The first move of `list`.
    pub fn first(budget: &Budget, list: impl FnOnce(&mut Moves) -> Flow) -> Result<Option<Move>> {
        let mut first = None;
        Moves::run(budget, Need::Some, list, |with, to| {
            first = Some(Move::new(with, to));
            Err(Halt::Enough)
        })?;
        Ok(first)
    }

    /// Adds the move described by `with` that leaves the components `to`.
    #[inline]
    pub fn push(&mut self, with: Labels, to: &[Component]) -> Flow {
        let words: usize = to.iter().flat_map(Component::numbers).map(|n| n.as_words().len()).sum();
        self.budget.spend(32 + 4 * words)?;
        (self.receive)(with, to)
    }

    /// Adds a move that owns its parts.
    pub fn push_owned(&mut self, Move { with, to, .. }: &Move) -> Flow {
        let with: Vec<_> = with.iter().map(|(name, label)| (&**name, label.clone())).collect();
        self.push(&with, to)
    }

    /// Adds those moves of `list` whose results pass `keep`.
    pub fn filter(
        &mut self,
        list: impl FnOnce(&mut Moves) -> Flow,
        mut keep: impl FnMut(&[Component]) -> Result<bool>,
    ) -> Flow {
        self.relay(
            false,
            list,
            |moves, with, to| if keep(to)? { moves.push(with, to) } else { Ok(()) },
        )
    }

    /// Lets `receive` add a move in place of each of `list`. If it does so `one_for_one`, and keeps
    /// the extremes of the labels at the ends, then `list` may omit moves.
    pub fn relay(
        &mut self,
        one_for_one: bool,
        list: impl FnOnce(&mut Moves) -> Flow,
        mut receive: impl FnMut(&mut Self, Labels, &[Component]) -> Flow,
    ) -> Flow {
        let (budget, need) = (self.budget, if one_for_one { self.need } else { Need::Some });
        let mut receive = |with: Labels, to: &[Component]| receive(self, with, to);
        let mut inner = Moves { budget, need, omitted: Nat::ZERO, receive: &mut receive };
        let flow = list(&mut inner);
        let omitted = inner.omitted;
        self.omitted += omitted;
        flow
    }

    /// Offers to leave out `count` moves whose labels lie between those of listed ones.
    ///
    /// If the answer is `false` they must be listed after all.
    pub fn omit(&mut self, count: &Nat) -> Result<bool> {
        match self.need {
            Need::Some => Ok(false),
            Need::All => {
                // Other runs of moves come on top of this one.
                self.budget.room_for(count, 1000, "or more winning moves").map(|_| false)
            }
            Need::Extremes => {
                self.omitted += count;
                Ok(true)
            }
        }
    }

    /// Calls `push` on `first`, `first + step` and so on up to `last`, omitting what it may.
    ///
    /// Each call must add one move, with labels that rise or fall steadily.
    pub fn progression(
        &mut self,
        (first, step, last): (Nat, &Nat, &Nat),
        mut push: impl FnMut(&mut Self, &Nat) -> Flow,
    ) -> Flow {
        if first > *last {
            return Ok(());
        }
        push(self, &first)?;
        let more = (last - &first) / step;
        let omit = more > Nat::ONE && self.omit(&(&more - 1u8))?;
        let mut next = first + if omit { more * step } else { step.clone() };
        while next <= *last {
            push(self, &next)?;
            next += step;
        }
        Ok(())
    }

    /// The budget that the listing runs under.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }
}

/// Where a move is made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Site<'a> {
    /// The component's place in the position, from 1.
    pub number: usize,
    /// The component as it was given.
    pub whole: &'a Component,
    /// The piece of it that moves.
    pub piece: &'a Component,
}

impl<'a> Site<'a> {
    /// A move in `piece`, which is part or all of the `number`-th component.
    pub fn new(number: usize, whole: &'a Component, piece: &'a Component) -> Self {
        Self { number, whole, piece }
    }
}

/// What a move brings the mover.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reward {
    /// Points, which may be negative.
    pub gain: Int,
    /// Whether the same player moves next.
    pub again: bool,
}

impl Reward {
    /// The mover's lead, from that of whoever moves next.
    #[inline]
    pub fn lead(&self, next: &Int) -> Int {
        if self.again { &self.gain + next } else { &self.gain - next }
    }

    /// Who moves next.
    pub fn next(&self, mover: Side) -> Side {
        if self.again { mover } else { mover.other() }
    }
}
