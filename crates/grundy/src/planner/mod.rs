//! Answers a query by the first method that applies, with patterns where no table reaches.
//!
//! A question about a large position is first tried for a short while. If that is not enough, the
//! patterns of its games are looked for. A proved one is used; a conjecture only if that is allowed,
//! and otherwise the table gets the rest of the budget.

mod partizan;

use grundy_core::{Convention, Error, Evidence, Hint, Int, Result, Window, Winner, abridged};
use grundy_engine::RuleFile;
use grundy_patterns::synthesis::Search;
use itertools::Itertools;

use crate::evaluate::patterns::Lookup;
use crate::evaluate::{
    Games, Oracle, Piece, PieceValue, Rulesets, Tally, advise_on_cycle, scores, tallies, values,
};
use crate::methods::METHODS;
use crate::methods::method::{Decision, Goal, Method, Query};
use crate::obstacle::{Obstacle, optional};
use crate::pattern::{self, Effort, Extrapolation, Parameters, Subject, has_list, varying};
use crate::tables::GameTables;
use crate::{Cell, Context, Measure, Pattern, PatternUse, Record, Rules, Session, Source, Summand};

/// Positions with no number this large are left to tables.
const LARGE: u32 = 200;
const FIRST_TRY: u64 = 300_000_000;

pub(crate) struct Planner {
    pub games: Games,
    /// The weakest evidence that an answer may have.
    pub weakest: Evidence,
    /// For loading a game with other parameters, which the person is not to hear about.
    quiet: Session,
    /// The patterns that have been sought for all values of some parameters. They outlive the games.
    varied: Vec<(Family, Option<Pattern>)>,
}

type Setting = (String, Int);
type OwnTables = GameTables<Box<Planner>>;

/// A table of some rules, the parameters that vary, and the settings of the others.
type Family = (Source, Subject, Vec<String>, Vec<(String, String)>);

impl Session {
    pub(crate) fn planner(&self, games: Vec<Rules>) -> Result<Planner> {
        let convention = self.convention(&games)?;
        let weakest = if self.conjecture { Evidence::Conjectured } else { Evidence::Proved };
        let quiet = Self { notes: Default::default(), checkpoint: None, ..self.clone() };
        Ok(Planner { games: Games::new(games, convention), weakest, quiet, varied: Vec::new() })
    }

    /// A planner, with the context of a question that is written down in `record`.
    pub(crate) fn plan<'a>(
        &'a self,
        games: Vec<Rules>,
        record: &'a Record,
    ) -> Result<(Planner, Context<'a>)> {
        let planner = self.planner(games)?;
        let cx = Context::new(planner.games.convention, &self.budget, record).moving(self.first);
        Ok((planner, cx))
    }

    /// A [plan](Self::plan) for one game, which goes on from the checkpoint if there is one.
    pub(crate) fn resume<'a>(
        &'a self,
        rules: Rules,
        record: &'a Record,
    ) -> Result<(Planner, Context<'a>)> {
        let (mut planner, cx) = self.plan(vec![rules], record)?;
        let (Some(path), rules) = (&self.checkpoint, &mut planner.games.rules) else {
            return Ok((planner, cx));
        };
        let why = if cx.play != Convention::Normal {
            format!("a checkpoint holds values under normal play, not {}", cx.play)
        } else if rules.ruleset_mut(0).resume(path, cx.budget)? {
            return Ok((planner, cx));
        } else {
            let name = abridged(rules[0].name());
            format!(
                "`{name}` keeps none; codes, Grundy's game and subtraction games without a formula do"
            )
        };
        Err(Error::input(why).at(cx.budget.spell(Hint::Checkpoint)))
    }
}

impl Planner {
    /// Goes on with other games, and with what is known of every setting of the old ones.
    pub fn replace_games(&mut self, games: Vec<Rules>) -> Result<()> {
        let convention = self.quiet.convention(&games)?;
        self.games = Games::new(games, convention);
        Ok(())
    }

