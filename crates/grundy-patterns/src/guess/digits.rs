//! Digit recurrences, such as g(2n) = n and g(2n + 1) = g(n), in any number of arguments.
//!
//! Each residue class is linear, or a multiple of a coarser class plus something linear; failing
//! that it is split by one more digit.

use grundy_core::{Budget, Result};
use itertools::Itertools;

use super::linear::{Class, Plane};
use super::{Guess, Guesser, Sample, text};

pub struct Digits;

/// On its class, the entry is the plane plus a multiple of the entry in the `source` class.
struct Equation {
    class: Class,
    plane: Plane,
    source: Option<(i64, Class)>,
}

impl Guesser for Digits {
    fn guess(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
        let mut guesses = Vec::new();
        for base in [2, 3, 5, 7, 10] {
            let Some(equations) = solve(sample, base, budget)? else { continue };
            let predict = |point: &[usize]| {
                equations.iter().find(|equation| equation.covers(point))?.predict(sample, point)
            };
            if equations.iter().any(|equation| equation.source.is_some()) {
                guesses.extend(sample.patch(predict, || write(sample, &equations), budget)?);
            }
        }
        Ok(guesses)
    }
}

fn solve(sample: &Sample, base: usize, budget: &Budget) -> Result<Option<Vec<Equation>>> {
    let args = sample.args.len();
    let (mut equations, mut open) = (Vec::new(), Class::all(base, args).collect_vec());
    while let Some(class) = open.pop() {
        if class.modulus.pow(args as u32) > 32
            || sample.side / class.modulus < if args == 1 { 12 } else { 6 }
        {
            return Ok(None);
        }
        match Equation::find(sample, &class, base, budget)? {
            Some(equation) => equations.push(equation),
            None => open.extend(Class::all(base, args).map(|digits| Class {
                modulus: class.modulus * base,
                residues: class.member(&digits.residues),
            })),
        }
    }
    equations.sort_by_key(|equation| (equation.class.modulus, equation.class.residues.clone()));
    Ok(Some(equations))
}

impl Equation {
    fn find(sample: &Sample, class: &Class, base: usize, budget: &Budget) -> Result<Option<Self>> {
        let coarser = std::iter::successors(Some(class.modulus / base), |modulus| {
            (*modulus > 1).then(|| modulus / base)
        });
        // Dropping digits is the usual step, so those classes go first.
        let sources = coarser
            .flat_map(|modulus| Class::all(modulus, sample.args.len()))
            .sorted_by_key(|source| !class.drops_to(source));
        let factors = if sample.is_outcome {
            vec![1, -1]
        } else {
            (1..=base as i64).flat_map(|size| [size, -size]).collect()
        };
        for source in std::iter::once(None)
            .chain(factors.into_iter().cartesian_product(sources.collect_vec()).map(Some))
        {
            let mut equation = Self { class: class.clone(), plane: Plane(Vec::new(), 0), source };
            let rest = |quotients: &[usize]| {
                Some(
                    sample.get(&class.member(quotients))?
                        - equation.predict(sample, &class.member(quotients))?,
                )
            };
            let Some(plane) = class.plane(sample, rest) else { continue };
            equation.plane = plane;
            let is_boolean = equation
                .source
                .as_ref()
                .is_none_or(|(factor, _)| equation.plane.1 == i64::from(*factor < 0));
            let predict = |point: &[usize]| {
                if equation.covers(point) {
                    equation.predict(sample, point)
                } else {
                    sample.get(point)
                }
            };
            if (is_boolean || !sample.is_outcome) && sample.follows(predict, budget)? {
                return Ok(Some(equation));
            }
        }
        Ok(None)
    }

    fn covers(&self, point: &[usize]) -> bool {
        point
            .iter()
            .zip(&self.class.residues)
            .all(|(arg, residue)| arg % self.class.modulus == *residue)
    }

    /// `None` where the recursion would not get nearer to 0.
    fn predict(&self, sample: &Sample, point: &[usize]) -> Option<i64> {
        let quotients = self.class.quotients(point);
        let Some((factor, source)) = &self.source else { return Some(self.plane.at(&quotients)) };
        let earlier = source.member(&quotients);
        (earlier.iter().sum::<usize>() < point.iter().sum())
            .then_some(factor * sample.get(&earlier)? + self.plane.at(&quotients))
    }

    /// The right side, given how the quotients and the source's arguments are written.
    fn write(
        &self,
        sample: &Sample,
        name: &str,
        quotients: &[String],
        earlier: impl Fn(&Class, usize) -> String,
    ) -> String {
        let call = |source| {
            format!("{name}({})", (0..quotients.len()).map(|arg| earlier(source, arg)).join(", "))
        };
        match (&self.source, sample.is_outcome) {
            (None, true) => sample.write(self.plane.1),
            (Some((factor, source)), true) => {
                format!("{}{}", if *factor < 0 { "not " } else { "" }, call(source))
            }
            (source, _) => {
                let source = source.iter().map(|(factor, source)| (*factor, call(source)));
                text::sum(
                    source.chain(self.plane.0.iter().copied().zip(quotients.iter().cloned())),
                    self.plane.1,
                )
            }
        }
    }
}

impl Class {
    fn drops_to(&self, source: &Self) -> bool {
        self.residues
            .iter()
            .map(|residue| residue / (self.modulus / source.modulus))
            .eq(source.residues.iter().copied())
    }

    fn in_terms_of(&self, arg: usize, quotient: &str) -> String {
        text::sum([(self.modulus as i64, quotient.into())], self.residues[arg] as i64)
    }
}

fn write(sample: &Sample, equations: &[Equation]) -> Guess {
    let args = &sample.args;
    let as_in_books =
        |class: &Class, arg: usize| class.in_terms_of(arg, &args[arg]).replace(" * ", "");
    let sentence = equations.iter().map(|equation| {
        let left = (0..args.len()).map(|arg| as_in_books(&equation.class, arg)).join(", ");
        format!(
            "{}({left}) = {}",
            sample.name,
            equation.write(sample, &sample.name, args, as_in_books)
        )
    });
    let mut cases = equations
        .iter()
        .map(|equation @ Equation { class, .. }| {
            let quotients =
                args.iter().map(|name| text::divided(name, class.modulus)).collect_vec();
            let earlier = |source: &Class, arg: usize| match class.drops_to(source) {
                true => text::divided(&args[arg], class.modulus / source.modulus),
                false => source.in_terms_of(arg, &quotients[arg]),
            };
            let condition = args
                .iter()
                .zip(&class.residues)
                .map(|(name, r)| format!("{name} % {} == {r}", class.modulus))
                .join(" and ");
            (condition, equation.write(sample, &sample.name, &quotients, earlier))
        })
        .collect_vec();
    // The commonest right side needs no condition.
    let counts = cases.iter().map(|case| case.1.clone()).counts();
    let rest =
        cases.iter().map(|case| case.1.clone()).max_by_key(|side| counts[side]).unwrap_or_default();
    cases.retain(|case| case.1 != rest);
    Guess::new("recurrence", sentence.collect_vec().join(", "), sample.with_cases(cases, &[], rest))
}
