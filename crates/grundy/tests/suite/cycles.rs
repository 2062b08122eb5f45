//! Games with cycles against the definition: all of a sum's states, decided by iteration.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use fastrand::Rng;
use grundy::{Answer, Convention, ErrorKind, Measure, Position, Session, Source, Wanted, Winner};
use itertools::Itertools;

use crate::{session, table, try_solve};

/// Tokens on the nodes of a graph, and last a Nim heap.
type State = Vec<usize>;

struct Graph {
    /// For each node, the nodes that each of its moves leaves.
    moves: Vec<Vec<Vec<usize>>>,
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Graph {
    fn random(rng: &mut Rng, most: usize) -> Self {
        let (count, folder) = (rng.usize(1..=most), tempfile::tempdir().unwrap());
        let head = |rng: &mut Rng, from: usize| {
            vec![if rng.u8(..4) == 0 { rng.usize(..count) } else { rng.usize(..from.max(1)) }]
        };
        let moves = (0..count)
            .map(|from| (0..rng.usize(..=from.min(4))).map(|_| head(rng, from)).collect_vec())
            .collect_vec();
        let arcs = moves
            .iter()
            .enumerate()
            .flat_map(|(from, all)| all.iter().map(move |to| format!("{from} -> {}", to[0])));
        let path = folder.path().join("graph.txt");
        std::fs::write(&path, (0..count).map(|node| node.to_string()).chain(arcs).join("\n"))
            .unwrap();
        Self { moves, path, _folder: folder }
    }

    fn name(&self) -> String {
        format!("graph:{}", self.path.display())
    }

    fn rules(&self) -> Source {
        let lines = self.moves.iter().enumerate().flat_map(|(from, all)| {
            all.iter().map(move |to| {
                format!(
                    "    move {} if n == {from}\n",
                    to.iter().map(|node| format!("at({node})")).join(" + ")
                )
            })
        });
        Source::Text(format!(
            "play loopy\ngame at(n):\n    move end if n == 99\n{}",
            lines.format("")
        ))
    }

    /// A node with no moves is as good as none.
    fn state(&self, tokens: impl Iterator<Item = usize>, heap: usize) -> State {
        tokens.filter(|&node| !self.moves[node].is_empty()).sorted().chain([heap]).collect()
    }

    fn options(&self, state: &State) -> Vec<State> {
        let (&heap, tokens) = state.split_last().unwrap();
        let moved = (0..tokens.len()).flat_map(|at| {
            let rest = move || tokens[..at].iter().chain(&tokens[at + 1..]);
            self.moves[tokens[at]].iter().map(move |to| self.state(rest().chain(to).copied(), heap))
        });
        moved.chain((0..heap).map(|heap| self.state(tokens.iter().copied(), heap))).collect()
    }

    /// The length of best play from each state that is not drawn, unless there are too many states.
    fn lengths(&self, start: &State) -> Option<BTreeMap<State, u64>> {
        let (mut all, mut open) = (BTreeSet::new(), vec![start.clone()]);
        while let Some(state) = open.pop() {
            if state.len() > 6 {
                return None;
            }
            if all.insert(state.clone()) {
                open.extend(self.options(&state));
            }
        }
        let mut lengths = BTreeMap::new();
        for length in 0.. {
            let is_decided = |state: &State| {
                let mut options =
                    self.options(state).into_iter().map(|to| lengths.get(&to).map(|n| n % 2));
                if length % 2 == 0 {
                    options.all(|n| n == Some(1))
                } else {
                    options.any(|n| n == Some(0))
                }
            };
            let decided = all.extract_if(.., |state| is_decided(state)).collect_vec();
            if decided.is_empty() {
                break;
            }
            lengths.extend(decided.into_iter().map(|state| (state, length)));
        }
        Some(lengths)
    }

    /// The answer, and the state after each of its moves.
    fn ask(&self, source: &Source, state: &State, wanted: Wanted) -> (Answer, Vec<State>) {
        let (session, mut position) = (Session::default(), Position::default());
        let (&heap, tokens) = state.split_last().unwrap();
        let words = tokens.iter().map(|node| node.to_string()).collect_vec();
        if !tokens.is_empty() {
            position.add(session.load(source.clone()).unwrap(), &words, &session).unwrap();
        }
        if heap > 0 {
            position.add(session.load("nim").unwrap(), &[heap.to_string()], &session).unwrap();
        }
        let answer = session.solve(position, &wanted).unwrap();
        let after = answer.moves.iter().map(|made| &made.changes[0]).map(|change| {
            let mut to = change.to.iter().map(|part| part.parse().unwrap());
            let rest = (0..tokens.len()).filter(|&at| at != change.index).map(|at| tokens[at]);
            match change.index == tokens.len() {
                true => self.state(rest, to.next().unwrap()),
                false => self.state(rest.chain(to), heap),
            }
        });
        let after = after.collect();
        (answer, after)
    }

    /// Every defence against the offered moves comes to an end.
    fn play_out(
        &self,
        source: &Source,
        state: &State,
        path: &mut Vec<State>,
        won: &mut BTreeSet<State>,
    ) {
        assert!(!path.contains(state), "play circles through {path:?} in {:?}", self.moves);
        if !won.contains(state) {
            let (answer, after) = self.ask(source, state, Wanted::First(1));
            assert_eq!(answer.winner, Winner::First);
            path.push(state.clone());
            self.options(&after[0])
                .iter()
                .for_each(|reply| self.play_out(source, reply, path, won));
            won.extend(path.pop());
        }
    }
}

#[test]
fn sums_of_tokens_agree_with_search_and_their_moves_end_the_game() {
    let (mut rng, mut seen) = (Rng::with_seed(1), Vec::new());
    for round in 0..600 {
        let mut graph = Graph::random(&mut rng, 9);
        let count = graph.moves.len();
        if round % 6 == 5 {
            graph.moves[rng.usize(..count)]
                .push(vec![rng.usize(..count), rng.usize(..count.min(3))]);
        }
        let source = if round % 3 == 2 { graph.rules() } else { Source::Name(graph.name()) };
        let tokens = (0..rng.usize(1..4)).map(|_| rng.usize(count / 2..count)).collect_vec();
        let state = graph.state(tokens.into_iter(), rng.usize(..8).saturating_sub(3));
        let Some(lengths) = graph.lengths(&state) else { continue };
        let winner = |state: &State| {
            lengths.get(state).map_or(Winner::Draw, |n| Winner::first_if(n % 2 == 1))
        };
        let (answer, after) = graph.ask(&source, &state, Wanted::All);
        assert_eq!(answer.winner, winner(&state), "{state:?} in {:?}", graph.moves);
        let is_lone_token = answer.method.split("; ").contains(&"retrograde analysis");
        let length = lengths.get(&state).copied().filter(|_| is_lone_token);
        assert_eq!(answer.length, length, "{state:?} in {:?}", graph.moves);
        let goal = if answer.winner == Winner::Draw { Winner::Draw } else { Winner::Second };
        let good: BTreeSet<_> =
            graph.options(&state).into_iter().filter(|to| winner(to) == goal).collect();
        assert_eq!(BTreeSet::from_iter(after), good, "{state:?} in {:?}", graph.moves);
        let first = graph.ask(&source, &state, Wanted::First(1)).1;
        assert!(first.len() == good.len().min(1) && first.iter().all(|to| good.contains(to)));
        if answer.winner == Winner::First {
            graph.play_out(&source, &state, &mut Vec::new(), &mut BTreeSet::new());
        }
        seen.push((answer.winner, answer.infinite.is_some(), answer.length.is_some()));
    }
    // Wins, losses and draws, with values finite, infinite and not needed.
    assert_eq!(seen.into_iter().unique().count(), 7);
}

#[test]
fn a_value_says_which_nim_heaps_lose_win_and_draw() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        let graph = Graph::random(&mut rng, 14);
        let range = format!("0..{}", graph.moves.len() - 1);
        let [values, outcomes] = [Measure::Value, Measure::Outcome]
            .map(|of| table(&graph.name(), &range, Convention::Normal, of));
        let session = Session::default();
        let by_rules =
            session.table(session.load(graph.rules()).unwrap(), &[&range], Measure::Value).unwrap();
        assert_eq!(by_rules.cells().map(|cell| cell.to_string()).collect_vec(), values);
        for node in 0..graph.moves.len() {
            let state = |heap| graph.state([node].into_iter(), heap);
            let lengths = graph.lengths(&state(5)).unwrap();
            let with = |parity| {
                (0..=5)
                    .filter(|&heap| lengths.get(&state(heap)).map(|n| n % 2) == Some(parity))
                    .join(",")
            };
            assert_eq!(
                values[node],
                if with(0).is_empty() { format!("inf({})", with(1)) } else { with(0) }
            );
            assert_eq!(
                outcomes[node],
                lengths.get(&state(0)).map_or("D", |n| ["P", "N"][*n as usize % 2])
            );
        }
    }
}

