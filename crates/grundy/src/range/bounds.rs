//! A range to draw components from, which may be far too large to count.

use std::ops::RangeInclusive;

use fastrand::Rng;
use grundy_core::ops::BitTest;
use grundy_core::{Arg, Budget, Component, Error, Nat, Result};
use itertools::Itertools;

use super::Range;
use super::lists::spans;
use super::typed::{corners, lengths};
use crate::Rules;

const LONGEST: usize = 1 << 22;

type Span = RangeInclusive<Nat>;

#[derive(Clone)]
pub(crate) struct Bounds {
    form: usize,
    args: Vec<Choices>,
}

#[derive(Clone)]
struct Choices {
    /// The spans of each entry in turn. A list that is longer goes through them again.
    entries: Vec<Vec<Span>>,
    /// `None` for a number.
    lengths: Option<RangeInclusive<usize>>,
}

impl Bounds {
    /// Those of one range or more, as they are typed.
    pub fn parse(rules: &Rules, words: &[impl AsRef<str>], budget: &Budget) -> Result<Vec<Self>> {
        if words.is_empty() || rules.ruleset.nodes().is_some() {
            return match words {
                [] => Ok(vec![Self::of(&Range::typed(rules, words, budget)?)]),
                _ => Ok(Range::all_typed(rules, words, budget)?.iter().map(Self::of).collect()),
            };
        }
        let own = |(corners, repeats): ([Component; 2], Vec<_>)| {
            let whole = Range::Between(corners);
            let trimmed = repeats.is_empty().then(|| whole.clone().trimmed(rules, budget));
            let mut bounds = Self::of(&trimmed.transpose()?.flatten().unwrap_or(whole));
            for (arg, choices) in bounds.args.iter_mut().enumerate() {
                let Some(lengths) = lengths(&repeats, arg) else { continue };
                let (Ok(shortest), Ok(longest @ ..=LONGEST)) =
                    (lengths.start().try_into(), lengths.end().try_into())
                else {
                    return Err(Error::input(format!(
                        "no list that is drawn has over {LONGEST} entries"
                    )));
                };
                let entries =
                    choices.entries.concat().into_iter().sorted_by_key(|it| it.start().clone());
                *choices =
                    Choices { entries: vec![entries.collect()], lengths: Some(shortest..=longest) };
                if choices.entries[0].is_empty() {
                    return Err(Error::input(
                        "there are no entries to repeat; write as in [0..5]*1..4",
                    ));
                }
            }
            Ok(bounds)
        };
        corners(rules, words, budget)?.into_iter().map(own).collect()
    }

    fn of(range: &Range) -> Self {
        let Range::Between([low, high]) = range else {
            let nodes = range.iter().map(|node| node.number(0).clone()..=node.number(0).clone());
            return Self {
                form: 0,
                args: vec![Choices { entries: vec![nodes.collect()], lengths: None }],
            };
        };
        let choices = |(low, high): (&Arg, &Arg)| {
            let entries = spans(low, high).map(|span| vec![span]).collect_vec();
            Choices {
                lengths: matches!(low, Arg::List(_)).then_some(entries.len()..=entries.len()),
                entries,
            }
        };
        Self { form: low.form(), args: low.args().iter().zip(high.args()).map(choices).collect() }
    }

    pub fn contains(&self, component: &Component) -> bool {
        let holds = |(choices, arg): (&Choices, &Arg)| {
            let numbers = spans(arg, arg).collect_vec();
            let has = |(number, spans): (&Span, &Vec<Span>)| {
                spans.iter().any(|it| it.contains(number.start()))
            };
            choices.lengths.as_ref().is_none_or(|lengths| lengths.contains(&numbers.len()))
                && numbers.iter().zip(choices.entries.iter().cycle()).all(has)
        };
        component.form() == self.form
            && component.copies().is_one()
            && self.args.iter().zip(component.args()).all(holds)
    }

    /// The component whose lists are as near to a `length`, and whose numbers to a `number`, as they
    /// may be. With no number they are the greatest.
    pub fn nearest(&self, length: usize, number: Option<&Nat>) -> Component {
        self.build(&mut |lengths| length.clamp(*lengths.start(), *lengths.end()), &mut |spans| {
            let span = spans.iter().find(|it| number.is_some_and(|number| number <= it.end()));
            let span = span.unwrap_or(&spans[spans.len() - 1]);
            number.unwrap_or(span.end()).clamp(span.start(), span.end()).clone()
        })
    }

    /// A random one. At a scale of 1 its lists are the longest and its numbers any; at 1/2 both
    /// have half of their bits.
    pub fn draw(&self, [long, large]: [f64; 2], random: &mut Rng) -> Component {
        let mut other = random.fork();
        let mut length = |lengths: &RangeInclusive<usize>| {
            let (shortest, width) = (*lengths.start(), lengths.end() - lengths.start());
            let more = scaled(&width.into(), long).try_into().unwrap_or(width);
            shortest + if long < 1.0 { other.usize(..=more) } else { width }
        };
        self.build(&mut length, &mut |spans| {
            let span = &spans[random.usize(..spans.len())];
            span.start() + up_to(scaled(&(span.end() - span.start()), large), random)
        })
    }

    fn build(
        &self,
        length: &mut dyn FnMut(&RangeInclusive<usize>) -> usize,
        number: &mut dyn FnMut(&[Span]) -> Nat,
    ) -> Component {
        let arg = |Choices { entries, lengths }: &Choices| match lengths {
            None => Arg::Number(number(&entries[0])),
            Some(lengths) => Arg::List(
                entries.iter().cycle().take(length(lengths)).map(|it| number(it)).collect(),
            ),
        };
        Component::new(self.form, self.args.iter().map(arg))
    }
}

/// A width with a share of its bits, but no fewer than two.
fn scaled(width: &Nat, share: f64) -> Nat {
    let bits = (width.bit_len() as f64 * share).ceil() as usize;
    ((Nat::ONE << bits.max(2)) - 1u8).min(width.clone())
}

fn up_to(most: Nat, random: &mut Rng) -> Nat {
    match u64::try_from(&most) {
        Ok(most) => random.u64(..=most).into(),
        Err(_) => {
            Nat::from_le_bytes(&(0..most.bit_len() / 8 + 8).map(|_| random.u8(..)).collect_vec())
                % (most + 1u8)
        }
    }
}
