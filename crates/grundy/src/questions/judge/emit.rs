//! A program to submit: by a formula, by an automaton, or by a table.

use grundy_core::{Convention, Error, ErrorKind, Evidence, Hint, Int, Nat, Result};
use grundy_input::{Note, Notes, TextReader};
use grundy_lang::Formula;
use grundy_lang::ir::{Kind, Program, Type};
use grundy_patterns::emit::{Entry, Job, Language, Method, Output};
use grundy_patterns::synthesis::Search;
use itertools::Itertools;

use super::problem::Problem;
use super::terms::Judge;
use crate::evaluate::Oracle;
use crate::obstacle::optional;
use crate::pattern::{Effort, RuleText, Subject, search, varying};
use crate::{
    Context, GameTables, Layout, Measure, Pattern, Planner, Range, Record, Session, Show, Source,
};

/// A table of so many positions is within a judge's limits.
const SMALL: u32 = 1 << 24;
/// How many small positions are solved, to see that a table makes sense, and the work of that.
const PROBED: usize = 64;
const PROBING: u64 = 200_000_000;

/// What a program rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Approach {
    /// A formula or an automaton where there is one, and else a table.
    #[default]
    Best,
    /// A table that it works out from the rules.
    Table,
}

/// A whole program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emitted {
    /// Its text, which opens with the evidence and the range in which it is right.
    pub code: String,
    /// Why its answers can be believed.
    pub evidence: Evidence,
    /// The methods used.
    pub method: String,
}

struct Emitter<'a> {
    session: &'a Session,
    problem: Problem<'a>,
    language: Language,
    text: Option<RuleText>,
    /// Whether misère play only swaps the values 0 and 1.
    is_pet: bool,
    /// Whether no move splits, whatever parameters are read.
    stays_one: bool,
}

impl Session {
    /// A program that reads a judge's input and writes its output.
    pub fn emit(
        &self,
        game: impl Into<Source>,
        judge: &Judge,
        language: Language,
        approach: Approach,
    ) -> Result<Emitted> {
        let (game, record, budget) = (game.into(), Record::default(), &self.budget);
        if judge.layout == Layout::Lines {
            return Err(Error::input("a program does not read by lines; give a template")
                .at(budget.spell(Hint::Template)));
        }
        let mut problem = Problem::open(self, game.clone(), judge, &record)?;
        // What a rule file is like at its defaults says nothing of other values.
        let varies = problem.rules().file.is_some() && !problem.read.is_empty();
        let is_pet = problem.rules().is_pet() && !varies;
        let own = Self { play: Some(problem.planner.games.convention), ..self.clone() };
        if problem.rules().file.is_none() && !problem.read.is_empty() {
            let lacks = || {
                Error::input(
                    "its parameter cannot be read by a program; write the game as a rule file",
                )
                .at(problem.rules().name())
            };
            let text = game.find().and_then(|(entry, _)| entry.open_text()).ok_or_else(lacks)?;
            problem = Problem::open(&own, Source::Text(text), judge, &record)?;
        }
        let text = RuleText::of(problem.rules(), budget)?.filter(|it| it.form(0) == Some(0));
        let stays_one = match text.as_ref().filter(|_| varies) {
            Some(text) => {
                let open = Program::read(text.source.clone(), &Notes::default(), budget)?;
                open.never_splits() && open.starts_one()
            }
            None => problem.rules().stays_one(),
        };
        Emitter { session: self, problem, language, text, is_pet, stays_one }.emit(&game, approach)
    }
}

