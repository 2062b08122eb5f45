//! A match, played again from its start. So the page holds all of it, and a link can too.
//!
//! A move is kept as `#` and its place among the legal ones, or else as a person would type it.

use grundy::{Advice, Error, Field, Match, Report, Result, Session, ToReport, Turn, View};

/// How many legal moves are listed.
const MOST_MOVES: usize = 1000;

fn key(turn: &Turn, legal: &[Turn]) -> String {
    let is_it = |other: &Turn| (&other.changes, &other.reward) == (&turn.changes, &turn.reward);
    match (legal.iter().position(is_it), &turn.changes[..]) {
        (Some(index), _) => format!("#{index}"),
        (None, [change]) if change.to.is_empty() => format!("{} -> nothing", change.from),
        (None, [change]) => format!("{} -> {}", change.from, change.to.join(" ")),
        _ => turn.text.clone(),
    }
}

fn find(game: &mut Match, key: &str) -> Result<Turn> {
    let Some(index) = key.strip_prefix('#') else { return game.read(key) };
    let missing = || Error::input("a move of this match is not legal");
    let index = index.parse().ok().filter(|&index| index < MOST_MOVES).ok_or_else(missing)?;
    game.moves(index + 1)?.0.into_iter().nth(index).ok_or_else(missing)
}

fn component(view: &View) -> Report<'_> {
    Report::default()
        .with("text", &view.text)
        .with("game", view.game.as_ref())
        .with("heaps", Field::list(|| view.heaps.iter().map(|&size| Field::Index(size))))
        .with("board", view.board.as_ref())
}

pub fn replay(
    mut game: Match,
    keys: &[String],
    advise: bool,
    session: &Session,
    reply: &dyn Fn(Report) -> String,
) -> Result<String> {
    let mut history = Vec::new();
    for key in keys {
        session.budget.check()?;
        let (mover, turn) = (game.mover(), find(&mut game, key)?);
        game.make(&turn)?;
        history.push((mover, turn));
    }
    let (winner, totals, (legal, more)) = (game.winner()?, game.totals()?, game.moves(MOST_MOVES)?);
    let (views, hidden) = game.views();
    let advice = (advise && winner.is_none()).then(|| game.advice()).transpose()?;
    let advice = advice.as_ref().map(|Advice { winner, evidence, turn, lead, .. }| {
        turn.report()
            .with("key", key(turn, &legal))
            .with("winner", winner.name())
            .with("evidence", evidence.name())
            .with("lead", lead.as_ref())
    });
    let past = || history.iter().map(|(mover, turn)| turn.report().with("mover", mover.name()));
    Ok(reply(
        Report::default()
            .with("play", game.play().name())
            .with("components", Field::list(|| views.iter().map(component)))
            .with("hidden", Field::Index(hidden))
            .with("mover", game.mover().name())
            .with("side", game.side_of(game.mover()).map(|side| side.name()))
            .with("winner", winner.map(|winner| winner.name()))
            .with("totals", totals.as_ref().map(|totals| Field::list(|| totals.iter())))
            .with("moves", Field::list(|| legal.iter().map(ToReport::report)))
            .with("more", more)
            .with("history", Field::list(past))
            .with("advice", advice),
    ))
}
