//! The leaves that lists give: each [view](super::views), perhaps mapped, folded to a number.

use std::rc::Rc;

use grundy_core::{ArgType, Budget, Result};
use grundy_lang::ir::{Fold, Op};
use grundy_lang::primes::factors64;
use grundy_lang::term::{Symbol, Term};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bank::{Grammar, Leaf, fingerprint, gcd};
use super::problem::{Example, Problem};
use super::set::ROWS;
use super::views::{View, call, cut};

/// What the cheapest fold costs.
const FOLD: usize = 3;

/// A function of an entry `x` at a row: its formula, its cost and its meaning.
type Each<'a, T> = (Term, usize, Box<dyn Fn(i64, usize) -> T + 'a>);

type Pick = fn(&[i64]) -> Option<&i64>;
type Join = fn(i64, i64) -> i64;

struct Folder<'a> {
    /// The name of an entry.
    x: Term,
    maps: Vec<Each<'a, Option<i64>>>,
    tests: Vec<Each<'a, bool>>,
    /// What an entry may equal, for numbers and for letters.
    marks: [Vec<Each<'a, i64>>; 2],
    dearest: usize,
    is_score: bool,
    leaves: Vec<Leaf>,
    seen: FxHashSet<u64>,
}

/// The folds that cost at most `dearest`.
pub fn leaves(
    problem: &Problem,
    rows: &[&Example],
    grammar: Grammar,
    dearest: usize,
    budget: &Budget,
) -> Result<Vec<Leaf>> {
    let (mut folder, is_text) =
        (Folder::new(problem, rows, grammar, dearest), !problem.letters.is_empty());
    let rank = |&entry: &i64| match is_text {
        true => problem.letters.partition_point(|&letter| i64::from(letter as u32) < entry) as i64,
        false => entry,
    };
    for (at, term) in problem.inputs(ArgType::List) {
        let lists = rows.iter().map(|row| row.inputs[at].numbers().iter().map(rank).collect());
        for view in (View { term, cost: 0, rows: lists.collect(), is_text }).all(dearest - FOLD) {
            let before = folder.leaves.len();
            folder.fold(&view);
            budget.spend(ROWS * 256)?;
            budget.reserve((folder.leaves.len() - before) * 2 * ROWS)?;
        }
    }
    Ok(folder.leaves)
}

