//! Whether a certificate proves its claim.

use grundy_core::{Domain, ErrorKind, Result, abridged};
use grundy_engine::RuleFile;
use grundy_lang::ir::{Function, Kind};
use itertools::Itertools;

use crate::pattern::{Certificate, given_clause, recheck};
use crate::{GameTables, Record};
use crate::{Session, Source};

/// What became of a certificate that could be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verified {
    /// What it claims, in words.
    pub claim: String,
    /// The formula that it claims, if it has one.
    pub formula: Option<String>,
    /// The parameters of the rules, each with the value that the claim is about.
    pub parameters: Vec<(String, String)>,
    /// Why it does not prove its claim; `None` if it does.
    pub rejection: Option<String>,
}

impl Session {
    /// Checks a certificate against the rules in it. An error means that it could not be read, or
    /// that the budget ran out.
    pub fn verify(&self, json: &str) -> Result<Verified> {
        let certificate = Certificate::read(json)?;
        let mut parameters = certificate.parameters.clone().into_iter().collect();
        let mut given = Vec::new();
        let rejection = match self.recheck(&certificate, &mut parameters, &mut given) {
            Err(error) if error.is_over_budget() || error.kind() == ErrorKind::Interrupted => {
                return Err(error);
            }
            checked => checked.err().map(|error| error.to_string()),
        };
        let claim = certificate.claim;
        let (game, of, play) =
            (abridged(claim.game), claim.of.measure().name(), abridged(claim.play));
        let of = if play == "score" { "score" } else { of };
        let by = if claim.formula.is_some() { "formula" } else { "proof's table" };
        let (claim, formula) =
            (format!("{game} has the {of}s of the {by} under {play} play"), claim.formula);
        let settings = parameters
            .iter()
            .map(|(name, value)| format!("{} = {}", abridged(name), abridged(value)));
        let claim = if parameters.is_empty() {
            claim
        } else {
            format!("{claim}, with {}", settings.format(", "))
        };
        Ok(Verified { claim: claim + &given_clause(&given), formula, parameters, rejection })
    }

    /// Once the rules are read, `settings` gets all their parameters, as the rules understand them,
    /// and `given` the conditions on the claim's game.
    fn recheck(
        &self,
        certificate: &Certificate,
        settings: &mut Vec<(String, String)>,
        given: &mut Vec<String>,
    ) -> Result<()> {
        let Certificate { rules, rules_are_body, parameters, claim, .. } = certificate;
        let (play, set) = (Some(claim.play.parse()?), parameters.clone().into_iter().collect());
        let session = Self { play, set, budget: self.budget.clone(), ..Self::default() };
        let mut source = grundy_lang::Source::file("the rules", rules);
        source.is_body = *rules_are_body;
        let (file, record) =
            (RuleFile::read(source, &session.notes, &self.budget)?, Record::default());
        let program = file.program().bind(&session.set, &self.budget)?;
        // A parameter that varies, or follows from one, has no one value.
        let open = file.program().bind_but(&session.set, &claim.varied, &self.budget)?;
        let setting = |param: &Function| match &param.body.kind {
            _ if claim.varied.contains(&param.name) => Some((
                param.name.clone(),
                format!("any number from {}", open.least_value(&param.name)),
            )),
            Kind::Const(value) => Some((param.name.clone(), value.to_string())),
            _ => None,
        };
        *settings = open.params.iter().filter_map(setting).collect();
        let form = program.forms().iter().position(|form| form.name == claim.game);
        given.extend(
            program.conditions_on_params().into_iter().filter(|_| !claim.varied.is_empty()),
        );
        given.extend(form.into_iter().flat_map(|form| program.conditions(form)));
        let rules = session.load_with(&Source::Text(rules.clone()), &session.set, Some(file))?;
        let (mut planner, cx) = session.plan(vec![rules], &record)?;
        recheck(certificate, &mut GameTables(&mut planner, 0), cx)
    }
}
