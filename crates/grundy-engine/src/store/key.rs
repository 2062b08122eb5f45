//! Positions as words: the game's index, then each argument, where a list is its length and its
//! entries. A number of 63 bits or more is `BIG` plus its place in a side table.

use grundy_core::{Arg, ArgType, Component, Nat};
use grundy_lang::ir::Program;
use indexmap::IndexSet;

pub type Key = [u64];
pub type OwnedKey = smallvec::SmallVec<[u64; 4]>;

pub const BIG: u64 = 1 << 63;

#[derive(Default)]
pub struct Keys {
    big: IndexSet<Nat>,
    /// The words of the longest number so far.
    pub longest: usize,
}

/// Sorts each list of a key, so that all its orders are one position.
#[inline]
pub fn sort_lists(program: &Program, key: &mut Key) {
    let mut at = 1;
    for (_, holds) in &program.games[key[0] as usize].form.args {
        let length = if *holds == ArgType::List { key[at] as usize } else { 0 };
        key[at + 1..][..length].sort_unstable();
        at += 1 + length;
    }
}

impl Keys {
    pub fn write(&mut self, program: &Program, component: &Component, key: &mut Vec<u64>) {
        key.push(program.index_of(component) as u64);
        for arg in component.args() {
            match arg {
                Arg::List(entries) => {
                    key.push(entries.len() as u64);
                    key.extend(entries.iter().map(|entry| self.word(entry)));
                }
                Arg::Number(number) => key.push(self.word(number)),
                _ => unreachable!("a rule file has only numbers and lists"),
            }
        }
    }

    #[inline]
    pub fn word(&mut self, number: &Nat) -> u64 {
        let small = u64::try_from(number).ok().filter(|&small| small < BIG);
        small.unwrap_or_else(|| {
            self.longest = self.longest.max(number.as_words().len());
            BIG + self.big.insert_full(number.clone()).0 as u64
        })
    }

    pub fn read(&self, program: &Program, key: &Key) -> Component {
        let (game, mut words) = (key[0] as usize, key[1..].iter().copied());
        let number = |word: u64| {
            if word < BIG { word.into() } else { self.big[(word - BIG) as usize].clone() }
        };
        let args = program.games[game].form.args.iter().map(|(_, holds)| {
            let first = words.next().unwrap_or_default();
            match holds {
                ArgType::List => {
                    Arg::List(words.by_ref().take(first as usize).map(number).collect())
                }
                _ => Arg::Number(number(first)),
            }
        });
        Component::new(program.form_of(game), args)
    }
}
