//! Hackenbush stalks, typed from the ground up.

use grundy_core::{
    ArgType, Basis, Budget, Component, Flow, Form, Int, Known, Move, Moves, Nat, Nature, Notation,
    Result, Side, Site, Tameness,
};
use grundy_input::Colour;
use grundy_partizan::{AnyGame, Dyadic, Partizan, Value};
use itertools::Itertools;

use super::colon::{Colon, may_cut};
use super::letters::{self, Letters};
use crate::{Entry, list};

pub const STALK: Entry = Entry {
    name: "stalk",
    parameter: None,
    component: "BRRG",
    rules: "Cut an edge of a stalk, written from the ground up; those above it fall. Left cuts B, \
            Right R, and either G.",
    theory: "A blue-red stalk is the number whose sign expansion it spells. Green edges add an \
             all-small game, by ordinal sums.",
    example: "stalk BRRB RB",
    build: |_| Ok(AnyGame::partizan(Stalk)),
};

const LETTERS: Letters = Letters {
    alphabet: "BRG",
    variants: &[],
    legend: "B for a blue edge, R for a red one and G for a green one",
};

struct Stalk;

fn colours(stalk: &Component) -> Vec<Colour> {
    let colour = |letter| match letter {
        b'B' => Colour::Blue,
        b'R' => Colour::Red,
        _ => Colour::Green,
    };
    letters::of(stalk).into_iter().map(colour).collect()
}

/// Each edge counts 1 until the colour changes, and from there on half as much as the one below.
fn sign_expansion(edges: &[Colour]) -> Dyadic {
    let whole = edges.iter().take_while(|&&colour| colour == edges[0]).count();
    let places = edges.len() - whole;
    let worth = |colour| {
        let mut sum = Nat::from(if edges.first() == Some(&colour) { whole } else { 0 }) << places;
        edges[whole..].iter().rev().positions(|&it| it == colour).for_each(|bit| sum.set_bit(bit));
        Int::from(sum)
    };
    Dyadic::new(worth(Colour::Blue) - worth(Colour::Red), places)
}

/// Cuts the edge that has so many `below` it.
fn cut(from: &Component, below: usize, moves: &mut Moves) -> Flow {
    let rest = (below > 0).then(|| list::of(0, from.list(0)[..below].iter().cloned()));
    moves.push(&[("edge", (below + 1).into())], rest.as_slice())
}

impl Partizan for Stalk {
    fn forms(&self) -> Vec<Form> {
        vec![Form::new("stalk", [("edges", ArgType::List)])]
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let mut own = colours(from).into_iter().positions(|colour| may_cut(side, colour));
        own.try_for_each(|below| cut(from, below, moves))
    }

    /// With no green, a player's highest edge is the best.
    fn likely_moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let highest = colours(from).into_iter().rposition(|colour| may_cut(side, colour));
        highest.map_or(Ok(()), |below| cut(from, below, moves))
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        let edges = colours(piece);
        let (foot, rest) =
            edges.split_at(edges.iter().take_while(|&&it| it != Colour::Green).count());
        if rest.is_empty() {
            return Basis::theorem("sign expansions").gives(Value::number(sign_expansion(foot)));
        }
        let (mut colon, tip) =
            (Colon::new(budget), rest.iter().rev().take_while(|&&it| it == Colour::Green).count());
        let mut load = colon.nimber(tip)?;
        for &colour in rest.iter().rev().skip(tip) {
            load = colon.on_edge(colour, &load)?;
        }
        load.number = sign_expansion(foot);
        Basis::theorem("ordinal sums").gives(colon.value(&load)?)
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&LETTERS)
    }

    fn alphabet(&self) -> &str {
        LETTERS.alphabet
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        format!("cut edge {} of stalk {}", made.with[0].1, site.number)
    }
}
