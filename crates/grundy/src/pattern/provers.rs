//! Asking the prover: in which digits, with which automata for the other games, and how long.

use grundy_core::{Budget, Convention, Int, Nat, Result};
use grundy_lang::Formula;
use grundy_logic::{Dfa, Learned, Numeration};
use grundy_patterns::guess::Sample;
use grundy_patterns::prove::{self, GivenSet, Prover, Question, Relations, Verdict};

use super::learning::{Patch, learn, learn_other, or_within};
use super::proof::{Proof, automaton, logic, numerations};
use super::subject::{LARGEST_TABLE, MOST_ENTRIES};
use super::text::RuleText;
use super::{Effort, Subject, Tables};
use crate::obstacle::Obstacle;
use crate::{Context, Measure, Rules};

/// What is to be proved of a table.
#[derive(Clone, Copy)]
pub(crate) enum Claim<'a> {
    /// A guesser's formula, which must give no value where the mover wins at once.
    Guessed(&'a Formula),
    /// A person's formula, which may give anything there.
    Given(&'a Formula),
    /// Whichever automaton can be learned from the table.
    Learned,
}

pub(crate) enum Attempt {
    Proved(Proof),
    /// With a position at which the claim is wrong, and the true entry or -1.
    Refuted(Vec<Nat>, Int),
    Open,
}

pub(crate) struct Provers {
    subject: Subject,
    pub text: Option<RuleText>,
    /// The work left for proofs.
    work: u64,
    /// For each numeration that has been tried, its prover unless it has none.
    provers: Vec<(Numeration, Option<Prover>)>,
    /// The claims that have been checked in vain.
    tried: Vec<(Numeration, Relations)>,
    /// The formulas that have no automaton in a numeration.
    beyond: Vec<(Numeration, String)>,
    /// The numerations in which the last table came near to an automaton.
    promising: Vec<Numeration>,
    obstacle: Option<Obstacle>,
}

impl Provers {
    pub fn new(rules: &Rules, subject: Subject, effort: Effort, budget: &Budget) -> Result<Self> {
        let text = RuleText::of(rules, budget)?.filter(|text| text.form(subject.form).is_some());
        let obstacle = match subject.play {
            _ if text.is_none() => Some(Obstacle::NotInRuleLanguage),
            _ if rules.can_draw() => Some(Obstacle::Draws),
            Convention::Normal | Convention::Misere => None,
            play => Some(Obstacle::NoProver(play)),
        };
        let work = if obstacle.is_some() { 0 } else { effort.proof };
        let (provers, tried, beyond, promising) = Default::default();
        Ok(Self { subject, text, work, provers, tried, beyond, promising, obstacle })
    }

    /// Why nothing has been proved.
    pub fn obstacle(&self) -> &Obstacle {
        self.obstacle.as_ref().unwrap_or(&Obstacle::NoAutomaton)
    }

    /// Whether a larger table may give an automaton.
    pub fn is_promising(&self) -> bool {
        self.work > 0 && !self.promising.is_empty()
    }

    /// Tries to prove a claim in one numeration after another.
    pub fn attempt(
        &mut self,
        tables: &mut dyn Tables,
        claim: Claim,
        sample: &Sample,
        cx: Context,
    ) -> Result<Attempt> {
        let formula =
            if let Claim::Guessed(it) | Claim::Given(it) = claim { Some(it.bound()) } else { None };
        let rules = self.text.as_ref().map(|text| &*text.program);
        for (index, numeration) in
            numerations(formula.into_iter().chain(rules)).into_iter().enumerate()
        {
            if self.work == 0 {
                break;
            } else if sample.entries.len() > MOST_ENTRIES && !self.promising.contains(&numeration) {
                continue;
            }
            let before = cx.budget.spent();
            let attempt =
                cx.allowing(self.work, |cx| self.attempt_in(numeration, tables, claim, sample, cx));
            self.work = self.work.saturating_sub(cx.budget.spent() - before);
            match Obstacle::catch(attempt)? {
                Ok(Attempt::Open) => {}
                Ok(decided) => return Ok(decided),
                // What is outside the fragment is so in all digits, and base 2 says it best.
                Err(outside @ Obstacle::NoPattern(_)) => {
                    self.obstacle = self.obstacle.take().or((index == 0).then_some(outside));
                }
                // The larger bases soon have too many letters.
                Err(Obstacle::TooLarge(_)) if index > 1 => {}
                Err(limit) => (self.obstacle, self.work) = (Some(limit), 0),
            }
        }
        Ok(Attempt::Open)
    }

    fn attempt_in(
        &mut self,
        numeration: Numeration,
        tables: &mut dyn Tables,
        claim: Claim,
        sample: &Sample,
        cx: Context,
    ) -> Result<Attempt> {
        let (Some(text), Subject { of, play, form, .. }) = (&self.text, self.subject) else {
            return Ok(Attempt::Open);
        };
        let (logic, form) = (logic(numeration, cx.budget), text.form(form).unwrap_or_default());
        let (is_outcome, is_misere) = (of == Measure::Outcome, play == Convention::Misere);
        let question = Question { form, is_outcome, is_misere };
        let mut prover = || match self.provers.iter().position(|known| known.0 == numeration) {
            Some(place) => Ok(place),
            None => {
                let made = Prover::new(logic, &text.program, question);
                let failure = made.as_ref().err().cloned();
                self.provers.push((numeration, made.ok()));
                failure.map_or(Ok(self.provers.len() - 1), Err)
            }
        };
        // Rules that base 2 cannot take end all attempts, before any formula is worked on.
        if numeration == Numeration::Base(2)
            && let Err(error) = prover()
        {
            self.work = 0;
            return Err(error);
        }
        let (relation, functions) = match claim {
            Claim::Guessed(formula) | Claim::Given(formula) => {
                let key = (numeration, formula.program().source.text.clone());
                if self.beyond.contains(&key) {
                    return Ok(Attempt::Open);
                }
                let (relation, functions) =
                    automaton(logic, formula).inspect_err(|_| self.beyond.push(key))?;
                (Some(relation), functions)
            }
            Claim::Learned => {
                let learned = learn(logic, sample, &Dfa::constant(true))?;
                if !matches!(learned, Learned::Settled(_)) {
                    self.promising.retain(|&other| other != numeration);
                    self.promising.extend((learned == Learned::Slowing).then_some(numeration));
                }
                (learned.settled(), Relations::new())
            }
        };
        if relation.is_none() && text.program.domain().is_none() {
            return Ok(Attempt::Open);
        }
        let place = prover()?;
        let Some(prover) = &self.provers[place].1 else { return Ok(Attempt::Open) };
        let Some(relation) = or_within(relation, logic, sample, prover.region(form))? else {
            return Ok(Attempt::Open);
        };
        let refuted = |position: Vec<Nat>, entry| -> Result<_> {
            let is_given = text.is_given(self.subject.form, &position, cx.budget)?;
            Ok(if is_given { Attempt::Refuted(position, entry) } else { Attempt::Open })
        };
        if let (Some(position), Claim::Guessed(_)) = (prover.valued_win(logic, &relation)?, claim) {
            return refuted(position, Int::NEG_ONE);
        }
        let mut claims = Relations::new();
        for other in prover.forms().filter(|&other| other != form) {
            let subject = Subject { form: text.forms[other], ..self.subject };
            let Some(learned) =
                learn_other(logic, tables, subject, sample, prover.region(other), cx)?
            else {
                return Ok(Attempt::Open);
            };
            claims.insert(other, learned);
        }
        let is_formula = !matches!(claim, Claim::Learned);
        for patch in Patch::ALL.into_iter().take(if is_formula { usize::MAX } else { 1 }) {
            let Some(patched) = patch.apply(logic, &relation, (prover, form), sample)? else {
                continue;
            };
            claims.insert(form, patched);
            let tried = (numeration, prover.trim(logic, &claims)?);
            if self.tried.contains(&tried) {
                continue;
            }
            match prover.check(logic, &text.program, &tried.1)? {
                Verdict::Proved => {
                    let claims = tried.1;
                    return Ok(Attempt::Proved(Proof { numeration, question, claims, functions }));
                }
                Verdict::Refuted { position, entry }
                    if is_formula
                        && let refuted @ Attempt::Refuted(..) =
                            refuted(position.clone(), entry.clone().into())? =>
                {
                    return Ok(refuted);
                }
                verdict => {
                    // A counterexample that a larger table would hold is worth growing toward.
                    let is_near = |arg: &Nat| arg.pow(sample.args.len()) < LARGEST_TABLE.into();
                    let is_near = matches!(verdict, Verdict::Refuted { position, .. } if position.iter().all(is_near));
                    self.promising.retain(|&other| other != numeration);
                    self.promising.extend((is_near && !is_formula).then_some(numeration));
                    self.tried.push(tried)
                }
            }
        }
        Ok(Attempt::Open)
    }

    /// Holds a formula against a proof that there is already, at the given positions.
    pub fn compare(&self, proof: &Proof, formula: &Formula, budget: &Budget) -> Result<Attempt> {
        let Some(text) = &self.text else { return Ok(Attempt::Open) };
        let logic = logic(proof.numeration, budget);
        let compared = automaton(logic, formula).and_then(|(relation, functions)| {
            let given = GivenSet::of(logic, &text.program, proof.question.form)?;
            let claim = given.restrict(logic, &proof.claim(logic, self.subject.of)?)?;
            let (relation, arity) = (given.restrict(logic, &relation)?, claim.vars().len() - 1);
            Ok(match prove::first_difference(logic, &claim, &relation, arity)? {
                None => Attempt::Proved(Proof { functions, ..proof.clone() }),
                Some((at, entry)) if text.is_given(self.subject.form, &at, budget)? => {
                    Attempt::Refuted(at, entry)
                }
                Some(_) => Attempt::Open,
            })
        });
        Ok(Obstacle::catch(compared)?.unwrap_or(Attempt::Open))
    }
}
