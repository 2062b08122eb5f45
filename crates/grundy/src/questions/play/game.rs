//! Whose turn it is, which moves are legal, and which is best.

use std::ops::Range;

use grundy_core::{
    Budget, Convention, Error, ErrorKind, Evidence, Int, Result, Side, Window, Winner,
};

use super::hold_out::hold_out;
use super::picture::{self, View};
use crate::evaluate::turns::{first_turns, flatten, has_no_move, is_stopped};
use crate::evaluate::{Oracle, Rulesets, Sum, scores, steps};
use crate::methods::argument::STEP_WORK;
use crate::questions::line::best_turn;
use crate::questions::solve::{Detail, answer};
use crate::{Change, Position, Rules, Session, Turn, Wanted};
use crate::{Context, Planner, Record, Summand};

/// The most moves that are weighed. Before a board is searched, each gets a glance of so much work.
const MOST_WEIGHED: usize = 2000;
const GLANCE: u64 = 20_000;

/// A game between two players. Under Every-SG a player makes a turn's moves one after another.
pub struct Match {
    planner: Planner,
    budget: Budget,
    record: Record,
    /// The side of the player who started.
    first: Side,
    now: State,
    history: Vec<State>,
}

#[derive(Clone)]
pub(super) struct State {
    pub sum: Vec<Summand>,
    mover: Winner,
    /// Under Every-SG, the component to move in next.
    next: usize,
    /// The points of the first player and of the second.
    totals: [Int; 2],
}

/// What perfect play does next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// Who wins with best play. The first player is the one who started the match.
    pub winner: Winner,
    /// Why that can be believed.
    pub evidence: Evidence,
    /// A move that wins or draws, or else one that holds out long.
    pub turn: Turn,
    /// In a game for points: the mover's lead at the end, with the points so far.
    pub lead: Option<Int>,
}

fn other(player: Winner) -> Winner {
    Winner::first_if(player == Winner::Second)
}

impl Session {
    /// Starts a match from a position.
    pub fn start(&self, position: Position) -> Result<Match> {
        let record = Record::default();
        let (mut planner, cx) = self.plan(position.games, &record)?;
        // A game that cannot be solved is refused before anybody has moved.
        planner.winner(&position.summands, cx)?;
        let now = State::at_turn(planner.rules(), position.summands, Winner::First, cx)?;
        Ok(Match {
            planner,
            budget: self.budget.clone(),
            record,
            first: self.first,
            now,
            history: Vec::new(),
        })
    }
}

impl Match {
    pub(super) fn parts(&mut self) -> (&mut Planner, &State, Context<'_>) {
        let mover = if self.now.mover == Winner::First { self.first } else { self.first.other() };
        let cx = Context::new(self.play(), &self.budget, &self.record).later().moving(mover);
        (&mut self.planner, &self.now, cx)
    }

    /// The convention.
    pub fn play(&self) -> Convention {
        self.planner.games.convention
    }

    /// Whether the rules let a player end the whole game, as the winner.
    pub fn can_be_won_at_once(&self) -> bool {
        self.now.sum.iter().any(|(game, _)| self.planner.rules()[*game].nature.wins_at_once)
    }

    /// Goes on under another budget, such as a fresh one for each move.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The player to move: `First` or `Second`.
    pub fn mover(&self) -> Winner {
        self.now.mover
    }

    /// The side of a player, where the sides have different moves.
    pub fn side_of(&self, player: Winner) -> Option<Side> {
        let side = if player == Winner::First { self.first } else { self.first.other() };
        self.planner.rules().has_sides().then_some(side)
    }

    /// The components, numbered as moves speak of them, with their boards or tokens drawn.
    pub fn picture(&self) -> String {
        picture::draw(self.views())
    }

    /// The first components, for a front end to draw; and how many more there are.
    pub fn views(&self) -> (Vec<View>, usize) {
        picture::views(self.planner.rules(), &self.now.sum)
    }

    /// Whether the rules may end the whole game in a loss or a draw.
    pub fn has_endings(&self) -> bool {
        self.planner.rules().0.iter().any(Rules::is_lone)
    }

    /// In a game for points, those of the first player and of the second. Once it is over, Left has
    /// what it ends with.
    pub fn totals(&mut self) -> Result<Option<[Int; 2]>> {
        if self.play() != Convention::Score {
            return Ok(None);
        }
        let (mut totals, left) = (self.now.totals.clone(), self.first as usize);
        let (planner, now, cx) = self.parts();
        if has_no_move(planner.rules(), &now.sum, cx)? {
            let pieces = planner.rules().pieces(&now.sum, cx.budget)?;
            totals[left] += scores::ending(planner.rules(), &pieces, cx.moving(Side::Left))?;
        }
        Ok(Some(totals))
    }

