//! Expressions in each language. A list is a vector in C++ and Rust, and a tuple in Python.

use grundy_core::{Error, Int, Result};
use grundy_lang::Value;
use grundy_lang::ir::{Base, Clause, Expr, Fold, Kind, Op, Type};
use itertools::Itertools;

use super::Language::{Cpp, Python, Rust};
use super::level::{AND, ATOM, CHOICE, COMPARE, OR, PRODUCT, SUM, Written, logic};
use super::writer::{Writer, is_read, span};

impl Writer {
    /// An expression, whose value may be kept.
    pub fn owned(&mut self, expr: &Expr) -> Result<String> {
        self.tight(expr, CHOICE)
    }

    pub fn owned_tightly(&mut self, expr: &Expr) -> Result<String> {
        self.tight(expr, ATOM)
    }

    pub fn tight(&mut self, expr: &Expr, least: u8) -> Result<String> {
        let (text, level) = self.expr(expr)?;
        let is_borrowed = self.language == Rust && is_place(expr);
        Ok(if is_borrowed { text + ".to_vec()" } else { bracketed(text, level < least) })
    }

    /// An expression as an argument, which for a list is borrowed.
    pub fn borrowed(&mut self, expr: &Expr) -> Result<String> {
        let (text, level) = self.expr(expr)?;
        let is_owned = self.language == Rust && expr.ty.depth > 0 && !is_place(expr);
        Ok(if is_owned { format!("&{}", bracketed(text, level < ATOM)) } else { text })
    }

    /// A number that has the type of integers, even if it is made of literals alone.
    pub fn typed_number(&mut self, expr: &Expr, least: u8) -> Result<String> {
        Ok(match self.language {
            Rust if is_literal(expr) && expr.number().is_some() => {
                format!("({} as Int)", self.owned(expr)?)
            }
            Rust if is_literal(expr) => format!("({} + 0 as Int)", self.tight(expr, SUM)?),
            _ => self.tight(expr, least)?,
        })
    }

    pub fn call(&mut self, name: &str, args: &[Expr]) -> Result<Written> {
        let args: Vec<_> = args.iter().map(|arg| self.borrowed(arg)).try_collect()?;
        Ok((format!("{name}({})", args.join(", ")), ATOM))
    }

    fn help(&mut self, helper: &'static str, args: &[Expr]) -> Result<Written> {
        let name = self.helper(helper);
        self.call(name, args)
    }

    fn expr(&mut self, expr: &Expr) -> Result<Written> {
        let language = self.language;
        Ok(match &expr.kind {
            _ if expr.ty.base == Base::Position => {
                return Err(Error::input(
                    "a position that has a name, or is in a list, cannot be emitted",
                ));
            }
            Kind::Const(value) => return self.constant(value, expr),
            Kind::Local(slot) => (self.names.local(*slot).into(), ATOM),
            Kind::Param(index) => {
                self.params.insert(*index);
                let get = if language == Rust && self.has_variables { ".get()" } else { "" };
                (format!("{}{get}", self.names.params[*index]), ATOM)
            }
            Kind::Call(def, args) | Kind::Component(def, args) => {
                self.defs.insert(*def);
                self.call(&self.names.defs[*def].clone(), args)?
            }
            Kind::If(parts) => self.choice(parts)?,
            Kind::Let(slot, parts)
                if matches!(parts[0].kind, Kind::Local(_) | Kind::Const(_) | Kind::Param(_))
                    || !parts[1].reads(&[*slot]) =>
            {
                let mut body = parts[1].clone();
                body.substitute(*slot, &parts[0]);
                self.expr(&body)?
            }
            Kind::Let(slot, parts) => {
                let (scope, value) = (self.names.locals.len(), self.owned(&parts[0])?);
                let line = self.define(*slot, &parts[0])?;
                let (body, name) = (self.owned(&parts[1])?, self.names.local(*slot).to_owned());
                self.names.locals.truncate(scope);
                match language {
                    Python => (format!("(lambda {name}: {body})({value})"), ATOM),
                    _ => self.block(vec![line], &body, expr.ty),
                }
            }
            Kind::Each(fold, clauses, item) => self.fold(*fold, clauses, item, expr)?,
            Kind::Apply(op, parts)
                if expr.ty.depth > 0 || parts.iter().any(|it| it.ty.depth > 0) =>
            {
                self.of_lists(*op, parts, expr)?
            }
            Kind::Apply(op, parts) => self.of_numbers(*op, parts)?,
        })
    }

