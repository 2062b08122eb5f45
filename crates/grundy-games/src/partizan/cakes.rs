//! Cutcake and Maundy Cake. Left divides a cake's width and Right its height; every value is an integer.

use grundy_core::ops::BitTest;
use grundy_core::{
    Basis, Budget, Component, Error, Flow, Form, Int, Known, Move, Moves, Nat, Notation, Result,
    Side, Site, abridged,
};
use grundy_lang::primes::factors64;
use grundy_partizan::{AnyGame, Partizan, Value};
use itertools::Itertools;

use crate::{Entry, heap};

pub const CUTCAKE: Entry = Entry {
    name: "cutcake",
    parameter: None,
    component: "w,h",
    rules: "Cut a cake in two, along a line of its grid. Left divides the width w, and Right the \
            height h.",
    theory: "Halve both sides, rounding down, until one is 1. The value is then w - h.",
    example: "cutcake 8,3",
    build: |_| Ok(AnyGame::partizan(Cutcake)),
};

pub const MAUNDY_CAKE: Entry = Entry {
    name: "maundy-cake",
    rules: "Cut a cake into any number of equal parts. Left divides the width w, and Right the \
            height h.",
    theory: "Divide both sides by their least primes until one is 1. The value is the sum of what \
             the other then passes through on its way to 1.",
    example: "maundy-cake 12,5",
    build: |_| Ok(AnyGame::partizan(MaundyCake)),
    ..CUTCAKE
};

/// Above 64 bits, factors are tried up to here.
const MOST_TRIED: u32 = 1 << 20;

struct Sides;

impl Notation for Sides {
    fn check(&self, cake: &Component) -> Result<()> {
        match cake.numbers().any(Nat::is_zero) {
            true => Err(Error::input("the sides of a cake are at least 1")),
            false => Ok(()),
        }
    }
}

/// The side that a player divides, and the other.
fn sides(cake: &Component, side: Side) -> [&Nat; 2] {
    [side, side.other()].map(|side| cake.number(side as usize))
}

/// The cake with another length for the side that a player divides.
fn slice(cake: &Component, side: Side, length: Nat) -> Component {
    let mut slice = cake.clone();
    slice.numbers_mut().skip(side as usize).zip([length]).for_each(|(old, new)| *old = new);
    slice
}

fn divided(site: Site, made: &Move) -> String {
    let side = if made.to[0].number(0) == site.piece.number(0) { "height" } else { "width" };
    format!("cut the {side} of cake {}", site.number)
}

struct Cutcake;

impl Cutcake {
    fn worth(width: &Nat, height: &Nat) -> Int {
        let halvings = width.min(height).bit_len().saturating_sub(1);
        Int::from(width >> halvings) - (height >> halvings)
    }

    fn cut(from: &Component, side: Side, at: Nat, moves: &mut Moves) -> Flow {
        let parts = [at.clone(), from.number(side as usize) - &at];
        moves.push(&[("cut", at.into())], &parts.map(|length| slice(from, side, length)))
    }
}

impl Partizan for Cutcake {
    fn forms(&self) -> Vec<Form> {
        vec![Form::numbers("cake", &["w", "h"])]
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let half = from.number(side as usize) / 2u8;
        heap::span(1u8, &half).try_for_each(|at| Self::cut(from, side, at, moves))
    }

    /// The best cut is in the middle, or takes off the largest power of two within the shorter side.
    fn likely_moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let [own, other] = sides(from, side);
        let power = Nat::ONE << own.min(other).bit_len().saturating_sub(1);
        let cuts = [own / 2u8, power].into_iter().filter(|at| !at.is_zero() && at < own);
        let best = cuts.max_by_key(|at| Self::worth(at, other) + Self::worth(&(own - at), other));
        best.map_or(Ok(()), |at| Self::cut(from, side, (own - &at).min(at), moves))
    }

    fn value(&self, piece: &Component, _: &Budget) -> Result<Known<Value>> {
        let worth = Self::worth(piece.number(0), piece.number(1));
        Basis::theorem("the Cutcake rule").gives(Value::number(worth))
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&Sides)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let side = usize::from(made.to[0].number(0) == site.piece.number(0));
        let parts = made.to.iter().map(|part| part.number(side));
        format!("{} into {}", divided(site, made), parts.format(" and "))
    }
}

/// The prime factors of a side, ascending, with repeats.
fn factors(side: &Nat, budget: &Budget) -> Result<Vec<u64>> {
    let (mut rest, mut found, mut trial) = (side.clone(), Vec::new(), 2);
    while trial < MOST_TRIED {
        budget.spend(64 + 4 * rest.as_words().len())?;
        if let Ok(small) = u64::try_from(&rest) {
            found.extend(factors64(small));
            return Ok(found);
        } else if &rest % trial == 0 {
            rest /= trial;
            found.push(trial.into());
        } else {
            trial += 1 + trial % 2;
        }
    }
    Err(Error::too_large(format!(
        "{} cannot be factorised: without its primes below 2^20 it is still over 2^64",
        abridged(side)
    )))
}

struct MaundyCake;

impl MaundyCake {
    fn cut(from: &Component, side: Side, parts: Nat, moves: &mut Moves) -> Flow {
        let slices = slice(from, side, from.number(side as usize) / &parts).times(&parts);
        moves.push(&[("parts", parts.into())], &[slices])
    }
}

impl Partizan for MaundyCake {
    fn forms(&self) -> Vec<Form> {
        Cutcake.forms()
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let (budget, mut divisors) = (moves.budget(), vec![Nat::ONE]);
        let primes = factors(from.number(side as usize), budget)?;
        for (times, prime) in primes.into_iter().dedup_with_count() {
            for index in 0..divisors.len() * times {
                budget.spend(64 + divisors[index].as_words().len())?;
                budget.grow(&mut divisors, 1)?;
                divisors.push(&divisors[index] * prime);
            }
        }
        divisors.sort_unstable();
        divisors.into_iter().skip(1).try_for_each(|parts| Self::cut(from, side, parts, moves))
    }

    /// A player who is ahead makes many parts, by the largest prime, and one who is not makes few.
    fn likely_moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let [own, other] = sides(from, side).map(|length| factors(length, moves.budget()));
        let (own, other) = (own?, other?);
        let best = if own.len() > other.len() { own.last() } else { own.first() };
        best.map_or(Ok(()), |&parts| Self::cut(from, side, parts.into(), moves))
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        let (width, height) =
            (factors(piece.number(0), budget)?, factors(piece.number(1), budget)?);
        let lead = |own: &[u64], other: &[u64]| -> Result<Int> {
            // The sum of 1, the largest prime, the product of the two largest and so on, by Horner.
            own.iter().skip(other.len()).try_fold(Int::ZERO, |sum, &prime| {
                budget.spend(own.len() / 16).map(|()| sum * prime + 1u8)
            })
        };
        let worth = lead(&width, &height)? - lead(&height, &width)?;
        Basis::theorem("the Maundy Cake rule").gives(Value::number(worth))
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&Sides)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        format!("{} into {} equal parts", divided(site, made), made.with[0].1)
    }
}
