//! Growing a table, guessing its formula and asking for a proof, round after round.

use std::ops::RangeBounds;

use grundy_core::{Budget, Convention, Error, ErrorKind, Int, Nat, Result};
use grundy_patterns::guess::{Guess, PatternKind, Sample, guess};
use grundy_patterns::synthesis::Search;
use itertools::Itertools;

use super::clues::nothing_fits;
use super::proof::Proof;
use super::provers::{Attempt, Claim, Provers};
use super::scale::constants;
use super::subject::{LARGEST_TABLE, MOST_ENTRIES};
use super::synthesis::search_table;
use super::theorems::{entry, refutation};
use super::{Derivation, Effort, Pattern, Subject, Tables};
use crate::obstacle::{Obstacle, Tried};
use crate::{Context, Measure};

/// The most entries against which a guess is confirmed.
const ENOUGH_ENTRIES: usize = 1 << 16;
/// An automaton is learned only once the guessers have had a table of this size.
const LEARNING_ENTRIES: usize = 1 << 12;
/// The work for one larger table to learn it from.
const LARGEST_WORK: u64 = 100_000_000_000;
/// How many exceptions beyond any table a formula may gain.
const FAR_EXCEPTIONS: usize = 4;
/// A formula of more characters than this may have a much shorter equal.
const LONG: usize = 90;
/// How often a formula is searched for in one table's rounds.
const SEARCHES: usize = 4;

/// What the rounds have come to.
struct Finder<'a> {
    tables: &'a mut dyn Tables,
    subject: Subject,
    provers: Provers,
    guess: Option<Guess>,
    /// A proof, and whether it covers the guess.
    proof: Option<(Proof, bool)>,
    /// Positions at which earlier guesses were shown wrong, with their true entries.
    counterexamples: Vec<(Vec<Nat>, Int)>,
    refuted: Option<String>,
    /// How many more searches there may be, and what the last came nearest with.
    searches: usize,
    nearest: Option<String>,
}

pub fn find(
    tables: &mut dyn Tables,
    subject: Subject,
    effort: Effort,
    cx: Context,
) -> Result<Tried<Pattern>> {
    Obstacle::catch(Provers::new(tables.rules(), subject, effort, cx.budget).and_then(|provers| {
        let (guess, proof, counterexamples, refuted, nearest) = Default::default();
        let searches = if effort == Effort::GLANCE { 0 } else { SEARCHES };
        Finder {
            tables,
            subject,
            provers,
            guess,
            proof,
            counterexamples,
            refuted,
            searches,
            nearest,
        }
        .run(effort, cx)
    }))
}

