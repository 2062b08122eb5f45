//! A pattern put to work on positions beyond its table.

use grundy_core::ops::PowerOfTwo;
use grundy_core::{
    Arg, Budget, Component, ErrorKind, Flow, Halt, Int, Known, Move, Moves, Nat, Need, Result,
};
use grundy_lang::ir::Program;
use grundy_lang::{Formula, Interpreter};
use grundy_partizan::{Dyadic, Value};
use grundy_patterns::prove::Prover;
use itertools::Itertools;

use super::examples::unless_invalid;
use super::proof::logic;
use super::recipes::Recipes;
use super::theorems::entry_at;
use super::{Derivation, Pattern};
use crate::{Measure, Obstacle};

/// The most entries in all the options of a list that are listed, and the work of that.
const LISTED_ENTRIES: usize = 1 << 21;
const LISTING_WORK: u64 = 300_000_000;

type Listing<'a> = &'a mut dyn FnMut(&mut Moves) -> Flow;

#[derive(Clone)]
pub(crate) struct Extrapolation {
    pub pattern: Pattern,
    formula: Option<Formula>,
}

impl Extrapolation {
    /// `None` for a pattern with nothing to evaluate.
    pub fn of(pattern: Pattern, budget: &Budget) -> Result<Option<Self>> {
        // The methods have those periods themselves, and find moves by them too.
        if let Derivation::MiserePeriod(_) | Derivation::Window(_) = pattern.derivation {
            return Ok(None);
        }
        let formula = pattern.compile(budget)?;
        Ok((formula.is_some() || pattern.proof().is_some()).then_some(Self { pattern, formula }))
    }

    /// Whether its proof covers one of the ruleset's forms.
    pub fn proves(&self, form: usize) -> bool {
        let form = self.pattern.text.as_ref().and_then(|text| text.form(form));
        self.pattern.proof().zip(form).is_some_and(|(proof, form)| proof.claims.contains_key(&form))
    }

    fn is_in_table(&self, piece: &Component) -> bool {
        !has_list(piece)
            && piece.numbers().all(|arg| *arg <= self.pattern.checked_to.unwrap_or(0).into())
    }

    /// Whether a piece of its form is one that the formula was fitted for.
    fn is_given(&self, piece: &Component, budget: &Budget) -> Result<bool> {
        let Pattern { text, given, covers_fringe, .. } = &self.pattern;
        let text = text.as_ref().filter(|_| !given.is_empty() && !covers_fringe);
        text.map_or(Ok(true), |text| text.contains(piece, budget))
    }

    /// The entry of a piece, if that is beyond the table. A proof has one wherever it holds, and a
    /// bare formula only for given positions.
    pub fn entry(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let pattern = &self.pattern;
        if self.is_in_table(piece) {
            return Ok(None);
        }
        let entry = match (pattern.proof().zip(pattern.text.as_ref()), &self.formula) {
            (Some((proof, text)), _) => {
                let claim = &proof.claims[&text.form(piece.form()).unwrap_or_default()];
                let known = piece.numbers().cloned().enumerate().collect_vec();
                let value = logic(proof.numeration, budget).least(claim, known.len(), &known)?;
                match pattern.of {
                    Measure::Outcome => value.map(|value| value.min(Nat::ONE)),
                    _ => value,
                }
            }
            (_, Some(formula)) if self.is_given(piece, budget)? => {
                unless_invalid(entry_at(formula, piece, budget))?.and_then(|it| it.try_into().ok())
            }
            _ => None,
        };
        Ok(entry.map(|entry| (entry, pattern.derivation.basis())))
    }

    /// The value of a given piece of a partizan game.
    pub fn form(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        let Some(formula) = self.formula.as_ref() else { return Ok(None) };
        if self.is_in_table(piece) || !self.is_given(piece, budget)? {
            return Ok(None);
        }
        let value =
            unless_invalid(formula.at(piece.args(), budget).and_then(|it| form_of(&it, budget)))?;
        Ok(value.map(|value| (value, self.pattern.derivation.basis())))
    }

    /// The mover's lead in a given piece whose moves have rewards; of outcomes, 1 or -1.
    pub fn lead(&self, piece: &Component, budget: &Budget) -> Result<Known<Int>> {
        let Some(formula) = self.formula.as_ref() else { return Ok(None) };
        if self.is_in_table(piece) || !self.is_given(piece, budget)? {
            return Ok(None);
        }
        let lead = unless_invalid(formula.at(piece.args(), budget))?.map(|said| match said {
            grundy_lang::Value::Bool(loses) => Int::from(if loses { -1 } else { 1 }),
            score => score.int().clone(),
        });
        Ok(lead.map(|lead| (lead, self.pattern.derivation.basis())))
    }

