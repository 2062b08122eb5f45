//! One formula for many values of a game's parameters.

use grundy_core::Int;
use itertools::Itertools;

use super::text;

/// The formula with each number that changes written as a linear form in the parameters.
///
/// `formulas` are those at some base values of the `params`, and then with each in turn 1 higher.
/// They must differ only in their numbers. The result is a guess, to be tested at other values.
pub fn generalise(params: &[(String, Int)], formulas: &[String]) -> Option<String> {
    let tokens = formulas.iter().map(|formula| text::tokens(formula).collect_vec()).collect_vec();
    let (base, others) = tokens.split_first()?;
    let is_taken = |(name, _): &(String, Int)| base.contains(name);
    (tokens.iter().map(Vec::len).all_equal() && !params.iter().any(is_taken)).then_some(())?;
    let write = |(at, token): (usize, &String)| {
        if others.iter().all(|other| other[at] == *token) {
            return Some(token.clone());
        }
        let number = |token: &str| token.parse::<Int>().ok();
        let slopes: Vec<Int> = others
            .iter()
            .map(|other| Some(number(&other[at])? - number(token)?))
            .collect::<Option<_>>()?;
        let constant = number(token)?
            - slopes.iter().zip(params).map(|(slope, (_, value))| slope * value).sum::<Int>();
        let terms = slopes
            .iter()
            .zip(params)
            .map(|(slope, (name, _))| Some((slope.try_into().ok()?, name.clone())));
        Some(text::operand(&text::sum(
            terms.collect::<Option<Vec<_>>>()?,
            constant.try_into().ok()?,
        )))
    };
    base.iter()
        .enumerate()
        .map(write)
        .collect::<Option<String>>()
        .filter(|general| *general != formulas[0])
}
