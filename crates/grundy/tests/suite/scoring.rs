//! Games for points, against plain minimax.

use std::collections::HashMap;

use fastrand::Rng;
use grundy::{
    Answer, Budget, Cell, Convention, ErrorKind, Evaluator, Evidence, Int, Layout, Measure, Result,
    Session, Side, Source, TextReader, Wanted, Winner,
};
use itertools::Itertools;

use crate::cookbook::file;

/// A move in `pair(a, b)`: by some steps, with a gain of `scale * (a * x + b * y) % 7 - 3`.
#[derive(Clone, Copy)]
struct Rule {
    side: Option<Side>,
    steps: [i64; 2],
    weights: [i64; 2],
    /// The turn is kept where this divides `a + b`.
    again: Option<i64>,
    splits: bool,
}

struct Game {
    rules: Vec<Rule>,
    ends_with: bool,
    scale: i128,
}

type State = (Vec<[i64; 2]>, Side);

/// `b` may rise, but only below this and as `a` falls.
const TOP: i64 = 90;

impl Game {
    fn random(rng: &mut Rng, may_split: bool) -> Self {
        let (has_sides, scale) = (rng.u8(..3) == 0, if rng.u8(..6) == 0 { 1 << 61 } else { 1 });
        let rule = |_| {
            let down = rng.i64(0..=3);
            Rule {
                side: rng
                    .choice([None, Some(Side::Left), Some(Side::Right)])
                    .flatten()
                    .filter(|_| has_sides),
                steps: [down, if down == 0 { rng.i64(1..=2) } else { rng.i64(-2..=2) }],
                weights: [rng.i64(0..7), rng.i64(0..7)],
                again: (rng.u8(..3) == 0).then(|| rng.i64(1..=3)),
                splits: may_split && down > 1 && rng.bool(),
            }
        };
        let rules = (0..4).map(rule).collect();
        Self { rules, ends_with: rng.u8(..3) == 0, scale }
    }

    fn text(&self) -> String {
        let mut text = String::from("play score\ngame pair(a, b):\n");
        for Rule { side, steps: [down, across], weights: [x, y], again, splits } in &self.rules {
            let (side, more) =
                (side.map_or("", Side::name), if *splits { " + pair(1, 0)" } else { "" });
            let again = again.map(|it| format!("again if (a + b) % {it} == 0")).unwrap_or_default();
            let line = format!(
                "{side} move pair(a - {down}, b - {across}){more} if b - {across} <= {TOP} \
                 gains {} * ((a * {x} + b * {y}) % 7 - 3) {again}",
                self.scale
            );
            text += &format!("    {}\n", line.trim());
        }
        text + if self.ends_with { "    ends with a - 2 * b + 1\n" } else { "" }
    }

    fn options(&self, (sum, mover): &State) -> Vec<(i128, State)> {
        let own = self.rules.iter().filter(|rule| rule.side != Some(mover.other()));
        let option = |(rule, (index, &[a, b])): (&Rule, (usize, &[i64; 2]))| {
            let (mut after, to) = (sum.clone(), [a - rule.steps[0], b - rule.steps[1]]);
            after[index] = to;
            after.extend(rule.splits.then_some([1, 0]));
            after.sort_unstable();
            let gain = self.scale * i128::from((a * rule.weights[0] + b * rule.weights[1]) % 7 - 3);
            let again = rule.again.is_some_and(|it| (a + b) % it == 0);
            (to[0] >= 0 && (0..=TOP).contains(&to[1]))
                .then(|| (gain, (after, if again { *mover } else { mover.other() })))
        };
        own.cartesian_product(sum.iter().enumerate()).filter_map(option).collect()
    }

    fn ending(&self, sum: &[[i64; 2]]) -> i128 {
        sum.iter().map(|[a, b]| i128::from((a - 2 * b + 1) * i64::from(self.ends_with))).sum()
    }