    /// Proposes moves in a piece that may lead to the `entry`, and says whether those are all.
    ///
    /// A proof gives them all, in order. Otherwise a sample of the moves is proposed, which can show
    /// some but cannot show that there are no more.
    pub fn moves_to(
        &self,
        piece: &Component,
        entry: &Nat,
        budget: &Budget,
        receive: &mut dyn FnMut(Move) -> Flow,
    ) -> Flow<bool> {
        let Pattern { text: Some(text), period, saltus, .. } = &self.pattern else {
            return Ok(false);
        };
        let (form, program) = (text.form(piece.form()).unwrap_or_default(), &*text.program);
        let from = Component::new(form, piece.args().iter().cloned());
        let in_ruleset = |part: &Component| {
            Component::new(text.forms[part.form()], part.args().iter().cloned())
                .times(part.copies())
        };
        let mut has_skipped = false;
        let mut propose = |list: &mut dyn FnMut(&mut Moves) -> Flow| {
            let mut flow = Ok(());
            Moves::run(budget, Need::Some, list, |with, to| {
                let to = to.iter().map(in_ruleset).collect_vec();
                // A conjecture cannot judge a move that leaves what is given, and nor can a table.
                for part in to.iter().filter(|part| part.form() == piece.form()) {
                    let is_guessed = self.pattern.proof().is_none() && !self.is_in_table(part);
                    if is_guessed && !self.is_given(part, budget)? {
                        has_skipped = true;
                        return Ok(());
                    }
                }
                flow = receive(Move::new(with, &to));
                if flow.is_ok() { Ok(()) } else { Err(Halt::Enough) }
            })?;
            flow
        };
        if has_list(piece) {
            return self
                .moves_in_list((program, &from), entry, budget, &mut propose)
                .map(|is_all| is_all && !has_skipped);
        }
        if let Some(proof) = self.pattern.proof() {
            let (logic, args) =
                (logic(proof.numeration, budget), piece.numbers().cloned().collect_vec());
            let prover = Prover::new(logic, program, proof.question)?;
            let mut pinned = |rule, pins: &[_]| {
                propose(&mut |moves| program.moves_with(&from, rule, pins, moves))
            };
            match prover.moves_to(
                (logic, program, &proof.claims),
                (form, &args, entry),
                &mut pinned,
            ) {
                Err(Halt::Failed(error))
                    if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::NoPattern) => {}
                flow => return flow.map(|()| true),
            }
        }
        // Where the entry is likely to stand: by the pattern's slope, and by halving and doubling.
        let (entry, largest) =
            (Int::from(entry.clone()), piece.numbers().max().cloned().unwrap_or_default().into());
        let doubled = std::iter::successors(Some(&entry * 2u8 + 1u8), |odd| Some(odd * 2u8));
        let doubled = doubled.take_while(|odd| *odd <= largest).take(400);
        let slope = period.as_ref().zip(saltus.as_ref().filter(|saltus| !saltus.is_zero()));
        let sloped = slope.map(|(period, saltus)| &entry * period / saltus);
        let centres =
            sloped.into_iter().chain([entry.clone(), &entry / 2u8]).chain(doubled).collect_vec();
        let mut is_all = false;
        propose(&mut |moves| program.some_moves(&from, &centres, moves).map(|all| is_all = all))?;
        Ok(is_all && !has_skipped)
    }

    /// Proposes all the moves of a list where they are few, and else one that a recipe gives.
    fn moves_in_list(
        &self,
        (program, from): (&Program, &Component),
        wanted: &Nat,
        budget: &Budget,
        propose: &mut dyn FnMut(Listing) -> Flow,
    ) -> Flow<bool> {
        let (most, mut first) =
            ((LISTED_ENTRIES / (8 + from.numbers().count())).max(3), Vec::new());
        let list = |moves: &mut Moves| {
            Interpreter::new(program, moves.budget()).list(from, moves, |_, _| {})
        };
        let listed = Moves::run(&budget.allowing(LISTING_WORK), Need::Some, list, |with, to| {
            first.push(Move::new(with, to));
            if first.len() < most { Ok(()) } else { Err(Halt::Enough) }
        });
        let is_all = Obstacle::catch(listed)?.is_ok() && first.len() < most;
        let wins = |to: &[Component], budget: &Budget| match to {
            [only] if only.form() == from.form() && only.copies().is_one() => {
                Ok(self.entry(only, budget)?.is_some_and(|(entry, _)| entry == *wanted))
            }
            _ => Ok(false),
        };
        if let Some(formula) = self.pattern.definitions.as_ref().filter(|_| !is_all) {
            let found =
                Recipes { program, formula, wins: &wins, entry: wanted }.find(from, budget)?;
            first.splice(..0, found);
        }
        propose(&mut |moves| first.iter().try_for_each(|made| moves.push_owned(made)))?;
        Ok(is_all)
    }
}

pub(crate) fn has_list(piece: &Component) -> bool {
    piece.args().iter().any(|arg| matches!(arg, Arg::List(_)))
}

/// The partizan value that a formula gives: an integer, `[numerator, denominator]`, or a string.
pub(crate) fn form_of(said: &grundy_lang::Value, budget: &Budget) -> Result<Value> {
    if let grundy_lang::Value::Int(integer) = said {
        return Ok(Value::number(integer.clone()));
    }
    let entries = said.plain(budget)?.entries().map(|entry| entry.int().clone()).collect_vec();
    if let [numerator, denominator] = &entries[..]
        && let Some(denominator) = denominator.as_ubig().filter(|it| it.is_power_of_two())
    {
        return Ok(Value::number(
            Dyadic::of_fraction(numerator.clone(), denominator).unwrap_or_default(),
        ));
    }
    let letter = |code: &Int| {
        u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    };
    Value::parse(&entries.iter().map(letter).collect::<String>(), budget)
}
