//! A game's lines, as a function that works out each position once.

use grundy_core::{Result, Side, Winner};
use grundy_lang::ir::{Clause, Expr, Function, Game, Kind, Line, Op, Rule, Type};
use itertools::Itertools;

use super::Language;
use super::job::Entry;
use super::lowering::{Lowering, apply, both, choice, number, truth, typed};
use super::syntax::Lines;
use super::writer::{Writer, is_read};

/// Beyond any number that a table holds, and yet with room to spare.
pub const FAR: i64 = 1 << 61;

/// A rule as its clauses, and the entry that each way through them gives.
pub struct Lowered {
    pub clauses: Vec<Clause>,
    pub entry: Expr,
}

impl Lowering<'_> {
    pub fn rule(&self, game: &Game, rule: &Rule) -> Result<Lowered> {
        let (mover, mut clauses) =
            (typed(Kind::Local(game.slots.len()), Type::INT), rule.clauses.clone());
        if let Some(side) = rule.side.filter(|_| self.has_mover()) {
            clauses.insert(
                0,
                Clause::If(apply(Op::Equal, [mover.clone(), number(side as u8)], Type::BOOL)),
            );
        }
        clauses.push(Clause::If(self.is_legal(&rule.result)?));
        let (other, gain) =
            (apply(Op::Subtract, [number(1), mover.clone()], Type::INT), rule.gain.clone());
        let lead = |again: bool| -> Result<Expr> {
            let next = self.entry_for(&rule.result, if again { &mover } else { &other })?;
            Ok(match (&gain, again) {
                (None, true) => next,
                (None, false) => apply(Op::Negate, [next], Type::INT),
                (Some(gain), _) => apply(
                    if again { Op::Add } else { Op::Subtract },
                    [gain.clone(), next],
                    Type::INT,
                ),
            })
        };
        let entry = match (self.0.entry, &rule.again) {
            (Entry::Grundy { .. } | Entry::Number, _) => self.entry_for(&rule.result, &mover)?,
            (_, None) => lead(false)?,
            (_, Some(again)) if again.is(true) => lead(true)?,
            (_, Some(again)) => choice(again.clone(), lead(true)?, lead(false)?),
        };
        Ok(Lowered { clauses, entry })
    }
}

impl Writer {
    pub fn table_function(
        &mut self,
        lowering: &Lowering,
        index: usize,
        like: &Function,
    ) -> Result<Lines> {
        let (language, game, entry) =
            (self.language, &lowering.0.program.games[index], lowering.0.entry);
        let (mut args, mover) = (self.enter(like, true, |_| true), game.slots.len());
        args.extend(lowering.has_mover().then(|| language.typed(&self.bind(mover), Type::INT)));
        let key = self.key(like)?;
        let ending = match (entry, &game.ends_with) {
            (Entry::Outcome { is_misere }, _) => number(if is_misere { 1 } else { -1 }),
            (_, None) => number(0),
            (_, Some(points)) => {
                let is_left =
                    apply(Op::Equal, [typed(Kind::Local(mover), Type::INT), number(0)], Type::BOOL);
                choice(is_left, points.clone(), apply(Op::Negate, [points.clone()], Type::INT))
            }
        };
        let mut body = match entry {
            Entry::Grundy { .. } => vec![language.empty_list("options_", Type::INTS)],
            Entry::Number => [("low_", -FAR), ("high_", FAR)]
                .map(|it| language.variable(it.0, Type::INT, &it.1.to_string()))
                .into(),
            _ => vec![language.variable("best_", Type::INT, self.helper("UNKNOWN"))],
        };
        body.extend(self.game_lines(lowering, game, &ending)?);
        let last = match entry {
            Entry::Grundy { .. } => {
                format!("{}({}options_)", self.helper("mex"), language.pick(["", "", "&"]))
            }
            Entry::Number => format!("{}(low_, high_)", self.helper("simplest")),
            _ => {
                let ending = language.give(&self.owned(&ending)?);
                body.extend(language.on("if", "best_ == UNKNOWN", vec![ending]));
                "best_".into()
            }
        };
        body.push(if language == Language::Rust { last } else { language.give(&last) });
        let (name, remember) =
            (self.names.defs[lowering.entry_of(index)].clone(), self.helper("remember"));
        let table = match lowering.has_mover() {
            true => format!("{} + {}", 2 * index, self.names.local(mover)),
            false => (2 * index).to_string(),
        };
        let head = match language {
            Language::Python => {
                // A call that spreads a tuple would take the machine's stack, which deep play overflows.
                let slots = (0..like.args.len()).chain(lowering.has_mover().then_some(mover));
                let names = slots.map(|slot| self.names.local(slot)).join(", ");
                body.insert(0, format!("[{names}] = position_"));
                let own = language.function(&name, &["position_".into()], Some(Type::INT), body);
                return Ok([vec![format!("@{remember}")], own].concat());
            }
            Language::Cpp => format!("return {remember}({table}, {key}, [&]() -> Int"),
            Language::Rust => {
                format!("{remember}({table}, {key}, {}, || -> Int", !game.is_numeric())
            }
        };
        let mut call = language.nest(head, body);
        call.last_mut().into_iter().for_each(|line| *line += language.pick([");", "", ")"]));
        Ok(language.function(&name, &args, Some(Type::INT), call))
    }

