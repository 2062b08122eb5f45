//! A pattern never contradicts what `solve` says, however far beyond its table.

use fastrand::Rng;
use grundy::*;
use grundy_lang::{Formula, Value};
use itertools::Itertools;

use crate::session;

const PATTERN_WORK: u64 = 120_000_000;
const SOLVE_WORK: u64 = 10_000_000;

/// Each game of the catalogue that needs no file, at several parameters.
fn games() -> Vec<String> {
    let named = |entry: &Entry| {
        let values: &[&str] = match entry.parameter.map(|parameter| parameter.name) {
            None => return vec![entry.name.into()],
            Some("A") => &["1", "2", "5", "7", "12", "50"],
            Some("S") => &["1,3,4", "2..9", "2,5,7"],
            Some("CODE") => &["0.137", "0.26", "0.333"],
            Some("RULE") => &["twins", "mock-turtles", "ruler", "up-to-5"],
            Some("M" | "K") => &["2", "3", "7"],
            Some(_) => &[],
        };
        let default = entry.parameter.and_then(|it| it.default).filter(|_| values.is_empty());
        let values = values.iter().map(|value| format!("{}:{value}", entry.name));
        values.chain(default.map(|_| entry.name.into())).collect_vec()
    };
    crate::impartial_entries().flat_map(named).collect()
}

fn limited(play: Convention, work: u64) -> Session {
    let mut session = session(Some(play));
    session.budget = session.budget.allowing(work);
    session
}

/// The name of the first form that is made of numbers, and its arity.
fn numeric_form(game: &str) -> (String, usize) {
    let (entry, given) = Entry::find(game).unwrap();
    let argument = given.or(entry.parameter.and_then(|it| it.default)).unwrap_or_default();
    let built = entry.build(&Setup::new(argument, &Notes::default(), &Budget::default())).unwrap();
    let is_numeric = |form: &Form| form.args.iter().all(|arg| arg.1 == ArgType::Number);
    let form = built.forms().into_iter().find(is_numeric).unwrap();
    (form.name.into(), form.args.len())
}

/// Holds a formula against `solve` at some numbers, and returns what a winning move leaves of them;
/// `None` if no method but a pattern reaches them.
fn agrees(game: &str, pattern: &Pattern, args: &[Nat]) -> Option<Option<Vec<Nat>>> {
    let session = limited(pattern.play, SOLVE_WORK);
    let typed = format!("{}({})", numeric_form(game).0, args.iter().join(","));
    let sum = [game, &typed, "+", "nim", "0"];
    let words = if pattern.of == Measure::Value { &sum[..] } else { &sum[..2] };
    let answer = match session.solve(session.position(words).unwrap(), &Wanted::First(1)) {
        Err(error) if error.is_over_budget() => return None,
        answer => answer.unwrap(),
    };
    let truth = match pattern.of {
        Measure::Value => Value::Int(answer.value.unwrap().0.into()),
        _ => Value::Bool(answer.winner == Winner::Second),
    };
    let formula = Formula::read(pattern.formula.as_ref().unwrap(), &Budget::default()).unwrap();
    let said = formula.at(args.iter().cloned().map(Int::from), &Budget::default()).unwrap();
    assert_eq!(said, truth, "{game} {typed} {}: {pattern:?}", pattern.play);
    let left = answer.moves.first().and_then(|turn| turn.changes[0].to.iter().exactly_one().ok());
    let numbers = left.and_then(|text| text.split(',').map(|it| it.parse().ok()).collect());
    Some(numbers.filter(|numbers: &Vec<Nat>| numbers.len() == args.len()))
}

#[test]
fn every_pattern_of_the_catalogue_agrees_with_solve_far_beyond_its_table() {
    let (mut rng, mut patterns, mut compared) = (Rng::with_seed(15), 0, 0);
    let questions = [
        (Measure::Value, Convention::Normal),
        (Measure::Outcome, Convention::Normal),
        (Measure::Outcome, Convention::Misere),
    ];
    for (game, (of, play)) in games().into_iter().cartesian_product(questions) {
        let session = limited(play, PATTERN_WORK);
        let pattern = match session.pattern(session.load(&*game).unwrap(), of) {
            Err(error) if error.is_over_budget() || error.kind() == ErrorKind::NoPattern => {
                continue;
            }
            found => found.unwrap_or_else(|error| panic!("{game}: {error}")),
        };
        if pattern.formula.as_ref().is_none_or(|formula| formula.contains(": list")) {
            continue;
        }
        patterns += 1;
        for bits in [9, 10, 12, 16, 24, 40, 60].repeat(2) {
            let arity = numeric_form(&game).1;
            let args = (0..arity).map(|_| Nat::from(rng.u64(1..1 << bits))).collect_vec();
            let Some(after) = agrees(&game, &pattern, &args) else { continue };
            compared +=
                1 + usize::from(after.and_then(|it| agrees(&game, &pattern, &it)).is_some());
        }
    }
    assert!(patterns >= 90 && compared >= 1500, "{patterns} patterns at {compared} positions");
}

#[test]
fn a_theorem_gives_its_own_formula() {
    for (slack, play) in (2..14).cartesian_product([Convention::Normal, Convention::Misere]) {
        let (session, game) = (limited(play, 5_000_000), format!("wythoff:{slack}"));
        let pattern = session.pattern(session.load(&*game).unwrap(), Measure::Outcome).unwrap();
        assert_eq!(pattern.evidence, Evidence::Theorem, "{game}");
        let (session, formula) = (crate::session(Some(play)), pattern.formula.unwrap());
        let (rules, range) = (session.load(&*game).unwrap(), ["0..42,0..300"]);
        let check = session.check(rules, &range, Measure::Outcome, &formula).unwrap();
        assert_eq!(check.counterexample, None, "{game} {play}");
    }
}

/// A heap loses if 3 divides it, until a theorem says otherwise from 2^20 on.
struct Changing;

impl Ruleset for Changing {
    fn forms(&self) -> Vec<Form> {
        vec![Form::numbers("heap", &["n"])]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let n = u64::try_from(from.number(0)).unwrap();
        let options = if n < 1 << 20 { n.saturating_sub(2)..n } else { 0..1 };
        options.into_iter().try_for_each(|to| moves.push(&[], &[Component::heap(to)]))
    }

    fn loses(&self, piece: &Component, _: Convention, _: &Budget) -> Result<Known<bool>> {
        let n = u64::try_from(piece.number(0)).unwrap();
        Basis::theorem("a change at 2^20").gives(n < 1 << 20 && n % 3 == 0)
    }
}

#[test]
fn a_guess_that_a_theorem_refutes_is_not_offered() {
    let session = limited(Convention::Normal, 30_000_000);
    let error = session.pattern(Rules::new("changing", Changing), Measure::Outcome).unwrap_err();
    assert!(error.to_string().contains("fits the table, but fails at"), "{error}");
}

#[test]
fn a_pattern_is_about_the_positions_that_are_typed() {
    let session = Session::default();
    let pattern = |game| session.pattern(session.load(game).unwrap(), Measure::Value);
    // Whoever opens wins, though the Nim heaps that follow have other values.
    let opening = pattern("new-nim").unwrap();
    assert!(opening.of == Measure::Outcome && opening.formula.unwrap().contains("heaps: list"));
    assert!(pattern("drawers").unwrap().remarks[0].starts_with("this is about item(d)"));
}
