//! The interpreter, over integers of any size. It defines what a rule file means.

mod given;
mod intervals;
mod lists;
mod moves;
mod ops;

use grundy_core::{Budget, Component, Error, Int, Nat, Need, Side};
use itertools::Itertools;
use smallvec::SmallVec;

use crate::ir::{Clause, Expr, Fold, Function, Kind, Op, Program, Slot, Type};
use crate::source::{Fallible, Fault};
use crate::value::Value;

/// How deep a `def` may call itself.
const MAX_CALLS: usize = 100_000;
/// How much of the caller's stack is used; deeper calls go on in threads with large ones.
const BORROWED_STACK: usize = 1 << 18;
const FRESH_STACK: usize = 1 << 25;
const UNSET: Value = Value::Bool(false);

/// The one value that a loop's variable is to take.
pub type Pin = (Slot, Value);

/// A call of a `def`: its index, and its arguments followed by its value.
pub type Call = (usize, Vec<Value>);

/// Which values the loops outside any `def` take.
#[derive(Clone, Copy)]
enum Loops<'a> {
    Whole,
    Pinned(&'a [Pin]),
    /// A range gives only the numbers near its ends and near these.
    Sampled(&'a [Int]),
}

/// Evaluates the expressions and lists the moves of one program.
pub struct Interpreter<'a> {
    program: &'a Program,
    budget: &'a Budget,
    /// The parameters that have values so far.
    params: &'a [Value],
    /// How many more steps may be taken.
    fuel: u64,
    /// The one rule whose moves are listed, if not all.
    rule: Option<usize>,
    /// The one player whose moves are listed, if not both.
    side: Option<Side>,
    loops: Loops<'a>,
    has_sampled: bool,
    /// The calls that have returned, if they are recorded.
    trace: Option<Vec<Call>>,
    /// The slots of every call under way; those of the last start at `base`.
    slots: Vec<Value>,
    base: usize,
    calls: usize,
    /// Where this thread's stack stood at the start, and how much of it may be used.
    stack: (usize, usize),
}

/// Whether to go on through the clauses.
type More = Fallible<bool>;

impl<'a> Interpreter<'a> {
    /// An interpreter of a program that is [bound](Program::bind).
    #[inline]
    pub fn new(program: &'a Program, budget: &'a Budget) -> Self {
        Self {
            program,
            budget,
            params: &[],
            fuel: u64::MAX,
            rule: None,
            side: None,
            loops: Loops::Whole,
            has_sampled: false,
            trace: None,
            slots: Vec::new(),
            base: 0,
            calls: 0,
            stack: (stack_address(), BORROWED_STACK),
        }
    }

    /// An interpreter that lists only the moves of the rule with this index.
    pub fn of_rule(program: &'a Program, rule: usize, budget: &'a Budget) -> Self {
        Self { rule: Some(rule), ..Self::new(program, budget) }
    }

    /// An interpreter that lists only the moves that a player has.
    pub fn of_side(program: &'a Program, side: Side, budget: &'a Budget) -> Self {
        Self { side: Some(side), ..Self::new(program, budget) }
    }

    pub(crate) fn with_params(
        program: &'a Program,
        params: &'a [Value],
        budget: &'a Budget,
    ) -> Self {
        Self { params, ..Self::new(program, budget) }
    }

    /// Gives the work up after this many more calls and turns of loops.
    pub fn refuel(&mut self, steps: u64) {
        self.fuel = steps;
    }

    /// Starts afresh with `count` slots, of which the first hold `args`.
    pub fn enter(&mut self, count: usize, args: impl IntoIterator<Item = Value>) {
        (self.base, self.calls) = (0, 0);
        self.slots.clear();
        self.slots.extend(args);
        self.slots.resize(count, UNSET);
    }

    /// Gives a variable its value.
    #[inline]
    pub fn set(&mut self, slot: Slot, value: Value) {
        self.slots[self.base + slot] = value;
    }

    fn get(&self, slot: Slot) -> &Value {
        &self.slots[self.base + slot]
    }

    pub(crate) fn run(
        &mut self,
        function: &Function,
        args: impl IntoIterator<Item = Value>,
    ) -> Fallible<Value> {
        self.enter(function.slots.len(), args);
        self.eval(&function.body)
    }

    /// Every call that running a `def` makes, and last its own.
    pub(crate) fn trace(mut self, def: usize, mut args: Vec<Value>) -> Fallible<Vec<Call>> {
        self.trace = Some(Vec::new());
        args.push(self.run(&self.program.defs[def], args.clone())?);
        Ok(self.trace.into_iter().flatten().chain([(def, args)]).collect())
    }

