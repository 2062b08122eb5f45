//! Every file in `games/`, against the catalogue or a search written apart from it.

use std::collections::BTreeSet;

use grundy::{Convention, Evaluator, Game, Measure, Options, Result, Solver, Wanted, Winner};

use crate::{session, solve, table, values, wins};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games");

pub fn file(name: &str) -> String {
    format!("{FOLDER}/{name}.game")
}

fn solve_file(name: &str, words: &[&str], set: &[(&str, &str)], wanted: Wanted) -> grundy::Answer {
    let mut session = session(None);
    session.set = set.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let position = session.position(&[&[&*file(name)], words].concat()).unwrap();
    session.solve(position, &wanted).unwrap()
}

/// A file, the catalogue's game of the same rules, and a range.
const TWINS: &[(&str, &str, &str)] = &[
    ("bash", "bash:3", "0..40"),
    ("euclid-every", "euclid", "0..20,0..20"),
    ("fibonacci", "fibonacci", "0..40"),
    ("grundy", "grundy", "0..20"),
    ("kayles", "kayles", "0..16"),
    ("lasker", "lasker", "0..14"),
    ("officers", "officers", "0..18"),
    ("split-three", "split:3", "0..14"),
    ("subtraction", "subtract:2,5", "0..40"),
    ("wythoff", "wythoff", "0..12,0..12"),
];

#[test]
fn files_agree_with_the_catalogue_under_every_convention() {
    for &(name, twin, range) in TWINS {
        for &play in Convention::ALL {
            let expected = table(twin, range, play, Measure::Value);
            assert_eq!(table(&file(name), range, play, Measure::Value), expected, "{name} {play}");
        }
        let large = if range.contains(',') { "0..150,0..150" } else { "0..600" };
        assert_eq!(values(&file(name), large), values(twin, large), "{name}");
    }
}

/// A game on lists of numbers, from a function that lists its options.
struct Plain(fn(&[i64]) -> Vec<Vec<Vec<i64>>>);

impl Game for Plain {
    type Position = Vec<i64>;

    fn options(&self, from: &Vec<i64>, options: &mut Options<Vec<i64>>) -> Result<()> {
        let legal =
            self.0(from).into_iter().filter(|parts| parts.iter().flatten().all(|&n| n >= 0));
        legal.into_iter().try_for_each(|parts| options.push(&parts))
    }
}

fn to(heaps: impl IntoIterator<Item = i64>) -> Vec<Vec<Vec<i64>>> {
    heaps.into_iter().map(|heap| vec![vec![heap]]).collect()
}

fn least_factor(n: i64) -> i64 {
    (2..=n).find(|d| n % d == 0).unwrap_or(0)
}

/// A file, the number of its arguments, the largest of each, and its rules.
const SEARCHED: &[(&str, u32, i64, Plain)] = &[
    ("squares", 1, 300, Plain(|p| to((1..=p[0]).map(|k| p[0] - k * k)))),
    ("half", 1, 300, Plain(|p| to((p[0] + 1) / 2..p[0]))),
    (
        "primes",
        1,
        200,
        Plain(|p| to((2..=p[0]).filter(|&t| least_factor(t) == t).map(|t| p[0] - t))),
    ),
    ("divisors", 1, 200, Plain(|p| to((1..p[0]).filter(|d| p[0] % d == 0).map(|d| p[0] - d)))),
    (
        "coprime",
        1,
        99,
        Plain(|p| {
            to((1..=p[0]).filter(|&t| (2..=t).all(|d| t % d + p[0] % d > 0)).map(|t| p[0] - t))
        }),
    ),
    (
        "prime-powers",
        1,
        200,
        Plain(|p| {
            let is_power = |&d: &i64| (2..=d).all(|e| d % e > 0 || e % least_factor(d) == 0);
            to((2..=p[0]).filter(|d| p[0] % d == 0).filter(is_power).map(|d| p[0] / d))
        }),
    ),
    (
        "digits",
        1,
        1200,
        Plain(|p| {
            let digits: BTreeSet<_> =
                p[0].to_string().bytes().map(|b| i64::from(b - b'0')).filter(|&d| d > 0).collect();
            to(digits.first().into_iter().chain(digits.last()).map(|d| p[0] - d))
        }),
    ),
    (
        "clones",
        1,
        99,
        Plain(|p| {
            let cloned = (p[0] > 0 && p[0] % 2 == 0).then(|| vec![vec![p[0] / 2]; 3]);
            to([p[0] - 1]).into_iter().chain(cloned).collect()
        }),
    ),
    (
        "equal-shares",
        1,
        99,
        Plain(|p| {
            let deal = |m| (0..m).map(|i| vec![(p[0] + i) / m]).collect();
            (2..=p[0]).filter(|_| p[0] >= 3).map(deal).collect()
        }),
    ),
    (
        "drawers",
        1,
        40,
        Plain(|p| (0..p[0] * p[0]).map(|i| vec![vec![i / p[0]], vec![i % p[0]]]).collect()),
    ),
    (
        "discard-and-split",
        2,
        24,
        Plain(|p| {
            p.iter().flat_map(|&kept| (1..kept).map(move |x| vec![vec![x, kept - x]])).collect()
        }),
    ),
    (
        "knight",
        2,
        24,
        Plain(|p| {
            [(-2, 1), (-2, -1), (-1, -2), (1, -2)]
                .map(|(x, y)| vec![vec![p[0] + x, p[1] + y]])
                .into()
        }),
    ),
    (
        "three-heaps",
        3,
        9,
        Plain(|p| {
            let take =
                |heaps: i64, t: i64| vec![(0..3).map(|i| p[i] - t * (heaps >> i & 1)).collect()];
            (1..7).flat_map(|heaps| (1..10).map(move |t| take(heaps, t))).collect()
        }),
    ),
    (
        "cards",
        1,
        10,
        Plain(|p| {
            let left: Vec<_> = if p.len() == 1 { (0..=p[0]).collect() } else { p.into() };
            let cross = |&k: &i64| {
                vec![
                    [0, 0]
                        .into_iter()
                        .chain(left.iter().copied().filter(|&d| d > 0 && k % d > 0))
                        .collect(),
                ]
            };
            left.iter().filter(|&&k| k > 0).map(cross).collect()
        }),
    ),
];

