//! The shortcuts of the partizan games, held against their plain rules.

use std::cmp::Ordering;

use fastrand::Rng;
use grundy_core::{
    Budget, Component, ErrorKind, Flow, Move, Moves, Nat, Need, Result, Side, Site, Winner,
};
use grundy_games::{CATALOGUE, Entry, Setup, on_graph};
use grundy_input::{Colour, GraphFile, Notes};
use grundy_partizan::{AnyGame, Game, Options, Part, Partizan, Solver, Value};
use itertools::Itertools;

const RESTS: [&str; 10] = ["0", "0", "*", "^", "v*", "1", "-1/2", "+-1", "{0|-2}", "-2*2"];

struct Plain<'a>(&'a dyn Partizan);

fn parts(components: &[Component]) -> Vec<Part<Component>> {
    let copies = |it: &Component| {
        vec![Part::Plus(it.single().into_owned()); it.copies().try_into().unwrap()]
    };
    components.iter().flat_map(copies).collect()
}

fn listed(budget: &Budget, list: impl FnOnce(&mut Moves) -> Flow) -> Vec<Move> {
    let mut all = Vec::new();
    Moves::run(budget, Need::All, list, |with, to| {
        all.push(Move::new(with, to));
        Ok(())
    })
    .unwrap();
    all
}

impl Game for Plain<'_> {
    type Position = Component;

    fn options(
        &self,
        from: &Component,
        side: Side,
        options: &mut Options<Component>,
    ) -> Result<()> {
        let moves = listed(options.budget(), |moves| self.0.moves(side, from, moves));
        moves.iter().try_for_each(|made| options.push(parts(&made.to)))
    }
}

fn load(name: &str, graph: Option<GraphFile>) -> Result<AnyGame> {
    let ((entry, argument), notes, budget) =
        (Entry::find(name).unwrap(), Notes::default(), Budget::default());
    let setup = Setup::new(argument.unwrap_or_default(), &notes, &budget);
    graph.map_or_else(|| entry.load(&setup), |graph| on_graph(entry).unwrap()(graph, &setup))
}

fn read(game: &AnyGame, word: &str) -> Result<Component> {
    let notation = game.notation().unwrap();
    assert!(notation.has_word(word), "{word}");
    Ok(notation.read(&[word.into()])?.remove(0))
}

fn graph(nodes: usize, edges: Vec<[u32; 2]>, colours: Vec<Colour>) -> GraphFile {
    let mut graph = GraphFile::numbered(0, nodes, &Budget::default()).unwrap();
    (graph.edges, graph.colours) = (edges, colours);
    graph
}

/// A tree with some more edges, which may be loops.
fn random_graph(rng: &mut Rng, extra: usize, palette: &[Colour]) -> GraphFile {
    let nodes = rng.u32(2..10);
    let mut edges =
        (1..nodes).map(|node| [rng.u32(node.saturating_sub(3)..node), node]).collect_vec();
    edges.extend((0..extra).map(|_| [rng.u32(..nodes), rng.u32(..nodes)]));
    let colours = edges.iter().filter_map(|_| rng.choice(palette).copied()).collect();
    graph(nodes as usize, edges, colours)
}

fn word(rng: &mut Rng, letters: &str, length: usize) -> String {
    (0..length).map(|_| char::from(*rng.choice(letters.as_bytes()).unwrap())).collect()
}

fn board(rng: &mut Rng, letters: &str, most: usize) -> String {
    let rows = rng.usize(1..=5);
    let columns = rng.usize((most / rows / 2).max(1)..=most / rows);
    (0..rows).map(|_| word(rng, letters, columns)).join("/")
}

