//! Soundness: what is proved agrees with plain search, and what is changed is rejected.

use fastrand::Rng;
use grundy::{Convention, Evaluator, Evidence, Measure, Session, Source};
use serde_json::Value;

use crate::patterns::{pattern, source};
use crate::session;

fn rejection(certificate: &Value) -> Option<String> {
    Session::default().verify(&certificate.to_string()).unwrap().rejection
}

fn certificate(game: &str, of: Measure, play: Convention) -> Value {
    serde_json::from_str(&pattern(game, of, play).unwrap().certificate().unwrap()).unwrap()
}

/// Rules within the prover's fragment, some of which change only at sizes that guessers never see.
fn random_rules(rng: &mut Rng) -> (String, &'static str) {
    const ONE: &[&str] = &[
        "move g(n - K)",
        "move g(n - K) if n % M == 1",
        "move g(n / M) if n > 0",
        "move g(n - k) for k in 1..n if k % M == 1",
        "move g(n - k) for k in K..min(n, 2 * K)",
        "move K * g(n / 2) if n > 0 and n % 2 == 0",
        "move g(n & (n - 1)) if n > 0",
        "move g(n - 1) + g(K) if n > 4",
        "move end if n == 70 + K",
        "move g(n - K) if n > 300",
        "wins if n % 16 == K",
        "move g(abs(n - 6)) if n > 3",
        "move h(n - 1, K)",
        "move g(n - [1, 2, K][n % 3])",
        "move g(a) + g(n - a) for a in 1..n / 2 if n < 9",
        "move g(n - k) for k in -1..K if k > 0",
    ];
    const TWO: &[&str] = &[
        "move g(a - K, b)",
        "move g(a, b - K)",
        "move g(a - 1, b + 1)",
        "move g(a - k, b) for k in 1..a",
        "move g(b, a) if a > b",
        "move g(a, b - k) for k in 1..b",
        "move g(a - K, b - 1)",
        "move g(a / 2, b / 2) if a > 0",
        "wins if a == b + K",
    ];
    let (head, lines, range) =
        if rng.u8(..3) > 0 { ("g(n)", ONE, "0..1500") } else { ("g(a, b)", TWO, "0..70,0..70") };
    let mut text = format!("game {head}:\n");
    for _ in 0..rng.usize(1..4) {
        text += &format!(
            "  {}\n",
            lines[rng.usize(..lines.len())]
                .replace('K', &rng.u8(1..5).to_string())
                .replace('M', &rng.u8(2..5).to_string())
        );
    }
    if text.contains("h(") {
        text += "game h(n, k):\n  move g(n - k)\n  move h(n, k - 1)\n";
    }
    (text, range)
}

#[test]
fn proved_claims_agree_with_the_interpreter() {
    let (mut rng, mut proved, mut undecided) = (Rng::with_seed(11), 0, 0);
    for _ in 0..60 {
        let (text, range) = random_rules(&mut rng);
        let of = if rng.bool() { Measure::Value } else { Measure::Outcome };
        let play = if rng.u8(..3) == 0
            && !text.contains("wins")
            && !text.contains(") +")
            && !text.contains("* g")
        {
            Convention::Misere
        } else {
            Convention::Normal
        };
        let mut hurried = session(Some(play));
        hurried.budget = hurried.budget.allowing(150_000_000);
        let found = match hurried.pattern(hurried.load(Source::Text(text.clone())).unwrap(), of) {
            Err(error)
                if error.is_over_budget() || error.kind() == grundy::ErrorKind::NoPattern =>
            {
                continue;
            }
            found => found.unwrap_or_else(|error| panic!("{text}{error}")),
        };
        let (Some(formula), false) = (&found.formula, found.evidence == Evidence::Conjectured)
        else {
            continue;
        };
        let mut plain = session(Some(play));
        plain.evaluator = Evaluator::Interpreter;
        let check = |formula: &str, range: &[&str]| {
            plain
                .check(plain.load(Source::Text(text.clone())).unwrap(), range, of, formula)
                .unwrap()
        };
        assert_eq!(check(formula, &[range]).counterexample, None, "{text}{formula}");
        assert_eq!(
            rejection(&serde_json::from_str(&found.certificate().unwrap()).unwrap()),
            None,
            "{text}"
        );
        proved += 1;

        // The same formula, spoiled at one far position, fails exactly there.
        let far = 16 * rng.u64(1 << 30..1 << 40);
        let (args, test, at) = if range.contains(',') {
            ("a, b", format!("a == 0 and b == {far}"), format!("0,{far}"))
        } else {
            ("n", format!("n == {far}"), far.to_string())
        };
        let spoiled = match of {
            Measure::Value => format!(
                "{formula}\ndef spoiled({args}) = value({args}) + (if {test} then 1 else 0)"
            ),
            _ => format!(
                "{formula}\ndef spoiled({args}) = if {test} then not losing({args}) else losing({args})"
            ),
        };
        let verdict = check(&spoiled, &[]);
        match verdict.counterexample {
            Some(wrong) => assert_eq!(wrong.position, at, "{text}{spoiled}"),
            // Learning may miss the automaton of the spoiled formula, but the count of those is pinned.
            None => {
                assert_eq!(verdict.evidence, Evidence::Conjectured, "{text}{spoiled}");
                undecided += 1;
            }
        }
    }
    assert!(proved >= 25 && undecided <= 3, "{proved} were proved, and {undecided} undecided");
}

