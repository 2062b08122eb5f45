//! A pattern that has been found.

use grundy_core::{Basis, Budget, Convention, Error, ErrorKind, Evidence, Hint, Nat, Result};
use grundy_lang::Formula;
use grundy_lang::term::Definitions;
use grundy_patterns::emit::Language;
use grundy_patterns::guess::PatternKind;
use itertools::Itertools;

use super::induction::{Induction, Theorem};
use super::proof::Proof;
use super::text::RuleText;
use super::{Effort, Subject};
use crate::{Cell, Measure, Obstacle, Reason, Tried};

/// The most numbers that a printed formula lists.
pub(super) const LONGEST_FORMULA: usize = 1000;

/// What a game's whole table follows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// Whether it gives values or only outcomes.
    pub of: Measure,
    /// The convention that it is about.
    pub play: Convention,
    /// Its family: `periodic`, `arithmetic-periodic`, `linear`, `recurrence`, `sequence`,
    /// `combination`, `linear-recurrence`, `beatty`, `cone`, `automaton`, or `formula` for one that
    /// was found by search.
    pub kind: &'static str,
    /// What it says, in words.
    pub sentence: String,
    /// The `given` conditions that it is limited by. It says nothing of other positions.
    pub given: Vec<String>,
    /// The parameters at whose every value it is meant to hold.
    pub varied: Vec<String>,
    /// Why it can be believed, its formula included.
    pub evidence: Evidence,
    /// The methods used.
    pub method: String,
    /// How far each argument was computed, or `None` where it rests on no one table.
    pub checked_to: Option<usize>,
    /// Rule-language source that defines `value` or `losing`, unless there is no short one.
    pub formula: Option<String>,
    /// The first heap of the periodic part, where there is one.
    pub preperiod: Option<Nat>,
    /// The least period, where there is one.
    pub period: Option<Nat>,
    /// How much values rise each period, where there is one.
    pub saltus: Option<Nat>,
    /// What else a person should know, such as why it is not proved.
    pub remarks: Vec<String>,
    pub(crate) family: PatternKind,
    pub(crate) derivation: Derivation,
    /// The formula even if it is long, and the rules that it is about.
    pub(crate) definitions: Option<Definitions>,
    pub(crate) text: Option<RuleText>,
    /// Whether it also fits positions that are not given, but one move from those.
    pub(crate) covers_fringe: bool,
}

/// How a pattern was come by.
#[derive(Clone, Debug)]
pub(crate) enum Derivation {
    /// The ruleset's own theorem.
    Theorem(Basis),
    /// A period of tame heaps, or of a quotient.
    MiserePeriod(Reason),
    /// A period of a partizan subtraction game, with the entries up to its end.
    Window(Vec<Cell>),
    Automata(Proof),
    /// With the form that it is about.
    Induction(Induction, usize),
    Fit,
    Examples,
}

impl Derivation {
    pub fn basis(&self) -> Basis {
        match *self {
            Self::Theorem(basis) => basis,
            Self::MiserePeriod(reason) => reason.into(),
            Self::Window(_) => Reason::Window.into(),
            Self::Automata(_) => Reason::Automata.into(),
            Self::Induction(..) => Reason::Induction.into(),
            Self::Fit => Reason::Fit.into(),
            Self::Examples => Reason::Examples.into(),
        }
    }
}

/// The words that end a claim which is limited by these conditions, if there are any.
pub(crate) fn given_clause(conditions: &[String]) -> String {
    conditions.iter().enumerate().fold(String::new(), |words, (at, condition)| {
        format!("{words}, {} {condition}", if at == 0 { "given" } else { "and given" })
    })
}

impl Pattern {
    pub(super) fn new(
        subject: Subject,
        kind: PatternKind,
        sentence: String,
        derivation: Derivation,
    ) -> Self {
        let Basis { evidence, method, .. } = derivation.basis();
        Self {
            of: subject.of,
            play: subject.play,
            kind: kind.name(),
            sentence,
            given: Vec::new(),
            varied: Vec::new(),
            evidence,
            method: method.into(),
            checked_to: None,
            formula: None,
            preperiod: None,
            period: None,
            saltus: None,
            remarks: Vec::new(),
            family: kind,
            derivation,
            definitions: None,
            text: None,
            covers_fringe: false,
        }
    }

