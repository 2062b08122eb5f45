//! A game for points, played as well as it can be.

use grundy_core::{Error, ErrorKind, Evidence, Halt, Int, Result};

use crate::evaluate::best::best_moves;
use crate::evaluate::{Oracle, Sum, scores};
use crate::methods::argument::show_sum;
use crate::pattern::has_list;
use crate::{Context, Summand, Turn};

/// The most moves in a line.
const LONGEST: usize = 1 << 18;
/// The work for the line of a position that only a pattern reaches, without lists and with them.
const PATTERN_WORK: [u64; 2] = [50_000_000, 3_000_000_000];

/// A best game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// Its moves. The players take turns, except after a reward that says `again`.
    pub turns: Vec<Turn>,
    /// The points of the first player and of the second. What the game ends with is Left's.
    pub totals: [Int; 2],
}

/// A best game from a sum whose score is known, unless it is too long.
pub fn best_line(
    oracle: &mut dyn Oracle,
    sum: &[Summand],
    score: &Int,
    cx: Context,
) -> Result<Option<Line>> {
    let work = match cx.justification().evidence() {
        Evidence::Theorem | Evidence::Computed => u64::MAX,
        _ => PATTERN_WORK[usize::from(sum.iter().any(|(_, part)| has_list(part)))],
    };
    Ok(cx.attempt(work, |cx| follow(oracle, sum.into(), score.clone(), cx))?.ok().flatten())
}

fn follow(
    oracle: &mut dyn Oracle,
    mut sum: Vec<Summand>,
    mut score: Int,
    mut cx: Context,
) -> Result<Option<Line>> {
    let (first, mut line) = (cx.mover, Line { turns: Vec::new(), totals: Default::default() });
    while line.turns.len() < LONGEST {
        let Some(turn) = best_turn(oracle, &sum, &score, cx)? else {
            // A lead is Left's gain if Left is to move, and else Left's loss.
            let gain = if cx.mover == grundy_core::Side::Left { score } else { -score };
            line.totals[first as usize] += gain;
            return Ok(Some(line));
        };
        let reward = turn.reward.clone().unwrap_or_default();
        line.totals[usize::from(cx.mover != first)] += &reward.gain;
        score = if reward.again { score - &reward.gain } else { &reward.gain - score };
        (sum, cx) = (turn.apply(&sum), cx.moving(reward.next(cx.mover)));
        cx.budget.grow(&mut line.turns, 1)?;
        line.turns.push(turn);
    }
    Ok(None)
}

/// The first move that keeps the score, or none at the end of play.
pub fn best_turn(
    oracle: &mut dyn Oracle,
    summands: &[Summand],
    score: &Int,
    cx: Context,
) -> Result<Option<Turn>> {
    let pieces = &oracle.rules().pieces(summands, cx.budget)?;
    let (sum, mut best) = (Sum { summands, pieces }, None);
    let listed = best_moves(oracle, sum, score, cx, &mut |oracle, index, made| {
        best = Some(sum.single(oracle.rules(), index, made));
        Err(Halt::Enough)
    });
    match listed {
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::Enough) => Ok(best),
        Ok(false) if scores::ending(oracle.rules(), pieces, cx)? == *score => Ok(None),
        Ok(_) => {
            let at = grundy_core::abridged(show_sum(oracle.rules(), summands));
            Err(Error::new(
                ErrorKind::NoPattern,
                format!("the conjecture is wrong, as play from {at} does not give its score"),
            ))
        }
    }
}
