//! From the name of a game to its rules.

use grundy_core::{Component, Error, Form, Nature, Result, Ruleset, abridged};
use grundy_games::{CATALOGUE, Entry, Setup};
use grundy_input::{did_you_mean, parse_number, plain, quoted};

use crate::Session;

/// Where a game's rules come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A catalogue name with any parameter, such as `bash:3`, or a code such as `0.77`.
    Name(String),
}

impl From<&str> for Source {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl Source {
    /// The catalogue's entry for the game, and the value that the name gives its parameter.
    pub fn entry(&self) -> Result<(&'static Entry, Option<String>)> {
        let Self::Name(name) = self;
        // A file's name must stay as it is, so the plain spelling is only the second try.
        let find =
            |name: &str| Entry::find(name).map(|(entry, value)| (entry, value.map(Into::into)));
        find(name).or_else(|| find(&plain(name))).ok_or_else(|| unknown(name))
    }

    /// The names of the parameters that have no value unless one is set.
    pub(crate) fn open_parameters(&self) -> Result<Vec<String>> {
        let (entry, given) = self.entry()?;
        Ok(entry.parameter.iter().filter(|_| given.is_none()).map(|p| p.name.into()).collect())
    }
}

fn unknown(name: &str) -> Error {
    let bare = name.split(':').next().unwrap_or(name);
    let hint = match did_you_mean(bare, CATALOGUE.iter().map(|entry| entry.name)) {
        _ if parse_number(name).is_ok() => {
            "; a lone `+` starts another game, so write numbers with no spaces, as in 10^9+7".into()
        }
        _ if std::path::Path::new(name).is_file() => format!("; for a graph write graph:{name}"),
        hint if hint.is_empty() => "; `grundy games` lists the games".into(),
        hint => hint,
    };
    Error::input(format!("there is no game `{}`{hint}", abridged(name)))
}

/// A source, with the session's parameters, targets and header.
type Identity = (Source, Vec<(String, String)>, Vec<String>, Option<bool>);

/// A game that is ready to be asked about.
pub struct Rules {
    name: String,
    /// All that it was loaded from, or `None` for a ruleset made by the caller.
    pub(crate) identity: Option<Identity>,
    pub(crate) ruleset: Box<dyn Ruleset>,
    pub(crate) forms: Vec<Form>,
    pub(crate) nature: Nature,
    pub(crate) parameters: Vec<String>,
    /// Whether a list may be typed as a string. Where lists count things, that would hide a slip.
    pub(crate) takes_strings: bool,
}

impl Rules {
    /// A game of your own, which messages call `name`.
    pub fn new(name: impl Into<String>, ruleset: impl Ruleset + 'static) -> Self {
        Self::boxed(name.into(), Box::new(ruleset))
    }

    fn boxed(name: String, ruleset: Box<dyn Ruleset>) -> Self {
        let (forms, nature) = (ruleset.forms(), ruleset.nature());
        Self {
            name,
            identity: None,
            ruleset,
            forms,
            nature,
            parameters: Vec::new(),
            takes_strings: true,
        }
    }

    /// The name by which it was loaded.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A component as it is typed.
    pub(crate) fn show(&self, component: &Component) -> String {
        let node = || usize::try_from(component.number(0)).unwrap_or_default();
        match self.ruleset.nodes() {
            Some(names) => quoted(names.name(node())).into(),
            None => component.show(&self.forms),
        }
    }
}

impl Session {
    /// Finds a game's rules, reading its file if it has one.
    pub fn load(&self, source: impl Into<Source>) -> Result<Rules> {
        self.load_with(&source.into(), &self.set)
    }

    pub(crate) fn load_with(&self, source: &Source, set: &[(String, String)]) -> Result<Rules> {
        let (entry, given) = source.entry()?;
        let Source::Name(name) = source;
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
                    return Err(Error::input(message).at("--set"));
                }
                let value = given.as_ref().or(set).map(String::as_str).or(parameter.default);
                let missing = || {
                    let (usage, example) = (entry.usage(), entry.example);
                    Error::input(format!("write `{usage}`, as in: grundy solve {example}"))
                };
                value.filter(|value| !value.is_empty()).ok_or_else(missing)?
            }
        };
        let Self { targets, header, notes, budget, .. } = self;
        let ruleset = entry.build(&Setup { argument, targets, header: *header, notes, budget })?;
        let parameters = open.iter().map(|parameter| parameter.name.into()).collect();
        let identity = Some((source.clone(), set.to_vec(), targets.clone(), *header));
        Ok(Rules {
            identity,
            parameters,
            takes_strings: false,
            ..Rules::boxed(name.clone(), ruleset)
        })
    }
}
