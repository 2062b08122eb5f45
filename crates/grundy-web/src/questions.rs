//! Each question's reply. Its `report` is the JSON that the command line prints.

use grundy::{
    Approach, CATALOGUE, Cell, Error, Field, Format, Judge, Layout, Measure, Nat, Report, Result,
    Session, Table, ToReport, Wanted,
};

use crate::play;
use crate::request::{Claim, Question, Request, words};

/// More rows would hold up the page.
const MOST_ROWS: u32 = 120_000;
const MOVES_SHOWN: usize = 12;

fn of(result: &impl ToReport) -> Report<'_> {
    Report::default().with("report", result.report().with_schema())
}

pub fn answer(
    request: &Request,
    session: &Session,
    reply: &dyn Fn(Report) -> String,
) -> Result<String> {
    let (rules, measure) = (|| request.rules(session), request.measure());
    Ok(match &request.question {
        Question::Lists => reply(lists()),
        Question::About => {
            let (mut bare, source) = (session.clone(), request.source());
            // A wrong value must not take away the field in which it is typed.
            bare.set.clear();
            let rules = rules().or_else(|_| bare.load(source.clone()))?;
            let about = Report::default()
                .with("parameters", rules.parameters())
                .with("sides", rules.has_sides())
                .with("points", rules.has_points())
                .with("entry", session.entry(&source).ok().map(|(entry, _)| entry.report()));
            reply(about)
        }
        Question::Table { range } => {
            let (rules, range) = (rules()?, words(range));
            if session.rows(&rules, &range)? > MOST_ROWS.into() {
                return Err(Error::input(format!("a table here has at most {MOST_ROWS} rows")));
            }
            let table = session.table(rules, &range, measure)?;
            reply(of(&table).and(shape(&table)))
        }
        Question::Cell { position } => {
            let answer =
                session.explain(request.position(position, session)?, &Wanted::First(1))?;
            let (options, more) = session.options(rules()?, &words(position), measure)?;
            let option = |(to, cell): &(String, Cell)| {
                Report::default().with("position", to).with("value", cell.to_string())
            };
            let options = Field::list(|| options.iter().map(option));
            reply(of(&answer).with("options", options).with("more", more))
        }
        Question::Solve { position, winner_only } => {
            let position = || request.position(position, session);
            let answer = match winner_only {
                true => session.solve(position()?, &Wanted::Winner)?,
                false => session.explain(position()?, &Wanted::First(1))?,
            };
            // Further moves can be far more work than the first, and are only a bonus.
            let mut hurried = session.clone();
            (hurried.budget, hurried.notes) =
                (session.budget.allowing(1 << 26), Default::default());
            let others = || hurried.solve(position()?, &Wanted::First(MOVES_SHOWN));
            let others = (!answer.moves.is_empty()).then(others).and_then(Result::ok);
            let moves = &others.as_ref().filter(|it| !it.moves.is_empty()).unwrap_or(&answer).moves;
            let svg =
                answer.form.as_ref().and_then(|it| it.picture().ok()?.render(Format::Svg).ok());
            let svg = svg.map(|svg| String::from_utf8_lossy(&svg).into_owned());
            let moves = Field::list(|| moves.iter().map(ToReport::report));
            reply(of(&answer).with("moves", moves).with("thermograph", svg))
        }
        Question::Pattern => {
            let pattern = session.pattern(rules()?, measure)?;
            reply(of(&pattern).with("certificate", pattern.certificate().ok()))
        }
        Question::Check { of: claim, formula } => {
            let measure = match claim {
                Claim::Value => Measure::Value,
                Claim::Losing => Measure::Outcome,
                Claim::Score => Measure::Score,
            };
            reply(of(&session.check(rules()?, &words(""), measure, formula)?))
        }
        Question::Emit { layout, say, language, table } => {
            let mut judge = Judge::new(Layout::Template(layout.clone()));
            if !say[0].is_empty() {
                (judge.words, judge.show) = (say.clone(), vec![grundy::Show::Winner]);
            }
            let approach = if *table { Approach::Table } else { Approach::Best };
            reply(of(&session.emit(request.source(), &judge, language.parse()?, approach)?))
        }
        Question::Play { position, moves, advise } => {
            play::answer(request, (position, moves, *advise), session, reply)?
        }
    })
}

/// The catalogue, and the built-in functions.
fn lists<'a>() -> Report<'a> {
    let games = || CATALOGUE.iter().map(|entry| entry.report().with("example", entry.example));
    let function = |(name, args): (&str, &[&str])| {
        Report::default().with("name", name).with("arguments", args.join(", "))
    };
    let functions = Field::list(move || grundy_lang::ir::built_ins().map(function));
    Report::default().with("games", Field::list(games)).with("functions", functions)
}

/// What a picture of a table needs: its axes, and a letter for who wins each cell.
fn shape(table: &Table) -> Report<'_> {
    let letter = |cell| match cell {
        Cell::Value(value) => (if value == Nat::ZERO { "P" } else { "N" }).into(),
        Cell::Score(lead) => ["P", "D", "N"][(lead.cmp(&0.into()) as i8 + 1) as usize].into(),
        Cell::Form(value) => value.outcome().to_string(),
        Cell::Infinite(options) => (if options.contains(&Nat::ZERO) { "N" } else { "D" }).into(),
        Cell::Wins => "N".into(),
        other => other.to_string(),
    };
    let axes = Field::list(|| {
        let ends = |span: std::ops::RangeInclusive<Nat>| {
            Report::default().with("low", span.start()).with("high", span.end())
        };
        table.spans().into_iter().map(ends)
    });
    let outcomes: String = table.cells().map(letter).collect();
    Report::default()
        .with("measure", table.measure().name())
        .with("axes", axes)
        .with("outcomes", outcomes)
}
