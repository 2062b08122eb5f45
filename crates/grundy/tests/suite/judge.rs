//! Generated tests, stress tests, and counts of many copies.

use grundy::{
    Check, Convention, Counting, Judge, Layout, Nat, Sampling, Session, Source, Tests, TextReader,
};

use crate::{session, values};

fn judge(template: &str) -> Judge {
    Judge::new(Layout::Template(template.into()))
}

fn tests(game: &str, range: &str, template: &str) -> Tests {
    Session::default().tests(game, &[range], &judge(template), &Sampling::default()).unwrap()
}

/// A solution, from whether it takes the mover to win some numbers. Its layout is one of four.
fn solution(template: &str, wins: &dyn Fn(&[u64]) -> bool, input: &str) -> String {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    let cases = if template.starts_with('{') { numbers.next().unwrap() } else { 1 };
    let case = |_| {
        let count = if template.contains('[') { numbers.next().unwrap() } else { 2 };
        if wins(&numbers.by_ref().take(count as usize).collect::<Vec<_>>()) {
            "first\n"
        } else {
            "second\n"
        }
    };
    (0..cases).map(case).collect()
}

fn xor(heaps: &[u64], value: impl Fn(u64) -> u64) -> u64 {
    heaps.iter().fold(0, |all, &heap| all ^ value(heap))
}

fn in_doubles(pair: &[u64]) -> bool {
    let (low, high) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
    ((high - low) as f64 * (1.0 + 5f64.sqrt()) / 2.0) as u64 != low
}

#[test]
fn default_tests_catch_the_usual_mistakes_and_pass_right_solutions() {
    let kayles: Vec<u64> = values("kayles", "0..83").iter().map(|it| it.parse().unwrap()).collect();
    let periodic = |heap: u64| kayles[72 + (heap % 12) as usize];
    let from = |start: u64| {
        let (kayles, periodic) = (&kayles, &periodic);
        move |heaps: &[u64]| {
            xor(heaps, |heap| if heap < start { kayles[heap as usize] } else { periodic(heap) })
                != 0
        }
    };
    let exact = |pair: &[u64]| {
        let (low, gap) = (u128::from(pair[0].min(pair[1])), u128::from(pair[0].abs_diff(pair[1])));
        (gap + (5 * gap * gap).isqrt()) / 2 != low
    };
    let nim = |heaps: &[u64]| xor(heaps, |heap| heap) != 0;
    type Wins<'a> = &'a dyn Fn(&[u64]) -> bool;
    let problems: [(&str, &str, &str, Wins, Wins); 5] = [
        ("wythoff", "0..10^18,0..10^18", "a b", &exact, &in_doubles),
        (
            "anti-nim",
            "1..10^9",
            "[n]",
            &|heaps| nim(heaps) != heaps.iter().all(|&it| it == 1),
            &nim,
        ),
        ("nim", "1..10^18", "[n]", &nim, &|heaps| xor(heaps, |heap| u64::from(heap as u32)) != 0),
        ("kayles", "1..10^18", "[n]", &from(71), &from(0)),
        ("kayles", "1..10^18", "[n]", &from(71), &from(70)),
    ];
    for (game, range, one, right, wrong) in problems {
        for template in [one.into(), format!("{{{one}}}")] {
            let tests = tests(game, range, &template);
            let passes = |wins| {
                tests
                    .files
                    .iter()
                    .all(|file| solution(&template, wins, &file.input) == file.answers)
            };
            assert!(passes(right) && !passes(wrong), "{game} {template}");
        }
    }
}

#[test]
fn both_players_win_a_fair_share_of_each_file() {
    let fibonacci = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/fibonacci.game");
    let problems = [
        ("wythoff", "1..10^18,1..10^18", "{a b}"),
        ("nim", "1..10^9", "{n n n}"),
        (fibonacci, "2..10^18", "{n}"),
    ];
    for (game, range, template) in problems {
        for file in tests(game, range, template).files {
            let losses = file.answers.matches("second").count();
            assert!((30..=70).contains(&losses), "{game}: {losses} of {}", file.cases);
        }
    }
}

#[test]
fn the_seed_decides_and_the_edges_are_there() {
    let with = |seed| {
        let mut sampling = Sampling::default();
        sampling.seed = seed;
        Session::default().tests("bash:3", &["5..10^12"], &judge("n"), &sampling).unwrap().files
    };
    assert!(with(1) == with(1) && with(1) != with(2));
    assert!(
        ["5\n", "1000000000000\n"]
            .iter()
            .all(|edge| with(0).iter().any(|file| file.input == *edge))
    );
}

