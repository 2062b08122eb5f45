//! The moves that keep a score, and a game of nothing but those.

use grundy_core::{Error, ErrorKind, Evidence, Flow, Halt, Int, Move, Result, Window};

use super::oracle::Oracle;
use super::rulesets::{Piece, summands};
use super::sum::Sum;
use crate::{Context, Summand};

/// Passes on each move whose lead is the `score`, with its piece's index. Says whether there is any move
/// at all.
pub fn best_moves(
    oracle: &mut dyn Oracle,
    sum: Sum,
    score: &Int,
    cx: Context,
    receive: &mut dyn FnMut(&dyn Oracle, usize, Move) -> Flow,
) -> Flow<bool> {
    let is_guess = cx.justification().evidence() == Evidence::Conjectured;
    let (window, mut has_move) =
        (Window { low: Some(score - 1), high: Some(score + u8::from(is_guess)) }, false);
    for (index, piece) in sum.pieces.iter().enumerate() {
        // There may be no end of moves, so they are listed in ever larger lots.
        let mut done = 0;
        loop {
            let (end, lot) = (4 + 4 * done, lot(oracle, piece, done..4 + 4 * done, cx)?);
            (done, has_move) = (done + lot.len(), has_move || !lot.is_empty());
            for made in lot {
                let (after, next) =
                    (after(sum.pieces, index, &made), cx.moving(made.reward.next(cx.mover)));
                let lead =
                    made.reward.lead(&oracle.score(&after, &window.after(&made.reward), next)?);
                if is_guess && lead > *score {
                    let message = format!(
                        "the conjecture is wrong, as a move leads by more than its {score}"
                    );
                    return Err(Error::new(ErrorKind::NoPattern, message).into());
                } else if lead >= *score {
                    receive(oracle, index, made)?;
                }
            }
            if done < end {
                break;
            }
        }
    }
    Ok(has_move)
}

fn lot(
    oracle: &dyn Oracle,
    piece: &Piece,
    wanted: std::ops::Range<usize>,
    cx: Context,
) -> Result<Vec<Move>> {
    let (mut lot, mut count) = (Vec::new(), 0);
    let mut keep = |made| {
        lot.extend(wanted.contains(&count).then_some(made));
        count += 1;
        if count < wanted.end { Ok(()) } else { Err(Halt::Enough) }
    };
    let ruleset = oracle.rules()[piece.game].ruleset.as_scoring();
    match ruleset.map(|it| it.moves(cx.mover, &piece.component, cx.budget, &mut keep)) {
        Some(Err(Halt::Failed(error))) => Err(error),
        _ => Ok(lot),
    }
}

/// What a move in one copy of the `index`-th piece leaves.
fn after(pieces: &[Piece], index: usize, made: &Move) -> Vec<Summand> {
    let others = pieces.iter().enumerate().filter_map(|(at, piece)| {
        let copies = &piece.copies - u8::from(at == index);
        (!copies.is_zero()).then(|| (piece.game, piece.component.clone().times(&copies)))
    });
    others.chain(summands(pieces[index].game, &made.to)).collect()
}