    fn constant(&mut self, value: &Value, like: &Expr) -> Result<Written> {
        let (language, part) =
            (self.language, |value, ty| Expr { kind: Kind::Const(value), ty, span: like.span });
        Ok(match value {
            Value::Bool(truth) if language == Python => {
                (if *truth { "True" } else { "False" }.into(), ATOM)
            }
            Value::Int(number) if language != Python && i64::try_from(number).is_err() => {
                let (base, why) = (
                    10i128.pow(18),
                    "a number is too large for 128 bits, and only Python has room for it",
                );
                match i128::try_from(number)
                    .ok()
                    .filter(|it| self.is_wide && it.abs() / base < base)
                {
                    Some(number) if language == Cpp => {
                        (format!("(Int){} * {base} + {}", number / base, number % base), SUM)
                    }
                    Some(number) => (number.to_string(), SUM),
                    None => return Err(Error::input(why)),
                }
            }
            Value::Int(number) if *number < Int::ZERO => (number.to_string(), SUM),
            Value::Int(_) | Value::Bool(_) => (value.to_string(), ATOM),
            Value::Range(ends) => self.help(
                "between",
                &ends.each_ref().map(|end| part(Value::Int(end.clone()), Type::INT)),
            )?,
            _ => self.of_lists(
                Op::List,
                &value.entries().map(|it| part(it, like.ty.entry())).collect_vec(),
                like,
            )?,
        })
    }

    fn choice(&mut self, parts: &[Expr; 3]) -> Result<Written> {
        let language = self.language;
        let Some((level, other)) = logic(parts) else {
            let [test, yes, no] = [0, 1, 2].map(|at| self.tight(&parts[at], OR));
            let (test, yes, no) = (test?, yes?, no?);
            let (cpp, python) =
                (format!("{test} ? {yes} : {no}"), format!("{yes} if {test} else {no}"));
            return Ok((
                language.pick([cpp, python, format!("if {test} {{ {yes} }} else {{ {no} }}")]),
                CHOICE,
            ));
        };
        // Compilers ask for brackets around an `and` within an `or`.
        let mut operand = |expr| {
            let (text, own) = self.expr(expr)?;
            Ok::<_, Error>(bracketed(text, own != level && own <= AND))
        };
        let [or, and] = language.pick([["||", "&&"], ["or", "and"], ["||", "&&"]]);
        let mark = if level == AND { and } else { or };
        Ok((format!("{} {mark} {}", operand(&parts[0])?, operand(other)?), level))
    }

    /// Statements and then a value, as one expression of C++ or Rust.
    fn block(&mut self, lines: Vec<String>, last: &str, ty: Type) -> Written {
        let (lines, ty) = (lines.iter().map(|line| line.trim()).join(" "), self.ty(ty));
        match self.language {
            Cpp => (format!("[&]() -> {ty} {{ {lines} return {last}; }}()"), ATOM),
            _ => (format!("(|| -> {ty} {{ {lines} {last} }})()"), ATOM),
        }
    }

