use grundy_core::{
    Basis, Budget, Component, Convention, Flow, Known, Moves, Nat, Nature, Periodicity, Result,
    Ruleset, SearchSize, Suspense, Tameness,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, heap};

pub const BOUTON: Basis = Basis::theorem("Bouton's theorem");

pub const NIM: Entry = Entry {
    name: "nim",
    parameter: None,
    component: "n",
    rules: "Take any number of tokens from one heap.",
    theory: "A heap of n has value n, so the mover loses exactly when the sizes xor to 0 (Bouton).",
    example: "nim 3 4 5",
    build: |_| Ok(AnyGame::impartial(Nim(Convention::Normal))),
};

pub const ANTI_NIM: Entry = Entry {
    name: "anti-nim",
    rules: "Nim in which whoever takes the last token loses.",
    theory: "As Nim while some heap exceeds 1. After that the mover loses when an odd number of \
             tokens is left (Bouton).",
    example: "anti-nim 3 5 1",
    build: |_| Ok(AnyGame::impartial(Nim(Convention::Misere))),
    ..NIM
};

struct Nim(Convention);

impl Ruleset for Nim {
    heap::notation!();

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let size = from.number(0);
        heap::span(1u8, size).try_for_each(|amount| heap::take(moves, size, &amount))
    }

    fn text(&self) -> Option<String> {
        Some(heap::text("heap(n)", [heap::taking("1..n")]))
    }

    fn nature(&self) -> Nature {
        let mut nature = Nature::whole(Tameness::Pet);
        (nature.convention, nature.is_nim) = (self.0, true);
        nature
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        heap::quadratic(piece.number(0))
    }

    fn explain_value(&self, _: &Component) -> Option<String> {
        Some("A Nim heap reaches every smaller size, so its value is its size.".into())
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        BOUTON.gives(piece.number(0).clone())
    }

    fn row_values(&mut self, _: &Component, _: &mut [u64], _: &Budget) -> Result<Option<Basis>> {
        Ok(Some(BOUTON))
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let size = from.number(0);
        let mut smaller = values.iter().filter(|&value| value < size).sorted().rev();
        smaller.try_for_each(|value| heap::take(moves, size, &(size - value)))
    }

    fn race(&self, piece: &Component, _: &Budget) -> Result<Known<Suspense>> {
        Basis::theorem("a heap can be taken whole").gives(heap::take_all(piece.number(0)))
    }

    fn periodicity(&mut self, _: &Budget) -> Result<Known<Periodicity>> {
        BOUTON.gives(Periodicity::new(0u8, 1u8, 1u8).with_formula("n".into()))
    }
}