    pub fn decide(&mut self, query: Query) -> Result<Decision> {
        match self.decide_lone_partizan(query)? {
            Some(decision) => Ok(decision),
            None => self.by_method(query, |games, query| METHODS.decide(games, query)),
        }
    }

    fn by_method<T>(
        &mut self,
        query: Query,
        ask: impl Fn(&mut Games, Query) -> Result<Option<T>>,
    ) -> Result<T> {
        let answer = self
            .with_patterns(query, ask)
            .map_err(|error| advise_on_cycle(error, &self.games.rules, query.cx.play))?;
        answer.ok_or_else(|| Error::input("no method covers the question"))
    }

    fn with_patterns<T>(
        &mut self,
        query: Query,
        ask: impl Fn(&mut Games, Query) -> Result<T>,
    ) -> Result<T> {
        let (cx, subjects) = (query.cx, self.subjects(query));
        let is_lone = query.goal != Goal::Tally && Piece::lone(query.pieces).is_some();
        for subject in subjects.iter().filter(|_| !self.varied.is_empty()).collect_vec() {
            self.recall(*subject, cx)?;
        }
        let has_enough = |games: &Games, &(game, subject): &(usize, Subject)| {
            is_lone && games.caches[game].has_pattern(subject, cx)
        };
        if !subjects.iter().all(|&(game, it)| self.games.caches[game].patterns.was_sought(it))
            && !subjects.iter().any(|subject| has_enough(&self.games, subject))
        {
            // A position that a table is wanted for may start pieces that are far larger.
            let is_short = cx.patterns == PatternUse::AfterShortTry
                || query.pieces.iter().any(|piece| !piece.is_whole);
            // A list has no table to fill, and its search is soon done or hopeless.
            // The same goes for a score that is far beyond any table.
            let is_far = |it: &Piece| {
                self.games.rules.has_rewards()
                    && it.component.numbers().any(|it| *it > u32::MAX.into())
            };
            let share = if query.pieces.iter().any(|it| has_list(&it.component) || is_far(it)) {
                8
            } else {
                1
            };
            let work = if is_short { FIRST_TRY / share } else { u64::MAX };
            match cx.tentatively(work, |cx| ask(&mut self.games, Query { cx, ..query }))? {
                Err(obstacle) if is_short || matches!(obstacle, Obstacle::TooLarge(_)) => {}
                answered => return Ok(answered?),
            }
            for subject in &subjects {
                self.seek(*subject, cx)?;
                if has_enough(&self.games, subject) {
                    break;
                }
            }
        }
        ask(&mut self.games, query).map_err(|error| {
            let offer =
                |&(game, it): &(usize, _)| self.games.caches[game].patterns.offer(it, &error, cx);
            subjects.iter().find_map(offer).unwrap_or(error)
        })
    }

    /// The tables whose patterns could answer a query, each with its game.
    fn subjects(&self, Query { goal, pieces, cx }: Query) -> Vec<(usize, Subject)> {
        let rules = &self.games.rules;
        let large = pieces.iter().filter(|piece| self.is_large(piece, cx));
        if cx.patterns == PatternUse::Never || large.clone().next().is_none() {
            return Vec::new();
        }
        if rules.has_rewards() {
            // The numbers that a bare `start` makes of the parameters are indexes, with no pattern.
            let is_typed = |it: &&Piece| !rules[it.game].forms[0].args.is_empty();
            let subject =
                |it: &Piece| Subject::of(&rules[it.game], it.typed().form(), Measure::Value, cx);
            return Vec::from_iter(
                Piece::lone(pieces).filter(is_typed).map(|it| (it.game, subject(it))),
            );
        }
        let by_values = pieces.iter().all(|piece| tallies(&rules[piece.game], cx.play));
        let alone = match goal {
            Goal::Winner | Goal::Strategy => Some(Measure::Outcome),
            Goal::Value => Some(Measure::Value),
            Goal::Tally => None,
        };
        // A partizan piece's outcome has its own ways.
        let alone = alone.filter(|_| !pieces.iter().any(|piece| rules[piece.game].is_partizan()));
        // The outcomes of a list are far likelier to have a formula than its values.
        let lone = Piece::lone(pieces).filter(|_| alone.is_some());
        let by_values = by_values && !lone.is_some_and(|piece| has_list(&piece.component));
        let kinds = [
            by_values.then_some((Measure::Value, Convention::Normal)),
            lone.and(alone).zip(Some(cx.play)),
        ];
        let forms = large.map(|piece| (piece.game, piece.typed().form())).unique();
        let all = forms.cartesian_product(kinds.into_iter().flatten().dedup());
        all.map(|((game, form), (of, play))| (game, Subject::new(form, of, play))).collect()
    }

