//! A proof that the order of the entries of a position's lists does not matter.
//!
//! Think of the rules run twice, on a position and on one with each list permuted. Every expression
//! gets a [`Relation`] that is sure to hold between its two values. If the two runs make the same
//! moves, up to the order of the moves and of the entries, then both positions are the same game.

mod pairs;

use grundy_core::ArgType;
use grundy_lang::ir::{Clause, Expr, Fold, Game, Kind, Line, Op, Program, Rule, Slot};
use rustc_hash::FxHashMap;

use pairs::Pair;

/// How many expressions are looked at, and how deep calls are followed.
const FUEL: usize = 1 << 14;
const CALLS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Kept,
    Ignored,
}

/// A list argument is named by its slot.
#[derive(Clone, PartialEq)]
enum Relation {
    Equal,
    /// Equal, and the length of an argument.
    Length(Slot),
    /// Indexes of one and the same entry of an argument.
    Place(Slot),
    /// Lists that are permuted as an argument is.
    Aligned(Slot, Box<Relation>),
    /// Lists whose entries are related in some order.
    Bag(Box<Relation>),
}
use Relation::{Aligned, Bag, Equal, Length, Place};

impl Relation {
    fn is_equal(&self) -> bool {
        matches!(self, Equal | Length(_))
    }

    fn entry(&self) -> Option<Self> {
        match self {
            Equal => Some(Equal),
            Aligned(_, entry) | Bag(entry) => Some((**entry).clone()),
            Length(_) | Place(_) => None,
        }
    }

    /// The strongest relation that follows from each of two.
    fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self.clone()),
            _ if self.is_equal() && other.is_equal() => Some(Equal),
            _ => Some(Bag(self.entry()?.join(&other.entry()?)?.into())),
        }
    }

    /// Whether `==` gives the same answer on two such pairs.
    fn compares_with(&self, other: &Self) -> bool {
        matches!(self.join(other), Some(Equal | Length(_) | Place(_)))
    }
}

struct Prover<'a> {
    program: &'a Program,
    slots: FxHashMap<Slot, Relation>,
    /// The places that loops are going through in pairs.
    pair: Option<Pair>,
    fuel: usize,
    calls: usize,
}

impl Order {
    pub fn of(program: &Program) -> Self {
        let mut prover =
            Prover { program, slots: FxHashMap::default(), pair: None, fuel: FUEL, calls: 0 };
        let is_proved = !program.games.iter().all(Game::is_numeric)
            && program.games.iter().all(|game| prover.game(game).is_some());
        if is_proved { Self::Ignored } else { Self::Kept }
    }
}

