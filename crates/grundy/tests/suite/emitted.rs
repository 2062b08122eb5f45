//! Emitted programs are compiled in every language, and run on generated tests.

use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use grundy::{
    Approach, Convention, ErrorKind, Evidence, Judge, Language, Layout, Sampling, Session, Show,
    Source,
};

/// Each file of `games`, with a layout and a range.
const FILES: &[(&str, &str, &str)] = &[
    ("bash", "{n m}", "0..60"),
    ("cards", "n", "1..8"),
    ("chomp", "{[rows]}", "[1..4]*1..3"),
    ("circle", "{n k}", "0..30"),
    ("clones", "{k [n]}", "0..40"),
    ("coins-to-keep", "{n}", "0..200"),
    ("coprime", "{[n]}", "1..60"),
    ("cutcake", "{[w h]}", "1..9,1..9"),
    ("cutting", "{w h}", "2..12,2..12"),
    ("digits", "{[until -1: n]}", "0..500"),
    ("discard-and-split", "{a b}", "1..20,1..20"),
    ("divisors", "{k [k: n]}", "1..60"),
    ("draft", "{[xs]}", "[0..9]*1..5"),
    ("drawers", "{[n]}", "0..9"),
    ("ends", "{[xs]}", ""),
    ("equal-shares", "least {[n]}", "1..60"),
    ("fibonacci", "{n}", "1..60"),
    ("flip-runs", r#"{"s"}"#, r#""+-"*1..20"#),
    ("flip", r#"{_ "s"}"#, r#""+-"*1..9"#),
    ("grundy", "{[n]}", "1..60"),
    ("haggle", "{[xs]}", "[0..9]*1..7"),
    ("half", "{n n}", "0..60"),
    ("kayles", "{[n]}", "0..200"),
    ("knight", "{@ _ [x y]}", "0..12,0..12"),
    ("lasker", "{[n]}", "0..50"),
    ("left-right", "{[left] [right] n}", "0..50"),
    ("maundy-cake", "{[w h]}", "1..20,1..20"),
    ("merge-piles", "{[xs]}", "[1..4]*1..4"),
    ("mock-turtles", "{k [k: 'coins']}", r#""HT"*1..9"#),
    ("moore", "{a b c}", "0..4,0..4,0..4"),
    ("multiply", "{goal p}", "1..9"),
    ("nim-three", "{a b c}", "0..7,0..7,0..7"),
    ("officers", "{[n]}", "0..90"),
    ("prime-powers", "{[n]}", "1..200"),
    ("primes", "{[n]}", "0..90"),
    ("running-total", "{most goal used}", "0..3"),
    ("split-three", "{[n]}", "0..30"),
    ("squares", "{[n]}", "0..200"),
    ("staircase", "{[xs]}", "[0..2]*1..4"),
    ("strings", "{n}", ""),
    ("subtraction", "[amounts] {[n]}", "0..90"),
    ("three-heaps", "{a b c}", "0..6,0..6,0..6"),
    ("toads", r#"{"s"}"#, r#""TF_"*1..7"#),
    ("toppling", r#"{"s"}"#, r#""BRG"*1..7"#),
    ("wythoff", "{a b}", "0..30,0..30"),
];

/// Problems with their programs and tests. They are compiled together, each program in its own module.
#[derive(Default)]
struct Round(Vec<Problem>);

struct Problem {
    name: String,
    programs: [String; 3],
    input: String,
    answers: String,
}

fn judge(template: &str) -> Judge {
    Judge::new(Layout::Template(template.into()))
}

impl Round {
    /// Adds a problem, and gives the method of its programs.
    fn add(
        &mut self,
        session: &Session,
        game: Source,
        (judge, range): (&Judge, &str),
        approach: Approach,
    ) -> String {
        let (name, mut sampling) = (format!("{game:?} as {:?}", judge.layout), Sampling::default());
        (sampling.files, sampling.cases) = (Some(3), Some(16));
        let ranges: Vec<_> = range.split_terminator(' ').collect();
        let tests = session
            .tests(game.clone(), &ranges, judge, &sampling)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let emitted = [Language::Cpp, Language::Python, Language::Rust].map(|language| {
            session
                .emit(game.clone(), judge, language, approach)
                .unwrap_or_else(|error| panic!("{name}: {error}"))
        });
        let (input, answers) =
            tests.files.into_iter().map(|file| (file.input, file.answers)).unzip();
        let method = emitted[0].method.clone();
        self.0.push(Problem { name, programs: emitted.map(|it| it.code), input, answers });
        method
    }

    fn run(self) {
        let folder = tempfile::tempdir().unwrap();
        let (mut includes, mut cpp, mut rust) = (String::new(), String::new(), String::new());
        let (mut cpp_main, mut rust_main) = (String::new(), String::new());
        for (at, Problem { programs: [own_cpp, python, own_rust], input, .. }) in
            self.0.iter().enumerate()
        {
            let (head, body) = own_cpp.split_once("namespace game").unwrap();
            includes += head;
            cpp += &format!(
                "namespace p{at} {{ namespace game{} }}\n",
                body.replace("int main()", "void program_main()")
            );
            rust += &format!(
                "mod p{at} {{\n{}}}\n",
                own_rust.replace("fn main()", "pub fn program_main()")
            );
            cpp_main += &format!("if (std::string(words[1]) == \"{at}\") p{at}::program_main();");
            rust_main += &format!(
                "if std::env::args().nth(1).unwrap() == \"{at}\" {{ p{at}::program_main(); }}"
            );
            std::fs::write(folder.path().join(format!("{at}.py")), python).unwrap();
            std::fs::write(folder.path().join(format!("{at}.in")), input).unwrap();
        }
        // One program of each language is also built as it stands.
        let [own_cpp, _, own_rust] = &self.0[0].programs;
        let files = [
            ("all.cpp", format!("{includes}{cpp}int main(int, char **words) {{ {cpp_main} }}")),
            ("all.rs", format!("{rust}fn main() {{ {rust_main} }}")),
            ("one.cpp", own_cpp.clone()),
            ("one.rs", own_rust.clone()),
        ];
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let steps = [
            (
                "for f in one all; do c++ -std=c++11 -Wall -Werror -fsanitize=undefined -fno-sanitize-recover -o cpp $f.cpp || exit; done",
                "./cpp N",
            ),
            ("python3 -V", "python3 N.py"),
            (
                "rustc --emit metadata all.rs && for f in one all; do rustc --edition 2021 -D warnings -o rust $f.rs || exit; done",
                "./rust N",
            ),
        ];
        for (build, run) in steps {
            if shell(folder.path(), build).is_some() {
                for (at, Problem { name, answers, .. }) in self.0.iter().enumerate() {
                    let printed = shell(
                        folder.path(),
                        &format!("{run} < N.in").replace('N', &at.to_string()),
                    );
                    assert_eq!(printed.as_ref(), Some(answers), "{run}: {name}");
                }
            }
        }
    }
}

/// What a script prints. Only Rust is sure to be installed, but CI has the others.
fn shell(folder: &Path, script: &str) -> Option<String> {
    let output = Command::new("sh").args(["-c", script]).current_dir(folder).output().unwrap();
    if output.status.code() == Some(127) && std::env::var_os("CI").is_none() {
        eprintln!("skipped, as a program is missing: {script}");
        return None;
    }
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap())
}

fn file(name: &str) -> Source {
    Source::File(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../games/{name}.game")))
}

#[test]
fn every_file_of_the_cookbook_has_a_table_or_a_reason() {
    let (mut round, mut session) = (Round::default(), Session::default());
    for &(name, template, range) in FILES {
        session.set = Vec::from_iter((name == "strings").then(|| ("n".into(), "2..4".into())));
        round.add(&session, file(name), (&judge(template), range), Approach::Table);
    }
    let refused = [("chase", "{n}", "cycles"), ("euclid-every", "{[a b]}", "every play")];
    for (name, template, why) in refused {
        let error =
            session.emit(file(name), &judge(template), Language::Cpp, Approach::Best).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games").read_dir().unwrap();
    let count = all
        .filter(|it| it.as_ref().unwrap().path().extension().is_some_and(|it| it == "game"))
        .count();
    assert_eq!(count, FILES.len() + refused.len());
    round.run();
}

#[test]
fn patterns_answer_at_full_size() {
    let (mut round, mut session) = (Round::default(), Session::default());
    let mut words = judge("{[n]}");
    words.words = ["先手 \"wins\"??/", "\\", "-"].map(Into::into);
    let mut values = judge("{n n}");
    values.show = vec![Show::Value];
    let problems = [
        ("kayles".into(), words, "0..10^18"),
        ("anti-nim".into(), judge("{[n]}"), "1..10^18"),
        ("lasker".into(), values, "0..10^18"),
        ("wythoff".into(), judge("a b"), "0..10^18,0..10^18"),
        ("bash".into(), judge("{M [n]}"), "0..10^18"),
        ("subtract:1,3/2,3".into(), judge("{n}"), "0..10^18"),
        (file("coins-to-keep"), judge("{n}"), "0..10^18"),
        (file("staircase"), judge("{[xs]}"), "[0..3]*1..4"),
        (file("flip-runs"), judge("{\"s\"}"), "\"+++-\"*1..200"),
        // No formula is found for these values, so the program walks their automaton.
        (
            Source::Text("game g(n):\n move g(n / 3) if n > 0\n move g(n - 1)".into()),
            judge("{[n]}"),
            "0..10^18",
        ),
        (
            Source::Text("game g(a, b):\n left move g(a - 1, b)\n right move g(a, b - 1)".into()),
            judge("{[a b]}"),
            "0..10^9,0..10^9",
        ),
    ];
    for (game, judge, range) in problems {
        let method = round.add(&session, game, (&judge, range), Approach::Best);
        assert!(!method.contains("play reaches"), "{range}: {method}");
    }
    session.play = Some(Convention::AntiSg);
    round.add(&session, file("half"), (&judge("{[n]}"), "0..10^18"), Approach::Best);
    round.run();
}

#[test]
fn random_games_with_awkward_names() {
    const NAMES: [&str; 12] = [
        "value", "beatty", "class", "lambda", "main", "len_", "Int", "tables", "self", "堆", "mex",
        "total_",
    ];
    const LINES: [&str; 10] = [
        "G(X - K)",
        "G(X / (K + 1)) if X > 0",
        "G(X - T) for T in 1..min(X, P)",
        "G(X - T) for T in divisors(X + 1) if T % 2 == K % 2",
        "G((X - 7) % (X + 1) - 1)",
        "G(X - [1, P, K][X % 3])",
        "G(sum(T for T in digits(X)) - K)",
        "G(F(X))",
        "end if X == P + K",
        "G(T) + G(X - T - K) for T in 0..X / 2",
    ];
    let (mut round, mut rng) = (Round::default(), Rng::with_seed(21));
    for index in 0..12 {
        let (kind, mut names) = (index % 4, NAMES);
        rng.shuffle(&mut names);
        let mut text = ["", "play misere\n", "play score\n", ""][kind].to_owned()
            + "param P = 3\ndef F(X) = X * 2 / 3 - 1\ngame G(X):\n";
        for _ in 0..rng.usize(2..5) {
            let side = if kind > 1 { ["", "left ", "right "][rng.usize(..3)] } else { "" };
            let reward = if kind == 2 {
                [" gains X % 5 - K", " gains K again if X % 3 == 0"][rng.usize(..2)]
            } else {
                ""
            };
            let line = format!(
                "    {side}move {}{reward}\n",
                LINES[rng.usize(..if kind == 0 { 10 } else { 9 })]
            );
            text += &line.replace('K', &rng.u8(1..5).to_string());
        }
        let named = |text: &str| {
            text.chars()
                .map(|c| "GXTPF".find(c).map_or(c.into(), |at| names[at].to_owned()))
                .collect::<String>()
        };
        let template = named(["{P [X]}", "P {X}", "{X}", "{X P}"][kind]);
        round.add(
            &Session::default(),
            Source::Text(named(&text)),
            (&judge(&template), "0..120"),
            Approach::Table,
        );
    }
    round.run();
}

#[test]
fn a_default_says_nothing_of_the_values_that_are_read() {
    let (mut round, mut session) = (Round::default(), Session::default());
    let game = |line: &str| {
        Source::Text(format!("param k = 0\ngame h(n):\n move h(n - t) for t in 1..2\n {line}"))
    };
    let splits = game("move h(a) + h(n - k - a) for a in 1..n if k > 0 and n - k - a > 0");
    session.set = vec![("k".into(), "0..2".into())];
    let sided = game("left move h(n - 3) if k > 0");
    for game in [
        game("move h(n - 3) if k > 0"),
        splits.clone(),
        sided,
        game("wins if n == 4 * k + 1 and k > 0"),
    ] {
        round.add(&session, game, (&judge("{k n}"), "0..30"), Approach::Best);
    }
    round.run();
    session.play = Some(Convention::Misere);
    let error =
        session.emit(splits, &judge("k [n]"), Language::Python, Approach::Best).unwrap_err();
    assert!(error.to_string().contains("no values are known that add up"), "{error}");
}

#[test]
fn a_sum_of_large_numbers_does_not_overflow() {
    let rules = "game h(n):\n left move n * u(1)\ngame u(x):\n left move end";
    let mut round = Round::default();
    round.add(
        &Session::default(),
        Source::Text(rules.into()),
        (&judge("{[n]}"), "0..9"),
        Approach::Table,
    );
    round.0[0].input += &format!("1 9 {}", "999999999 ".repeat(9));
    round.0[0].answers += "first\n";
    round.run();
}

#[test]
fn python_plays_a_million_moves_deep() {
    let (rules, folder) =
        ("play score; move heap(n - 1) gains n % 2", tempfile::tempdir().unwrap());
    let program = Session::default().emit(
        Source::Text(rules.into()),
        &judge("n"),
        Language::Python,
        Approach::Table,
    );
    std::fs::write(folder.path().join("deep.py"), program.unwrap().code).unwrap();
    // The second player takes every odd heap.
    assert!(
        shell(folder.path(), "echo 1000000 | python3 deep.py").is_none_or(|it| it == "-500000\n")
    );
}

#[test]
fn a_list_that_stands_for_pieces_has_no_moves_of_its_own() {
    let mut session = Session::default();
    session.budget = session.budget.allowing(1 << 28);
    let emitted = session.emit("drawers", &judge("{[n]}"), Language::Python, Approach::Best);
    assert!(emitted.is_err_and(|it| it.kind() == ErrorKind::NoPattern || it.is_over_budget()));
}

#[test]
fn a_conjecture_is_emitted_only_on_request() {
    let (mut session, game) = (Session::default(), file("draft"));
    let emit = |session: &Session| {
        session.emit(game.clone(), &judge("[xs]"), Language::Python, Approach::Best)
    };
    assert_eq!(emit(&session).unwrap_err().kind(), ErrorKind::NoPattern);
    session.conjecture = true;
    let emitted = emit(&session).unwrap();
    assert_eq!(emitted.evidence, Evidence::Conjectured);
    assert!(emitted.code.contains("# Evidence: conjectured"), "{}", emitted.code);
}
