//! A match. The page holds all its moves, so a link can too; the last one is kept, to go on from.
//!
//! A move is kept by what it does, as in `#2 3 4` for leaving 3 and 4 of component 2; or else as a
//! person would type it. `#` alone is any move.

use std::cell::Cell;

use grundy::{Advice, Error, Field, Match, Report, Result, Session, ToReport, Turn, View, Winner};

use crate::request::Request;

/// How many legal moves are listed.
const MOST_MOVES: usize = 1000;

struct Played {
    /// All that it was started from.
    start: String,
    game: Match,
    history: Vec<(String, Winner, Turn)>,
    /// The last advice, which may be long to find again by its key.
    advised: Option<(String, Turn)>,
}

thread_local!(static LAST: Cell<Option<Played>> = const { Cell::new(None) });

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

/// The match after the moves with these `keys`.
fn replay(request: &Request, position: &str, keys: &[String], session: &Session) -> Result<Played> {
    let start = format!("{position} {:?}", request.game);
    let leads_here = |last: &Played| {
        let made = last.history.iter().map(|(key, ..)| key);
        last.start == start && made.eq(keys.iter().take(last.history.len()))
    };
    let mut played = match LAST.take().filter(leads_here) {
        Some(last) => last,
        None => {
            let game = session.start(request.position(position, session)?)?;
            Played { start, game, history: Vec::new(), advised: None }
        }
    };
    let Played { game, history, advised, .. } = &mut played;
    game.set_budget(session.budget.clone());
    for key in &keys[history.len()..] {
        session.budget.check()?;
        let known = advised.take().filter(|(own, _)| own == key);
        let (mover, turn) = (game.mover(), known.map_or_else(|| find(game, key), |it| Ok(it.1))?);
        game.make(&turn)?;
        history.push((key.clone(), mover, turn));
    }
    Ok(played)
}

pub fn answer(
    request: &Request,
    (position, keys, advise): (&str, &[String], bool),
    session: &Session,
    reply: &dyn Fn(Report) -> String,
) -> Result<String> {
    let mut played = replay(request, position, keys, session)?;
    let Played { game, history, advised, .. } = &mut played;
    let (winner, totals, (legal, more)) = (game.winner()?, game.totals()?, game.moves(MOST_MOVES)?);
    let (views, hidden) = game.views();
    let advice = (advise && winner.is_none()).then(|| game.advice()).transpose()?;
    *advised = advice.as_ref().map(|it| (any_key(&it.turn, &legal), it.turn.clone()));
    let advice = advice.as_ref().map(|Advice { winner, evidence, turn, lead, .. }| {
        turn.report()
            .with("key", advised.as_ref().map(|(key, _)| key))
            .with("winner", winner.name())
            .with("evidence", evidence.name())
            .with("lead", lead.as_ref())
    });
    let past = || history.iter().map(|(_, mover, turn)| turn.report().with("mover", mover.name()));
    let moves = || legal.iter().map(|turn| turn.report().with("key", key(turn)));
    let text = reply(
        Report::default()
            .with("play", game.play().name())
            .with("endings", game.has_endings() || game.can_be_won_at_once())
            .with("components", Field::list(|| views.iter().map(component)))
            .with("hidden", Field::Index(hidden))
            .with("mover", game.mover().name())
            .with("side", game.side_of(game.mover()).map(|side| side.name()))
            .with("winner", winner.map(|winner| winner.name()))
            .with("totals", totals.as_ref().map(|totals| Field::list(|| totals.iter())))
            .with("moves", Field::list(moves))
            .with("more", more)
            .with("history", Field::list(past))
            .with("advice", advice),
    );
    LAST.set(Some(played));
    Ok(text)
}
