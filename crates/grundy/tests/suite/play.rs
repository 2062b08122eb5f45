//! Matches against perfect play, and explanations.

use fastrand::Rng;
use grundy::{Convention, Match, Source, Wanted, Winner};
use itertools::iproduct;

use crate::catalogue::{component, member};
use crate::session;

fn start(text: &str, play: Option<Convention>) -> Match {
    let session = session(play);
    session.start(session.position(&text.split(' ').collect::<Vec<_>>()).unwrap()).unwrap()
}

/// Lets the `computer` play against random moves, some of them typed, and returns the winner.
fn finish(game: &mut Match, computer: Winner, rng: &mut Rng) -> Winner {
    for _ in 0..10_000 {
        if let Some(winner) = game.winner().unwrap() {
            return winner;
        }
        let turn = if game.mover() == computer {
            let advice = game.advice().unwrap();
            assert_eq!(advice.winner, computer, "{}", game.picture());
            advice.turn
        } else {
            let listed = rng.choice(game.moves(60).unwrap().0).unwrap();
            if rng.u8(..4) == 0 { game.read(&listed.text).unwrap() } else { listed }
        };
        game.make(&turn).unwrap();
    }
    panic!("the game goes on:\n{}", game.picture())
}

#[test]
fn the_computer_never_loses_a_won_game() {
    let (mut rng, folder) = (Rng::with_seed(13), tempfile::tempdir().unwrap());
    for entry in crate::impartial_entries() {
        for round in 0..12 {
            let (name, play) =
                (member(entry, &mut rng, folder.path()), Convention::ALL[round % 6 % 4]);
            let multiplies = ["drawers", "coins", "hackenbush"].contains(&entry.name);
            let (count, size) = match play {
                Convention::Normal => (1 + round % 2, 20),
                _ => (if multiplies { 1 } else { 1 + round / 6 }, 8),
            };
            let words: Vec<_> = [name.clone()]
                .into_iter()
                .chain((0..count).map(|_| component(&name, size, &mut rng)))
                .collect();
            let session = session(Some(play));
            let answer =
                session.explain(session.position(&words).unwrap(), &Wanted::First(1)).unwrap();
            let verdict = format!("So the {} player wins", answer.winner.name());
            assert!(
                answer.explanation[1..].iter().any(|step| step.starts_with(&verdict)),
                "{words:?}"
            );
            let mut game = session.start(session.position(&words).unwrap()).unwrap();
            assert_eq!(
                finish(&mut game, answer.winner, &mut rng),
                answer.winner,
                "{words:?} {play}"
            );
        }
    }
}

#[test]
fn rule_files_with_cycles_and_wins_at_once() {
    let (mut rng, games) =
        (Rng::with_seed(14), concat!(env!("CARGO_MANIFEST_DIR"), "/../../games"));
    let session = session(None);
    let cyclic = "play loopy\ngame heap(n):\n  move heap(n - k) for k in 1..2\n  move heap(n + 1) if n % 3 == 0 and n > 0\n";
    for size in 2..20 {
        for (source, words) in [
            (Source::File(format!("{games}/cutting.game").into()), format!("{size},7")),
            (Source::Text(cyclic.into()), format!("{size} 4")),
        ] {
            let position = || session.position_of(Some(source.clone()), &[&words], None).unwrap();
            let winner = session.solve(position(), &Wanted::Winner).unwrap().winner;
            let mut game = session.start(position()).unwrap();
            if winner == Winner::Draw {
                let turn = game.advice().unwrap().turn;
                game.make(&turn).unwrap();
                assert_eq!(game.advice().unwrap().winner, Winner::Draw, "{words}");
            } else {
                assert_eq!(finish(&mut game, winner, &mut rng), winner, "{words}");
            }
        }
    }
}

#[test]
fn the_loser_holds_out_longest() {
    let best = |text, play| start(text, play).advice().unwrap().turn.text;
    assert_eq!(best("nim 4 4", None), "take 1 from heap 1");
    assert_eq!(best("nim 10^20 10^20", None), "take 1 from heap 1");
    // In these the first move listed ends the game soonest.
    assert_ne!(best("chomp [4,3]", None), "bite at row 1, column 2");
    let session = session(None);
    let rules = Source::Text("move heap(n - k) for k in [3, 2, 1]".into());
    let mut game =
        session.start(session.position_of(Some(rules), &["3 3"], None).unwrap()).unwrap();
    assert_eq!(game.advice().unwrap().turn.changes[0].to, ["2"]);
}

