//! A linear formula for each residue class of the arguments.

use grundy_core::{Budget, Result};
use itertools::Itertools;

use super::sample::Point;
use super::{Guess, Guesser, Sample, text};

pub struct Linear;

/// The points `modulus * q + residues`.
#[derive(Clone, PartialEq)]
pub struct Class {
    pub modulus: usize,
    pub residues: Point,
}

/// A slope for each quotient, and a constant.
#[derive(Clone, PartialEq)]
pub struct Plane(pub Vec<i64>, pub i64);

impl Class {
    /// The classes of a modulus, the last residue running fastest.
    pub fn all(modulus: usize, args: usize) -> impl Iterator<Item = Self> {
        (0..args)
            .map(move |_| 0..modulus)
            .multi_cartesian_product()
            .map(move |residues| Self { modulus, residues: residues.into() })
    }

    pub fn member(&self, quotients: &[usize]) -> Point {
        quotients
            .iter()
            .zip(&self.residues)
            .map(|(quotient, residue)| self.modulus * quotient + residue)
            .collect()
    }

    pub fn quotients(&self, point: &[usize]) -> Point {
        point.iter().map(|arg| arg / self.modulus).collect()
    }

    /// The plane through some far members, where `height` is given their quotients. They are
    /// staggered, so as to stay off the diagonals.
    pub fn plane(
        &self,
        sample: &Sample,
        height: impl Fn(&[usize]) -> Option<i64>,
    ) -> Option<Plane> {
        let last = (sample.side / self.modulus).checked_sub(1)?;
        let far: Point = (0..sample.args.len())
            .map(|arg| last.checked_sub(2 * arg).filter(|&q| q > 1))
            .collect::<Option<_>>()?;
        let slope = |arg: usize| {
            let mut before = far.clone();
            before[arg] -= 1;
            Some(height(&far)? - height(&before)?).filter(|&slope| slope == 0 || !sample.is_outcome)
        };
        let flat = Plane((0..far.len()).map(slope).collect::<Option<_>>()?, 0);
        let constant = height(&far)? - flat.at(&far);
        Some(Plane(flat.0, constant))
    }
}

impl Plane {
    pub fn at(&self, quotients: &[usize]) -> i64 {
        self.0.iter().zip(quotients).map(|(slope, &quotient)| slope * quotient as i64).sum::<i64>()
            + self.1
    }
}

impl Guesser for Linear {
    fn guess(&self, sample: &Sample, budget: &Budget) -> Result<Vec<Guess>> {
        let args = sample.args.len();
        for modulus in (1..=sample.side / 4).take_while(|modulus| modulus.pow(args as u32) <= 256) {
            let plane = |class: Class| {
                class.plane(sample, |quotients| sample.get(&class.member(quotients)))
            };
            let Some(planes) = Class::all(modulus, args).map(plane).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let predict = |point: &[usize]| {
                let quotients: Point = point.iter().map(|arg| arg / modulus).collect();
                Some(
                    planes[point.iter().fold(0, |index, arg| index * modulus + arg % modulus)]
                        .at(&quotients),
                )
            };
            if let Some(guess) =
                sample.patch(predict, || write(sample, modulus, &planes), budget)?
            {
                return Ok(vec![guess]);
            }
        }
        Ok(Vec::new())
    }
}

fn write(sample: &Sample, modulus: usize, planes: &[Plane]) -> Guess {
    let sentence = match (modulus, sample.is_outcome) {
        (1, true) => format!("the mover {}", if planes[0].1 == 0 { "loses" } else { "wins" }),
        (1, false) => "the value is linear".into(),
        (_, true) => format!("the outcome depends on the residues mod {modulus}"),
        (_, false) => format!("the value is linear on each residue class mod {modulus}"),
    };
    let residues = sample.args.iter().map(|name| format!("{name} % {modulus}")).collect_vec();
    // A number for each class, as a table with a level for each argument.
    let table = |numbers: Vec<i64>| {
        let nest = |rows: Vec<String>, _| rows.chunks(modulus).map(text::list).collect_vec();
        let nested = residues.iter().fold(numbers.iter().map(i64::to_string).collect(), nest);
        format!("{}[{}]", nested[0], residues.join("]["))
    };
    let constants = planes.iter().map(|plane| plane.1).collect_vec();
    if sample.is_outcome {
        let classes = Class::all(modulus, residues.len())
            .zip(&constants)
            .filter(|(_, entry)| **entry == 0)
            .collect_vec();
        let write = |class: &Class| {
            residues
                .iter()
                .zip(&class.residues)
                .map(|(name, r)| format!("{name} == {r}"))
                .join(" and ")
        };
        return Guess::new(
            "linear",
            sentence,
            match classes.len() {
                _ if constants.iter().all_equal() => sample.write(constants[0]),
                ..=3 => classes.iter().map(|(class, _)| write(class)).join(" or "),
                _ => format!("{} == 0", table(constants)),
            },
        );
    }
    let slopes = sample.args.iter().enumerate().map(|(arg, name)| {
        let (slopes, quotient) =
            (planes.iter().map(|plane| plane.0[arg]).collect_vec(), text::divided(name, modulus));
        if slopes.iter().all_equal() {
            (slopes[0], quotient)
        } else {
            (1, format!("{quotient} * {}", table(slopes)))
        }
    });
    Guess::new(
        "linear",
        sentence,
        match constants.iter().all_equal() {
            true => text::sum(slopes, constants[0]),
            false => text::sum(slopes.chain([(1, table(constants.clone()))]), 0),
        },
    )
}
