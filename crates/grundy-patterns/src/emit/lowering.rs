//! Expressions that give positions, as ones that give their entries.
//!
//! Each becomes two: whether the position is one that a move may leave, and then its entry. The
//! functions of the result are the program's own, then each game's entry, then whether the mover wins
//! at once in each game, and then whether what each of the program's functions gives is legal.

use grundy_core::{ArgType, Error, Int, Result};
use grundy_lang::Value;
use grundy_lang::ir::{Base, Clause, Expr, Fold, Function, Game, Kind, Line, Op, Program, Type};

use super::job::{Entry, Job, Method};

const NO_SUM: &str =
    "a move splits, and a program adds up parts only by their values under normal play";

pub struct Lowering<'a>(pub &'a Job<'a>);

pub fn typed(kind: Kind, ty: Type) -> Expr {
    Expr { kind, ty, span: Default::default() }
}

pub fn number(number: impl Into<Int>) -> Expr {
    typed(Kind::Const(Value::Int(number.into())), Type::INT)
}

pub fn truth(truth: bool) -> Expr {
    typed(Kind::Const(Value::Bool(truth)), Type::BOOL)
}

pub fn apply(op: Op, parts: impl Into<Vec<Expr>>, ty: Type) -> Expr {
    typed(Kind::Apply(op, parts.into()), ty)
}

pub fn choice(test: Expr, yes: Expr, no: Expr) -> Expr {
    let ty = yes.ty;
    typed(Kind::If([test, yes, no].into()), ty)
}

pub fn both(a: Expr, b: Expr) -> Expr {
    match () {
        () if a.is(true) => b,
        () if b.is(true) => a,
        () => choice(a, b, truth(false)),
    }
}

pub fn types(game: &Game) -> Vec<Type> {
    game.form
        .args
        .iter()
        .map(|arg| if arg.1 == ArgType::List { Type::INTS } else { Type::INT })
        .collect()
}

