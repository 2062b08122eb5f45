//! A game in the rule language, for the prover.

use std::sync::Arc;

use grundy_core::{Arg, Budget, Component, Domain, ErrorKind, Nat, Result};
use grundy_input::Notes;
use grundy_lang::Source;
use grundy_lang::ir::Program;

use crate::Rules;
use crate::obstacle::optional;

#[derive(Clone, Debug)]
pub(crate) struct RuleText {
    pub source: Source,
    pub set: Vec<(String, String)>,
    /// With the parameters' values.
    pub program: Arc<Program>,
    /// For each of its forms, the index of the ruleset's.
    pub forms: Vec<usize>,
}

impl RuleText {
    /// The rules of a game in the rule language, if they can be written there.
    pub fn of(rules: &Rules, budget: &Budget) -> Result<Option<Self>> {
        let (program, set) = match (
            &rules.file,
            rules.ruleset.as_partizan().map_or_else(|| rules.ruleset.text(), |it| it.text()),
        ) {
            (Some(file), _) => (file.program().clone(), rules.settings()),
            (None, Some(text)) if text.len() < grundy_lang::MAX_BYTES / 8 => {
                match Program::read(Source::file(rules.name(), text), &Notes::default(), budget) {
                    Err(error) if error.kind() == ErrorKind::Input => return Ok(None),
                    program => (program?, Vec::new()),
                }
            }
            _ => return Ok(None),
        };
        let forms = program
            .forms()
            .iter()
            .map(|own| rules.forms.iter().position(|form| form == own))
            .collect::<Option<_>>();
        let (source, program) = ((*program.source).clone(), Arc::new(program.bind(&set, budget)?));
        Ok(forms.map(|forms| Self { source, set, program, forms }))
    }

    pub fn form(&self, of_ruleset: usize) -> Option<usize> {
        self.forms.iter().position(|&form| form == of_ruleset)
    }

    /// The `given` conditions on one of the ruleset's forms.
    pub fn conditions(&self, of_ruleset: usize) -> Vec<String> {
        self.form(of_ruleset).map_or(Vec::new(), |form| self.program.conditions(form))
    }

    /// Whether a position of one of the ruleset's forms is known to be given.
    pub fn is_given(&self, of_ruleset: usize, args: &[Nat], budget: &Budget) -> Result<bool> {
        self.contains(&Component::new(of_ruleset, args.iter().cloned().map(Arg::Number)), budget)
    }

    /// Whether a component of the ruleset is known to be given.
    pub fn contains(&self, piece: &Component, budget: &Budget) -> Result<bool> {
        let (Some(domain), Some(form)) = (self.program.domain(), self.form(piece.form())) else {
            return Ok(true);
        };
        let position = Component::new(form, piece.args().iter().cloned());
        Ok(optional(domain.contains(&position, budget))? == Some(true))
    }
}
