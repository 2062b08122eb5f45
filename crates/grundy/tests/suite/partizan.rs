//! Partizan games through every question, against plain play.

use std::collections::HashMap;

use fastrand::Rng;
use grundy::{
    Answer, Convention, Counting, Evaluator, Evidence, Layout, Measure, OutcomeClass, Position,
    Session, Side, Source, TextReader, Value, Wanted, Winner,
};
use itertools::Itertools;

use crate::{session, solve, table, try_solve, values};

/// Whose a move is, how much it takes, and into how many parts it may split the rest.
#[derive(Clone)]
struct Heaps(Vec<(Option<Side>, u32, bool)>);

/// Heaps of the game, a Nim heap, and the mover.
type State = (Vec<u32>, u32, Side);

impl Heaps {
    fn random(rng: &mut Rng, splits: bool) -> Self {
        let owners = [Some(Side::Left), Some(Side::Right), None, Some(Side::BOTH[rng.usize(..2)])];
        Self(
            owners[..rng.usize(2..=4)]
                .iter()
                .map(|&side| (side, rng.u32(1..5), splits && rng.bool()))
                .collect(),
        )
    }

    fn source(&self) -> Source {
        let line = |&(side, take, splits): &(Option<Side>, u32, bool)| {
            let result = if splits {
                format!("heap(a) + heap(n - {take} - a) for a in 0..n")
            } else {
                format!("heap(n - {take})")
            };
            format!("{} move {result}", side.map_or("", Side::name)).trim().to_owned()
        };
        Source::Text(self.0.iter().map(line).join("\n"))
    }

    fn options(&self, (heaps, nim, mover): &State) -> Vec<State> {
        let mut all = (0..*nim).map(|less| (heaps.clone(), less, mover.other())).collect_vec();
        for (at, &(side, take, splits)) in (0..heaps.len()).cartesian_product(&self.0) {
            let Some(rest) = heaps[at].checked_sub(take).filter(|_| side != Some(mover.other()))
            else {
                continue;
            };
            for part in 0..=if splits { rest / 2 } else { 0 } {
                let after = [&heaps[..at], &heaps[at + 1..], &[part, rest - part]].concat();
                all.push((
                    after.into_iter().filter(|&it| it > 0).sorted().collect(),
                    *nim,
                    mover.other(),
                ));
            }
        }
        all
    }

    fn wins(&self, state: &State, misere: bool, known: &mut HashMap<State, bool>) -> bool {
        if let Some(&wins) = known.get(state) {
            return wins;
        }
        let options = self.options(state);
        let wins =
            options.is_empty() && misere || options.iter().any(|it| !self.wins(it, misere, known));
        known.insert(state.clone(), wins);
        wins
    }

    fn class(
        &self,
        heaps: &[u32],
        nim: u32,
        misere: bool,
        known: &mut HashMap<State, bool>,
    ) -> OutcomeClass {
        OutcomeClass::of(
            Side::BOTH.map(|side| self.wins(&(heaps.into(), nim, side), misere, known)),
        )
    }

    fn position(&self, heaps: &[u32], nim: u32, session: &Session) -> Position {
        let mut position = Position::default();
        position
            .add(
                session.load(self.source()).unwrap(),
                &heaps.iter().map(u32::to_string).collect_vec(),
                session,
            )
            .unwrap();
        if nim > 0 {
            position.add(session.load("nim").unwrap(), &[nim.to_string()], session).unwrap();
        }
        position
    }
}

fn value(text: &str) -> Value {
    Session::default().value(text).unwrap().value
}

fn form(answer: &Answer) -> &Value {
    &answer.form.as_ref().unwrap().value
}

