//! The types of literals, names, operators and calls.

use grundy_core::abridged;
use itertools::Itertools;

use super::checker::{Checker, Overload, visible};
use crate::ir::{Clause, Expr, FOLDS, FUNCTIONS, Fold, Kind, Op, Type};
use crate::source::{Fallible, Fault, Span};
use crate::syntax::tree::{self, Name, Node, Syntax};
use crate::value::Value;

impl<'a> Checker<'a> {
    pub fn expect(&mut self, node: &Node<'a>, ty: Type) -> Fallible<Expr> {
        let expr = self.infer(node)?;
        self.demand(expr.span, expr.ty, ty).map(|()| expr)
    }

    pub fn infer(&mut self, node: &Node<'a>) -> Fallible<Expr> {
        self.budget.spend(64)?;
        let span = node.span;
        let (kind, ty) = match &node.syntax {
            Syntax::Number(number) => (Kind::Const(Value::Int(number.clone())), Type::INT),
            Syntax::Bool(truth) => (Kind::Const(Value::Bool(*truth)), Type::BOOL),
            Syntax::Char(c) => (Kind::Const(self.character(*c)), Type::INT),
            Syntax::Text(text) => {
                let entries = text.iter().map(|&c| self.character(c)).collect();
                (Kind::Const(Value::List(entries)), Type::INTS)
            }
            Syntax::Name(name) => self.variable(name, span)?,
            Syntax::Apply(op, parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.infer(part)).try_collect()?;
                return self.apply(*op, parts, span);
            }
            Syntax::And(parts) | Syntax::Or(parts) => {
                let (a, b) =
                    (self.expect(&parts[0], Type::BOOL)?, self.expect(&parts[1], Type::BOOL)?);
                let is_and = matches!(node.syntax, Syntax::And(_));
                let parts =
                    if is_and { [a, b, truth(false, span)] } else { [a, truth(true, span), b] };
                (Kind::If(parts.into()), Type::BOOL)
            }
            Syntax::Chain(operands, links) => {
                let first = self.infer(&operands[0])?;
                return self.chain(first, &operands[1..], links, span);
            }
            Syntax::If(parts) => {
                let (condition, yes) =
                    (self.expect(&parts[0], Type::BOOL)?, self.infer(&parts[1])?);
                let (no, ty) = (self.expect(&parts[2], yes.ty)?, yes.ty);
                (Kind::If([condition, yes, no].into()), ty)
            }
            Syntax::Call(name, args) => return self.call(name, args, span),
            Syntax::Generator { item, clauses, .. } => {
                let (clauses, item) = self.under(clauses, |checker| checker.infer(item))?;
                let ty = item.ty.list();
                (Kind::Each(Fold::List, clauses, item.into()), ty)
            }
        };
        Ok(Expr { kind, ty, span })
    }

    /// Checks clauses, and then something in their scope.
    pub fn under<T>(
        &mut self,
        clauses: &[tree::Clause<'a>],
        inner: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<(Vec<Clause>, T)> {
        let mut checked = Vec::new();
        for clause in clauses {
            checked.push(match clause {
                Clause::For(name, list) => {
                    let entry = self.unknowns.fresh();
                    let list = self.expect(list, entry.list())?;
                    Clause::For(self.bind(name.text, entry), list)
                }
                Clause::If(condition) => Clause::If(self.expect(condition, Type::BOOL)?),
                Clause::Let(name, value) => {
                    let value = self.infer(value)?;
                    Clause::Let(self.bind(name.text, value.ty), value)
                }
            });
        }
        let inner = inner(self)?;
        for slot in checked.iter().filter_map(Clause::slot) {
            self.scope.get_mut(self.slots[slot].0).and_then(Vec::pop);
        }
        Ok((checked, inner))
    }

    fn call(&mut self, name: &Name, args: &[Node<'a>], span: Span) -> Fallible<Expr> {
        if let Some(declared) = visible(&self.callables, name.text, self.item).cloned() {
            if args.len() != declared.args.len() {
                return Err(arity(name, declared.args.iter().map(|(name, _)| *name), args, span));
            }
            let args = args.iter().zip(&declared.args).map(|(arg, &(_, ty))| self.expect(arg, ty));
            let make = if declared.is_game { Kind::Component } else { Kind::Call };
            let kind = make(declared.index, args.try_collect()?);
            return Ok(Expr { kind, ty: declared.ty, span });
        }
        let fold = FOLDS.iter().find(|(known, _)| *known == name.text);
        let mut named = FUNCTIONS.iter().filter(|(known, ..)| *known == name.text);
        let function = named.clone().find(|(.., names)| names.len() == args.len()).or(named.next());
        let (op, names) = match (fold, function, args) {
            (Some(&(_, fold)), _, [list]) => return self.fold(fold, list, span),
            (_, Some(&(_, op, names)), _) => (op, names),
            (Some(_), ..) => return Err(arity(name, ["xs"].into_iter(), args, span)),
            _ => return Err(self.unknown(name)),
        };
        let mut parts: Vec<_> = args.iter().map(|arg| self.infer(arg)).try_collect()?;
        if op == Op::Digits && parts.len() == 1 {
            parts.push(Expr::integer(10.into(), span));
        }
        let takes_more = matches!(op, Op::Min | Op::Max | Op::Gcd);
        if parts.len() < names.len() || parts.len() > names.len() && !takes_more {
            return Err(arity(name, names.iter().copied(), args, span));
        }
        self.apply(op, parts, span)
    }

    fn fold(&mut self, fold: Fold, node: &Node<'a>, span: Span) -> Fallible<Expr> {
        let ty = match fold {
            Fold::Sum => self.unknowns.fresh(),
            Fold::Any | Fold::All => Type::BOOL,
            _ => Type::INT,
        };
        let (clauses, item) = match &node.syntax {
            // Brackets make the whole list, which shows only where a fold may stop early.
            Syntax::Generator { item, clauses, bare } if *bare || ty != Type::BOOL => {
                self.under(clauses, |checker| checker.expect(item, ty))?
            }
            _ => {
                let (list, slot) = (self.expect(node, ty.list())?, self.bind("", ty));
                let item = Expr { kind: Kind::Local(slot), ty, span: node.span };
                (vec![Clause::For(slot, list)], item)
            }
        };
        if fold == Fold::Sum {
            self.overload(Overload::Summable(item.span, ty))?;
        }
        Ok(Expr { kind: Kind::Each(fold, clauses, item.into()), ty, span })
    }

    fn unknown(&self, name: &Name) -> Fault {
        let built_in =
            FUNCTIONS.iter().map(|(name, ..)| name).chain(FOLDS.iter().map(|(name, _)| name));
        let hint = match name.text {
            "range" => "; write `a..<b` without the last number, or `a..b` with it".into(),
            "pow" => "; write `a ** b`".into(),
            "sqrt" => "; `isqrt` is the square root, rounded down".into(),
            "floor" | "int" => "; `/` rounds down already".into(),
            "list" => "; write `[x for ...]`, and a range is a list already".into(),
            "mex" | "sg" | "SG" => "; write only the moves, and the values are computed".into(),
            text if self.scope.get(text).is_some_and(|slots| !slots.is_empty()) => {
                format!("; an entry is `{text}[i]`, and a product needs `*`")
            }
            text => did_you_mean(text, self.callables.keys().sorted().chain(built_in)),
        };
        name.span.error(format!("there is no game or function `{}`{hint}", abridged(name.text)))
    }

    fn character(&mut self, c: char) -> Value {
        self.alphabet.insert(c);
        Value::Int(u32::from(c).into())
    }

    fn variable(&mut self, name: &str, span: Span) -> Fallible<(Kind, Type)> {
        if let Some(&slot) = self.scope.get(name).and_then(|slots| slots.last()) {
            return Ok((Kind::Local(slot), self.slots[slot].1));
        }
        // In `param k = k + 1`, the second `k` is an earlier one.
        if let Some(param) = visible(&self.params, name, self.item.saturating_sub(1)) {
            return Ok((Kind::Param(param.index), param.ty));
        }
        if name == "end" {
            return Ok((Kind::Const(Value::end()), Type::POSITION));
        }
        let in_scope =
            self.scope.iter().filter(|(name, slots)| !name.is_empty() && !slots.is_empty());
        let known =
            in_scope.map(|(name, _)| name).chain(self.params.keys()).sorted().dedup().collect_vec();
        let candidates = known.iter().copied().chain(&["end", "true", "false"]);
        let bind = "bind it with `for`, `let` or `param`";
        let hint = match did_you_mean(name, candidates) {
            _ if self.callables.contains_key(name) => format!("; call it, as in `{name}(...)`"),
            hint if !hint.is_empty() => hint,
            _ if let [only] = known[..] => format!("; did you mean `{only}`? If not, {bind}"),
            _ if known.is_empty() => format!("; {bind}"),
            _ => format!("; {bind}, or use one of {}", abridged(known.iter().format(", "))),
        };
        span.fail(format!("there is no name `{}`{hint}", abridged(name)))
    }

    /// `a < b < c` is `a < b and b < c`, with `b` evaluated once.
    fn chain(&mut self, left: Expr, rest: &[Node<'a>], links: &[Op], span: Span) -> Fallible<Expr> {
        let right = self.infer(&rest[0])?;
        if links.len() == 1 {
            return self.apply(links[0], vec![left, right], span);
        }
        let slot = self.bind("", right.ty);
        let middle = Expr { kind: Kind::Local(slot), ty: right.ty, span: right.span };
        let first = self.apply(links[0], vec![left, middle.clone()], span)?;
        let parts = [first, self.chain(middle, &rest[1..], &links[1..], span)?, truth(false, span)];
        let both = Expr { kind: Kind::If(parts.into()), ty: Type::BOOL, span };
        Ok(Expr { kind: Kind::Let(slot, [right, both].into()), ty: Type::BOOL, span })
    }

    fn apply(&mut self, op: Op, parts: Vec<Expr>, span: Span) -> Fallible<Expr> {
        use Op::*;
        const INT: Type = Type::INT;
        let any = self.unknowns.fresh();
        let list = any.list();
        // The last of the operands' types repeats.
        let (operands, ty): (&[Type], _) = match op {
            Equal | NotEqual => (&[any], Type::BOOL),
            In | NotIn => (&[any, list], Type::BOOL),
            Less | AtMost | Greater | AtLeast | IsPrime => (&[INT], Type::BOOL),
            Through | Below | PrimeFactors | Divisors | Digits => (&[INT], Type::INTS),
            Not => (&[Type::BOOL], Type::BOOL),
            Add => (&[any], any),
            Multiply => (&[], any),
            List => (&[any], list),
            Index => (&[list, INT], any),
            Slice | Tail | Stride | RemoveAt | Sorted | Reversed | Unique => (&[list, INT], list),
            Count | IndexOf => (&[list, any], INT),
            Runs | Counts => (&[list], Type::INTS),
            Differences | BitCounts => (&[Type::INTS], Type::INTS),
            GcdOf => (&[Type::INTS], INT),
            Replace => (&[list, INT, any], list),
            Len => (&[list], INT),
            Combinations => (&[list, INT], list.list()),
            Partitions => (&[INT], Type::INTS.list()),
            BitOr | BitXor | BitAnd | ShiftLeft | ShiftRight | Subtract | Divide | Remainder
            | Power | Negate | Invert | Abs | Min | Max | Gcd | Isqrt | Popcount | BitLength
            | TrailingZeros | NimMul | PrimeIndex => (&[INT], INT),
        };
        let overload = match (op, &parts[..]) {
            (Add, [first, _]) => Some(Overload::Addable(first.span, first.ty)),
            (Multiply, [a, b]) => Some(Overload::Product([(a.span, a.ty), (b.span, b.ty)], ty)),
            (Equal | NotEqual | In | NotIn | Sorted | Unique, [first, ..])
            | (Count | IndexOf | Runs | Counts, [first, ..]) => {
                Some(Overload::Comparable(first.span, first.ty))
            }
            _ => None,
        };
        overload.map_or(Ok(()), |overload| self.overload(overload))?;
        let repeated = operands.last().into_iter().cycle();
        for (part, &wanted) in parts.iter().zip(operands.iter().chain(repeated)) {
            self.demand(part.span, part.ty, wanted)?;
        }
        Ok(Expr { kind: Kind::Apply(op, parts), ty, span })
    }
}

/// Comparing two names takes the product of their lengths, so a very long one gets no suggestion.
fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    if name.len() > 100 { String::new() } else { grundy_input::did_you_mean(name, known) }
}

fn truth(value: bool, span: Span) -> Expr {
    Expr { kind: Kind::Const(Value::Bool(value)), ty: Type::BOOL, span }
}

fn arity<'n>(
    name: &Name,
    names: impl ExactSizeIterator<Item = &'n str>,
    given: &[Node],
    span: Span,
) -> Fault {
    let (count, given) = (names.len(), given.len());
    let usage = abridged(format!("{}({})", name.text, names.format(", ")));
    let plural = if count == 1 { "" } else { "s" };
    span.error(format!("`{usage}` takes {count} argument{plural}, not {given}"))
}
