//! Who wins a position, and with which moves.

use grundy_core::{
    Convention, ErrorKind, Evidence, Halt, Hint, Int, Nat, Nimber, Result, Side, Winner,
};
use grundy_input::Note;
use grundy_partizan::OutcomeClass;
use itertools::Itertools;

use super::line::{Line, best_line};
use super::value::Valuation;
use crate::evaluate::{Collector, Oracle, Smith, Sum};
use crate::methods::argument::argue;
use crate::methods::method::{Goal, Query};
use crate::{Context, Planner, Record, Summand};
use crate::{Position, Rules, Session, Turn, Wanted};

/// The work for the atomic weight, which nobody has asked for.
const WEIGHT_WORK: u64 = 20_000_000;

/// Who wins a position, how, and why that can be believed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The convention.
    pub play: Convention,
    /// The winner with best play.
    pub winner: Winner,
    /// The Grundy value; `None` outside normal play, in a partizan sum, and where only the outcome is known.
    pub value: Option<Nimber>,
    /// Who moves first, and so has the `moves`, where that may matter.
    pub first: Option<Side>,
    /// In a partizan sum: who wins for each player who may start. There is none with draws.
    pub outcome: Option<OutcomeClass>,
    /// In a partizan sum: its value, unless only the outcome is known.
    pub form: Option<Valuation>,
    /// In a game for points: the first player's lead, unless only the winner was wanted.
    pub score: Option<Int>,
    /// In a game for points: a best game, if moves were wanted and it is not too long to find.
    pub line: Option<Line>,
    /// In a sum with cycles whose value is infinite: the finite values among its options.
    pub infinite: Option<Vec<Nat>>,
    /// For a lone token in a game with cycles: how many moves best play lasts, if it ends.
    pub length: Option<u64>,
    /// The weakest evidence of any step.
    pub evidence: Evidence,
    /// The methods used.
    pub method: String,
    /// The winning moves that were wanted, in a draw the drawing ones, and in a game for points the best ones.
    /// A mover who has won already has none.
    pub moves: Vec<Turn>,
    /// The number of winning moves, if that was wanted.
    pub move_count: Option<Nat>,
    /// Whether fewer moves are given than were wanted, as a pattern did not tell which ones win.
    pub lacks_moves: bool,
    /// The steps of the argument, if it was [asked for](Session::explain).
    pub explanation: Vec<String>,
}

/// What is said beside the winner and the moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    None,
    Argument,
}

impl Session {
    /// Who wins a position, with the winning moves that are `wanted`.
    pub fn solve(&self, position: Position, wanted: &Wanted) -> Result<Answer> {
        self.answer(position, wanted, Detail::None)
    }

    /// Who wins a position, with an [explanation](Answer::explanation) in which long lists are cut
    /// short.
    pub fn explain(&self, position: Position, wanted: &Wanted) -> Result<Answer> {
        self.answer(position, wanted, Detail::Argument)
    }

    fn answer(&self, position: Position, wanted: &Wanted, detail: Detail) -> Result<Answer> {
        let record = Record::default();
        let (mut planner, cx) = self.plan(position.games, &record)?;
        let caveats = position.summands.iter().filter_map(|(game, component)| {
            planner.games.rules[*game].ruleset.notation()?.caveat(component, cx.play)
        });
        caveats.unique().for_each(|caveat| self.notes.send(Note::Reading(caveat.into())));
        let answer = answer(&mut planner, &position.summands, wanted, detail, cx);
        if planner.games.rules.has_partizan() {
            return with_outcome(answer, &mut planner, &position.summands, wanted, cx);
        }
        let mut answer =
            Answer { first: planner.games.rules.has_sides().then_some(cx.mover), ..answer? };
        if let Some(score) =
            answer.score.as_ref().filter(|_| !matches!(wanted, Wanted::First(0) | Wanted::Winner))
            && !answer.lacks_moves
        {
            answer.line = best_line(&mut planner, &position.summands, score, cx)?;
            (answer.evidence, answer.method) =
                (cx.justification().evidence(), cx.justification().method());
        }
        Ok(answer)
    }
}