#[test]
fn typed_moves() {
    for (position, typed, expected) in [
        ("nim 3 4 5", "take 2 from heap 3", Ok("take 2 from heap 3")),
        ("nim 3 4 5", "TAKE ２ heap ３", Ok("take 2 from heap 3")),
        ("nim 3 4 5", "take 5", Ok("take 5 from heap 3")),
        ("nim 3 4 5", "4 -> 1", Ok("take 3 from heap 2")),
        ("nim 3 4 5", "4 -> nothing", Ok("take 4 from heap 2")),
        ("nim 3 4 5", "take 2", Err("could be")),
        ("nim 3 4 5", "4 -> 9", Err("no legal move")),
        ("nim 3 4 5", "4 -> x", Err("`x`")),
        ("subtract:2,3 9", "take 1", Err("no legal move")),
        ("nim 10^30 7", "10^30 -> 10^29", Ok("take 900000000000000000000000000000 from heap 1")),
        ("kayles 9", "-> 5 2", Ok("take 2 from heap 1 and split the rest into 2 and 5")),
        ("wythoff 5,9", "-> 3,7", Ok("take 2 from both heaps of pair 1")),
        ("chomp 3x4", "2 3", Ok("bite at row 2, column 3")),
        ("chomp 3x4", "col 2 row 3", Ok("bite at row 3, column 2")),
        ("chomp 3x4", "column 2 3", Err("no legal move")),
        ("chomp 3x1", "column 3", Err("no legal move")),
        ("nim 2 1", "heap 2", Ok("take 1 from heap 2")),
        ("nim 3 4 5", "heap 2 take 3", Ok("take 3 from heap 2")),
        ("nim 3 4 5", "heap 2 3", Err("no legal move")),
        ("nim 3 4 5", "take -2 from heap 1", Err("no legal move")),
        ("nim 3 4 5", "take 1.2", Err("no legal move")),
        ("nim 1", "!", Err("no legal move")),
        ("kayles 5", "take 1 split 2 2", Ok("take 1 from heap 1 and split the rest into 2 and 2")),
        ("kayles 10^5", "take 2 from heap 1", Ok("take 2 from heap 1")),
        ("wythoff 10^6,10^6", "-> 10,10^6", Ok("take 999990 from the first heap of pair 1")),
        ("moore:2 10^6 10^6", "-> 5 7", Err("too many moves")),
    ] {
        match (start(position, None).read(typed), expected) {
            (Ok(turn), Ok(text)) => assert_eq!(turn.text, text),
            (Err(error), Err(part)) => assert!(error.to_string().contains(part), "{error}"),
            (read, _) => panic!("{typed}: {read:?}"),
        }
    }
}

#[test]
fn undo_and_stale_moves() {
    let mut game = start("nim 3 4 5", None);
    let (before, first) = (game.picture(), game.advice().unwrap().turn);
    assert!(!game.undo(Winner::First));
    game.make(&first).unwrap();
    assert!(game.make(&first).is_err());
    let reply = game.advice().unwrap().turn;
    game.make(&reply).unwrap();
    assert!(game.undo(Winner::First));
    assert_eq!((game.picture(), game.mover()), (before, Winner::First));
}

#[test]
fn explanations_give_the_argument_and_stay_short() {
    let session = session(None);
    let explain = |text: &str| {
        let position = session.position(&text.split(' ').collect::<Vec<_>>()).unwrap();
        session.explain(position, &Wanted::First(1)).unwrap().explanation.join("\n")
    };
    let many = format!("nim {}", (1..500).map(|n| n.to_string()).collect::<Vec<_>>().join(" "));
    for (position, part) in [
        ("nim 3 4 5", "3 = 011\n  4 = 100\n  5 = 101\n  -------\n  2 = 010"),
        ("fibonacci 100", "89 + 8 + 3, and 3 is within"),
        ("wythoff 7,11", "n = 4 could fit. That gives (6, 10)"),
        ("cram 8x8", "across the centre"),
        (
            "euclid 34,12",
            "The quotient is 2, so the value is that, or 1 less if the value of 12,10",
        ),
        ("new-nim 5 5 6", "linearly independent"),
        ("kayles 4", "values {0, 2..3}"),
        ("kayles 10^18", "the value of heap 76"),
        ("fibonacci 10^1000", "... + "),
        ("officers 1500", "more"),
        (&many, "491 more"),
    ] {
        let explanation = explain(position);
        assert!(
            explanation.contains(part) && explanation.len() < 3000,
            "{position}: {explanation}"
        );
    }
}

#[test]
fn a_pair_that_an_explanation_calls_losing_loses() {
    for (play, x, y) in iproduct!([Convention::Normal, Convention::Misere], 0..9, 0..9) {
        let session = session(Some(play));
        let explain = |pair: &str| {
            let position = session.position(&["wythoff", pair]).unwrap();
            session.explain(position, &Wanted::First(1)).unwrap()
        };
        for rest in explain(&format!("{x},{y}")).explanation.concat().split("That gives (").skip(1)
        {
            let pair = rest.split(')').next().unwrap();
            assert_eq!(explain(pair).winner, Winner::Second, "{x},{y} {play}");
        }
    }
}

#[test]
fn a_board_too_large_to_search_is_won_by_mirroring() {
    let mut rng = Rng::with_seed(15);
    for (board, winner) in [("cram 8x8", Winner::Second), ("cram 10x7", Winner::First)] {
        assert_eq!(finish(&mut start(board, None), winner, &mut rng), winner);
    }
}
