//! The report of each question. Released keys keep their names and meanings.

use grundy_core::{Convention, Evidence, Label, Side, Winner};
use grundy_games::Entry;
use grundy_partizan::OutcomeClass;

use crate::questions::value::CALCULATED;
use crate::report::{Field, Report, ToReport};
use crate::{
    Answer, Cell, Change, Check, Count, Counterexample, Emitted, Justification, Kernels, Measure,
    MisereQuotient, MisereRow, MisereTable, Pattern, Reply, Show, Summary, Table, TestFile, Tests,
    Turn, Valuation, Verified,
};

/// `name: value` pairs as a report. A pair that ends in `=> condition` is in the JSON only then.
macro_rules! report {
    ($($name:ident: $value:expr $(=> $is_listed:expr)?),* $(,)?) => {
        Report::default()$(.with_if(true $(&& $is_listed)?, stringify!($name), $value))*
    };
}

fn evidence<'a>(evidence: Evidence, method: &str) -> Report<'a> {
    report! { evidence: evidence.name(), method: method }
}

fn settings(all: &[(String, String)]) -> Report<'_> {
    all.iter().fold(Report::default(), |report, (name, value)| report.with(name, value))
}

fn each<T: ToReport>(items: &[T]) -> Field<'_> {
    Field::list(|| items.iter().map(T::report))
}

impl<'a> Report<'a> {
    /// The report of a batch, whose winners the caller has kept.
    pub fn of_batch(by: &Justification, winners: &'a [Winner]) -> Self {
        let winners = Field::list(|| winners.iter().map(|winner| winner.name()));
        report! { evidence: by.evidence().name(), method: by.method() => false, winners: winners }
    }
}

/// The replies of a batch, kept for its report.
#[derive(Default)]
pub struct Replies {
    winners: Vec<Winner>,
    /// Empty where the winner is all that is said.
    whole: Vec<Reply>,
    has_moves: bool,
}

impl Replies {
    /// None yet, of a batch that is to `show` these.
    pub fn new(show: &[Show]) -> Self {
        Self { has_moves: show.contains(&Show::Move), ..Self::default() }
    }

    /// Keeps one more.
    pub fn push(&mut self, reply: &Reply) {
        self.winners.push(reply.winner);
        self.whole.extend((self.has_moves || *reply != reply.winner.into()).then(|| reply.clone()));
    }

    /// The report, with a list for each thing that was shown.
    pub fn report(&self, by: &Justification) -> Report<'_> {
        let column = |field: fn(&Reply) -> Field| Field::list(move || self.whole.iter().map(field));
        let has = |is_there: fn(&Reply) -> bool| self.whole.first().is_some_and(is_there);
        Report::of_batch(by, &self.winners).and(report! {
            values: column(|it| it.value.as_ref().map(entry).into()) => has(|it| it.value.is_some()),
            moves: column(|it| it.turn.as_ref().map(Turn::report).into()) => self.has_moves,
            scores: column(|it| it.score.as_ref().into()) => has(|it| it.score.is_some()),
            outcomes: column(|it| it.outcome.as_ref().map(entry).into()) => has(|it| it.outcome.is_some()),
        })
    }
}

/// A cell, which is null where there is no finite value.
fn entry<'a>(cell: &Cell) -> Field<'a> {
    match cell {
        Cell::Wins | Cell::Infinite(_) => Field::Null,
        Cell::Value(value) => value.into(),
        Cell::Score(lead) => lead.into(),
        Cell::Form(value) => value.into(),
        _ => cell.to_string().into(),
    }
}

impl ToReport for Justification {
    fn report(&self) -> Report<'_> {
        evidence(self.evidence(), &self.method())
    }
}

impl ToReport for Entry {
    fn report(&self) -> Report<'_> {
        report! {
            name: self.name,
            usage: self.usage(),
            aliases: Field::list(|| self.aliases().iter().copied()),
            component: self.component,
            rules: self.rules,
            theory: self.theory,
        }
    }
}

fn measures<'a>(form: Option<&Valuation>) -> Report<'a> {
    let (text, graph) = (form.map(|it| it.value.to_string()), form.map(|it| &it.thermograph));
    let is_cut_short = text.as_ref().is_some_and(|text| text.ends_with("..."));
    report! {
        value: form.map(|it| &it.value),
        cut_short: is_cut_short => is_cut_short,
        left_stop: graph.map(|it| it.stop(Side::Left).to_string()),
        right_stop: graph.map(|it| it.stop(Side::Right).to_string()),
        mean: graph.map(|it| it.mean().to_string()),
        temperature: graph.map(|it| it.temperature().to_string()),
        atomic_weight: form.and_then(|it| it.atomic_weight.as_ref()),
    }
}

