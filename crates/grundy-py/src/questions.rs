//! The questions whose answers are plain reports.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use grundy::{
    CATALOGUE, Counting, Field, Language, Measure, Position, Replies, Report, Session, Show,
    TextReader, ToReport, Wanted,
};
use pyo3::prelude::*;

use crate::convert::{Record, dict};
use crate::game::Game;
use crate::tables::measure;
use crate::work::Settings;

#[pyfunction]
pub fn catalogue(py: Python<'_>) -> Record<'_> {
    let games = || CATALOGUE.iter().map(|entry| entry.report().with("example", entry.example));
    dict(py, &Report::default().with("games", Field::list(games)))
}

/// `wanted` is a kind, with the number of moves or the name of a label where it needs one. `ends`
/// has the number of components up to the end of each term.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    terms: Vec<(Game, Vec<String>)>,
    wanted: (String, usize, String),
    explains: bool,
    settings: Settings,
) -> Record<'py> {
    let wanted = match (&*wanted.0, wanted.1, wanted.2) {
        ("all", ..) => Wanted::All,
        ("count", ..) => Wanted::Count,
        ("winner", ..) => Wanted::Winner,
        ("min", _, name) => Wanted::Least(name),
        ("max", _, name) => Wanted::Greatest(name),
        (_, count, _) => Wanted::First(count),
    };
    let (answer, ends) = settings.run(py, move |work| {
        let (mut position, mut ends) = (Position::default(), Vec::new());
        for (game, words) in terms {
            let (session, rules) = game.load(work)?;
            position.add(rules, &words, &session)?;
            ends.push(position.len());
        }
        let answer = if explains { Session::explain } else { Session::solve };
        Ok((answer(&work.session, position, &wanted)?, ends))
    })?;
    dict(py, &answer.report().with("ends", Field::list(|| ends.iter().copied())))
}

#[pyfunction]
pub fn batch(
    py: Python<'_>,
    game: Game,
    text: String,
    layout: String,
    show: Vec<String>,
    settings: Settings,
) -> Record<'_> {
    let layout = crate::judge::layout(layout);
    let (by, kept) = settings.run(py, move |work| {
        let show = show.iter().map(|it| it.parse()).collect::<Result<Vec<Show>, _>>()?;
        let (input, mut kept) =
            (TextReader::new("the input", text.as_bytes()), Replies::new(&show));
        let by = game.session(work).batch_showing(
            game.source(),
            input,
            (&layout, &show),
            &mut |reply| {
                kept.push(reply);
                Ok(())
            },
        )?;
        Ok((by, kept))
    })?;
    dict(py, &kept.report(&by))
}

/// The `numbers` are the copies and the modulus.
#[pyfunction]
pub fn count(
    py: Python<'_>,
    game: Game,
    ranges: Vec<String>,
    unordered: bool,
    sum: Option<String>,
    numbers: [Option<String>; 2],
    settings: Settings,
) -> Record<'_> {
    let mut counting = Counting::default();
    (counting.unordered, counting.sum) = (unordered, sum);
    game.report(py, settings, move |session, rules| {
        let [copies, modulus] =
            numbers.map(|text| text.as_deref().map(grundy::parse_number).transpose());
        (counting.copies, counting.modulus) = (copies?, modulus?);
        session.count(rules, &ranges, &counting)
    })
}

/// The code in each language and the certificate come as a text, or as why there is none.
#[pyfunction]
pub fn pattern(
    py: Python<'_>,
    game: Game,
    outcomes: bool,
    vary: Vec<String>,
    settings: Settings,
) -> Record<'_> {
    let (found, texts) = game.ask(py, settings, move |session, rules| {
        let found = session.pattern_varying(rules, measure(outcomes), &vary)?;
        let texts = [
            ("cpp", found.emit(Language::Cpp)),
            ("python", found.emit(Language::Python)),
            ("rust", found.emit(Language::Rust)),
            ("certificate", found.certificate()),
        ];
        Ok((found, texts))
    })?;
    let texts =
        texts.map(|(name, text)| (name, text.is_ok(), text.unwrap_or_else(|why| why.to_string())));
    let all = dict(py, &found.report())?;
    all.set_item("_texts", texts).map(|()| all)
}

#[pyfunction]
pub fn check(
    py: Python<'_>,
    game: Game,
    range: Vec<String>,
    of: usize,
    expression: String,
    vary: Vec<String>,
    settings: Settings,
) -> Record<'_> {
    let of = [Measure::Value, Measure::Outcome, Measure::Score][of];
    game.report(py, settings, move |session, rules| match vary.is_empty() {
        true => session.check(rules, &range, of, &expression),
        false => session.check_varying(rules, of, &expression, &vary),
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, certificate: String, settings: Settings) -> Record<'_> {
    dict(py, &settings.run(py, move |work| work.session.verify(&certificate))?.report())
}

#[pyfunction]
pub fn kernels(
    py: Python<'_>,
    game: Game,
    file: PathBuf,
    limit: NonZeroUsize,
    settings: Settings,
) -> Record<'_> {
    dict(py, &settings.run(py, move |work| game.session(work).kernels(&file, limit))?.report())
}

#[pyfunction]
pub fn misere(py: Python<'_>, game: Game, range: Vec<String>, settings: Settings) -> Record<'_> {
    game.report(py, settings, move |session, rules| session.misere(rules, &range))
}

#[pyfunction]
pub fn quotient(py: Python<'_>, game: Game, range: Vec<String>, settings: Settings) -> Record<'_> {
    game.report(py, settings, move |session, rules| session.quotient(rules, &range))
}
