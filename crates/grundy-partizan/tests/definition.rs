//! Canonical forms against plain play of random game trees.

use std::cmp::Ordering;
use std::collections::HashMap;

use fastrand::Rng;
use grundy_core::{Budget, ErrorKind, Int, Result, Side};
use grundy_partizan::{Dyadic, Game, Options, OutcomeClass, Part, Solver, Value};

/// A random acyclic graph: each node's options for Left and for Right.
#[derive(Clone)]
struct Graph(Vec<[Vec<usize>; 2]>);

impl Graph {
    fn random(random: &mut Rng, nodes: usize, all_small: bool) -> Self {
        let node = |at: usize| {
            let mut side = || {
                (0..random.usize(usize::from(all_small)..4))
                    .filter(|_| at > 0)
                    .map(|_| random.usize(..at))
                    .collect::<Vec<_>>()
            };
            let left = side();
            let right = side();
            if at % 5 == 1 { [left.clone(), left] } else { [left, right] }
        };
        Self((0..nodes).map(node).collect())
    }

    /// Whether the mover wins a sum of nodes, some of which are negated.
    fn wins(&self, sum: &[(usize, bool)], mover: Side, known: &mut Known) -> bool {
        if let Some(&wins) = known.get(&(sum.to_vec(), mover)) {
            return wins;
        }
        let wins = (0..sum.len()).any(|at| {
            let (node, is_negated) = sum[at];
            self.0[node][mover as usize ^ usize::from(is_negated)].iter().any(|&option| {
                let mut after = sum.to_vec();
                after[at].0 = option;
                !self.wins(&after, mover.other(), known)
            })
        });
        known.insert((sum.to_vec(), mover), wins);
        wins
    }

    fn outcome(&self, sum: &[(usize, bool)], known: &mut Known) -> OutcomeClass {
        OutcomeClass::of(Side::BOTH.map(|mover| self.wins(sum, mover, known)))
    }
}

type Known = HashMap<(Vec<(usize, bool)>, Side), bool>;

impl Game for Graph {
    type Position = usize;

    fn options(&self, &node: &usize, side: Side, options: &mut Options<usize>) -> Result<()> {
        self.0[node][side as usize].iter().try_for_each(|&to| options.push([Part::Plus(to)]))
    }

    fn is_small(&self, &node: &usize) -> bool {
        node < 8
    }
}

fn value(text: &str) -> Value {
    Value::parse(text, &Budget::detached()).unwrap_or_else(|error| panic!("{text:.200}: {error}"))
}

fn values(graph: &Graph) -> Vec<Value> {
    let mut solver = Solver::new(graph.clone());
    (0..graph.0.len())
        .map(|node| solver.value(&[Part::Plus(node)], &Budget::detached()).unwrap())
        .collect()
}

fn graphs(seed: u64, count: usize) -> impl Iterator<Item = (Graph, Vec<Value>)> {
    let mut random = Rng::with_seed(seed);
    (0..count)
        .map(move |round| Graph::random(&mut random, 24, round % 3 == 0))
        .map(|it| (it.clone(), values(&it)))
}

#[test]
fn order_and_equality_are_who_wins_the_difference() {
    let budget = Budget::detached();
    for (graph, values) in graphs(1, 60) {
        let mut known = Known::new();
        for (a, b) in (0..24).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let order = match graph.outcome(&[(a, false), (b, true)], &mut known) {
                OutcomeClass::L => Some(Ordering::Greater),
                OutcomeClass::R => Some(Ordering::Less),
                OutcomeClass::P => Some(Ordering::Equal),
                OutcomeClass::N => None,
            };
            assert_eq!(values[a].compare(&values[b], &budget).unwrap(), order);
            assert_eq!(values[a] == values[b], order == Some(Ordering::Equal));
        }
    }
}

#[test]
fn sums_and_the_search_agree_with_play() {
    let (budget, mut random) = (Budget::detached(), Rng::with_seed(2));
    for (graph, values) in graphs(3, 60) {
        let (mut known, mut solver) = (Known::new(), Solver::new(graph.clone()));
        for _ in 0..30 {
            let sum = [(); 3].map(|()| (random.usize(..24), random.bool()));
            let parts = sum.map(
                |(node, is_negated)| if is_negated { Part::Minus(node) } else { Part::Plus(node) },
            );
            let expected = graph.outcome(&sum, &mut known);
            assert_eq!(solver.value(&parts, &budget).unwrap().outcome(), expected);
            let rest = solver.value(&parts[2..], &budget).unwrap();
            let wins =
                Side::BOTH.map(|mover| solver.wins(&parts[..2], &rest, mover, &budget).unwrap());
            assert_eq!(OutcomeClass::of(wins), expected);
        }
        for it in &values {
            assert_eq!(
                it.plus(&it.times(&Int::NEG_ONE, &budget).unwrap(), &budget).unwrap(),
                Value::default()
            );
            let thrice = it.plus(it, &budget).and_then(|twice| twice.plus(it, &budget)).unwrap();
            assert_eq!(it.times(&3.into(), &budget).unwrap(), thrice);
        }
    }
}

#[test]
fn printing_then_reading_gives_the_same_form() {
    let budget = Budget::detached();
    let shifts = ["0", "-3/4", "*", "100000000000000000000", "1/1099511627776"].map(value);
    for (_, values) in graphs(4, 150) {
        for (it, shift) in values.iter().zip(shifts.iter().cycle()) {
            let it = it.plus(shift, &budget).unwrap();
            assert_eq!(value(&it.to_string()), it);
            let [left, right] = Side::BOTH.map(|side| it.options(side, &budget).unwrap());
            assert_eq!(Value::with_options([&left, &right], &budget).unwrap(), it);
        }
    }
}

