//! The lists that a list gives: a view of it, perhaps its steps, and a selection of those.

use grundy_lang::ir::{Fold, Op};
use grundy_lang::term::{Definition, Term};
use itertools::Itertools;

use super::bank::fingerprint;

/// A list at each example.
#[derive(Clone)]
pub struct View {
    pub term: Term,
    pub cost: usize,
    pub rows: Vec<Vec<i64>>,
    /// Whether its entries are letters, each held as its rank, and so have no arithmetic.
    pub is_text: bool,
}

/// What a change does with letters.
#[derive(Clone, Copy, PartialEq)]
enum Letters {
    Keeps,
    Counts,
    Refuses,
}

/// A change of a list: its cost, its formula, and its meaning.
struct Change(usize, Letters, fn(Term) -> Term, fn(&[i64]) -> Vec<i64>);

const ODD_PLACES: &str = "odd_places";

const VIEWS: [Change; 8] = [
    Change(1, Letters::Keeps, |ys| call(Op::Sorted, ys), sorted),
    Change(
        2,
        Letters::Keeps,
        |ys| call(Op::Unique, call(Op::Sorted, ys)),
        |ys| sorted(ys).into_iter().dedup().collect(),
    ),
    Change(2, Letters::Counts, |ys| call(Op::Counts, ys), |ys| runs(&sorted(ys))),
    Change(2, Letters::Counts, |ys| call(Op::Runs, ys), runs),
    Change(2, Letters::Refuses, positive, |ys| ys.iter().copied().filter(|&y| y > 0).collect()),
    Change(3, Letters::Refuses, |ys| call(Op::BitCounts, ys), bit_counts),
    Change(3, Letters::Refuses, |ys| Term::call(ODD_PLACES, [ys]), |ys| odd_places(ys.iter())),
    Change(
        4,
        Letters::Refuses,
        |ys| Term::call(ODD_PLACES, [call(Op::Reversed, ys)]),
        |ys| odd_places(ys.iter().rev()),
    ),
];

const STEPS: [Change; 2] = [
    Change(3, Letters::Counts, |ys| call(Op::Differences, ys), differences),
    Change(
        3,
        Letters::Refuses,
        |ys| call(Op::Differences, Term::apply(Op::List, [0]) + ys),
        |ys| differences(&[&[0], ys].concat()),
    ),
];

const SELECTIONS: [Change; 8] = [
    Change(3, Letters::Keeps, |ys| call(Op::Reversed, ys), |ys| stride(ys.iter().rev(), 0, 1)),
    Change(3, Letters::Keeps, |ys| ys.op(Op::Tail, 1), |ys| stride(ys.iter(), 1, 1)),
    Change(
        3,
        Letters::Keeps,
        |ys| cut(Op::Slice, ys, 0, -1),
        |ys| ys[..ys.len().max(1) - 1].into(),
    ),
    Change(3, Letters::Keeps, |ys| cut(Op::Stride, ys, 0, 2), |ys| stride(ys.iter(), 0, 2)),
    Change(3, Letters::Keeps, |ys| cut(Op::Stride, ys, 1, 2), |ys| stride(ys.iter(), 1, 2)),
    Change(
        4,
        Letters::Keeps,
        |ys| cut(Op::Slice, ys, 1, -1),
        |ys| stride(ys[..ys.len().max(1) - 1].iter(), 1, 1),
    ),
    Change(
        4,
        Letters::Keeps,
        |ys| cut(Op::Stride, call(Op::Reversed, ys), 0, 2),
        |ys| stride(ys.iter().rev(), 0, 2),
    ),
    Change(
        4,
        Letters::Keeps,
        |ys| cut(Op::Stride, call(Op::Reversed, ys), 1, 2),
        |ys| stride(ys.iter().rev(), 1, 2),
    ),
];

impl View {
    /// This list and those that it gives up to a cost, the cheapest first, and no two alike.
    pub fn all(self, dearest: usize) -> Vec<Self> {
        let mut all = vec![self];
        for changes in [&VIEWS[..], &STEPS, &SELECTIONS] {
            let pairs = all.iter().cartesian_product(changes);
            let pairs = pairs.filter(|(view, change)| view.cost + change.0 <= dearest);
            let changed = pairs.filter_map(|(view, change)| view.changed(change)).collect_vec();
            all.extend(changed);
            all.sort_by_key(|view| view.cost);
            all = all.into_iter().unique_by(|view| fingerprint(&view.rows)).collect();
        }
        all
    }

    fn changed(&self, Change(cost, letters, write, apply): &Change) -> Option<Self> {
        (!self.is_text || *letters != Letters::Refuses).then(|| Self {
            term: write(self.term.clone()),
            cost: self.cost + cost,
            rows: self.rows.iter().map(|row| apply(row)).collect(),
            is_text: self.is_text && *letters == Letters::Keeps,
        })
    }
}

/// The function that a term made of views calls, if it calls one.
pub fn helper(term: &Term) -> Option<Definition> {
    let places = Term::from(0).op(Op::Below, call(Op::Len, "ys".into()));
    let is_odd = (Term::from("ys").op(Op::Index, "i") % 2).equals(1);
    let body = Term::fold(Fold::List, ["i".into(), "i".into(), places, is_odd]);
    (term.uses(ODD_PLACES) > 0).then(|| Definition::new(ODD_PLACES, &["ys"], body))
}

pub fn call(op: Op, list: Term) -> Term {
    Term::apply(op, [list])
}

pub fn cut(op: Op, list: Term, first: i32, other: i32) -> Term {
    Term::apply(op, [list, first.into(), other.into()])
}

fn positive(list: Term) -> Term {
    Term::fold(Fold::List, ["x".into(), "x".into(), list, Term::from("x").op(Op::Greater, 0)])
}

fn sorted(list: &[i64]) -> Vec<i64> {
    list.iter().copied().sorted().collect()
}

fn runs(list: &[i64]) -> Vec<i64> {
    list.chunk_by(i64::eq).map(|run| run.len() as i64).collect()
}

fn differences(list: &[i64]) -> Vec<i64> {
    list.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn stride<'a>(entries: impl Iterator<Item = &'a i64>, first: usize, step: usize) -> Vec<i64> {
    entries.skip(first).step_by(step).copied().collect()
}

fn odd_places<'a>(entries: impl Iterator<Item = &'a i64>) -> Vec<i64> {
    entries.positions(|entry| entry % 2 == 1).map(|place| place as i64).collect()
}

fn bit_counts(list: &[i64]) -> Vec<i64> {
    let bits = list.iter().max().map_or(0, |most| i64::BITS - most.leading_zeros());
    (0..bits).map(|bit| list.iter().map(|entry| entry >> bit & 1).sum()).collect()
}
