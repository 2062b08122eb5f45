//! The canonical forms of a game's positions, from an explicit stack.

use std::hash::Hash;

use grundy_core::{Budget, Error, Result, Side};
use rustc_hash::FxHashMap;

use crate::arena::{Arena, Id, remember};
use crate::game::{Game, Options, Part};
use crate::value::Value;

/// The forms that have been found of one game's positions.
pub struct Memo<P> {
    pub(crate) arena: Arena,
    /// `Id::TRIAL` for a position that waits for its options.
    forms: FxHashMap<P, Id>,
}

impl<P> Default for Memo<P> {
    fn default() -> Self {
        Self { arena: Arena::default(), forms: FxHashMap::default() }
    }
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

impl<P: Clone + Eq + Hash> Memo<P> {
    /// The value of a sum.
    pub fn value(
        &mut self,
        game: &impl Game<Position = P>,
        sum: &[Part<P>],
        budget: &Budget,
    ) -> Result<Value> {
        let total =
            sum.iter().try_fold(Id::ZERO, |total, part| self.plus(game, total, part, budget))?;
        self.arena.export(total, budget)
    }

    /// The sum of a form and a part.
    pub(crate) fn plus(
        &mut self,
        game: &impl Game<Position = P>,
        total: Id,
        part: &Part<P>,
        budget: &Budget,
    ) -> Result<Id> {
        loop {
            match self.known(part, budget)? {
                Ok(form) => return self.arena.add(total, form, budget),
                Err(position) => {
                    let mut stack = Vec::new();
                    let result = self.evaluate(game, position.clone(), &mut stack, budget);
                    stack.iter().for_each(|unfinished| _ = self.forms.remove(&unfinished.position));
                    result?;
                }
            }
        }
    }

    /// The form of a part, or else the position that has none yet.
    #[inline]
    fn known<'p>(&mut self, part: &'p Part<P>, budget: &Budget) -> Result<Result<Id, &'p P>> {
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
        game: &impl Game<Position = P>,
        root: P,
        stack: &mut Vec<Frame<P>>,
        budget: &Budget,
    ) -> Result<()> {
        let (mut parts, mut options, mut due) = (Vec::new(), Vec::new(), Some(root));
        loop {
            if let Some(position) = due.take() {
                self.open(game, position, stack, &mut parts, options.len(), budget)?;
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
        game: &impl Game<Position = P>,
        position: P,
        stack: &mut Vec<Frame<P>>,
        parts: &mut Vec<Option<Part<P>>>,
        first_option: usize,
        budget: &Budget,
    ) -> Result<()> {
        if self.forms.contains_key(&position) {
            let cycle = &stack[stack.iter().position(|it| it.position == position).unwrap_or(0)..];
            return Err(Error::cycle(cycle.len(), |at| game.show(&cycle[at].position)));
        } else if self.forms.len().is_multiple_of(4096) {
            budget.report("positions", self.forms.len(), None);
        }
        let start = parts.len();
        game.options(&position, Side::Left, &mut Options::new(parts, budget))?;
        let middle = parts.len();
        game.options(&position, Side::Right, &mut Options::new(parts, budget))?;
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