    /// Who has won, once the game is over; or `Draw` where the rules end it so.
    pub fn winner(&mut self) -> Result<Option<Winner>> {
        if let [only] = &self.planner.rules().pieces(&self.now.sum, &self.budget)?[..]
            && let Some(endings) = self.planner.rules()[only.game].ruleset.endings()
            && endings.ending(&only.component, &self.budget)? == Some(Winner::Draw)
        {
            return Ok(Some(Winner::Draw));
        }
        let is_over = self.moves(1)?.0.is_empty();
        if let Some([first, second]) = self.totals()? {
            return Ok(is_over.then(|| Winner::by_lead(&(first - second))));
        }
        let last_move_wins = !matches!(self.play(), Convention::Misere | Convention::AntiSg);
        Ok(is_over.then(|| if last_move_wins { other(self.now.mover) } else { self.now.mover }))
    }

    /// Up to `most` legal moves, and whether there are more.
    pub fn moves(&mut self, most: usize) -> Result<(Vec<Turn>, bool)> {
        let (planner, now, cx) = self.parts();
        now.moves(planner, most, cx)
    }

    /// Perfect play for the mover. It is an error if the game is over.
    pub fn advice(&mut self) -> Result<Advice> {
        let (planner, now, cx) = self.parts();
        now.advice(planner, cx)
    }

    /// Makes a move, which must be one that this match has offered for the present position.
    pub fn make(&mut self, turn: &Turn) -> Result<()> {
        let (planner, now, cx) = self.parts();
        let fits = |change: &Change| {
            let summand =
                now.sum.get(change.index).filter(|_| now.among(cx).contains(&change.index));
            summand.is_some_and(|(game, part)| planner.rules()[*game].show(part) == change.from)
        };
        if !turn.changes.iter().all(fits) {
            return Err(Error::input("the move is for another position"));
        }
        let after = now.after(planner.rules(), turn, cx)?;
        self.history.push(std::mem::replace(&mut self.now, after));
        Ok(())
    }

    /// Goes back to before a player's last move; `false` if there has been none.
    pub fn undo(&mut self, player: Winner) -> bool {
        let last = self.history.iter().rposition(|state| state.mover == player);
        last.and_then(|last| self.history.drain(last..).next())
            .map(|state| self.now = state)
            .is_some()
    }
}

impl State {
    /// The state at the start of a turn.
    fn at_turn(rules: &Rulesets, sum: Vec<Summand>, mover: Winner, cx: Context) -> Result<Self> {
        if cx.play != Convention::Every {
            return Ok(Self { sum, mover, next: 0, totals: Default::default() });
        }
        let sum = flatten(rules, &sum, cx.budget)?;
        Ok(Self { next: unfinished(rules, &sum, 0, cx)?, sum, mover, totals: Default::default() })
    }

    fn after(&self, rules: &Rulesets, turn: &Turn, cx: Context) -> Result<Self> {
        let sum = turn.apply(&self.sum);
        if let Some(reward) = &turn.reward {
            let (mut totals, mover) =
                (self.totals.clone(), if reward.again { self.mover } else { other(self.mover) });
            totals[self.mover as usize] += &reward.gain;
            return Ok(Self { sum, mover, next: 0, totals });
        } else if cx.play == Convention::Every {
            let (later, sum) = (self.sum.len() - self.next - 1, flatten(rules, &sum, cx.budget)?);
            let next = unfinished(rules, &sum, sum.len() - later, cx)?;
            if next < sum.len() {
                return Ok(Self { sum, mover: self.mover, next, totals: Default::default() });
            }
        }
        Self::at_turn(rules, sum, other(self.mover), cx)
    }

    /// The components in which the next move may be made.
    pub fn among(&self, cx: Context) -> Range<usize> {
        if cx.play == Convention::Every { self.next..self.next + 1 } else { 0..usize::MAX }
    }

    fn moves(&self, planner: &mut Planner, most: usize, cx: Context) -> Result<(Vec<Turn>, bool)> {
        if is_stopped(planner, &self.sum, cx)? {
            return Ok((Vec::new(), false));
        }
        first_turns(planner.rules(), &self.sum, self.among(cx), most, cx)
    }

