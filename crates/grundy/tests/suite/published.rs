//! Comparisons with published tables, which the project does not ship. To run them, point
//! `GRUNDY_DATA` at a folder of the tab-separated files named here and pass `--ignored`.

use grundy::{Convention, Measure, Session, Side, Valuation, Wanted};

use crate::{period, table, values};

fn rows(file: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("GRUNDY_DATA").expect("GRUNDY_DATA names the folder of tables");
    let text = std::fs::read_to_string(format!("{folder}/{file}")).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    rows.map(|line| line.split('\t').map(Into::into).collect()).collect()
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn octal_periods() {
    let mut rows = rows("octal-periods.tsv");
    rows.retain(|row| row[2].parse::<u64>().unwrap() < 1_000_000);
    assert!(rows.len() > 90);
    for row in rows {
        assert_eq!(period(&row[0]), [&*row[2], &row[1], "0"], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn octal_records() {
    let (session, rows) = (Session::default(), rows("octal-records.tsv"));
    assert!(!rows.is_empty());
    for row in rows {
        let (rules, range) = (session.load(&*row[0]).unwrap(), format!("0..<{}", row[1]));
        let summary = session.summary(rules, &[range], Measure::Value).unwrap();
        assert_eq!([summary.max.to_string(), summary.argmax], row[2..], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn misere_heaps() {
    let (session, rows, mut compared) = (Session::default(), rows("misere-heaps.tsv"), 0);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let game = match &*rows[0][0] {
            "0.[3]" => "nim",
            "4!.0" => "grundy",
            "0.3003330[3]" => "all-but:2,3,7",
            code => code,
        };
        let range = format!("{}..{}", rows[0][1], rows[rows.len() - 1][1]);
        let ours = session.misere(session.load(game).unwrap(), &[&range]).unwrap().rows;
        let values = table(game, &range, Convention::Misere, Measure::Value);
        for ((row, ours), value) in rows.iter().zip(ours).zip(values) {
            let genus = if row[4] == "-" { row[4].clone() } else { ours.genus.to_string() };
            assert_eq!(
                [ours.value().to_string(), ours.misere_value().to_string(), genus],
                row[2..],
                "{row:?}"
            );
            assert_eq!(value, row[3], "{row:?}");
            compared += 1;
        }
    }
    assert!(compared > 150);
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn misere_quotients() {
    let (session, rows) = (Session::default(), rows("misere-quotients.tsv"));
    assert!(rows.len() > 40);
    for row in rows {
        let found = session.quotient(session.load(&*row[0]).unwrap(), &[""; 0]).unwrap();
        let (preperiod, period) = found.periodic.unwrap();
        let sizes = [found.presentation.elements.len(), found.p_portion.len(), period, preperiod];
        assert_eq!(sizes.map(|size| size.to_string()), row[1..5], "{row:?}");
        let lost = found.pretending.iter().filter(|(_, word)| found.p_portion.contains(word));
        assert_eq!(lost.map(|(heap, _)| &**heap).collect::<Vec<_>>().join(","), row[5], "{row:?}");
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn partial_misere_quotients() {
    let (session, rows) = (Session::default(), rows("misere-partial-quotients.tsv"));
    assert!(rows.len() > 90);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let range = format!("0..{}", rows[rows.len() - 1][1]);
        let found = session.quotient(session.load(&*rows[0][0]).unwrap(), &[range]).unwrap();
        let ours = found.growth.into_iter().map(|(heap, order, lost)| {
            vec![rows[0][0].clone(), heap, order.to_string(), lost.to_string()]
        });
        assert_eq!(ours.collect::<Vec<_>>(), rows);
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn oeis() {
    let subtract = |amounts: Vec<usize>| format!("subtract:{amounts:?}");
    let squares = subtract((1..40).map(|k| k * k).collect());
    let primes = subtract((2..500).filter(|n| (2..*n).all(|d| n % d != 0)).collect());
    let mut compared = 0;
    for row in rows("oeis.tsv") {
        let terms: Vec<&str> = row[3].split(',').collect();
        let heaps = |game: &str| values(game, &format!("{0}..<{0}+{1}", row[2], terms.len()));
        let zeros = |game: &str| {
            let all = values(game, &format!("0..{}", terms[terms.len() - 1]));
            (0..).zip(all).filter(|(_, value)| value == "0").map(|(n, _)| n.to_string()).collect()
        };
        let wythoff = |(a, b): (usize, usize)| values("wythoff", &format!("{a},{b}")).remove(0);
        let antidiagonals =
            || (0..).flat_map(|sum| (0..=sum).map(move |a| (a, sum - a))).take(terms.len());
        let ours: Vec<String> = match &*row[0] {
            "A002188" => heaps("grundy"),
            "A036685" => zeros("grundy"),
            "A002186" => heaps("kayles"),
            "A002187" => heaps("dawson-chess"),
            "A046695" => heaps("officers"),
            "A395248" => heaps("0.007"),
            "A071458" => heaps("0.106"),
            "A014586" => heaps(&squares),
            "A030193" => zeros(&squares),
            "A014587" => heaps("subtract:1,2,6,24,120,720"),
            "A014588" => heaps("subtract:1,2,3,5,8,13,21,34,55,89,144,233"),
            "A014589" => heaps(&primes),
            "A000069" => heaps("coins:mock-turtles"),
            "A006519" => heaps("coins:ruler"),
            "A004481" => antidiagonals().map(wythoff).collect(),
            "A051775" => antidiagonals()
                .map(|(a, b)| values("coins:twins*twins", &format!("{a}+1,{b}+1")).remove(0))
                .collect(),
            "A047708" => (0..terms.len()).map(|n| wythoff((n, n))).collect(),
            _ => continue,
        };
        assert_eq!(ours, terms, "{}", row[0]);
        compared += 1;
    }
    assert_eq!(compared, 17);
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn coin_turning() {
    let rows = rows("coin-turning.tsv");
    for (name, rule) in [
        ("mock_turtles", "mock-turtles"),
        ("moidores_turn_1_to_9", "up-to-9"),
        ("ruler", "ruler"),
        ("grunt", "grunt"),
    ] {
        let row = rows.iter().find(|row| row[0] == name).unwrap();
        assert_eq!(values(&format!("coins:{rule}"), "1..20").join(","), row[1], "{name}");
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn hex_periods() {
    for row in rows("hex-periods.tsv") {
        let found =
            crate::patterns::pattern(&format!("={}", row[0]), Measure::Value, Convention::Normal)
                .unwrap();
        let numbers =
            [found.period, found.saltus, found.preperiod].map(|number| number.unwrap().to_string());
        assert_eq!(
            (&numbers[..], found.evidence),
            (&row[1..], grundy::Evidence::Proved),
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn survey_of_two_digit_codes() {
    let (session, rows, mut compared) = (Session::default(), rows("octal-periods.tsv"), 0);
    let family = grundy::Family::new("0.??", &session.budget).unwrap();
    let mut compare = |finding: grundy::Finding| {
        if let Some(row) = rows.iter().find(|row| row[0] == finding.game) {
            let [preperiod, period] = [2, 1].map(|column| row[column].parse().unwrap());
            let is_near = 2 * (preperiod + period) < 30_000;
            assert_eq!(finding.period, is_near.then_some([preperiod, period]), "{}", finding.game);
            compared += 1;
        }
        Ok(())
    };
    session.survey(family, 30_010.try_into().unwrap(), &mut compare).unwrap();
    assert!(compared > 20);
}

/// `GRUNDY_SECONDS` is the time for each board; a board that takes longer ends its series.
fn series(game: &str, boards: impl Iterator<Item = (String, String)>, play: Convention) -> usize {
    let seconds = std::env::var("GRUNDY_SECONDS").map_or(1, |seconds| seconds.parse().unwrap());
    let agrees = |(board, expected): &(String, String)| {
        let mut session = crate::session(Some(play));
        session.budget = session.budget.with_time(std::time::Duration::from_secs(seconds));
        match session.table(session.load(game).unwrap(), &[board], Measure::Value) {
            Ok(table) => {
                assert_eq!(table.cells().next().unwrap().to_string(), *expected, "{game} {board}")
            }
            Err(error) if error.is_over_budget() => return false,
            Err(error) => panic!("{game} {board}: {error}"),
        }
        println!("{game} {board} agrees under {play} play");
        true
    };
    boards.take_while(agrees).count()
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn cram() {
    let rows = rows("cram.tsv");
    for (column, play, least) in [(2, Convention::Normal, 20), (3, Convention::Misere, 8)] {
        let compared = rows.chunk_by(|a, b| a[0] == b[0]).map(|rows| {
            let boards =
                rows.iter().map(|row| (format!("{}x{}", row[0], row[1]), row[column].clone()));
            series("cram", boards.filter(|(_, value)| value != "-"), play)
        });
        assert!(compared.sum::<usize>() >= least);
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn node_kayles_and_chomp() {
    let rows = rows("oeis.tsv");
    let terms = |id: &str| {
        let row = rows.iter().find(|row| row[0] == id).unwrap();
        (row[2].parse::<usize>().unwrap()..).zip(row[3].split(',').map(String::from))
    };
    for (id, family, board) in [
        ("A316632", "grid", "3x?"),
        ("A344227", "queens", "?"),
        ("A316533", "petersen", "?,2"),
        ("A002187", "grid", "1x?"),
    ] {
        let boards = terms(id).map(|(n, value)| (board.replace('?', &n.to_string()), value));
        assert!(series(&format!("node-kayles:{family}"), boards, Convention::Normal) >= 7);
    }
    let first = terms("A029900").map(|(n, a)| format!("[{a},{n},{n}]"));
    let second =
        terms("A029901").zip(terms("A029902")).map(|((_, g), (_, h))| format!("[{g},{g},{h}]"));
    assert!(
        series("chomp", first.chain(second).map(|bar| (bar, "0".into())), Convention::Normal) > 80
    );
}

/// Holds a position against a value, which may be `-`, and an outcome.
fn has_form(words: &[&str], value: &str, outcome: Option<&str>) {
    let session = Session::default();
    let wanted = if value == "-" { Wanted::Winner } else { Wanted::First(0) };
    let answer = session.solve(session.position(words).unwrap(), &wanted).unwrap();
    assert!(
        outcome.is_none_or(|it| it == "-" || it == answer.outcome.unwrap().name()),
        "{words:?}"
    );
    if value != "-" {
        assert_eq!(answer.form.unwrap().value, session.value(value).unwrap().value, "{words:?}");
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn partizan_games() {
    for (file, game) in
        [("clobber", "clobber"), ("domineering", "domineering"), ("stalks", "stalk")]
    {
        rows(&format!("partizan-{file}.tsv"))
            .iter()
            .for_each(|row| has_form(&[game, &row[0]], &row[1], Some(&row[2])));
    }
    for row in rows("partizan-cakes.tsv") {
        has_form(&["cutcake", &row[0]], &row[1], None);
        has_form(&["maundy-cake", &row[0]], &row[2], None);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    for row in rows("partizan-col-snort.tsv") {
        std::fs::write(&file, row[1].replace(' ', "\n").replace('-', " ")).unwrap();
        has_form(&[&format!("col:{}", file.path().display())], &row[2], None);
        has_form(&[&format!("snort:{}", file.path().display())], &row[3], None);
    }
    for row in rows("partizan-subtraction.tsv") {
        row[3]
            .split(' ')
            .enumerate()
            .for_each(|(heap, value)| has_form(&[&row[0], &heap.to_string()], value, None));
        let (session, opening) = (Session::default(), row[1].trim_matches('-'));
        let expected: String = opening.chars().chain(row[2].chars().cycle()).take(300).collect();
        assert_eq!(
            table(&row[0], "0..299", Convention::Normal, Measure::Outcome).concat(),
            expected
        );
        let pattern = session.pattern(session.load(&*row[0]).unwrap(), Measure::Outcome).unwrap();
        assert_eq!(
            [pattern.preperiod, pattern.period],
            [opening.len(), row[2].len()].map(|it| Some(it.into()))
        );
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn partizan_values() {
    let session = Session::default();
    for row in rows("partizan-values.tsv") {
        let Valuation { value, thermograph: graph, atomic_weight, .. } =
            session.value(&row[0]).unwrap();
        assert_eq!(
            (&value, value.outcome().name()),
            (&session.value(&row[1]).unwrap().value, &*row[2])
        );
        let measures =
            [&graph.stop(Side::Left), &graph.stop(Side::Right), graph.mean(), graph.temperature()];
        assert_eq!(measures.map(ToString::to_string), row[3..7], "{}", row[0]);
        if row[7] != "?" {
            assert_eq!(
                atomic_weight,
                (row[7] != "-").then(|| session.value(&row[7]).unwrap().value),
                "{}",
                row[0]
            );
        }
    }
}

#[test]
#[ignore = "needs GRUNDY_DATA"]
fn scoring_problems() {
    let folder = format!("{}/../games/scoring", std::env::var("GRUNDY_DATA").unwrap());
    for row in rows("../games/scoring/claims.tsv") {
        let (mut session, path) = (Session::default(), format!("{folder}/{}", row[0]));
        let (set, words): (Vec<_>, Vec<_>) =
            row[1].split(' ').filter(|&word| word != "--set").partition(|word| word.contains('='));
        session.set.extend(
            set.iter()
                .flat_map(|it| it.split_once('='))
                .map(|(name, value)| (name.into(), value.into())),
        );
        let position = session.position(&[&[&*path], &words[..]].concat()).unwrap();
        assert_eq!(
            session.solve(position, &Wanted::First(1)).unwrap().score.unwrap().to_string(),
            row[2]
        );
    }
}
