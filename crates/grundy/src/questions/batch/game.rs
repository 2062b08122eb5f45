//! The game that the cases are of, which they may change.

use grundy_core::{Error, Hint, Result};
use grundy_games::{OnGraph, Setup, on_graph};
use grundy_input::Notes;

use super::graph::Links;
use super::template::has_own_graph;
use crate::rules::Identity;
use crate::{Rules, Session, Source};

pub(crate) struct Loader<'a> {
    session: &'a Session,
    source: Source,
    /// The name and the maker of a catalogue game whose graph is in the input.
    on_graph: Option<(&'static str, OnGraph)>,
}

impl<'a> Loader<'a> {
    /// A loader for a template of these `words`.
    pub fn new(session: &'a Session, source: Source, words: &[String]) -> Result<Self> {
        let open = source.find().filter(|(_, given)| given.is_none());
        let on_graph = open.and_then(|(entry, _)| Some((entry.name, on_graph(entry)?)));
        if has_own_graph(words) && on_graph.is_none() {
            let message = "a graph is read for `graph`, `hackenbush` or `node-kayles` with no \
                           file, or for a rule file's parameter, as in `next=tree(1..n)`";
            return Err(Error::input(message).at(session.budget.spell(Hint::Template)));
        }
        Ok(Self { session, source, on_graph: on_graph.filter(|_| has_own_graph(words)) })
    }

    /// The game before any input is read. What the `words` will read has some value until then.
    pub fn first(&self, set: &mut Vec<(String, String)>, words: &[String]) -> Result<Rules> {
        let Self { session, source, .. } = self;
        if self.on_graph.is_some() {
            let identity = Identity {
                source: source.clone(),
                set: set.clone(),
                targets: session.targets.clone(),
                ground: session.ground.clone(),
                header: None,
                graph_format: None,
                encoding: None,
            };
            return Ok(Rules { identity: Some(identity), ..self.build(Links::point(), &[], &[])? });
        }
        let open = source.find().filter(|(_, given)| given.is_none()).and_then(|it| it.0.parameter);
        let read = open.filter(|parameter| words.iter().any(|word| word == parameter.name));
        set.extend(read.map(|parameter| (parameter.name.into(), "2".into())));
        session.load_with(source, set, None)
    }

    /// The game that is like `old`, with other parameters.
    pub fn with(&self, set: &[(String, String)], old: &Rules) -> Result<Rules> {
        self.session.load_with(&self.source, set, old.file.clone())
    }

    pub(super) fn on(&self, graph: Links) -> Result<Rules> {
        let (Session { targets, ground, .. }, root) = (self.session, [graph.root()]);
        self.build(graph, targets, if ground.is_empty() { &root } else { ground })
    }

    fn build(&self, graph: Links, targets: &[String], ground: &[String]) -> Result<Rules> {
        let (name, build) = self.on_graph.expect("the template has the game's own graph");
        // Notes on how a file was understood have no place here, where the template says it.
        let (notes, budget) = (Notes::default(), &self.session.budget);
        let mut setup = Setup::new("", &notes, budget);
        (setup.targets, setup.ground) = (targets, ground);
        let ruleset = build(graph.into_file(budget)?, &setup)?;
        Ok(Rules { takes_strings: false, ..Rules::of(name.into(), ruleset) })
    }
}