    /// The value of an expression, with the variables as they stand.
    pub fn eval(&mut self, expr: &Expr) -> Fallible<Value> {
        let result = match &expr.kind {
            Kind::Const(value) => return self.copy(value),
            Kind::Local(slot) if expr.ty == Type::POSITION => {
                let copied = self.budget.reserve(4 * size_of::<Nat>() * self.get(*slot).weight());
                copied.map(|()| self.get(*slot).clone()).map_err(Fault::from)
            }
            Kind::Local(slot) => return self.copy(self.get(*slot)),
            Kind::Param(index) if let Some(value) = self.params.get(*index) => self.copy(value),
            Kind::Param(_) => {
                expr.span.fail("this parameter is used before it has a value; declare it earlier")
            }
            Kind::Apply(op, parts) => self.apply(*op, parts),
            Kind::Call(def, args) => self.call(*def, args),
            Kind::Component(game, args) => self.component(*game, args),
            Kind::If(parts) => {
                let holds = self.eval(&parts[0])?.truth();
                self.eval(&parts[if holds { 1 } else { 2 }])
            }
            Kind::Let(slot, parts) => {
                let value = self.eval(&parts[0])?;
                self.set(*slot, value);
                self.eval(&parts[1])
            }
            Kind::Each(fold, clauses, item) => self.fold(*fold, clauses, item),
        };
        result.map_err(|fault| fault.at(expr.span))
    }

    /// Lists are shared, but a long number is copied, which takes time and room.
    #[inline]
    fn copy(&self, value: &Value) -> Fallible<Value> {
        if let Value::Int(number) = value
            && let words @ 16.. = number.as_sign_words().1.len()
        {
            self.budget.reserve(8 * words)?;
        }
        Ok(value.clone())
    }

    fn apply(&mut self, op: Op, parts: &[Expr]) -> Fallible<Value> {
        if let [a, b] = parts {
            return Ok(op.apply(&[self.eval(a)?, self.eval(b)?], self.budget)?);
        }
        self.budget.spend(parts.len() / 2)?;
        let values: SmallVec<[_; 3]> =
            parts.iter().map(|part| self.eval(part)).collect::<Fallible<_>>()?;
        Ok(op.apply(&values, self.budget)?)
    }

    fn component(&mut self, game: usize, args: &[Expr]) -> Fallible<Value> {
        let (mut all, mut is_legal) = (SmallVec::<[_; 2]>::new(), true);
        for arg in args {
            let arg = self.eval(arg)?.to_arg(self.budget)?;
            is_legal &= arg.is_some();
            all.extend(arg);
        }
        Ok(Value::Position(is_legal.then(|| vec![Component::new(self.program.form_of(game), all)])))
    }

    /// Counts a call or a turn of a loop against the fuel and the budget.
    #[inline]
    pub fn step(&mut self) -> Fallible<()> {
        self.fuel =
            self.fuel.checked_sub(1).ok_or_else(|| Error::too_large("the work was given up"))?;
        Ok(self.budget.spend(32)?)
    }

    fn call(&mut self, index: usize, args: &[Expr]) -> Fallible<Value> {
        let def = &self.program.defs[index];
        self.step()?;
        if self.calls == MAX_CALLS {
            let name = &def.name;
            let message =
                format!("`{name}` is called over {MAX_CALLS} deep; does it have a base case?");
            return Err(Error::input(message).into());
        }
        let base = self.slots.len();
        for arg in args {
            let value = self.eval(arg)?;
            self.slots.push(value);
        }
        self.budget.spend(def.slots.len() / 4)?;
        self.budget.grow(&mut self.slots, def.slots.len())?;
        self.slots.resize(base + def.slots.len(), UNSET);
        let caller = std::mem::replace(&mut self.base, base);
        self.calls += 1;
        let is_deep = self.stack.0.abs_diff(stack_address()) > self.stack.1;
        let result =
            if is_deep { self.eval_on_a_fresh_stack(&def.body) } else { self.eval(&def.body) };
        (self.base, self.calls) = (caller, self.calls - 1);
        if let (Some(trace), Ok(value), false) = (&mut self.trace, &result, is_deep) {
            let args = self.slots[base..][..args.len()].iter().chain([value]);
            trace.push((index, args.cloned().collect()));
        }
        self.slots.truncate(base);
        result
    }

