//! From the syntax tree to the IR: names are resolved, and types inferred and checked.

mod checker;
mod endings;
mod expression;
mod given;
mod rewards;
mod types;

use std::collections::BTreeSet;
use std::sync::Arc;

use grundy_core::{ArgType, Budget, Error, Form, Winner, abridged};

use crate::ir::{Clause, End, Function, Game, Given, Line, Program, Rule, Type};
use crate::source::{Fallible, Source, Span};
use crate::syntax::tree::{self, Head, Item, Name, Node};
use checker::{Checker, Declared};

pub(crate) fn check(source: &Arc<Source>, items: &[Item], budget: &Budget) -> Fallible<Program> {
    let mut checker = Checker::new(budget);
    let declared = checker.declare(items)?;
    let (params, defs, games, start, play, given_start, given_params, alphabet) =
        Default::default();
    let source = source.clone();
    let mut program =
        Program { source, play, params, defs, games, start, given_start, given_params, alphabet };
    let (mut has_play, mut wins) = (false, None);
    let start =
        items.iter().position(|item| matches!(item, Item::Start(..))).map(|at| &declared[at]);
    for (item, declared) in items.iter().zip(&declared) {
        checker.enter(declared);
        match item {
            Item::Play(name) if std::mem::replace(&mut has_play, true) => {
                return name.span.fail("the file has a `play` line already");
            }
            Item::Play(Name { text, span }) => {
                program.play = text.parse().map_err(|error: Error| span.error(error.to_string()))?
            }
            Item::Param(name, body) => program.params.push(checker.function(name, declared, body)?),
            Item::Def(head, body) => {
                program.defs.push(checker.function(&head.name, declared, body)?)
            }
            Item::Start(head, _) if program.start.is_some() => {
                return head.name.span.fail("the file has a `start` line already");
            }
            Item::Start(head, body) => {
                program.start = Some(checker.function(&head.name, declared, body)?)
            }
            Item::Given(_, condition) => checker.given(condition, start, &mut program)?,
            Item::Game(head, lines) => program.games.push(checker.game(head, lines, &mut wins)?),
        }
    }
    checker.settle_overloads()?;
    program.roots_mut().into_iter().try_for_each(|root| checker.settle(root))?;
    for ty in program.defs.iter_mut().flat_map(|def| &mut def.args) {
        *ty = checker.unknowns.settle(*ty);
    }
    let mut defaults = program.params.iter().map(|param| &param.body);
    if let Some(default) = defaults.find(|default| default.ty.base == Type::POSITION.base) {
        return default.span.fail("a parameter cannot be a position; use `def` or `start`");
    }
    rewards::admit(&program)?;
    endings::lower(&mut program, wins)?;
    program.alphabet = checker.alphabet.into_iter().collect();
    Ok(program)
}

