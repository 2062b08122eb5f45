//! The wording that the methods' arguments share.

use grundy_core::{Game, Result, Winner, abridged};
use itertools::Itertools;

use super::method::{Decision, Step};
use crate::evaluate::turns::first_turns;
use crate::evaluate::{Oracle, Piece, Rulesets, Sum};
use crate::{Context, Summand, Turn};

/// Lists are cut short after so many items.
pub(super) const SHOWN: usize = 8;
/// A step that needs more work than this is left out.
pub const STEP_WORK: u64 = 300_000_000;

/// The steps from a sum to its winner, and then why a `turn` is right.
pub fn argue(
    oracle: &mut dyn Oracle,
    sum: Sum,
    Decision { winner, strategy, .. }: &Decision,
    turn: Option<&Turn>,
    cx: Context,
) -> Result<Vec<String>> {
    let mut steps = strategy.argue(oracle, sum, cx)?;
    steps.push(match winner {
        Winner::Draw => "So it is a draw: neither player can force a win.".into(),
        _ => format!("So the {} player wins.", winner.name()),
    });
    let Some(turn) = turn else { return Ok(steps) };
    if turn.reward.is_some() {
        steps.push(format!("A best move is \"{}\".", abridged(&turn.text)));
        return Ok(steps);
    } else if turn.changes.iter().any(|change| change.parts.is_none()) {
        steps.push(format!("The move is to {}.", turn.text));
        return Ok(steps);
    }
    let why = strategy.argue_move(oracle, sum, turn, cx)?;
    let why = why.map(|why| format!(" {why}")).unwrap_or_default();
    let (text, left) = (abridged(&turn.text), show_sum(oracle.rules(), &turn.apply(sum.summands)));
    let fate = if *winner == Winner::Draw { "cannot win" } else { "loses" };
    steps.push(format!("The move \"{text}\" leaves {left}, where the opponent {fate}.{why}"));
    Ok(steps)
}

pub fn short(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = items.len().checked_sub(SHOWN).filter(|&more| more > 0);
    items.take(SHOWN).chain(more.map(|more| format!("... ({more} more)"))).join(separator)
}

pub fn show_sum(rules: &Rulesets, sum: &[Summand]) -> String {
    if sum.is_empty() {
        "nothing".into()
    } else {
        short(sum.iter().map(|it| rules.show(it)), " + ")
    }
}

/// A piece as the subject of a sentence.
pub fn name(rules: &Rulesets, piece: &Piece) -> String {
    let (number, shown) = (piece.summand + 1, abridged(rules[piece.game].show(&piece.component)));
    match piece.is_whole {
        true => format!("Component {number} ({shown})"),
        false if piece.copies.is_one() => format!("In component {number}, {shown}"),
        false => {
            format!("In component {number}, each of {} copies of {shown}", abridged(&piece.copies))
        }
    }
}

/// The sentence that stands for the pieces that are not shown.
pub fn likewise(pieces: &[Piece]) -> Option<String> {
    (pieces.len() > SHOWN).then(|| format!("{} more are valued likewise.", pieces.len() - SHOWN))
}

/// What a table would show for each piece.
pub fn entries(
    oracle: &mut dyn Oracle,
    what: &str,
    pieces: &[Piece],
    cx: Context,
) -> Result<String> {
    let mut lines = Vec::new();
    for piece in pieces.iter().take(SHOWN) {
        let alone = [(piece.game, piece.component.clone())];
        if let Ok(cell) = cx.attempt(STEP_WORK, |cx| oracle.value(&alone, cx))? {
            lines.push(format!("{} has {what} {}.", name(oracle.rules(), piece), abridged(cell)));
        }
    }
    Ok(lines.into_iter().chain(likewise(pieces)).join("\n"))
}

pub fn searched_whole(oracle: &mut dyn Oracle, sum: Sum, cx: Context) -> Result<Vec<String>> {
    let opening = "No rule adds up these components, so the sum was searched whole. \
                   It wins if an option loses.";
    Ok([opening.into()].into_iter().chain(options_outcomes(oracle, sum, cx)?).collect())
}

pub fn options_outcomes(oracle: &mut dyn Oracle, sum: Sum, cx: Context) -> Step {
    let listed = cx.attempt(STEP_WORK, |cx| {
        let (turns, has_more) = first_turns(oracle.rules(), sum.summands, .., SHOWN, cx)?;
        let mut lines = vec![String::from(match turns.is_empty() {
            true => "There is no move.",
            false => "The options, for the player who then moves:",
        })];
        for after in turns.iter().map(|turn| turn.apply(sum.summands)) {
            let outcome = match oracle.winner(&after, cx.reply())? {
                Winner::First => "wins",
                Winner::Second => "loses",
                _ => "draws",
            };
            lines.push(format!("  {} {outcome}", show_sum(oracle.rules(), &after)));
        }
        lines.extend(has_more.then(|| "  and more".into()));
        Ok(lines.join("\n"))
    });
    Ok(listed?.ok())
}