/// A game with two of its components, and whether its likely moves are sure to hold a best one.
fn sample(name: &str, rng: &mut Rng) -> (AnyGame, [Component; 2], bool) {
    use Colour::{Blue, Green, Red};
    let (is_exact, extra) = (rng.bool(), rng.usize(..4));
    let mut set = || (1..7).filter(|_| rng.u8(..3) == 0).join(",");
    let game = match name {
        "subtract" => {
            load(&format!("subtract:{}/{}{}", set(), set(), [",2..4", ""][extra % 2]), None)
        }
        "col" | "snort" => load(name, Some(random_graph(rng, extra, &[]))),
        "hackenbush" if is_exact => load(name, Some(random_graph(rng, 0, &[Blue, Red]))),
        "hackenbush" => {
            let palette =
                &[Blue, Red, Green, Green, Green, Green, Green, Green][..rng.usize(2..=8)];
            load(name, Some(random_graph(rng, extra, palette)))
        }
        _ => load(name, None),
    };
    let game = game.unwrap();
    let pieces = [(); 2].map(|()| {
        let length = rng.usize(1..12);
        let word = match name {
            "subtract" => return Component::heap(length),
            "col" | "snort" | "hackenbush" => return Component::new(0, []),
            "cutcake" | "maundy-cake" => return Component::pair(rng.u8(1..37), rng.u8(1..37)),
            "domineering" => board(rng, ".......x", 18),
            "clobber" => board(rng, "xxxooo.#", 11),
            "amazons" => board(rng, "xo....###", 9),
            "toads" => word(rng, "TTFf_.", length),
            "stalk" => word(rng, if is_exact { "BR" } else { "BRg" }, length),
            "value" => (0..3).map(|_| rng.choice(RESTS).unwrap()).join(" + "),
            _ => panic!("{name} needs a sample"),
        };
        read(&game, &word).unwrap()
    });
    (game, pieces, name.contains("cake") || is_exact && ["stalk", "hackenbush"].contains(&name))
}

fn hold(name: &str, rng: &mut Rng, budget: &Budget) -> Result<()> {
    let (game, mut pieces, has_best) = sample(name, rng);
    let rules = game.as_partizan().unwrap();
    let mut plain = Solver::new(Plain(rules));
    let mut value = |sum: &[Component]| plain.value(&parts(sum), budget).unwrap();
    for side in [(); 3].map(|()| Side::BOTH[rng.usize(..2)]) {
        let (piece, rest) = (&pieces[0], Value::parse(rng.choice(RESTS).unwrap(), budget)?);
        let sum = &pieces[..rng.usize(1..=2)];
        let winner = value(sum).plus(&rest, budget)?.outcome().winner(side);
        if let Some((wins, _)) = rules.wins(sum, &rest, side, budget)? {
            assert_eq!(Winner::first_if(wins), winner, "{name} {sum:?} + {rest} for {side:?}");
        }
        assert_eq!(rules.value(piece, budget)?.unwrap().0, value(&sum[..1]), "{name} {piece:?}");

        let all = listed(budget, |moves| rules.moves(side, piece, moves));
        let likely = listed(budget, |moves| rules.likely_moves(side, piece, moves));
        assert!(likely.iter().all(|made| all.contains(made)), "{name} {piece:?}");
        for made in &all {
            if has_best {
                let order = value(&made.to).compare(&value(&likely[0].to), budget)?;
                let better = [Ordering::Greater, Ordering::Less][side as usize];
                assert!(order.is_some_and(|order| order != better), "{name} {piece:?} {made:?}");
            }
            assert!(!rules.describe(Site::new(1, piece, piece), &mut made.clone()).is_empty());
            assert!(made.to.len() <= 1 || !rules.nature().never_splits);
            rules.draw(piece, Some(made));
            for (after, notation) in made.to.iter().cartesian_product(rules.notation()) {
                notation.check(after)?;
                if let Some(text) =
                    notation.write(after).filter(|_| after.form() == 0 || name != "value")
                {
                    assert_eq!(read(&game, &text)?, *after, "{name} {text}");
                }
            }
        }
        let Some(next) = rng.choice(&all).and_then(|made| made.to.last()) else { break };
        pieces[0] = next.single().into_owned();
    }
    Ok(())
}

#[test]
fn shortcuts_agree_with_the_rules() -> Result<()> {
    let always = CATALOGUE.iter().filter(|entry| entry.is_partizan()).map(|entry| entry.name);
    for name in always.chain(["subtract", "hackenbush"]) {
        let (mut rng, rounds) = (Rng::with_seed(1), if name == "hackenbush" { 300 } else { 40 });
        (0..rounds).try_for_each(|_| hold(name, &mut rng, &Budget::default()))?;
    }
    Ok(())
}

