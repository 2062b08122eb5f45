//! Building a statement about all the ways through some rules.
//!
//! Each step takes what is to be said of its result, and gives the statement that it has such a
//! result. Quotients and the like are new variables. Where a step fails, it has no result.
//! It must fail exactly where the interpreter does: a `given` line that fails does not hold.

use std::collections::BTreeMap;
use std::rc::Rc;

use grundy_core::{Error, ErrorKind, Int, Result, abridged};
use grundy_lang::ir::{Expr, Kind, Program, Slot};
use grundy_lang::{Span, stack_address};
use grundy_logic::{Decider, Dfa, Linear, Prop, Relation, Var, contradict};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::rank::Edge;
use super::sym::{Stretch, Sym};

/// How many expressions a machine evaluates, and how much of the stack it uses.
const STEPS: usize = 1 << 18;
const STACK: usize = 1 << 19;

/// Automata by the index of a form or of a function.
pub type Relations = BTreeMap<usize, Dfa>;

/// What is to be said of a result.
pub type Then<'k, 'a, T = Sym> = &'k mut dyn FnMut(&mut Machine<'a>, T) -> Result<Prop>;

/// What is to be said of wherever a machine is.
pub type Say<'k, 'a> = &'k dyn Fn(&mut Machine<'a>) -> Result<Prop>;

/// What names mean.
#[derive(Clone)]
pub struct Scope<'a> {
    pub program: &'a Program,
    pub slots: FxHashMap<Slot, Sym>,
    /// What its recursive functions are taken to be.
    pub functions: Rc<BTreeMap<usize, Relation>>,
    /// The calls under way.
    pub calls: Vec<usize>,
}

pub struct Machine<'a> {
    pub decider: &'a Decider<'a>,
    /// Whether only what an automaton reads is taken.
    pub is_exact: bool,
    /// What holds on the way here. Ways that plainly contradict it are left out.
    pub path: Vec<Prop>,
    /// The values that the loops under way have.
    pub loops: Vec<(Slot, Sym)>,
    /// What the move that was last come to gains, and whether it keeps the turn.
    pub reward: (Linear, bool),
    /// The calls of functions that are taken to be automata.
    pub calls: Vec<Edge>,
    /// The parameters that vary.
    pub params: Vec<(String, Var)>,
    /// The quotient and the remainder of each form in the parameters that is divided by a number.
    pub ghosts: Vec<((Linear, Int), [Var; 2])>,
    pub stretches: Vec<Stretch>,
    /// The functions that recurse on a list.
    pub recursions: Vec<(Scope<'a>, usize)>,
    /// The places where something may fail, once for each way there; and the one that counts as a result.
    pub hazards: Vec<Span>,
    pub watched: Option<Span>,
    fresh: Var,
    steps: usize,
    stack: usize,
}

pub fn unproved(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::NoPattern, why)
}

impl<'a> Scope<'a> {
    pub fn new(program: &'a Program, functions: &Relations) -> Self {
        let functions = functions.iter().map(|(&def, dfa)| (def, dfa.clone().into())).collect();
        Self {
            program,
            slots: FxHashMap::default(),
            functions: Rc::new(functions),
            calls: Vec::new(),
        }
    }

    /// The scope of a game or a function with these arguments.
    pub fn entered(&self, args: &[Sym]) -> Self {
        let slots = args.iter().cloned().enumerate().collect();
        Self {
            program: self.program,
            slots,
            functions: self.functions.clone(),
            calls: self.calls.clone(),
        }
    }

    pub fn with(&self, slot: Slot, value: Sym) -> Self {
        let mut scope = self.clone();
        scope.slots.insert(slot, value);
        scope
    }

    pub fn has_row(&self, expr: &Expr) -> bool {
        self.slots.values().any(Sym::has_row)
            && expr.walk().any(|part| matches!(part.kind, Kind::Local(slot) if self.slots.get(&slot).is_some_and(Sym::has_row)))
    }

    pub fn outside(&self, span: Span, why: &str) -> Error {
        let source = &self.program.source;
        let (text, line) = (abridged(source.quote(span)), source.line(span));
        unproved(format!("`{text}` on line {line} of {} {why}", source.name_at(span)))
    }
}