    /// Left's lead.
    fn minimax(&self, state: &State, known: &mut HashMap<State, i128>) -> i128 {
        if let Some(&lead) = known.get(state) {
            return lead;
        }
        let sign = if state.1 == Side::Left { 1 } else { -1 };
        let leads = self
            .options(state)
            .into_iter()
            .map(|(gain, next)| gain + sign * self.minimax(&next, known));
        let lead = leads.max().map_or(self.ending(&state.0), |best| sign * best);
        known.insert(state.clone(), lead);
        lead
    }

    /// The totals of a line, each of whose moves must be one that the rules have.
    fn replay(&self, mut state: State, answer: &Answer) -> [Int; 2] {
        let (first, mut totals, mut typed) = (state.1, [0; 2], state.0.clone());
        state.0.sort_unstable();
        for turn in &answer.line.as_ref().unwrap().turns {
            let pair = |text: &String| {
                text.split(',').map(|it| it.parse().unwrap()).collect_array().unwrap()
            };
            let (change, reward) = (&turn.changes[0], turn.reward.as_ref().unwrap());
            assert_eq!(typed[change.index], pair(&change.from));
            typed.splice(change.index..=change.index, change.to.iter().map(pair));
            let next = (typed.iter().copied().sorted().collect(), reward.next(state.1));
            let made = (i128::try_from(&reward.gain).unwrap(), next);
            assert!(self.options(&state).contains(&made), "{turn}");
            totals[usize::from(state.1 != first)] += made.0;
            state = made.1;
        }
        assert!(self.options(&state).is_empty());
        totals[first as usize] += self.ending(&state.0);
        totals.map(Int::from)
    }

    fn compare(&self, state: State, evaluator: Evaluator) -> Answer {
        let mut session = Session::default();
        (session.first, session.evaluator) = (state.1, evaluator);
        let words = state.0.iter().map(|[a, b]| format!("{a},{b}")).collect_vec();
        let position =
            || session.position_of(Some(Source::Text(self.text())), &words, None).unwrap();
        let (answer, known) =
            (session.solve(position(), &Wanted::First(1)).unwrap(), &mut HashMap::new());
        let lead =
            Int::from(self.minimax(&state, known) * if state.1 == Side::Left { 1 } else { -1 });
        assert_eq!(answer.score.as_ref(), Some(&lead), "{state:?}\n{}", self.text());
        assert_eq!(
            session.solve(position(), &Wanted::Winner).unwrap().winner,
            Winner::by_lead(&lead)
        );
        let totals = self.replay(state, &answer);
        assert_eq!(
            (&totals[0] - &totals[1], &totals),
            (lead, &answer.line.as_ref().unwrap().totals)
        );
        answer
    }
}

fn side(rng: &mut Rng) -> Side {
    Side::BOTH[rng.usize(..2)]
}

#[test]
fn small_sums_agree_with_minimax_and_their_lines_replay() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let game = Game::random(&mut rng, true);
        let sum = (0..1 + round % 2).map(|_| [rng.i64(0..6), rng.i64(0..5)]).collect();
        let evaluator = [Evaluator::Fastest, Evaluator::Interpreter][round / 2 % 2];
        game.compare((sum, side(&mut rng)), evaluator);
    }
}

#[test]
fn tables_and_alpha_beta_agree_with_minimax() {
    let (mut rng, mut methods) = (Rng::with_seed(2), String::new());
    for round in 0..60 {
        let (game, start) = (Game::random(&mut rng, false), [rng.i64(150..199), rng.i64(40..=TOP)]);
        let evaluator = if round % 6 == 0 { Evaluator::Interpreter } else { Evaluator::Fastest };
        methods += &game.compare((vec![start], side(&mut rng)), evaluator).method;
    }
    assert!(["a table of scores", "alpha-beta"].iter().all(|it| methods.contains(it)), "{methods}");
}

fn with_list(xs: &[i64]) -> Session {
    let mut session = Session::default();
    session.set = vec![("xs".into(), xs.iter().join(" "))];
    session
}

fn solve(session: &Session, game: Source, words: &[&str]) -> Result<Answer> {
    session.solve(session.position_of(Some(game), words, None)?, &Wanted::First(1))
}

fn text(rules: &str) -> Source {
    Source::Text(rules.into())
}

