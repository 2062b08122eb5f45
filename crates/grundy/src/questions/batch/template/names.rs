//! What the names in a template stand for: arguments, parameters, and numbers that count.

use grundy_core::{ArgType, Error, Result, abridged};
use grundy_input::did_you_mean;
use itertools::Itertools;

use crate::Rules;
use grundy_input::template::{Place, Spelling};

pub(super) struct Names<'a> {
    rules: &'a Rules,
    /// The parameters that may be read.
    parameters: &'a [String],
    has_own_graph: bool,
    /// One for each name that reads a number.
    variables: Vec<Variable<'a>>,
    /// The variables that a count may use here.
    pub visible: Vec<usize>,
}

struct Variable<'a> {
    name: &'a str,
    has_use: bool,
}

impl<'a> Names<'a> {
    pub fn new(rules: &'a Rules, parameters: &'a [String], has_own_graph: bool) -> Self {
        Self { rules, parameters, has_own_graph, variables: Vec::new(), visible: Vec::new() }
    }

    /// `None` for a name that the game does not know.
    pub fn place(&self, name: &str) -> Option<Place> {
        let argument = self.rules.forms[0].args.iter().position(|arg| arg.0 == name);
        let parameter = || self.parameters.iter().position(|known| known == name);
        (argument.map(|index| self.argument(index)))
            .or_else(|| parameter().map(Place::Parameter))
            .or((name == "_").then_some(Place::Nothing))
    }

    fn argument(&self, index: usize) -> Place {
        if self.has_own_graph { Place::Token } else { Place::Argument(index) }
    }

    pub fn is_list_argument(&self, place: Place) -> bool {
        let args = &self.rules.forms[0].args;
        matches!(place, Place::Argument(index) if args[index].1 == ArgType::List)
    }

    /// How many levels of lists a rule file's parameter has, and whether it is text.
    pub fn kind_of(&self, place: Place) -> Option<(usize, bool)> {
        let Place::Parameter(index) = place else { return None };
        let program = self.rules.file.as_ref()?.program();
        Some((program.params[index].body.ty.depth, program.is_text(index)))
    }

    /// Refuses to put that many levels of lists in a parameter that has another number of them.
    /// As in a setting, `numbers` may leave out the outermost.
    pub fn check_depth(
        &self,
        name: &str,
        place: Place,
        levels: usize,
        numbers: bool,
    ) -> Result<()> {
        let kind = |depth: usize| match depth {
            0 => "one value".into(),
            _ => format!("a list{}", " of lists".repeat(depth - 1)),
        };
        match self.kind_of(place) {
            Some((depth, false)) if numbers && depth == levels + 1 => Ok(()),
            Some((depth, _)) if depth != levels => Err(Error::input(format!(
                "`{name}` is {} in the rules, but the template reads {}",
                kind(depth),
                abridged(kind(levels))
            ))),
            _ => Ok(()),
        }
    }

    /// Refuses text for a place that cannot hold it, within so many square brackets.
    pub fn check_text(
        &self,
        name: &str,
        place: Place,
        spelling: Spelling,
        brackets: usize,
    ) -> Result<()> {
        let is_string = spelling == Spelling::String;
        let holds = match place {
            Place::Argument(index) => match self.rules.forms[0].args[index].1 {
                ArgType::List => is_string || brackets > 0,
                holds => holds == ArgType::Number && !is_string,
            },
            Place::Parameter(_) => self.rules.file.is_some(),
            Place::Token => false,
            Place::Nothing => true,
        };
        let text = if is_string { "a string" } else { "a character" };
        if holds { Ok(()) } else { Err(Error::input(format!("`{name}` cannot be {text}"))) }
    }

    /// A new variable for a number that is read. One that the game does not know must count.
    pub fn declare(&mut self, name: &'a str) -> usize {
        self.visible.push(self.variables.len());
        self.variables.push(Variable { name, has_use: self.place(name).is_some() });
        self.variables.len() - 1
    }

    /// The variable that a count means by a name.
    pub fn variable(&mut self, name: &str) -> Result<usize> {
        let found = self.visible.iter().rfind(|&&index| self.variables[index].name == name);
        let Some(&index) = found.filter(|_| name != "_") else {
            let name = abridged(name);
            return Err(Error::input(format!("no number `{name}` is read before it counts")));
        };
        self.variables[index].has_use = true;
        Ok(index)
    }

    pub fn name(&self, variable: usize) -> &'a str {
        self.variables[variable].name
    }

    /// How many variables there are, if each has a use.
    pub fn finish(&self) -> Result<usize> {
        match self.variables.iter().find(|variable| !variable.has_use) {
            Some(Variable { name, .. }) => Err(self
                .unknown(name)
                .showing("It counts nothing either. A word to skip is written `_`.".into())),
            None => Ok(self.variables.len()),
        }
    }

    pub fn unknown(&self, name: &str) -> Error {
        let args = self.rules.forms[0].args.iter().map(|(name, _)| &**name);
        let mut known = args.chain(self.parameters.iter().map(String::as_str));
        let (name, hint) = (abridged(name), did_you_mean(name, known.clone()));
        Error::input(match known.join(", ") {
            known if known.is_empty() => format!("the game has no argument or parameter `{name}`"),
            known => format!("`{name}` is none of {known} and _{hint}"),
        })
    }
}
