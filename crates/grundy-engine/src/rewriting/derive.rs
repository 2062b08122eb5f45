//! The rewrites that a game's rules amount to, by running them on a row that is not yet known.
//!
//! A rule's loop over the row stands at some place i. Whenever the rule looks at a cell near i that
//! has no letter yet, it is run again for each letter, and for the edge. It must do nothing else with
//! i or with the row's length than to ask how far the edges are.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use grundy_core::{Budget, Nat, Side};
use grundy_lang::Value;
use grundy_lang::ir::{Clause, Expr, Kind, Op, Program, Rule, Slot};
use rustc_hash::FxHashMap;

use super::strips::{EDGE, Letter, Rewrite, letter};
use crate::clauses::flatten;

/// How far from i a rule may look, and how deep its calls and clauses may go.
const RADIUS: i64 = 8;
const DEPTH: usize = 64;
/// With more, a position costs more here than in native code.
const MOST_REWRITES: usize = 64;
const WORK: u64 = 1 << 22;

/// Some letters, by their distance from i.
type Cells = BTreeMap<i64, Letter>;
type Slots = FxHashMap<Slot, Term>;

#[derive(Clone)]
enum Term {
    Plain(Value),
    /// i, or the row's length, plus a number.
    Place(i64),
    Length(i64),
    /// A list that has such terms in it.
    List(Rc<[Term]>),
    /// The row, with some cells written over; that up to a place; and the row from a place on.
    Row(Cells),
    Head(Cells, i64),
    Tail(i64),
    /// The game's component of such a row.
    Position(Cells),
}
use Term::{Head, Length, List, Place, Plain, Position, Row, Tail};

enum Stop {
    /// The cell at this distance from i must be known first.
    Reads(i64),
    NoRewrite,
}
use Stop::{NoRewrite, Reads};

type Step<T = ()> = Result<T, Stop>;

/// Each player's rewrites of rows of some `letters`, to which it adds those that the rules write.
pub fn rewrites(
    program: &Program,
    letters: &mut Vec<Nat>,
    budget: &Budget,
) -> Option<[Vec<Rewrite>; 2]> {
    // What is found must not depend on the time that is left.
    let budget = &budget.unlimited().allowing(WORK);
    loop {
        let (known, mut sides) = (letters.len(), [BTreeSet::new(), BTreeSet::new()]);
        for rule in program.rules() {
            let mut run = Run { program, rule, letters, found: Vec::new(), depth: 0, budget };
            let clauses = flatten(&program.games[0], rule, &[0]);
            let slots = Slots::from_iter([(0, Row(Cells::new()))]);
            run.clauses(&clauses, &slots, &Cells::new()).ok()?;
            for side in Side::BOTH.into_iter().filter(|side| rule.side != Some(side.other())) {
                sides[side as usize].extend(run.found.iter().cloned());
            }
        }
        if letters.len() == known {
            let are_few = sides.iter().all(|all| all.len() <= MOST_REWRITES);
            return are_few.then(|| sides.map(Vec::from_iter));
        }
    }
}

struct Run<'a> {
    program: &'a Program,
    rule: &'a Rule,
    letters: &'a mut Vec<Nat>,
    found: Vec<Rewrite>,
    depth: usize,
    budget: &'a Budget,
}

