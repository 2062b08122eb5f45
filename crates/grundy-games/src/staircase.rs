//! Staircase Nim. A move from an even step can be undone by moving the same stones on, so only the
//! odd steps count.

use grundy_core::{
    ArgType, Basis, Budget, Component, Flow, Form, Known, Label, Move, Moves, Nat, Nature, Result,
    Ruleset, SearchSize, Site, Tameness, abridged, walk_to,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, heap, list};

const ODD_STEPS: Basis = Basis::theorem(
    "the xor of the odd steps; the first entry is step 1, whose stones leave the game",
);

pub const STAIRCASE: Entry = Entry {
    name: "staircase",
    parameter: None,
    component: "list",
    rules: "Move any number of stones from one step to the step below. The first entry is step 1, \
            whose stones leave the game.",
    theory: "The value is the xor of the odd steps.",
    example: "staircase 0 2 1",
    build: |_| Ok(AnyGame::impartial(Staircase)),
};

struct Staircase;

fn odd_steps(steps: &[Nat]) -> Nat {
    steps.iter().step_by(2).fold(Nat::ZERO, |sum, stones| sum ^ stones)
}

fn lower(moves: &mut Moves, steps: &[Nat], index: usize, take: Nat) -> Flow {
    let mut after = steps.to_vec();
    after[index] -= &take;
    after[..index].last_mut().into_iter().for_each(|below| *below += &take);
    moves.push(&[("step", (index + 1).into()), ("take", take.into())], &[list::of(0, after)])
}

impl Ruleset for Staircase {
    fn forms(&self) -> Vec<Form> {
        vec![Form::new("stairs", [("steps", ArgType::List)])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let steps = from.list(0);
        steps.iter().enumerate().try_for_each(|(index, stones)| {
            heap::span(1u8, stones).try_for_each(|take| lower(moves, steps, index, take))
        })
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        list::every_smaller(piece.list(0))
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let [(_, Label::Number(step)), (_, take)] = &made.with[..] else { return String::new() };
        let to =
            if step.is_one() { "out of the game".into() } else { format!("to step {}", step - 1) };
        format!("move {take} from step {step} {to}{}", list::place(site))
    }

    fn explain_value(&self, piece: &Component) -> Option<String> {
        let odd = abridged(piece.list(0).iter().step_by(2).take(30).format(", "));
        Some(format!(
            "Stones that come down from an even step can be passed on at once, so only the odd steps \
             count. They are Nim heaps of {odd}."
        ))
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Nat>> {
        ODD_STEPS.gives(odd_steps(piece.list(0)))
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        let [value] = values else { return walk_to(self, from, values, moves) };
        let (steps, change) = (from.list(0), odd_steps(from.list(0)) ^ value);
        for (index, stones) in steps.iter().enumerate() {
            let (old, new) = (&steps[index & !1], &steps[index & !1] ^ &change);
            moves.budget().spend(16 + change.as_words().len())?;
            match index % 2 {
                0 if new < *old => lower(moves, steps, index, old - new)?,
                1 if new > *old && &new - old <= *stones => lower(moves, steps, index, new - old)?,
                _ => {}
            }
        }
        Ok(())
    }
}