#[test]
fn a_table_in_blocks_gives_the_score_and_the_line() {
    let mut rng = Rng::with_seed(3);
    let xs = (0..1500).map(|_| rng.i64(-1_000_000_000..1_000_000_000)).collect_vec();
    let mut leads = vec![0; xs.len() + 1];
    for length in 1..=xs.len() {
        (0..=xs.len() - length)
            .for_each(|i| leads[i] = (xs[i] - leads[i + 1]).max(xs[i + length - 1] - leads[i]));
    }
    let answer = solve(&with_list(&xs), (*file("ends")).into(), &[]).unwrap();
    let [first, second] = answer.line.unwrap().totals;
    assert_eq!((answer.score, &first - &second), (Some(leads[0].into()), leads[0].into()));
    assert_eq!(first + second, xs.iter().sum::<i64>().into());
}

#[test]
fn tiles_of_a_large_table_give_a_line_of_best_moves() {
    const SIDE: usize = 1200;
    let mut rng = Rng::with_seed(5);
    for round in 0..6 {
        // In odd rounds `b` may rise, so that a tile needs cells that it has no fringe of.
        let steps = [[1, 0], [0, rng.isize(1..3)], [rng.isize(1..3), [2, -1][round % 2]]];
        let owners = ["", "", ["", "left "][round / 2 % 2]];
        let rule = |([x, y], owner): (&[isize; 2], &str)| {
            format!(
                " {owner}move p(a - {x}, b - {y}) if b - {y} < {SIDE} gains (a * a + b * {x}) % 19"
            )
        };
        let rules =
            format!("play score\ngame p(a, b):\n{}", steps.iter().zip(owners).map(rule).join("\n"));
        let mut leads = vec![[[0; 2]; SIDE]; SIDE];
        for (a, b, mover) in itertools::iproduct!(0..SIDE, 0..SIDE, 0..2) {
            let own = steps.iter().zip(owners).filter(|(_, owner)| owner.is_empty() || mover == 0);
            let lead = |(&[x, y], _): (&[isize; 2], _)| {
                let next = leads[a.checked_add_signed(-x)?].get(b.checked_add_signed(-y)?)?;
                Some((a * a + b * x as usize) as i32 % 19 - next[1 - mover])
            };
            leads[a][b][mover] = own.filter_map(lead).max().unwrap_or(0);
        }
        let answer = solve(&Session::default(), text(&rules), &["1199,1199"]).unwrap();
        let ([first, second], lead) =
            (answer.line.unwrap().totals, Int::from(leads[1199][1199][0]));
        assert_eq!((answer.score.unwrap(), first - second), (lead.clone(), lead), "{rules}");
    }
}

#[test]
fn a_box_that_the_trial_games_underrate_is_widened() {
    let rules = "play score; param xs = [1]; start() = rest(0, 1)
                 game rest(i, m): move rest(i + k, max(m, k)) for k in 1..2 * m if i + k <= len(xs) gains sum(xs[i:i + k])";
    let mut rng = Rng::with_seed(4);
    let xs = (0..250).map(|_| rng.i64(-50..99)).collect_vec();
    let (n, mut leads) = (xs.len(), vec![vec![0; 251]; 251]);
    for (i, m) in (0..n).rev().cartesian_product(1..=n) {
        let lead = |k: usize| xs[i..i + k].iter().sum::<i64>() - leads[i + k][m.max(k)];
        leads[i][m] = (1..=(2 * m).min(n - i)).map(lead).max().unwrap();
    }
    let rules = rules.lines().map(str::trim).join("\n");
    assert_eq!(solve(&with_list(&xs), text(&rules), &[]).unwrap().score, Some(leads[0][1].into()));
}

#[test]
fn sums_of_slices_are_the_interpreters() {
    let rules = "play score; param xs = [1]\ngame cut(i, j): move end gains sum(xs[i - 8:j - 8]) + 1000 * sum(xs[j - 8:])";
    let scores = |evaluator| {
        let mut session = with_list(&[3, -1, 4, 1, -5]);
        session.evaluator = evaluator;
        session
            .table(session.load(text(rules)).unwrap(), &["0..16,0..16"], Measure::Value)
            .unwrap()
            .cells()
            .collect_vec()
    };
    assert_eq!(scores(Evaluator::Fastest), scores(Evaluator::Interpreter));
}

