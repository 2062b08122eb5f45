use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};
use std::sync::LazyLock;

use crate::ops::BitTest;

/// A natural number of any size. Up to 128 bits it needs no allocation.
pub type Nat = dashu_int::UBig;

/// An integer of any size.
pub type Int = dashu_int::IBig;

/// The Sprague-Grundy value of a position: the size of the Nim heap that it equals.
///
/// Nimbers add as games do, by xor.
///
/// ```
/// use grundy_core::Nimber;
/// assert_eq!(Nimber::from(3) + Nimber::from(5), Nimber::from(6));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(pub Nat);

impl Nimber {
    /// Whether the player to move loses under normal play.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl From<u64> for Nimber {
    fn from(size: u64) -> Self {
        Self(size.into())
    }
}

#[expect(clippy::suspicious_op_assign_impl, reason = "the nim sum is xor")]
impl AddAssign for Nimber {
    fn add_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl Add for Nimber {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

/// The nim product, under which nimbers are a field.
///
/// ```
/// use grundy_core::Nimber;
/// assert_eq!(Nimber::from(8) * Nimber::from(11), Nimber::from(9));
/// ```
impl Mul for Nimber {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let mut table = vec![0, 0, 0, 1];
            for half in [1, 2, 4] {
                let smaller = |a: Nat, b: Nat| {
                    u8::try_from(a << half | b).map_or(0, |at| table[usize::from(at)]).into()
                };
                let product = |at: usize| {
                    karatsuba(
                        (at >> (2 * half)).into(),
                        (at % (1 << (2 * half))).into(),
                        half,
                        smaller,
                    )
                };
                table =
                    (0..1 << (4 * half)).map(|at| u8::try_from(product(at)).unwrap_or(0)).collect();
            }
            table
        });
        fn product(a: Nat, b: Nat) -> Nat {
            match (u8::try_from(&a), u8::try_from(&b)) {
                (Ok(a), Ok(b)) => BYTES[usize::from(a) << 8 | usize::from(b)].into(),
                (Ok(0 | 1), _) | (_, Ok(0 | 1)) => a * b,
                _ => {
                    let half = a.bit_len().max(b.bit_len()).next_power_of_two() / 2;
                    karatsuba(a, b, half, product)
                }
            }
        }
        Self(product(self.0, other.0))
    }
}

/// With F = 2^half a Fermat power, F times anything less is ordinary, and F squared is F + F/2.
fn karatsuba(a: Nat, b: Nat, half: usize, product: impl Fn(Nat, Nat) -> Nat) -> Nat {
    let ((a0, a1), (b0, b1)) = (a.split_bits(half), b.split_bits(half));
    let (cross, low) = (product(&a0 ^ &a1, &b0 ^ &b1), product(a0, b0));
    (cross ^ &low) << half ^ low ^ product(product(a1, b1), Nat::ONE << (half - 1))
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_follows_its_definition() {
        let mut table = vec![vec![0; 40]; 40];
        for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
            let corners = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
            table[a][b] = crate::mex(corners.map(|(x, y)| table[x][b] ^ table[a][y] ^ table[x][y]));
            assert_eq!((Nimber::from(a as u64) * Nimber::from(b as u64)).0, table[a][b].into());
        }
        let mut rng = fastrand::Rng::with_seed(2);
        let [a, b, c] = [(); 3].map(|()| Nimber(rng.u128(..).into()));
        assert_eq!((a.clone() * b.clone()) * c.clone(), a * (b * c));
        assert_eq!((Nimber(Nat::ONE << 64) * Nimber(Nat::ONE << 64)).0, Nat::from(3u8) << 63);
    }
}