#[test]
fn kernels_agree_with_trying_every_set() {
    let (mut rng, session, mut counts) = (Rng::with_seed(3), Session::default(), BTreeSet::new());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.txt");
    let cycle = |count: usize| (0..count).map(|node| (node, (node + 1) % count)).collect_vec();
    let random = (0..400).map(|_| {
        let arcs = (0..rng.usize(..16)).map(|_| (rng.usize(..9), rng.usize(..9))).collect_vec();
        arcs.into_iter()
            .flat_map(|(a, b)| [(a, b), if rng.bool() { (b, a) } else { (a, b) }])
            .collect()
    });
    for (round, arcs) in [cycle(3), cycle(4)].into_iter().chain(random).enumerate() {
        let lines = arcs.iter().map(|(from, to)| format!("{from} -> {to}"));
        std::fs::write(&path, (0..9).map(|node| node.to_string()).chain(lines).join("\n")).unwrap();
        let is_kernel = |set: &Vec<usize>| {
            (0..9).all(|node| {
                set.contains(&node)
                    != arcs.iter().any(|(from, to)| *from == node && set.contains(to))
            })
        };
        let expected = (0..9)
            .powerset()
            .filter(is_kernel)
            .sorted()
            .map(|set| set.iter().join(" "))
            .collect_vec();
        let found = session.kernels(&path, 512.try_into().unwrap()).unwrap();
        assert_eq!(found.iter().map(|kernel| kernel.join(" ")).sorted().collect_vec(), expected);
        assert!(found.is_complete() && (round > 1 || expected.len() == 2 * round));
        let some = session.kernels(&path, 2.try_into().unwrap()).unwrap();
        assert_eq!(
            (some.iter().len(), some.is_complete()),
            (expected.len().min(2), expected.len() <= 2)
        );
        counts.insert(expected.len());
    }
    assert!(counts.len() > 5);
}