    /// Looks for the pattern of a table, once.
    pub fn seek(&mut self, (game, subject): (usize, Subject), cx: Context) -> Result<()> {
        if self.games.caches[game].patterns.was_sought(subject) {
            return Ok(());
        }
        // One pattern for all the settings of a batch is the cheaper, but may be the less sure.
        let is_first = self.weakest == Evidence::Conjectured;
        let mut found = if is_first { self.seek_varied((game, subject), cx)? } else { None };
        if found.is_none() {
            // The table may have positions that play does not reach, and rules may fail there.
            let tables = &mut GameTables(&mut *self, game);
            let search = if is_first { Search::FULL } else { Effort::BRIEF.search };
            found =
                optional(pattern::search(tables, subject, Effort { search, ..Effort::BRIEF }, cx))?
                    .and_then(Result::ok);
        }
        let may_be_proved = !is_first && self.games.rules[game].file.is_some();
        if may_be_proved && found.as_ref().is_none_or(|it| it.evidence == Evidence::Conjectured) {
            found = optional(self.seek_varied((game, subject), cx))?.flatten().or(found);
        }
        let found = found.map(|pattern| Extrapolation::of(pattern, cx.budget));
        let lookup = match found.transpose()?.flatten() {
            Some(found) if found.pattern.evidence <= self.weakest => Lookup::Usable(found),
            Some(found) => Lookup::Withheld(found),
            // A try that this is part of has run out, and the next may have more.
            None if cx.budget.check().is_err() => return Ok(()),
            None => Lookup::Nothing,
        };
        self.games.caches[game].patterns.insert(subject, lookup);
        Ok(())
    }

    /// Whether a pattern may be the quicker way to a piece.
    fn is_large(&self, piece: &Piece, cx: Context) -> bool {
        let (rules, typed) = (&self.games.rules[piece.game], piece.typed());
        let has_large = typed.numbers().any(|number| *number >= LARGE.into());
        if !has_list(typed) {
            return has_large && rules.ruleset.nodes().is_none();
        }
        // Lists of a later form are known only as play leads to them from the first.
        let has_examples = match typed.form() {
            0 => rules.file.is_some() || rules.identity.is_none(),
            _ => self.games.caches[piece.game].patterns.any_usable(cx) && rules.file.is_some(),
        };
        let has_examples = has_examples && (!rules.is_partizan() || rules.has_turns());
        let is_long = typed.numbers().nth(LARGE as usize).is_some();
        has_examples && (has_large || is_long || self.weakest == Evidence::Conjectured)
    }

    /// What gives a game with other values of its parameters.
    pub fn game_with(
        &self,
        game: usize,
        cx: Context,
    ) -> Result<impl Fn(&[Setting]) -> Result<OwnTables>> {
        let (quiet, rules) = (&self.quiet, &self.games.rules[game]);
        let source = rules.file.as_ref().map(|file| (*file.program().source).clone());
        let file = source.map(|it| RuleFile::read(it, &quiet.notes, cx.budget)).transpose()?;
        Ok(move |values: &[(String, Int)]| {
            let identity = rules
                .identity
                .as_ref()
                .ok_or_else(|| Error::input("the game has no parameters"))?;
            let values = values.iter().map(|(name, value)| (name.clone(), value.to_string()));
            let set = rules.settings().into_iter().chain(values).collect_vec();
            let rules = quiet.load_with(&identity.source, &set, file.clone())?;
            Ok(GameTables(Box::new(quiet.planner(vec![rules])?), 0))
        })
    }

