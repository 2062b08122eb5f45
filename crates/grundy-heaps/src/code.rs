use std::fmt;
use std::str::FromStr;

use grundy_core::{Error, abridged};

/// An octal or hexadecimal code, such as `0.77`.
///
/// Bit j of the k-th digit allows taking k tokens from a heap and leaving j non-empty heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    digits: Vec<u8>,
}

impl Code {
    /// The code that allows exactly these `(take, heaps left)` pairs, if there is one.
    pub fn allowing(moves: impl IntoIterator<Item = (usize, usize)>) -> Option<Self> {
        let mut digits = vec![0];
        for (take, parts) in moves {
            if parts > 3 || (take == 0 && parts < 2) {
                return None;
            }
            digits.resize(digits.len().max(take + 1), 0);
            digits[take] |= 1 << parts;
        }
        Some(Self { digits })
    }

    /// The `(take, heaps left)` pairs that are allowed, in order.
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.digits.iter().enumerate().flat_map(|(take, digit)| {
            (0..4).filter(move |parts| digit >> parts & 1 == 1).map(move |parts| (take, parts))
        })
    }

    /// The amounts that may be taken so as to leave `parts` heaps.
    pub fn takes(&self, parts: usize) -> Vec<usize> {
        self.moves().filter(|&(_, left)| left == parts).map(|(take, _)| take).collect()
    }

    /// The most that a move takes.
    pub fn longest_take(&self) -> usize {
        self.digits.len() - 1
    }

    /// The most heaps that a move leaves.
    pub fn most_parts(&self) -> usize {
        self.moves().map(|(_, parts)| parts).max().unwrap_or(0)
    }

    /// Whether this is a subtraction game.
    pub fn only_subtracts(&self) -> bool {
        self.digits.iter().all(|digit| matches!(digit, 0 | 3))
    }

    /// Whether `text` is meant as a code, rightly written or not.
    pub fn resembles(text: &str) -> bool {
        let Some((before, after)) = text.split_once('.') else { return false };
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
        digits(before)
            && before.len() <= 1
            && (digits(after) || after.starts_with(|c: char| c.is_ascii_digit()))
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = |why: String| Error::input(format!("`{}` is no code: {why}", abridged(text)));
        let (before, after) = text
            .split_once('.')
            .filter(|(before, after)| before.len() <= 1 && !after.is_empty())
            .ok_or_else(|| bad("write one digit, a point and more digits, as in 0.77".into()))?;
        let mut allowed = Vec::new();
        let all = before.chars().next().unwrap_or('0');
        for (take, c) in std::iter::once(all).chain(after.chars()).enumerate() {
            let digit = c.to_digit(16).ok_or_else(|| bad(format!("{c:?} is not 0-9 or A-F")))?;
            allowed.extend((0..4).filter(|parts| digit >> parts & 1 == 1).map(|j| (take, j)));
        }
        Self::allowing(allowed).ok_or_else(|| {
            bad("a move that takes nothing must split, so the first digit is 0, 4, 8 or C".into())
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:X}.", self.digits[0])?;
        let after = if self.digits.len() > 1 { &self.digits[1..] } else { &[0] };
        after.iter().try_for_each(|digit| write!(f, "{digit:X}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_read_and_print() {
        for (text, printed) in [(".77", "0.77"), ("0.3f00", "0.3F"), ("4.0", "4.0")] {
            assert_eq!(text.parse::<Code>().unwrap().to_string(), printed);
        }
        for text in ["1.7", "0.", ".", "0.7G", "10.7", "é.7", "0.7.7"] {
            assert!(text.parse::<Code>().is_err(), "{text}");
        }
    }
}
