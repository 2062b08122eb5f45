//! Holding a formula against tables of numbers, and against the prover.

use grundy_core::ops::UnsignedAbs;
use grundy_core::{Arg, Component, ErrorKind, Nat, Result};
use grundy_lang::{Formula, Value};

use super::result::{Check, Counterexample, options};
use crate::fill::{Ended, fill};
use crate::pattern::provers::{Attempt, Claim, Provers};
use crate::pattern::{Effort, Subject, Tables, Theorem, values_proof};
use crate::tables::GameTables;
use crate::{Context, Justification, Measure, Planner, Range, Reason};

/// A proof is tried once a table of this many entries has shown no mistake.
const PROVING_ENTRIES: usize = 64;

pub(super) struct Checker {
    pub game: GameTables<Box<Planner>>,
    pub formula: Formula,
    pub of: Measure,
}

/// A position, its true entry, and what the formula said instead.
pub(super) struct Mistake(Component, Nat, String);

impl Checker {
    pub fn mistake(&self, position: Component, entry: Nat, cx: Context) -> Result<Option<Mistake>> {
        let got = match self.formula.at(position.args(), cx.budget) {
            Ok(Value::Int(value)) => (value != entry.clone().into()).then(|| value.to_string()),
            Ok(losing) => (losing.truth() != entry.is_zero()).then(|| losing.to_string()),
            Err(error) if error.kind() == ErrorKind::Input => {
                Some(format!("an error: {}", error.to_string().lines().next().unwrap_or_default()))
            }
            Err(error) => return Err(error),
        };
        Ok(got.map(|got| Mistake(position, entry, got)))
    }

    /// The mistake whose numbers have the least sum. A position with no value has none.
    pub fn least_mistake(&mut self, range: &Range, cx: Context) -> Result<Option<Mistake>> {
        let mut entries = Vec::new();
        let mut keep = |entry| cx.budget.grow(&mut entries, 1).map(|()| entries.push(entry));
        match self.of {
            Measure::Outcome => fill(&mut *self.game.0, 0, range, self.of, &mut keep, cx)?,
            _ => fill(&mut *self.game.0, 0, range, self.of, &mut Ended(keep), cx)?,
        }
        let mut least: Option<(Nat, Mistake)> = None;
        for (position, entry) in range.iter().zip(entries) {
            let size = position.numbers().sum();
            if let Some(entry) = entry.filter(|_| least.as_ref().is_none_or(|least| size < least.0))
                && let Some(mistake) = self.mistake(position, entry, cx)?
            {
                least = Some((size, mistake));
            }
        }
        Ok(least.map(|(_, mistake)| mistake))
    }

    pub fn all_sizes(&mut self, subject: Subject, cx: Context) -> Result<Check> {
        let (effort, domain) = (Effort::THOROUGH, self.game.rules().ruleset.domain());
        let (given, mut is_fresh) =
            (domain.map_or(Vec::new(), |domain| domain.conditions(subject.form)), true);
        let mut provers = Provers::new(self.game.rules(), subject, effort, cx.budget)?;
        let (mut attempt, mut table_work, mut checked) = (Attempt::Open, effort.table / 2, 0);
        let arity = subject.args(self.game.rules()).len();
        for side in Subject::sides(arity) {
            let (cube, before) = (Range::cube(subject.form, arity, side), cx.budget.spent());
            let range = cube.given_if_any(self.game.rules(), cx.budget)?;
            let look =
                |cx: Context| range.as_ref().map_or(Ok(None), |it| self.least_mistake(it, cx));
            let mistake = match cx.attempt(table_work, look)? {
                Err(_) if checked > 0 => break,
                mistake => mistake?,
            };
            table_work = table_work.saturating_sub(cx.budget.spent() - before);
            checked = range.map_or(0, |range| range.count().try_into().unwrap_or(u64::MAX));
            if let Some(mistake) = mistake {
                let wrong = self.counterexample(mistake, None, cx)?;
                return Ok(Check::new(Some(wrong), &cx.justification(), checked));
            }
            if side.pow(arity as u32) >= PROVING_ENTRIES && !self.game.rules().can_draw() {
                let sample = self.game.given_sample(subject, side, cx)?;
                attempt =
                    provers.attempt(&mut self.game, Claim::Given(&self.formula), &sample, cx)?;
                let theorem = Theorem {
                    text: provers.text.as_ref(),
                    subject,
                    formula: &self.formula,
                    varied: &[],
                };
                if matches!(attempt, Attempt::Open)
                    && std::mem::take(&mut is_fresh)
                    && theorem.prove(effort, cx.budget)?.is_ok()
                {
                    return Ok(Check {
                        given,
                        ..Check::new(None, &Justification::of(Reason::Induction), checked)
                    });
                }
            }
            if !matches!(attempt, Attempt::Open) {
                break;
            }
        }
        // At the breach of least rank, the formula is right for every option that is given.
        let trusted = matches!(attempt, Attempt::Refuted(..)).then(|| self.formula.clone());
        // The outcomes of a game that splits follow from its values.
        let values = Subject { of: Measure::Value, ..subject };
        if matches!(attempt, Attempt::Open)
            && self.of == Measure::Outcome
            && !self.game.rules().nature.never_splits
            && !self.game.rules().is_lone()
            && let Some(proof) = values_proof(&mut self.game, values, cx)?
        {
            attempt = provers.compare(&proof, &self.formula, cx.budget)?;
        }
        let (is_proved, mut wrong) = (matches!(attempt, Attempt::Proved(_)), None);
        if let Attempt::Refuted(args, entry) = attempt {
            // The interpreter has the last word on what the formula says.
            let position = Component::new(subject.form, args.into_iter().map(Arg::Number));
            let is_given = self.game.rules().is_given(&position, cx.budget)?;
            let mistake = self.mistake(position, entry.unsigned_abs(), cx)?.filter(|_| is_given);
            wrong = mistake.map(|it| self.counterexample(it, trusted.as_ref(), cx)).transpose()?;
        }
        let is_open = !is_proved && wrong.is_none();
        let by = Justification::of(if is_open { Reason::Agreement } else { Reason::Automata });
        let obstacle = is_open.then(|| provers.obstacle().to_string());
        Check { obstacle, given, ..Check::new(wrong, &by, checked) }.unless_empty()
    }

    pub fn counterexample(
        &mut self,
        Mistake(at, entry, got): Mistake,
        trusted: Option<&Formula>,
        cx: Context,
    ) -> Result<Counterexample> {
        let expected =
            if self.of == Measure::Value { entry.to_string() } else { entry.is_zero().to_string() };
        let (options, has_more_options) = options(&mut *self.game.0, &at, self.of, trusted, cx)?;
        Ok(Counterexample {
            position: self.game.rules().show(&at),
            expected,
            got,
            options,
            has_more_options,
            parameters: Vec::new(),
            input: None,
        })
    }
}