impl Finder<'_> {
    fn run(mut self, effort: Effort, cx: Context) -> Result<Pattern> {
        let subject = self.subject;
        let too_wide = "the game has too many arguments for a table";
        let mut last = Err(Obstacle::NoPattern(Error::new(ErrorKind::NoPattern, too_wide)));
        let (mut spent, mut last_round) = (0, 0);
        for side in Subject::sides(subject.args(self.tables.rules()).len()) {
            let before = cx.budget.spent();
            let grown = cx.attempt(effort.table.saturating_sub(spent), |cx| self.grow(side, cx))?;
            let round = cx.budget.spent() - before;
            let Ok(sample) = grown else {
                last = last.or(grown);
                break;
            };
            // Where the formula itself is wanted, it comes before proofs that may use up the time.
            if effort == Effort::THOROUGH && sample.entries.len() >= LEARNING_ENTRIES {
                self.search(&sample, effort.search, cx)?;
            }
            self.prove(&sample, LEARNING_ENTRIES..=ENOUGH_ENTRIES, cx)?;
            // The next round is likely to cost as many times more as this one did.
            let next =
                round * (round / std::mem::replace(&mut last_round, round).max(1)).clamp(2, 16);
            spent += round;
            let is_large = sample.entries.len() >= ENOUGH_ENTRIES;
            let is_enough = match self.guess {
                Some(_) => is_large || spent + next > effort.table / 2,
                None => is_large && effort != Effort::THOROUGH,
            };
            last = Ok(sample);
            if self.proof.is_some() || is_enough || spent + next > effort.table {
                break;
            }
        }
        let sample = last?;
        self.prove(&sample, ..LEARNING_ENTRIES, cx)?;
        if effort == Effort::THOROUGH || self.proof.is_none() && self.guess.is_none() {
            self.search(&sample, effort.search, cx)?;
        }
        let by_values = (subject.of, subject.play) == (Measure::Outcome, Convention::Normal)
            && self.proof.is_none()
            && effort.proof > 0
            && !self.tables.rules().is_lone()
            && (self.guess.is_none() || !self.tables.rules().nature.never_splits);
        let values = Subject { of: Measure::Value, ..subject };
        let half = Effort { table: effort.table / 2, ..effort };
        if by_values && let Ok(values) = find(self.tables, values, half, cx)? {
            self.take_zeros(&values, &sample, cx.budget)?;
        }
        if self.proof.is_some() || effort.proof == 0 {
            return self.finish(&sample);
        }
        if self.guess.is_some()
            && let Ok(proved) = self.finish(&sample)?.by_induction(subject, effort, cx.budget)?
        {
            return Ok(proved);
        }
        if effort == Effort::THOROUGH
            && let Some(larger) = self.learn_further(&sample, cx)?
        {
            return self.finish(&larger);
        }
        self.finish(&sample)
    }

    /// Learns from ever larger tables while their automata gain few states, or are refuted only beyond
    /// them. Gives the table whose automaton is proved.
    fn learn_further(&mut self, sample: &Sample, cx: Context) -> Result<Option<Sample>> {
        let fits = |side: &usize| side.saturating_pow(sample.args.len() as u32) <= LARGEST_TABLE;
        for side in itertools::iterate(sample.side, |side| 2 * side).take_while(fits) {
            if side > sample.side && !self.provers.is_promising() {
                break;
            }
            let Ok(larger) =
                cx.attempt(LARGEST_WORK, |cx| self.tables.given_sample(self.subject, side, cx))?
            else {
                break;
            };
            self.prove(&larger, .., cx)?;
            if self.proof.is_some() {
                return Ok(Some(larger));
            }
        }
        Ok(None)
    }

    /// Computes a larger table, and keeps or replaces the guess.
    fn grow(&mut self, side: usize, cx: Context) -> Result<Sample> {
        let (sample, budget) = (self.tables.given_sample(self.subject, side, cx)?, cx.budget);
        if !self.guess.as_ref().map_or(Ok(false), |guess| guess.fits(&sample, budget))? {
            self.guess = None;
            let has_learned = |guess: &Guess| self.has_learned(guess, &sample, budget);
            // A table that is this small fits too much.
            if sample.entries.len() >= 64 && sample.wanted().count() >= Sample::FEWEST_WANTED {
                self.guess = guess(&sample, has_learned, budget)?;
            }
        }
        Ok(sample)
    }

    /// Searches for a formula where there is none or a long one. One that the prover refutes gives
    /// an example for the next search, and one that it cannot take gives way to one that it can.
    fn search(&mut self, sample: &Sample, mut search: Search, cx: Context) -> Result<()> {
        let length = |guess: &Guess| guess.formula(sample).to_string().len();
        let constants =
            self.provers.text.iter().flat_map(|text| constants(&text.program)).collect_vec();
        while self.searches > 0 && sample.wanted().count() >= 4 * Sample::FEWEST_WANTED {
            let shown =
                self.guess.as_ref().filter(|_| self.proof.as_ref().is_none_or(|proof| proof.1));
            let known =
                shown.map_or(usize::MAX, |it| if it.period.is_some() { 0 } else { length(it) });
            if known <= LONG || shown.is_some_and(|guess| guess.kind == PatternKind::Formula) {
                break;
            }
            self.searches -= 1;
            let found = Obstacle::catch(search_table(
                sample,
                &self.counterexamples,
                &constants,
                search,
                cx.budget,
            ))?;
            let guess = match found {
                Ok(Ok(guess))
                    if 3 * length(&guess) / 2 < known
                        && self.has_learned(&guess, sample, cx.budget) =>
                {
                    guess
                }
                found => {
                    (self.searches, self.nearest) = (0, found.ok().and_then(Result::err).flatten());
                    break;
                }
            };
            let Some((proof, _)) = &self.proof else {
                let before = self.guess.replace(guess);
                self.prove_guess(sample, cx)?;
                // An older guess may be one that the prover takes.
                if self.proof.is_none() && before.is_some() {
                    let found = std::mem::replace(&mut self.guess, before);
                    self.prove_guess(sample, cx)?;
                    self.guess = if self.proof.is_some() {
                        self.guess.take()
                    } else {
                        found.or(self.guess.take())
                    };
                }
                continue;
            };
            let formula = guess.formula(sample).compile(&cx.budget.unlimited())?;
            match self.provers.compare(proof, &formula, cx.budget)? {
                Attempt::Proved(proof) => {
                    (self.guess, self.proof) = (Some(guess), Some((proof, true)))
                }
                Attempt::Refuted(at, entry) => self.counterexamples.push((at, entry)),
                Attempt::Open if search.is_provable => break,
                Attempt::Open => {
                    self.guess.get_or_insert(guess);
                    search.is_provable = true;
                }
            }
        }
        Ok(())
    }

    /// Whether a guess is right where earlier ones were shown wrong.
    fn has_learned(&self, guess: &Guess, sample: &Sample, budget: &Budget) -> bool {
        guess.formula(sample).compile(budget).is_ok_and(|formula| {
            let mut known = self.counterexamples.iter();
            known.all(|(at, truth)| entry(&formula, at, budget).is_ok_and(|it| it == *truth))
        })
    }

    /// Tries to prove the guess, and then, if the table has one of the `sizes`, a learned automaton.
    fn prove(
        &mut self,
        sample: &Sample,
        sizes: impl RangeBounds<usize>,
        cx: Context,
    ) -> Result<()> {
        if self.proof.is_none() {
            self.prove_guess(sample, cx)?;
        }
        if self.proof.is_none()
            && sizes.contains(&sample.entries.len())
            && let Attempt::Proved(proof) =
                self.provers.attempt(self.tables, Claim::Learned, sample, cx)?
        {
            // The simplest formula is beyond the prover, but another may not be.
            let proved = |guess: &Guess| self.covers(&proof, guess, sample, cx.budget).ok()?;
            let other = guess(sample, |guess| proved(guess).is_some(), cx.budget)?;
            let covering = other.as_ref().and_then(proved);
            self.proof = Some(covering.map_or((proof, false), |proof| (proof, true)));
            self.guess = other.or(self.guess.take());
        }
        Ok(())
    }

    fn prove_guess(&mut self, sample: &Sample, cx: Context) -> Result<()> {
        for round in 0..=FAR_EXCEPTIONS {
            let Some(guess) = self.guess.take() else { break };
            // A guess outlives the budget, to be offered as a conjecture.
            let formula = guess.formula(sample).compile(&cx.budget.unlimited())?;
            let attempt =
                match self.provers.attempt(self.tables, Claim::Guessed(&formula), sample, cx)? {
                    Attempt::Open if round == 0 => {
                        refutation(self.tables, self.subject, &formula, sample.side, cx)?
                            .map_or(Attempt::Open, |(at, entry)| Attempt::Refuted(at, entry))
                    }
                    attempt => attempt,
                };
            match attempt {
                Attempt::Refuted(at, entry) => {
                    if round == 0 {
                        let (sentence, at) = (&guess.sentence, at.iter().join(","));
                        self.refuted =
                            Some(format!("\"{sentence}\" fits the table, but fails at {at}"));
                    }
                    // What a larger table will show is left to it.
                    if round < FAR_EXCEPTIONS && at.iter().any(|arg| *arg >= MOST_ENTRIES.into()) {
                        self.guess = Some(guess.except(sample, &at, &entry));
                    }
                    self.counterexamples.push((at, entry));
                }
                Attempt::Proved(proof) => {
                    (self.guess, self.proof) = (Some(guess), Some((proof, true)));
                    break;
                }
                Attempt::Open => {
                    self.guess = (round == 0).then_some(guess);
                    break;
                }
            }
        }
        Ok(())
    }

    /// A proof of the table as one of a guess too, if the two are equal.
    fn covers(
        &self,
        proof: &Proof,
        guess: &Guess,
        sample: &Sample,
        budget: &Budget,
    ) -> Result<Option<Proof>> {
        let compared =
            self.provers.compare(proof, &guess.formula(sample).compile(budget)?, budget)?;
        Ok(if let Attempt::Proved(proof) = compared { Some(proof) } else { None })
    }

    /// Takes the outcomes from a pattern of the values.
    fn take_zeros(&mut self, values: &Pattern, sample: &Sample, budget: &Budget) -> Result<()> {
        let zeros = |formula| Guess::zeros_of(values.family, &values.sentence, formula, sample);
        let guesses = self.guess.take().into_iter().chain(values.definitions.as_ref().map(zeros));
        for guess in guesses {
            if let Some(proof) = values.proof()
                && let Some(proof) = self.covers(proof, &guess, sample, budget)?
            {
                (self.guess, self.proof) = (Some(guess), Some((proof, true)));
                return Ok(());
            }
            self.guess.get_or_insert(guess);
        }
        self.proof = values.proof().map(|proof| (proof.clone(), false));
        Ok(())
    }

    fn finish(&self, sample: &Sample) -> Result<Pattern> {
        let &Self { subject, ref provers, ref guess, ref proof, .. } = self;
        let derivation =
            proof.as_ref().map_or(Derivation::Fit, |it| Derivation::Automata(it.0.clone()));
        let mut pattern = match (guess, proof) {
            (Some(guess), None | Some((_, true))) => {
                let mut pattern =
                    Pattern::new(subject, guess.kind, guess.sentence.clone(), derivation);
                [pattern.preperiod, pattern.period, pattern.saltus] =
                    [0, 1, 2].map(|at| guess.period.map(|numbers| numbers[at].into()));
                pattern.with_formula(Some(guess.formula(sample)))
            }
            (guess, Some((proof, _))) => {
                let sentence = format!("the table is an automaton of {} states", proof.states());
                let remark = guess.as_ref().map(|guess| {
                    let (sentence, formula) = (&guess.sentence, guess.formula(sample));
                    format!("it also fits, but is not proved, that {sentence}:\n{formula}")
                });
                let pattern = Pattern::new(subject, PatternKind::Automaton, sentence, derivation);
                Pattern { remarks: remark.into_iter().collect(), ..pattern }
            }
            (None, None) => {
                return Err(nothing_fits(
                    sample,
                    subject.of,
                    self.refuted.clone(),
                    self.nearest.clone(),
                ));
            }
        };
        match proof {
            Some((it, _)) => {
                pattern.method += &format!(", with {} states in {}", it.states(), it.numeration)
            }
            None => pattern = pattern.not_proved(provers.obstacle()),
        }
        let (checked_to, text) = (Some(sample.side - 1), provers.text.clone());
        let given = text.iter().flat_map(|text| text.conditions(subject.form)).collect();
        Ok(Pattern { checked_to, given, text, ..pattern })
    }
}