impl<'a> Folder<'a> {
    fn new(problem: &Problem, rows: &'a [&Example], grammar: Grammar, dearest: usize) -> Self {
        let x = || Term::from(&problem.fresh("x"));
        let natural = |apply: fn(u64) -> usize| -> Box<dyn Fn(i64, usize) -> Option<i64>> {
            Box::new(move |x, _| Some(apply(x.try_into().ok()?) as i64))
        };
        let mut maps: Vec<Each<_>> = vec![
            (x() - 1, 2, Box::new(|x, _| Some(x - 1))),
            (call(Op::BitLength, x()), 4, natural(|x| (64 - x.leading_zeros()) as usize)),
            (call(Op::Popcount, x()), 4, natural(|x| x.count_ones() as usize)),
            (
                call(Op::TrailingZeros, x()),
                4,
                Box::new(|x, _| (x > 0).then(|| x.trailing_zeros().into())),
            ),
            (
                call(Op::Len, call(Op::PrimeFactors, x())),
                5,
                Box::new(|x, _| (x > 0).then(|| factors64(x as u64).len() as i64)),
            ),
        ];
        let mut tests: Vec<Each<_>> = vec![
            ((x() % 2).equals(1), 0, Box::new(|x, _| x.rem_euclid(2) == 1)),
            ((x() % 2).equals(0), 1, Box::new(|x, _| x % 2 == 0)),
            (x().op(Op::Greater, 0), 0, Box::new(|x, _| x > 0)),
            (x().op(Op::Greater, 1), 1, Box::new(|x, _| x > 1)),
            (x().op(Op::Less, 0), 1, Box::new(|x, _| x < 0)),
        ];
        let number = |number: i64, cost| -> Each<i64> {
            (number.into(), cost, Box::new(move |_, _| number))
        };
        let mut marks = vec![number(0, 0), number(1, 0), number(2, 2)];
        let mut moduli =
            grammar.constants.iter().map(|&it| number(it.into(), (it > 2).into())).collect_vec();
        for (at, name) in problem.inputs(ArgType::Number) {
            let value = move |_, row: usize| rows[row].number(at);
            moduli.push((name.clone(), 0, Box::new(value)));
            moduli.push((name.clone() + 1, 0, Box::new(move |x, row| value(x, row) + 1)));
            tests.push((
                x().op(Op::Greater, name.clone()),
                1,
                Box::new(move |x, row| x > value(x, row)),
            ));
            tests.push((
                x().op(Op::Less, name.clone()),
                1,
                Box::new(move |x, row| x < value(x, row)),
            ));
            marks.push((name, 1, Box::new(value)));
        }
        for (term, cost, value) in moduli {
            let by: Rc<[i64]> = (0..ROWS).map(|row| value(0, row)).collect();
            for (op, own, apply) in [
                (Op::Remainder, 2, i64::checked_rem as fn(_, _) -> _),
                (Op::Divide, 3, i64::checked_div),
            ] {
                let by = by.clone();
                let value = move |x: i64, row: usize| apply(x, by[row]).filter(|_| x >= 0);
                maps.push((x().op(op, term.clone()), cost + own, Box::new(value)));
            }
        }
        let letters = (0..).zip(&problem.letters).map(|(rank, &letter)| -> Each<i64> {
            (problem.letter(letter as i64), 0, Box::new(move |_, _| rank))
        });
        let (leaves, seen) = Default::default();
        Self {
            x: x(),
            maps,
            tests,
            marks: [marks, letters.collect()],
            dearest,
            is_score: problem.is_score,
            leaves,
            seen,
        }
    }

