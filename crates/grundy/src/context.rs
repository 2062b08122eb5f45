//! How a question is asked. A part of the work that is asked differently gets a changed copy.

use std::cell::RefCell;

use grundy_core::{Basis, Budget, Convention, Known, Result, Side};

use crate::{Justification, Obstacle, Tried};

/// Where the methods that are used are written down.
pub(crate) type Record = RefCell<Justification>;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    /// Never loopy play, which is normal play in which any game may have cycles.
    pub play: Convention,
    pub mover: Side,
    /// Whether play has led to the position, so that it may be a sum where none could be typed.
    pub is_later: bool,
    pub patterns: PatternUse,
    pub budget: &'a Budget,
    record: &'a Record,
}

/// When a question about a large position turns from tables to patterns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PatternUse {
    Never,
    IfNoTableFits,
    AfterShortTry,
}

impl<'a> Context<'a> {
    pub fn new(play: Convention, budget: &'a Budget, record: &'a Record) -> Self {
        let play = if play == Convention::Loopy { Convention::Normal } else { play };
        Self {
            play,
            mover: Side::Left,
            is_later: false,
            patterns: PatternUse::AfterShortTry,
            budget,
            record,
        }
    }

    pub fn under(self, play: Convention) -> Self {
        Self { play, ..self }
    }

    pub fn moving(self, mover: Side) -> Self {
        Self { mover, ..self }
    }

    /// The context after the mover's move.
    pub fn reply(self) -> Self {
        self.later().moving(self.mover.other())
    }

    pub fn later(self) -> Self {
        Self { is_later: true, ..self }
    }

    /// A context that turns to patterns no sooner than this.
    pub fn with_patterns(self, patterns: PatternUse) -> Self {
        Self { patterns: self.patterns.min(patterns), ..self }
    }

    pub fn rely_on(self, basis: impl Into<Basis>) {
        self.record.borrow_mut().add(basis.into());
    }

    /// The fact that a shortcut knows, whose basis is then relied on.
    pub fn accept<T>(self, known: Known<T>) -> Option<T> {
        known.inspect(|&(_, basis)| self.rely_on(basis)).map(|(fact, _)| fact)
    }

    /// All that has been relied on so far.
    pub fn justification(self) -> Justification {
        self.record.borrow().clone()
    }

    /// Runs a `task` whose methods are no part of the answer's justification.
    pub fn aside<T>(self, task: impl FnOnce(Context) -> T) -> T {
        task(Context { record: &Record::default(), ..self })
    }

    /// Runs a `task` that is out of time after so much counted `work`.
    pub fn allowing<T>(self, work: u64, task: impl FnOnce(Context) -> T) -> T {
        task(Context { budget: &self.budget.allowing(work), ..self })
    }

    /// Runs a `task` for at most so much `work`, where running out is an obstacle and no error.
    pub fn attempt<T>(
        self,
        work: u64,
        task: impl FnOnce(Context) -> Result<T>,
    ) -> Result<Tried<T>> {
        match Obstacle::catch(self.allowing(work, task))? {
            Err(Obstacle::NoPattern(error)) => Err(error),
            tried => Ok(tried),
        }
    }

    /// An [attempt](Self::attempt) whose methods are forgotten if it meets an obstacle.
    pub fn tentatively<T>(
        self,
        work: u64,
        task: impl FnOnce(Context) -> Result<T>,
    ) -> Result<Tried<T>> {
        let before = self.record.borrow().0.len();
        Ok(self.attempt(work, task)?.inspect_err(|_| self.record.borrow_mut().0.truncate(before)))
    }
}
