//! Every shortcut in the catalogue against plain search, winning moves included.

use std::fmt::Write;

use fastrand::Rng;
use grundy::{
    ArgType, Budget, CATALOGUE, Component, Convention, Entry, Evidence, Flow, Form, Measure, Move,
    Moves, Nat, NodeNames, Notation, Notes, Position, Result, Rules, Ruleset, Session, Site, Turn,
    Wanted,
};
use grundy_games::Setup;
use itertools::Itertools;

use crate::{session, table};

/// A ruleset with its shortcuts and its claims taken away.
struct Plain(Box<dyn Ruleset>);

impl Ruleset for Plain {
    fn forms(&self) -> Vec<Form> {
        self.0.forms()
    }
    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        self.0.moves(from, moves)
    }
    fn nodes(&self) -> Option<&dyn NodeNames> {
        self.0.nodes()
    }
    fn notation(&self) -> Option<&dyn Notation> {
        self.0.notation()
    }
    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        self.0.pieces(whole, budget)
    }
    fn join(&self, whole: &Component, pieces: &[(Component, Nat)]) -> Option<Component> {
        self.0.join(whole, pieces)
    }
    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        self.0.draw(piece, made)
    }
    fn describe(&self, site: Site, made: &mut Move) -> String {
        self.0.describe(site, made)
    }
}

fn plain(name: &str) -> Plain {
    let (entry, argument) = Entry::find(name).unwrap();
    let argument = argument.or(entry.parameter.and_then(|parameter| parameter.default));
    let (notes, budget) = (&Notes::default(), &Budget::default());
    let setup = Setup::new(argument.unwrap_or(""), notes, budget);
    Plain(entry.build(&setup).unwrap())
}

/// A random member of an entry's family.
pub fn member(entry: &Entry, rng: &mut Rng, folder: &std::path::Path) -> String {
    let Some(parameter) = entry.parameter else { return entry.name.into() };
    let argument = match (entry.name, parameter.name) {
        ("split", _) => ["2", "3", "4", "5", "any"][rng.usize(..5)].into(),
        ("cram", _) => return "cram".into(),
        (_, "GRAPH") if rng.u8(..4) > 0 => ["grid", "queens", "petersen"][rng.usize(..3)].into(),
        (_, "S") => {
            let count = rng.usize(1..4);
            let span = |_| {
                let low = rng.u8(1..8);
                format!("{low}..{}", low + rng.u8(..8).saturating_sub(3))
            };
            (0..count).map(span).collect::<Vec<_>>().join(",")
        }
        (_, "CODE") => {
            let base = [4, 8, 8, 16][rng.usize(..4)];
            let digits: String = (0..rng.usize(1..4)).map(|_| rng.digit(base)).collect();
            format!("{}.{digits}", ["0", "0", "0", "4", "C"][rng.usize(..5)])
        }
        (_, "RULE") => {
            let rules = [
                "twins",
                "turtles",
                "mock-turtles",
                "ruler",
                "grunt",
                "up-to-1",
                "up-to-4",
                "up-to-5",
            ];
            (0..1 + rng.u8(..3) / 2).map(|_| rules[rng.usize(..rules.len())]).join("*")
        }
        (name, "FILE" | "GRAPH") => {
            let mut text = String::from("n0\n");
            for _ in 0..if name == "graph" { 20 } else { 7 } {
                let from = rng.u8(1..if name == "graph" { 10 } else { 6 });
                writeln!(text, "n{from} n{}", rng.u8(..from + u8::from(name != "graph"))).unwrap();
            }
            let path = folder.join(rng.u64(..).to_string());
            std::fs::write(&path, text).unwrap();
            path.display().to_string()
        }
        _ => rng.u8(1..5).to_string(),
    };
    format!("{}:{argument}", entry.name)
}

