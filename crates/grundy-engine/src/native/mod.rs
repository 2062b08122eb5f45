//! Native code, through Cranelift.
//!
//! Each game becomes one function that runs its move loops, reads the dense tables and sets the
//! mex marks. It works in 64 bits and never reports an error of the rules: at an overflow, a
//! division by zero or anything else out of the ordinary it *declines*, and the interpreter lists
//! that position instead.

mod arena;
mod cache;
mod compile;
mod emitter;
mod expression;
mod lines;
mod runs;
mod runtime;
mod scan;
mod sweep;
mod template;
mod track;
mod windows;

use std::ops::Range;
use std::sync::Arc;

use grundy_core::{ArgType, Budget, MexSet, Result, Side};
use grundy_lang::ir::Program;
use grundy_lang::stack_address;

use crate::log::Log;
use crate::store::cells::with_cells;
use crate::store::collector::{Collector, Listed};
use crate::store::key::{BIG, Key};
use crate::store::layout::Layout;
pub(crate) use cache::CodeCache;
use compile::Compiled;
use runs::{MAX_ARGS, Runs};
use runtime::{Context, FAILED, Task};
use template::Template;

/// How much stack the calls of a `def` may use before the interpreter takes over.
const STACK: usize = 1 << 18;

pub(crate) struct Native {
    program: Arc<Program>,
    /// Where code comes from and goes back to. With none, every position is declined.
    cache: Option<Arc<CodeCache>>,
    why_not: String,
    code: Option<Compiled>,
    parameters: Vec<i64>,
    runs: Runs,
    fuel: i64,
    /// For each game its box's address and sides, in `MAX_ARGS` words, as of this table version.
    boxes: Vec<u64>,
    version: Option<u64>,
    layout: Option<Layout>,
}

impl Native {
    pub fn new(program: Arc<Program>, cache: Option<Arc<CodeCache>>) -> Self {
        let why_not = match cache {
            None => "as asked",
            _ => "native code leaves it large numbers, errors, deep calls and stored positions",
        };
        let (code, parameters, runs, fuel, boxes, version) = Default::default();
        let why_not = why_not.into();
        Self { program, cache, why_not, code, parameters, runs, fuel, boxes, version, layout: None }
    }

    /// Code that [fills](Self::fill) a table of scores, in place of listing moves.
    pub fn sweeping(program: Arc<Program>, layout: Layout) -> Self {
        let mut native = Self::new(program, Some(Arc::default()));
        native.layout = Some(layout);
        native
    }

    /// The same for a new table.
    pub fn restart(&mut self) {
        *self = Self::new(self.program.clone(), self.cache.clone());
    }

    pub fn list(
        &mut self,
        key: &Key,
        collector: &mut Collector,
        budget: &Budget,
    ) -> Result<Listed> {
        self.list_of(Side::Left, key, collector, budget)
    }

    /// Lists one player's moves in a game for points, and in any other game all the moves.
    pub fn list_of(
        &mut self,
        side: Side,
        key: &Key,
        collector: &mut Collector,
        budget: &Budget,
    ) -> Result<Listed> {
        assert!(self.layout.is_none());
        self.run(Task { side: side as i64, ..Task::default() }, key, collector, budget)
    }

    /// Fills a `row` of `cells`, whose first position is `key`.
    pub fn fill(
        &mut self,
        key: &Key,
        (cells, row): (&mut [i64], Range<usize>),
        collector: &mut Collector,
        budget: &Budget,
    ) -> Result<Listed> {
        let sides = self.layout.as_ref().map_or(1, |layout| layout.sides);
        assert!(!cells[row.clone()].is_empty() && row.len().is_multiple_of(sides));
        let (cells, first, end) = (cells.as_mut_ptr().expose_provenance(), row.start, row.end);
        self.run(Task { side: 0, cells, first, end }, key, collector, budget)
    }