fn game(name: &str) -> String {
    format!("{}/../../games/{name}.game", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn mixed_sums_have_the_winner_and_the_moves_of_plain_play() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        let (rules, mut known, mut session) =
            (Heaps::random(&mut rng, round % 2 == 0), HashMap::new(), session(None));
        session.evaluator =
            [Evaluator::Fastest, Evaluator::Interpreter, Evaluator::Interpreter][round % 3];
        for _ in 0..3 {
            let heaps = (0..rng.usize(1..3)).map(|_| rng.u32(1..9)).sorted().dedup().collect_vec();
            let nim = [0, 0, 1, 3, 9][rng.usize(..5)];
            session.first = Side::BOTH[rng.usize(..2)];
            let class = rules.class(&heaps, nim, false, &mut known);
            let ask =
                |wanted| session.solve(rules.position(&heaps, nim, &session), &wanted).unwrap();
            let (all, bare) = (ask(Wanted::All), ask(Wanted::Winner));
            assert_eq!(
                [all.outcome, bare.outcome],
                [Some(class); 2],
                "{:?} {heaps:?} {nim}",
                rules.source()
            );
            assert_eq!([all.winner, bare.winner], [class.winner(session.first); 2]);
            let left_by = |turn: &grundy::Turn| {
                let (change, mut after) = (&turn.changes[0], heaps.clone());
                let to = change.to.iter().map(|part| part.parse::<u32>().unwrap());
                if change.index == heaps.len() {
                    return (after, to.sum(), session.first.other());
                }
                after.splice(change.index..=change.index, to.filter(|&it| it > 0));
                (after.into_iter().sorted().collect(), nim, session.first.other())
            };
            let options = rules.options(&(heaps.clone(), nim, session.first));
            let winning = options.into_iter().filter(|it| !rules.wins(it, false, &mut known));
            assert_eq!(
                all.moves.iter().map(left_by).sorted().dedup().collect_vec(),
                winning.sorted().dedup().collect_vec()
            );
        }
    }
}

#[test]
fn tables_counts_and_batches_agree_with_plain_play() {
    let mut rng = Rng::with_seed(2);
    for round in 0..24 {
        let (rules, misere, mut known) =
            (Heaps::random(&mut rng, round % 2 == 0), round % 3 == 0, HashMap::new());
        let mut session = session(misere.then_some(Convention::Misere));
        let load = |session: &Session| session.load(rules.source()).unwrap();
        let classes = (0..10).map(|heap| rules.class(&[heap], 0, misere, &mut known)).collect_vec();
        let cells = session.table(load(&session), &["0..9"], Measure::Outcome).unwrap();
        assert_eq!(cells.cells().join(""), classes.iter().join(""), "{:?}", rules.source());

        session.first = Side::Right;
        let mut winners = Vec::new();
        let input = TextReader::new("input", "3\n7\n9\n".as_bytes());
        session
            .batch(rules.source(), input, &Layout::Lines, &mut |winner| {
                winners.push(winner);
                Ok(())
            })
            .unwrap();
        assert_eq!(winners, [3, 7, 9].map(|heap| classes[heap].winner(Side::Right)));
        if !misere {
            let count =
                session.count(load(&session), &["1..5", "2..6"], &Counting::default()).unwrap();
            let pairs = (1..6)
                .cartesian_product(2..7)
                .map(|(a, b)| rules.class(&[a, b], 0, false, &mut known))
                .counts();
            for (class, count) in count.outcomes {
                assert_eq!(count, pairs.get(&class).copied().unwrap_or(0).into());
            }
        }
    }
}

#[test]
fn periods_answer_far_heaps_as_a_long_table_does() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..12 {
        let (rules, session) = (Heaps::random(&mut rng, false), session(None));
        let load = || session.load(rules.source()).unwrap();
        let pattern = session.pattern(load(), Measure::Outcome).unwrap();
        let period = u64::try_from(pattern.period.unwrap()).unwrap();
        let (mut known, far) = (HashMap::new(), 10u64.pow(18));
        let near = (0..=150 + (far - 150) % period)
            .map(|heap| rules.class(&[heap as u32], 0, false, &mut known))
            .last();
        let mut position = Position::default();
        position.add(load(), &[far.to_string()], &session).unwrap();
        let answer = session.solve(position, &Wanted::Winner).unwrap();
        assert_eq!(
            (answer.outcome, answer.evidence, pattern.evidence),
            (near, Evidence::Proved, Evidence::Proved)
        );
    }
    let far = solve("subtract:1/2 10^18+1 + nim 1");
    assert_eq!((form(&far), far.evidence), (&value("{1*|*}"), Evidence::Proved));
    let session = session(None);
    let count = session
        .count(session.load("subtract:1/2").unwrap(), &["1..3*10^18"], &Counting::default())
        .unwrap();
    assert_eq!(
        count.outcomes.iter().map(|it| it.1.to_string().len()).collect_vec(),
        [19, 1, 19, 19]
    );
}

