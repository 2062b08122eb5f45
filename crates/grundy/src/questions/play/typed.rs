//! Moves as people type them: by their words, or by what they leave.

use grundy_core::{Component, Convention, Error, Halt, Result, abridged};
use grundy_input::{Scanner, plain};
use itertools::Itertools;

use super::game::{Match, State};
use super::wording::Wording;
use crate::evaluate::turns::{Which, canonical, each_turn, has_no_move};
use crate::evaluate::{Oracle, summands};
use crate::syntax::Parser;
use crate::{Cell, Context, Planner, Rules, Turn};

/// How many moves of each piece are written out, and the work of each search among the others.
const MOST_WORDED: usize = 200_000;
const MOST_TRIED: usize = 20_000;
const WORK: u64 = 300_000_000;

impl Match {
    /// The legal move that a text means: `FROM -> TO` or `-> TO`, with components as they are typed;
    /// or some of the move's numbers, each after a word of its own, as in `heap 3 take 2`.
    pub fn read(&mut self, text: &str) -> Result<Turn> {
        let (text, (planner, now, cx)) = (plain(text).replace('→', "->"), self.parts());
        let (mut found, is_all) = match text.split_once("->") {
            Some((from, to)) => by_result(planner, now, from.trim(), to.trim(), cx)?,
            None => by_words(planner, now, &text, cx)?,
        };
        let text = abridged(text.trim());
        match &found[..] {
            [_] => Ok(found.remove(0)),
            [] if is_all => Err(Error::input(format!("`{text}` matches no legal move"))),
            [] => Err(Error::input(format!(
                "there are too many moves to try all, and `{text}` matches none of those tried"
            ))),
            [a, b, ..] => {
                Err(Error::input(format!("`{text}` could be `{}` or `{}`", a.text, b.text)))
            }
        }
    }
}

fn by_words(
    planner: &mut Planner,
    now: &State,
    text: &str,
    cx: Context,
) -> Result<(Vec<Turn>, bool)> {
    let (typed, mut whole, mut partial) = (Wording::of(text), Vec::new(), Vec::new());
    let mut consider = |turn: Turn| {
        let own = Wording::of(&turn.text);
        if turn.text == text.trim() {
            whole = vec![turn];
            return Err(Halt::Enough);
        }
        let found = if own == typed { &mut whole } else { &mut partial };
        found.extend((found.len() < 2 && typed.is_part_of(&own)).then_some(turn));
        Ok(())
    };
    let which = (MOST_WORDED, Which::All);
    let is_all = each_turn(planner.rules(), &now.sum, now.among(cx), which, cx, &mut consider)?;
    if !is_all && whole.is_empty() {
        let best = now.advice(planner, cx)?.turn;
        whole.extend((Wording::of(&best.text) == typed).then_some(best));
    }
    Ok((if whole.is_empty() { partial } else { whole }, is_all))
}

fn by_result(
    planner: &mut Planner,
    now: &State,
    from: &str,
    to: &str,
    cx: Context,
) -> Result<(Vec<Turn>, bool)> {
    let (sum, mut found, mut is_all, mut fault) = (&now.sum, Vec::new(), true, None);
    let open = sum.iter().enumerate().filter(|(index, _)| now.among(cx).contains(index));
    for (index, (game, whole)) in open.unique_by(|(_, summand)| *summand) {
        let after = match [from, to].map(|text| components(&planner.rules()[*game], text, cx)) {
            [Ok(before), Ok(after)] if before.iter().all(|before| before == whole) => after,
            [before, after] => {
                fault = before.and(after).err().or(fault);
                continue;
            }
        };
        let wanted = canonical(planner.rules(), &summands(*game, &after), cx.budget)?;
        let mut candidates = Vec::new();
        let mut list = |planner: &Planner, which: Which, cx: Context| {
            each_turn(planner.rules(), sum, index..=index, (MOST_TRIED, which), cx, |turn| {
                candidates.push(turn);
                Ok(())
            })
        };
        if !list(planner, Which::All, cx)? {
            is_all = false;
            drop(cx.attempt(WORK, |cx| list(planner, Which::Leaving(&wanted), cx))?);
            // A shortcut goes straight to the moves that leave the same value. The rules' own moves
            // have been tried, so a game without that shortcut is no fault.
            drop(cx.attempt(WORK, |cx| {
                planner.value(&sum[index..=index], cx.under(Convention::Normal))?;
                match planner.value(&wanted, cx.under(Convention::Normal))? {
                    Cell::Value(value) => list(planner, Which::ToValue(&value), cx),
                    _ => Ok(false),
                }
            }));
            let best = now.advice(planner, cx)?.turn;
            candidates.extend((best.changes[0].index == index).then_some(best));
        }
        let (rules, is_emptied) = (planner.rules(), to.is_empty() || to == "nothing");
        for turn in candidates {
            let parts = summands(*game, turn.changes[0].parts.as_deref().unwrap_or_default());
            let left = canonical(rules, &parts, cx.budget)?;
            if left == wanted
                || is_emptied
                    && has_no_move(rules, &left, cx)?
                    && has_no_move(rules, &left, cx.reply())?
            {
                found.push(turn);
                break;
            }
        }
    }
    let is_one_game = sum.iter().map(|(game, _)| game).all_equal();
    fault.filter(|_| found.is_empty() && is_one_game).map_or(Ok((found, is_all)), Err)
}

fn components(rules: &Rules, text: &str, cx: Context) -> Result<Vec<Component>> {
    Parser::new(rules, &mut Scanner::of(if text == "nothing" { "" } else { text }, cx.budget)).all()
}