#[test]
fn every_change_of_a_claim_is_rejected() {
    let mut rng = Rng::with_seed(12);
    for (game, of, play, (rule, changed_rule)) in [
        ("lasker", Measure::Value, Convention::Normal, ("take in 1..n", "take in 2..n")),
        ("clones", Measure::Value, Convention::Normal, ("k = 3", "k = 4")),
        ("fibonacci", Measure::Outcome, Convention::Normal, ("1..<n", "1..n")),
        ("wythoff", Measure::Outcome, Convention::Misere, ("1..b", "1..b if b != 10 ** 20")),
        ("subtraction", Measure::Value, Convention::Normal, ("[2, 5]", "[2, 6]")),
        ("=kayles", Measure::Value, Convention::Normal, ("take = 2", "take = 3")),
    ] {
        let good = certificate(game, of, play);
        assert_eq!(rejection(&good), None, "{game}");
        let changed = |path: &str, change: &dyn Fn(&str) -> String| {
            let mut bad = good.clone();
            let field = bad.pointer_mut(path).unwrap();
            *field = change(field.as_str().unwrap()).into();
            assert!(bad != good && rejection(&bad).is_some(), "{game} {path}");
        };
        changed("/rules", &|rules| rules.replace(rule, changed_rule));
        let far_rule = if game == "wythoff" {
            "move heaps(a, b) if a == 10 ** 15"
        } else {
            "wins if n == 10 ** 15"
        };
        changed("/rules", &|rules| format!("{rules}    {far_rule}\n"));
        changed("/claim/play", &|play| if play == "normal" { "misere" } else { "normal" }.into());
        changed("/claim/of", &|of| if of == "value" { "outcome" } else { "value" }.into());
        let far = if of == Measure::Value {
            "if n == 10 ** 9 then 99 else "
        } else if game == "wythoff" {
            "if a == 10 ** 9 then true else "
        } else {
            "if n == 10 ** 9 then true else "
        };
        changed("/claim/formula", &|formula| {
            let at = formula.rfind(") = ").unwrap() + 4;
            format!("{}{far}{}", &formula[..at], &formula[at..])
        });
        let Some(automata) = good["proof"].get("automata") else {
            changed("/proof/window/period", &|period| format!("{period}0"));
            continue;
        };
        // The automata are minimal, so a new target changes the set, unless no numeral takes that arc.
        for (name, automaton) in automata["games"].as_object().unwrap().iter().cycle().take(30) {
            let rows = automaton["transitions"].as_array().unwrap();
            let (state, letter) =
                (rng.usize(..rows.len()), rng.usize(..rows[0].as_array().unwrap().len()));
            let is_dead =
                |state: usize| rows[state].as_array().unwrap().iter().all(|next| *next == state);
            let old = rows[state][letter].as_u64().unwrap() as usize;
            if !is_dead(old) {
                let mut bad = good.clone();
                bad["proof"]["automata"]["games"][name]["transitions"][state][letter] =
                    (0..rows.len()).find(|&state| is_dead(state)).unwrap().into();
                assert!(rejection(&bad).is_some(), "{game} {name} {state} {letter}");
            }
        }
    }
}

#[test]
fn certificates_of_version_1_verify() {
    for sample in [
        include_str!("../samples/certificate-1-automata.json"),
        include_str!("../samples/certificate-1-window.json"),
    ] {
        let mut certificate: Value = serde_json::from_str(sample).unwrap();
        assert_eq!(rejection(&certificate), None);
        certificate["version"] = 3.into();
        assert!(
            Session::default()
                .verify(&certificate.to_string())
                .unwrap_err()
                .to_string()
                .contains("version 3")
        );
        assert!(Session::default().verify(&sample[..sample.len() / 2]).is_err());
    }
}