#[test]
fn a_gain_that_tells_entries_apart_keeps_their_order() {
    let rules = "play score\ngame row(xs: list): move row(remove_at(xs, i)) for i in 0..<len(xs) gains xs[i] * i";
    let score = |list| solve(&Session::default(), text(rules), &[list]).unwrap().score.unwrap();
    assert_eq!((score("[1,9]"), score("[9,1]")), (9.into(), 1.into()));
}

#[test]
fn moves_to_one_position_are_apart_if_their_rewards_are() {
    let rules =
        "play score; move heap(0) if n == 1; move heap(0) if n == 1 again; move heap(n - 1)";
    let session = Session::default();
    let position = session.position_of(Some(text(rules)), &["1"], None).unwrap();
    let moves = session.solve(position, &Wanted::All).unwrap().moves;
    assert_eq!(
        moves.iter().map(|it| it.reward.as_ref().unwrap().again).collect_vec(),
        [false, true]
    );
}

#[test]
fn the_files_give_known_scores() {
    for (name, position, score) in [
        ("ends", "", 7),
        ("draft", "[2,7,4]", 5),
        ("coins-to-keep", "6", 4),
        ("haggle", "[1,5,2]", 2),
        ("haggle", "[1,5,2,7]", 5),
    ] {
        let answer = solve(&Session::default(), (*file(name)).into(), &[position]).unwrap();
        assert_eq!(answer.score, Some(score.into()), "{name}");
    }
}

#[test]
fn formulas_answer_at_full_size() {
    let mut session = Session::default();
    let pattern =
        session.pattern(session.load(&*file("coins-to-keep")).unwrap(), Measure::Value).unwrap();
    assert_eq!((pattern.of, pattern.evidence), (Measure::Score, Evidence::Proved));
    assert_eq!(session.verify(&pattern.certificate().unwrap()).unwrap().rejection, None);
    let forged = pattern.certificate().unwrap().replace("gains take", "gains take + 1");
    assert!(session.verify(&forged).unwrap().rejection.is_some());
    let far = solve(&session, (*file("coins-to-keep")).into(), &["10^18+3"]).unwrap();
    assert_eq!((far.score, far.evidence, far.moves.len()), (Some(3.into()), Evidence::Proved, 1));

    session.conjecture = true;
    let answer =
        solve(&session, (*file("draft")).into(), &[&format!("[{}]", (1..=60).join(","))]).unwrap();
    assert_eq!((answer.score, answer.evidence), (Some(30.into()), Evidence::Conjectured));
    assert_eq!(answer.line.unwrap().totals, [930.into(), 900.into()]);
}

#[test]
fn a_formula_that_fails_only_far_out_is_not_proved() {
    let (session, none) = (Session::default(), &[] as &[&str]);
    for (rules, formula, evidence) in [
        ("gains 1", "n % 2", Evidence::Proved),
        ("gains 1 again", "n", Evidence::Proved),
        ("gains 1", "if n == 10**9 then 1 else n % 2", Evidence::Conjectured),
        ("gains 1", "if n == 10**9 + 1 then 0 else n % 2", Evidence::Conjectured),
        ("gains 1 again if n != 10**9", "n", Evidence::Conjectured),
        ("gains (if n == 10**9 then 2 else 1)", "n % 2", Evidence::Conjectured),
        ("gains 1; ends with 0", "n % 2", Evidence::Conjectured),
    ] {
        let game = session.load(text(&format!("play score; move heap(n - 1) {rules}"))).unwrap();
        let check = session.check(game, none, Measure::Score, formula).unwrap();
        assert_eq!((check.counterexample, check.evidence), (None, evidence), "{rules}: {formula}");
    }
}

