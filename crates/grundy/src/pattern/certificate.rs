//! Certificates: a proved pattern as a file.

use std::collections::BTreeMap;

use grundy_core::{Budget, Error, ErrorKind, Evidence, Nat, Result};
use grundy_logic::{Numeration, Stored};
use grundy_patterns::prove::Relations;
use serde::{Deserialize, Serialize};

use super::induction::{Induction, Rung};
use super::proof::Proof;
use super::text::RuleText;
use super::{Derivation, Pattern};
use crate::Measure;

const FORMAT: &str = "grundy-certificate";
/// A certificate has the first version that can hold it, so that older programs read what they can.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    format: String,
    version: u32,
    /// The text, verbatim, and whether it is only the body of `game heap(n):`.
    pub rules: String,
    pub rules_are_body: bool,
    pub parameters: BTreeMap<String, String>,
    pub claim: StoredClaim,
    pub proof: StoredProof,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredClaim {
    pub game: String,
    pub play: String,
    pub of: StoredMeasure,
    pub formula: Option<String>,
    /// The parameters at whose every value it holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub varied: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StoredMeasure {
    Value,
    Outcome,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum StoredProof {
    /// The values repeat over a window that a theorem asks for.
    Window { preperiod: String, period: String, saltus: String },
    /// An automaton for each game by its name, and for each recursive `def` of the formula.
    Automata {
        numeration: Numeration,
        of: StoredMeasure,
        games: BTreeMap<String, Stored>,
        functions: BTreeMap<String, Stored>,
    },
    /// The formula itself is the claim.
    Induction { numeration: Numeration, rung: Rung, functions: BTreeMap<String, Stored> },
}

impl StoredMeasure {
    fn of(is_outcome: bool) -> Self {
        if is_outcome { Self::Outcome } else { Self::Value }
    }

    pub fn measure(self) -> Measure {
        if self == Self::Outcome { Measure::Outcome } else { Measure::Value }
    }
}

impl Certificate {
    pub fn read(json: &str) -> Result<Self> {
        let unreadable =
            |why: &dyn std::fmt::Display| Error::input(format!("this is not a certificate: {why}"));
        let tree: serde_json::Value = serde_json::from_str(json).map_err(|why| unreadable(&why))?;
        if let version = &tree["version"]
            && tree["format"] == FORMAT
            && (1..=VERSION).all(|known| *version != known)
        {
            return Err(Error::input(format!(
                "the certificate has version {version}, and this program reads versions 1 to {VERSION}"
            )));
        }
        let this: Self = serde_json::from_value(tree).map_err(|why| unreadable(&why))?;
        if this.format != FORMAT {
            return Err(unreadable(&format_args!("its format is not `{FORMAT}`")));
        }
        Ok(this)
    }
}

impl Pattern {
    /// The JSON that `Session::verify` checks.
    pub fn certificate(&self) -> Result<String> {
        let none =
            |why| Error::new(ErrorKind::NoPattern, format!("there is no certificate, as {why}"));
        let is_signed = |text: &RuleText| text.program.is_partizan() || text.program.has_rewards();
        if matches!(self.derivation, Derivation::Window(_)) {
            return Err(none("a certificate holds no period of a partizan game"));
        } else if self.of == Measure::Outcome && self.text.as_ref().is_some_and(is_signed) {
            return Err(none("these outcomes are the signs of other entries, which may have one"));
        }
        let text = self
            .text
            .as_ref()
            .ok_or_else(|| none("the game is not written in the rule language"))?;
        let forms = text.program.forms();
        let name = |form: usize| forms[form].name.to_string();
        let store = |functions: &Relations| -> Result<_> {
            let formula = self.compile(&Budget::detached())?;
            let all = formula.iter().flat_map(|formula| {
                let defs = &formula.bound().defs;
                functions.iter().map(|(&def, dfa)| (defs[def].name.clone(), dfa.store()))
            });
            Ok(all.collect())
        };
        let whole = self.definitions.as_ref().map(ToString::to_string);
        let (form, formula, proof) =
            match (&self.derivation, [&self.preperiod, &self.period, &self.saltus]) {
                (
                    &Derivation::Induction(Induction { numeration, rung, ref functions }, form),
                    _,
                ) => (
                    text.form(form).unwrap_or_default(),
                    whole,
                    StoredProof::Induction { numeration, rung, functions: store(functions)? },
                ),
                (Derivation::Automata(Proof { numeration, question, claims, functions }), _) => {
                    let proof = StoredProof::Automata {
                        numeration: *numeration,
                        of: StoredMeasure::of(question.is_outcome),
                        games: claims
                            .iter()
                            .map(|(&form, dfa)| (name(form), dfa.store()))
                            .collect(),
                        functions: store(functions)?,
                    };
                    (question.form, whole, proof)
                }
                (_, [Some(preperiod), Some(period), Some(saltus)])
                    if self.evidence != Evidence::Conjectured =>
                {
                    let [preperiod, period, saltus] =
                        [preperiod, period, saltus].map(Nat::to_string);
                    (0, self.formula.clone(), StoredProof::Window { preperiod, period, saltus })
                }
                _ if self.evidence == Evidence::Theorem => {
                    return Err(none("the pattern is a published theorem"));
                }
                _ => return Err(none("the pattern is not proved")),
            };
        let of = StoredMeasure::of(self.of == Measure::Outcome);
        let is_first = matches!(
            proof,
            StoredProof::Window { .. }
                | StoredProof::Automata {
                    numeration: Numeration::Base(_) | Numeration::Zeckendorf,
                    ..
                }
        );
        let certificate = Certificate {
            format: FORMAT.into(),
            version: if is_first { 1 } else { VERSION },
            rules: text.source.text.clone(),
            rules_are_body: text.source.is_body,
            parameters: text.set.iter().cloned().collect(),
            claim: StoredClaim {
                game: name(form),
                play: self.play.to_string(),
                of,
                formula,
                varied: self.varied.clone(),
            },
            proof,
        };
        let json = serde_json::to_string(&certificate);
        Ok(json.map_err(|error| Error::input(error.to_string()))? + "\n")
    }
}