    /// The numbers of a position, each list after its length.
    fn key(&mut self, like: &Function) -> Result<String> {
        let args = like
            .args
            .iter()
            .enumerate()
            .map(|(slot, &ty)| typed(Kind::Local(slot), ty))
            .collect_vec();
        if self.language == Language::Python || like.args.iter().all(|ty| ty.depth == 0) {
            let numbers = (0..args.len()).map(|slot| self.names.local(slot)).join(", ");
            return Ok(self.language.pick([
                format!("{{{numbers}}}"),
                String::new(),
                format!("&[{numbers}]"),
            ]));
        }
        let heads = args.iter().map(|arg| {
            if arg.ty.depth > 0 { apply(Op::Len, [arg.clone()], Type::INT) } else { arg.clone() }
        });
        let heads = apply(Op::List, heads.collect_vec(), Type::INTS);
        let lists = args.into_iter().filter(|arg| arg.ty.depth > 0);
        self.borrowed(&lists.fold(heads, |key, list| apply(Op::Add, [key, list], Type::INTS)))
    }

    fn game_lines(&mut self, lowering: &Lowering, game: &Game, ending: &Expr) -> Result<Lines> {
        let (language, entry, mut lines) = (self.language, lowering.0.entry, Vec::new());
        let rules: Vec<_> = game.rules().map(|rule| lowering.rule(game, rule)).try_collect()?;
        let mut lowered = rules.iter();
        for (at, line) in game.lines.iter().enumerate() {
            let (test, result) = match line {
                Line::Move(rule) => {
                    let Some(Lowered { clauses, entry: own }) = lowered.next() else { continue };
                    lines.extend(self.rule(
                        clauses,
                        &mut |this| this.count_option(entry, rule.side, own),
                        own,
                    )?);
                    continue;
                }
                Line::Wins(test) => {
                    (test.clone(), if let Entry::Grundy { .. } = entry { -1 } else { 1 })
                }
                Line::Let(slot, value) => {
                    let end = game.ends.iter().find(|end| end.slot == *slot);
                    if end.is_some() || is_needed(game, at, lowered.clone(), ending) {
                        lines.push(self.define(*slot, value)?);
                    }
                    let Some(end) = end else { continue };
                    (
                        typed(Kind::Local(*slot), Type::BOOL),
                        if end.winner == Winner::Draw { 0 } else { -1 },
                    )
                }
            };
            lines.extend(language.on(
                "if",
                &self.owned(&test)?,
                vec![language.give(&result.to_string())],
            ));
        }
        Ok(lines)
    }

    /// A rule, whose last clause is left with only the tests of legality that may fail.
    fn rule(
        &mut self,
        clauses: &[Clause],
        body: super::writer::Body,
        entry: &Expr,
    ) -> Result<Lines> {
        let [clauses @ .., legal] = clauses else { return body(self) };
        self.each(clauses, &[entry, legal.expr()], &mut |this| match this.in_doubt(legal.expr()) {
            test if test.is(true) => body(this),
            test => Ok(this.language.on("if", &this.owned(&test)?, body(this)?)),
        })
    }

    fn in_doubt(&self, test: &Expr) -> Expr {
        match &test.kind {
            Kind::If(parts) if parts[2].is(false) => {
                both(self.in_doubt(&parts[0]), self.in_doubt(&parts[1]))
            }
            Kind::Apply(Op::AtLeast, parts) if parts[1].number().is_some_and(|it| it.is_zero()) => {
                let number = if let Kind::Each(_, list, _) = &parts[0].kind {
                    list[0].expr()
                } else {
                    &parts[0]
                };
                let is_padded = !matches!(&parts[0].kind, Kind::Each(_, list, _) if list[0].slot() != Some(usize::MAX));
                if is_padded && self.is_natural(number) { truth(true) } else { test.clone() }
            }
            _ => test.clone(),
        }
    }

    fn count_option(&mut self, kind: Entry, side: Option<Side>, entry: &Expr) -> Result<Lines> {
        let (language, entry) = (self.language, self.owned(entry)?);
        let mut keep = |name: &str, helper| {
            language.statement(format!("{name} = {}({name}, {entry})", self.helper(helper)))
        };
        Ok(match kind {
            Entry::Grundy { .. } => vec![language.push("options_", &entry)],
            Entry::Number => {
                let bounds = [(Side::Right, "low_", "max"), (Side::Left, "high_", "min")];
                bounds
                    .into_iter()
                    .filter(|it| side != Some(it.0))
                    .map(|it| keep(it.1, it.2))
                    .collect()
            }
            Entry::Score => vec![keep("best_", "max")],
            _ => [
                vec![keep("best_", "max")],
                language.on("if", "best_ == 1", vec![language.give("1")]),
            ]
            .concat(),
        })
    }
}

/// Whether anything that is written reads the `let` on a line.
fn is_needed<'a>(
    game: &'a Game,
    line: usize,
    rules: impl Iterator<Item = &'a Lowered>,
    ending: &Expr,
) -> bool {
    let Line::Let(slot, _) = game.lines[line] else { return false };
    let later = game.lines[line + 1..].iter().filter_map(|line| match line {
        Line::Let(own, value) if game.ends.iter().all(|end| end.slot != *own) => {
            Some(Clause::Let(*own, value.clone()))
        }
        Line::Let(_, test) | Line::Wins(test) => Some(Clause::If(test.clone())),
        Line::Move(_) => None,
    });
    let whole = |it: &Lowered| {
        typed(
            Kind::Each(grundy_lang::ir::Fold::List, it.clauses.clone(), it.entry.clone().into()),
            Type::INTS,
        )
    };
    let rules = rules.map(whole).collect_vec();
    is_read(slot, &later.collect_vec(), &rules.iter().chain([ending]).collect_vec())
}
