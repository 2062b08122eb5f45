//! The engine's tests, in one binary so that it is linked once.

mod endless;
mod errors;
mod expressions;
mod large;
mod outcomes;
mod random;
mod rewriting;
mod shapes;

use std::sync::{Arc, Mutex};

use grundy_core::{Arg, Budget, Component, Result, Ruleset};
use grundy_engine::{Evaluator, RuleFile};
use grundy_input::{Note, Notes};
use grundy_lang::Source;
use grundy_partizan::AnyGame;

fn with_game<T>(
    text: &str,
    evaluator: Evaluator,
    ask: impl FnOnce(&mut dyn Ruleset) -> Result<T>,
) -> (Result<T>, String) {
    with_any_game(text, evaluator, |game| ask(&mut **game))
}

/// What `ask` makes of a game, and the notes sent by the time it is dropped.
fn with_any_game<T>(
    text: &str,
    evaluator: Evaluator,
    ask: impl FnOnce(&mut AnyGame) -> Result<T>,
) -> (Result<T>, String) {
    let said = Arc::new(Mutex::new(String::new()));
    let ear = said.clone();
    let notes = Notes::to(move |note| {
        let (Note::Warning(text) | Note::Detail(text)) = note else { return };
        *ear.lock().unwrap() += &(text + "\n");
    });
    let budget = Budget::default();
    let file = RuleFile::read(Source::body("f", text), &notes, &budget);
    let result = file
        .and_then(|file| ask(&mut file.game(&[], evaluator, grundy_games::ruleset, &budget)?));
    let said = said.lock().unwrap().clone();
    (result, said)
}

fn numbers(args: &[u64]) -> Component {
    Component::new(0, args.iter().map(|&arg| Arg::Number(arg.into())))
}

/// The value of a position, or `None` where the mover wins at once.
fn value(game: &dyn Ruleset, position: &Component) -> Result<Option<u64>> {
    let known = game.value(position, &Budget::default())?;
    Ok(known.map(|(value, _)| value.try_into().unwrap()))
}
