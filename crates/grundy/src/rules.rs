//! A game, and where it came from.

use std::path::PathBuf;
use std::sync::Arc;

use grundy_core::{
    Arg, Budget, Component, Convention, Domain, Error, Form, Nature, Result, Ruleset, Scoring,
    Side, Tameness,
};
use grundy_engine::RuleFile;
use grundy_input::{GraphFormat, plain, quoted};
use grundy_partizan::{AnyGame, Partizan};

use crate::cell::Measure;

/// Where a game's rules come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A catalogue name with any parameter, such as `bash:3`; a code such as `0.77`; or a path
    /// that ends in `.game`.
    Name(String),
    /// A rule file of any name.
    File(PathBuf),
    /// The text of a rule file. If it has no `game` line, it is the body of `game heap(n):`.
    Text(String),
}

impl From<&str> for Source {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// A component, with the index of its game among those of a position.
pub(crate) type Summand = (usize, Component);

/// All that a game was loaded from: a source, and the session's settings that bear on it.
#[derive(Clone, PartialEq)]
pub(crate) struct Identity {
    pub source: Source,
    pub set: Vec<(String, String)>,
    pub targets: Vec<String>,
    pub ground: Vec<String>,
    pub header: Option<bool>,
    pub graph_format: Option<GraphFormat>,
    pub encoding: Option<String>,
}

/// A game that is ready to be asked about.
pub struct Rules {
    pub(crate) name: String,
    /// `None` for a ruleset made by the caller.
    pub(crate) identity: Option<Identity>,
    pub(crate) ruleset: AnyGame,
    pub(crate) file: Option<Arc<RuleFile>>,
    pub(crate) forms: Vec<Form>,
    pub(crate) nature: Nature,
    pub(crate) parameters: Vec<String>,
    /// Whether a list may be typed as a string. Where lists count things, that would hide a slip.
    pub(crate) takes_strings: bool,
}

impl Rules {
    /// A game of your own, which messages call `name`.
    pub fn new(name: impl Into<String>, ruleset: impl Ruleset + 'static) -> Self {
        Self::of(name.into(), AnyGame::impartial(ruleset))
    }

    /// A partizan game of your own, which messages call `name`.
    pub fn partizan(name: impl Into<String>, ruleset: impl Partizan + 'static) -> Self {
        Self::of(name.into(), AnyGame::partizan(ruleset))
    }

    /// A game of your own for points, which messages call `name`.
    pub fn scoring(name: impl Into<String>, ruleset: impl Scoring + 'static) -> Self {
        Self::of(name.into(), AnyGame::scoring(ruleset))
    }