#[test]
fn formulas_are_proved_only_where_they_hold() {
    let mut session = session(None);
    let check = |session: &Session, rules: &str, of, formula: &str| {
        let check = session
            .check(session.load(Source::Text(rules.into())).unwrap(), &[] as &[&str], of, formula)
            .unwrap();
        (check.counterexample.is_none(), check.evidence)
    };
    let steps = "game steps(a, b):\n left move steps(a - 1, b)\n right move steps(a, b - 2)";
    assert_eq!(check(&session, steps, Measure::Value, "a - b / 2"), (true, Evidence::Proved));
    for wrong in [
        "a - b / 2 + (if a > 10**9 then 1 else 0)",
        "if a > 10**9 then a - 1 - b / 2 else a - b / 2",
    ] {
        assert_ne!(check(&session, steps, Measure::Value, wrong), (true, Evidence::Proved));
    }
    let thirds = "left move heap(n - 1)\nright move heap(n - 2)";
    assert_eq!(
        check(&session, thirds, Measure::Value, r#"["0", "1", "{1|0}"][n % 3]"#),
        (true, Evidence::Proved)
    );
    assert!(!check(&session, thirds, Measure::Value, r#"["0", "1", "*"][n % 3]"#).0);
    let far_wrong = check(&session, thirds, Measure::Outcome, "n % 3 == 0 or n == 10**9");
    assert_ne!(far_wrong, (true, Evidence::Proved));
    let halves = "left move heap(n - k) for k in 1..n / 2\nright move heap(n - 1)";
    session.first = Side::Right;
    assert_eq!(check(&session, halves, Measure::Outcome, "n == 0"), (true, Evidence::Proved));
}

#[test]
fn rule_files_agree_with_the_catalogue_and_their_comments() {
    for (file, name, range) in [
        ("cutcake", "cutcake", "1..24,1..24"),
        ("maundy-cake", "maundy-cake", "1..40,1..40"),
        ("left-right", "subtract:1,3/2,3", "0..12"),
    ] {
        assert_eq!(values(&game(file), range), values(name, range));
    }
    for strip in
        (0..6).map(|_| "TF_".chars()).multi_cartesian_product().step_by(7).map(String::from_iter)
    {
        assert_eq!(
            form(&solve(&format!("{} \"{strip}\"", game("toads")))),
            form(&solve(&format!("toads {strip}"))),
            "{strip}"
        );
    }
    for (file, position, expected) in [
        ("maundy-cake", "1000,999", "6"),
        ("toads", "TT__FF", "*"),
        ("toppling", "BRRBRRB", "Tiny(1/2)"),
    ] {
        assert_eq!(form(&solve(&format!("{} {position}", game(file)))), &value(expected));
    }
}

#[test]
fn numbers_of_any_size_stay_exact() {
    let session = session(None);
    let rules = "left move 10**6 * heap(n - 1) if n % 9 > 0\nright move heap(n - 1) + heap(0) if n % 9 == 0";
    let tables = [Evaluator::Native, Evaluator::Interpreter].map(|evaluator| {
        let mut session = session.clone();
        session.evaluator = evaluator;
        session
            .table(session.load(Source::Text(rules.into())).unwrap(), &["0..20"], Measure::Value)
            .unwrap()
            .cells()
            .collect_vec()
    });
    assert_eq!(tables[0], tables[1]);
    assert_eq!(tables[0][4].to_string(), "1000001000001000001");
}

#[test]
fn a_vast_nim_heap_is_a_remote_star() {
    let answer = solve("value Tiny(1) + nim 10^18");
    assert_eq!((answer.outcome, answer.form.is_none()), (Some(OutcomeClass::N), true));
    assert_eq!(answer.moves[0].changes[0].to, ["0"]);
    assert_eq!(form(&solve("value ^ + nim 10^18")), &value("^*1000000000000000000"));
}

#[test]
fn the_computer_wins_a_won_match() {
    for (position, first) in [
        ("domineering 3x4", Side::Right),
        ("subtract:1,3/2,3 9 + nim 2", Side::Left),
        ("toads TT_F_F", Side::Left),
    ] {
        let mut session = session(None);
        session.first = first;
        let mut game =
            session.start(session.position(&position.split(' ').collect_vec()).unwrap()).unwrap();
        let expected = game.advice().unwrap().winner;
        while game.winner().unwrap().is_none() {
            let turn = game.advice().unwrap().turn;
            let typed = game.read(&turn.text).unwrap();
            game.make(&typed).unwrap();
        }
        assert_eq!(game.winner().unwrap(), Some(expected));
    }
}

#[test]
fn a_lone_component_may_end_the_game() {
    let session = session(None);
    let rules = "wins if n == 7\nloses if n == 3\nleft move heap(n - 1)\nright move heap(n - 2)";
    let table = session
        .table(session.load(Source::Text(rules.into())).unwrap(), &["0..8"], Measure::Value)
        .unwrap();
    assert_eq!(table.cells().join(""), "PLNPLNPNR");
}

#[test]
fn what_has_no_theory_is_refused_with_the_reason() {
    for (position, play, reason) in [
        ("toads T_F T_F", Convention::Misere, "lone component"),
        ("toads T_F", Convention::Every, "different moves"),
        ("toads T_F + nim 1", Convention::AntiSg, "different moves"),
        ("toads T_F", Convention::Loopy, "no canonical form"),
    ] {
        let error = try_solve(position, Some(play), Wanted::First(1)).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    let session = session(None);
    let cycle = || {
        session
            .load(Source::Text("left move heap(1 - n)\nright move heap(1 - n) if n < 9".into()))
            .unwrap()
    };
    let error = session.table(cycle(), &["0..1"], Measure::Value).err().unwrap().to_string();
    assert!(
        error.contains("heap(1) -> heap(0) -> heap(1)") && error.contains("not supported"),
        "{error}"
    );
    assert!(
        session.misere(cycle(), &["0..1"]).is_err()
            && session.quotient(cycle(), &["0..1"]).is_err()
    );
    assert_eq!(
        table("subtract:1/1", "0..3", Convention::Misere, Measure::Value),
        ["N", "P", "N", "P"]
    );
    assert_eq!(solve("subtract:1/ 5 5").winner, Winner::First);
}

#[test]
fn a_start_that_is_a_sum_is_not_played_in_turns_of_its_own() {
    let session = grundy::Session::default();
    let rules = || {
        session
            .load(grundy::Source::Text(
                "start(n) = 2 * g(n)\ngame g(n):\n left move g(n - 1)".into(),
            ))
            .unwrap()
    };
    let check = |formula| {
        session.check(rules(), &[] as &[&str], grundy::Measure::Outcome, formula).unwrap()
    };
    assert_eq!(check("n == 0").counterexample, None);
    assert_eq!(check("true").counterexample.unwrap().position, "1");
}

#[test]
fn a_lone_component_may_split_under_misere_play() {
    let misere =
        |text| crate::try_solve(text, Some(grundy::Convention::Misere), grundy::Wanted::First(1));
    assert_eq!(misere("cutcake 2,4").unwrap().moves.len(), 1);
    assert!(misere("cutcake 2,4 2,2").is_err());
}