    fn fold(
        &mut self,
        fold: Fold,
        clauses: &[Clause],
        item: &Expr,
        whole: &Expr,
    ) -> Result<Written> {
        let (language, scope) = (self.language, self.names.locals.len());
        let helper = match fold {
            Fold::Sum => "sum_of",
            Fold::Xor => "xor_of",
            Fold::Min => "least",
            Fold::Max => "greatest",
            _ => "",
        };
        if let ([Clause::For(slot, list)], Kind::Local(own)) = (clauses, &item.kind)
            && slot == own
            && !helper.is_empty()
        {
            return self.help(helper, std::slice::from_ref(list));
        } else if language == Python {
            let name = if helper.is_empty() {
                fold.name().unwrap_or("tuple")
            } else {
                self.helper(helper)
            };
            let generator = self.generator(clauses, item)?;
            self.names.locals.truncate(scope);
            return Ok((format!("{name}({generator})"), ATOM));
        } else if matches!(fold, Fold::Min | Fold::Max) {
            let kind = Kind::Each(Fold::List, clauses.into(), item.clone().into());
            return self.help(helper, &[Expr { kind, ty: Type::INTS, span: whole.span }]);
        }
        let (is_all, _) = (fold == Fold::All, self.ty(whole.ty));
        let mut lines = self.each(clauses, &[item], &mut |this| {
            Ok(match fold {
                Fold::Any => language.on("if", &this.owned(item)?, vec![language.give("true")]),
                Fold::All => language.on(
                    "if",
                    &format!("!{}", this.tight(item, ATOM)?),
                    vec![language.give("false")],
                ),
                Fold::List => vec![language.push("all_", &this.owned(item)?)],
                _ => vec![format!(
                    "all_ {}= {};",
                    if fold == Fold::Sum { '+' } else { '^' },
                    this.owned(item)?
                )],
            })
        })?;
        self.names.locals.truncate(scope);
        match fold {
            Fold::Any | Fold::All => return Ok(self.block(lines, &is_all.to_string(), whole.ty)),
            Fold::List => lines.insert(0, language.empty_list("all_", whole.ty)),
            _ => lines.insert(0, language.variable("all_", whole.ty, "0")),
        }
        Ok(self.block(lines, "all_", whole.ty))
    }

