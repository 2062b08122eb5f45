//! A proved automaton, as a formula that walks through it.

use grundy_core::{Budget, Nat, Result};
use itertools::Itertools;

use super::proof::{Proof, logic};
use crate::Measure;

impl Proof {
    /// Rule-language source that is right for arguments up to 10^18.
    ///
    /// The automaton reads the digits of the arguments and of the entry together, so the entry's are
    /// searched for. A position has one entry, and so no two ways to a live state.
    pub fn as_formula(&self, of: Measure, arity: usize, budget: &Budget) -> Result<String> {
        let stored = self.claim(logic(self.numeration, budget), of)?.store();
        let (radix, args) =
            (self.numeration.radix(), (1..=arity).map(|at| format!("x{at}")).collect_vec());
        let weights =
            self.numeration.weights().take_while(|it| *it <= Nat::ONE << 62).collect_vec();
        let is_dead = |state: u32| {
            !stored.accepting.contains(&(state as usize))
                && stored.transitions[state as usize].iter().all(|&it| it == state)
        };
        // A loss has the entry 0, so its search needs only the letters with that digit.
        let (inputs, is_outcome) = (radix.pow(arity as u32), of == Measure::Outcome);
        let row = |row: &Vec<u32>| {
            let row = row.iter().take(if is_outcome { inputs } else { row.len() });
            format!(
                "[{}]",
                row.map(|&next| if is_dead(next) { -1 } else { i64::from(next) }).join(", ")
            )
        };
        let letter = args.iter().enumerate().map(|(at, arg)| match radix.pow(at as u32) {
            1 => format!("{arg} / WEIGHTS[place]"),
            factor => format!("{factor} * ({arg} / WEIGHTS[place])"),
        });
        let (letter, rests) = (
            letter.format(" + "),
            args.iter().map(|arg| format!("{arg} % WEIGHTS[place]")).join(", "),
        );
        let (args, top) = (args.join(", "), weights.len() - 1);
        let walk = match is_outcome {
            true => format!(
                "def walk(state, place, {args}) = if state < 0 then -1 else if place < 0 then ACCEPTS[state] \
                 else walk(NEXT[state][{letter}], place - 1, {rests})\n\
                 def losing({args}) = walk(0, {top}, {args}) == 1"
            ),
            false => format!(
                "def walk(state, place, found, {args}) = if state < 0 then -1 \
                 else if place < 0 then (if ACCEPTS[state] == 1 then found else -1) \
                 else max(walk(NEXT[state][{letter} + {inputs} * digit], place - 1, found + digit * WEIGHTS[place], {rests}) \
                 for digit in 0..<{radix})\n\
                 def value({args}) = walk(0, {top}, 0, {args})"
            ),
        };
        let accepts =
            (0..stored.transitions.len()).map(|state| u8::from(stored.accepting.contains(&state)));
        Ok(format!(
            "param WEIGHTS = [{}]\nparam NEXT = [{}]\nparam ACCEPTS = [{}]\n{walk}",
            weights.iter().format(", "),
            stored.transitions.iter().map(row).format(", "),
            accepts.format(", ")
        ))
    }
}