impl Emitter<'_> {
    fn emit(&mut self, game: &Source, approach: Approach) -> Result<Emitted> {
        let (entries, budget) = (self.entries()?, self.problem.cx.budget);
        let (ends_at_zeros, mut conjecture) = (self.ends_at_zeros(game), None);
        let positive = self.positive_parameters();
        let may_guess = approach == Approach::Best && positive.iter().all(|it| it.1);
        for &entry in entries.iter().filter(|_| may_guess) {
            for subject in self.subjects(entry) {
                let Some(pattern) = self.pattern(subject)? else { continue };
                match optional(self.by_pattern(&pattern, subject, entry, ends_at_zeros))?.flatten()
                {
                    Some(emitted) if emitted.evidence != Evidence::Conjectured => {
                        for (name, _) in positive.iter().filter(|_| game.find().is_none()) {
                            self.session.notes.send(Note::Reading(format!(
                                "the program is for {name} >= 1; a line such as `given {name} >= 0` states another range"
                            )));
                        }
                        return Ok(emitted);
                    }
                    Some(emitted) => _ = conjecture.get_or_insert((emitted, pattern)),
                    None => {}
                }
            }
        }
        budget.check()?;
        match conjecture {
            Some((emitted, _)) if self.session.conjecture => Ok(emitted),
            Some((_, pattern)) if self.size()?.is_none_or(|size| size > SMALL.into()) => {
                let message = format!(
                    "no pattern is proved; {} writes a program that solves small positions by the rules",
                    budget.spell(Hint::Table)
                );
                Err(pattern.offer(Error::new(ErrorKind::NoPattern, message), budget))
            }
            _ => self.by_table(&entries, ends_at_zeros),
        }
    }

    /// The parameters that are read and that a pattern would take to be positive, as no `given` line
    /// names them. With each comes whether its default is.
    fn positive_parameters(&self) -> Vec<(String, bool)> {
        let Some(RuleText { program, .. }) = &self.text else { return Vec::new() };
        let (names, open) = (self.problem.names(), self.problem.rules().file.as_ref());
        let is_assumed = |name: &String| {
            names.contains(name) && open.is_some_and(|it| it.program().least_value(name) > 0)
        };
        let assumed =
            program.params.iter().filter(|it| it.body.ty == Type::INT && is_assumed(&it.name));
        assumed
            .map(|it| (it.name.clone(), it.body.number().is_none_or(|n| *n > Int::ZERO)))
            .collect()
    }

    /// What may be worked out for each component, the simplest first.
    fn entries(&self) -> Result<Vec<Entry>> {
        let (rules, play, budget) =
            (self.problem.rules(), self.problem.planner.games.convention, self.problem.cx.budget);
        let is_one = self.problem.round.components() == Some(1);
        let refuse = |why: &str| Err(Error::input(why).at(rules.name()));
        let outcome = Entry::Outcome { is_misere: play == Convention::Misere };
        let values = match play {
            _ if rules.ruleset.nodes().is_some() || play == Convention::Loopy => {
                return refuse("no program is written for a graph, or for play with cycles");
            }
            _ if rules.has_rewards() && !is_one => {
                return refuse(
                    "a sum in which moves score or keep the turn is not emitted; read one component",
                );
            }
            _ if rules.is_lone() && !is_one => return Err(rules.has_no("sums")),
            Convention::Score => Some(Entry::Score),
            _ if rules.is_lone() => None,
            Convention::Normal if rules.is_partizan() => Some(Entry::Number),
            Convention::Normal => Some(Entry::Grundy { is_reversed: false }),
            Convention::Misere if self.is_pet && !rules.has_start() => {
                Some(Entry::Grundy { is_reversed: true })
            }
            Convention::AntiSg if self.stays_one => Some(Entry::Grundy { is_reversed: true }),
            _ => None,
        };
        let has_outcomes = is_one && !matches!(play, Convention::Score | Convention::AntiSg);
        let entries = match (&self.problem.show[..], values) {
            ([Show::Winner], _) => {
                has_outcomes.then_some(outcome).into_iter().chain(values).collect_vec()
            }
            (
                [Show::Score | Show::Value],
                Some(entry @ (Entry::Score | Entry::Grundy { is_reversed: false })),
            ) if !rules.nature.wins_at_once => vec![entry],
            _ => {
                return Err(Error::input(
                    "a program writes one thing: the winner, the score or, under normal play, the Grundy value",
                )
                .at(budget.spell(Hint::Show)));
            }
        };
        if entries.is_empty() {
            refuse(&format!(
                "no values are known that add up under {play} play; read one component"
            ))
        } else {
            Ok(entries)
        }
    }

    /// The tables whose patterns would give an entry.
    fn subjects(&self, entry: Entry) -> Vec<Subject> {
        let (rules, cx) = (self.problem.rules(), self.problem.cx);
        let subject = match entry {
            Entry::Outcome { .. } if !rules.can_draw() && !rules.has_rewards() => {
                Subject::of(rules, 0, Measure::Outcome, cx)
            }
            Entry::Score => Subject::of(rules, 0, Measure::Score, cx),
            // A formula for the values says nothing of a win at once.
            Entry::Grundy { .. } | Entry::Number if !rules.nature.wins_at_once => {
                Subject::of(rules, 0, Measure::Value, cx.under(Convention::Normal))
            }
            _ => return Vec::new(),
        };
        let has_pieces =
            matches!(entry, Entry::Grundy { is_reversed: false } | Entry::Number | Entry::Score);
        let mut all = subject.started(rules).filter(|_| has_pieces).into_iter().collect_vec();
        all.extend((!rules.forms[0].args.is_empty()).then_some(subject));
        all
    }

    /// A table's pattern, for every value of the parameters that are read.
    fn pattern(&mut self, subject: Subject) -> Result<Option<Pattern>> {
        let (names, cx) = (self.problem.names(), self.problem.cx.under(subject.play));
        let (rules, effort) =
            (self.problem.rules(), Effort { search: Search::FULL, ..Effort::BRIEF });
        let find = |planner: &mut Planner, cx: Context| match &names[..] {
            [] => Ok(search(&mut GameTables(planner, 0), subject, effort, cx)??),
            _ => cx.aside(|cx| {
                varying::find(
                    &planner.games.rules[0],
                    (subject, effort),
                    &names,
                    planner.game_with(0, cx)?,
                    cx,
                )
            }),
        };
        if !rules.is_partizan() || subject.of != Measure::Outcome {
            let may_vary = names.is_empty() || rules.is_impartial();
            return if may_vary { optional(find(&mut self.problem.planner, cx)) } else { Ok(None) };
        }
        let in_turns = self.session.in_turns(rules, cx.mover, cx.budget)?;
        self.problem.planner.seek_window(0, Measure::Outcome, cx)?;
        let has_window =
            self.problem.planner.games.caches[0].windows.get(Measure::Outcome).is_some();
        match in_turns {
            _ if has_window && names.is_empty() => optional(find(&mut self.problem.planner, cx)),
            Some(rules) => {
                let quiet = Session {
                    play: Some(cx.play),
                    set: rules.settings(),
                    notes: Notes::default(),
                    ..self.session.clone()
                };
                let found = optional(find(&mut quiet.planner(vec![rules])?, cx))?;
                Ok(found.map(|it| Pattern {
                    sentence: format!("with {} moving first, {}", cx.mover, it.sentence),
                    ..it
                }))
            }
            None => Ok(None),
        }
    }

    fn by_pattern(
        &self,
        pattern: &Pattern,
        subject: Subject,
        entry: Entry,
        ends_at_zeros: bool,
    ) -> Result<Option<Emitted>> {
        let (budget, mut remarks) = (self.problem.cx.budget, pattern.comment().to_vec());
        let source = match (&pattern.definitions, pattern.proof(), &self.text) {
            (Some(formula), ..) if subject.form == 0 => formula.to_string(),
            // Beside the rules, it has their parameters, and must have none of their names.
            (Some(formula), _, Some(text)) => {
                formula.clone().with_params(&[]).apart_from(&text.source.text)
            }
            (None, Some(proof), _) => {
                remarks.push(format!(
                    "The automaton reads {}, for numbers up to 10^18.",
                    proof.numeration
                ));
                proof.as_formula(subject.of, subject.args(self.problem.rules()).len(), budget)?
            }
            _ => return Ok(None),
        };
        let (formula, method, set) = match &self.text {
            Some(text) if subject.form > 0 => {
                let (Some(game), quiet) =
                    (text.form(subject.form).map(|form| form - 1), Notes::default())
                else {
                    return Ok(None);
                };
                let args = text.program.games[game]
                    .form
                    .args
                    .iter()
                    .map(|arg| (arg.0.to_string(), Type::INT))
                    .collect_vec();
                remarks.insert(
                    0,
                    format!(
                        "The formula is of {}, which `start` gives.",
                        text.program.games[game].form
                    ),
                );
                (
                    Formula::beside(
                        &text.source,
                        &text.set,
                        &args,
                        ("the formula", &source),
                        &quiet,
                        budget,
                    )?,
                    Some(game),
                    &text.set[..],
                )
            }
            _ => (Formula::with_lists(&source, budget)?, None, &[][..]),
        };
        let entry = match (entry, formula.function().body.ty) {
            (Entry::Outcome { .. }, Type::BOOL) => Entry::Losing,
            (Entry::Grundy { .. } | Entry::Number | Entry::Score, Type::INT) => entry,
            _ => return Ok(None),
        };
        let code = self.write(
            (formula.program(), set),
            (entry, Method::Formula(method)),
            ends_at_zeros,
            remarks,
        )?;
        Ok(Some(Emitted { code, evidence: pattern.evidence, method: pattern.method.clone() }))
    }

    fn by_table(&mut self, entries: &[Entry], ends_at_zeros: bool) -> Result<Emitted> {
        let (rules, cx) = (self.problem.rules(), self.problem.cx);
        let Some(text) = self.text.clone() else {
            return Err(Error::new(
                ErrorKind::NoPattern,
                "no pattern was found, and a table needs the game as a rule file",
            )
            .at(rules.name()));
        };
        let has_outcomes = (self.stays_one || entries.len() == 1) && cx.play != Convention::Every;
        let Some(&entry) =
            entries.iter().find(|it| has_outcomes || !matches!(it, Entry::Outcome { .. }))
        else {
            return Err(
                Error::input(format!("no table is written for {} play", cx.play)).at(rules.name())
            );
        };
        self.probe(entry)?;
        let method = "a table of the positions that play reaches";
        let mut remarks =
            vec![format!("Evidence: {} ({method}, under {} play).", Evidence::Computed, cx.play)];
        remarks.extend((entry == Entry::Number).then(|| {
            "It adds values that are multiples of 2^-30 below 2^31, and stops with an error at any other.".into()
        }));
        let program = Program::read(text.source.clone(), &Notes::default(), cx.budget)?;
        let code =
            self.write((&program, &text.set), (entry, Method::Table), ends_at_zeros, remarks)?;
        if self.size()?.is_none_or(|size| size > SMALL.into()) {
            let text = "the program solves by the rules, so its time and memory grow with the positions that play reaches";
            self.session.notes.send(Note::Reading(text.into()));
        }
        Ok(Emitted { code, evidence: Evidence::Computed, method: method.into() })
    }

    /// Refuses a table that small positions show to fail: by a cycle, or by values that are no numbers.
    fn probe(&mut self, entry: Entry) -> Result<()> {
        let (Problem { planner, cx, .. }, none) = (&mut self.problem, &[] as &[&str]);
        let small = optional(Range::parse(&planner.rules()[0], none, cx.budget))?;
        let of = if let Entry::Outcome { .. } = entry { Measure::Outcome } else { Measure::Value };
        let probe = |cx: Context| -> Result<_> {
            for component in small.iter().flat_map(Range::iter).take(PROBED) {
                let shown = planner.rules()[0].show(&component);
                let cell = planner.cell(&[(0, component)], of, cx)?;
                if entry == Entry::Number && cell.signed().is_none() {
                    return Ok(Some(format!(
                        "{shown} has the value {cell}, and a program adds only numbers"
                    )));
                }
            }
            Ok(None)
        };
        match cx.aside(|cx| cx.allowing(PROBING, probe)) {
            Ok(Some(why)) => Err(Error::input(why).at(planner.rules()[0].name())),
            Err(error) if matches!(error.kind(), ErrorKind::Cycle | ErrorKind::Interrupted) => {
                Err(error)
            }
            _ => Ok(()),
        }
    }

    /// How many positions the `given` lines leave, if they plainly bound them.
    fn size(&self) -> Result<Option<Nat>> {
        let (rules, budget) = (self.problem.rules(), self.problem.cx.budget);
        let (subject, arity) =
            (Subject::new(0, Measure::Value, Convention::Normal), rules.forms[0].args.len());
        if arity == 0 || subject.has_lists(rules) {
            return Ok(None);
        }
        Ok(Range::cube(0, arity, usize::MAX).trimmed(rules, budget)?.map(|range| range.count()))
    }

    /// Whether a round of zeros is no case, as in a batch.
    fn ends_at_zeros(&self, game: &Source) -> bool {
        let (zeros, mut answers) = ("0 ".repeat(64), 0);
        let quiet = Session {
            notes: Notes::default(),
            budget: self.session.budget.allowing(PROBING),
            ..self.session.clone()
        };
        let read = quiet.batch(
            game.clone(),
            TextReader::new("zeros", zeros.as_bytes()),
            &self.problem.judge.layout,
            &mut |_| {
                answers += 1;
                Ok(())
            },
        );
        answers == 0
            && read.is_err_and(|error| error.kind() == ErrorKind::Input)
            && !self.problem.has_count()
    }

    fn write(
        &self,
        (program, set): (&Program, &[(String, String)]),
        (entry, method): (Entry, Method),
        ends_at_zeros: bool,
        own: Vec<String>,
    ) -> Result<String> {
        let (Problem { judge, round, cx, show, .. }, rules, names) =
            (&self.problem, self.problem.rules(), self.problem.names());
        let (bound, mut program) = (program.bind_but(set, &names, cx.budget)?, program.clone());
        let is_open = |index: &usize| {
            names.contains(&program.params[*index].name)
                || !matches!(
                    bound.params[*index].body.kind,
                    Kind::Const(_) | Kind::Apply(grundy_lang::ir::Op::Below, _)
                )
                || bound.params[*index].body.walk().any(|it| matches!(it.kind, Kind::Param(_)))
        };
        let open = (0..program.params.len()).filter(is_open).collect_vec();
        for (param, known) in program
            .params
            .iter_mut()
            .zip(bound.params)
            .filter(|it| set.iter().any(|set| set.0 == it.0.name))
        {
            param.body = known.body;
        }
        program.alphabet = rules.ruleset.alphabet().into();
        let index = |name: &String| {
            program.params.iter().position(|param| param.name == *name).unwrap_or(usize::MAX)
        };
        let given = self.text.iter().flat_map(|text| {
            text.program.conditions_on_params().into_iter().chain(text.conditions(0))
        });
        let mut remarks = vec![format!(
            "A solution of {}, for input laid out as: {}",
            rules.name(),
            judge.layout.template()
        )];
        remarks.extend(own);
        remarks.extend(rules.has_sides().then(|| format!("The first player is {}.", cx.mover)));
        remarks.extend(matches!(entry, Entry::Grundy { is_reversed: true }).then(|| {
            format!(
                "Under {} play the winner is the other way round while no value is above 1.",
                cx.play
            )
        }));
        remarks.extend(given.map(|condition| format!("It is for input with {condition}.")));
        self.language.program(&Job {
            program: &program,
            open: &open,
            form: &rules.forms[0],
            round,
            parameters: &rules.parameters.iter().map(index).collect_vec(),
            ends_at_zeros,
            entry,
            method,
            first: cx.mover,
            output: if show[0] == Show::Winner {
                Output::Winner(&judge.words)
            } else {
                Output::Entry
            },
            remarks: &remarks,
        })
    }
}