#[test]
fn files_agree_with_searches() {
    for &(name, arity, last, Plain(rules)) in SEARCHED {
        let mut solver = Solver::new(Plain(rules));
        let position =
            |i: i64| (0..arity).rev().map(|place| i / (last + 1).pow(place) % (last + 1)).collect();
        let expected: Vec<_> = (0..(last + 1).pow(arity))
            .map(|i| solver.value(&[position(i)]).unwrap().to_string())
            .collect();
        assert_eq!(
            values(&file(name), &vec![format!("0..{last}"); arity as usize].join(",")),
            expected,
            "{name}"
        );
    }
}

/// A file, a position, a setting, and whether the first player wins.
const KNOWN: &[(&str, &str, (&str, &str), bool)] = &[
    ("chase", "2", ("", ""), true),
    ("chase", "0", ("", ""), false),
    ("cutting", "2,2", ("", ""), false),
    ("cutting", "3,2", ("", ""), false),
    ("cutting", "4,2", ("", ""), true),
    ("cutting", "2,2 1,5", ("", ""), true),
    ("flip", "++++", ("", ""), true),
    ("flip", "+++++", ("", ""), false),
    ("flip-runs", "++-++", ("", ""), false),
    ("chomp", "[3,2]", ("", ""), false),
    // The second player wins for goals from 10 to 18, from 163 to 324, and so on by 18.
    ("multiply", "1", ("goal", "162"), true),
    ("multiply", "1", ("goal", "163"), false),
    ("multiply", "1", ("goal", "18^20"), false),
    ("multiply", "1", ("goal", "18^20+1"), true),
    ("running-total", "0", ("goal", "11"), false),
    ("running-total", "0", ("goal", "12"), true),
    ("merge-piles", "[1]", ("", ""), false),
    ("merge-piles", "[1,1]", ("", ""), true),
    ("merge-piles", "[3]", ("", ""), false),
    ("circle", "2", ("k", "2"), true),
    ("circle", "30", ("k", "2"), false),
    ("circle", "31", ("k", "1"), true),
    ("nim-three", "3,5,6", ("", ""), false),
    ("moore", "4,4,4", ("", ""), false),
    ("moore", "3,5,6", ("", ""), true),
    ("staircase", "[2,5,2]", ("", ""), false),
    ("staircase", "[2,0,3]", ("", ""), true),
    // The odious numbers 1, 2, 4 and 7 have xor 0.
    ("mock-turtles", "HHHH", ("", ""), false),
    ("mock-turtles", "HHHTH", ("", ""), true),
];

#[test]
fn files_give_the_known_answers() {
    for &(name, position, setting, wins) in KNOWN {
        let set = if setting.0.is_empty() { &[][..] } else { &[setting] };
        let answer = solve_file(name, &[position], set, Wanted::First(1));
        assert_eq!(
            (answer.winner == Winner::First, answer.moves.len()),
            (wins, wins.into()),
            "{name} {position}"
        );
    }
    let value =
        |name: &str, position: &str| solve_file(name, &[position], &[], Wanted::First(1)).value;
    assert_eq!(value("chomp", "[8,8,8,8,8]"), Some(22.into()));
    assert_eq!(value("cutting", "1,5"), None);
    assert_eq!(value("flip-runs", "+++-++++++--++"), value("flip", "+++-++++++--++"));
    assert_eq!(value("flip-runs", &"+".repeat(60)), solve("dawson-kayles 60").value);
    assert!(value("digits", "10^6").is_some());
}

