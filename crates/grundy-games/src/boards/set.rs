//! Sets of small numbers, as bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Shl, Shr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set<const N: usize>([u64; N]);

impl<const N: usize> std::hash::Hash for Set<N> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const N: usize> Set<N> {
    pub const BITS: usize = 64 * N;
    pub const EMPTY: Self = Self([0; N]);

    pub fn single(member: usize) -> Self {
        Self(from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn last(self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].ilog2() as usize)
    }

    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&first| self = self - Self::single(first)))
    }

    /// The members from `8 * index` on, as a byte.
    pub fn byte(self, index: usize) -> usize {
        (self.0[index / 8] >> (index % 8 * 8)) as usize & 0xFF
    }

    /// Each member m as `last - m`, where none is above `last`.
    pub fn reversed(self, last: usize) -> Self {
        Self(from_fn(|word| self.0[N - 1 - word].reverse_bits())) >> (Self::BITS - 1 - last)
    }

    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> FromIterator<usize> for Set<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::single(member))
    }
}

macro_rules! word_by_word {
    ($($trait:ident, $method:ident, $word:expr;)*) => {$(
        impl<const N: usize> $trait for Set<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| $word(self.0[word], other.0[word])))
            }
        }
    )*};
}
word_by_word! {
    BitAnd, bitand, u64::bitand;
    BitOr, bitor, u64::bitor;
    Sub, sub, |a: u64, b: u64| a & !b;
}

/// Shifts are by less than `BITS`.
impl<const N: usize> Shl<usize> for Set<N> {
    type Output = Self;

    fn shl(self, by: usize) -> Self {
        let (words, bits) = (by / 64 % N, by % 64);
        let from = |word: usize, back| self.word(word.wrapping_sub(words + back));
        Self(from_fn(|word| from(word, 0) << bits | from(word, 1) >> 1 >> (63 - bits)))
    }
}

impl<const N: usize> Shr<usize> for Set<N> {
    type Output = Self;

    fn shr(self, by: usize) -> Self {
        let (words, bits) = (by / 64 % N, by % 64);
        let from = |word: usize| self.word(word + words);
        Self(from_fn(|word| from(word) >> bits | from(word + 1) << 1 << (63 - bits)))
    }
}
