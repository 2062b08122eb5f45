//! The lines of a game: what can be done from a component.

use grundy_core::{
    Budget, Component, Endings, Error, ErrorKind, Flow, Halt, Int, Label, Move, Moves, Nat, Need,
    Result, Reward, Site, Winner,
};
use indexmap::IndexMap;
use itertools::Itertools;

use super::{Interpreter, Loops, Pin};
use crate::ir::{Base, Clause, Expr, Function, Game, Line, Program, Rule};
use crate::source::{Fallible, Fault, Span};
use crate::value::Value;

type Receiver<'r, 'a> =
    dyn FnMut(&mut Interpreter<'a>, &'a Rule, Option<&[Component]>) -> Result<bool> + 'r;

impl<'a> Interpreter<'a> {
    /// The components that the `start` line makes of `whole`.
    pub fn start(&mut self, start: &Function, whole: &Component) -> Result<Vec<Component>> {
        let negative = "the start has a negative number, and numbers in a position start at 0";
        let fault = match self.run(start, whole.args().iter().map(Value::from)) {
            Ok(Value::Position(Some(parts))) => return Ok(parts),
            Ok(_) => Error::input(negative).into(),
            Err(fault) => fault,
        };
        Err(self.blame(fault, start.body.span, whole))
    }

    /// Whether the mover wins at once. The slots are left ready for the `move` lines.
    pub fn wins(&mut self, from: &Component) -> Result<bool> {
        let game = self.program.game(from);
        self.budget.spend(game.lines.len() + game.slots.len())?;
        self.enter(game.slots.len(), from.args().iter().map(Value::from));
        for line in &game.lines[..game.opening()] {
            if self.line(line, from, Need::All, &mut |_, _, _| Ok(true))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How the game has ended at a component, by the first line that says so.
    fn ending(&mut self, from: &Component) -> Result<Option<Winner>> {
        if self.wins(from)? {
            return Ok(Some(Winner::First));
        }
        let game = self.program.game(from);
        let Some(last) = game.ends.last() else { return Ok(None) };
        let is_last = |line: &Line| matches!(line, Line::Let(slot, _) if *slot == last.slot);
        let rest = &game.lines[game.opening()..];
        for line in &rest[..rest.iter().position(is_last).map_or(0, |at| at + 1)] {
            self.line(line, from, Need::All, &mut |_, _, _| Ok(true))?;
        }
        Ok(game.ends.iter().find(|end| self.get(end.slot).truth()).map(|end| end.winner))
    }

    /// Lists the moves, unless the mover wins at once; says whether that is so. `receive` gets each
    /// move's rule and parts, or `None` if it is skipped, and says whether it wants more.
    pub fn moves(
        &mut self,
        from: &Component,
        need: Need,
        receive: &mut Receiver<'_, 'a>,
    ) -> Result<bool> {
        if self.wins(from)? {
            return Ok(true);
        }
        let game = self.program.game(from);
        for line in &game.lines[game.opening()..] {
            if self.line(line, from, need, receive)? {
                break;
            }
        }
        Ok(false)
    }

    /// Adds the moves of a component to `moves`, with their labels. `met` is told the rule of each,
    /// and whether it is legal.
    pub fn list(
        &mut self,
        from: &Component,
        moves: &mut Moves,
        mut met: impl FnMut(usize, bool),
    ) -> Flow {
        let (game, mut flow) = (self.program.game(from), Ok(()));
        self.moves(from, Need::Some, &mut |this, rule, parts| {
            met(rule.index, parts.is_some());
            flow = parts.map_or(Ok(()), |parts| moves.push(&this.labels(game, rule)?, parts));
            Ok(flow.is_ok())
        })?;
        flow
    }

    /// Passes on the moves of a component, with their labels and rewards.
    pub fn list_rewarded(
        &mut self,
        from: &Component,
        receive: &mut dyn FnMut(Move) -> Flow,
    ) -> Flow {
        let (game, mut flow) = (self.program.game(from), Ok(()));
        self.moves(from, Need::Some, &mut |this, rule, parts| {
            if let Some(parts) = parts {
                let reward = this.reward(rule, from)?;
                flow = receive(Move::new(&this.labels(game, rule)?, parts).bringing(reward));
            }
            Ok(flow.is_ok())
        })?;
        flow
    }

    /// The reward of the move being listed.
    pub fn reward(&mut self, rule: &Rule, from: &Component) -> Result<Reward> {
        let mut part = |expr: &Option<Expr>| {
            let value = expr.as_ref().map(|expr| self.eval(expr)).transpose();
            value.map_err(|fault| self.blame(fault, rule.span, from))
        };
        let gain = part(&rule.gain)?.map_or(Int::ZERO, |gain| gain.int().clone());
        Ok(Reward { gain, again: part(&rule.again)?.is_some_and(|again| again.truth()) })
    }

    /// What Left gains if the game ends at a component.
    pub fn ends_with(&mut self, at: &Component) -> Result<Int> {
        let game = self.program.game(at);
        let Some(points) = &game.ends_with else { return Ok(Int::ZERO) };
        self.wins(at)?;
        for line in game.lines.iter().filter(|line| line.rule().is_none()) {
            self.line(line, at, Need::All, &mut |_, _, _| Ok(true))?;
        }
        let gain = self.eval(points).map_err(|fault| self.blame(fault, points.span, at))?;
        Ok(gain.int().clone())
    }

    /// Runs a line. Says whether to stop: the mover has won, or the receiver has enough.
    fn line(
        &mut self,
        line: &'a Line,
        from: &Component,
        need: Need,
        receive: &mut Receiver<'_, 'a>,
    ) -> Result<bool> {
        let mut refusal = None;
        let (span, result): (_, Fallible<_>) = match line {
            Line::Let(slot, value) => {
                (value.span, self.eval(value).map(|value| self.set(*slot, value)).map(|()| false))
            }
            Line::Wins(test) => (test.span, self.eval(test).map(|wins| wins.truth())),
            Line::Move(rule)
                if self.rule.is_some_and(|only| only != rule.index)
                    || self.side.zip(rule.side).is_some_and(|(only, owner)| only != owner) =>
            {
                return Ok(false);
            }
            Line::Move(rule) => {
                let finished = self.each(&rule.clauses, need, &mut |this| {
                    let Value::Position(parts) = this.eval(&rule.result)? else { return Ok(true) };
                    Ok(receive(this, rule, parts.as_deref()).map_err(|error| refusal = Some(error))
                        == Ok(true))
                });
                (rule.span, finished.map(|finished| !finished))
            }
        };
        // The receiver's errors are not this rule's.
        refusal.map_or(Ok(()), Err)?;
        result.map_err(|fault| self.blame(fault, span, from))
    }

    /// Names the position and the rule of a run-time error.
    pub(super) fn blame(&self, Fault { span, error }: Fault, rule: Span, at: &Component) -> Error {
        let source = &self.program.source;
        if matches!(error.kind(), ErrorKind::Time | ErrorKind::Interrupted) {
            return error;
        }
        let (position, line) = (self.program.brief_name(at), source.line(rule));
        let error = error.and(format_args!("at {position}, in the rule on line {line}"));
        source.underline(span.unwrap_or(rule), error)
    }

    /// The names that the clauses of the move being listed have bound.
    fn labels(&self, game: &'a Game, rule: &Rule) -> Result<Vec<(&'a str, Label)>> {
        let is_label = |clause: &&Clause| clause.expr().ty.base != Base::Position;
        let slots = rule.clauses.iter().filter(is_label).filter_map(Clause::slot).collect_vec();
        let is_shadowed =
            |slot| slots.iter().any(|&later| later > slot && game.slots[later] == game.slots[slot]);
        let label = |slot| match self.get(slot) {
            Value::Int(number) => Ok(Label::Number(number.clone())),
            other => other.text(self.budget).map(Label::Text),
        };
        let visible = slots.iter().filter(|&&slot| !is_shadowed(slot));
        visible.map(|&slot| Ok((&*game.slots[slot], label(slot)?))).collect()
    }
}

impl Endings for Program {
    fn ending(&self, piece: &Component, budget: &Budget) -> Result<Option<Winner>> {
        Interpreter::new(self, budget).ending(piece)
    }

    fn can_draw(&self) -> bool {
        self.games.iter().flat_map(|game| &game.ends).any(|end| end.winner == Winner::Draw)
    }
}

impl Program {
    /// What its `loses if` and `draw if` lines say, if it has any. It must be [bound](Self::bind).
    pub fn endings(&self) -> Option<&dyn Endings> {
        self.is_lone().then_some(self)
    }

    /// The components of a start, each with its number of copies; or `None` for any other.
    pub fn pieces(
        &self,
        whole: &Component,
        budget: &Budget,
    ) -> Result<Option<Vec<(Component, Nat)>>> {
        let Some(start) = self.start.as_ref().filter(|_| whole.form() == 0) else {
            return Ok(None);
        };
        let mut counts = IndexMap::<_, Nat>::new();
        for part in Interpreter::new(self, budget).start(start, whole)? {
            *counts.entry(part.single().into_owned()).or_default() += part.copies();
        }
        Ok(Some(counts.into_iter().collect()))
    }

    /// A move in words.
    pub fn describe(&self, site: Site, made: &Move) -> String {
        let within = match site.piece == site.whole {
            true => String::new(),
            false => format!("{} of ", self.name(site.piece)),
        };
        let with = made.with.iter().map(|(name, label)| format!("{name}={label}")).join(", ");
        let choice = if with.is_empty() { "move" } else { &with };
        format!("{choice} in {within}component {}", site.number)
    }

    /// Adds those moves of one rule in which some of its loops have the values of `pins`.
    pub fn moves_with(
        &self,
        from: &Component,
        rule: usize,
        pins: &[Pin],
        moves: &mut Moves,
    ) -> Flow {
        let whole = Interpreter::of_rule(self, rule, moves.budget());
        Interpreter { loops: Loops::Pinned(pins), ..whole }.list(from, moves, |_, _| {})
    }

    /// Adds some of the moves of a component that has too many to list. Each loop takes the numbers
    /// near its ends, near the `centres`, and near what the component's numbers exceed those by.
    /// Says whether those were all the moves.
    pub fn some_moves(&self, from: &Component, centres: &[Int], moves: &mut Moves) -> Flow<bool> {
        const STEPS: u64 = 200_000;
        let mut is_complete = true;
        let mirrored =
            from.numbers().cartesian_product(centres).map(|(number, centre)| number - centre);
        let samples = centres.iter().cloned().chain(mirrored).collect_vec();
        for rule in self.game(from).rules() {
            let whole = Interpreter::of_rule(self, rule.index, moves.budget());
            let mut interpreter =
                Interpreter { loops: Loops::Sampled(&samples), fuel: STEPS, ..whole };
            match interpreter.list(from, moves, |_, _| {}) {
                Err(Halt::Failed(error)) if error.kind() == ErrorKind::TooLarge => {
                    is_complete = false
                }
                flow => flow?,
            }
            is_complete &= !interpreter.has_sampled;
        }
        Ok(is_complete)
    }
}