pub fn component(name: &str, size: usize, rng: &mut Rng) -> String {
    let ruleset = plain(name);
    let forms = ruleset.forms();
    let form = &forms[rng.usize(..forms.len())];
    // These games have rules for their numbers, or many positions for their size.
    let (short, few) = (1 + size / 13, 3 + size / 10);
    let list = |rng: &mut Rng| (0..=short).map(|_| rng.usize(..=few)).collect_vec();
    let sides = [0, 1]
        .map(|_| rng.usize(1..=if name.contains('*') { 2 + size / 20 } else { 3 + size / 5 }));
    match (name.split(':').next().unwrap(), &*form.name) {
        ("welter", _) => {
            return format!(
                "{:?}",
                list(rng).into_iter().map(|n| n + n / 2).unique().collect_vec()
            );
        }
        ("staircase" | "moore" | "new-nim", "stairs" | "heaps" | "first" | "second") => {
            return format!("{}({:?})", form.name, list(rng));
        }
        ("hackenbush", "cut") => return format!("cut([{}])", rng.u8(1..8)),
        ("cram", "board") | ("chomp", _) if rng.bool() => {
            return format!("{}x{}", rng.usize(1..=3), rng.usize(..=1 + size / 10));
        }
        ("cram", _) => {
            let rows = rng.usize(1..=short);
            let mut row =
                || (0..few.min(5)).map(|_| if rng.u8(..4) == 0 { 'x' } else { '.' }).join("");
            return (0..rows).map(|_| row()).join("/");
        }
        ("chomp", _) => return format!("{:?}", list(rng).into_iter().sorted().rev().collect_vec()),
        ("node-kayles", _) => {
            let count = forms[0].args.len();
            return format!("graph({})", (0..count).map(|_| rng.usize(..=2 + size / 14)).join(","));
        }
        ("coins", "head") => return sides[..form.args.len()].iter().join(","),
        ("coins", _) => {
            let rows = if name.contains('*') { sides[1] } else { 1 };
            let mut row = || (0..sides[0]).map(|_| ['H', 'T'][rng.usize(..2)]).join("");
            return (0..rows).map(|_| row() + "/").collect();
        }
        _ => {}
    }
    // Splits into many parts, and items that double, have many more positions for their size.
    let size = match name {
        "drawers" => 3 + size / 20,
        _ if name.starts_with("split") => size.min(17),
        _ => size,
    };
    let arg = |(_, holds): &(_, ArgType)| match (holds, ruleset.nodes()) {
        (ArgType::List, _) => {
            format!("{:?}", (0..=size).map(|_| rng.u8(..5) / 2).collect::<Vec<_>>())
        }
        (_, Some(names)) => names.name(rng.usize(..names.count())).into(),
        _ => rng.usize(..=size).to_string(),
    };
    format!("{}({})", form.name, form.args.iter().map(arg).collect::<Vec<_>>().join(","))
}

fn compare(sum: &[(String, String)], play: Convention) {
    let session = session(Some(play));
    let ask_of = |sum: &[(String, String)], shortcuts: bool, wanted: Wanted| {
        let mut position = Position::default();
        for (name, component) in sum {
            let rules = if shortcuts {
                session.load(&**name).unwrap()
            } else {
                Rules::new(name, plain(name))
            };
            position.add(rules, &[component], &session).unwrap();
        }
        session.solve(position, &wanted).unwrap_or_else(|error| panic!("{sum:?} {play}: {error}"))
    };
    let ask = |shortcuts, wanted| ask_of(sum, shortcuts, wanted);
    let (fast, slow) = (ask(true, Wanted::All), ask(false, Wanted::All));
    // These find their moves in an order of their own.
    let is_ordered = !sum.iter().any(|(name, _)| name.starts_with("moore") || name == "new-nim");
    let all = |moves: &[Turn]| {
        let texts = moves.iter().map(|made| format!("{made:?}"));
        if is_ordered { texts.collect_vec() } else { texts.sorted().collect() }
    };
    assert_eq!((fast.winner, all(&fast.moves)), (slow.winner, all(&slow.moves)), "{sum:?} {play}");
    assert_eq!(ask(true, Wanted::Winner).winner, slow.winner, "{sum:?} {play}");
    // A lone winning piece may be decided by its outcome, but not one that has an empty heap beside it.
    let padded =
        || ask_of(&[sum, &[("nim".into(), "0".into())]].concat(), true, Wanted::First(0)).value;
    assert_eq!(slow.value.is_some(), play == Convention::Normal);
    let value = fast.value.clone().or_else(|| (play == Convention::Normal).then(padded)?);
    assert_eq!(value, slow.value, "{sum:?} {play}");
    assert_eq!(
        ask(true, Wanted::Count).move_count,
        Some(slow.moves.len().into()),
        "{sum:?} {play}"
    );

    let one = ask(true, Wanted::First(1)).moves;
    if play == Convention::Every {
        let results = |made: &Turn| {
            let sorted = |to: &[String]| itertools::sorted(to.to_vec()).collect::<Vec<_>>();
            made.changes.iter().map(|change| sorted(&change.to)).collect::<Vec<_>>()
        };
        assert_eq!(one.len(), slow.moves.len().min(1));
        assert!(
            one.iter().all(|one| slow.moves.iter().any(|m| results(m) == results(one))),
            "{sum:?}"
        );
        return;
    }
    assert_eq!(one.first(), fast.moves.first(), "{sum:?} {play}");
    if let Some((name, _)) = slow.moves.first().and_then(|made| made.with.last()) {
        let label = |made: &Turn| made.with.iter().find(|(n, _)| n == name).map(|(_, l)| l.clone());
        let best = |shortcuts| ask(shortcuts, Wanted::Greatest(name.clone())).moves.pop();
        // In Node Kayles, another node may leave the same result as the one that is listed.
        let expected = match sum.iter().any(|(name, _)| name.starts_with("node-kayles")) {
            true => best(false),
            false => fast.moves.iter().rev().max_by_key(|made| label(made)).cloned(),
        };
        assert_eq!(best(true), expected, "{sum:?} {play}");
    }
}

