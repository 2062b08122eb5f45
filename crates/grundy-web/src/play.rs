//! A match, played again from its start. So the page holds all of it, and a link can too.
//!
//! A move is kept by what it does, as in `#2 3 4` for leaving 3 and 4 of component 2; or else as a
//! person would type it. `#` alone is any move.

use grundy::{Advice, Error, Field, Match, Report, Result, Session, ToReport, Turn, View};

/// How many legal moves are listed.
const MOST_MOVES: usize = 1000;

fn key(turn: &Turn) -> String {
    let changes = turn.changes.iter().map(|it| format!("#{} {}", it.index + 1, it.to.join(" ")));
    let reward = turn
        .reward
        .iter()
        .map(|it| format!("gains {}{}", it.gain, if it.again { " again" } else { "" }));
    changes.chain(reward).collect::<Vec<_>>().join("; ")
}

/// The key of a move that may not be among the `listed` ones.
fn any_key(turn: &Turn, listed: &[Turn]) -> String {
    match (key(turn), &turn.changes[..]) {
        (own, _) if listed.iter().any(|other| key(other) == own) => own,
        (_, [change]) => format!("{} -> {}", change.from, change.to.join(" ")),
        _ => turn.text.clone(),
    }
}

fn find(game: &mut Match, wanted: &str) -> Result<Turn> {
    if !wanted.starts_with('#') {
        return game.read(wanted);
    }
    let found =
        game.moves(MOST_MOVES)?.0.into_iter().find(|turn| wanted == "#" || key(turn) == wanted);
    found.ok_or_else(|| Error::input("a move of this match is not legal"))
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
            .with("key", any_key(turn, &legal))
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
            .with(
                "moves",
                Field::list(|| legal.iter().map(|turn| turn.report().with("key", key(turn)))),
            )
            .with("more", more)
            .with("history", Field::list(past))
            .with("advice", advice),
    ))
}
