//! A game with a judge's layout, and the true answer to a case.

use grundy_core::{Arg, Error, Hint, Result, Winner};
use itertools::Itertools;

use super::paper::Paper;
use super::terms::{Example, Judge};
use crate::evaluate::{Oracle, summands};
use crate::questions::batch::Loader;
use crate::questions::batch::template::{Case, Item, words};
use crate::{Context, Layout, Planner, Record, Reply, Rules, Session, Show, Source};

pub struct Problem<'a> {
    pub judge: &'a Judge,
    pub show: Vec<Show>,
    pub round: Case,
    /// The indexes of the parameters that are read.
    pub read: Vec<usize>,
    pub planner: Planner,
    pub cx: Context<'a>,
    /// What loads the game, with the settings of the parameters that are not read.
    loader: Option<(Loader<'a>, Vec<(String, String)>)>,
    /// The values that the planner's game has for the others.
    loaded: Vec<Arg>,
}

impl<'a> Problem<'a> {
    /// The settings of the parameters that the layout reads are left out: they are ranges.
    pub fn open(
        session: &'a Session,
        game: Source,
        judge: &'a Judge,
        record: &'a Record,
    ) -> Result<Self> {
        let (words, mut set) = (words(judge.layout.template()), session.settings()?);
        set.retain(|(name, _)| {
            !matches!(judge.layout, Layout::Template(_)) || !words.contains(name)
        });
        let loader = Loader::new(session, game, &words)?;
        let rules = loader.first(&mut set.clone(), &words)?;
        Ok(Self { loader: Some((loader, set)), ..Self::of(session, rules, judge, record)? })
    }

    pub fn of(
        session: &'a Session,
        rules: Rules,
        judge: &'a Judge,
        record: &'a Record,
    ) -> Result<Self> {
        let (planner, cx) = session.plan(vec![rules], record)?;
        let (round, _) = judge.layout.round(&planner.rules()[0], cx.budget)?;
        if round.walk().any(|item| matches!(item, Item::Graph(_))) {
            let message = "a tree or a graph is read only in a batch; read its lists";
            return Err(Error::input(message).at(cx.budget.spell(Hint::Template)));
        }
        let (show, read) = (Show::of(&planner.rules()[0], &judge.show, cx)?, round.parameters());
        Ok(Self { judge, show, round, read, planner, cx, loader: None, loaded: Vec::new() })
    }

    pub fn rules(&self) -> &Rules {
        &self.planner.rules()[0]
    }

    /// The names of the parameters that are read.
    pub fn names(&self) -> Vec<String> {
        self.read.iter().map(|&index| self.rules().parameters[index].clone()).collect()
    }

    pub fn settings(&self, example: &Example) -> Vec<(String, String)> {
        self.names().into_iter().zip(example.parameters.iter().map(Arg::to_string)).collect()
    }

    /// Whether the layout has room for many cases.
    pub fn has_count(&self) -> bool {
        !self.round.is_answered
    }

    /// The input for some cases, which are changed where the layout needs that.
    pub fn write(&self, examples: &mut Vec<Example>) -> Option<String> {
        Paper::write(self.rules(), &self.judge.layout, (&self.round, &self.read), examples)
    }

    /// Gives the planner the game of a case, and refuses a case that is not given.
    pub fn enter(&mut self, example: &Example) -> Result<()> {
        if self.loaded != example.parameters {
            let Some((loader, others)) = &self.loader else {
                return Err(Error::input("the game's parameters are fixed"));
            };
            let rules =
                loader.with(&[others.clone(), self.settings(example)].concat(), self.rules())?;
            self.planner.replace_games(vec![rules])?;
            self.loaded.clone_from(&example.parameters);
        }
        example.sum.iter().try_for_each(|component| {
            let (rules, budget) = (self.rules(), self.cx.budget);
            rules.ruleset.notation().map_or(Ok(()), |it| it.check(component))?;
            rules.require_given(component, budget)
        })
    }

    pub fn winner(&mut self, example: &Example, cx: Context) -> Result<Winner> {
        self.enter(example)?;
        self.planner.winner(&summands(0, &example.sum), cx)
    }

    /// The winner of a case, and the line that answers it.
    pub fn answer(&mut self, example: &Example) -> Result<(Winner, String)> {
        self.enter(example)?;
        let reply = Reply::of(&mut self.planner, &summands(0, &example.sum), &self.show, self.cx)?;
        Ok((reply.winner, reply.line(&self.show, &self.judge.words) + "\n"))
    }

    pub fn position(&self, example: &Example) -> String {
        example.sum.iter().map(|part| self.rules().show(part)).join(" ")
    }
}
