//! From the name of a game to its rules.

use std::path::Path;
use std::sync::Arc;

use grundy_core::{Budget, Convention, Error, Hint, Result, Side, abridged};
use grundy_engine::RuleFile;
use grundy_games::{CATALOGUE, Entry, Setup};
use grundy_input::{TextReader, did_you_mean, parse_number, plain};
use grundy_lang::MAX_BYTES;
use grundy_lang::ir::Program;
use itertools::Itertools;

use crate::rules::Identity;
use crate::{Rules, Session, Source};

/// The longest file that gives a parameter its value, in bytes.
const MAX_SETTING: usize = 1 << 24;

impl Source {
    /// The catalogue's entry for the game, and the value that the name gives its parameter.
    pub fn entry(&self) -> Result<(&'static Entry, Option<String>)> {
        Session::default().entry(self)
    }

    /// The [entry](Self::entry), with no word on why there is none.
    pub(crate) fn find(&self) -> Option<(&'static Entry, Option<String>)> {
        let Self::Name(name) = self else { return None };
        // A file's name must stay as it is, so the plain spelling is only the second try.
        let find =
            |name: &str| Entry::find(name).map(|(entry, value)| (entry, value.map(Into::into)));
        find(name).or_else(|| find(&plain(name)))
    }
}

impl Session {
    /// Finds a game's rules, reading its file if it has one.
    pub fn load(&self, source: impl Into<Source>) -> Result<Rules> {
        self.load_with(&source.into(), &self.settings()?, None)
    }

