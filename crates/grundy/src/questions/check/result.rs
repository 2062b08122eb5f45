//! What a check finds.

use grundy_core::ops::UnsignedAbs;
use grundy_core::{
    Component, Convention, Error, ErrorKind, Evidence, Halt, Moves, Nat, Need, Result, Side, Winner,
};
use grundy_lang::{Formula, Value};
use itertools::Itertools;

use crate::evaluate::turns::first_turns;
use crate::evaluate::{Oracle, summands};
use crate::methods::argument::show_sum;
use crate::{Cell, Context, Justification, Measure, PatternUse, Turn};

/// The most options that a counterexample lists, and the work that they may take.
const MOST_OPTIONS: usize = 24;
const WORK: u64 = 100_000_000;

/// Whether a formula or a program agrees with the rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The smallest position at which it does not.
    pub counterexample: Option<Counterexample>,
    /// `Conjectured` if it was to hold for all sizes, but is only known to on a table.
    pub evidence: Evidence,
    /// The methods used.
    pub method: String,
    /// How many positions were compared one by one.
    pub checked: u64,
    /// Why it is not proved for all sizes, if that was tried in vain.
    pub obstacle: Option<String>,
    /// The `given` conditions that limit a check of all sizes.
    pub given: Vec<String>,
    /// The values of each parameter that varies, as in `m >= 1`.
    pub varied: Vec<String>,
}

/// A position at which a formula or a program is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position, as it is typed.
    pub position: String,
    /// What the rules give: a value, `true` or `false` for "losing", or the winner's word.
    pub expected: String,
    /// What the formula or the program gave, or how it failed.
    pub got: String,
    /// The first options, each with its value or outcome, where they are within reach.
    pub options: Vec<(String, Cell)>,
    /// Whether there are more options than those.
    pub has_more_options: bool,
    /// The values there of the parameters that vary.
    pub parameters: Vec<(String, String)>,
    /// All that a program was given to read.
    pub input: Option<String>,
}

impl Check {
    pub(crate) fn new(
        counterexample: Option<Counterexample>,
        by: &Justification,
        checked: u64,
    ) -> Self {
        let (evidence, method) = (by.evidence().max(Evidence::Computed), by.method());
        Self {
            counterexample,
            evidence,
            method,
            checked,
            obstacle: None,
            given: Vec::new(),
            varied: Vec::new(),
        }
    }

    /// This check, unless it has neither compared a position nor proved anything.
    pub(super) fn unless_empty(self) -> Result<Self> {
        let Some(why) = self.obstacle.as_ref().filter(|_| self.checked == 0) else {
            return Ok(self);
        };
        let message = format!("no small position is given, and nothing is proved, as {why}");
        Err(Error::new(ErrorKind::NoPattern, message).and("name a range to check"))
    }
}

/// The first options of a position with their entries, or none if they are out of reach; and whether
/// there are more. A `trusted` formula gives those of the same form that are given.
pub fn options(
    oracle: &mut dyn Oracle,
    position: &Component,
    of: Measure,
    trusted: Option<&Formula>,
    cx: Context,
) -> Result<(Vec<(String, Cell)>, bool)> {
    // A partizan value follows from the options of both players.
    let has_both = of == Measure::Value && oracle.rules()[0].is_partizan();
    let mut list = |cx: Context| {
        let (rules, mut results) = (&oracle.rules()[0], Vec::<Vec<Component>>::new());
        let trusted = trusted.filter(|_| !rules.nature.wins_at_once);
        if rules.has_rewards() {
            return rewarded_options(oracle, position, of, cx);
        } else if rules.ruleset.pieces(position, cx.budget)?.is_none() {
            Moves::run(
                cx.budget,
                Need::Some,
                |moves| rules.ruleset.moves_of(cx.mover, position, moves),
                |_, to| {
                    results.extend(Some(to.into()).filter(|to| !results.contains(to)));
                    if results.len() > MOST_OPTIONS { Err(Halt::Enough) } else { Ok(()) }
                },
            )?;
        }
        let is_alike = |part: &Component| part.form() == position.form() && part.copies().is_one();
        let mut options = Vec::new();
        for to in results.iter().take(MOST_OPTIONS) {
            let is_given =
                |part| oracle.rules()[0].is_given(part, cx.budget).is_ok_and(|is_given| is_given);
            let covers = |_: &_| !to.is_empty() && to.iter().all(|it| is_alike(it) && is_given(it));
            let cell = match trusted.filter(covers) {
                Some(formula) => by_formula(formula, to, cx)?,
                None => oracle.cell(&summands(0, to), of, cx)?,
            };
            let shown = to.iter().map(|part| oracle.rules()[0].show(part)).join(" ");
            options.push((if to.is_empty() { "nothing".into() } else { shown }, cell));
        }
        Ok((options, results.len() > MOST_OPTIONS))
    };
    let cx = cx.later().with_patterns(PatternUse::Never);
    let mut of_side = |side| -> Result<_> {
        Ok(cx.moving(side).aside(|cx| cx.attempt(WORK, &mut list))?.unwrap_or((Vec::new(), true)))
    };
    if !has_both {
        return of_side(cx.mover);
    }
    let (mut all, mut has_more) = (Vec::new(), false);
    for side in Side::BOTH {
        let (own, is_cut) = of_side(side)?;
        all.extend(own.into_iter().map(|(to, cell)| (format!("{side} to {to}"), cell)));
        has_more |= is_cut;
    }
    Ok((all, has_more))
}

/// The first options with their rewards, each with its entry for whoever then moves.
fn rewarded_options(
    oracle: &mut dyn Oracle,
    position: &Component,
    of: Measure,
    cx: Context,
) -> Result<(Vec<(String, Cell)>, bool)> {
    let sum = [(0, position.clone())];
    let (turns, has_more) = first_turns(oracle.rules(), &sum, .., MOST_OPTIONS, cx)?;
    let option = |turn: Turn| {
        let (after, reward) = (turn.apply(&sum), turn.reward.unwrap_or_default());
        let cell = oracle.cell(&after, of, cx.moving(reward.next(cx.mover)))?;
        let gain = if cx.play == Convention::Score {
            format!(", gaining {}", reward.gain)
        } else {
            String::new()
        };
        Ok((
            format!(
                "{}{gain}{}",
                show_sum(oracle.rules(), &after),
                if reward.again { ", again" } else { "" }
            ),
            cell,
        ))
    };
    Ok((turns.into_iter().map(option).collect::<Result<_>>()?, has_more))
}

fn by_formula(formula: &Formula, parts: &[Component], cx: Context) -> Result<Cell> {
    let said: Vec<_> = parts.iter().map(|part| formula.at(part.args(), cx.budget)).try_collect()?;
    Ok(match &said[0] {
        Value::Bool(loses) => Cell::Outcome(Winner::first_if(!loses)),
        _ => {
            Cell::Value(said.iter().fold(Nat::ZERO, |xor, value| xor ^ value.int().unsigned_abs()))
        }
    })
}
