//! Sums of slices of a constant list, as differences of its prefix sums.

use grundy_core::Int;
use grundy_lang::Value;
use grundy_lang::ir::{Clause, Expr, Fold, Kind, Op, Type};

/// An end of a slice is written several times, so it must be short.
const SHORT: usize = 32;

pub fn rewrite(expr: &mut Expr) {
    expr.parts_mut().into_iter().for_each(rewrite);
    if let Some(difference) = difference(expr) {
        *expr = difference;
    }
}

fn difference(expr: &Expr) -> Option<Expr> {
    let Kind::Each(Fold::Sum, clauses, item) = &expr.kind else { return None };
    let [Clause::For(slot, Expr { kind: Kind::Apply(Op::Slice | Op::Tail, parts), .. })] =
        &clauses[..]
    else {
        return None;
    };
    let (Kind::Const(Value::List(entries)), ends) = (&parts[0].kind, &parts[1..]) else {
        return None;
    };
    let is_plain = item.ty == Type::INT && matches!(item.kind, Kind::Local(own) if own == *slot);
    (is_plain && ends.iter().all(|end| end.walk().nth(SHORT).is_none())).then_some(())?;
    let sums = entries.iter().scan(Int::ZERO, |sum, entry| {
        *sum += entry.int();
        Some(sum.clone())
    });
    let sums = Value::List([Int::ZERO].into_iter().chain(sums).map(Value::Int).collect());

    let typed = |kind, ty| Expr { kind, ty, span: expr.span };
    let number = |number: usize| typed(Kind::Const(Value::Int(number.into())), Type::INT);
    let apply = |op, a, b| typed(Kind::Apply(op, vec![a, b]), Type::INT);
    let place = |end: &Expr| {
        let is_negative = Expr { ty: Type::BOOL, ..apply(Op::Less, end.clone(), number(0)) };
        let from_end =
            apply(Op::Max, apply(Op::Add, end.clone(), number(entries.len())), number(0));
        let from_start = apply(Op::Min, end.clone(), number(entries.len()));
        typed(Kind::If([is_negative, from_end, from_start].into()), Type::INT)
    };
    let sum_to = |place| apply(Op::Index, typed(Kind::Const(sums.clone()), Type::INTS), place);
    let end = ends
        .get(1)
        .map_or(number(entries.len()), |end| apply(Op::Max, place(&ends[0]), place(end)));
    Some(apply(Op::Subtract, sum_to(end), sum_to(place(&ends[0]))))
}