impl ToReport for Valuation {
    fn report(&self) -> Report<'_> {
        let outcome = report! { outcome: self.value.outcome().name() };
        outcome.and(measures(Some(self))).and(evidence(CALCULATED.evidence, CALCULATED.method))
    }
}

impl ToReport for Answer {
    fn report(&self) -> Report<'_> {
        let total = |player: usize| self.line.as_ref().map(|line| &line.totals[player]);
        let value = match (self.first, &self.form) {
            (first, _) if self.play == Convention::Score => report! {
                value: Field::Null,
                first: first.map(Side::name) => first.is_some(),
                score: self.score.as_ref(),
                first_total: total(0),
                second_total: total(1),
                line: self.line.as_ref().map(|line| each(&line.turns)),
            },
            (None, _) => report! { value: self.value.as_ref().map(|value| &value.0) },
            (Some(first), form) => {
                report! { first: first.name(), outcome: self.outcome.map(OutcomeClass::name) }
                    .and(measures(form.as_ref()))
            }
        };
        report! { play: self.play.name(), winner: self.winner.name() }
            .and(value)
            .and(evidence(self.evidence, &self.method))
            .and(report! {
                moves: each(&self.moves),
                infinite: self.infinite.as_deref() => self.infinite.is_some(),
                length: self.length => self.length.is_some(),
                explanation: &self.explanation[..] => !self.explanation.is_empty(),
                lacks_moves: self.lacks_moves => self.lacks_moves,
                move_count: self.move_count.as_ref() => self.move_count.is_some(),
            })
    }
}

impl ToReport for Turn {
    fn report(&self) -> Report<'_> {
        let with = self.with.iter().fold(Report::default(), |all, (name, label)| match label {
            Label::Number(number) => all.with(name, number),
            other => all.with(name, other.to_string()),
        });
        let (changes, picture) = (each(&self.changes), self.picture.as_ref());
        let (gain, again) = self.reward.as_ref().map(|it| (&it.gain, it.again)).unzip();
        report! {
            text: &self.text,
            with: with,
            changes: changes,
            picture: picture => false,
            gain: gain => gain.is_some(),
            again: again => again.is_some(),
        }
    }
}

impl ToReport for Change {
    fn report(&self) -> Report<'_> {
        report! { index: Field::Index(self.index), from: &self.from, to: &self.to[..] }
    }
}

impl ToReport for Table {
    fn report(&self) -> Report<'_> {
        let row = |(position, cell): (String, Cell)| match cell {
            Cell::Infinite(options) => {
                let options =
                    Field::list(move || options.clone().into_iter().map(|it| Field::from(&it)));
                report! { position: position, value: Field::Null, infinite: options }
            }
            Cell::Form(_) => report! { position: position, value: cell.to_string() },
            _ => report! { position: position, value: entry(&cell) },
        };
        let rows = Field::list(move || self.positions().zip(self.cells()).map(row));
        self.justification().report().with("rows", rows)
    }
}

impl ToReport for Summary {
    fn report(&self) -> Report<'_> {
        let of_values = self.measure == Measure::Value;
        let space = self.sparse_space.map(|space| {
            report! {
                rare: space.rare,
                last_rare: space.last_rare,
                mask: u64::from(space.mask),
                mask_flips: space.flips_even.map(|even| if even { "even" } else { "odd" }),
            }
        });
        self.justification
            .report()
            .and(report! {
                count: self.count,
                max: of_values.then_some(&self.max),
                argmax: of_values.then_some(&self.argmax),
                zeros: self.zeros,
                sum: of_values.then_some(&self.sum),
                infinite: self.endless => self.endless > 0 && of_values,
                draws: self.endless => self.endless > 0 && !of_values,
            })
            .and(space.unwrap_or_default())
    }
}

impl ToReport for Count {
    fn report(&self) -> Report<'_> {
        let counts = report! { losing: &self.losing, total: &self.total };
        let outcomes = self
            .outcomes
            .iter()
            .fold(Report::default(), |all, (class, count)| all.with(class.name(), count));
        counts.and(self.justification.report()).and(report! {
            sum: self.sum.as_ref() => self.sum.is_some(),
            outcomes: outcomes => !self.outcomes.is_empty(),
        })
    }
}

