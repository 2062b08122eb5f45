//! What the games on single heaps share.

use std::fmt::Display;

use grundy_core::{Component, Flow, Label, Move, Moves, Nat, SearchSize, Site, Suspense, abridged};
use grundy_heaps::{Period, Sequence};
use itertools::Itertools;

/// `low..=high`, for numbers of any size.
pub fn span(low: impl Into<Nat>, high: &Nat) -> impl Iterator<Item = Nat> {
    std::iter::successors(Some(low.into()), |n| Some(n + 1u8)).take_while(move |n| n <= high)
}

/// The numbers below `end`, descending.
pub fn below(end: &Nat) -> impl Iterator<Item = Nat> + use<> {
    std::iter::successors(Some(end.clone()), |n| (!n.is_zero()).then(|| n - 1u8)).skip(1)
}

/// Adds the move that takes `amount` from a heap of `size`.
pub fn take(moves: &mut Moves, size: &Nat, amount: &Nat) -> Flow {
    moves.push(&[("take", amount.clone().into())], &[Component::heap(size - amount)])
}

/// Adds the move that leaves heaps of these ascending sizes, after taking `amount` if any.
pub fn leave<T: Clone + Into<Nat>>(moves: &mut Moves, amount: Option<usize>, parts: &[T]) -> Flow {
    let mut with: Vec<(&str, Label)> = amount.iter().map(|&take| ("take", take.into())).collect();
    if let [smallest, .., largest] = parts {
        let label = |size: &T| Label::from(size.clone().into());
        with.extend([("smallest", label(smallest)), ("largest", label(largest))]);
    }
    moves.push(&with, &parts.iter().cloned().map(Component::heap).collect_vec())
}

pub fn describe(site: Site, made: &Move) -> String {
    let heap = format!("heap {}", site.number);
    let take = made.label("take").filter(|&take| *take != Label::from(0u8));
    let parts = made.to.split_last().filter(|(_, most)| !most.is_empty()).map(|(last, most)| {
        format!("{} and {}", most.iter().map(|part| part.number(0)).join(", "), last.number(0))
    });
    match (take, parts) {
        (Some(take), None) => format!("take {take} from {heap}"),
        (Some(take), Some(parts)) => {
            format!("take {take} from {heap} and split the rest into {parts}")
        }
        (None, parts) => format!("split {heap} into {}", parts.unwrap_or_default()),
    }
}

/// How a heap past the first period gets its value.
pub fn explain_period(sequence: &Sequence, size: &Nat) -> Option<String> {
    let Period { preperiod, period, saltus, .. } =
        sequence.period().filter(|found| *size >= found.window_end.into())?;
    let (like, laps) = (preperiod + (size - preperiod) % period, (size - preperiod) / period);
    let rise = match saltus {
        0 => String::new(),
        _ => format!(", plus {saltus} for each of {} periods", abridged(laps)),
    };
    Some(format!(
        "From heap {preperiod} on the values have period {period}, which lasts long enough to be proved. \
         So it has the value of heap {like}{rise}."
    ))
}

/// The move that takes `amount` from a heap of `size`.
pub fn take_move(size: &Nat, amount: &Nat) -> Move {
    Move::new(&[("take", amount.clone().into())], &[Component::heap(size - amount)])
}

/// The suspense of a heap that may be taken whole, as may every heap that it leads to.
pub fn take_all(size: &Nat) -> Suspense {
    let best = (!size.is_zero()).then(|| take_move(size, size));
    Suspense { steps: best.is_some().into(), best }
}

/// The search of a heap whose options are about as many as its tokens.
pub fn quadratic(size: &Nat) -> SearchSize {
    SearchSize { positions: size.clone(), moves: size.sqr() / 4u8 }
}

/// A game in the rule language, from what follows the word `move` on each of its lines.
pub fn text(head: &str, moves: impl IntoIterator<Item = impl Display>) -> String {
    let lines = moves.into_iter().map(|line| format!("    move {line}\n"));
    format!("game {head}:\n{}", lines.format(""))
}

/// The line that takes any of some amounts.
pub fn taking(amounts: impl Display) -> String {
    format!("heap(n - take) for take in {amounts}")
}

/// The line that splits `rest` into two or more non-empty heaps, by where the cuts fall. Each heap
/// then depends on two neighbouring cuts only, which keeps the prover's automata small.
pub fn splitting(rest: &str, parts: usize) -> String {
    let cuts = (1..parts).map(|cut| format!("cut{cut}")).chain([rest.into()]).collect_vec();
    let later = cuts.iter().tuple_windows().map(|(a, b)| format!(" + heap({b} - {a})"));
    let loops = cuts.iter().rev().tuple_windows().map(|(b, a)| format!(" for {a} in 1..<{b}"));
    format!("heap(cut1){}{}", later.format(""), loops.format(""))
}

/// The methods of `Ruleset` that say how single heaps and their moves are written.
macro_rules! notation {
    () => {
        fn forms(&self) -> Vec<grundy_core::Form> {
            vec![grundy_core::Form::numbers("heap", &["n"])]
        }

        fn describe(&self, site: grundy_core::Site, made: &mut grundy_core::Move) -> String {
            $crate::heap::describe(site, made)
        }
    };
}

/// The methods of `Ruleset` that the field `sequence` answers.
macro_rules! from_sequence {
    () => {
        fn explain_value(&self, piece: &Component) -> Option<String> {
            $crate::heap::explain_period(&self.sequence, piece.number(0))
        }

        fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
            self.sequence.known(piece.number(0), budget)
        }

        fn row_values(
            &mut self,
            _: &Component,
            row: &mut [u64],
            budget: &Budget,
        ) -> Result<Option<Basis>> {
            self.sequence.replace_by_values(row, budget)
        }

        fn periodicity(&mut self, budget: &Budget) -> Result<Known<Periodicity>> {
            self.sequence.periodicity(budget)
        }

        fn resume(&mut self, checkpoint: &std::path::Path, budget: &Budget) -> Result<bool> {
            self.sequence.resume(checkpoint, budget).map(|()| true)
        }
    };
}
pub(crate) use {from_sequence, notation};