impl Prover<'_> {
    fn game(&mut self, game: &Game) -> Option<()> {
        let arg = |(slot, (_, holds)): (Slot, &(_, ArgType))| {
            (slot, if *holds == ArgType::List { Aligned(slot, Equal.into()) } else { Equal })
        };
        self.slots = game.form.args.iter().enumerate().map(arg).collect();
        game.lines.iter().try_for_each(|line| match line {
            Line::Let(slot, value) => self.bind(*slot, value),
            Line::Wins(test) => self.equal(test),
            Line::Move(rule) => self.rule(rule),
        })?;
        game.ends_with.iter().try_for_each(|points| self.equal(points))
    }

    fn rule(&mut self, rule: &Rule) -> Option<()> {
        // A reward must be the same in both runs, as a condition must.
        let rewards = rule.gain.iter().chain(&rule.again).map(|part| {
            let kind = Kind::Apply(Op::List, vec![part.clone()]);
            Clause::If(Expr { kind, ty: part.ty.list(), span: part.span })
        });
        let clauses: Vec<_> = rule.clauses.iter().cloned().chain(rewards).collect();
        self.each(&clauses, &rule.result)?.1.is_equal().then_some(())
    }

    fn bind(&mut self, slot: Slot, value: &Expr) -> Option<()> {
        let relation = self.relate(value)?;
        self.slots.insert(slot, relation);
        Some(())
    }

    fn equal(&mut self, expr: &Expr) -> Option<()> {
        self.relate(expr)?.is_equal().then_some(())
    }

    /// The relation of each loop's list among some clauses, and that of the item within them.
    fn each(&mut self, clauses: &[Clause], item: &Expr) -> Option<(Vec<Relation>, Relation)> {
        let (mut lists, outer, mut last_loop) = (Vec::new(), self.pair, None);
        for (at, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::If(test) => self.equal(test)?,
                Clause::Let(slot, value) => self.bind(*slot, value)?,
                Clause::For(slot, list) => {
                    let before = last_loop.replace(at).map(|before| &clauses[before..]);
                    let list = match before.and_then(|it| self.pair(it, *slot, list, item)) {
                        Some(arg) => Bag(Place(arg).into()),
                        None => self.relate(list)?,
                    };
                    self.slots.insert(*slot, list.entry()?);
                    lists.push(list);
                }
            }
        }
        let item = self.relate(item)?;
        self.pair = outer;
        Some((lists, item))
    }

    /// The argument whose places are gone through in pairs, by the first of some clauses and by a
    /// loop of `slot` over `range`, if it cannot matter which of a pair comes first.
    fn pair(&mut self, clauses: &[Clause], slot: Slot, range: &Expr, item: &Expr) -> Option<Slot> {
        let [Clause::For(first, Expr { kind: Kind::Apply(op, ends), .. }), rest @ ..] = clauses
        else {
            return None;
        };
        let (arg, Kind::Apply(op, ends)) = (self.places(*op, ends)?, &range.kind) else {
            return None;
        };
        let is_first = |expr: Option<&Expr>| expr.is_some_and(|it| pairs::is_local(it, *first));
        let pair = match (op, &ends[..]) {
            (Op::Below | Op::Through, [start, _])
                if is_number(start, 0) && is_first(end(*op, ends)) =>
            {
                Pair { low: slot, high: *first }
            }
            (Op::Below | Op::Through, [start, _])
                if is_first(beside_one(Op::Add, start))
                    && self.relate(end(*op, ends)?)? == Length(arg) =>
            {
                Pair { low: *first, high: slot }
            }
            _ => return None,
        };
        let body = rest.iter().filter(|clause| clause.slot() != Some(slot));
        (self.pair.is_none() && pair.is_unordered(body, item)).then_some(())?;
        self.pair = Some(pair);
        Some(arg)
    }

    fn relate_all(&mut self, exprs: &[Expr]) -> Option<Vec<Relation>> {
        exprs.iter().map(|expr| self.relate(expr)).collect()
    }

    /// Positions count as equal if they differ only in order.
    fn relate(&mut self, expr: &Expr) -> Option<Relation> {
        self.fuel = self.fuel.checked_sub(1)?;
        match &expr.kind {
            Kind::Const(_) | Kind::Param(_) => Some(Equal),
            Kind::Local(slot) => self.slots.get(slot).cloned(),
            Kind::Let(slot, parts) => {
                self.bind(*slot, &parts[0]).and_then(|()| self.relate(&parts[1]))
            }
            Kind::If(parts) => {
                self.equal(&parts[0])?;
                self.relate(&parts[1])?.join(&self.relate(&parts[2])?)
            }
            Kind::Component(_, args) => {
                let is_same =
                    |arg: &Relation| arg.is_equal() || arg.entry().is_some_and(|it| it.is_equal());
                self.relate_all(args)?.iter().all(is_same).then_some(Equal)
            }
            Kind::Call(def, args) => self.call(*def, args),
            Kind::Each(fold, clauses, item) => {
                let (lists, item) = self.each(clauses, item)?;
                let is_filtered = clauses.iter().any(|clause| matches!(clause, Clause::If(_)));
                match &lists[..] {
                    _ if *fold != Fold::List => item.is_equal().then_some(Equal),
                    [Aligned(arg, _)] if !is_filtered => Some(Aligned(*arg, item.into())),
                    _ if item.is_equal() && lists.iter().all(Relation::is_equal) => Some(Equal),
                    _ => Some(Bag(item.into())),
                }
            }
            _ if let Some(list) = self.pair.and_then(|pair| pair.removed_from(expr)) => {
                let (list, place) = (self.relate(list)?, self.slots.get(&self.pair?.low)?.clone());
                apply(Op::RemoveAt, &[list, place])
            }
            Kind::Apply(Op::Add, _) if expr.ty.depth > 0 => self.concatenation(expr),
            Kind::Apply(op, parts) => match (self.places(*op, parts), parts) {
                (Some(arg), _) => Some(Aligned(arg, Place(arg).into())),
                (None, parts) => apply(*op, &self.relate_all(parts)?),
            },
        }
    }

    fn call(&mut self, def: usize, args: &[Expr]) -> Option<Relation> {
        let args = self.relate_all(args)?;
        if args.iter().all(Relation::is_equal) {
            return Some(Equal);
        }
        (self.calls < CALLS).then_some(())?;
        let caller = std::mem::replace(&mut self.slots, args.into_iter().enumerate().collect());
        let pair = self.pair.take();
        self.calls += 1;
        let result = self.relate(&self.program.defs[def].body);
        (self.slots, self.pair, self.calls) = (caller, pair, self.calls - 1);
        result
    }

    /// The argument whose indexes a range is: `0..<len(xs)` or `0..len(xs) - 1`.
    fn places(&mut self, op: Op, ends: &[Expr]) -> Option<Slot> {
        let length = end(op, ends).filter(|_| is_number(&ends[0], 0))?;
        if let Length(arg) = self.relate(length)? { Some(arg) } else { None }
    }

    /// In a sum of lists, `xs[:i]` and `xs[i + 1:]` together are `xs` without an entry.
    fn concatenation(&mut self, sum: &Expr) -> Option<Relation> {
        let (mut waiting, mut terms) = (vec![sum], Vec::new());
        while let Some(expr) = waiting.pop() {
            match &expr.kind {
                Kind::Apply(Op::Add, both) => waiting.extend(both),
                _ => terms.push(expr),
            }
        }
        let mut relations = Vec::new();
        while let Some(term) = terms.pop() {
            let tail = terms.iter().position(|tail| cut(term, tail).is_some());
            relations.push(match tail.and_then(|tail| cut(term, terms.remove(tail))) {
                Some([list, index]) => {
                    let (list, index) = (self.relate(list)?, self.relate(index)?);
                    let is_equal = list.is_equal() && index.is_equal();
                    if is_equal { Equal } else { apply(Op::RemoveAt, &[list, index])? }
                }
                None => self.relate(term)?,
            });
        }
        if relations.iter().all(Relation::is_equal) {
            return Some(Equal);
        }
        let entries = relations.iter().map(Relation::entry);
        Some(Bag(entries.reduce(|a, b| a?.join(&b?))??.into()))
    }
}