impl<'a> Machine<'a> {
    /// A machine that leaves the first `taken` variables to its caller.
    pub fn new(decider: &'a Decider<'a>, taken: usize) -> Self {
        let (path, loops, calls, params, ghosts, stretches, recursions, hazards, watched) =
            Default::default();
        let (fresh, steps, stack) = (taken, 0, stack_address());
        Self {
            decider,
            is_exact: true,
            path,
            loops,
            reward: Default::default(),
            calls,
            params,
            ghosts,
            stretches,
            recursions,
            hazards,
            watched,
            fresh,
            steps,
            stack,
        }
    }

    pub fn var(&mut self) -> Var {
        self.fresh += 1;
        self.fresh - 1
    }

    /// Counts a step, and says whether there is room for it.
    pub fn goes_on(&mut self) -> Result<bool> {
        self.decider.logic().budget.spend(1024 * (1 + self.path.len()))?;
        self.steps += 1;
        Ok(self.steps < STEPS && self.stack.abs_diff(stack_address()) < STACK)
    }

    /// That some natural number makes a statement true.
    pub fn some(&mut self, body: impl FnOnce(&mut Self, Linear) -> Result<Prop>) -> Result<Prop> {
        let var = self.var();
        Ok(Prop::exists([var], body(self, Linear::var(var))?))
    }

    /// Whether something plainly holds here.
    pub fn must(&self, fact: &Prop) -> bool {
        fact.is(true) || contradict(self.path.iter().chain([&!fact.clone()]))
    }

    /// That a fact holds, and so does a statement that may rely on it.
    pub fn assume(
        &mut self,
        fact: Prop,
        body: impl FnOnce(&mut Self) -> Result<Prop>,
    ) -> Result<Prop> {
        if fact.is(false) || !fact.is(true) && contradict(self.path.iter().chain([&fact])) {
            return Ok(false.into());
        } else if fact.size() == 1 && self.must(&fact) {
            return body(self);
        }
        Ok(fact.clone() & self.relying_on(fact, body)?)
    }

    /// A statement that is only asked for where a fact holds.
    pub fn relying_on<T>(&mut self, fact: Prop, body: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(fact);
        let said = body(self);
        self.path.pop();
        said
    }

    /// Goes on where a test holds, and where it does not.
    pub fn fork(&mut self, test: Prop, then: Then<'_, 'a, bool>) -> Result<Prop> {
        Ok(self.assume(test.clone(), |this| then(this, true))?
            | self.assume(!test, |this| then(this, false))?)
    }

    /// Goes on where a test holds. Elsewhere there is a failure.
    pub fn require(
        &mut self,
        test: Prop,
        span: Span,
        body: impl FnOnce(&mut Self) -> Result<Prop>,
    ) -> Result<Prop> {
        Ok(self.assume(!test.clone(), |this| this.fail(span))? | self.assume(test, body)?)
    }

    pub fn fail(&mut self, span: Span) -> Result<Prop> {
        self.hazards.push(span);
        Ok((self.watched == Some(span)).into())
    }

    /// Runs a task in which a failure is no result, and gives the places where one may be.
    pub fn apart<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> (T, Vec<Span>) {
        let (watched, before) = (self.watched.take(), self.hazards.len());
        let result = task(self);
        self.watched = watched;
        (result, self.hazards.split_off(before).into_iter().dedup().collect())
    }

    /// The first place at which a `run`, of which nothing is said, is not shown never to fail.
    pub fn failure(
        &mut self,
        run: &mut dyn FnMut(&mut Self) -> Result<Prop>,
    ) -> Result<Option<Span>> {
        let (ran, hazards) = self.apart(&mut *run);
        ran?;
        for (at, &span) in hazards.iter().enumerate() {
            let watch = |this: &mut Self| {
                this.watched = Some(span);
                run(this)
            };
            if !hazards[..at].contains(&span)
                && let fails = self.apart(watch).0?
                && !self.never(fails)?
            {
                return Ok(Some(span));
            }
        }
        Ok(None)
    }

    /// All that holds here.
    pub fn context(&self) -> Prop {
        let ghosts = self.ghosts.iter().map(|((number, divisor), vars)| {
            let [quotient, rest] = vars.map(Linear::var);
            Prop::equal(number, quotient * divisor.clone() + &rest)
                & Prop::less(rest, divisor.clone())
        });
        Prop::all(self.path.iter().cloned().chain(ghosts))
    }

    /// Whether a statement is shown to be false here.
    pub fn never(&self, prop: Prop) -> Result<bool> {
        Ok(prop.is(false) || self.decider.is_impossible(&(self.context() & prop))?)
    }
}
