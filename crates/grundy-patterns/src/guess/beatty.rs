//! Losing heaps, or pairs as in Wythoff's game, that follow a Beatty sequence of a quadratic
//! irrational slope.

use grundy_core::{Budget, Result};
use itertools::Itertools;

use super::{Guess, Guesser, Sample, text};

pub struct Beatty;

/// (whole + sign * sqrt(square)) / below, which is positive.
#[derive(Clone, Copy)]
struct Slope {
    whole: i64,
    sign: i64,
    square: i64,
    below: i64,
}

impl Slope {
    /// The simple slopes whose multiple by `k` is about `about`, simplest first.
    fn near(k: i64, about: i64) -> impl Iterator<Item = Self> {
        let squares = (2..=60i64).filter(|square| square.isqrt().pow(2) != *square);
        let forms = itertools::iproduct!(squares, 1..=8, [1, -1])
            .sorted_by_key(|&(square, below, _)| square * below);
        let slope = move |(square, below, sign): (i64, i64, i64)| {
            let whole =
                (2 * (below * about - sign * (square * k * k).isqrt()) + k).div_euclid(2 * k);
            Self { whole, sign, square, below }
        };
        forms.map(slope).filter(|slope| slope.times(1 << 10) > 0)
    }

    /// The multiple by k, rounded down. The root is irrational, so its negative rounds one lower.
    fn times(self, k: i64) -> i64 {
        let root = (self.square * k * k).isqrt();
        (self.whole * k + if self.sign < 0 && k > 0 { -root - 1 } else { root })
            .div_euclid(self.below)
    }

    fn helper(self) -> String {
        let root = format!("isqrt({} * k * k)", self.square);
        let above = text::sum([(self.whole, "k".into()), (self.sign, root)], self.sign.min(0));
        let body = text::divided(&above, self.below as usize);
        format!(
            "def beatty(k) = {}",
            if self.sign < 0 { text::choose("k == 0", "0", &body) } else { body }
        )
    }

    fn words(self) -> String {
        let Self { whole, sign, square, below } = self;
        let exact = text::divided(
            &text::sum([(whole, String::new()), (sign, format!("sqrt({square})"))], 0),
            below as usize,
        );
        if (whole, sign, square, below) == (1, 1, 5, 2) {
            format!("the golden ratio {exact}")
        } else {
            exact
        }
    }
}

impl Guesser for Beatty {
    fn guess(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
        const MOST: usize = 3;
        let mut guesses = Vec::new();
        let losing = sample
            .backwards()
            .filter(|(point, entry)| *entry == 0 && sample.is_typical(point))
            .map(|(point, _)| point);
        match &sample.args[..] {
            _ if !sample.is_outcome => {}
            [name] => {
                let count = sample.entries[1..].iter().filter(|&&entry| entry == 0).count() as i64;
                // n is some floor(k / r) exactly if floor(r n) steps up just after it.
                for (density, shift) in Slope::near(sample.side as i64, count)
                    .cartesian_product([0, 1, -1])
                    .filter(|_| count >= 8)
                {
                    let predict = |point: &[usize]| {
                        let n = Some(point[0] as i64 + shift).filter(|&n| n >= 0)?;
                        Some((density.times(n + 1) == density.times(n)).into())
                    };
                    let write = || {
                        let sentence = format!(
                            "the losing heaps are a Beatty sequence of density {}",
                            density.words()
                        );
                        let [next, this] = [shift + 1, shift].map(|by| text::shifted(name, by));
                        Guess::new("beatty", sentence, format!("beatty({next}) > beatty({this})"))
                            .using([density.helper()])
                    };
                    if guesses.len() < MOST {
                        guesses.extend(sample.patch(predict, write, budget)?);
                    }
                }
            }
            [a, b] => {
                let pairs = losing
                    .filter(|point| point[0] < point[1])
                    .map(|point| [point[0] as i64, (point[1] - point[0]) as i64]);
                let pairs = pairs.take(sample.side).collect_vec();
                let [[low, gap], [_, before], _, _, ..] = pairs[..] else { return Ok(guesses) };
                let step = gap - before;
                for (start, offset) in [0, 1]
                    .into_iter()
                    .cartesian_product([0, 1, -1])
                    .filter(|_| step > 0 && gap >= step)
                {
                    let (rest, last) = (gap % step, gap / step + start);
                    for slope in Slope::near(last, low - offset) {
                        let predict = |point: &[usize]| {
                            let gap = point[0].abs_diff(point[1]) as i64;
                            Some(
                                (gap % step != rest
                                    || point[0].min(point[1]) as i64
                                        != slope.times(gap / step + start) + offset)
                                    .into(),
                            )
                        };
                        let write = || {
                            let (gap, k) = (format!("abs({a} - {b})"), text::shifted("k", start));
                            let index = text::shifted(&text::divided(&gap, step as usize), start);
                            let fits = if step == 1 {
                                String::new()
                            } else {
                                format!("{gap} % {step} == {rest} and ")
                            };
                            let body = format!(
                                "{fits}min({a}, {b}) == {}",
                                text::shifted(&format!("beatty({index})"), offset)
                            );
                            let low =
                                text::shifted(&format!("floor({} r)", text::operand(&k)), offset);
                            let gap = text::sum([(step, "k".into())], rest);
                            let sentence = format!(
                                "the losing pairs are x = {low} and x + {}, where r is {}",
                                text::operand(&gap),
                                slope.words()
                            );
                            Guess::new("beatty", sentence, body).using([slope.helper()])
                        };
                        if guesses.len() < MOST
                            && pairs.iter().all(|&[low, gap]| {
                                predict(&[low as usize, (low + gap) as usize]) == Some(0)
                            })
                        {
                            guesses.extend(sample.patch(predict, write, budget)?);
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(guesses)
    }
}
