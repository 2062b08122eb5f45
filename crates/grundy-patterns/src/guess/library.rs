//! Well-known sequences under shifts, on all heaps or on each residue class.

use grundy_core::{Budget, Result};
use itertools::Itertools;
use num_prime::nt_funcs::factorize64;

use super::linear::Class;
use super::{Guess, Guesser, Sample, text};

pub struct Library;

struct Sequence {
    words: &'static str,
    /// Its formula in `#`, and any `def` that that calls.
    formula: &'static str,
    helper: Option<&'static str>,
    /// Its first index, and its terms.
    first: i64,
    term: fn(u64) -> u64,
}

const fn plain(
    words: &'static str,
    formula: &'static str,
    first: i64,
    term: fn(u64) -> u64,
) -> Sequence {
    Sequence { words, formula, helper: None, first, term }
}

const SEQUENCES: [Sequence; 13] = [
    Sequence {
        helper: Some("def odious(k) = 2 * k + 1 - popcount(k) % 2"),
        ..plain("the odious numbers (with an odd number of ones in binary)", "odious(#)", 0, |k| {
            2 * k + 1 - u64::from(k.count_ones() % 2)
        })
    },
    Sequence {
        helper: Some("def evil(k) = 2 * k + popcount(k) % 2"),
        ..plain("the evil numbers (with an even number of ones in binary)", "evil(#)", 0, |k| {
            2 * k + u64::from(k.count_ones() % 2)
        })
    },
    Sequence {
        helper: Some("def ruler(k) = k - (k & (k - 1))"),
        ..plain("the ruler sequence (the largest power of 2 that divides)", "ruler(#)", 1, |k| {
            1 << k.trailing_zeros()
        })
    },
    Sequence {
        helper: Some("def gray(k) = k ^ (k >> 1)"),
        ..plain("the Gray code", "gray(#)", 0, |k| k ^ (k >> 1))
    },
    plain("the number of trailing zeros in binary", "trailing_zeros(#)", 1, |k| {
        k.trailing_zeros().into()
    }),
    plain("the number of ones in binary", "popcount(#)", 0, |k| k.count_ones().into()),
    plain("the Thue-Morse sequence", "popcount(#) % 2", 0, |k| (k.count_ones() % 2).into()),
    plain("the number of binary digits", "bit_length(#)", 0, |k| (64 - k.leading_zeros()).into()),
    plain("the square root, rounded down", "isqrt(#)", 0, u64::isqrt),
    plain("the number of prime factors", "len(prime_factors(#))", 1, |k| {
        factorize64(k).values().sum::<usize>() as u64
    }),
    plain("the number of different prime factors", "len(unique(prime_factors(#)))", 1, |k| {
        factorize64(k).len() as u64
    }),
    plain("the number of divisors", "len(divisors(#))", 1, |k| {
        factorize64(k).values().map(|&times| times as u64 + 1).product()
    }),
    Sequence {
        helper: Some("def prime_index(p) = sum(1 for q in 2..p if is_prime(q))"),
        ..plain("the index of the least prime factor", "prime_index(prime_factors(#)[0])", 2, |k| {
            factorize64(k).into_keys().next().map_or(0, num_prime::nt_funcs::prime_pi)
        })
    },
];

/// `factor * sequence((n + shift) / divisor) + offset`, or for outcomes whether the term is `offset`.
#[derive(Clone, Copy)]
struct Fit {
    sequence: &'static Sequence,
    shift: i64,
    divisor: usize,
    factor: i64,
    offset: i64,
}

impl Fit {
    fn term(self, n: usize) -> Option<i64> {
        let index = (n as i64 + self.shift).div_euclid(self.divisor as i64);
        (index >= self.sequence.first).then(|| (self.sequence.term)(index as u64) as i64)
    }

    fn predict(self, sample: &Sample, n: usize) -> Option<i64> {
        let term = self.term(n)?;
        Some(if sample.is_outcome {
            (term != self.offset).into()
        } else {
            self.factor * term + self.offset
        })
    }

