//! The rules for one row of coins: which lower places may be turned together with a head.

use grundy_core::ops::BitTest;
use grundy_core::{Basis, Budget, Error, Flow, Known, Nat, Result, abridged};
use grundy_heaps::{HeapRules, Sequence};
use grundy_input::{did_you_mean, parse_number};
use itertools::Itertools;

use crate::drawers::{odious, pairs};
use crate::heap;

pub const FORMULA: Basis = Basis::theorem("the values of lone heads");
const TABLE: Basis = Basis::computed("a table of lone heads");

/// Receives the lower places of a move, highest first.
pub type Receive<'a> = &'a mut dyn FnMut(&[Nat]) -> Flow;

pub enum Rule {
    Twins,
    /// At most so many coins, with the table that is needed beyond three.
    UpTo(usize, Lexicode),
    Ruler,
    /// Grundy's game in disguise: the two inner coins are the parts of a heap of n - 1.
    Grunt(Box<Sequence>),
}

/// The values of the places from 1, and for each number how few of those xor to it.
#[derive(Default)]
pub struct Lexicode {
    values: Vec<usize>,
    fewest: Vec<u8>,
}

impl Lexicode {
    fn reach(&mut self, place: &Nat, most: usize, budget: &Budget) -> Result<()> {
        // The first K values are the powers of two, and later ones are all different.
        let least = place.clone().max(Nat::ONE << most.min(200));
        budget.room_for(&least, 2, "values or more")?;
        budget.time_for(&(place * least), "the table")?;
        self.fewest.resize(self.fewest.len().max(1), 0);
        while Nat::from(self.values.len()) < *place {
            let size = self.fewest.len();
            budget.spend(4 * size)?;
            let value = self.fewest.iter().take_while(|&&count| usize::from(count) < most).count();
            if value == size {
                budget.grow(&mut self.fewest, size)?;
                self.fewest.resize(2 * size, u8::MAX);
            }
            for sum in 0..self.fewest.len() {
                self.fewest[sum] = self.fewest[sum].min(self.fewest[sum ^ value].saturating_add(1));
            }
            self.values.push(value);
        }
        Ok(())
    }
}

/// Completes `chosen` with `count` places below `limit`, where `may` allows each step.
fn choose(
    chosen: &mut Vec<Nat>,
    (limit, count): (&Nat, usize),
    may: &dyn Fn(&[Nat], usize) -> Result<bool>,
    receive: Receive,
) -> Flow {
    if !may(chosen, count)? {
        return Ok(());
    }
    if count == 0 {
        return receive(chosen);
    }
    for place in heap::below(limit).take_while(|p| *p >= count.into()) {
        chosen.push(place.clone());
        choose(chosen, (&place, count - 1), may, receive)?;
        chosen.pop();
    }
    Ok(())
}

/// The places below `head`, down to and without `end`.
fn run(head: &Nat, end: &Nat, budget: &Budget) -> Result<Vec<Nat>> {
    let count = budget.room_for(&(head - end - 1u8), 400, "coins to turn")?;
    Ok((1..=count).map(|step| head - step).collect())
}

impl Rule {
    pub fn named(name: &str) -> Result<Self> {
        const NAMES: [&str; 5] = ["twins", "turtles", "mock-turtles", "ruler", "grunt"];
        let up_to = |most| Self::UpTo(most, Lexicode::default());
        Ok(match name {
            "twins" => Self::Twins,
            "turtles" => up_to(2),
            "mock-turtles" => up_to(3),
            "ruler" => Self::Ruler,
            "grunt" => Self::Grunt(Box::new(Sequence::new(HeapRules::Grundy))),
            _ => match name.strip_prefix("up-to-").map(parse_number).transpose()? {
                Some(most) if !most.is_zero() => up_to(most.try_into().unwrap_or(usize::MAX)),
                _ => {
                    let (shown, hint) = (abridged(name), did_you_mean(name, NAMES));
                    let known = format!("{} and up-to-K with K from 1", NAMES.join(", "));
                    return Err(Error::input(format!("`{shown}` is not one of {known}{hint}")));
                }
            },
        })
    }

    pub fn prepare(&mut self, head: &Nat, budget: &Budget) -> Result<()> {
        match self {
            Self::UpTo(most @ 4.., table) if *head > (*most).into() => {
                table.reach(head, *most, budget)
            }
            Self::UpTo(4.., _) => budget.room_for(head, 1, "bits of a value").map(drop),
            Self::Grunt(sequence) => sequence.reach(head, budget),
            _ => Ok(()),
        }
    }

