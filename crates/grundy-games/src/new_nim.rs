//! New Nim. The second player wins by leaving heaps that xor to 0, so the first must leave a set
//! that is linearly independent over GF(2). Such sets are a matroid: greedy keeps the most stones.

use std::cmp::Reverse;

use grundy_core::ops::BitTest;
use grundy_core::{
    Arg, ArgType, Basis, Budget, Component, Convention, Flow, Form, Known, Move, Moves, Nat,
    Result, Ruleset, SearchSize, Site,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::nim::BOUTON;
use crate::{Entry, heap, list};

const INDEPENDENCE: Basis = Basis::theorem("linear independence over GF(2)");
const FIRST: usize = 0;
const SECOND: usize = 1;
const HEAP: usize = 2;

pub const NEW_NIM: Entry = Entry {
    name: "new-nim",
    parameter: None,
    component: "list, second(list) or heap(n)",
    rules: "In their first turn each player discards any whole heaps, or none, but not all. Then \
            it is Nim.",
    theory: "The first player wins by keeping heaps of which no subset xors to 0. Keeping the \
             largest first discards the fewest stones, and that move is given first.",
    example: "new-nim 5 5 6 6 5 5",
    build: |_| Ok(AnyGame::impartial(NewNim)),
};

struct NewNim;

fn nim_heap(size: Nat) -> Component {
    Component::new(HEAP, [Arg::Number(size)])
}

/// An empty heap is no heap.
fn heaps(component: &Component) -> Vec<&Nat> {
    component.list(0).iter().filter(|size| !size.is_zero()).collect()
}

fn keep(moves: &mut Moves, from: &Component, kept: impl Iterator<Item = Nat>) -> Flow {
    let kept = kept.sorted().collect_vec();
    let discard = from.list(0).iter().sum::<Nat>() - kept.iter().sum::<Nat>();
    let to = match from.form() {
        FIRST => vec![list::of(SECOND, kept)],
        _ => kept.into_iter().map(nim_heap).collect(),
    };
    moves.budget().spend(8 * from.list(0).len())?;
    moves.push(&[("discard", discard.into())], &to)
}

fn take(moves: &mut Moves, size: &Nat, amount: Nat) -> Flow {
    moves.push(&[("take", amount.clone().into())], &[nim_heap(size - amount)])
}

/// Independent sums of heaps, each with the set of heaps in it. Each lacks the top bits of those
/// before it.
#[derive(Default)]
struct XorBasis(Vec<(Nat, Nat)>);

impl XorBasis {
    /// Adds the `index`-th heap, or else gives a set with it that xors to 0.
    fn add(&mut self, index: usize, size: &Nat, budget: &Budget) -> Result<Option<Nat>> {
        budget.spend((1 + self.0.len()) * (8 + size.as_words().len() + index / 64))?;
        let (mut sum, mut set) = (size.clone(), Nat::ONE << index);
        for (known, members) in &self.0 {
            if sum.bit(known.bit_len() - 1) {
                (sum, set) = (sum ^ known, set ^ members);
            }
        }
        if sum.is_zero() {
            return Ok(Some(set));
        }
        self.0.push((sum, set));
        Ok(None)
    }
}

/// The independent sets, the greedy one first.
fn keep_independent(from: &Component, moves: &mut Moves) -> Flow {
    let heaps = heaps(from).into_iter().sorted_by_key(|&size| Reverse(size)).collect_vec();
    let (mut span, mut kept, mut next) = (XorBasis::default(), Vec::new(), 0);
    loop {
        for (index, size) in heaps.iter().enumerate().skip(next) {
            kept.extend(span.add(0, size, moves.budget())?.is_none().then_some(index));
        }
        let Some(&last) = kept.last() else { return Ok(()) };
        keep(moves, from, kept.iter().map(|&index| heaps[index].clone()))?;
        // Heaps of equal size would give the same sets again.
        next = heaps.partition_point(|&size| size >= heaps[last]);
        kept.pop();
        span.0.pop();
    }
}

/// The sets that xor to 0: each new one, xored with any of the earlier.
fn keep_balanced(from: &Component, moves: &mut Moves) -> Flow {
    let (heaps, mut span, mut found) = (heaps(from), XorBasis::default(), Vec::new());
    for (index, size) in heaps.iter().enumerate() {
        let Some(new) = span.add(index, size, moves.budget())? else { continue };
        for others in found.iter().powerset() {
            let set = others.into_iter().fold(new.clone(), |set, other| set ^ other);
            keep(moves, from, (0..=index).filter(|&i| set.bit(i)).map(|i| heaps[i].clone()))?;
        }
        found.push(new);
    }
    Ok(())
}

impl Ruleset for NewNim {
    fn forms(&self) -> Vec<Form> {
        let turn = |name| Form::new(name, [("heaps", ArgType::List)]);
        vec![turn("first"), turn("second"), Form::numbers("heap", &["n"])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        if from.form() == HEAP {
            let size = from.number(0);
            return heap::span(1u8, size).try_for_each(|amount| take(moves, size, amount));
        }
        let mut sets = heaps(from).into_iter().cloned().powerset().skip(1);
        sets.try_for_each(|kept| keep(moves, from, kept.into_iter()))
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        heap::quadratic(piece.numbers().max().unwrap_or(&Nat::ZERO))
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        if site.piece.form() == HEAP {
            return heap::describe(site, made);
        }
        let kept = list::in_words(made.to.iter().flat_map(Component::numbers));
        format!("discard {} of the stones and keep {kept}{}", made.with[0].1, list::place(site))
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        if piece.form() == HEAP { BOUTON.gives(piece.number(0).clone()) } else { Ok(None) }
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let size = from.number(0);
        let mut smaller = values.iter().filter(|&value| value < size).sorted().rev();
        smaller.try_for_each(|value| take(moves, size, size - value))
    }

    fn explain_outcome(
        &self,
        piece: &Component,
        _: Convention,
        _: &Budget,
    ) -> Result<Option<String>> {
        let rule = match piece.form() {
            FIRST => {
                "The opponent wins by keeping heaps that xor to 0, so the mover must keep \
                      heaps of which no subset does: they are linearly independent. Any one heap is."
            }
            _ => "Nim follows, so the mover loses exactly if no subset of these heaps xors to 0.",
        };
        Ok((piece.form() != HEAP).then(|| rule.into()))
    }

    fn loses(&self, piece: &Component, play: Convention, budget: &Budget) -> Result<Known<bool>> {
        match (play, piece.form()) {
            (Convention::Normal, FIRST) => INDEPENDENCE.gives(heaps(piece).is_empty()),
            (Convention::Normal, SECOND) => {
                let mut span = XorBasis::default();
                let sets = heaps(piece).into_iter().map(|size| span.add(0, size, budget));
                INDEPENDENCE.gives(sets.process_results(|mut sets| sets.all(|set| set.is_none()))?)
            }
            _ => Ok(None),
        }
    }

    fn moves_to_loss(&self, from: &Component, _: Convention, moves: &mut Moves) -> Flow {
        match from.form() {
            FIRST => keep_independent(from, moves),
            _ => keep_balanced(from, moves),
        }
    }
}