#[test]
fn again_decides_the_last_move_too() {
    for (play, wins_at_the_end) in [(Convention::Normal, false), (Convention::Misere, true)] {
        let mut wins = vec![wins_at_the_end];
        for n in 1..60 {
            wins.push([1, 3, 4].into_iter().filter(|&k| k <= n).any(|k| wins[n - k] == (k == 3)));
        }
        let session = crate::session(Some(play));
        let rules =
            session.load(text("move heap(n - k) for k in [1, 3, 4] again if k == 3")).unwrap();
        let cells = session.table(rules, &["0..59"], Measure::Value).unwrap().cells().collect_vec();
        assert_eq!(
            cells,
            wins.into_iter().map(|it| Cell::Outcome(Winner::first_if(it))).collect_vec()
        );
    }
}

#[test]
fn a_match_of_best_moves_ends_with_the_score() {
    let session = Session::default();
    for (name, position) in [("strings", ""), ("haggle", "[4,1,7,3,9]"), ("coins-to-keep", "9 6")] {
        let position = || session.position(&[&file(name), position]).unwrap();
        let score = session.solve(position(), &Wanted::First(0)).unwrap().score.unwrap();
        let mut game = session.start(position()).unwrap();
        while game.winner().unwrap().is_none() {
            let advice = game.advice().unwrap();
            assert_eq!(
                advice.lead,
                Some(if game.mover() == Winner::First { score.clone() } else { -&score })
            );
            game.make(&advice.turn).unwrap();
        }
        let [first, second] = game.totals().unwrap().unwrap();
        assert_eq!(
            (game.winner().unwrap(), first - second),
            (Some(Winner::by_lead(&score)), score)
        );
    }
}

#[test]
fn a_batch_gives_scores() {
    let (input, mut scores) = (TextReader::new("input", &b"3 10 100 10  2 -4 -9"[..]), Vec::new());
    let layout = Layout::Template("[xs]".into());
    let mut keep = |reply: &grundy::Reply| {
        scores.extend(reply.score.clone());
        Ok(())
    };
    Session::default().batch_showing(&*file("ends"), input, (&layout, &[]), &mut keep).unwrap();
    assert_eq!(scores, [Int::from(-80), 5.into()]);
}

#[test]
fn what_has_no_meaning_is_refused() {
    let mut session = Session::default();
    session.budget = Budget::default().allowing(2_000_000_000);
    for (rules, position, kind, words) in [
        (
            "play score; move heap(n - 1); move heap(n + 1) if n < 5",
            "3",
            ErrorKind::Cycle,
            "heap(5)",
        ),
        ("play score; move heap(n + 1) gains 1", "3", ErrorKind::TooLarge, "may never end"),
        ("play score; move heap(n - 1) gains 6 / (n - 2)", "3", ErrorKind::Input, "at heap(2)"),
        ("play score; move heap(n - 1) gains 1 if n > 0", "3", ErrorKind::Input, "comes too late"),
        ("play score; move heap(n - 1); wins if n == 1", "3", ErrorKind::Input, "normal play"),
        ("play score; move heap(n - 1)", "3 + nim 1", ErrorKind::Input, "no points"),
        ("move heap(n - 1) gains 1", "3", ErrorKind::Input, "play score"),
        ("move heap(n - 1) again", "3 4", ErrorKind::Input, "lone component"),
        ("move 2 * heap(n - 1) again", "3", ErrorKind::Input, "several components"),
    ] {
        let error = solve(&session, text(rules), &position.split(' ').collect_vec()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{rules}: {error}");
    }
    // A move that is skipped has no gain to work out.
    assert!(solve(&session, text("play score; move heap(n - 1) gains 6 / n"), &["3"]).is_ok());
}

#[test]
fn a_conjecture_that_a_move_beats_is_called_wrong() {
    let (mut session, mut position) = (grundy::Session::default(), grundy::Position::default());
    session.conjecture = true;
    let text = "play score\ngame p(n):\n move p(n - 1) gains 1\n move end if n == 10**9 gains 7";
    position
        .add(session.load(grundy::Source::Text(text.into())).unwrap(), &["10^9"], &session)
        .unwrap();
    let error = session.solve(position, &grundy::Wanted::All).unwrap_err();
    assert!(error.to_string().contains("the conjecture is wrong"), "{error}");
}
