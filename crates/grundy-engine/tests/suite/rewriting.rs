//! Rows are cut into parts only where that leaves the game as it is.

use fastrand::Rng;
use grundy_core::{Arg, Budget, Component, Error, Nat, Result};
use grundy_engine::Evaluator;
use grundy_partizan::AnyGame;

use crate::with_any_game;

fn row(letters: &[u8]) -> Component {
    Component::new(0, [Arg::List(letters.iter().map(|&it| Nat::from(it)).collect())])
}

/// The value of each row, and whether rows were cut.
fn values(lines: &str, rows: &[Vec<u8>], evaluator: Evaluator) -> (Vec<Result<String>>, bool) {
    let swap = "def swap(s, i, j) = replace(replace(s, i, s[j]), j, s[i])";
    let (text, budget) = (format!("{swap}\ngame row(s: list):\n{lines}"), Budget::default());
    let value = |game: &AnyGame, letters: &[u8]| {
        if let Some(game) = game.as_partizan() {
            return Ok(game.value(&row(letters), &budget)?.unwrap().0.to_string());
        }
        let value = game.value(&row(letters), &budget)?.unwrap().0;
        for other in (0..3u8).map(Nat::from) {
            let has = game.has_value(&row(letters), &other, &budget)?;
            assert!(has.is_none_or(|(has, _)| has == (other == value)), "{text}\n{letters:?}");
        }
        Ok(value.to_string())
    };
    let (all, said) =
        with_any_game(&text, evaluator, |game| Ok(rows.iter().map(|it| value(game, it)).collect()));
    (all.expect(&text), said.contains("cut into parts"))
}

/// Holds the fastest way against the interpreter on random rows, and says whether it cut them.
fn compare(lines: &str, letters: &[u8], rng: &mut Rng) -> bool {
    let mut row = |length| (0..length).map(|_| letters[rng.usize(..letters.len())]).collect();
    // The first is long and in pieces, so that it is worth cutting. The others then follow it.
    let first = [letters; 4].join(&3);
    let rows: Vec<_> =
        [[&first[..], &[3]].concat()].into_iter().chain((0..33).map(|at| row(at % 11))).collect();
    let [(fast, is_cut), (plain, _)] =
        [Evaluator::Fastest, Evaluator::Interpreter].map(|it| values(lines, &rows, it));
    for ((fast, plain), row) in fast.iter().zip(&plain).zip(&rows) {
        let [fast, plain] = [fast, plain].map(|it| it.as_ref().map_err(Error::kind));
        assert_eq!(fast, plain, "{lines}\n{}", row.escape_ascii());
    }
    is_cut
}

#[test]
fn rewrites_are_found_however_they_are_written() {
    let rng = &mut Rng::with_seed(1);
    for (letters, lines) in [
        (
            "+-",
            r#" move row(s[0:i] + "--" + s[i + 2:len(s)]) for i in 0..len(s) - 2 if s[i:i + 2] == "++""#,
        ),
        (
            "+-",
            " move row(replace(replace(s, i, '-'), i - 1, '-')) for i in 1..<len(s) if s[i] == s[i - 1] != '-'",
        ),
        (
            "TF_",
            r#" left move row(swap(s, i, i + d)) for i in 0..<len(s) for d in 1..2 if i + d < len(s) and s[i:i + d + 1] in ["T_", "TF_"]
 right move row(swap(s, i, i + d)) for d in 1..2 for i in 0..<len(s) - d if s[i:i + d + 1] in ["_F", "_TF"]"#,
        ),
        // Clobber, and Col.
        (
            "xo.",
            " left move row(replace(replace(s, i, '.'), j, 'x')) for i in 0..<len(s) if s[i] == 'x' \
                  for j in [i - 1, i + 1] if 0 <= j < len(s) and s[j] == 'o'",
        ),
        (
            "xo..",
            " left move row(replace(s, i, 'x')) for i in 0..<len(s) if s[i] == '.' \
                   and (i == 0 or s[i - 1] != 'x') and (i + 1 == len(s) or s[i + 1] != 'x')\n \
                   right move row(replace(s, i, 'o')) for i in 0..<len(s) if s[i] == '.' \
                   and (i < 1 or s[i - 1] != 'o') and (len(s) - 1 <= i or s[i + 1] != 'o')",
        ),
        ("\0\u{1}\u{2}", " move row(replace(s, i, k)) for i in 1..<len(s) for k in 0..<s[i]"),
    ] {
        let is_found = compare(lines, letters.as_bytes(), rng);
        assert!(is_found, "{lines}");
    }
}