#[test]
fn wide_sets_give_the_same_values() -> Result<()> {
    let boards = [
        ("domineering", "..../..../.x..", "/xxxx"),
        ("clobber", "xox/oxo", "/..."),
        ("amazons", "x../..o", "/###"),
        ("toads", "TT__F_F", "T"),
    ];
    for (name, board, dead) in boards {
        let (game, budget) = (load(name, None)?, Budget::default());
        let value = |word: &str| game.as_partizan().unwrap().value(&read(&game, word)?, &budget);
        for copies in [15, 100] {
            assert_eq!(value(&(board.to_owned() + &dead.repeat(copies)))?, value(board)?, "{name}");
        }
        let error = value(&(board.to_owned() + &dead.repeat(2000))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
    }
    Ok(())
}

#[test]
fn the_best_move_in_a_huge_number_costs_its_last_bit() -> Result<()> {
    let (mut rng, budget, edges) = (Rng::with_seed(2), Budget::default(), 20_000);
    let stalk = word(&mut rng, "BR", edges);
    let colours = stalk.chars().map(|c| if c == 'B' { Colour::Blue } else { Colour::Red });
    let path =
        graph(edges + 1, (0..edges as u32).map(|at| [at, at + 1]).collect(), colours.collect());
    let (huge, stalks) = (Nat::from(10u8).pow(18), load("stalk", None)?);
    let mut values = Vec::new();
    for (piece, game) in [
        (read(&stalks, &stalk)?, stalks),
        (Component::new(0, []), load("hackenbush", Some(path))?),
        (Component::pair(huge.clone(), 12345u32), load("cutcake", None)?),
        (Component::pair(huge, 12345u32), load("maundy-cake", None)?),
    ] {
        let rules = game.as_partizan().unwrap();
        let value = |piece: &Component| rules.value(&piece.single(), &budget).unwrap().unwrap().0;
        let (whole, mut best) = (value(&piece), Vec::new());
        for side in Side::BOTH {
            let made = listed(&budget, |moves| rules.likely_moves(side, &piece, moves)).remove(0);
            best.push(made.to.iter().try_fold(Value::default(), |sum, part| {
                sum.plus(&value(part).times(&part.copies().clone().into(), &budget)?, &budget)
            })?);
        }
        assert_eq!(whole.options(Side::Left, &budget)?, best[..1]);
        assert_eq!(Value::with_options([&best[..1], &best[1..]], &budget)?, whole);
        values.push(whole);
    }
    assert_eq!(values[0], values[1]);
    Ok(())
}

#[test]
fn a_long_option_is_held_as_a_path() -> Result<()> {
    let (game, budget) = (load("value", None)?, Budget::default());
    let (rules, deep) =
        (game.as_partizan().unwrap(), read(&game, "+-1+-2+-4+-8+{9|0,*}+^[9]+Tiny(3)")?);
    let value = |piece: &Component| rules.value(piece, &budget).unwrap().unwrap().0;
    let moves = listed(&budget, |moves| rules.moves(Side::Right, &deep, moves));
    assert!(moves.iter().any(|made| made.to[0].form() == 1));
    let options = moves.iter().map(|made| value(&made.to[0])).collect_vec();
    assert_eq!(options, value(&deep).options(Side::Right, &budget)?);
    Ok(())
}

#[test]
fn mistakes_name_their_place_and_cause() {
    for (name, word, place, cause) in [
        ("domineering", "../.o", "row 2", "'o' is no cell"),
        ("clobber", "xo/xox", "row 2", "the row has 3 cells"),
        ("amazons", "x.q", "row 1", "'q' is no cell"),
        ("toads", "TT_X", "character 4", "'X' has no meaning"),
        ("stalk", "BYR", "character 2", "'Y' has no meaning"),
        ("value", "{1|0)", "character 5", "expected"),
    ] {
        let error = read(&load(name, None).unwrap(), word).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
    assert!(load("subtract:1/0", None).is_err_and(|error| error.to_string().contains("Right's")));
    assert!(
        load("cutcake", None)
            .unwrap()
            .notation()
            .unwrap()
            .check(&Component::pair(0u8, 3u8))
            .is_err()
    );
}
