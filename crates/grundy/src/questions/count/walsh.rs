//! The xor convolution of counts of values, by the Walsh-Hadamard transform.

use grundy_core::ops::{BitTest, RemEuclid, UnsignedAbs};
use grundy_core::{Budget, Error, Hint, Int, Nat, Result};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The most bits of a power that has no modulus.
const MOST_BITS: usize = 1 << 24;

/// Values, each with how many components have it.
pub type Histogram = Vec<(Nat, Nat)>;

/// Many copies of one histogram.
#[derive(Clone, Copy)]
pub struct Power<'a> {
    pub copies: &'a Nat,
    pub modulus: Option<&'a Nat>,
}

impl Power<'_> {
    /// A power that may yet be divided by a `size`. So it is taken modulo that many moduli, and the
    /// modulus need not be odd.
    pub fn of(self, base: Int, size: usize, budget: &Budget) -> Result<Int> {
        let (modulus, bits) = (self.modulus.map(|it| it * size), (&base).unsigned_abs().bit_len());
        if modulus.is_none() && bits > 1 && self.copies * bits > MOST_BITS.into() {
            let message = format!(
                "the count may have over {MOST_BITS} bits; {} takes it modulo a number",
                budget.spell(Hint::Modulus)
            );
            return Err(Error::input(message));
        }
        (0..self.copies.bit_len()).try_rfold(Int::ONE, |power, bit| {
            budget.spend(64 + 64 * power.as_sign_words().1.len())?;
            Ok(reduced(
                if self.copies.bit(bit) { &power * &power * &base } else { &power * &power },
                modulus.as_ref(),
            ))
        })
    }
}

pub fn reduced(number: Int, modulus: Option<&Nat>) -> Int {
    let Some(modulus) = modulus else { return number };
    number.rem_euclid(Int::from(modulus.clone())).into()
}

/// The number of multisets of `size` things of `kinds` kinds.
pub fn ways(kinds: &Nat, size: usize) -> Nat {
    (0..size).fold(Nat::ONE, |ways, chosen| ways * (kinds + chosen) / (chosen + 1))
}

/// The ways to choose a component from each histogram so that the values xor to 0 or 1. If the
/// choice is `unordered`, or there is a `power`, the histograms are all the same.
pub fn with_xor(
    histograms: &[Histogram],
    xor: u8,
    (unordered, power): (bool, Option<Power>),
    budget: &Budget,
) -> Result<Nat> {
    if let [only] = histograms {
        return Ok(only
            .iter()
            .filter(|(value, _)| *value == xor.into())
            .map(|(_, count)| count)
            .sum());
    }
    // In the coordinates of a basis of their span, even huge values are small. 1 keeps its place.
    let mut basis = vec![Nat::ONE];
    let mut coordinates = |value: &Nat| {
        let (mut rest, mut place) = (value.clone(), Nat::ZERO);
        for (index, vector) in basis.iter().enumerate() {
            if rest.bit(vector.bit_len() - 1) {
                rest ^= vector;
                place.set_bit(index);
            }
        }
        if !rest.is_zero() {
            place.set_bit(basis.len());
            basis.push(rest);
        }
        budget.spend(8 * basis.len()).map(|()| place)
    };
    let distinct = histograms.iter().dedup_with_count().map(|(times, histogram)| {
        Ok((
            times,
            histogram
                .iter()
                .map(|(value, count)| Ok((coordinates(value)?, count)))
                .collect::<Result<Vec<_>>>()?,
        ))
    });
    let distinct = distinct.collect::<Result<Vec<_>>>()?;
    let size =
        budget.room_for(&(Nat::ONE << basis.len()), 4 * size_of::<Int>(), "sums of values")?;
    let mut product = vec![Int::ONE; size];
    for (times, histogram) in distinct {
        let mut spectrum = vec![Int::ZERO; size];
        histogram.into_iter().for_each(|(place, count)| {
            spectrum[usize::try_from(place).unwrap_or_default()] += count
        });
        transform(&mut spectrum, budget)?;
        let mut powers = FxHashMap::<&Int, Int>::default();
        for (all, one) in product.iter_mut().zip(&spectrum) {
            budget.spend(16 * times * times)?;
            *all *= match (power, powers.get(one)) {
                (_, Some(known)) => known.clone(),
                (Some(power), _) => {
                    powers.entry(one).or_insert(power.of(one.clone(), size, budget)?).clone()
                }
                _ if unordered => multisets(one, &spectrum[0], times),
                _ => one.pow(times),
            };
            budget.reserve(8 * all.as_sign_words().1.len())?;
        }
    }
    let signed = product
        .into_iter()
        .enumerate()
        .map(|(mask, term)| if mask & usize::from(xor) == 0 { term } else { -term });
    let modulus = power.and_then(|it| it.modulus).map(|it| it * size);
    Ok(reduced(signed.sum(), modulus.as_ref()).unsigned_abs() / size)
}

fn transform(counts: &mut [Int], budget: &Budget) -> Result<()> {
    for half in (0..counts.len().ilog2()).map(|level| 1 << level) {
        for block in counts.chunks_mut(2 * half) {
            budget.spend(16 * half)?;
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (&*a + &*b, &*a - &*b));
        }
    }
    Ok(())
}

/// The sum of a character over the multisets of a `size`, from its sum over single components, by
/// Newton's identities. Its even powers are 1, and so sum to the number of `all` components.
fn multisets(single: &Int, all: &Int, size: usize) -> Int {
    let mut sums = vec![Int::ONE];
    for size in 1..=size {
        let terms = sums
            .iter()
            .rev()
            .zip([single, all].into_iter().cycle())
            .map(|(smaller, power)| smaller * power);
        sums.push(terms.sum::<Int>() / size);
    }
    sums.swap_remove(size)
}
