//! Tables of several arguments that come down to tables of one: a function of the arguments' xor,
//! sum, difference or nim product, or such a combination of the tables along the axes.

use grundy_core::{Budget, Nimber, Result};
use itertools::Itertools;

use super::sample::Point;
use super::{Guess, Guesser, Sample, text};

pub struct Combination;

/// Longer tables of one argument are cut, as what they lose is checked in the end anyway.
const LONGEST: usize = 1 << 12;

struct Operation {
    words: &'static str,
    /// Its formula in `#` and `@`, and its meaning.
    formula: &'static str,
    apply: fn(i64, i64) -> i64,
    /// What changes nothing, if it can take more than two operands.
    unit: Option<usize>,
}

const OPERATIONS: [Operation; 11] = [
    Operation { words: "xor", formula: "# ^ @", apply: |a, b| a ^ b, unit: Some(0) },
    Operation { words: "sum", formula: "# + @", apply: |a, b| a + b, unit: Some(0) },
    Operation { words: "bitwise or", formula: "# | @", apply: |a, b| a | b, unit: Some(0) },
    Operation { words: "maximum", formula: "max(#, @)", apply: i64::max, unit: Some(0) },
    Operation { words: "nim product", formula: "nim_mul(#, @)", apply: nim_product, unit: Some(1) },
    Operation { words: "minimum", formula: "min(#, @)", apply: i64::min, unit: Some(usize::MAX) },
    Operation {
        words: "bitwise and",
        formula: "# & @",
        apply: |a, b| a & b,
        unit: Some(usize::MAX),
    },
    Operation {
        words: "difference",
        formula: "abs(# - @)",
        apply: |a, b| (a - b).abs(),
        unit: None,
    },
    Operation { words: "weighted sum", formula: "# + 2 * @", apply: |a, b| a + 2 * b, unit: None },
    Operation { words: "weighted sum", formula: "2 * # + @", apply: |a, b| 2 * a + b, unit: None },
    Operation { words: "greatest common divisor", formula: "gcd(#, @)", apply: gcd, unit: Some(0) },
];

fn nim_product(a: i64, b: i64) -> i64 {
    i64::try_from((Nimber::from(a as u64) * Nimber::from(b as u64)).0).unwrap_or(-1)
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Operation {
    fn of(&self, mut operands: impl Iterator<Item = i64>) -> Option<i64> {
        let first = operands.next().filter(|&first| first >= 0)?;
        operands.try_fold(first, |all, next| (next >= 0).then(|| (self.apply)(all, next)))
    }

    fn write(&self, operands: impl Iterator<Item = String>) -> String {
        let is_list = self.formula.contains(',');
        let operands =
            operands.map(|operand| if is_list { operand } else { text::operand(&operand) });
        operands
            .reduce(|all, next| self.formula.replace('#', &all).replace('@', &next))
            .unwrap_or_default()
    }

    /// A function of the combination of the arguments, each less or more by `shift`.
    fn outside(&self, sample: &Sample, shift: i64, budget: &Budget) -> Result<Option<Guess>> {
        let combine = |point: &[usize]| {
            usize::try_from(self.of(point.iter().map(|&arg| arg as i64 + shift))?).ok()
        };
        let mut outer = vec![None; LONGEST];
        // Typical points speak first, and must agree.
        for is_typical in [true, false] {
            for (point, entry) in
                sample.backwards().filter(|(point, _)| sample.is_typical(point) == is_typical)
            {
                budget.spend(32)?;
                let known = combine(&point)
                    .and_then(|at| outer.get_mut(at))
                    .map(|known| *known.get_or_insert(entry));
                if is_typical && known.is_some_and(|known| known != entry) {
                    return Ok(None);
                }
            }
        }
        // A combination that is never small leaves the start of the table open.
        let start = outer.iter().take(8).position(Option::is_some).unwrap_or(0);
        let known = outer[start..].iter().map_while(|entry| *entry).collect_vec();
        let inner = self.write(sample.args.iter().map(|name| text::shifted(name, shift)));
        let inner =
            if start == 0 { inner } else { text::shifted(&text::operand(&inner), -(start as i64)) };
        let table = sample.derive("_at", vec!["n".into()], known.len(), |point| known[point[0]]);
        let Some(fit) = (known.len() >= 8)
            .then(|| table.fit_at(std::slice::from_ref(&inner), budget))
            .transpose()?
            .flatten()
        else {
            return Ok(None);
        };
        let predict = |point: &[usize]| {
            combine(point)
                .and_then(|at| known.get(at.checked_sub(start)?).copied().or(sample.get(point)))
        };
        let sentence = match (fit.body == inner, sample.is_outcome) {
            (true, _) => format!("the value is the {} {inner}", self.words),
            (_, true) => format!("the outcome depends only on the {} {inner}", self.words),
            _ => format!("the value depends only on the {} {inner}", self.words),
        };
        sample.patch(
            predict,
            || Guess::new("combination", sentence, &fit.body).using(fit.helpers.clone()),
            budget,
        )
    }

    /// The combination of the tables in which all arguments but one are as in `rest`.
    fn inside(&self, sample: &Sample, rest: &[usize], budget: &Budget) -> Result<Option<Guess>> {
        let along = |arg: usize, at: usize| {
            let mut point = Point::from(rest);
            point[arg] = at;
            sample.get(&point).unwrap_or(-1)
        };
        let predict =
            |point: &[usize]| self.of(point.iter().enumerate().map(|(arg, &at)| along(arg, at)));
        if !sample.follows(predict, budget)? {
            return Ok(None);
        }
        let (mut fits, lines) = (Vec::new(), 0..sample.args.len());
        for (arg, name) in sample.args.iter().enumerate() {
            let same = lines
                .clone()
                .find(|&other| (0..sample.side).all(|at| along(other, at) == along(arg, at)));
            let line = sample.derive(
                &format!("_along{}", same.unwrap_or(arg) + 1),
                vec!["n".into()],
                sample.side,
                |point| along(arg, point[0]),
            );
            let Some(fit) = line.fit_at(std::slice::from_ref(name), budget)? else {
                return Ok(None);
            };
            fits.push(fit);
        }
        let write = || {
            let sentence =
                format!("the value is the {} of one table for each argument", self.words);
            Guess::new("combination", sentence, self.write(fits.iter().map(|fit| fit.body.clone())))
                .using(fits.iter().flat_map(|fit| fit.helpers.clone()))
        };
        sample.patch(predict, write, budget)
    }
}

impl Guesser for Combination {
    fn guess(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
        let (mut guesses, args) = (Vec::new(), sample.args.len());
        for operation in
            OPERATIONS.iter().filter(|operation| args == 2 || args > 2 && operation.unit.is_some())
        {
            for shift in [0, -1, 1] {
                guesses.extend(operation.outside(sample, shift, budget)?);
            }
            // The table of each argument is taken to give the unit at 0 or at 1.
            for rest in (0..args)
                .map(|_| 0..2)
                .multi_cartesian_product()
                .filter(|_| !sample.is_outcome && operation.unit != Some(usize::MAX))
            {
                guesses.extend(operation.inside(sample, &rest, budget)?);
            }
        }
        Ok(guesses)
    }
}