impl Run<'_> {
    /// Does a `step` in each of the wider windows that tell all the cells that it reads.
    fn each_way(&mut self, window: &Cells, step: &dyn Fn(&mut Self, &Cells) -> Step) -> Step {
        match self.nested(|this| step(this, window)) {
            Err(Reads(at)) => (EDGE..=self.last_letter()).try_for_each(|letter| {
                self.each_way(&window.clone().into_iter().chain([(at, letter)]).collect(), step)
            }),
            done => done,
        }
    }

    fn nested<T>(&mut self, run: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        if self.depth == DEPTH || self.budget.spend(32).is_err() {
            return Err(NoRewrite);
        }
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }

    /// Goes through the rule's last clauses, and its result.
    fn clauses(&mut self, all: &[Clause], slots: &Slots, window: &Cells) -> Step {
        self.each_way(window, &|this, window| {
            let slots = &mut slots.clone();
            let Some((clause, rest)) = all.split_first() else {
                let result = this.eval(&this.rule.result, slots, window)?;
                return this.record(result, window);
            };
            // The window is empty until the loop over the row has begun.
            if let (Clause::For(slot, list), true) = (clause, window.is_empty())
                && let Kind::Apply(op @ (Op::Below | Op::Through), ends) = &list.kind
                && let Length(end) = this.eval(&ends[1], slots, window)?
            {
                let first = number(&this.eval(&ends[0], slots, window)?)?;
                slots.insert(*slot, Place(0));
                return this.each_place([first, end + i64::from(*op == Op::Through)], rest, slots);
            }
            match (clause, this.eval(clause.expr(), slots, window)?) {
                (Clause::Let(slot, _), term) => {
                    slots.insert(*slot, term);
                    this.clauses(rest, slots, window)
                }
                (Clause::For(slot, _), list) => {
                    let turn = |entry| {
                        slots.insert(*slot, entry);
                        this.clauses(rest, slots, window)
                    };
                    match list {
                        List(entries) => entries.iter().cloned().try_for_each(turn),
                        list => plain(list)?.entries().map(Plain).try_for_each(turn),
                    }
                }
                (Clause::If(_), Plain(Value::Bool(false))) => Ok(()),
                (Clause::If(_), _) => this.clauses(rest, slots, window),
            }
        })
    }

    /// Goes on with the `rest` where i is at least `first`, and below the length plus `end`.
    fn each_place(&mut self, [first, end]: [i64; 2], rest: &[Clause], slots: &Slots) -> Step {
        if first < 0 || end > 0 {
            return Err(NoRewrite);
        }
        (EDGE + 1..=self.last_letter()).try_for_each(|letter| {
            self.each_way(&[(0, letter)].into(), &|this, window| {
                let is_inside = cell(-first, window)? != EDGE && cell(-end, window)? != EDGE;
                if is_inside { this.clauses(rest, slots, window) } else { Ok(()) }
            })
        })
    }

    fn record(&mut self, result: Term, window: &Cells) -> Step {
        let Position(written) = result else { return Err(NoRewrite) };
        let from: Vec<_> = window.values().copied().collect();
        let to: Vec<_> = window.iter().map(|(at, old)| *written.get(at).unwrap_or(old)).collect();
        (from != to).then(|| self.found.push(Rewrite { from, to })).ok_or(NoRewrite)
    }

    fn eval(&mut self, expr: &Expr, slots: &mut Slots, window: &Cells) -> Step<Term> {
        let all = |this: &mut Self, exprs: &[Expr], slots: &mut Slots| {
            exprs.iter().map(|it| this.eval(it, slots, window)).collect::<Step<Vec<_>>>()
        };
        self.nested(|this| match &expr.kind {
            Kind::Const(value) => Ok(Plain(value.clone())),
            Kind::Local(slot) => slots.get(slot).cloned().ok_or(NoRewrite),
            Kind::If(parts) => {
                let holds = plain(this.eval(&parts[0], slots, window)?)?.truth();
                this.eval(&parts[if holds { 1 } else { 2 }], slots, window)
            }
            Kind::Let(slot, parts) => {
                let value = this.eval(&parts[0], slots, window)?;
                slots.insert(*slot, value);
                this.eval(&parts[1], slots, window)
            }
            Kind::Apply(op, parts) => {
                let args = all(this, parts, slots)?;
                this.apply(*op, &args, window)
            }
            Kind::Call(def, args) => {
                let slots = &mut all(this, args, slots)?.into_iter().enumerate().collect();
                this.eval(&this.program.defs[*def].body, slots, window)
            }
            Kind::Component(_, args) => match all(this, args, slots)?.pop() {
                Some(Row(written)) => Ok(Position(written)),
                _ => Err(NoRewrite),
            },
            Kind::Param(_) | Kind::Each(..) => Err(NoRewrite),
        })
    }

    fn apply(&mut self, op: Op, args: &[Term], window: &Cells) -> Step<Term> {
        let truth = |holds| Plain(Value::Bool(holds));
        Ok(match (op, args) {
            _ if let Ok(values) = args.iter().cloned().map(plain).collect::<Step<Vec<_>>>() => {
                Plain(op.apply(&values, self.budget).map_err(|_| NoRewrite)?)
            }
            (Op::List, _) => List(args.into()),
            (Op::Len, [Row(_)]) => Length(0),
            (Op::Add, [Place(at), by] | [by, Place(at)]) => Place(at + number(by)?),
            (Op::Add, [Length(at), by] | [by, Length(at)]) => Length(at + number(by)?),
            (Op::Subtract, [Place(at), by]) => Place(at - number(by)?),
            (Op::Subtract, [Length(at), by]) => Length(at - number(by)?),
            (Op::Less, [a, b]) | (Op::Greater, [b, a]) => truth(is_less(a, b, window)?),
            (Op::AtLeast, [a, b]) | (Op::AtMost, [b, a]) => truth(!is_less(a, b, window)?),
            (Op::Equal | Op::NotEqual, [a, b]) => {
                truth((is_less(a, b, window)? || is_less(b, a, window)?) == (op == Op::NotEqual))
            }
            (Op::Index, [Row(written), Place(at)]) => {
                let old = inner_cell(*at, window)?;
                Plain(self.value(*written.get(at).unwrap_or(&old)))
            }
            (Op::Replace, [Row(written), Place(at), Plain(new)]) => {
                inner_cell(*at, window)?;
                Row(written.clone().into_iter().chain([(*at, self.letter(new)?)]).collect())
            }
            (Op::Slice, [Row(written), Place(first), Place(end)]) if written.is_empty() => {
                // An index below 0 would count from the end.
                inner_cell(*first.min(end).min(&0), window)?;
                let cells = (*first..*end).map(|at| cell(at, window)).collect::<Step<Vec<_>>>()?;
                let inner = cells.into_iter().filter(|&letter| letter != EDGE);
                Plain(Value::List(inner.map(|letter| self.value(letter)).collect()))
            }
            (Op::Slice, [Row(written), first, Place(end)])
                if written.is_empty() && number(first)? == 0 =>
            {
                Head(Cells::new(), cut(*end, window)?)
            }
            (Op::Tail, [Row(written), Place(first)])
            | (Op::Slice, [Row(written), Place(first), Length(0)])
                if written.is_empty() =>
            {
                Tail(cut(*first, window)?)
            }
            (Op::Add, [Head(written, end), Plain(list @ Value::List(entries))]) => {
                let new = (*end..).zip(list.entries()).map(|(at, it)| Ok((at, self.letter(&it)?)));
                let all = written.clone().into_iter().map(Ok).chain(new).collect::<Step<_>>()?;
                Head(all, end + entries.len() as i64)
            }
            (Op::Add, [Head(written, end), Tail(first)]) if end == first => Row(written.clone()),
            _ => return Err(NoRewrite),
        })
    }

    fn last_letter(&self) -> Letter {
        EDGE + self.letters.len() as Letter
    }

    fn value(&self, letter: Letter) -> Value {
        Value::Int(self.letters[usize::from(letter - EDGE) - 1].clone().into())
    }

    fn letter(&mut self, value: &Value) -> Step<Letter> {
        let entry = Nat::try_from(value.int().clone()).map_err(|_| NoRewrite)?;
        letter(self.letters, &entry).ok_or(NoRewrite)
    }
}

