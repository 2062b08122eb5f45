//! The entries of a [`Recurrence`] on demand, with no recursion.
//!
//! A position's moves are listed, by native code or else by the interpreter. If every option has an
//! entry, they are combined. If not, the missing ones go on the agenda above it, and it is listed
//! again when they are done. Only positions that play can reach are ever evaluated, and an option
//! that settles a position cuts the others off, whether it is looked up or has just been found.

use std::sync::Arc;

use grundy_core::{Budget, Component, Error, ErrorKind, Need, Result};
use grundy_lang::Interpreter;
use grundy_lang::ir::Program;
use grundy_partizan::{Id, Value};

use crate::endless::{self, Pace};
use crate::log::{Census, Log};
use crate::native::Native;
use crate::store::cells::State;
use crate::store::collector::{Collector, Listed};
use crate::store::key::{BIG, Key, Keys};
use crate::store::recurrence::{Combine, Recurrence};
use crate::symmetry::Order;

/// The words on the agenda at which it is first asked whether play ends.
const FIRST_LOAD: usize = 1 << 12;
/// Play that has climbed for this many moves when the budget runs out may be endless.
const DEEP: usize = 1000;

pub(crate) struct Engine {
    program: Arc<Program>,
    collector: Collector,
    keys: Keys,
    native: Native,
    /// The position being listed.
    key: Vec<u64>,
    /// How many listings there were, and how many of them the interpreter made.
    listings: usize,
    interpreted: usize,
    pace: Pace,
}

impl Engine {
    pub fn new(
        program: Arc<Program>,
        recurrence: Recurrence,
        order: Order,
        native: Native,
    ) -> Self {
        Self {
            collector: Collector::new(&program, recurrence, order),
            program,
            keys: Keys::default(),
            native,
            key: Vec::new(),
            listings: 0,
            interpreted: 0,
            pace: Pace::from(FIRST_LOAD),
        }
    }

    /// The entry of a piece, or `None` if the mover wins at once.
    pub fn value(&mut self, piece: &Component, budget: &Budget) -> Result<Option<u32>> {
        let mut key = Vec::new();
        self.keys.write(&self.program, piece, &mut key);
        self.value_of(&key, budget)
    }

    /// The value of a piece of a partizan game.
    pub fn form(&mut self, piece: &Component, budget: &Budget) -> Result<Value> {
        match (self.value(piece, budget)?, &self.collector.forms) {
            (Some(form), Some(forms)) => forms.arena.export(Id(form), budget),
            _ => Err(Error::input("a game that can be won at once has no partizan value")),
        }
    }

    /// Replaces each number by the entry of `like` with that as its last argument.
    pub fn row(&mut self, like: &Component, row: &mut [u64], budget: &Budget) -> Result<()> {
        let mut key = Vec::new();
        self.keys.write(&self.program, like, &mut key);
        let last = key.len() - 1;
        for number in row {
            key[last] = if *number < BIG { *number } else { self.keys.word(&(*number).into()) };
            *number = self.value_of(&key, budget)?.map_or(grundy_core::Nature::NO_VALUE, u64::from);
        }
        Ok(())
    }