    /// A generator of Python, which must open with a `for`.
    fn generator(&mut self, clauses: &[Clause], item: &Expr) -> Result<String> {
        let mut words = Vec::new();
        for (at, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::For(slot, list) if span(list).is_some() => {
                    words.push(self.loop_head(*slot, list)?)
                }
                Clause::For(slot, list) => {
                    let list = self.tight(list, OR)?;
                    words.push(format!("for {} in {list}", self.bind(*slot)));
                }
                Clause::If(test) => {
                    words.extend(words.is_empty().then(|| "for _ in [0]".into()));
                    words.push(format!("if {}", self.tight(test, OR)?));
                }
                Clause::Let(slot, _)
                    if !words.is_empty() && !is_read(*slot, &clauses[at + 1..], &[item]) => {}
                Clause::Let(slot, value) => {
                    let value = self.owned(value)?;
                    words.push(format!("for {} in [{value}]", self.bind(*slot)));
                }
            }
        }
        Ok(format!("{} {}", self.tight(item, OR)?, words.join(" ")))
    }

    fn of_numbers(&mut self, op: Op, parts: &[Expr]) -> Result<Written> {
        let language = self.language;
        let is_floored = language != Python && !parts.iter().all(|part| self.is_natural(part));
        let level = match (op, parts) {
            (Op::Not, [a]) if language == Python => {
                return Ok((format!("not {}", self.tight(a, COMPARE)?), AND));
            }
            (Op::Not, [a]) => return Ok((format!("!{}", self.tight(a, ATOM)?), AND)),
            (Op::Negate, [a]) => return Ok((format!("-{}", self.tight(a, ATOM)?), SUM)),
            (Op::Invert, [a]) => {
                return Ok((
                    format!("{}{}", language.pick(["~", "~", "!"]), self.tight(a, ATOM)?),
                    SUM,
                ));
            }
            (Op::Power, [a, b]) if language == Python => {
                return Ok((
                    format!("{} ** {}", self.tight(a, ATOM)?, self.tight(b, ATOM)?),
                    PRODUCT,
                ));
            }
            (Op::Power, _) => return self.help("power", parts),
            (Op::Divide, _) if is_floored => return self.help("floor_div", parts),
            (Op::Remainder, _) if is_floored => return self.help("floor_mod", parts),
            // C++ leaves that undefined for a negative number.
            (Op::ShiftLeft, [a, b]) if language == Cpp && !self.is_natural(a) => {
                return Ok((
                    format!("{} * ((Int)1 << {})", self.tight(a, PRODUCT)?, self.tight(b, ATOM)?),
                    PRODUCT,
                ));
            }
            (Op::Equal | Op::NotEqual | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast, _) => {
                COMPARE
            }
            (Op::Add | Op::Subtract, _) => SUM,
            (Op::Multiply | Op::Divide | Op::Remainder, _) => PRODUCT,
            (Op::BitAnd | Op::BitOr | Op::BitXor | Op::ShiftLeft | Op::ShiftRight, _) => CHOICE,
            // Only `min`, `max` and `gcd` have more than two operands, and are nested.
            (_, [first @ .., last]) if first.len() > 1 => {
                let first = Expr { kind: Kind::Apply(op, first.into()), ..last.clone() };
                return self.of_numbers(op, &[first, last.clone()]);
            }
            _ => return self.help(op.name().ok_or_else(beyond)?, parts),
        };
        let mark = op.mark().ok_or_else(beyond)?.0;
        let mark = if op == Op::Divide { language.pick([mark, "//", mark]) } else { mark };
        let (left, right) = match level {
            CHOICE => (ATOM, ATOM),
            COMPARE => (SUM, SUM),
            _ => (level, level + 1),
        };
        // Literals alone would be worked out in 32 bits.
        let is_shift = matches!(op, Op::ShiftLeft | Op::ShiftRight);
        let is_narrow = is_literal(&parts[0]) && (is_shift || is_literal(&parts[1]));
        let left = match language {
            Cpp if is_narrow => format!("(Int){}", self.tight(&parts[0], ATOM)?),
            Rust if is_narrow => self.typed_number(&parts[0], left)?,
            _ => self.tight(&parts[0], left)?,
        };
        Ok((format!("{left} {mark} {}", self.tight(&parts[1], right)?), level))
    }

    fn of_lists(&mut self, op: Op, parts: &[Expr], whole: &Expr) -> Result<Written> {
        let language = self.language;
        let one = Expr { kind: Kind::Const(Value::Int(Int::ONE)), ty: Type::INT, span: whole.span };
        let typed =
            |op, parts: Vec<Expr>, ty| Expr { kind: Kind::Apply(op, parts), ty, span: whole.span };
        if let Some((helper, args)) = without_list(op, parts) {
            return self.help(helper, args);
        }
        Ok(match (op, parts) {
            (Op::List, _) => {
                let entry = |part: &Expr| {
                    if language == Rust {
                        self.typed_number(part, CHOICE)
                    } else {
                        self.owned(part)
                    }
                };
                let first: Vec<_> = parts.iter().take(1).map(entry).try_collect()?;
                let others: Vec<_> =
                    parts.iter().skip(1).map(|part| self.owned(part)).try_collect()?;
                let (entries, ty) = ([first, others].concat().join(", "), self.ty(whole.ty));
                let rust = if parts.is_empty() {
                    format!("<{ty}>::new()")
                } else {
                    format!("vec![{entries}]")
                };
                // With one list in braces, C++ might copy that.
                let cpp = if parts.len() == 1 {
                    format!("{ty}(1, {entries})")
                } else {
                    format!("{ty}{{{entries}}}")
                };
                (
                    language.pick([
                        cpp,
                        format!("({entries}{})", if parts.len() == 1 { "," } else { "" }),
                        rust,
                    ]),
                    ATOM,
                )
            }
            (Op::Index, _) if let Some(entry) = self.look_up(whole)? => (entry, ATOM),
            (Op::Index, [list, index]) if language == Python => {
                (format!("{}[{}]", self.tight(list, ATOM)?, self.owned(index)?), ATOM)
            }
            (Op::Index, _) if language == Rust && whole.ty.depth == 0 => {
                (format!("*{}", self.help("at", parts)?.0), PRODUCT)
            }
            (Op::Index, _) if language == Rust => (self.help("at", parts)?.0 + ".as_slice()", ATOM),
            (Op::Index, _) => self.help("at", parts)?,
            (Op::NotIn, _) => {
                self.of_numbers(Op::Not, &[typed(Op::In, parts.into(), Type::BOOL)])?
            }
            (Op::In, [entry, list]) if let Some(([first, last], is_closed)) = span(list) => {
                let test =
                    |op, a: &Expr, b: &Expr| typed(op, vec![a.clone(), b.clone()], Type::BOOL);
                let no = Expr { kind: Kind::Const(Value::Bool(false)), ..whole.clone() };
                self.choice(&[
                    test(Op::AtMost, first, entry),
                    test(if is_closed { Op::AtMost } else { Op::Less }, entry, last),
                    no,
                ])?
            }
            (Op::In, [entry, list]) if language == Python => {
                (format!("{} in {}", self.tight(entry, SUM)?, self.tight(list, SUM)?), COMPARE)
            }
            (Op::In, [entry, list]) if entry.ty == Type::INT && table_sides(list).is_some() => {
                let (table, entry) =
                    (self.table(list)?, self.tight(entry, language.pick([CHOICE, CHOICE, ATOM]))?);
                let text = if language == Cpp {
                    format!("{}({entry}, {table})", self.helper("among"))
                } else {
                    format!("{table}.contains(&{entry})")
                };
                (text, ATOM)
            }
            (Op::In, [entry, list]) => self.with_entry("has", std::slice::from_ref(list), entry)?,
            (Op::Count | Op::IndexOf | Op::Replace, [first @ .., entry]) => {
                self.with_entry(op.name().ok_or_else(beyond)?, first, entry)?
            }
            (Op::Equal | Op::NotEqual, [a, b]) => {
                let mark = if op == Op::Equal { "==" } else { "!=" };
                (format!("{} {mark} {}", self.tight(a, SUM)?, self.tight(b, SUM)?), COMPARE)
            }
            (Op::Below, _) => self.help("between", parts)?,
            (Op::Through, [first, last]) => self.help(
                "between",
                &[first.clone(), typed(Op::Add, vec![last.clone(), one], Type::INT)],
            )?,
            (Op::Add | Op::Multiply, [a, b]) if language == Python => {
                let (mark, level) = if op == Op::Add { ('+', SUM) } else { ('*', PRODUCT) };
                (format!("{} {mark} {}", self.tight(a, level)?, self.tight(b, level + 1)?), level)
            }
            (Op::Add, _) => self.help("joined", parts)?,
            (Op::Multiply, [a, b]) if a.ty.depth == 0 => {
                self.help("repeated", &[b.clone(), a.clone()])?
            }
            (Op::Multiply, _) => self.help("repeated", parts)?,
            (Op::Slice | Op::Tail | Op::Stride, [list, ends @ ..]) if language == Python => {
                let (list, ends): (_, Vec<_>) = (
                    self.tight(list, ATOM)?,
                    ends.iter().map(|it| self.tight(it, OR)).try_collect()?,
                );
                let inside = ends.join(if op == Op::Stride { "::" } else { ":" });
                (format!("{list}[{inside}{}]", if op == Op::Tail { ":" } else { "" }), ATOM)
            }
            (Op::Slice, _) => self.help("slice", parts)?,
            (Op::Tail, _) => self.help("stride", &[parts, &[one]].concat())?,
            (Op::Stride, _) => self.help("stride", parts)?,
            (Op::GcdOf, _) => self.help("gcd_of", parts)?,
            _ => self.help(op.name().ok_or_else(beyond)?, parts)?,
        })
    }

    /// A call whose last argument is an entry, which is passed by value.
    fn with_entry(
        &mut self,
        helper: &'static str,
        first: &[Expr],
        entry: &Expr,
    ) -> Result<Written> {
        let call = self.help(helper, first)?.0;
        Ok((format!("{}, {})", &call[..call.len() - 1], self.owned(entry)?), ATOM))
    }

    /// An entry of a table of literals, which is then an array that is made once.
    fn look_up(&mut self, entry: &Expr) -> Result<Option<String>> {
        let (language, mut table, mut indexes) = (self.language, entry, Vec::new());
        while let Kind::Apply(Op::Index, parts) = &table.kind {
            indexes.insert(0, &parts[1]);
            table = &parts[0];
        }
        let is_plain = entry.ty == Type::INT && indexes.iter().all(|index| self.is_natural(index));
        let Some(sides) = table_sides(table).filter(|_| is_plain) else { return Ok(None) };
        let (table, least) = (self.table(table)?, language.pick([CHOICE, CHOICE, ATOM]));
        let indexes: Vec<_> =
            indexes.into_iter().map(|index| self.tight(index, least)).try_collect()?;
        if language != Cpp {
            let cast = language.pick(["", "", " as usize"]);
            return Ok(Some(
                table + &indexes.iter().map(|index| format!("[{index}{cast}]")).join(""),
            ));
        }
        let names = || (1..=indexes.len()).map(|count| "i".repeat(count));
        let (args, at) = (names().map(|it| format!("int {it}")).join(", "), names().join("]["));
        let sides = sides.iter().join("][");
        Ok(Some(format!(
            "[]({args}) {{ static const Int t[{sides}] = {table}; return t[{at}]; }}({})",
            indexes.join(", ")
        )))
    }

    fn table(&mut self, list: &Expr) -> Result<String> {
        let [open, close] = self.language.pick([["{", "}"], ["[", "]"], ["[", "]"]]);
        let suffix = if self.language == Rust && list.ty.depth == 1 { " as Int" } else { "" };
        let entry = |it: &Expr| if it.ty.depth > 0 { self.table(it) } else { self.owned(it) };
        let entries: Vec<_> = list.parts().into_iter().map(entry).try_collect()?;
        Ok(format!("{open}{}{suffix}{close}", entries.join(", ")))
    }

    /// Whether a number, or every entry of a list, is sure not to be negative.
    pub fn is_natural(&self, expr: &Expr) -> bool {
        let all = |parts: &[Expr]| parts.iter().all(|part| self.is_natural(part));
        match &expr.kind {
            Kind::Const(value) => !value.to_string().contains('-'),
            Kind::Local(slot) => self.naturals.contains(slot),
            Kind::If(parts) => all(&parts[1..]),
            Kind::Apply(op, parts) => match op {
                Op::Subtract | Op::Negate | Op::Invert | Op::Differences => false,
                Op::Max | Op::BitAnd => parts.iter().any(|part| self.is_natural(part)),
                Op::Remainder => all(&parts[1..]),
                Op::Through
                | Op::Below
                | Op::Index
                | Op::Slice
                | Op::Tail
                | Op::Stride
                | Op::RemoveAt
                | Op::ShiftLeft
                | Op::ShiftRight
                | Op::Power
                | Op::Combinations => all(&parts[..1]),
                Op::Replace => all(&parts[..1]) && all(&parts[2..]),
                Op::Add
                | Op::Multiply
                | Op::Divide
                | Op::BitOr
                | Op::BitXor
                | Op::Min
                | Op::List
                | Op::Sorted
                | Op::Reversed
                | Op::Unique => all(parts),
                _ => true,
            },
            _ => false,
        }
    }
}