    /// Opens a file, or standard input for `-`, in the session's encoding.
    pub fn open(&self, path: &Path) -> Result<TextReader<'static>> {
        TextReader::open_as(path, self.encoding.as_deref(), &self.budget)
    }

    /// The parameters' values, with the text of its file in place of each `@file`.
    pub(crate) fn settings(&self) -> Result<Vec<(String, String)>> {
        let read = |(name, value): &(String, String)| {
            let Some(path) = value.strip_prefix('@') else {
                return Ok((name.clone(), value.clone()));
            };
            let mut file = self.open(Path::new(path)).map_err(|error| {
                error.and(format!(
                    "{name}=@FILE reads a file, and a string that starts so takes quotes"
                ))
            })?;
            match file.read_all(MAX_SETTING, &self.budget)?.trim() {
                "" => Err(Error::input("the file is empty; an empty list is written []").at(path)),
                text => Ok((name.clone(), text.into())),
            }
        };
        self.set.iter().map(read).collect()
    }

    /// The catalogue's entry for a game, and the value that its name gives its parameter.
    pub fn entry(&self, source: &Source) -> Result<(&'static Entry, Option<String>)> {
        source.find().ok_or_else(|| match source {
            Source::Name(name) => self.unknown(name),
            _ => Error::input("the game is not in the catalogue"),
        })
    }

    /// Loads a game with other parameters, where its rule `file` may have been read already.
    pub(crate) fn load_with(
        &self,
        source: &Source,
        set: &[(String, String)],
        file: Option<Arc<RuleFile>>,
    ) -> Result<Rules> {
        let read = |text| RuleFile::read(text, &self.notes, &self.budget);
        let file = match file {
            None => self.rule_text(source)?.map(read).transpose()?,
            known => known,
        };
        let rules = match file {
            Some(file) => {
                let (program, ruleset) = (
                    file.program(),
                    file.game(set, self.evaluator, grundy_games::ruleset, &self.budget)?,
                );
                let parameters = program.params.iter().map(|param| param.name.clone()).collect();
                let rules = Rules::of(program.source.name.clone(), ruleset);
                Rules { parameters, file: Some(file), ..rules }
            }
            None => self.build(source, set)?,
        };
        let identity = Identity {
            source: source.clone(),
            set: set.to_vec(),
            targets: self.targets.clone(),
            ground: self.ground.clone(),
            header: self.header,
            graph_format: self.graph_format,
            encoding: self.encoding.clone(),
        };
        Ok(Rules { identity: Some(identity), ..rules })
    }

    /// A partizan game as the impartial one in which a side starts, if it [can be](Rules::has_turns).
    pub(crate) fn in_turns(
        &self,
        rules: &Rules,
        first: Side,
        budget: &Budget,
    ) -> Result<Option<Rules>> {
        let (quiet, text) =
            (Default::default(), rules.ruleset.as_partizan().and_then(|it| it.text()));
        let (source, set) = match (&rules.file, text) {
            _ if !rules.has_turns() => return Ok(None),
            (Some(file), _) => (file.program().in_turns(first, budget)?, rules.settings()),
            (None, text) => {
                let source = grundy_lang::Source::file(rules.name(), text.unwrap_or_default());
                (Program::read(source, &quiet, budget)?.in_turns(first, budget)?, Vec::new())
            }
        };
        let (text, file) =
            (Source::Text(source.text.clone()), RuleFile::read_part(source, budget)?);
        self.load_with(&text, &set, Some(file)).map(Some)
    }

    fn build(&self, source: &Source, set: &[(String, String)]) -> Result<Rules> {
        let (entry, given) = self.entry(source)?;
        let name = if let Source::Name(name) = source { name } else { entry.name };
        let open = entry.parameter.filter(|_| given.is_none());
        let argument = match (entry.parameter, &given) {
            (None, None) => "",
            (None, Some(_)) => {
                return Err(Error::input(format!("`{}` takes no parameter", entry.name)));
            }
            (Some(parameter), _) => {
                let set =
                    set.iter().rfind(|(name, _)| name == parameter.name).map(|(_, value)| value);
                if set.is_some() && given.is_some() {
                    let message = format!("`{}` gives {} already", abridged(name), parameter.name);
                    return Err(Error::input(message).at(self.budget.spell(Hint::Set)));
                }
                let value = given.as_ref().or(set).map(String::as_str).or(parameter.default);
                let missing = || {
                    let (usage, solve) = (entry.usage(), self.budget.spell(Hint::Solve));
                    Error::input(format!("write `{usage}`, as in: {solve} {}", entry.example))
                };
                let may_be_empty = parameter.default == Some("");
                value.filter(|value| may_be_empty || !value.is_empty()).ok_or_else(missing)?
            }
        };
        let mut setup = Setup::new(argument, &self.notes, &self.budget);
        (setup.targets, setup.ground, setup.header) = (&self.targets, &self.ground, self.header);
        (setup.graph_format, setup.encoding) = (self.graph_format, self.encoding.as_deref());
        let ruleset = entry.load(&setup)?;
        let parameters = open.iter().map(|parameter| parameter.name.into()).collect();
        let takes_strings = ruleset.as_partizan().is_some_and(|it| !it.alphabet().is_empty());
        Ok(Rules { parameters, takes_strings, ..Rules::of(name.into(), ruleset) })
    }

    /// A game's text in the rule language, unless it is in the catalogue.
    fn rule_text(&self, source: &Source) -> Result<Option<grundy_lang::Source>> {
        let path = match source {
            Source::Text(text) => {
                return Ok(Some(grundy_lang::Source::body(
                    self.budget.spell(Hint::RuleText),
                    text,
                )));
            }
            Source::Name(name)
                if name.to_lowercase().ends_with(".game") && Entry::find(name).is_none() =>
            {
                Path::new(name)
            }
            Source::Name(_) => return Ok(None),
            Source::File(path) => path,
        };
        let mut reader = self.open(path)?;
        let text = reader.read_all(MAX_BYTES, &self.budget)?;
        Ok(Some(grundy_lang::Source::file(reader.name(), text)))
    }

    fn unknown(&self, name: &str) -> Error {
        let bare = name.split(':').next().unwrap_or(name);
        let is_file = |name: &str| self.budget.host().is_file(Path::new(name));
        let hint = match did_you_mean(bare, CATALOGUE.iter().map(|entry| entry.name)) {
            _ if parse_number(name).is_ok() => {
                "; a lone `+` starts another game, so write numbers with no spaces, as in 10^9+7"
                    .into()
            }
            _ if is_file(name) => {
                format!("; a rule file's name ends in .game, and for a graph write graph:{name}")
            }
            _ if is_file(&format!("{name}.game")) => {
                format!("; did you mean `{name}.game`?")
            }
            hint if hint.is_empty() => {
                format!("; `{}` lists the games", self.budget.spell(Hint::Catalogue))
            }
            hint => hint,
        };
        Error::input(format!("there is no game `{}`{hint}", abridged(name)))
    }

    /// Refuses a parameter, a target or a ground that applies to none of these games. Every question
    /// does so itself.
    pub fn check_settings(&self, games: &[Rules]) -> Result<()> {
        let known = || games.iter().flat_map(|rules| &rules.parameters);
        if let Some((name, _)) = self.set.iter().find(|(name, _)| !known().contains(name)) {
            let hint = match did_you_mean(name, known()) {
                _ if known().next().is_none() => "; the game has none".into(),
                hint if hint.is_empty() => format!("; there is {}", known().unique().join(", ")),
                hint => hint,
            };
            let message = format!("there is no parameter `{}`{hint}", abridged(name));
            return Err(Error::input(message).at(self.budget.spell(Hint::Set)));
        }
        if !self.targets.is_empty() && games.iter().all(|rules| rules.ruleset.nodes().is_none()) {
            return Err(
                Error::input("only a graph has target nodes").at(self.budget.spell(Hint::Target))
            );
        }
        let has_ground = |rules: &Rules| {
            let entry = rules.identity.as_ref().and_then(|identity| identity.source.find());
            entry.is_some_and(|(entry, _)| entry.name == "hackenbush")
        };
        if !self.ground.is_empty() && !games.iter().any(has_ground) {
            return Err(
                Error::input("only Hackenbush has a ground").at(self.budget.spell(Hint::Ground))
            );
        }
        Ok(())
    }

    /// The convention for a sum of these games.
    pub(crate) fn convention(&self, games: &[Rules]) -> Result<Convention> {
        self.check_settings(games)?;
        let own = |rules: &Rules| rules.nature.convention;
        // Loopy play is normal play wherever that is defined.
        let kind =
            |rules| if own(rules) == Convention::Loopy { Convention::Normal } else { own(rules) };
        let play = match (self.play, games.iter().tuple_windows().find(|(a, b)| kind(a) != kind(b)))
        {
            (Some(play), _) => play,
            (None, None) => {
                let mut plays = games.iter().map(own);
                plays.find(|&play| play != Convention::Normal).unwrap_or_default()
            }
            (None, Some((a, b))) if a.has_points() != b.has_points() => Convention::Score,
            (None, Some((a, b))) => {
                let [a, b] = [a, b].map(|rules| (rules.name(), own(rules)));
                let clash = format!("`{}` has {} play and `{}` has {}", a.0, a.1, b.0, b.1);
                let play = self.budget.spell(Hint::Play);
                return Err(Error::input(clash).and(format!("choose one for the sum with {play}")));
            }
        };
        if let Some(rules) = games.iter().find(|it| it.has_points() != (play == Convention::Score))
        {
            let why = match rules.has_points() {
                true => format!("it is played for points, so it has no {play} play"),
                false => {
                    "it has no points; those come from `play score` and `gains` in a rule file"
                        .into()
                }
            };
            return Err(Error::input(why).at(rules.name()));
        } else if let Some(rules) =
            games.iter().find(|rules| rules.has_rewards() && !rules.has_points())
        {
            let has_endings = |file: &Arc<RuleFile>| {
                file.program().can_win_at_once()
                    || file.program().games.iter().any(|it| !it.ends.is_empty())
            };
            return match play {
                _ if games.len() > 1 => Err(rules.has_no("sums")),
                Convention::Normal => Ok(play),
                Convention::Misere if !rules.file.as_ref().is_some_and(has_endings) => Ok(play),
                _ => Err(Error::input(format!("these rules have no meaning under {play} play"))
                    .at(rules.name())),
            };
        } else if let Some(rules) = games.iter().find(|rules| rules.is_partizan()) {
            let why = match play {
                Convention::Normal | Convention::Misere => None,
                // A graph is loopy unless told otherwise, and has values all the same if it has no cycle.
                Convention::Loopy if self.play.is_none() && games.iter().all(|it| !it.is_partizan() || own(it) != play) => {
                    return Ok(Convention::Normal);
                }
                Convention::Loopy => Some("a partizan game with cycles has no canonical form, so loopy play is not supported".into()),
                _ => Some(format!("{play} play is defined for impartial games, and here the players have different moves")),
            };
            why.map_or(Ok(()), |why: String| Err(Error::input(why).at(rules.name())))?;
        }
        for rules in games.iter().filter(|_| play != Convention::Normal) {
            if rules.is_lone() && play != Convention::Loopy {
                let message = format!("`loses if` and `draw if` belong to normal play, not {play}");
                return Err(Error::input(message).at(rules.name()));
            } else if rules.nature.wins_at_once && !rules.is_lone() {
                let message = format!("`wins if` belongs to normal play, not {play}");
                return Err(Error::input(message).at(rules.name()));
            }
        }
        Ok(play)
    }
}