    #[cold]
    fn eval_on_a_fresh_stack(&mut self, body: &Expr) -> Fallible<Value> {
        let Self { program, params, calls, fuel, .. } = *self;
        let (budget, slots) = (self.budget.clone(), self.slots.split_off(self.base));
        budget.reserve(FRESH_STACK)?;
        let work = move || {
            let stack = (stack_address(), FRESH_STACK - FRESH_STACK / 8);
            let fresh = Interpreter::with_params(program, params, &budget);
            let mut inner = Interpreter { calls, slots, fuel, stack, ..fresh };
            (inner.eval(body), inner.fuel)
        };
        let builder = self.budget.host().thread().map(|thread| thread.stack_size(FRESH_STACK));
        let joined =
            std::thread::scope(|scope| Some(builder?.spawn_scoped(scope, work).ok()?.join()))
                .ok_or_else(|| Error::too_large("there is no room for calls this deep"))?;
        let (result, fuel) = joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.fuel = fuel;
        result
    }

    /// Calls `body` for each way through the clauses while it gives `true`, and says whether it
    /// always did. With [`Need::All`], a loop that plainly cannot end in time is refused.
    pub fn each(
        &mut self,
        clauses: &[Clause],
        need: Need,
        body: &mut dyn FnMut(&mut Self) -> More,
    ) -> More {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        let mut value = self.eval(clause.expr())?;
        match *clause {
            Clause::If(_) if !value.truth() => return Ok(true),
            Clause::If(_) => {}
            Clause::Let(slot, _) => self.set(slot, value),
            Clause::For(slot, ref list) => {
                match (self.loops, &value) {
                    _ if self.calls > 0 => {}
                    (Loops::Pinned(pins), _)
                        if let Some((_, only)) = pins.iter().find(|pin| pin.0 == slot) =>
                    {
                        let is_in = Op::In.apply(&[only.clone(), value], self.budget)?.truth();
                        value = Value::List(is_in.then(|| only.clone()).into_iter().collect());
                    }
                    (Loops::Sampled(centres @ [_, ..]), Value::Range(ends)) => {
                        let some = sample(ends, centres);
                        self.has_sampled |= some.count() < value.count();
                        value = some;
                    }
                    _ => {}
                }
                if need == Need::All && value.count() > Nat::from(u32::MAX) {
                    let refused = self.budget.time_for(&(value.count() * 16u8), "this loop");
                    refused.map_err(|error| Fault::from(error).at(list.span))?;
                }
                for entry in value.entries() {
                    self.step()?;
                    self.budget.spend(entry.weight() / 4)?;
                    self.set(slot, entry);
                    if !self.each(rest, need, body)? {
                        return Ok(false);
                    }
                }
                return Ok(true);
            }
        }
        self.each(rest, need, body)
    }

    fn fold(&mut self, fold: Fold, clauses: &[Clause], item: &Expr) -> Fallible<Value> {
        let mut entries = Vec::new();
        let mut total = match fold {
            Fold::Sum if item.ty == Type::POSITION => Some(Value::end()),
            Fold::Sum | Fold::Xor => Some(Value::Int(Int::ZERO)),
            _ => None,
        };
        let need = if matches!(fold, Fold::Any | Fold::All) { Need::Some } else { Need::All };
        let finished = self.each(clauses, need, &mut |this| {
            let (value, budget) = (this.eval(item)?, this.budget);
            budget.spend(value.weight())?;
            match (fold, &mut total, value) {
                (Fold::Any | Fold::All, _, value) => {
                    return Ok(value.truth() == (fold == Fold::All));
                }
                (Fold::List, _, value) => {
                    budget.grow(&mut entries, 1)?;
                    entries.push(value);
                }
                (_, Some(Value::Position(Some(all))), Value::Position(Some(parts))) => {
                    budget.grow(all, parts.len())?;
                    all.extend(parts);
                }
                (_, None, value) => total = Some(value),
                (_, Some(total), value) => {
                    *total = fold.op().apply(&[total.clone(), value], budget)?
                }
            }
            Ok(true)
        })?;
        Ok(match fold {
            Fold::Any | Fold::All => Value::Bool(finished == (fold == Fold::All)),
            Fold::List => Value::share(entries, self.budget)?,
            _ => {
                total.ok_or_else(|| Error::input("an empty list has no least or greatest entry"))?
            }
        })
    }
}

/// Roughly where the stack stands, so that recursion can be measured in bytes.
#[inline(always)]
pub fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// The numbers of a range that are near its ends or near a centre. The first centres count most.
fn sample([first, end]: &[Int; 2], centres: &[Int]) -> Value {
    const NEAR: usize = 64;
    let around = |(rank, centre): (usize, &Int)| {
        let (reach, centre) = (if rank < 12 { NEAR } else { 2 }, centre.clone());
        (0..=2 * reach).map(move |step| &centre + step - reach)
    };
    let numbers = [first, end].into_iter().chain(centres).enumerate().flat_map(around);
    let inside = numbers.filter(|number| (first..end).contains(&number));
    Value::List(inside.sorted().dedup().map(Value::Int).collect())
}