#[test]
fn each_game_under_each_convention() {
    let (mut rng, folder) = (Rng::with_seed(8), tempfile::tempdir().unwrap());
    for entry in crate::impartial_entries() {
        for round in 0..12 {
            let name = member(entry, &mut rng, folder.path());
            for &play in Convention::ALL {
                let count = 1 + round % 3;
                let size = if play == Convention::Normal { 40 } else { [16, 8, 4][count - 1] };
                let term = |_| (name.clone(), component(&name, size, &mut rng));
                let multiplies = ["drawers", "coins", "hackenbush"].contains(&entry.name);
                let count = if multiplies && play != Convention::Normal { 1 } else { count };
                compare(&(0..count).map(term).collect::<Vec<_>>(), play);
            }
        }
    }
}

#[test]
fn sums_of_different_games() {
    let (mut rng, folder) = (Rng::with_seed(9), tempfile::tempdir().unwrap());
    let entries: Vec<_> = crate::impartial_entries().collect();
    for round in 0..1200 {
        let term = |_| {
            let name = member(entries[rng.usize(..entries.len())], &mut rng, folder.path());
            let component = if name == "drawers" {
                format!("item({})", rng.u8(..4))
            } else {
                component(&name, 6, &mut rng)
            };
            (name, component)
        };
        compare(&(0..2 + round % 5 / 4).map(term).collect::<Vec<_>>(), Convention::ALL[round % 4]);
    }
}

/// Far enough for periods to be proved and used, and for a Nim heap to ask for any value.
#[test]
fn moves_to_every_value_in_long_heaps() {
    let mut rng = Rng::with_seed(10);
    let games = [
        ("kayles", 700),
        ("0.137", 600),
        ("4.3", 200),
        ("0.15", 200),
        ("0.F", 70),
        ("8.1", 90),
        ("0.8", 90),
        ("lasker", 300),
        ("split:3", 90),
        ("subtract:2,5,7", 400),
        ("subtract:7..19", 200),
        ("all-but:1,4", 300),
        ("all-but:3..11", 200),
        ("all-but:1..6", 99),
        ("grundy", 300),
    ];
    for (name, size) in games {
        for _ in 0..25 {
            let heap = (name.into(), rng.usize(size / 2..size).to_string());
            let other = if rng.bool() { rng.usize(..8) } else { rng.usize(..size) };
            compare(&[heap, ("nim".into(), other.to_string())], Convention::Normal);
        }
    }
}

#[test]
fn tables_match_plain_search() {
    let pairs = ["wythoff", "wythoff:2", "wythoff:3", "wythoff:7", "euclid"]
        .map(|name| (name, "0..45,0..60"));
    let limits = ["dynamic:1", "fibonacci", "dynamic:3", "dynamic:10"]
        .map(|name| (name, "heap(0..90,0..40)"));
    let heaps = [
        "bash:4",
        "subtract:3..8",
        "subtract:1,4,6",
        "all-but:2,3",
        "all-but:4..9",
        "0.303",
        "dynamic:5",
    ];
    let others = [
        ("wythoff", "0..3,0..300"),
        ("lasker", "0..16"),
        ("split:any", "0..13"),
        ("drawers", "item(0..4)"),
    ];
    for (name, range) in
        pairs.into_iter().chain(limits).chain(heaps.map(|name| (name, "0..200"))).chain(others)
    {
        for &play in Convention::ALL {
            for measure in [Measure::Value, Measure::Outcome] {
                let searched = session(Some(play))
                    .table(Rules::new(name, plain(name)), &[range], measure)
                    .unwrap();
                assert_eq!(searched.justification().evidence(), Evidence::Computed);
                let searched: Vec<_> = searched.cells().map(|cell| cell.to_string()).collect();
                assert_eq!(
                    table(name, range, play, measure),
                    searched,
                    "{name} {play} {measure:?}"
                );
            }
        }
    }
}

#[test]
fn periods_hold_and_are_least() {
    let mut rng = Rng::with_seed(11);
    let families = CATALOGUE
        .iter()
        .filter(|entry| ["nim", "bash", "subtract", "all-but", "lasker"].contains(&entry.name));
    let mut names: Vec<_> = families
        .flat_map(|entry| [entry; 12])
        .map(|entry| member(entry, &mut rng, "".as_ref()))
        .collect();
    names.extend(["split:3", "0.33"].map(String::from));
    for name in names {
        for (play, measure) in itertools::iproduct!(
            [Convention::Normal, Convention::Misere],
            [Measure::Value, Measure::Outcome]
        ) {
            let session: Session = session(Some(play));
            let found = session.pattern(session.load(&*name).unwrap(), measure).unwrap();
            let [start, period, saltus] = [found.preperiod, found.period, found.saltus]
                .map(|n| usize::try_from(n.unwrap()).unwrap());
            let cells = table(&name, &format!("0..{}", 2 * start + 5 * period + 50), play, measure);
            let terms: Vec<usize> =
                cells.iter().map(|cell| cell.parse().unwrap_or(usize::from(cell == "N"))).collect();
            let holds = |start: usize, p: usize| {
                (start..terms.len() - p)
                    .all(|n| terms[n + p] * period == terms[n] * period + saltus * p)
            };
            assert!(holds(start, period), "{name} {play} {measure:?}");
            assert!(start == 0 || !holds(start - 1, period), "{name} {play} {measure:?}");
            assert!((1..period).all(|shorter| !holds(start, shorter)), "{name} {play} {measure:?}");
        }
    }
}
