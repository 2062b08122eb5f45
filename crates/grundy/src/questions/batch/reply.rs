//! What is said of one case.

use std::str::FromStr;

use grundy_core::{Convention, Error, ErrorKind, Hint, Int, Result, Winner, abridged};
use itertools::Itertools;

use crate::evaluate::Oracle;
use crate::questions::solve::{Detail, answer};
use crate::{Cell, Context, Measure, Planner, Rules, Summand, Turn, Wanted};

/// Something that can be said of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// Who wins.
    Winner,
    /// What a table has for it.
    Value,
    /// A winning move, or a best one.
    Move,
    /// The first player's lead.
    Score,
    /// `N`, `P` or `D`; or in a partizan game `L`, `R`, `N` or `P`.
    Outcome,
}

/// The winner of a case, and whatever else was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`Show` has the same names")]
pub struct Reply {
    pub winner: Winner,
    pub value: Option<Cell>,
    pub turn: Option<Turn>,
    pub score: Option<Int>,
    pub outcome: Option<Cell>,
}

impl Show {
    const ALL: [Self; 5] = [Self::Winner, Self::Value, Self::Move, Self::Score, Self::Outcome];

    /// The name that is printed and parsed.
    pub fn name(self) -> &'static str {
        ["winner", "value", "move", "score", "outcome"][self as usize]
    }

    /// What is shown of a game: what is `asked` for, or with nothing its score or else its winner.
    pub(crate) fn of(rules: &Rules, asked: &[Self], cx: Context) -> Result<Vec<Self>> {
        let lacks = match asked {
            [] => return Ok(vec![if rules.has_points() { Self::Score } else { Self::Winner }]),
            _ if asked.contains(&Self::Score) && !rules.has_points() => "points",
            _ if asked.contains(&Self::Value)
                && rules.measure(Measure::Value, cx.play) == Measure::Outcome =>
            {
                "values"
            }
            _ => return Ok(asked.into()),
        };
        Err(Error::input(format!("the game has no {lacks}")).at(cx.budget.spell(Hint::Show)))
    }
}

impl FromStr for Show {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        let names = || Self::ALL.map(Self::name).join(", ");
        found.ok_or_else(|| Error::input(format!("`{}` is none of {}", abridged(text), names())))
    }
}

impl From<Winner> for Reply {
    fn from(winner: Winner) -> Self {
        Self { winner, value: None, turn: None, score: None, outcome: None }
    }
}

impl Reply {
    pub(crate) fn of(
        planner: &mut Planner,
        sum: &[Summand],
        show: &[Show],
        cx: Context,
    ) -> Result<Self> {
        let mut cell = |wanted: bool, of| wanted.then(|| planner.cell(sum, of, cx)).transpose();
        let value =
            cell(show.contains(&Show::Value) || show.contains(&Show::Score), Measure::Value)?;
        let outcome = cell(show.contains(&Show::Outcome), Measure::Outcome)?;
        let score = if let Some(Cell::Score(score)) = &value { Some(score.clone()) } else { None };
        let (winner, turn) = match &score {
            _ if show.contains(&Show::Move) => {
                let mut answer = answer(planner, sum, &Wanted::First(1), Detail::None, cx)?;
                if answer.lacks_moves {
                    return Err(Error::new(
                        ErrorKind::NoPattern,
                        "the pattern does not tell which move wins",
                    ));
                }
                (answer.winner, answer.moves.pop())
            }
            Some(score) if cx.play == Convention::Score => (Winner::by_lead(score), None),
            _ => (planner.winner(sum, cx)?, None),
        };
        Ok(Self {
            winner,
            value: value.filter(|_| show.contains(&Show::Value)),
            turn,
            score,
            outcome,
        })
    }

    /// Some of its fields on one line, parted by tabs, with `words` for the first player, the second and
    /// a draw. With none named, it is the score if that is known, and else the winner.
    pub fn line(&self, show: &[Show], words: &[String; 3]) -> String {
        let usual = [if self.score.is_some() { Show::Score } else { Show::Winner }];
        let field = |show: &Show| match show {
            Show::Winner => Some(words[self.winner as usize].clone()),
            Show::Value => self.value.as_ref().map(Cell::to_string),
            Show::Move => self.turn.as_ref().map(Turn::to_string),
            Show::Score => self.score.as_ref().map(Int::to_string),
            Show::Outcome => self.outcome.as_ref().map(Cell::to_string),
        };
        (if show.is_empty() { &usual } else { show })
            .iter()
            .map(|it| field(it).unwrap_or("none".into()))
            .join("\t")
    }
}