    /// A table's family if some parameters of these `names` vary.
    fn family(&self, (game, subject): (usize, Subject), names: &[String]) -> Option<Family> {
        let rules = &self.games.rules[game];
        let others = rules.settings().into_iter().filter(|(name, _)| !names.contains(name));
        Some((rules.identity.as_ref()?.source.clone(), subject, names.into(), others.collect()))
    }

    /// A pattern for every value of the parameters, where some are too large for a table.
    fn seek_varied(
        &mut self,
        (game, subject): (usize, Subject),
        cx: Context,
    ) -> Result<Option<Pattern>> {
        let rules = &self.games.rules[game];
        let names =
            if rules.is_impartial() { Parameters::large(rules, cx.budget)? } else { Vec::new() };
        let family = self.family((game, subject), &names).filter(|_| !names.is_empty());
        let Some(family) = family.filter(|it| self.varied.iter().all(|known| known.0 != *it))
        else {
            return Ok(None);
        };
        let found = cx.aside(|cx| {
            varying::find(rules, (subject, Effort::BRIEF), &names, self.game_with(game, cx)?, cx)
        });
        let found = optional(found)?;
        let here = found.as_ref().map(|it| it.at_setting(rules, cx.budget)).transpose()?.flatten();
        self.varied.extend(cx.budget.check().is_ok().then_some((family, found)));
        Ok(here)
    }

    /// Gives a new game the pattern of its family, if that is known.
    fn recall(&mut self, (game, subject): (usize, Subject), cx: Context) -> Result<()> {
        let is_own =
            |family: &Family| self.family((game, subject), &family.2).as_ref() == Some(family);
        let known = self
            .varied
            .iter()
            .find_map(|(family, found)| found.as_ref().filter(|_| is_own(family)));
        if let Some(known) = known.filter(|_| !self.games.caches[game].patterns.was_sought(subject))
            && known.evidence <= self.weakest
            && let Some(pattern) = known.at_setting(&self.games.rules[game], cx.budget)?
            && let Some(found) = Extrapolation::of(pattern, cx.budget)?
        {
            self.games.caches[game].patterns.insert(subject, Lookup::Usable(found));
        }
        Ok(())
    }
}

impl Oracle for Planner {
    fn rules(&self) -> &Rulesets {
        &self.games.rules
    }

    fn games(&mut self) -> &mut Games {
        &mut self.games
    }

    fn winner(&mut self, sum: &[Summand], cx: Context) -> Result<Winner> {
        let pieces = &self.games.rules.pieces(sum, cx.budget)?;
        Ok(self.decide(Query { goal: Goal::Winner, pieces, cx })?.winner)
    }

    fn value(&mut self, sum: &[Summand], cx: Context) -> Result<Cell> {
        let pieces = &self.games.rules.pieces(sum, cx.budget)?;
        self.by_method(Query { goal: Goal::Value, pieces, cx }, |games, it| {
            METHODS.value(games, it)
        })
    }

    fn cell(&mut self, sum: &[Summand], of: Measure, cx: Context) -> Result<Cell> {
        match of {
            Measure::Value | Measure::Score => self.value(sum, cx),
            Measure::Outcome
                if self.games.rules[sum.first().map_or(0, |it| it.0)].is_partizan() =>
            {
                self.class(sum, cx)
            }
            Measure::Outcome => self.winner(sum, cx).map(Cell::Outcome),
        }
    }

    fn score(&mut self, sum: &[Summand], window: &Window, cx: Context) -> Result<Int> {
        let pieces = &self.games.rules.pieces(sum, cx.budget)?;
        self.by_method(Query { goal: Goal::Value, pieces, cx }, |games, query| {
            scores::score(games, pieces, window, query.cx).map(Some)
        })
    }

    fn tally(&mut self, pieces: &[Piece], cx: Context) -> Result<(Tally, Vec<PieceValue>)> {
        let query = Query { goal: Goal::Tally, pieces, cx };
        self.with_patterns(query, |games, query| values::tally(games, pieces, query.cx))
    }
}