#[test]
fn a_batch_reads_what_is_written() {
    let rules = "param w = [1]\nparam k = 1\ngame g(xs: list, m):\n given all(x <= 3 for x in xs)\n \
                 move g(xs[1:], m) if len(xs) > 0 and xs[0] != k\n move g(xs, m - t) for t in w";
    let templates = [
        "[xs] m",
        "{n m [n: xs]}",
        "n k {m [n: xs]}",
        "{n [n: xs w] m}",
        "{k [k: xs] m}",
        "{@ m [xs]}",
        "{[until 0: xs] m}",
        "{n [2 * n - 1: xs] m}",
        "[w] {_ [[xs] m]}",
        "{2: [3: xs] m}",
        "{[w] {[xs] m}}",
    ];
    for template in templates {
        let (session, game, judge) =
            (Session::default(), Source::Text(rules.into()), judge(template));
        let mut sampling = Sampling::default();
        (sampling.files, sampling.cases, sampling.copies) = (Some(4), Some(12), None);
        let tests = session.tests(game.clone(), &["[1..4]*1..5,0..9"], &judge, &sampling);
        for file in tests.unwrap_or_else(|error| panic!("{template}: {error}")).files {
            let (input, mut read) =
                (TextReader::new("a test", file.input.as_bytes()), String::new());
            let mut keep = |winner: grundy::Winner| {
                read += &format!("{}\n", winner.name());
                Ok(())
            };
            session.batch(game.clone(), input, &judge.layout, &mut keep).unwrap();
            assert_eq!(read, file.answers, "{template}: {}", file.input);
        }
    }
}

#[test]
fn other_files_in_the_folder_are_not_lost() {
    let (folder, tests) = (tempfile::tempdir().unwrap(), tests("nim", "1..9", "{[n]}"));
    std::fs::write(folder.path().join("2.ans"), "mine").unwrap();
    assert!(tests.save(folder.path()).unwrap_err().to_string().contains("2.ans"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

fn stress(
    game: &str,
    range: &str,
    template: &str,
    wins: &dyn Fn(&[u64]) -> bool,
) -> (Check, usize) {
    let (mut sampling, mut runs) = (Sampling::default(), 0);
    sampling.cases = Some(1000);
    let mut program = |input: &str| {
        runs += 1;
        Ok(Ok(solution(template, wins, input)))
    };
    (
        Session::default()
            .stress(game, &[range], (&judge(template), &sampling), &mut program)
            .unwrap(),
        runs,
    )
}

#[test]
fn a_stress_test_sends_many_cases_at_once_and_shrinks_a_failure() {
    let nim = |heaps: &[u64]| xor(heaps, |heap| heap) != 0;
    let (check, runs) = stress("nim", "1..10^18", "{[n]}", &nim);
    assert_eq!((check.counterexample, check.checked, runs), (None, 1000, 10));
    let slips = |heaps: &[u64]| nim(heaps) && heaps.iter().all(|&heap| heap < 100_000);
    let wrong = stress("nim", "1..10^18", "{[n]}", &slips).0.counterexample.unwrap();
    assert!((100_000..107_000).contains(&wrong.position.parse().unwrap()), "{wrong:?}");
    assert_eq!(wrong.input, Some(format!("1\n1\n{}\n", wrong.position)));
    assert_eq!((&*wrong.expected, &*wrong.got), ("first", "second"));
    assert!(
        stress("wythoff", "0..10^18,0..10^18", "{a b}", &in_doubles).0.counterexample.is_some()
    );
}

#[test]
fn many_copies_are_counted_as_one_at_a_time_would_be() {
    let count = |game, play, copies: Nat, modulus: Option<u64>| {
        let (session, mut counting) = (session(Some(play)), Counting::default());
        (counting.copies, counting.modulus) = (Some(copies), modulus.map(Nat::from));
        session.count(session.load(game).unwrap(), &["1..9"], &counting).map(|count| count.losing)
    };
    for (game, play) in [("kayles", Convention::Normal), ("nim", Convention::Misere)] {
        let values: Vec<usize> =
            values(game, "1..9").iter().map(|it| it.parse().unwrap()).collect();
        // By the xor, and by whether any value is above 1.
        let mut ways = vec![Nat::ZERO; 32];
        ways[0] = Nat::ONE;
        for copies in 1..=70u8 {
            let mut next = vec![Nat::ZERO; 32];
            for (state, count) in ways.iter().enumerate() {
                values.iter().for_each(|&value| {
                    next[(state ^ value) | (usize::from(value > 1) << 4)] += count
                });
            }
            ways = next;
            let losing = &ways[16] + &ways[usize::from(play == Convention::Misere)];
            for modulus in [None, Some(1), Some(1 << 20), Some(1_000_000_007), Some(u64::MAX)] {
                let expected = modulus.map_or(losing.clone(), |it| &losing % Nat::from(it));
                assert_eq!(
                    count(game, play, copies.into(), modulus).unwrap(),
                    expected,
                    "{game} {copies} {modulus:?}"
                );
            }
        }
    }
    // Of the 9^N sums of heaps that are 0 or 1 modulo 2, (9^N + (-1)^N) / 2 lose; 9^(10^18) ends in ...0001.
    let huge = Nat::from(10u64.pow(18));
    assert_eq!(count("bash:1", Convention::Normal, huge.clone(), Some(1000)).unwrap(), Nat::ONE);
    assert!(
        count("bash:1", Convention::Normal, huge, None).unwrap_err().to_string().contains("modulo")
    );
}