    fn write(self, sample: &Sample) -> String {
        let term = self.sequence.formula.replace(
            '#',
            &text::divided(&text::shifted(&sample.args[0], self.shift), self.divisor),
        );
        if sample.is_outcome {
            format!("{term} == {}", self.offset)
        } else {
            text::sum([(self.factor, term)], self.offset)
        }
    }

    /// The simplest that gives the typical entries of a class.
    fn find(sample: &Sample, class: &Class, budget: &Budget) -> Result<Option<Self>> {
        let members = (class.residues[0]..sample.side)
            .step_by(class.modulus)
            .rev()
            .take_while(|&n| n >= sample.near());
        let Some(anchor) = members.clone().find(|&n| !sample.is_outcome || sample.entries[n] == 0)
        else {
            return Ok(None);
        };
        let forms = itertools::iproduct!(
            [1, 2, -1],
            [1, class.modulus, 2].into_iter().unique(),
            [0, -1, 1, -2, 2, -3, 3],
            &SEQUENCES
        );
        for (factor, divisor, shift, sequence) in
            forms.filter(|form| form.0 == 1 || !sample.is_outcome)
        {
            let fit = Self { sequence, shift, divisor, factor, offset: 0 };
            let Some(term) = fit.term(anchor) else { continue };
            let fit = Self {
                offset: if sample.is_outcome {
                    term
                } else {
                    sample.entries[anchor] - factor * term
                },
                ..fit
            };
            let wrong =
                members.clone().position(|n| fit.predict(sample, n) != Some(sample.entries[n]));
            budget.spend(64 * (1 + wrong.unwrap_or(sample.side)))?;
            if wrong.is_none() {
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }
}

impl Guesser for Library {
    fn guess(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
        let [name] = &sample.args[..] else { return Ok(Vec::new()) };
        let mut guesses = Vec::new();
        'moduli: for modulus in (1..=4).take_while(|modulus| sample.side / modulus >= 12) {
            let mut pieces = Vec::new();
            for class in Class::all(modulus, 1) {
                let plane = class.plane(sample, |quotients| sample.get(&class.member(quotients)));
                let is_flat = |plane: &super::linear::Plane| {
                    let members = (class.residues[0]..sample.side)
                        .step_by(modulus)
                        .rev()
                        .take_while(|&n| n >= sample.near());
                    members.into_iter().all(|n| plane.at(&[n / modulus]) == sample.entries[n])
                };
                pieces.push(match plane.filter(is_flat) {
                    Some(plane) => Err(plane),
                    None if let Some(fit) = Fit::find(sample, &class, budget)? => Ok(fit),
                    None => continue 'moduli,
                });
            }
            let predict = |point: &[usize]| match &pieces[point[0] % modulus] {
                Ok(fit) => fit.predict(sample, point[0]),
                Err(plane) => Some(plane.at(&[point[0] / modulus])),
            };
            let write = || {
                let mut cases = pieces
                    .iter()
                    .enumerate()
                    .map(|(residue, piece)| {
                        let body = match piece {
                            Ok(fit) => fit.write(sample),
                            Err(plane) if sample.is_outcome => sample.write(plane.1),
                            Err(plane) => {
                                text::sum([(plane.0[0], text::divided(name, modulus))], plane.1)
                            }
                        };
                        (format!("{name} % {modulus} == {residue}"), body)
                    })
                    .collect_vec();
                let words = pieces.iter().zip(&cases).map(|(piece, (class, body))| {
                    let what = piece.as_ref().map_or(&**body, |fit| fit.sequence.words);
                    if modulus == 1 {
                        what.into()
                    } else {
                        format!("{what} where {}", class.replace("==", "="))
                    }
                });
                let sentence = format!(
                    "{} {}",
                    if sample.is_outcome { "the outcomes follow" } else { "the values are" },
                    words.format(", and ")
                );
                let rest = cases.pop().unwrap_or_default().1;
                let helpers =
                    pieces.iter().flatten().filter_map(|fit| fit.sequence.helper).map(String::from);
                Guess::new("sequence", sentence, sample.with_cases(cases, &[], rest)).using(helpers)
            };
            if pieces.iter().any(Result::is_ok) {
                guesses.extend(sample.patch(predict, write, budget)?);
            }
        }
        Ok(guesses)
    }
}