#[test]
fn each_catalogue_text_is_its_game() {
    let (notes, budget) = (&Default::default(), &Default::default());
    let members = [
        "bash:4",
        "subtract:2,5..7",
        "subtract:3..4",
        "all-but:2..3",
        "all-but:1,4",
        "wythoff:3",
        "dynamic:3",
        "split:3",
        "split:4",
        "split:any",
        "0.F6",
        "C.1B",
    ];
    let plain = crate::impartial_entries()
        .filter(|entry| entry.parameter.is_none_or(|parameter| parameter.default.is_some()))
        .filter(|entry| !["staircase", "welter", "new-nim", "cram", "chomp"].contains(&entry.name));
    for name in plain.map(|entry| entry.name).chain(members) {
        let (entry, argument) = grundy::Entry::find(name).unwrap();
        let argument = argument
            .or(entry.parameter.and_then(|parameter| parameter.default))
            .unwrap_or_default();
        let text = entry
            .build(&grundy_games::Setup::new(argument, notes, budget))
            .unwrap()
            .text()
            .unwrap();
        for head in text.lines().filter_map(|line| line.strip_prefix("game ")) {
            let range = format!(
                "{}({})",
                head.split('(').next().unwrap(),
                if head.contains(',') { "0..12,0..12" } else { "0..12" }
            );
            for play in [Convention::Normal, Convention::Every] {
                let cells = |source: Source| {
                    let session = session(Some(play));
                    session
                        .table(session.load(source).unwrap(), &[&range], Measure::Value)
                        .unwrap()
                        .cells()
                        .collect::<Vec<_>>()
                };
                assert_eq!(
                    cells(Source::Text(text.clone())),
                    cells(source(&format!("={name}"))),
                    "{name} {play}"
                );
            }
        }
    }
}

#[test]
fn a_function_says_nothing_outside_its_automaton() {
    let check = |rules: &str, of, claim| {
        let session = session(None);
        session.check(session.load(source(rules)).unwrap(), &[""; 0], of, claim).unwrap()
    };
    let false_far_out = "def pow2(x) = x == 1 or x > 1 and x % 2 == 0 and pow2(x / 2)\n\
                         def losing(n) = n % 4 == 0 and all(not pow2(n - k) for k in [10 ** 6])";
    assert_eq!(
        check("move heap(n - k) for k in 1..3", Measure::Outcome, false_far_out).evidence,
        Evidence::Conjectured
    );
    let based_below_0 = "def half(x) = if x < 0 then 1 else if x < 2 then x else half(x % 2)\ndef value(n) = 1 - half(n - 1)";
    assert_eq!(check("move heap(n - 1)", Measure::Value, based_below_0).counterexample, None);

    let mut forged = certificate("half", Measure::Outcome, Convention::Normal);
    forged["claim"]["formula"] =
        "def yes(n) = true\ndef losing(n) = popcount(n + 1) == 1 or any(yes(k) for k in [n])"
            .into();
    forged["proof"]["automata"]["functions"] =
        serde_json::json!({"yes": {"tracks": 2, "accepting": [], "transitions": [[0, 0, 0, 0]]}});
    assert!(rejection(&forged).is_some());
    forged["proof"]["automata"]["functions"]["yes"]["tracks"] = (1u64 << 32).into();
    assert!(Session::default().verify(&forged.to_string()).is_err());
}

#[test]
fn a_proved_formula_has_no_value_where_the_mover_wins_at_once() {
    let rules = "move end if n % 2 == 1; wins if n == 10 ** 9";
    let found = pattern(rules, Measure::Value, Convention::Normal).unwrap();
    assert_eq!(
        found.formula.as_deref(),
        Some("def value(n) = if n == 1000000000 then -1 else n % 2")
    );
    assert_eq!((found.evidence, &found.period), (Evidence::Proved, &None));
    let mut certificate: Value = serde_json::from_str(&found.certificate().unwrap()).unwrap();
    assert_eq!(rejection(&certificate), None);
    certificate["claim"]["formula"] = "def value(n) = n % 2".into();
    assert!(rejection(&certificate).is_some());

    let session = session(None);
    let count = session.count(
        session.load(source(rules)).unwrap(),
        &["10^9..10^9+1 1..10^8"],
        &Default::default(),
    );
    assert_eq!(count.unwrap().losing, 50_000_000u32.into());
}