impl ToReport for Pattern {
    fn report(&self) -> Report<'_> {
        report! { of: self.of.name(), play: self.play.name() => false, kind: self.kind }
            .and(evidence(self.evidence, &self.method))
            .and(report! {
                checked_to: self.checked_to,
                formula: self.formula.as_ref(),
                preperiod: self.preperiod.as_ref(),
                period: self.period.as_ref(),
                saltus: self.saltus.as_ref(),
                sentence: &self.sentence,
                remarks: &self.remarks[..],
                varied: &self.varied[..],
                given: &self.given[..] => !self.given.is_empty(),
            })
    }
}

impl ToReport for Check {
    fn report(&self) -> Report<'_> {
        report! { holds: self.counterexample.is_none() }
            .and(evidence(self.evidence, &self.method))
            .and(report! {
                checked: self.checked,
                obstacle: self.obstacle.as_ref(),
                counterexample: self.counterexample.as_ref().map(ToReport::report),
                given: &self.given[..] => !self.given.is_empty(),
                varied: &self.varied[..] => !self.varied.is_empty(),
            })
    }
}

impl ToReport for Counterexample {
    fn report(&self) -> Report<'_> {
        let option =
            |(to, cell): &(String, Cell)| report! { position: to, value: cell.to_string() };
        let options = Field::list(move || self.options.iter().map(option));
        report! {
            position: &self.position,
            expected: &self.expected,
            got: &self.got,
            options: options,
            parameters: settings(&self.parameters) => !self.parameters.is_empty(),
            input: self.input.as_ref() => self.input.is_some(),
        }
    }
}

impl ToReport for Emitted {
    fn report(&self) -> Report<'_> {
        evidence(self.evidence, &self.method).with("code", &self.code)
    }
}

impl ToReport for Tests {
    fn report(&self) -> Report<'_> {
        let [first, second, draws] = self.winners;
        self.justification.report().and(report! {
            files: each(&self.files),
            first_wins: first,
            second_wins: second,
            draws: draws,
        })
    }
}

impl ToReport for TestFile {
    fn report(&self) -> Report<'_> {
        report! { cases: self.cases, input: &self.input => false, answers: &self.answers => false }
    }
}

impl ToReport for Verified {
    fn report(&self) -> Report<'_> {
        let parameters = settings(&self.parameters);
        let (formula, reason) = (self.formula.as_ref(), self.rejection.as_ref());
        report! { valid: reason.is_none(), claim: &self.claim, formula: formula, reason: reason, parameters: parameters => !self.parameters.is_empty() }
    }
}

impl ToReport for Kernels {
    fn report(&self) -> Report<'_> {
        let kernels = || self.iter().map(|nodes| Field::list(move || nodes.clone().into_iter()));
        let evidence = self.justification().evidence().name();
        report! { evidence: evidence, kernels: Field::list(kernels), complete: self.is_complete() }
    }
}

impl ToReport for MisereTable {
    fn report(&self) -> Report<'_> {
        let failure =
            |(at, winner): &(String, Winner)| report! { position: at, winner: winner.name() };
        self.justification.report().and(report! {
            rows: each(&self.rows),
            complete: self.stopped.is_none(),
            stopped: self.stopped.as_ref().map(ToString::to_string) => false,
            sj_failure: self.sj_failure.as_ref().map(failure),
        })
    }
}

impl ToReport for MisereRow {
    fn report(&self) -> Report<'_> {
        report! {
            position: &self.position,
            value: self.value(),
            misere_value: self.misere_value(),
            genus: self.genus.to_string(),
            exponents: self.genus.exponents(),
            tame: self.is_tame,
            pet: self.is_pet,
        }
    }
}

impl ToReport for MisereQuotient {
    fn report(&self) -> Report<'_> {
        let relations = || {
            self.presentation.relations.iter().map(|(a, b)| Field::list(move || [a, b].into_iter()))
        };
        let pretending =
            || self.pretending.iter().map(|(at, word)| report! { position: at, element: word });
        let growth =
            || self.growth.iter().map(|it| report! { position: &it.0, order: it.1, p_size: it.2 });
        self.justification.report().and(report! {
            order: self.presentation.elements.len(),
            p_size: self.p_portion.len(),
            period: self.periodic.map(|(_, period)| period),
            preperiod: self.periodic.map(|(preperiod, _)| preperiod),
            complete: self.is_complete,
            stopped: self.stopped.as_ref().map(ToString::to_string) => false,
            generators: &self.presentation.generators[..],
            relations: Field::list(relations),
            elements: &self.presentation.elements[..],
            p_portion: &self.p_portion[..],
            pretending: Field::list(pretending),
            growth: Field::list(growth),
        })
    }
}