fn plain(term: Term) -> Step<Value> {
    if let Plain(value) = term { Ok(value) } else { Err(NoRewrite) }
}

fn number(term: &Term) -> Step<i64> {
    let Plain(Value::Int(number)) = term else { return Err(NoRewrite) };
    i16::try_from(number).map(i64::from).map_err(|_| NoRewrite)
}

/// The letter so far from i. All beyond an edge is edge, so cells are read outwards.
fn cell(at: i64, window: &Cells) -> Step<Letter> {
    for nearer in (0..=at.abs().min(RADIUS)).map(|distance| distance * at.signum()) {
        let letter = *window.get(&nearer).ok_or(Reads(nearer))?;
        if letter == EDGE || nearer == at {
            return Ok(letter);
        }
    }
    Err(NoRewrite)
}

fn inner_cell(at: i64, window: &Cells) -> Step<Letter> {
    Some(cell(at, window)?).filter(|&letter| letter != EDGE).ok_or(NoRewrite)
}

/// A place at which the row can be cut in two.
fn cut(at: i64, window: &Cells) -> Step<i64> {
    inner_cell(if at > 0 { at - 1 } else { at }, window).map(|_| at)
}

fn is_less(a: &Term, b: &Term, window: &Cells) -> Step<bool> {
    let is_inner = |at| Ok(cell(at, window)? != EDGE);
    match (a, b) {
        (Place(a), Place(b)) => Ok(a < b),
        (Place(a), Length(b)) => is_inner((a - b).max(0)),
        (Length(_), Place(b)) => Ok(!is_less(&Place(b - 1), a, window)?),
        (Place(a), b) => Ok(!is_inner((a - number(b)?).min(0))?),
        (a, Place(b)) => is_inner((b - number(a)? - 1).min(0)),
        _ => Err(NoRewrite),
    }
}
