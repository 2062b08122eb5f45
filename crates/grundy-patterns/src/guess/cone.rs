//! Losing pairs that fill a cone, as in Euclid's game. The sign of a quadratic form marks a slope
//! that is a quadratic irrational, in exact integers.

use grundy_core::{Budget, Result};
use itertools::Itertools;

use super::{Guess, Guesser, Sample, text};

pub struct Cone;

impl Guesser for Cone {
    fn guess(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
        const MOST: usize = 3;
        let ([a, b], true) = (&sample.args[..], sample.is_outcome) else { return Ok(Vec::new()) };
        let mut guesses = Vec::new();
        let has_edge = |&(p, q, r): &(i64, i64, i64)| q * q > 4 * p * r && r != 0;
        let forms = itertools::iproduct!(-6..=6, -6..=6, -6..=6)
            .filter(has_edge)
            .sorted_by_key(|(p, q, r)| p.abs() + q.abs() + r.abs());
        for ((p, q, r), is_sorted) in forms.cartesian_product([true, false]) {
            let predict = |point: &[usize]| {
                let (x, y) = (point[0] as i64, point[1] as i64);
                let (x, y) = if is_sorted { (x.min(y), x.max(y)) } else { (x, y) };
                Some((p * x * x + q * x * y + r * y * y >= 0).into())
            };
            let write = || {
                let form =
                    text::sum([(r, "y * y".into()), (q, "x * y".into()), (p, "x * x".into())], 0);
                let [x, y] = if is_sorted {
                    ["min", "max"].map(|pick| format!("{pick}({a}, {b})"))
                } else {
                    [a.clone(), b.clone()]
                };
                let root = text::sum(
                    [(-q * r.signum(), String::new()), (1, format!("sqrt({})", q * q - 4 * p * r))],
                    0,
                );
                let slope = text::divided(&root, 2 * r.unsigned_abs() as usize);
                let golden = if (p, q) == (-r, -r) { "the golden ratio " } else { "" };
                let sentence = format!(
                    "the losing pairs fill a cone with an edge where {y} / {x} is {golden}{slope}"
                );
                Guess::new("cone", sentence, format!("in_cone({x}, {y})"))
                    .using([format!("def in_cone(x, y) = {form} < 0")])
            };
            if guesses.len() < MOST {
                guesses.extend(sample.patch(predict, write, budget)?);
            }
        }
        Ok(guesses)
    }
}