/// Whether a list is written as a reference to one that is there already.
fn is_place(expr: &Expr) -> bool {
    expr.ty.depth > 0
        && matches!(expr.kind, Kind::Local(_) | Kind::Param(_) | Kind::Apply(Op::Index, _))
}

/// Whether a number may get no type from any variable or call in it.
fn is_literal(expr: &Expr) -> bool {
    expr.ty == Type::INT
        && match &expr.kind {
            Kind::Const(_) => true,
            Kind::If(parts) => parts[1..].iter().all(is_literal),
            Kind::Apply(Op::Negate | Op::Invert, parts) => is_literal(&parts[0]),
            _ => false,
        }
}

/// The sides of a box of literal integers that is not empty.
fn table_sides(list: &Expr) -> Option<Vec<usize>> {
    match &list.kind {
        Kind::Apply(Op::List, entries) => {
            let inner = entries.iter().map(table_sides).all_equal_value().ok()??;
            Some([vec![entries.len()], inner].concat())
        }
        Kind::If(_) => None,
        _ => is_literal(list).then(Vec::new),
    }
}

/// The helper for a list of factors or divisors that is only counted, or whose first is taken.
fn without_list(op: Op, parts: &[Expr]) -> Option<(&'static str, &[Expr])> {
    Some(match (op, &parts.first()?.kind) {
        (Op::Index, Kind::Apply(Op::PrimeFactors, args)) if parts[1].number()?.is_zero() => {
            ("least_factor", args)
        }
        (Op::Len, Kind::Apply(Op::PrimeFactors, args)) => ("count_factors", args),
        (Op::Len, Kind::Apply(Op::Divisors, args)) => ("count_divisors", args),
        (Op::Len, Kind::Apply(Op::Unique, list)) => match &list[0].kind {
            Kind::Apply(Op::PrimeFactors, args) => ("count_primes", args),
            _ => return None,
        },
        _ => return None,
    })
}

fn bracketed(text: String, is_needed: bool) -> String {
    if is_needed { format!("({text})") } else { text }
}

fn beyond() -> Error {
    Error::input("the formula uses something that cannot be emitted")
}