/// Adds to the answer about a partizan sum what happens if the other player starts.
fn with_outcome(
    answer: Result<Answer>,
    planner: &mut Planner,
    sum: &[Summand],
    wanted: &Wanted,
    cx: Context,
) -> Result<Answer> {
    let searches = |rules: &Rules| {
        rules.has_turns() || rules.ruleset.as_partizan().is_some_and(|it| it.searches())
    };
    let can_search = *wanted != Wanted::Winner && planner.games.rules.0.iter().any(searches);
    let answer = answer.map_err(|error| {
        match can_search && matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) {
            true => error.and(format!(
                "{} searches without the canonical form",
                cx.budget.spell(Hint::WinnerOnly)
            )),
            false => error,
        }
    })?;
    let outcome = match &answer.form {
        Some(form) => Some(form.value.outcome()),
        None if planner.games.rules.0.iter().any(Rules::can_draw) => None,
        None => cx.tentatively(u64::MAX, |cx| planner.winner(sum, cx.reply()))?.ok().map(|reply| {
            let wins = |side| Winner::First == if side == cx.mover { answer.winner } else { reply };
            OutcomeClass::of(Side::BOTH.map(wins))
        }),
    };
    let (evidence, method) = (cx.justification().evidence(), cx.justification().method());
    // Only the impartial part of the sum can have given a Grundy value.
    Ok(Answer { first: Some(cx.mover), outcome, value: None, evidence, method, ..answer })
}

pub fn answer(
    planner: &mut Planner,
    summands: &[Summand],
    wanted: &Wanted,
    detail: Detail,
    cx: Context,
) -> Result<Answer> {
    let is_bare = *wanted == Wanted::Winner && detail == Detail::None;
    let goal = if is_bare { Goal::Winner } else { Goal::Strategy };
    let pieces = &planner.games.rules.pieces(summands, cx.budget)?;
    let decision = planner.decide(Query { goal, pieces, cx })?;
    let (winner, part) = (decision.winner, decision.part.as_ref());
    let sum = Sum { summands, pieces: part.map_or(pieces, |(fewer, _)| fewer) };
    let mut found = Collector::new(sum, wanted, cx.budget);
    if (winner != Winner::Second || decision.score.is_some()) && !found.is_full() {
        match decision.strategy.offer_moves(planner, &mut found, cx) {
            Err(Halt::Failed(error)) if error.is_over_budget() => {
                let outcome = match &decision.score {
                    Some(score) => format!("the score is {score}"),
                    None if winner == Winner::Draw => "it is a draw".into(),
                    None => "the first player wins".into(),
                };
                let skip = cx.budget.spell(Hint::NoMoves);
                let clause =
                    format!("{outcome}, but the moves were not all found ({skip} skips them)");
                return Err(error.and(clause));
            }
            Err(Halt::Failed(error)) => return Err(error),
            Ok(()) | Err(Halt::Enough) => {}
        }
        if let Some((_, cause)) = part.filter(|_| !found.is_full()) {
            let clause = "the first player wins, and one winning move can be shown";
            return Err(cause.clone().and(clause));
        }
    }
    let (lacks_moves, justification) = (found.lacks_moves(), cx.justification());
    let (moves, move_count) = found.finish()?;
    let explanation = match detail {
        Detail::None => Vec::new(),
        Detail::Argument => argue(planner, sum, &decision, moves.first(), cx)?,
    };
    let (value, infinite) = match decision.value {
        Some(Smith::Finite(value)) => (Some(Nimber(value)), None),
        Some(Smith::Infinite(options)) => (None, Some(options)),
        None => (None, None),
    };
    let form =
        decision.form.map(|value| Valuation::of(value, WEIGHT_WORK, cx.budget)).transpose()?;
    let (play, length) = (planner.games.convention, decision.length);
    let (evidence, method) = (justification.evidence(), justification.method());
    Ok(Answer {
        play,
        winner,
        value,
        first: None,
        outcome: None,
        form,
        score: decision.score,
        line: None,
        infinite,
        length,
        evidence,
        method,
        moves,
        move_count,
        lacks_moves,
        explanation,
    })
}
