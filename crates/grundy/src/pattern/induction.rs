//! Proofs of a formula as it stands, where there is no automaton to be proved.

use grundy_core::{Budget, Convention, Result};
use grundy_input::Notes;
use grundy_lang::Formula;
use grundy_lang::ir::Program;
use grundy_logic::Numeration;
use grundy_patterns::prove::{self, Question, Relations};
use serde::{Deserialize, Serialize};

use super::proof::{CALLS, logic};
use super::text::RuleText;
use super::{Effort, Subject};
use crate::{Measure, Obstacle, Tried};

/// Which argument it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rung {
    /// The formula gives the mex at every position.
    Mex,
    /// It is a recurrence that does.
    Recurrence,
}

/// All that it takes to check such a proof again.
#[derive(Clone, Debug)]
pub(crate) struct Induction {
    pub numeration: Numeration,
    pub rung: Rung,
    /// For the formula's recursive functions.
    pub functions: Relations,
}

/// That a formula gives a table of some rules, at every value of the `varied` parameters.
#[derive(Clone, Copy)]
pub(crate) struct Theorem<'a> {
    pub text: Option<&'a RuleText>,
    pub subject: Subject,
    pub formula: &'a Formula,
    pub varied: &'a [String],
}

impl Theorem<'_> {
    /// A proof, or what was in the way of the likeliest.
    pub fn prove(self, effort: Effort, budget: &Budget) -> Result<Tried<Induction>> {
        let budget = &budget.allowing(effort.proof / 16);
        let programs =
            self.text.map(|text| &*text.program).into_iter().chain([self.formula.bound()]);
        let numeration =
            programs.flat_map(prove::numerations).next().unwrap_or(Numeration::Base(2));
        let attempt = |rung| {
            let functions = match rung {
                Rung::Mex if self.varied.is_empty() => {
                    prove::learn_functions(logic(numeration, budget), self.formula, CALLS[1])?
                }
                _ => Relations::new(),
            };
            let proof = Induction { numeration, rung, functions };
            self.check(&proof, budget).map(|()| proof)
        };
        Ok(match Obstacle::catch(attempt(Rung::Mex))? {
            Err(first) => Obstacle::catch(attempt(Rung::Recurrence))?.map_err(|_| first),
            proved => proved,
        })
    }

    /// Fails with the reason unless a proof holds.
    pub fn check(self, proof: &Induction, budget: &Budget) -> Result<()> {
        let Subject { form, of, play, .. } = self.subject;
        let (text, form) = self
            .text
            .and_then(|text| Some((text, text.form(form)?)))
            .ok_or(Obstacle::NotInRuleLanguage)?;
        if !matches!(play, Convention::Normal | Convention::Misere | Convention::Score) {
            return Err(Obstacle::NoProver(play).into());
        }
        let question = Question {
            form,
            is_outcome: of == Measure::Outcome,
            is_misere: play == Convention::Misere,
        };
        let logic = logic(proof.numeration, budget);
        match (proof.rung, self.varied) {
            (Rung::Recurrence, []) => {
                prove::by_recurrence(logic, &text.program, question, self.formula)
            }
            (_, []) => prove::by_induction(
                logic,
                &text.program,
                question,
                (self.formula, &proof.functions),
                &[],
            ),
            (_, varied) => {
                let rules = Program::read(text.source.clone(), &Notes::default(), budget)?
                    .bind_but(&text.set, varied, budget)?;
                let formula = self.formula.rebound(&[], varied, budget)?;
                prove::by_induction(logic, &rules, question, (&formula, &proof.functions), varied)
            }
        }
    }
}
