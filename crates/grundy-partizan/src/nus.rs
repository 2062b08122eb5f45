//! A number, some ups and a star. These games add and compare by their three parts.

use std::fmt;

use grundy_core::{Int, Nat, Side};

use crate::dyadic::Dyadic;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Nus {
    pub number: Dyadic,
    pub ups: Int,
    pub nimber: Nat,
}

/// 1 for Left and -1 for Right.
pub(crate) fn sign(side: Side) -> Int {
    if side == Side::Left { Int::ONE } else { Int::NEG_ONE }
}

impl Nus {
    pub fn of(number: Dyadic) -> Self {
        Self { number, ..Self::default() }
    }

    /// The same number with other ups and another star.
    pub fn with(&self, ups: impl Into<Int>, nimber: impl Into<Nat>) -> Self {
        Self { number: self.number.clone(), ups: ups.into(), nimber: nimber.into() }
    }

    pub fn is_number(&self) -> bool {
        self.ups.is_zero() && self.nimber.is_zero()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let (number, ups) = (&self.number + &other.number, &self.ups + &other.ups);
        Self { number, ups, nimber: &self.nimber ^ &other.nimber }
    }

    pub fn times(&self, count: &Int) -> Self {
        let nimber =
            if count.trailing_zeros() != Some(0) { Nat::ZERO } else { self.nimber.clone() };
        Self { number: &self.number * count, ups: &self.ups * count, nimber }
    }

    /// Whether a player wins its ups and star by moving second.
    pub fn favours(&self, side: Side) -> bool {
        match i8::try_from(&self.ups * sign(side)) {
            Ok(0) => self.nimber.is_zero(),
            Ok(1) => !self.nimber.is_one(),
            _ => (self.ups > Int::ZERO) == (side == Side::Left),
        }
    }

    /// A player's options in the canonical form. A star has as many as its size.
    pub fn options(&self, side: Side) -> Box<dyn Iterator<Item = Self> + '_> {
        let (sign, exponent) = (sign(side), self.number.exponent());
        let few = match i8::try_from((&self.ups * &sign).clamp(Int::from(-2), Int::from(2))) {
            _ if self.is_number() => {
                let has_move = exponent > 0 || self.number.numerator().signum() == sign;
                let option = Self::of(&self.number - &Dyadic::new(sign, exponent));
                has_move.then_some(option).into_iter().collect()
            }
            Ok(0) => {
                let smaller = (0u64..).take_while(|&size| Nat::from(size) < self.nimber);
                return Box::new(smaller.map(|size| self.with(0, size)));
            }
            Ok(1) if self.nimber.is_one() => vec![self.with(0, 0u8), self.with(0, 1u8)],
            Ok(1..) => vec![self.with(0, 0u8)],
            _ => vec![self.with(&self.ups + sign, &self.nimber ^ Nat::ONE)],
        };
        Box::new(few.into_iter())
    }

    /// The game of this kind whose canonical options these are, each side's in order.
    pub fn with_options([left, right]: [&[Self]; 2]) -> Option<Self> {
        let base = left.first()?;
        let candidates = [
            base.with(0, left.len()),
            base.with(&right.first()?.ups + 1u8, &right[0].nimber ^ Nat::ONE),
            base.with(&base.ups - 1u8, &base.nimber ^ Nat::ONE),
        ];
        candidates.into_iter().find(|candidate| {
            let has = |side, options: &[Self]| candidate.options(side).eq(options.iter().cloned());
            has(Side::Left, left) && has(Side::Right, right)
        })
    }
}

impl fmt::Display for Nus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_number() || !self.number.is_zero() {
            write!(f, "{}", self.number)?;
        }
        let (arrow, count) =
            if self.ups < Int::ZERO { ("v", -&self.ups) } else { ("^", self.ups.clone()) };
        match usize::try_from(&count) {
            Ok(few @ ..=2) => f.write_str(&arrow.repeat(few))?,
            _ => write!(f, "{arrow}{count}")?,
        }
        match u8::try_from(&self.nimber) {
            Ok(0) => Ok(()),
            Ok(1) => f.write_str("*"),
            _ => write!(f, "*{}", self.nimber),
        }
    }
}
