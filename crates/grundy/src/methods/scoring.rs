//! Sums whose moves may score or keep the turn.

use grundy_core::{Convention, Flow, Int, Result, Window, Winner};

use super::argument::{SHOWN, STEP_WORK, show_sum};
use super::method::{Decision, Goal, Method, Query, Strategy};
use crate::evaluate::best::best_moves;
use crate::evaluate::turns::first_turns;
use crate::evaluate::{Collector, Games, Oracle, Sum, scores};
use crate::{Cell, Context};

/// It takes every such sum, so the other methods see none.
pub(super) struct Scoring;

/// The mover's lead.
struct BestMoves(Int);

impl Method for Scoring {
    fn decide(
        &self,
        games: &mut Games,
        Query { goal, pieces, cx }: Query,
    ) -> Result<Option<Decision>> {
        if !games.rules.has_rewards() {
            return Ok(None);
        }
        let is_exact = goal != Goal::Winner && cx.play == Convention::Score;
        let window = if is_exact { Window::default() } else { Window::around(&Int::ZERO) };
        let lead = scores::score(games, pieces, &window, cx)?;
        let (winner, score) = (Winner::by_lead(&lead), is_exact.then(|| lead.clone()));
        Ok(Some(Decision { winner, score, ..Decision::new(false, BestMoves(lead), cx) }))
    }

    fn value(&self, games: &mut Games, Query { pieces, cx, .. }: Query) -> Result<Option<Cell>> {
        match games.rules.has_rewards() {
            true if cx.play != Convention::Score => Err(games.rules[0].has_no("values")),
            true => Ok(Some(Cell::Score(scores::score(games, pieces, &Window::default(), cx)?))),
            false => Ok(None),
        }
    }
}

impl Strategy for BestMoves {
    fn offer_moves(&self, oracle: &mut dyn Oracle, found: &mut Collector, cx: Context) -> Flow {
        for index in oracle.rules().endings(found.sum.pieces, cx)? {
            found.offer_ending(oracle.rules(), index)?;
        }
        let sum = found.sum;
        best_moves(oracle, sum, &self.0, cx, &mut |oracle, index, made| {
            found.offer(oracle.rules(), index, made)
        })
        .map(drop)
    }

    fn argue(&self, oracle: &mut dyn Oracle, sum: Sum, cx: Context) -> Result<Vec<String>> {
        let has_points = cx.play == Convention::Score;
        let rule = match has_points {
            true => {
                "A move's lead is its gain, less the lead of the opponent after it; or plus the mover's own, after `again`."
            }
            false => {
                "A move wins if the opponent then loses; or if the mover then wins, after `again`."
            }
        };
        let options = cx.attempt(STEP_WORK, |cx| {
            let (turns, has_more) = first_turns(oracle.rules(), sum.summands, .., SHOWN, cx)?;
            let mut lines = vec![String::from(if turns.is_empty() {
                "There is no move."
            } else {
                "The moves:"
            })];
            for turn in turns {
                let (after, Some(reward)) = (turn.apply(sum.summands), &turn.reward) else {
                    continue;
                };
                let next =
                    oracle.score(&after, &Window::default(), cx.moving(reward.next(cx.mover)))?;
                let (lead, sign) = (reward.lead(&next), if reward.again { '+' } else { '-' });
                let result = match Winner::by_lead(&lead) {
                    _ if has_points && next < Int::ZERO => {
                        format!("{} {sign} ({next}) = {lead}", reward.gain)
                    }
                    _ if has_points => format!("{} {sign} {next} = {lead}", reward.gain),
                    Winner::First => "it wins".into(),
                    Winner::Second => "it loses".into(),
                    _ => "it draws".into(),
                };
                let again = if reward.again { " and again" } else { "" };
                lines.push(format!("  to {}{again}: {result}", show_sum(oracle.rules(), &after)));
            }
            lines.extend(has_more.then(|| "  and more".into()));
            Ok(lines.join("\n"))
        })?;
        let result = has_points.then(|| format!("With best play the mover leads by {}.", self.0));
        Ok([rule.into()].into_iter().chain(options.ok()).chain(result).collect())
    }
}