    #[inline]
    fn run(
        &mut self,
        task: Task,
        key: &Key,
        collector: &mut Collector,
        budget: &Budget,
    ) -> Result<Listed> {
        self.runs.windows.release();
        if self.cache.is_some() && self.version != Some(collector.table.version) {
            self.follow(collector, budget);
        }
        let Some(Compiled { entries, arena, sites, .. }) = &mut self.code else {
            return Ok(Listed::Declined);
        };
        let game = &self.program.games[key[0] as usize];
        if game.form.args.len() >= MAX_ARGS || key.iter().any(|&word| word >= BIG) {
            return Ok(Listed::Declined);
        }
        let (mut args, mut rest) = ([0; 2 * MAX_ARGS], &key[1..]);
        arena.reset();
        for (arg, (_, holds)) in args.iter_mut().zip(&game.form.args) {
            let length = if *holds == ArgType::List { rest[0] as usize } else { 0 };
            let entries = rest[1..=length].iter().map(|&word| word as i64);
            *arg = if *holds == ArgType::List { arena.list(entries) } else { rest[0] as i64 };
            rest = &rest[1 + length..];
        }
        let mut context = Context {
            fuel: self.fuel,
            stack_limit: stack_address().saturating_sub(STACK),
            stamp: collector.stamp,
            marks: collector.marks.as_mut_ptr(),
            made: collector.census.made.as_mut_ptr(),
            best: collector
                .forms
                .as_mut()
                .map_or(std::ptr::null_mut(), |forms| forms.best.as_mut_ptr()),
            task,
            is_spent: 0,
            boxes: self.boxes.as_ptr(),
            parameters: self.parameters.as_ptr(),
            arena,
            args,
            program: &self.program,
            key,
            sites,
            runs: &mut self.runs,
            collector,
            budget,
            is_illegal: false,
            stop: Ok(Listed::Declined),
        };
        // The code was compiled for this width, and the pointers above are those of the live
        // tables. Nothing resizes them during the call, except a helper that then ends it.
        let status = entries[key[0] as usize](&mut context);
        self.fuel = context.fuel;
        if status != FAILED {
            return Ok(Listed::Done { wins: status == 1 });
        }
        let stop = context.stop;
        self.runs.windows.release();
        stop
    }

    /// Catches up with a table whose cells have moved.
    fn follow(&mut self, collector: &Collector, budget: &Budget) {
        let table = &collector.table;
        if self.code.as_ref().is_none_or(|code| code.template.width != table.width)
            && let Some(cache) = &self.cache
        {
            cache.keep(self.code.take());
            let template = Template {
                program: self.program.clone(),
                width: table.width,
                recurrence: collector.recurrence,
                layout: self.layout.clone(),
                open: Default::default(),
            };
            match cache.lend(template, budget) {
                Ok((code, parameters)) => (self.code, self.parameters) = (Some(code), parameters),
                Err(why) => (self.cache, self.why_not) = (None, why),
            }
        }
        self.boxes.clear();
        for shelf in &table.shelves {
            let address =
                with_cells!(&shelf.cells, |cells| cells.as_ptr().expose_provenance() as u64);
            let sides = shelf.sides.iter().flatten().copied().chain(std::iter::repeat(0));
            self.boxes.extend(std::iter::once(address).chain(sides).take(MAX_ARGS));
        }
        self.runs.forget();
        self.version = Some(table.version);
    }

    /// The sets that hold some of the options' values in the last listing.
    pub fn sets(&self) -> impl Iterator<Item = &MexSet> + Clone {
        self.runs.windows.held()
    }

    /// Whether a listing asks for all the options that it lacks. A window stops at its first gap.
    pub fn asks_for_all(&self) -> bool {
        !self.runs.windows.have_served()
    }

    /// Why it declines positions.
    pub fn why_not(&self) -> &str {
        &self.why_not
    }

    pub fn report(&self, log: &Log) {
        self.runs.report(log);
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        self.cache.iter().for_each(|cache| cache.keep(self.code.take()));
    }
}