    pub fn advice(&self, planner: &mut Planner, cx: Context) -> Result<Advice> {
        let evidence = || cx.justification().evidence();
        let mut lead = None;
        let (winner, evidence, turn) = if planner.rules().has_rewards() {
            let (score, mover) =
                (planner.score(&self.sum, &Window::default(), cx)?, self.mover as usize);
            let best = best_turn(planner, &self.sum, &score, cx)?;
            let turn = best.or(self.moves(planner, 1, cx)?.0.pop());
            let whole = score + &self.totals[mover] - &self.totals[1 - mover];
            lead = (cx.play == Convention::Score).then(|| whole.clone());
            (Winner::by_lead(&whole), evidence(), turn)
        } else if cx.play == Convention::Every {
            let (mut after, mut first) = (self.clone(), None);
            while after.mover == self.mover
                && let Some(turn) = after.best_step(planner, cx)?
            {
                after = after.after(planner.rules(), &turn, cx)?;
                first.get_or_insert(turn);
            }
            (other(planner.winner(&after.sum, cx)?), evidence(), first)
        } else if let Some(turn) = self.obvious_win(planner, cx)? {
            (Winner::First, evidence(), Some(turn))
        } else if planner.rules().has_partizan() && self.is_too_large_to_value(planner, cx)? {
            let mut turns = self.moves(planner, MOST_WEIGHED, cx)?.0;
            let winner = planner.winner(&self.sum, cx)?;
            for index in (0..turns.len()).filter(|_| winner == Winner::First) {
                if planner.winner(&turns[index].apply(&self.sum), cx.reply())? == Winner::Second {
                    turns.swap(0, index);
                    break;
                }
            }
            (winner, evidence(), turns.into_iter().next())
        } else {
            let mut answer = answer(planner, &self.sum, &Wanted::First(1), Detail::None, cx)?;
            if answer.lacks_moves {
                let message = "the pattern does not tell which move wins";
                return Err(Error::new(ErrorKind::NoPattern, message));
            }
            if answer.winner == Winner::Second {
                let turns = self.moves(planner, MOST_WEIGHED, cx)?.0;
                answer.moves.extend(hold_out(planner, &self.sum, turns, cx)?);
            }
            (answer.winner, answer.evidence, answer.moves.pop())
        };
        let winner = match winner {
            Winner::First => self.mover,
            Winner::Second => other(self.mover),
            draw => draw,
        };
        let turn = turn.ok_or_else(|| Error::input("the game is over"))?;
        Ok(Advice { winner, evidence, turn, lead })
    }

    /// Whether it has a partizan board, whose winner is far less work than its value.
    fn is_too_large_to_value(&self, planner: &mut Planner, cx: Context) -> Result<bool> {
        let searches = |(game, _): &Summand| {
            planner.rules()[*game].ruleset.as_partizan().is_some_and(|it| it.searches())
        };
        let is_searched = cx.play == Convention::Normal && self.sum.iter().any(searches);
        Ok(is_searched && cx.tentatively(STEP_WORK, |cx| planner.value(&self.sum, cx))?.is_err())
    }

    /// A move that plainly wins a board which may be too large to search, as by mirroring.
    fn obvious_win(&self, planner: &mut Planner, cx: Context) -> Result<Option<Turn>> {
        let prunes = |(game, _): &Summand| planner.rules()[*game].nature.prunes;
        if planner.games.convention != Convention::Normal || !self.sum.iter().all(prunes) {
            return Ok(None);
        }
        for turn in self.moves(planner, MOST_WEIGHED, cx)?.0 {
            let after = turn.apply(&self.sum);
            if let Ok(Winner::Second) = cx.attempt(GLANCE, |cx| planner.winner(&after, cx))? {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }

    /// Best play under Every-SG in the next component, which is one piece.
    fn best_step(&self, planner: &mut Planner, cx: Context) -> Result<Option<Turn>> {
        let pieces = &planner.rules().pieces(&self.sum, cx.budget)?;
        let at = pieces.partition_point(|piece| piece.summand < self.next);
        let Some(piece) = pieces.get(at) else { return Ok(None) };
        let made = steps::best_move(&mut planner.games, piece, cx)?;
        Ok(made.map(|made| Sum { summands: &self.sum, pieces }.single(planner.rules(), at, made)))
    }
}

/// The first summand from `index` on that has a move.
fn unfinished(rules: &Rulesets, sum: &[Summand], mut index: usize, cx: Context) -> Result<usize> {
    while index < sum.len() && has_no_move(rules, &sum[index..=index], cx)? {
        index += 1;
    }
    Ok(index)
}
