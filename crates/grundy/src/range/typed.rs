//! Ranges as people type them.

use std::ops::RangeInclusive;

use grundy_core::{Arg, ArgType, Budget, Component, Error, Nat, NodeNames, Result};
use grundy_input::{Scanner, Token, parse_span};
use itertools::Itertools;

use super::components::Range;
use super::lists::Lists;
use crate::Rules;
use crate::syntax::{Parser, Repeat, Spans, find_node, join};

impl Range {
    /// What is given of the range that `words` spell, or with none of a small one from 0.
    pub fn parse(rules: &Rules, words: &[impl AsRef<str>], budget: &Budget) -> Result<Self> {
        Self::typed(rules, words, budget)?.given(rules, budget)
    }

    /// What is given of one range or more.
    pub fn parse_all(
        rules: &Rules,
        words: &[impl AsRef<str>],
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        let typed = Self::all_typed(rules, words, budget)?;
        typed.into_iter().map(|range| range.given(rules, budget)).collect()
    }

    /// All of the range that `words` spell, or with none a small one from 0.
    pub fn typed(rules: &Rules, words: &[impl AsRef<str>], budget: &Budget) -> Result<Self> {
        match rules.ruleset.nodes() {
            Some(names) => nodes(rules, names, &join(words, rules), budget).map(Self::Nodes),
            None if words.is_empty() => Self::small(rules),
            None => Self::all_typed(rules, words, budget)?
                .into_iter()
                .exactly_one()
                .map_err(|_| malformed(rules)),
        }
    }

    /// All of one range or more, for a sum. Each word is one range of a graph's nodes.
    pub fn all_typed(
        rules: &Rules,
        words: &[impl AsRef<str>],
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        if rules.ruleset.nodes().is_some() && !words.is_empty() {
            return words.chunks(1).map(|word| Self::typed(rules, word, budget)).collect();
        } else if words.is_empty() && rules.forms[0].args.is_empty() {
            return Ok(vec![Self::small(rules)?]);
        }
        let range = |(corners, repeats): ([Component; 2], Vec<Repeat>)| match repeats.is_empty() {
            true => Ok(Self::Between(corners)),
            false => Lists::new(&corners, |arg| lengths(&repeats, arg)).map(Self::Lists),
        };
        corners(rules, words, budget)?.into_iter().map(range).collect()
    }

    fn small(rules: &Rules) -> Result<Self> {
        let all_numbers = |args: &[(_, _)]| args.iter().all(|(_, holds)| *holds == ArgType::Number);
        let Some(form) = rules.forms.iter().position(|form| all_numbers(&form.args)) else {
            return Err(Error::input("a list game needs a range, such as [0..3]*1..4"));
        };
        let arity = rules.forms[form].args.len();
        let last = [99u8, 99, 15, 3].get(arity).copied().unwrap_or(1);
        let corner = |n: u8| Component::new(form, vec![Arg::Number(n.into()); arity]);
        let has_0 =
            rules.ruleset.notation().is_none_or(|notation| notation.check(&corner(0)).is_ok());
        Ok(Self::Between([corner(u8::from(!has_0)), corner(last)]))
    }
}

/// The corners of each range that some words spell, with its lists of several lengths.
pub(super) fn corners(
    rules: &Rules,
    words: &[impl AsRef<str>],
    budget: &Budget,
) -> Result<Vec<([Component; 2], Vec<Repeat>)>> {
    let text = join(words, rules);
    let [lows, highs] = [Spans::Low, Spans::High].map(|spans| {
        let mut scanner = Scanner::of(&text, budget);
        Parser::new(rules, &mut scanner).with_spans(spans).corners()
    });
    let all =
        lows?.into_iter().zip(highs?).map(|((low, repeats), (high, _))| ([low, high], repeats));
    match all.len() {
        0 => Err(malformed(rules)),
        2.. if rules.is_lone() => Err(rules.has_no("sums")),
        _ => Ok(all.collect()),
    }
}

pub(super) fn lengths(repeats: &[Repeat], arg: usize) -> Option<RangeInclusive<Nat>> {
    repeats.iter().find(|it| it.arg == arg).map(|it| it.lengths.clone())
}

fn malformed(rules: &Rules) -> Error {
    Error::input(format!(
        "a range is one {}, whose numbers may be spans like 0..20",
        rules.forms[0]
    ))
}

/// The nodes named, where a span stands for the numbers in it; or with no text, all of them.
fn nodes(rules: &Rules, names: &dyn NodeNames, text: &str, budget: &Budget) -> Result<Vec<usize>> {
    let mut scanner = Scanner::of(text, budget);
    scanner.words_are_names = true;
    let mut nodes = Vec::new();
    loop {
        match scanner.take()? {
            Token::End => break,
            Token::Word(span) if span.contains("..") => {
                let (mut next, last) = parse_span(&span)?.into_inner();
                while next <= last {
                    nodes.push(find_node(rules, &next.to_string())?);
                    next += 1u8;
                }
            }
            Token::Word(name) | Token::Quoted(name) => nodes.push(find_node(rules, &name)?),
            other => return Err(Error::input(format!("expected a node, found {other}"))),
        }
    }
    if nodes.is_empty() {
        nodes.extend(0..names.count());
        let number = |&node: &usize| names.name(node).parse::<u32>().ok();
        if nodes.iter().all(|node| number(node).is_some()) && !nodes.is_sorted_by_key(number) {
            nodes.sort_by_cached_key(number);
        }
    }
    Ok(nodes)
}
