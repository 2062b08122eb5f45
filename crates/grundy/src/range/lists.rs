//! Ranges with lists of several lengths, such as `[0..5]*1..4`.

use std::ops::RangeInclusive;

use grundy_core::ops::BitTest;
use grundy_core::{Arg, Component, Error, Nat, Result};
use itertools::Itertools;

/// The most bits that it may take to tell one argument's lists apart.
const MOST_BITS: usize = 1 << 20;

/// Every component with one choice for each argument, the last running fastest.
#[derive(Clone, PartialEq)]
pub(crate) struct Lists {
    first: Component,
    /// Each with how many choices it has.
    args: Vec<(Choices, Nat)>,
}

#[derive(Clone, PartialEq)]
enum Choices {
    /// A number, or a list of one length, between two others.
    Between([Arg; 2]),
    /// Every list of these entries, which are in order and apart. Shorter ones come first.
    Repeated { entries: Vec<RangeInclusive<Nat>>, width: Nat, lengths: RangeInclusive<usize> },
}

impl Lists {
    /// The components between two corners, but for each argument that has `lengths`. That is any
    /// list of the entries that the corners allow.
    pub fn new(
        [low, high]: &[Component; 2],
        lengths: impl Fn(usize) -> Option<RangeInclusive<Nat>>,
    ) -> Result<Self> {
        let choices = |(at, ends): (usize, (&Arg, &Arg))| match lengths(at) {
            Some(lengths) => Choices::repeated(spans(ends.0, ends.1), lengths),
            None => Ok(Choices::Between([ends.0.clone(), ends.1.clone()])),
        };
        let args = low.args().iter().zip(high.args()).enumerate().map(choices);
        let args = args.map_ok(|it| (it.clone(), it.count())).try_collect()?;
        Ok(Self { first: low.clone(), args })
    }

    pub fn count(&self) -> Nat {
        self.args.iter().map(|(_, count)| count).product()
    }

    pub fn nth(&self, mut index: u64) -> Component {
        let args = self.args.iter().rev().map(|(it, count)| it.nth(digit(&mut index, count)));
        let args = args.collect_vec().into_iter().rev();
        Component::new(self.first.form(), args).times(self.first.copies())
    }
}

impl Choices {
    fn repeated(
        spans: impl Iterator<Item = RangeInclusive<Nat>>,
        lengths: RangeInclusive<Nat>,
    ) -> Result<Self> {
        let merge = |a: RangeInclusive<Nat>, b: RangeInclusive<Nat>| match a.end() + 1u8 {
            next if next < *b.start() => Err((a, b)),
            _ => Ok(a.start().clone()..=a.end().max(b.end()).clone()),
        };
        let entries =
            spans.sorted_by(|a, b| a.start().cmp(b.start())).coalesce(merge).collect_vec();
        let width: Nat = entries.iter().map(length).sum();
        if width.is_zero() {
            let message = "there are no entries to repeat; write as in [0..5]*1..4 or \"01\"*1..10";
            return Err(Error::input(message));
        }
        let most = MOST_BITS / width.bit_len();
        match [lengths.start(), lengths.end()].map(usize::try_from) {
            [Ok(shortest), Ok(longest)] if longest <= most => {
                Ok(Self::Repeated { entries, width, lengths: shortest..=longest })
            }
            _ => Err(Error::too_large(format!("a range has no lists of over {most} such entries"))),
        }
    }

    fn count(&self) -> Nat {
        match self {
            Self::Between([low, high]) => spans(low, high).map(|span| length(&span)).product(),
            Self::Repeated { width, lengths, .. } if width.is_one() => {
                lengths.clone().count().into()
            }
            Self::Repeated { width, lengths, .. } => {
                (width.pow(lengths.end() + 1) - width.pow(*lengths.start())) / (width - 1u8)
            }
        }
    }

    fn nth(&self, mut index: u64) -> Arg {
        match self {
            Self::Between([low, high]) => {
                let numbers = spans(low, high).rev();
                let numbers = numbers.map(|span| span.start() + digit(&mut index, &length(&span)));
                match (low, numbers.collect_vec()) {
                    (Arg::Number(_), mut only) => Arg::Number(only.remove(0)),
                    (_, numbers) => Arg::List(numbers.into_iter().rev().collect()),
                }
            }
            Self::Repeated { entries, width, lengths } => {
                let mut length = *lengths.start();
                if width.is_one() {
                    length += index as usize;
                } else if let Ok(width) = u64::try_from(width) {
                    while let Some(shorter) = width.checked_pow(length as u32)
                        && shorter <= index
                    {
                        (index, length) = (index - shorter, length + 1);
                    }
                } else if length == 0 && index > 0 {
                    (index, length) = (index - 1, 1);
                }
                let mut list =
                    (0..length).map(|_| entry(entries, digit(&mut index, width))).collect_vec();
                list.reverse();
                Arg::List(list.into())
            }
        }
    }
}

/// Takes the last digit off an index, in a base that may be larger than any index.
pub fn digit(index: &mut u64, base: &Nat) -> u64 {
    let Ok(base) = u64::try_from(base) else { return std::mem::take(index) };
    std::mem::replace(index, *index / base) % base
}

fn entry(entries: &[RangeInclusive<Nat>], index: u64) -> Nat {
    let mut index = Nat::from(index);
    for span in &entries[..entries.len() - 1] {
        if index < length(span) {
            return span.start() + index;
        }
        index -= length(span);
    }
    entries[entries.len() - 1].start() + index
}

fn length(span: &RangeInclusive<Nat>) -> Nat {
    span.end() - span.start() + 1u8
}

pub fn spans<'a>(
    low: &'a Arg,
    high: &'a Arg,
) -> impl DoubleEndedIterator<Item = RangeInclusive<Nat>> {
    let numbers = |arg: &'a Arg| match arg {
        Arg::Number(number) => std::slice::from_ref(number),
        Arg::List(entries) => entries,
        _ => &[],
    };
    numbers(low).iter().zip(numbers(high)).map(|(low, high)| low.clone()..=high.clone())
}
