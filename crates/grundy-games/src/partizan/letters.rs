//! Components that are typed as one word, and held as the list of its characters.

use grundy_core::{Component, Error, Nat, Notation, Result, abridged};
use itertools::Itertools;

use crate::list;

pub struct Letters {
    pub alphabet: &'static str,
    /// Other characters that may be typed, each with the letter that it stands for.
    pub variants: &'static [(char, char)],
    pub legend: &'static str,
}

pub fn component(letters: &[u8]) -> Component {
    list::of(0, letters.iter().map(|&letter| letter.into()))
}

pub fn of(component: &Component) -> Vec<u8> {
    component.list(0).iter().map(|code| code.try_into().unwrap_or(0)).collect()
}

/// The character that has a code, or else U+FFFD.
pub fn character(code: &Nat) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Letters {
    fn letter(&self, typed: char) -> char {
        let variant = self.variants.iter().find(|variant| variant.0 == typed);
        variant.map_or(typed.to_ascii_uppercase(), |variant| variant.1)
    }

    fn refusal(&self, stray: impl std::fmt::Display, index: usize) -> Error {
        let message = format!("{stray} has no meaning here; write {}", self.legend);
        Error::input(message).at(format_args!("character {}", index + 1))
    }
}

impl Notation for Letters {
    fn check(&self, component: &Component) -> Result<()> {
        let is_stray = |code: &&Nat| !self.alphabet.contains(character(code));
        match component.numbers().find_position(is_stray) {
            Some((index, code)) if character(code).is_ascii_graphic() => {
                Err(self.refusal(format!("{:?}", character(code)), index))
            }
            Some((index, code)) => Err(self.refusal(abridged(code), index)),
            None => Ok(()),
        }
    }

    /// Misspelt words too, so that they get an error of their own. A `*` makes a range.
    fn has_word(&self, word: &str) -> bool {
        word.starts_with(|c: char| c.is_alphabetic() || self.alphabet.contains(self.letter(c)))
            && !word.contains('*')
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        let code = |(index, typed)| match self.letter(typed) {
            letter if self.alphabet.contains(letter) => Ok(letter as u8),
            _ => Err(self.refusal(format!("{typed:?}"), index)),
        };
        let codes = |word: &String| word.chars().enumerate().map(code).collect::<Result<Vec<_>>>();
        words.iter().map(|word| Ok(component(&codes(word)?))).collect()
    }

    fn write(&self, component: &Component) -> Option<String> {
        Some(component.numbers().map(character).collect()).filter(|word: &String| !word.is_empty())
    }
}
