//! `loses if` and `draw if`, as lines that every later stage knows.
//!
//! Each is a `let` of whether the game is over by then. Once it is, no later line is evaluated and
//! there is no move.

use grundy_core::Convention;
use rustc_hash::FxHashSet;

use crate::ir::{Base, Clause, Expr, Game, Kind, Line, Op, Program, Slot, Type};
use crate::source::{Fallible, Span};
use crate::value::Value;

/// Refuses endings that would mean nothing, and guards the lines after the others. `wins` is the
/// first `wins if` line.
pub(super) fn lower(program: &mut Program, wins: Option<Span>) -> Fallible<()> {
    let first = program.games.iter().flat_map(|game| &game.ends).next();
    let (span, keyword) = match (first, wins) {
        (Some(end), _) => (end.span, program.source.quote(end.span)),
        (None, Some(span)) => (span, "wins"),
        (None, None) => return Ok(()),
    };
    // Smith's values have no place for a win at once, and only a lone component needs none.
    let may_cycle = first.is_some() && program.play == Convention::Loopy;
    if program.play != Convention::Normal && !may_cycle {
        let message = format!("`{keyword} if` belongs to normal play, and the file says");
        return span.fail(format!("{message} `play {}`", program.play));
    }
    if let Some(split) = program.is_lone().then(|| first_split(program)).flatten() {
        let line = program.source.line(span);
        return split.fail(format!(
            "this may be several components, but the `{keyword} if` on line {line} ends the whole \
             game, so it is for a lone one"
        ));
    }
    program.games.iter_mut().for_each(guard);
    Ok(())
}

/// A result of a move or of the start that is not plainly one component at most.
pub(super) fn first_split(program: &Program) -> Option<Span> {
    let start = program.start.iter().map(|start| &start.body);
    let mut waiting: Vec<_> = start.chain(program.rules().map(|rule| &rule.result)).collect();
    let mut seen = FxHashSet::default();
    waiting.reverse();
    while let Some(result) = waiting.pop() {
        match &result.kind {
            Kind::Component(..) | Kind::Const(_) => {}
            Kind::If(parts) => waiting.extend(&parts[1..]),
            Kind::Call(def, _) if seen.insert(*def) => waiting.push(&program.defs[*def].body),
            Kind::Call(..) => {}
            _ => return Some(result.span),
        }
    }
    None
}

fn guard(Game { lines, ends, .. }: &mut Game) {
    let (mut ends, mut over) = (ends.iter().map(|end| end.slot).peekable(), None);
    for line in lines {
        let before = over;
        let is_end = matches!(line, Line::Let(slot, _) if ends.peek() == Some(slot));
        over = if is_end { ends.next() } else { over };
        let Some(before) = before else { continue };
        match line {
            Line::Let(_, value) if is_end => unless(before, Value::Bool(true), value),
            Line::Let(_, value) | Line::Wins(value) => unless(before, blank(value.ty), value),
            Line::Move(rule) => {
                let kind = Kind::Apply(Op::Not, vec![flag(before, rule.span)]);
                rule.clauses.insert(0, Clause::If(Expr { kind, ty: Type::BOOL, span: rule.span }));
            }
        }
    }
}

/// Makes an expression give something else `instead` where the slot is true.
fn unless(slot: Slot, instead: Value, expr: &mut Expr) {
    let instead = Expr { kind: Kind::Const(instead), ty: expr.ty, span: expr.span };
    expr.kind = Kind::If([flag(slot, expr.span), instead, expr.clone()].into());
}

fn flag(slot: Slot, span: Span) -> Expr {
    Expr { kind: Kind::Local(slot), ty: Type::BOOL, span }
}

fn blank(ty: Type) -> Value {
    match ty.base {
        _ if ty.depth > 0 => Value::List([].into()),
        Base::Bool => Value::Bool(false),
        Base::Position => Value::end(),
        Base::Int | Base::Unknown(_) => Value::Int(0.into()),
    }
}