#[test]
fn rules_that_reach_further_are_left_to_the_engine() {
    let rng = &mut Rng::with_seed(2);
    for clauses in [
        "for i in 0..<len(s) if s[i] == 'a' and s[i - 1] == 'b'",
        "for i in 0..<len(s) if s[i] == 'a' and s[i + 1] == 'b'",
        "for i in 0..<len(s) if s[i - 1:i + 1] != \"bb\" and s[i] == 'a'",
        "for i in -1..<len(s) if s[i] == 'a'",
        "for i in 0..len(s) if s[i] == 'a'",
        "for i in 0..<len(s) if s[i] == 'a' and i % 2 == 0",
        "for i in 0..<len(s) if s[i] == 'a' and s[0] == 'a'",
        "for i in 0..<len(s) if s[i] == 'a' and len(s) > 4",
        "for i in 0..<len(s) if s[i] == 'a' and count(s, 'b') < 5",
        "for i in 0..<len(s) for j in 0..<len(s) if s[i] == 'a' and s[j] == 'b'",
        // These can go on for ever.
        "for i in 0..<len(s)",
        "for i in 0..<len(s) if s[i] == 'a'\n move row(replace(s, i, 'a')) for i in 1..<len(s) if s[i] == 'b'",
    ] {
        let is_cut = compare(&format!(" move row(replace(s, i, 'b')) {clauses}"), b"ab", rng);
        assert!(!is_cut || clauses.contains('\n'), "{clauses}");
    }
}

/// Rules that lower the row in the order of a dictionary, so that play ends. Some come with their mirror image.
fn random_rules(rng: &mut Rng) -> String {
    let (has_sides, is_mirrored, mut lines) = (rng.bool(), rng.bool(), String::new());
    for _ in 0..rng.usize(1..4) {
        let from: Vec<_> = (0..rng.usize(1..4)).map(|_| rng.u8(b'a'..=b'c')).collect();
        let changed = |&old: &u8| if rng.bool() { old } else { rng.u8(b'a'..=b'c') };
        let to: Vec<_> = from.iter().map(changed).collect();
        let weight = |word: &[u8]| word.iter().map(|&it| u32::from(it)).sum::<u32>();
        if from <= to || is_mirrored && weight(&from) <= weight(&to) {
            continue;
        }
        let side = if has_sides { ["left ", "right ", ""][rng.usize(..3)] } else { "" };
        let (width, edge) = (from.len(), rng.usize(..8));
        for is_image in [false, true].into_iter().take(1 + usize::from(is_mirrored)) {
            let spelt = |word: &[u8]| match is_image {
                true => word.iter().rev().map(|&it| char::from(it)).collect(),
                false => word.escape_ascii().to_string(),
            };
            let near_edge = match (edge, is_image) {
                (0, false) | (1, true) => " and i == 0".into(),
                (0, true) | (1, false) => format!(" and i + {width} == len(s)"),
                (2, false) => " and i > 1".into(),
                (2, true) => format!(" and i < len(s) - {width} - 1"),
                _ => String::new(),
            };
            let (from, to) = (spelt(&from), spelt(&to));
            lines += &format!(
                " {side}move row(s[:i] + {to:?} + s[i + {width}:]) for i in 0..<len(s) \
                 if s[i:i + {width}] == {from:?}{near_edge}\n"
            );
        }
    }
    lines
}

#[test]
fn random_rewrites_agree_with_the_interpreter() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..400 {
        let lines = random_rules(rng);
        assert!(lines.is_empty() || compare(&lines, b"abcc", rng), "{lines}");
    }
}

#[test]
fn a_row_that_stays_whole_is_left_to_the_engine() {
    let lines = " move row(swap(s, i, i + 1)) for i in 0..<len(s) - 1 if s[i] > s[i + 1]";
    let (found, is_cut) = values(lines, &[b"dcbaaaaaaaaa".into()], Evaluator::Fastest);
    // Every move undoes one of the 30 inversions.
    assert_eq!((found[0].as_deref().ok(), is_cut), (Some("0"), false));
}

#[test]
fn the_longest_row_of_the_flip_game_is_dawsons_kayles() {
    let lines = r#" move row(s[:i] + "--" + s[i + 2:]) for i in 0..<len(s) if s[i:i + 2] == "++""#;
    let rows = [vec![b'+'; 125], [&[b'+'; 120][..], b"-++++"].concat()];
    let found: Result<Vec<_>> = values(lines, &rows, Evaluator::Fastest).0.into_iter().collect();
    // Heaps of 125, and of 120 and 4, in Guy and Smith's table of 0.07.
    assert_eq!(found.unwrap(), ["1", "11"]);
}