    fn value_of(&mut self, key: &Key, budget: &Budget) -> Result<Option<u32>> {
        if !self.collector.ignores_order() {
            return self.entry(key, budget);
        }
        let mut sorted = key.to_vec();
        self.collector.canonicalize(&mut sorted);
        match self.entry(&sorted, budget) {
            // The rules may fail only in an order that play does not reach, and an error must name
            // positions that it does.
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Cycle) => {
                self.collector =
                    Collector::new(&self.program, self.collector.recurrence, Order::Kept);
                self.native.restart();
                self.entry(key, budget)
            }
            entry => entry,
        }
    }

    fn entry(&mut self, key: &Key, budget: &Budget) -> Result<Option<u32>> {
        let mut state = self.collector.table.get(key);
        if !state.is_settled() {
            state = self.evaluate(key, budget).map_err(|error| self.give_up(error, budget))?;
        }
        Ok(if let State::Value(value) = state { Some(value) } else { None })
    }

    /// Settles a position that is unknown. It is the last to be settled.
    fn evaluate(&mut self, root: &Key, budget: &Budget) -> Result<State> {
        self.collector.table.cover(root[0] as usize, &root[1..], 0, budget);
        self.collector.agenda.clear();
        self.collector.agenda.push(root, &[], 1, budget)?;
        let (mut state, start) = (State::Unknown, budget.spent());
        while let Some((key, is_open)) = self.collector.agenda.top() {
            budget.spend(8)?;
            state = self.collector.table.get(key);
            if state == State::Open && !is_open {
                return Err(self.cycle(budget));
            }
            if !state.is_settled() {
                self.key.clear();
                self.key.extend(key.iter().copied());
                state = if is_open { self.resume(budget)? } else { self.open(budget)? };
                self.collector.table.set(&self.key, state, budget)?;
            }
            let Collector { table, agenda, recurrence, .. } = &mut self.collector;
            match state {
                State::Open => self.watch(root, start, budget)?,
                State::Value(option) if let Some(entry) = recurrence.cutoff(option) => {
                    if let (true, Some((parent, _))) = (agenda.retreat(), agenda.top()) {
                        table.set(parent, State::Value(entry), budget)?;
                    }
                }
                _ => agenda.advance(),
            }
        }
        Ok(state)
    }

    /// Lists a position for the first time.
    fn open(&mut self, budget: &Budget) -> Result<State> {
        let state = self.list(budget)?;
        self.collector.count_skipped();
        Ok(state)
    }

    /// Goes back to a position when the options that it asked for have their entries.
    fn resume(&mut self, budget: &Budget) -> Result<State> {
        match self.collector.recurrence.combine {
            // None of them has cut it off.
            Combine::Outcome if self.native.asks_for_all() => Ok(State::Value(0)),
            _ => self.list(budget),
        }
    }

    /// Refuses play that has outgrown the root and is sure to go on so. A climb may show in the
    /// agenda, in the length of numbers, or only in the work done since `start`.
    #[inline]
    fn watch(&mut self, root: &Key, start: u64, budget: &Budget) -> Result<()> {
        let Self { program, collector, keys, key, pace, .. } = self;
        let work = ((budget.spent() - start) >> 10) as usize;
        let most = |key: &Key| key.iter().copied().max().unwrap_or(0);
        let bits = most(key).saturating_sub(most(root)).checked_ilog2().unwrap_or(0) as usize;
        pace.at(collector.agenda.load().max(200 * bits).max(64 * keys.longest).max(work), || {
            let (root, last) = (keys.read(program, root), keys.read(program, key));
            if endless::size(&last) <= endless::size(&root) {
                return Ok(());
            }
            [root, last].iter().try_for_each(|from| endless::refuse(program, from, budget))
        })
    }

    /// Three of the `depth` open positions, if they show that play keeps climbing.
    fn climb(&self, depth: usize) -> Option<String> {
        let at =
            |index| Some(self.keys.read(&self.program, self.collector.agenda.path().nth(index)?));
        let chain = [at(0)?, at(depth / 2)?, at(depth - 1)?];
        let rises = chain.iter().map(endless::size).is_sorted_by(|a, b| a < b);
        rises.then(|| chain.map(|position| self.program.brief_name(&position)).join(" -> ... -> "))
    }

    fn list(&mut self, budget: &Budget) -> Result<State> {
        budget.spend(64)?;
        self.listings += 1;
        if self.listings.is_multiple_of(4096) {
            budget.report("positions", self.collector.table.counts().0 as usize, None);
        }
        let height = self.collector.agenda.height();
        let wins = loop {
            self.collector.restart();
            match self.native.list(&self.key, &mut self.collector, budget)? {
                Listed::Done { wins } => break wins,
                Listed::Again => self.collector.agenda.truncate(height),
                Listed::Declined => {
                    self.collector.agenda.truncate(height);
                    self.collector.restart();
                    break self.interpret(budget)?;
                }
            }
        };
        Ok(match () {
            () if wins => State::Wins,
            () if let Some(entry) = self.collector.cutoff() => {
                self.collector.agenda.truncate(height);
                State::Value(entry)
            }
            () if self.collector.agenda.open(height) => State::Open,
            () if let Some(forms) = &mut self.collector.forms => {
                State::Value(forms.finish(budget)?.0)
            }
            () => State::Value(self.collector.finish(self.native.sets())),
        })
    }

    fn interpret(&mut self, budget: &Budget) -> Result<bool> {
        self.interpreted += 1;
        let Self { program, collector, keys, key, .. } = self;
        let from = keys.read(program, key);
        Interpreter::new(program, budget).moves(&from, Need::All, &mut |_, rule, parts| {
            let Some(parts) = parts else {
                collector.skip(rule.index, 1);
                return Ok(true);
            };
            for part in parts {
                keys.write(program, part, &mut collector.words);
                collector.end_part(part.copies().clone());
            }
            collector.end_move(rule.index, budget).map(|flow| flow.is_continue())
        })
    }

    /// The error for a position that is due while it is open.
    fn cycle(&self, budget: &Budget) -> Error {
        let (program, agenda) = (&self.program, &self.collector.agenda);
        let again = agenda.top().map(|(key, _)| key);
        let cycle: Vec<_> = agenda.path().skip_while(|&key| Some(key) != again).collect();
        let at = |index: usize| self.keys.read(program, cycle[index]);
        let error = Error::cycle(cycle.len(), |index| program.brief_name(&at(index)));
        let (first, last, mut closing) = (at(0), at(cycle.len() - 1), None);
        let mut interpreter = Interpreter::new(program, budget);
        let found = interpreter.moves(&last, Need::Some, &mut |_, rule, parts| {
            let closes = parts.unwrap_or_default().iter().any(|part| *part.single() == first);
            closing = closes.then_some(rule.span);
            Ok(!closes)
        });
        match closing.filter(|_| found.is_ok()) {
            Some(span) => program.source.underline(span, error),
            None => error,
        }
    }

    /// Closes the open positions, which would look like a cycle to the next question.
    fn give_up(&mut self, error: Error, budget: &Budget) -> Error {
        let Collector { table, agenda, .. } = &mut self.collector;
        let mut waiting = 0;
        for key in agenda.path() {
            if table.get(key) == State::Open {
                // A position that is stored already needs no room.
                waiting += usize::from(table.set(key, State::Unknown, budget).is_ok());
            }
        }
        let (done, _) = table.counts();
        let is_cut_short = matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory);
        let climb = (is_cut_short && waiting >= DEEP).then(|| self.climb(waiting)).flatten();
        self.collector.agenda = Default::default();
        if !error.is_over_budget() || waiting == 0 || error.is_endless() {
            return error;
        }
        let error = error
            .and(format!("{done} positions had values, and play had gone {waiting} moves deep"));
        match climb {
            Some(chain) => {
                error.and(format!("play may never end, as positions keep growing: {chain}"))
            }
            None => error,
        }
    }

    /// Tells the log what has run, and says whether anything has.
    pub fn report(&self, log: &Log) -> bool {
        let is_partial = self.collector.recurrence.combine == Combine::Outcome && self.listings > 0;
        log.add(&Census { is_partial, ..self.collector.census.clone() });
        let (valued, hashed) = self.collector.table.counts();
        let (interpreted, why) = (self.interpreted as u64, self.native.why_not());
        log.tally("native code listed moves # times", self.listings as u64 - interpreted);
        log.tally(format!("the interpreter listed moves # times ({why})"), interpreted);
        let (dense, bits) = (valued.saturating_sub(hashed as u64), 8 * self.collector.table.width);
        log.tally(format!("a dense table of {bits}-bit cells holds # positions"), dense);
        log.tally("a hash table holds # positions", hashed as u64);
        if self.collector.ignores_order() && self.listings > 0 {
            log.say("the order of a list's entries was shown not to matter");
        }
        self.native.report(log);
        self.listings > 0
    }
}
