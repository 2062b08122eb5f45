//! The library's tests, in one binary so that it is linked once.

mod batch;
mod boards;
mod catalogue;
mod claims;
mod cookbook;
mod counts;
mod cycles;
mod emitted;
mod endings;
mod formulas;
mod given;
mod induction;
mod judge;
mod large;
mod misere;
mod mistakes;
mod partizan;
mod patterns;
mod play;
mod positions;
mod proofs;
mod published;
mod released;
mod scoring;
mod variants;

use grundy::{Answer, CATALOGUE, Convention, Entry, Measure, Result, Session, Wanted, Winner};

fn impartial_entries() -> impl Iterator<Item = &'static Entry> {
    CATALOGUE.iter().filter(|entry| !entry.is_partizan())
}

fn session(play: Option<Convention>) -> Session {
    let mut session = Session::default();
    session.play = play;
    session
}

fn try_solve(text: &str, play: Option<Convention>, wanted: Wanted) -> Result<Answer> {
    let (session, words) = (session(play), text.split(' ').collect::<Vec<_>>());
    session.solve(session.position(&words)?, &wanted)
}

fn solve(text: &str) -> Answer {
    try_solve(text, None, Wanted::First(1)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn wins(text: &str, play: Convention) -> bool {
    try_solve(text, Some(play), Wanted::First(0)).unwrap().winner == Winner::First
}

fn table(game: &str, range: &str, play: Convention, measure: Measure) -> Vec<String> {
    let session = session(Some(play));
    let table = session.table(session.load(game).unwrap(), &[range], measure).unwrap();
    table.cells().map(|cell| cell.to_string()).collect()
}

fn values(game: &str, range: &str) -> Vec<String> {
    table(game, range, Convention::Normal, Measure::Value)
}

/// The least preperiod, period and saltus.
fn period(game: &str) -> [String; 3] {
    let session = Session::default();
    let found = session.pattern(session.load(game).unwrap(), Measure::Value).unwrap();
    [found.preperiod, found.period, found.saltus].map(|number| number.unwrap().to_string())
}