impl<'a> Checker<'a> {
    /// Gives every item its types first, so that items may refer to later ones.
    fn declare(&mut self, items: &[Item<'a>]) -> Fallible<Vec<Declared<'a>>> {
        let (mut all, mut counts) = (Vec::new(), [0; 4]);
        for (item, declaration) in items.iter().enumerate() {
            let (kind, name, args) = match declaration {
                Item::Param(name, _) => (0, name, &[][..]),
                Item::Def(head, _) => (1, &head.name, &head.args[..]),
                Item::Game(head, _) => (2, &head.name, &head.args[..]),
                Item::Start(head, _) => (3, &head.name, &head.args[..]),
                Item::Play(name) | Item::Given(name, _) => (3, name, &[][..]),
            };
            self.budget.spend(64 * (1 + args.len()))?;
            let mut seen = BTreeSet::new();
            if let Some((name, _)) = args.iter().find(|(name, _)| !seen.insert(name.text)) {
                let message = format!("there are two arguments `{}`", abridged(name.text));
                return name.span.fail(message);
            }
            let mut typed = |&(name, is_list): &(Name<'a>, bool)| {
                let entry = if kind == 1 { self.unknowns.fresh() } else { Type::INT };
                (name.text, if is_list { entry.list() } else { entry })
            };
            let args = args.iter().map(&mut typed).collect();
            let ty = if kind < 2 { self.unknowns.fresh() } else { Type::POSITION };
            let declared = Declared { item, index: counts[kind], is_game: kind == 2, args, ty };
            counts[kind] += 1;
            if kind < 3 {
                let names = if kind == 0 { &mut self.params } else { &mut self.callables };
                let same = names.entry(name.text).or_default();
                // A typed position must name one form.
                if kind == 2 && (name.text == "start" || same.iter().any(|other| other.is_game)) {
                    return name.span.fail(format!("the name `{}` is taken", abridged(name.text)));
                }
                same.push(declared.clone());
            }
            all.push(declared);
        }
        Ok(all)
    }

    fn slot_names(&self) -> Vec<String> {
        self.slots.iter().map(|(name, _)| name.to_string()).collect()
    }

    fn function(
        &mut self,
        name: &Name,
        declared: &Declared,
        body: &Node<'a>,
    ) -> Fallible<Function> {
        let body = self.expect(body, declared.ty)?;
        let args = declared.args.iter().map(|&(_, ty)| ty).collect();
        Ok(Function { name: name.text.into(), slots: self.slot_names(), args, body })
    }

    fn game(
        &mut self,
        head: &Head,
        written: &[tree::Line<'a>],
        wins: &mut Option<Span>,
    ) -> Fallible<Game> {
        // The first `moves` lines of the rest are known to be moves.
        let (mut lines, mut rest, mut moves) = (Vec::new(), Vec::new(), 0);
        let (mut ends, mut given, mut ends_with) = (Vec::new(), Vec::new(), None);
        for line in written {
            match line {
                tree::Line::Let(name, value) => {
                    let value = self.infer(value)?;
                    let slot = self.bind(name.text, value.ty);
                    given.push(Clause::Let(slot, value.clone()));
                    rest.push(Line::Let(slot, value));
                }
                tree::Line::Given(condition) => {
                    given.push(Clause::If(self.expect(condition, Type::BOOL)?))
                }
                &tree::Line::Ends(span, winner, ref condition) => {
                    // Whether the game is over is settled before any move is looked at.
                    lines.extend(rest.extract_if(moves.., |line| !matches!(line, Line::Move(_))));
                    moves = rest.len();
                    let condition = self.expect(condition, Type::BOOL)?;
                    lines.push(if winner == Winner::First {
                        wins.get_or_insert(span);
                        Line::Wins(condition)
                    } else {
                        let slot = self.bind("", Type::BOOL);
                        ends.push(End { slot, winner, span });
                        Line::Let(slot, condition)
                    });
                }
                tree::Line::Scores(span, _) if ends_with.is_some() => {
                    return span.fail("the game has an `ends with` line already");
                }
                tree::Line::Scores(_, points) => ends_with = Some(self.expect(points, Type::INT)?),
                tree::Line::Move(written) => rest.push(Line::Move(self.rule(written)?)),
            }
        }
        let holds = |is_list| if is_list { ArgType::List } else { ArgType::Number };
        let args = head.args.iter().map(|(name, is_list)| (name.text.to_owned(), holds(*is_list)));
        lines.append(&mut rest);
        let form = Form::new(head.name.text.to_owned(), args);
        let given = Given::among(given, self.slots.len());
        Ok(Game { form, slots: self.slot_names(), lines, ends, ends_with, given })
    }

    fn rule(&mut self, written: &tree::Move<'a>) -> Fallible<Rule> {
        let (clauses, (result, gain, again)) = self.under(&written.clauses, |checker| {
            let result = checker.expect(&written.result, Type::POSITION)?;
            let mut part =
                |node: &Option<_>, ty| node.as_ref().map(|it| checker.expect(it, ty)).transpose();
            Ok((result, part(&written.gain, Type::INT)?, part(&written.again, Type::BOOL)?))
        })?;
        self.rules += 1;
        let (index, span, side) = (self.rules - 1, written.span, written.side);
        Ok(Rule { index, span, side, clauses, result, gain, again })
    }
}