    pub(crate) fn of(name: String, ruleset: AnyGame) -> Self {
        let (forms, nature) = (ruleset.forms(), ruleset.nature());
        Self {
            name,
            identity: None,
            ruleset,
            file: None,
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

    /// The parameters that [`Session::set`](crate::Session::set) may give values.
    pub fn parameters(&self) -> &[String] {
        &self.parameters
    }

    /// Its kinds of component. A position that names none is of the first.
    pub fn forms(&self) -> &[Form] {
        &self.forms
    }

    /// Whether the players have different moves, in a game whose values are canonical forms.
    pub fn is_partizan(&self) -> bool {
        self.ruleset.as_partizan().is_some()
    }

    /// Whether it is played for points.
    pub fn has_points(&self) -> bool {
        self.has_rewards() && self.nature.convention == Convention::Score
    }

    /// Whether its moves may score or keep the turn.
    pub(crate) fn has_rewards(&self) -> bool {
        self.ruleset.as_scoring().is_some()
    }

    pub(crate) fn is_impartial(&self) -> bool {
        matches!(self.ruleset, AnyGame::Impartial(_))
    }

    /// Whether it may matter which player moves.
    pub fn has_sides(&self) -> bool {
        self.is_partizan() || self.ruleset.as_scoring().is_some_and(|it| it.has_sides())
    }

    /// The mover for whom its patterns are kept. Those of a partizan game are for both.
    pub(crate) fn pattern_side(&self, mover: Side) -> Side {
        if self.has_rewards() && self.has_sides() { mover } else { Side::Left }
    }

    /// Refuses a game that has no `things` because it is not impartial.
    pub(crate) fn require_impartial(&self, things: &str) -> Result<()> {
        let why = match self.ruleset {
            AnyGame::Impartial(_) => return Ok(()),
            AnyGame::Partizan(_) => "the players have different moves",
            _ => "a move may score or keep the turn",
        };
        Err(Error::input(format!("{things} are of impartial games, and here {why}")).at(&self.name))
    }

    /// Whether its components are expressions in CGSuite's notation.
    pub(crate) fn takes_expressions(&self) -> bool {
        self.is_partizan() && self.ruleset.notation().is_some_and(|own| own.has_word("{0|0}"))
    }

    /// Whether it is partizan, and can be written as an impartial game with the turn in each position.
    pub(crate) fn has_turns(&self) -> bool {
        let has_text = |own: &dyn Partizan| self.file.is_some() || own.text().is_some();
        self.stays_one() && self.ruleset.as_partizan().is_some_and(has_text)
    }

    /// Whether a component, as it is typed, is one piece and stays so.
    pub(crate) fn stays_one(&self) -> bool {
        self.nature.never_splits
            && self.file.as_ref().is_none_or(|file| file.program().starts_one())
    }

    /// A component of the partizan game that this one stands for, with the mover to start.
    pub(crate) fn to_turns(&self, component: &Component) -> Component {
        self.file.as_ref().map_or(component.clone(), |file| file.program().to_turns(component))
    }

    /// One of its components, in the partizan game that it stands for.
    pub(crate) fn without_turn(&self, component: &Component) -> Component {
        self.file.as_ref().map_or(component.clone(), |file| file.program().without_turn(component))
    }

    /// Whether its first form is a rule file's `start`, which stands for the others.
    pub(crate) fn has_start(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.program().start.is_some())
    }

    /// Whether misère play is known only to swap the values 0 and 1.
    pub(crate) fn is_pet(&self) -> bool {
        matches!(self.nature.tameness, Tameness::Pet)
    }

    /// Whether its rules may end the whole game in a loss or a draw, so that it stands alone.
    pub(crate) fn is_lone(&self) -> bool {
        self.ruleset.endings().is_some()
    }

    /// Whether its rules may end the whole game in a draw.
    pub(crate) fn can_draw(&self) -> bool {
        self.ruleset.endings().is_some_and(|endings| endings.can_draw())
    }

    /// The refusal of some `things` that a [lone](Self::is_lone) game lacks.
    pub(crate) fn has_no(&self, things: &str) -> Error {
        let lines = if self.is_partizan() { "`wins if`, `loses if`" } else { "`loses if`" };
        let why = match self.has_rewards() {
            true => "without `play score`, `again` is for a lone component".into(),
            false => format!(
                "{lines} and `draw if` end the whole game, so they are for a lone component"
            ),
        };
        Error::input(format!("{why}, and there are no {things}")).at(&self.name)
    }

    /// What a table holds where this measure is asked for. Some games have only outcomes.
    pub(crate) fn measure(&self, asked: Measure, play: Convention) -> Measure {
        let is_misere_partizan = play == Convention::Misere && self.is_partizan();
        if play == Convention::AntiSg || self.is_lone() || is_misere_partizan {
            Measure::Outcome
        } else if asked == Measure::Outcome {
            asked
        } else if play == Convention::Score {
            Measure::Score
        } else {
            Measure::Value
        }
    }

    /// The domain, if it limits the components of this form.
    pub(crate) fn domain_of(&self, form: usize) -> Option<&dyn Domain> {
        self.ruleset.domain().filter(|domain| !domain.conditions(form).is_empty())
    }

    /// Whether questions may be about a component.
    pub(crate) fn is_given(&self, component: &Component, budget: &Budget) -> Result<bool> {
        let domain = self.ruleset.domain();
        domain.map_or(Ok(true), |domain| domain.contains(&component.single(), budget))
    }

    /// Refuses a component that questions may not be about. Every one that a person gives comes here.
    pub(crate) fn require_given(&self, component: &Component, budget: &Budget) -> Result<()> {
        self.ruleset.domain().map_or(Ok(()), |domain| domain.require(&component.single(), budget))
    }

    /// [Refuses](Self::require_given) any of many single heaps. Bounds take one test for all.
    pub(crate) fn require_heaps_given(&self, heaps: &[u64], budget: &Budget) -> Result<()> {
        if let Some(domain) = self.ruleset.domain()
            && let Some((&low, &high)) = heaps.iter().min().zip(heaps.iter().max())
            && domain.covers(&Component::heap(low), &Component::heap(high)) != Some(true)
        {
            heaps.iter().try_for_each(|&heap| domain.require(&Component::heap(heap), budget))?;
        }
        Ok(())
    }

    /// Whether any position or parameter may be refused for not being given.
    pub(crate) fn has_given(&self) -> bool {
        let limits_parameters = |file: &Arc<RuleFile>| !file.program().given_params.is_empty();
        self.ruleset.domain().is_some() || self.file.as_ref().is_some_and(limits_parameters)
    }

    /// The settings that are for its own parameters.
    pub(crate) fn settings(&self) -> Vec<(String, String)> {
        let set = self.identity.iter().flat_map(|identity| &identity.set);
        set.filter(|(name, _)| self.parameters.contains(name)).cloned().collect()
    }

    /// A component as it is typed.
    pub(crate) fn show(&self, component: &Component) -> String {
        let notation = self.ruleset.notation().filter(|_| component.copies().is_one());
        if let Some(text) = notation.and_then(|notation| notation.write(component)) {
            return text;
        }
        let node = || usize::try_from(component.number(0)).unwrap_or_default();
        match self.ruleset.nodes() {
            Some(names) => quoted(names.name(node())).into(),
            None => component.show_with(&self.forms, |arg| {
                self.as_string(arg).unwrap_or_else(|| arg.to_string())
            }),
        }
    }

    /// A list in quotes, if it is printable and has a character that the rules speak of.
    fn as_string(&self, arg: &Arg) -> Option<String> {
        let Arg::List(entries) = arg else { return None };
        let is_plain = |c: &char| {
            c.is_ascii_graphic() && *c != '"'
                || c.is_alphabetic() && plain(&c.to_string()).starts_with(*c)
        };
        let character = |entry| char::from_u32(u32::try_from(entry).ok()?).filter(is_plain);
        let text: String = entries.iter().map(character).collect::<Option<_>>()?;
        text.contains(|c| self.ruleset.alphabet().contains(c)).then(|| format!("\"{text}\""))
    }
}
