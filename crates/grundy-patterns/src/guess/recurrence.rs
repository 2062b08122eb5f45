//! Losing heaps that follow a linear recurrence, as the Fibonacci numbers do.

use grundy_core::{Budget, Result};
use itertools::Itertools;

use super::{Guess, Guesser, Sample, text};

pub struct Recurrence;

/// Each term is `factors[0]` times the last, plus `factors[1]` times the one `lag` back, plus a constant.
struct Law {
    factors: [i64; 2],
    lag: usize,
    constant: i64,
}

impl Law {
    fn next(&self, before: &[i64]) -> i64 {
        self.factors[0] * before[before.len() - 1]
            + self.factors[1] * before[before.len() - self.lag]
            + self.constant
    }

    /// Whether each step is larger than 0 for ever, once the last `lag` terms rise and are positive.
    fn rises(&self) -> bool {
        let [last, earlier] = self.factors;
        last + earlier.min(0) >= 1 && last + earlier >= 2
    }
}

impl Guesser for Recurrence {
    fn guess(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
        let ([name], true) = (&sample.args[..], sample.is_outcome) else { return Ok(Vec::new()) };
        let terms =
            sample.entries.iter().positions(|&entry| entry == 0).map(|n| n as i64).collect_vec();
        let mut guesses = Vec::new();
        let laws = itertools::iproduct!(1..=16, 1..=10, -4..=4)
            .filter(|&(lag, _, earlier)| (lag == 1) == (earlier == 0));
        for (lag, last, earlier) in laws.filter(|&(lag, ..)| (lag + 4..400).contains(&terms.len()))
        {
            let mut law = Law { factors: [last, earlier], lag, constant: 0 };
            law.constant = terms[terms.len() - 1] - law.next(&terms[..terms.len() - 1]);
            let obeyed = (lag..terms.len())
                .rev()
                .take_while(|&at| law.next(&terms[..at]) == terms[at])
                .count();
            if obeyed < 4 || !law.rises() || law.next(&terms) < sample.side as i64 {
                continue;
            }
            let orbit = &terms[terms.len() - obeyed - lag..];
            let predict =
                |point: &[usize]| Some(orbit.binary_search(&(point[0] as i64)).is_err().into());
            guesses.extend(sample.patch(predict, || write(name, &law, &orbit[..lag]), budget)?);
        }
        Ok(guesses)
    }
}

fn write(name: &str, law: &Law, first: &[i64]) -> Guess {
    let Law { factors: [last, earlier], lag, constant } = *law;
    let names =
        ('a'..='z').filter(|&letter| letter != 'n').take(lag).map(String::from).collect_vec();
    let next = text::sum([(earlier, names[0].clone()), (last, names[lag - 1].clone())], constant);
    let helper = format!(
        "def meets(n, {}) = a == n or a < n and meets(n, {})",
        names.join(", "),
        names[1..].iter().chain([&next]).join(", ")
    );
    let fibonacci = std::iter::successors(Some((1, 1)), |&(a, b)| Some((b, a + b)));
    let sentence = match first {
        &[a, b]
            if (last, earlier, constant) == (1, 1, 0) && fibonacci.take(20).contains(&(a, b)) =>
        {
            "the losing heaps are the Fibonacci numbers".into()
        }
        _ => {
            let rule = text::sum(
                [(last, "x(k - 1)".into()), (earlier, format!("x(k - {lag})"))],
                constant,
            );
            format!("the losing heaps are {}, and then x(k) = {rule}", first.iter().join(", "))
        }
    };
    Guess::new("linear-recurrence", sentence, format!("meets({name}, {})", first.iter().join(", ")))
        .using([helper])
}