    fn fold(&mut self, view: &View) {
        let Self { x, maps, tests, marks, dearest, is_score, leaves, seen } = self;
        let mut add = |term: Term, cost: usize, value: &dyn Fn(&[i64], usize) -> Option<i64>| {
            let cost = FOLD + view.cost + cost;
            let leaf = (cost <= *dearest)
                .then(|| Leaf::new(term, cost, |row| value(&view.rows[row], row)));
            leaves.extend(
                leaf.flatten().filter(|leaf| seen.insert(fingerprint(&(cost, &leaf.column)))),
            );
        };
        let ys = || view.term.clone();
        let over = |fold, item: &Term| Term::fold(fold, [item.clone(), x.clone(), ys()]);
        let count = |ys: &[i64], entry| ys.iter().filter(|&&y| y == entry).count() as i64;
        let lead = |ys: &[i64], test: &dyn Fn(i64) -> bool| {
            Some(ys.iter().take_while(|&&y| test(y)).count() as i64)
        };
        let opening = |test: &Term| over(Fold::List, test).op(Op::IndexOf, false);

        add(call(Op::Len, ys()), 0, &|ys, _| Some(ys.len() as i64));
        // An entry is picked from a list with a 0 beside it, where the list may be empty.
        let is_padded = view.rows.iter().any(Vec::is_empty);
        let (zero, pad) = (|| Term::apply(Op::List, [0]), 2 * usize::from(is_padded));
        let [after, before] = if is_padded { [ys() + zero(), zero() + ys()] } else { [ys(), ys()] };
        let unsorted =
            if ys().head == Symbol::Op(Op::Sorted) { ys().parts.remove(0) } else { ys() };
        let picks: [(Term, usize, Pick); 5] = [
            (Term::fold(Fold::Max, [after.clone()]), pad, |ys| ys.iter().max()),
            (Term::fold(Fold::Min, [ys()]), 0, |ys| ys.iter().min()),
            (after.op(Op::Index, 0), pad, <[i64]>::first),
            (before.op(Op::Index, -1), pad, <[i64]>::last),
            (ys().op(Op::Index, call(Op::Len, unsorted.clone()) / 2), 3, |ys| ys.get(ys.len() / 2)),
        ];
        for (at, (term, cost, pick)) in picks.into_iter().enumerate() {
            let has_negative = at == 0 && view.rows.iter().flatten().any(|&y| y < 0);
            if is_padded && (cost != pad || has_negative || view.is_text) {
                continue;
            }
            add(term.clone(), cost, &|ys, _| Some(*pick(ys).unwrap_or(&0)));
            if at < 2 && !is_padded {
                add(ys().op(Op::Count, term.clone()), 2, &|ys, _| Some(count(ys, *pick(ys)?)));
                add(ys().op(Op::IndexOf, term), 3, &|ys, _| lead(ys, &|y| Some(&y) != pick(ys)));
            }
        }
        for (mark, cost, value) in &marks[usize::from(view.is_text)] {
            add(ys().op(Op::Count, mark.clone()), 1 + cost, &|ys, row| {
                Some(count(ys, value(0, row)))
            });
            add(ys().op(Op::IndexOf, mark.clone()), 3 + cost, &|ys, row| {
                lead(ys, &|y| y != value(0, row))
            });
            add(opening(&x.clone().equals(mark.clone())), 2 + cost, &|ys, row| {
                lead(ys, &|y| y == value(0, row))
            });
            if matches!(mark.head, Symbol::Name(_)) {
                add(ys().op(Op::Index, mark.clone()), *cost, &|ys, row| {
                    ys.get(value(0, row) as usize).copied()
                });
            }
        }
        if view.is_text {
            return;
        }
        let totals: [(Fold, usize, Join); 2] =
            [(Fold::Sum, 0, |a, b| a + b), (Fold::Xor, 0, |a, b| a ^ b)];
        for (fold, cost, join) in totals {
            add(Term::fold(fold, [ys()]), cost, &|ys, _| Some(ys.iter().copied().fold(0, join)));
        }
        // Players who take turns share out a list, or wear it down to its middle.
        if *is_score {
            let alternating = |ys: Term| {
                let [own, other] = [0, 1]
                    .map(|first| Term::fold(Fold::Sum, [cut(Op::Stride, ys.clone(), first, 2)]));
                own - other
            };
            add(alternating(ys()), 0, &|ys, _| Some(ys.iter().rfold(0, |rest, y| y - rest)));
            add(alternating(call(Op::Reversed, ys())), 0, &|ys, _| {
                Some(ys.iter().fold(0, |rest, y| y - rest))
            });
            let middle = ys().op(Op::Index, (call(Op::Len, unsorted) - 1) / 2);
            add(middle, 3, &|ys, _| ys.get(ys.len().checked_sub(1)? / 2).copied());
        }
        add(call(Op::GcdOf, ys()), 2, &|ys, _| Some(ys.iter().copied().fold(0, gcd)));
        for (test, cost, holds) in &*tests {
            let counted = Term::fold(Fold::Sum, [1.into(), x.clone(), ys(), test.clone()]);
            add(counted, 1 + cost, &|ys, row| {
                Some(ys.iter().filter(|&&y| holds(y, row)).count() as i64)
            });
            add(opening(test), 3 + cost, &|ys, row| lead(ys, &|y| holds(y, row)));
        }
        for (item, cost, map) in &*maps {
            for (fold, own, join) in totals {
                add(over(fold, item), cost + own, &|ys, row| {
                    ys.iter().try_fold(0, |all, &y| Some(join(all, map(y, row)?)))
                });
            }
            for (fold, join) in [(Fold::Max, i64::max as fn(_, _) -> _), (Fold::Min, i64::min)] {
                let value = |ys: &[i64], row| {
                    ys.iter().map(|&y| map(y, row)).reduce(|a, b| Some(join(a?, b?)))?
                };
                add(over(fold, item), cost + 1, &value);
            }
        }
    }
}