    /// The value of a lone head at a prepared place from 1.
    pub fn value(&self, head: &Nat, budget: &Budget) -> Result<Known<Nat>> {
        let index = usize::try_from(head - 1u8).unwrap_or(usize::MAX);
        match self {
            Self::Twins => FORMULA.gives(head - 1u8),
            Self::UpTo(1, _) => FORMULA.gives(Nat::ONE),
            Self::UpTo(2, _) => FORMULA.gives(head.clone()),
            Self::UpTo(3, _) => FORMULA.gives(odious(head - 1u8)),
            Self::UpTo(most, _) if index < *most => FORMULA.gives(Nat::ONE << index),
            Self::UpTo(_, table) => Ok(table.values.get(index).map(|&value| (value.into(), TABLE))),
            Self::Ruler => FORMULA.gives(Nat::ONE << head.trailing_zeros().unwrap_or(0)),
            Self::Grunt(sequence) => sequence.known(&(head - 1u8), budget),
        }
    }

    /// The xor of the values of prepared places.
    pub fn sum<'a>(
        &self,
        places: impl IntoIterator<Item = &'a Nat>,
        budget: &Budget,
    ) -> Result<Nat> {
        let value =
            |place| Ok(self.value(place, budget)?.map(|(value, _)| value).unwrap_or_default());
        places.into_iter().map(value).fold_ok(Nat::ZERO, |sum, value| sum ^ value)
    }

    /// Every move of a head at a place from 1.
    pub fn moves(&self, head: &Nat, budget: &Budget, receive: Receive) -> Flow {
        let any = |_: &[Nat], _| Ok(true);
        match self {
            Self::Twins => choose(&mut Vec::new(), (head, 1), &any, receive),
            Self::UpTo(most, _) => (0..*most)
                .take_while(|&count| *head > count.into())
                .try_for_each(|count| choose(&mut Vec::new(), (head, count), &any, receive)),
            Self::Ruler => heap::below(head).try_for_each(|end| receive(&run(head, &end, budget)?)),
            Self::Grunt(_) => heap::span(1u8, head)
                .take_while(|a| a * 2u8 + 1u8 < *head)
                .try_for_each(|a| receive(&[head - &a, a + 1u8, Nat::ONE])),
        }
    }

    /// The [moves](Self::moves) whose lower places' values xor to `value`.
    pub fn moves_to(&self, head: &Nat, value: &Nat, budget: &Budget, receive: Receive) -> Flow {
        let mut single = |place: Nat| if place < *head { receive(&[place]) } else { Ok(()) };
        match self {
            Self::Twins => single(value + 1u8),
            Self::UpTo(1..=3, _) if value.is_zero() => receive(&[]),
            Self::UpTo(1, _) => Ok(()),
            Self::UpTo(2, _) => single(value.clone()),
            Self::UpTo(3, _) => pairs(head, value)
                .try_for_each(|pair| receive(&pair[..2 - usize::from(pair[1].is_zero())])),
            Self::UpTo(most, _) if *head <= (*most).into() => {
                let places = (0..value.bit_len()).rev().filter(|&bit| value.bit(bit));
                let places = places.map(|bit| Nat::from(bit + 1)).collect_vec();
                if *head > value.bit_len().into() { receive(&places) } else { Ok(()) }
            }
            Self::UpTo(most, table) => {
                let may = |chosen: &[Nat], count: usize| {
                    budget.spend(32 + 16 * chosen.len())?;
                    let rest = usize::try_from(self.sum(chosen, budget)? ^ value).ok();
                    let fewest = rest.and_then(|rest| table.fewest.get(rest));
                    Ok(fewest.is_some_and(|&fewest| usize::from(fewest) <= count))
                };
                (0..*most)
                    .try_for_each(|count| choose(&mut Vec::new(), (head, count), &may, receive))
            }
            Self::Ruler => {
                // The values up to n xor to the Gray code of n, and prefix xors undo that.
                let mut end = (head - 1u8) ^ ((head - 1u8) >> 1) ^ value;
                (0..=end.bit_len().max(1).ilog2()).for_each(|level| end ^= &end >> (1 << level));
                if end < *head { receive(&run(head, &end, budget)?) } else { Ok(()) }
            }
            Self::Grunt(_) => self.moves(head, budget, &mut |lower| {
                budget.spend(64)?;
                if self.sum(lower, budget)? == *value { receive(lower) } else { Ok(()) }
            }),
        }
    }
}