#[test]
fn the_walls_are_the_stops_of_the_cooled_game() {
    let budget = Budget::detached();
    let scale = |it: &Value| value(&format!("{{3+{it}|{it}}} + {it}"));
    for it in graphs(5, 30).flat_map(|(_, values)| values).flat_map(|it| [scale(&it), it]) {
        let graph = it.thermograph(&budget).unwrap();
        for side in Side::BOTH {
            for [tax, stop] in graph.wall(side) {
                assert_eq!(
                    it.cooled(&tax, &budget).unwrap().thermograph(&budget).unwrap().stop(side),
                    stop
                );
            }
        }
        let above = &graph.temperature().clone().max(0.into()) + &Dyadic::new(1.into(), 20);
        assert_eq!(it.cooled(&above, &budget).unwrap().as_number(), Some(graph.mean()));
        assert_eq!(it.as_number().is_some(), value(&format!("Freeze({it})")).as_number().is_some());
        let twice = it.times(&2.into(), &budget).unwrap();
        assert_eq!(*twice.thermograph(&budget).unwrap().mean(), graph.mean() * &2.into());
    }
}

#[test]
fn atomic_weights_add_and_two_ahead_wins() {
    let (budget, mut random) = (Budget::detached(), Rng::with_seed(6));
    let weight = |it: &Value| it.atomic_weight(&budget).unwrap().unwrap();
    for _ in 0..30 {
        for pair in values(&Graph::random(&mut random, 20, true)).windows(2) {
            let sum = pair[0].plus(&pair[1], &budget).unwrap();
            assert_eq!(weight(&sum), weight(&pair[0]).plus(&weight(&pair[1]), &budget).unwrap());
            let is_ahead =
                weight(&sum).compare(&value("2"), &budget).unwrap().is_some_and(Ordering::is_ge);
            assert!(!is_ahead || sum.outcome() == OutcomeClass::L);
        }
    }
    assert_eq!(weight(&value("{1|^^||^}")), value("2"));
    assert_eq!(value("{1|^^^||^}").atomic_weight(&budget).unwrap(), None);
}

#[test]
fn all_remote_stars_give_one_outcome() {
    let budget = Budget::detached();
    for it in graphs(7, 40).flat_map(|(_, values)| values) {
        let mut arena = grundy_partizan::Arena::default();
        let form = arena.import(&it, &budget).unwrap();
        let remote = arena.remote_star(form, &budget).unwrap();
        let outcomes = [0u8, 1, 2, 7]
            .map(|more| it.plus(&Value::nimber(&remote + more), &budget).unwrap().outcome());
        assert_eq!(outcomes, [outcomes[0]; 4], "{it}");
    }
}

#[test]
fn the_usual_names_are_read_and_written() {
    for (text, printed) in [
        ("{|}", "0"),
        ("{3/8|7/16}", "13/32"),
        ("{-1/1024|1/2048}+0.75", "3/4"),
        ("{1/2048|1/1024}", "3/4096"),
        ("{0,*|0}", "^*"),
        ("↑+↑+∗", "^^*"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("2-1^", "1v"),
        ("{1|-1}", "+-1"),
        ("1±1", "{2|0}"),
        ("{0,*|0,*}", "*2"),
        ("{1^|-1v}", "+-(1^)"),
        ("{*,^|*,v}", "+-{*,^}"),
        ("{2|{1|0}}", "{2||1|0}"),
        ("{2||2|0}", "2Tiny(2)"),
        ("{0|*||*|||*}", "^[3]"),
        ("^+^<2>+^<3>+*-3/4", "-3/4^[3]*"),
        ("Times(1000000000000, {1|0})", "500000000000"),
        ("Cool({4|0}, 1)", "{3|1}"),
        ("Freeze({4|0})", "2*"),
        ("｛１｜０｝", "{1|0}"),
    ] {
        assert_eq!(value(text).to_string(), printed, "{text}");
    }
}

#[test]
fn mistakes_are_named_with_their_place() {
    for (text, message) in [
        ("", "the end of the expression: expected a game"),
        ("{1|0", "the end of the expression: expected `+`"),
        ("1/3", "power of two"),
        ("1/0", "power of two"),
        ("{1|2|3}", "equally long"),
        ("{1,|0}", "character 4: expected a game"),
        ("{1}", "expected `|`"),
        ("2*{1|0}", "Times(3, G)"),
        ("Tine(2)", "did you mean `Tiny`"),
        ("Cool(1, *)", "not negative"),
    ] {
        let error = Value::parse(text, &Budget::detached()).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn deep_forms_need_no_stack_and_vast_ones_obey_the_budget() {
    let budget = Budget::detached();
    let deep = value(&format!("{}{{1|0}}{}", "{1|".repeat(30_000), "}".repeat(30_000)));
    let sum = deep.plus(&value("1/2^"), &budget).unwrap();
    assert_eq!(value(&sum.to_string()), sum);
    assert_eq!(deep.compare(&sum, &budget).unwrap(), Some(Ordering::Less));
    assert!(sum.thermograph(&budget).is_ok() && value("^[30000]").atomic_weight(&budget).is_ok());

    let doubling = (1..60).fold(value("+-1"), |it, n| {
        let [up, down] = [n, -n].map(|by| it.plus(&Value::number(by), &budget).unwrap());
        if n < 14 { Value::with_options([&[up], &[down]], &budget).unwrap() } else { it }
    });
    assert!(doubling.text(1000).ends_with("...") && doubling.text(1000).len() < 1100);
    let refused = Value::parse("Tiny(1) + *100000", &budget.allowing(1 << 22)).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Time);
}