impl Lowering<'_> {
    fn program(&self) -> &Program {
        self.0.program
    }

    /// The index of the function for a game's entry.
    pub fn entry_of(&self, game: usize) -> usize {
        self.program().defs.len() + game
    }

    /// All the functions, and last that of `start`. A table's has no body here, and nor has one that
    /// cannot be written, for which there is the reason.
    pub fn functions(&self) -> Vec<(Function, Option<Error>)> {
        let (Program { defs, games, start, .. }, mut all) = (self.program(), Vec::new());
        let mut add = |like: Function, body: Result<Expr>| {
            let failure = body.as_ref().err().cloned();
            all.push((Function { body: body.unwrap_or(number(0)), ..like }, failure));
        };
        let gives_position = |def: &Function| def.body.ty.base == Base::Position;
        let of_game = |game: &Game, prefix: &str| Function {
            name: format!("{prefix}{}", game.form.name),
            slots: game.slots.iter().cloned().chain(["mover".into()]).collect(),
            args: types(game),
            body: number(0),
        };
        defs.iter().for_each(|def| {
            add(
                def.clone(),
                if gives_position(def) { self.entry(&def.body) } else { Ok(def.body.clone()) },
            )
        });
        games.iter().for_each(|game| add(of_game(game, ""), Ok(number(0))));
        games.iter().for_each(|game| add(of_game(game, "wins_"), Ok(wins(game))));
        for def in defs {
            let body = if gives_position(def) { self.is_legal(&def.body) } else { Ok(truth(true)) };
            add(Function { name: format!("allows_{}", def.name), ..def.clone() }, body);
        }
        if let Some(start) = start {
            let body = self.entry(&start.body).and_then(|entry| match self.0.entry {
                Entry::Grundy { .. } if self.program().can_win_at_once() => {
                    Ok(choice(self.is_legal(&start.body)?, entry, number(-1)))
                }
                _ => Ok(entry),
            });
            add(start.clone(), body);
        }
        all
    }

    /// Whether a position has no negative number and, for a mex, no win at once.
    pub fn is_legal(&self, position: &Expr) -> Result<Expr> {
        let Program { defs, games, .. } = self.program();
        Ok(match &position.kind {
            Kind::Const(_) => truth(true),
            Kind::Component(game, args) => {
                let is_natural = |arg: &Expr| match arg.ty.depth {
                    0 => apply(Op::AtLeast, [arg.clone(), number(0)], Type::BOOL),
                    _ => {
                        let padded = apply(
                            Op::Add,
                            [arg.clone(), apply(Op::List, [number(0)], Type::INTS)],
                            Type::INTS,
                        );
                        let least = Kind::Each(
                            Fold::Min,
                            vec![Clause::For(usize::MAX, padded)],
                            typed(Kind::Local(usize::MAX), Type::INT).into(),
                        );
                        apply(Op::AtLeast, [typed(least, Type::INT), number(0)], Type::BOOL)
                    }
                };
                let all = args.iter().map(is_natural).fold(truth(true), both);
                match matches!(self.0.entry, Entry::Grundy { .. }) && games[*game].opening() > 0 {
                    true => {
                        let wins = typed(
                            Kind::Call(defs.len() + games.len() + game, args.clone()),
                            Type::BOOL,
                        );
                        both(all, apply(Op::Not, [wins], Type::BOOL))
                    }
                    false => all,
                }
            }
            Kind::Apply(Op::Add, parts) => {
                both(self.is_legal(&parts[0])?, self.is_legal(&parts[1])?)
            }
            Kind::Apply(Op::Multiply, parts) => {
                let (count, what) = copies(parts);
                choice(
                    apply(Op::Equal, [count.clone(), number(0)], Type::BOOL),
                    truth(true),
                    self.is_legal(what)?,
                )
            }
            Kind::If(parts) => {
                choice(parts[0].clone(), self.is_legal(&parts[1])?, self.is_legal(&parts[2])?)
            }
            Kind::Each(Fold::Sum, clauses, item) => typed(
                Kind::Each(Fold::All, clauses.clone(), self.is_legal(item)?.into()),
                Type::BOOL,
            ),
            Kind::Call(def, args) => {
                typed(Kind::Call(defs.len() + 2 * games.len() + def, args.clone()), Type::BOOL)
            }
            _ => return Err(named()),
        })
    }

    /// The entry of a legal position, with the first player to move.
    fn entry(&self, position: &Expr) -> Result<Expr> {
        self.entry_for(position, &number(self.0.first as u8))
    }

    /// The entry of a legal position. Where that matters, the `mover` is 0 for Left and 1 for Right.
    pub fn entry_for(&self, position: &Expr, mover: &Expr) -> Result<Expr> {
        let Job { entry, method, program, .. } = self.0;
        let (join, fold) = match entry {
            Entry::Grundy { .. } => (Ok(Op::BitXor), Fold::Xor),
            Entry::Number => (Ok(Op::Add), Fold::Sum),
            _ => (Err(Error::input(NO_SUM)), Fold::Sum),
        };
        let of = |part| self.entry_for(part, mover);
        Ok(match &position.kind {
            Kind::Const(_) => number(if let Entry::Outcome { is_misere } = entry {
                if *is_misere { 1 } else { -1 }
            } else {
                0
            }),
            Kind::Component(game, args) => typed(
                match *method {
                    Method::Formula(own) if own == Some(*game) => {
                        Kind::Call(program.defs.len() - 1, args.clone())
                    }
                    Method::Formula(_) => {
                        return Err(Error::input(
                            "the start has a game that the formula is not of",
                        ));
                    }
                    Method::Table => {
                        let args = args.iter().chain(self.has_mover().then_some(mover));
                        Kind::Component(self.entry_of(*game), args.cloned().collect())
                    }
                },
                Type::INT,
            ),
            Kind::Apply(Op::Add, parts) => {
                apply(join?, [of(&parts[0])?, of(&parts[1])?], Type::INT)
            }
            Kind::Apply(Op::Multiply, parts) => {
                let (count, what) = copies(parts);
                let count = if join? == Op::Add {
                    count.clone()
                } else {
                    apply(Op::Remainder, [count.clone(), number(2)], Type::INT)
                };
                let is_none = apply(Op::Equal, [count.clone(), number(0)], Type::BOOL);
                choice(
                    is_none,
                    number(0),
                    if fold == Fold::Sum {
                        apply(Op::Multiply, [count, of(what)?], Type::INT)
                    } else {
                        of(what)?
                    },
                )
            }
            Kind::If(parts) => choice(parts[0].clone(), of(&parts[1])?, of(&parts[2])?),
            Kind::Each(Fold::Sum, clauses, item) => join
                .and(of(item))
                .map(|item| typed(Kind::Each(fold, clauses.clone(), item.into()), Type::INT))?,
            Kind::Call(..) if self.has_mover() => {
                return Err(Error::input(
                    "a function that gives a position cannot be emitted for two sides",
                ));
            }
            Kind::Call(..) => Expr { ty: Type::INT, ..position.clone() },
            _ => return Err(named()),
        })
    }

    /// Whether a table's functions take the mover as one more argument.
    pub fn has_mover(&self) -> bool {
        self.program().has_sides() && self.0.entry != Entry::Number
    }
}

/// Whether the mover wins at once.
fn wins(game: &Game) -> Expr {
    game.lines[..game.opening()].iter().rfold(truth(false), |rest, line| match line {
        Line::Let(slot, value) => typed(Kind::Let(*slot, [value.clone(), rest].into()), Type::BOOL),
        Line::Wins(test) if rest.is(false) => test.clone(),
        Line::Wins(test) => choice(test.clone(), truth(true), rest),
        Line::Move(_) => rest,
    })
}

fn copies(parts: &[Expr]) -> (&Expr, &Expr) {
    if parts[0].ty == Type::INT { (&parts[0], &parts[1]) } else { (&parts[1], &parts[0]) }
}

fn named() -> Error {
    Error::input("a position that has a name, or is in a list, cannot be emitted")
}
