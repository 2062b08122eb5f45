//! Fractions whose denominator is a power of two, of any size.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use grundy_core::ops::{BitTest, UnsignedAbs};
use grundy_core::{Int, Nat};

/// A number among games: an integer over a power of two, in lowest terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    numerator: Int,
    exponent: usize,
}

impl Dyadic {
    /// The number `numerator / 2^exponent`.
    pub fn new(numerator: Int, exponent: usize) -> Self {
        let common = numerator.trailing_zeros().unwrap_or(exponent).min(exponent);
        Self { numerator: numerator >> common, exponent: exponent - common }
    }

    /// The fraction, if it is dyadic.
    pub fn of_fraction(numerator: Int, denominator: &Nat) -> Option<Self> {
        let exponent = denominator.trailing_zeros()?;
        let odd = Int::from(denominator >> exponent);
        (&numerator % &odd).is_zero().then(|| Self::new(numerator / odd, exponent))
    }

    /// The numerator in lowest terms.
    pub fn numerator(&self) -> &Int {
        &self.numerator
    }

    /// The power of two that is its denominator.
    pub fn exponent(&self) -> usize {
        self.exponent
    }

    /// The integer that it is, if it is one.
    pub fn integer(&self) -> Option<&Int> {
        (self.exponent == 0).then_some(&self.numerator)
    }

    /// The greatest integer that is not above it times `2^bits`.
    pub fn floor(&self, bits: usize) -> Int {
        match bits.checked_sub(self.exponent) {
            Some(more) => &self.numerator << more,
            None => &self.numerator >> (self.exponent - bits),
        }
    }

    /// It over `2^bits`.
    #[must_use]
    pub fn halved(&self, bits: usize) -> Self {
        Self::new(self.numerator.clone(), self.exponent + bits)
    }

    /// A float near it, for drawing.
    pub fn roughly(&self) -> f64 {
        let bits = self.exponent.min(900);
        self.floor(bits).to_f64().value() / 2f64.powi(bits as i32)
    }

    /// About how many words it takes.
    pub fn weight(&self) -> usize {
        1 + ((&self.numerator).unsigned_abs().bit_len() + self.exponent) / 64
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The simplest number between two bounds, each with whether it is allowed itself. There must be
    /// one.
    pub(crate) fn simplest([low, high]: [Option<(&Self, bool)>; 2]) -> Self {
        // Each bound becomes the nearest allowed point of a grid that is fine enough to have the answer.
        let bits = 1 + [low, high].iter().flatten().map(|it| it.0.exponent).max().unwrap_or(0);
        let low = low.map(|(number, is_allowed)| number.floor(bits) + u8::from(!is_allowed));
        let high = high.map(|(number, is_allowed)| number.floor(bits) - u8::from(!is_allowed));
        let positive = |low: Int, high: Option<Int>| {
            let integer = ((&low - 1u8) >> bits) + 1u8;
            match high.filter(|high| *high < &integer << bits) {
                None => Self::from(integer),
                Some(high) => {
                    let last = ((low - 1u8) ^ &high).unsigned_abs().bit_len() - 1;
                    Self::new(high >> last, bits - last)
                }
            }
        };
        match (low, high) {
            (Some(low), high) if low > Int::ZERO => positive(low, high),
            (low, Some(high)) if high < Int::ZERO => -&positive(-high, low.map(Neg::neg)),
            _ => Self::default(),
        }
    }
}

impl<T: Into<Int>> From<T> for Dyadic {
    fn from(integer: T) -> Self {
        Self { numerator: integer.into(), exponent: 0 }
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let bits = self.exponent.max(other.exponent);
        Dyadic::new(self.floor(bits) + other.floor(bits), bits)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self.add(&other.neg())
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl Mul<&Int> for &Dyadic {
    type Output = Dyadic;

    fn mul(self, factor: &Int) -> Dyadic {
        Dyadic::new(&self.numerator * factor, self.exponent)
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        let bits = self.exponent.max(other.exponent);
        self.floor(bits).cmp(&other.floor(bits))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 => write!(f, "{}", self.numerator),
            exponent => write!(f, "{}/{}", self.numerator, Nat::ONE << exponent),
        }
    }
}