    pub(super) fn with_formula(self, definitions: Option<Definitions>) -> Self {
        let is_short = |text: &String| text.matches(',').count() < LONGEST_FORMULA;
        let formula = definitions.as_ref().map(ToString::to_string).filter(is_short);
        Self { formula, definitions, ..self }
    }

    pub(super) fn with_given_said(self) -> Self {
        Self { sentence: format!("{}{}", self.sentence, given_clause(&self.given)), ..self }
    }

    /// This pattern as one of some rules, which is limited by their conditions.
    pub(super) fn about(self, text: Option<RuleText>, subject: Subject) -> Self {
        let own = text.iter().flat_map(|text| text.conditions(subject.form));
        Self { given: self.given.into_iter().chain(own).collect(), text, ..self }.with_given_said()
    }

    /// This conjecture as a theorem, or else what stood in the way of a proof by induction.
    pub(super) fn by_induction(
        &self,
        subject: Subject,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Tried<Self>> {
        let Some(formula) = self.compile(&budget.unlimited())? else {
            return Ok(Err(Obstacle::NoAutomaton));
        };
        let theorem =
            Theorem { text: self.text.as_ref(), subject, formula: &formula, varied: &self.varied };
        Ok(theorem.prove(effort, budget)?.map(|proof| {
            let derivation = Derivation::Induction(proof, subject.form);
            let Basis { evidence, method, .. } = derivation.basis();
            Self {
                evidence,
                method: method.into(),
                derivation,
                remarks: Vec::new(),
                covers_fringe: false,
                ..self.clone()
            }
        }))
    }

    /// This conjecture with the reason that it is one.
    pub(super) fn not_proved(mut self, why: &Obstacle) -> Self {
        self.remarks.push(format!("not proved, as {why}"));
        self
    }

    /// How far a conjecture was checked, in words that follow a comma.
    fn extent(&self, only: &str) -> String {
        self.checked_to.map(|last| format!(", checked {only}to {last}")).unwrap_or_default()
    }

    pub(crate) fn proof(&self) -> Option<&Proof> {
        if let Derivation::Automata(proof) = &self.derivation { Some(proof) } else { None }
    }

    pub(crate) fn compile(&self, budget: &Budget) -> Result<Option<Formula>> {
        self.definitions.as_ref().map(|definitions| definitions.compile(budget)).transpose()
    }

    /// The pattern as a step of an argument.
    pub(crate) fn statement(&self) -> String {
        let lines = self.formula.iter().flat_map(|formula| formula.lines());
        let formula = lines.map(|line| format!("\n  {line}")).join("");
        format!("It is {} that {}.{formula}", self.evidence, self.sentence)
    }

    /// Offers this conjecture, in the error of a question that ran out of budget.
    pub(crate) fn offer(&self, error: Error, budget: &Budget) -> Error {
        let (extent, sentence) = (self.extent(""), &self.sentence);
        let comma = if extent.is_empty() { "" } else { "," };
        let how = budget.spell(Hint::Conjecture);
        let offer =
            format!("It is a conjecture{extent}{comma} that {sentence}. {how} answers by it:");
        error.showing([&offer].into_iter().chain(&self.formula).join("\n"))
    }

    /// The formula as a function in another language, with its evidence in a comment.
    pub fn emit(&self, language: Language) -> Result<String> {
        let Some(formula) = self.compile(&Budget::detached())? else {
            let message = format!("{}, but there is no formula to emit", self.sentence);
            return Err(Error::new(ErrorKind::NoPattern, message));
        };
        language.emit(&formula, &self.comment())
    }

    /// What code that rests on it opens with.
    pub(crate) fn comment(&self) -> [String; 2] {
        let is_conjecture = self.evidence == Evidence::Conjectured;
        let checked = if is_conjecture { self.extent("only ") } else { String::new() };
        [
            format!("Under {} play, {}.", self.play, self.sentence),
            format!("Evidence: {} ({}){checked}.", self.evidence, self.method),
        ]
    }
}