fn apply(op: Op, args: &[Relation]) -> Option<Relation> {
    Some(match (op, args) {
        _ if args.iter().all(Relation::is_equal) => Equal,
        (Op::Len, [Aligned(arg, _)]) => Length(*arg),
        (Op::Len, _) => Equal,
        (Op::Equal | Op::NotEqual, [a, b]) if a.compares_with(b) => Equal,
        (Op::In | Op::NotIn, [entry, list]) if entry.compares_with(&list.entry()?) => Equal,
        (Op::Index, [Aligned(a, entry), Place(b)]) if a == b => (**entry).clone(),
        (Op::RemoveAt, [Aligned(a, entry), Place(b)]) if a == b => Bag(entry.clone()),
        (Op::Replace, [Aligned(a, entry), Place(b), new]) if a == b => {
            Aligned(*a, entry.join(new)?.into())
        }
        (Op::Count, [list, entry]) if entry.compares_with(&list.entry()?) => Equal,
        (Op::Sorted | Op::Counts | Op::BitCounts | Op::GcdOf, [list])
            if list.entry()?.is_equal() =>
        {
            Equal
        }
        (Op::Reversed, [list]) => Bag(list.entry()?.into()),
        (Op::Unique, [list]) => Bag(list.entry().filter(|it| it.compares_with(it))?.into()),
        (Op::Combinations, [list, size]) if size.is_equal() => {
            Bag(Bag(list.entry()?.into()).into())
        }
        (Op::List, [first, rest @ ..]) => {
            Bag(rest.iter().try_fold(first.clone(), |all, next| all.join(next))?.into())
        }
        _ => return None,
    })
}

fn is_number(expr: &Expr, number: u8) -> bool {
    expr.number() == Some(&number.into())
}

/// The `x` of `..<x` or of `..x - 1`.
fn end(op: Op, ends: &[Expr]) -> Option<&Expr> {
    match op {
        Op::Below => ends.last(),
        Op::Through => beside_one(Op::Subtract, ends.last()?),
        _ => None,
    }
}

/// The `x` of `x + 1` or of `x - 1`.
fn beside_one(op: Op, expr: &Expr) -> Option<&Expr> {
    let Kind::Apply(own, parts) = &expr.kind else { return None };
    (*own == op && is_number(&parts[1], 1)).then_some(&parts[0])
}

/// The variables `xs` and `i`, if these are `xs[:i]` and `xs[i + 1:]`.
fn cut<'a>(head: &'a Expr, tail: &Expr) -> Option<[&'a Expr; 2]> {
    let (Kind::Apply(Op::Slice, head), Kind::Apply(Op::Tail, tail)) = (&head.kind, &tail.kind)
    else {
        return None;
    };
    let is_same = |a: &Expr, b: &Expr| matches!((&a.kind, &b.kind), (Kind::Local(a), Kind::Local(b)) if a == b);
    let is_cut = is_same(&head[0], &tail[0])
        && is_number(&head[1], 0)
        && is_same(&head[2], beside_one(Op::Add, &tail[1])?);
    is_cut.then_some([&head[0], &head[2]])
}