#[test]
fn other_conventions_refuse_cycles_and_huge_heaps_draw() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.txt");
    std::fs::write(&path, "x y\ny x\ny one\ny y\nx one\none zero\n").unwrap();
    let sum = format!("graph:{} x", path.display());
    for &play in &Convention::ALL[1..] {
        let error = try_solve(&sum, Some(play), Wanted::All).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Cycle
                && error.to_string().ends_with("not defined with cycles")
        );
    }
    let answer = try_solve(&format!("nim 10^30 + {sum}"), None, Wanted::First(3)).unwrap();
    assert_eq!((answer.winner, answer.moves.len()), (Winner::Draw, 3));
    let stop = Source::Text("move heap(n) if n > 0".into());
    let winner = |play| {
        let session = session(play);
        let position = session.position_of(Some(stop.clone()), &["1"], None)?;
        session.solve(position, &Wanted::All).map(|answer| answer.winner)
    };
    assert_eq!(winner(None).unwrap_err().kind(), ErrorKind::Cycle);
    assert_eq!(winner(Some(Convention::Loopy)).unwrap(), Winner::Draw);
}

#[test]
fn no_formula_passes_for_an_infinite_value() {
    let session = Session::default();
    let chase = || session.load(&*crate::cookbook::file("chase")).unwrap();
    let check = |of, formula| session.check(chase(), &["0..50"], of, formula);
    assert_eq!(check(Measure::Value, "n").unwrap_err().kind(), ErrorKind::NoPattern);
    assert!(check(Measure::Outcome, "n == 0").unwrap().counterexample.is_none());
    for of in [Measure::Value, Measure::Outcome] {
        assert_eq!(session.pattern(chase(), of).unwrap_err().kind(), ErrorKind::NoPattern);
    }
}

#[test]
fn a_win_at_once_counts_beside_tokens() {
    // Nobody moves to 0, so a heap is a Nim heap of one less.
    let rules = Source::Text("wins if n == 0\nmove heap(k) for k in 0..<n".into());
    let (mut rng, session) = (Rng::with_seed(9), Session::default());
    for _ in 0..200 {
        let graph = Graph::random(&mut rng, 6);
        let (node, heap) = (rng.usize(..graph.moves.len()), rng.usize(..5));
        let mut position = session.position(&[graph.name(), node.to_string()]).unwrap();
        position.add(session.load(rules.clone()).unwrap(), &[heap.to_string()], &session).unwrap();
        let answer = session.solve(position, &Wanted::All).unwrap();
        let expected = heap.checked_sub(1).map_or((Winner::First, 1), |heap| {
            let (as_nim, _) =
                graph.ask(&Source::Name(graph.name()), &vec![node, heap], Wanted::All);
            (as_nim.winner, as_nim.moves.len())
        });
        assert_eq!(
            (answer.winner, answer.moves.len()),
            expected,
            "{node} {heap} {:?}",
            graph.moves
        );
    }
}