/// The files that `partizan` and `scoring` test.
const IN_OTHER_MODULES: [&str; 10] = [
    "cutcake",
    "left-right",
    "maundy-cake",
    "toads",
    "toppling",
    "coins-to-keep",
    "draft",
    "ends",
    "haggle",
    "strings",
];

#[test]
fn every_file_is_tested() {
    let tested = TWINS
        .iter()
        .map(|row| row.0)
        .chain(SEARCHED.iter().map(|row| row.0))
        .chain(KNOWN.iter().map(|row| row.0))
        .chain(IN_OTHER_MODULES);
    let found = std::fs::read_dir(FOLDER)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let found: BTreeSet<_> =
        found.filter_map(|name| Some(name.strip_suffix(".game")?.to_owned())).collect();
    assert_eq!(found, tested.map(String::from).collect());
}

#[test]
fn winning_moves_are_the_interpreters_and_can_be_pasted_back() {
    for (name, position) in [
        ("kayles", "11 4"),
        ("equal-shares", "40 9"),
        ("cutting", "6,7 4,4"),
        ("fibonacci", "20 heap(7,3)"),
        ("flip", "+-++++-+++"),
        ("flip-runs", "++-++-++++"),
        ("merge-piles", "[1,1,4]"),
        ("squares", "30 3*heap(8)"),
    ] {
        for play in [Convention::Normal, Convention::Misere]
            .into_iter()
            .filter(|&play| name != "cutting" || play == Convention::Normal)
        {
            let ask = |evaluator, words: &[&str]| {
                let mut session = session(Some(play));
                session.evaluator = evaluator;
                session
                    .solve(
                        session.position(&[&[&*file(name)], words].concat()).unwrap(),
                        &Wanted::All,
                    )
                    .unwrap()
            };
            let words: Vec<_> = position.split(' ').collect();
            let moves = ask(Evaluator::Fastest, &words).moves;
            assert_eq!(moves, ask(Evaluator::Interpreter, &words).moves, "{name}");
            for change in moves.iter().map(|made| &made.changes[0]) {
                let mut after = words.clone();
                after.splice(change.index..=change.index, change.to.iter().map(|part| &**part));
                assert_eq!(
                    ask(Evaluator::Fastest, &after).winner,
                    Winner::Second,
                    "{name} {after:?}"
                );
            }
        }
    }
}

#[test]
fn any_number_of_copies_takes_constant_time() {
    let answer = solve_file("clones", &["4"], &[("k", "10^30")], Wanted::All);
    assert_eq!(
        answer.moves.last().unwrap().changes[0].to,
        [format!("1{}*heap(2)", "0".repeat(30))]
    );
    assert_eq!(solve("nim 10^30*heap(5) 3*heap(6)").value, Some(6.into()));
    // By Sibert and Conway, misère play changes the winner of an even number of rows of 5.
    assert!(wins("kayles 10^30*heap(5)", Convention::Misere));
}

fn solve_text(text: &str, position: &str, wanted: Wanted) -> Result<grundy::Answer> {
    let session = session(None);
    session.solve(
        session.position_of(Some(grundy::Source::Text(text.into())), &[position], None)?,
        &wanted,
    )
}

#[test]
fn digits_are_a_string_where_the_rules_speak_of_them() {
    let coins = "start(s: list) = sum(heap(i + 1) for i in 0..<len(s) if s[i] == '1'); move heap(j) for j in 0..<n";
    assert_eq!(solve_text(coins, "0110 001", Wanted::Count).unwrap().value, Some(2.into()));
    assert!(
        solve_text(coins, "48 49", Wanted::Count)
            .unwrap_err()
            .to_string()
            .contains("could be a string")
    );
}

#[test]
fn counts_and_extremes_do_not_depend_on_the_method() {
    let kayles = "move heap(a) + heap(n - p - a) for p in 1..2 for a in 0..n";
    for size in [1205, 12_000_000_005u64] {
        let best =
            solve_text(kayles, &format!("{size}"), Wanted::Greatest("a".into())).unwrap().moves;
        let least =
            solve_text(kayles, &format!("{size}"), Wanted::Least("a".into())).unwrap().moves;
        assert_eq!(best[0].changes[0].to[1], least[0].changes[0].to[0]);
        let two_ways = solve_text(
            "move heap(n - k) for k in 1..n; move end if n > 0",
            &size.to_string(),
            Wanted::Count,
        );
        assert_eq!(two_ways.unwrap().move_count, Some(2u8.into()));
    }
}
