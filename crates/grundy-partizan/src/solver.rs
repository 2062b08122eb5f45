//! The canonical forms of a game's positions, from an explicit stack.

use grundy_core::{Budget, Error, Result, Side};
use rustc_hash::FxHashMap;

use crate::arena::{Arena, Id, remember};
use crate::game::{Game, Options, Part};
use crate::value::Value;

/// Some positions in order, and the form of all the rest.
pub(crate) type Sum<P> = (Box<[Part<P>]>, Id);

/// A game, with what has been found of its positions.
pub struct Solver<G: Game> {
    pub(crate) game: G,
    pub(crate) arena: Arena,
    /// `Id::TRIAL` for a position that waits for its options.
    forms: FxHashMap<G::Position, Id>,
    /// Whether Left wins a sum of some parts and a form by moving first.
    pub(crate) wins: FxHashMap<Sum<G::Position>, bool>,
}

/// A position that waits for its options.
struct Frame<P> {
    position: P,
    /// Where its listed parts start, where Right's do, and the next that needs a form.
    start: usize,
    middle: usize,
    next: usize,
    /// Where the forms of its options start, how many are Left's, and the sum of the next so far.
    first_option: usize,
    lefts: usize,
    sum: Id,
}

impl<G: Game> Solver<G> {
    /// A solver that knows nothing yet.
    pub fn new(game: G) -> Self {
        Self {
            game,
            arena: Arena::default(),
            forms: FxHashMap::default(),
            wins: FxHashMap::default(),
        }
    }

    /// Its game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The value of a sum.
    pub fn value(&mut self, sum: &[Part<G::Position>], budget: &Budget) -> Result<Value> {
        let total = sum.iter().try_fold(Id::ZERO, |total, part| self.plus(total, part, budget))?;
        self.arena.export(total, budget)
    }

    /// The sum of a form and a part.
    pub(crate) fn plus(
        &mut self,
        total: Id,
        part: &Part<G::Position>,
        budget: &Budget,
    ) -> Result<Id> {
        loop {
            match self.known(part, budget)? {
                Ok(form) => return self.arena.add(total, form, budget),
                Err(position) => {
                    let mut stack = Vec::new();
                    let result = self.evaluate(position.clone(), &mut stack, budget);
                    stack.iter().for_each(|unfinished| _ = self.forms.remove(&unfinished.position));
                    result?;
                }
            }
        }
    }

    /// The form of a part, or else the position that has none yet.
    #[inline]
    fn known<'p>(
        &mut self,
        part: &'p Part<G::Position>,
        budget: &Budget,
    ) -> Result<Result<Id, &'p G::Position>> {
        Ok(match part {
            Part::Integer(moves) => {
                Ok(self.arena.fixed_point(i64::from(*moves) << Id::POINT, budget)?)
            }
            Part::Plus(position) | Part::Minus(position) => match self.forms.get(position) {
                None | Some(&Id::TRIAL) => Err(position),
                Some(&form) if matches!(part, Part::Plus(_)) => Ok(form),
                Some(&form) => Ok(self.arena.negate(form, budget)?),
            },
        })
    }

    fn evaluate(
        &mut self,
        root: G::Position,
        stack: &mut Vec<Frame<G::Position>>,
        budget: &Budget,
    ) -> Result<()> {
        let (mut parts, mut options, mut due) = (Vec::new(), Vec::new(), Some(root));
        loop {
            if let Some(position) = due.take() {
                self.open(position, stack, &mut parts, options.len(), budget)?;
            }
            let Some(frame) = stack.last_mut() else { return Ok(()) };
            while let Some(part) = parts.get(frame.next) {
                frame.sum = match part.as_ref().map(|part| self.known(part, budget)).transpose()? {
                    Some(Ok(form)) => self.arena.add(frame.sum, form, budget)?,
                    Some(Err(position)) => {
                        due = Some(position.clone());
                        break;
                    }
                    None => {
                        options.push(frame.sum);
                        frame.lefts += usize::from(frame.next < frame.middle);
                        Id::ZERO
                    }
                };
                frame.next += 1;
            }
            if due.is_none() {
                let form = self
                    .arena
                    .form(options[frame.first_option..].split_at(frame.lefts).into(), budget)?;
                options.truncate(frame.first_option);
                parts.truncate(frame.start);
                self.forms.extend(stack.pop().map(|done| (done.position, form)));
            }
        }
    }

    fn open(
        &mut self,
        position: G::Position,
        stack: &mut Vec<Frame<G::Position>>,
        parts: &mut Vec<Option<Part<G::Position>>>,
        first_option: usize,
        budget: &Budget,
    ) -> Result<()> {
        if self.forms.contains_key(&position) {
            let cycle = &stack[stack.iter().position(|it| it.position == position).unwrap_or(0)..];
            return Err(Error::cycle(cycle.len(), |at| self.game.show(&cycle[at].position)));
        } else if self.forms.len().is_multiple_of(4096) {
            budget.report("positions", self.forms.len(), None);
        }
        let start = parts.len();
        self.game.options(&position, Side::Left, &mut Options::new(parts, budget))?;
        let middle = parts.len();
        self.game.options(&position, Side::Right, &mut Options::new(parts, budget))?;
        budget.grow(stack, 1)?;
        remember(&mut self.forms, (position.clone(), Id::TRIAL), budget)?;
        stack.push(Frame {
            position,
            start,
            middle,
            next: start,
            first_option,
            lefts: 0,
            sum: Id::ZERO,
        });
        Ok(())
    }
}
