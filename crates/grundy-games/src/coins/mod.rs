//! Coin turning. A position's value is the xor of its lone heads' values.
//!
//! In a product of rules, a move turns the product of one move's coins in each direction. A lone
//! head's value is then the nim product of its values there (the Tartan theorem), and a move xors it
//! with the nim product of what each direction changes. So the last direction follows by division.

mod board;
mod rule;

use grundy_core::{
    Arg, ArgType, Basis, Budget, Component, Convention, Error, Flow, Form, Known, Label, Move,
    Moves, Nat, Nimber, Result, Ruleset, SearchSize, Site, walk_to,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use crate::{Entry, Parameter, list};
use board::BOARD;
use rule::Rule;

const TARTAN: Basis = Basis::theorem("the Tartan theorem");
const AXES: [&str; 8] = ["x", "y", "z", "u", "v", "w", "s", "t"];

pub const COINS: Entry = Entry {
    name: "coins",
    parameter: Parameter::named("RULE", None),
    component: "place, x,y or HTTH",
    rules: "Turn coins over, the highest from heads to tails: exactly two (twins), at most two \
            (turtles), three (mock-turtles) or K (up-to-K), a run (ruler), or places 1, 1+a, n-a \
            and n (grunt). RULE*RULE is their product. Places count from 1.",
    theory: "A position is the xor of its lone heads, and a product has the nim product of its \
             factors' values (the Tartan theorem).",
    example: "coins:mock-turtles THHTH",
    build: |setup| {
        let names = setup.argument.to_lowercase();
        let rules = names.split(['*', '×']).map(|name| Rule::named(name.trim()));
        match rules.collect::<Result<Vec<_>>>()? {
            rules if rules.len() <= AXES.len() => Ok(AnyGame::impartial(Coins(rules))),
            _ => Err(Error::input(format!("a product has at most {} rules", AXES.len()))),
        }
    },
};

struct Coins(Vec<Rule>);

/// A number for each direction.
type Place = Vec<Nat>;

impl Coins {
    /// Patterns start at place 0, where there is no coin.
    fn heads(&self, component: &Component) -> Vec<Place> {
        if component.form() == BOARD {
            let heads = component.list(1).iter().positions(Nat::is_one);
            return heads.map(|index| board::place(component, index, self.0.len())).collect();
        }
        let place = component.numbers().cloned().collect_vec();
        if place.contains(&Nat::ZERO) { Vec::new() } else { vec![place] }
    }

    /// The moves, or those that xor the value with `change`.
    fn list(&self, from: &Component, change: Option<Nimber>, moves: &mut Moves) -> Flow {
        for head in self.heads(from) {
            // The longest direction goes last, as that one need not be walked.
            let axes = (0..head.len()).sorted_by_key(|&axis| &head[axis]).collect_vec();
            let turned = head.iter().map(|number| vec![number.clone()]).collect();
            PartialMove { rules: &self.0, from, turned, moves }.complete(&axes, change.clone())?;
        }
        Ok(())
    }
}

/// A move that is chosen one direction at a time.
struct PartialMove<'a, 'b> {
    rules: &'a [Rule],
    from: &'a Component,
    /// The places in each direction, the head's first.
    turned: Vec<Vec<Nat>>,
    moves: &'a mut Moves<'b>,
}

impl PartialMove<'_, '_> {
    fn complete(&mut self, axes: &[usize], change: Option<Nimber>) -> Flow {
        let [axis, later @ ..] = axes else { return self.push() };
        let (rule, head, budget) =
            (&self.rules[*axis], self.turned[*axis][0].clone(), self.moves.budget());
        let mut receive = |lower: &[Nat]| {
            budget.spend(256 + 32 * lower.len())?;
            self.turned[*axis].splice(1.., lower.iter().cloned());
            let left = match &change {
                Some(change) if !later.is_empty() => Nimber(rule.sum(&self.turned[*axis], budget)?)
                    .inverse()
                    .map(|i| i * change.clone()),
                _ => None,
            };
            self.complete(later, left)
        };
        match change.as_ref().filter(|_| later.is_empty()) {
            Some(change) => rule.moves_to(
                &head,
                &(rule.sum([&head], budget)? ^ &change.0),
                budget,
                &mut receive,
            ),
            None => rule.moves(&head, budget, &mut receive),
        }
    }

    fn push(&mut self) -> Flow {
        let count = self.turned.iter().map(|places| Nat::from(places.len())).product();
        self.moves.budget().room_for(&count, 400, "coins to turn")?;
        let coins = self.turned.iter().cloned().multi_cartesian_product().collect_vec();
        let head = match &coins[0][..] {
            [place] => place.clone().into(),
            place => Label::Text(place.iter().join(",")),
        };
        let lone = |place: &Place| Component::new(0, place.iter().cloned().map(Arg::Number));
        let to = match self.from.form() {
            BOARD => vec![board::turn(self.from, &coins)],
            _ => coins[1..].iter().map(lone).collect(),
        };
        self.moves.push(&[("head", head), ("coins", count.into())], &to)
    }
}

impl Ruleset for Coins {
    fn forms(&self) -> Vec<Form> {
        let names = if self.0.len() == 1 { &["n"] } else { &AXES[..self.0.len()] };
        let board = [("width", ArgType::Number), ("coins", ArgType::List)];
        vec![Form::numbers("head", names), Form::new("board", board)]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        self.list(from, None, moves)
    }

    fn notation(&self) -> Option<&dyn grundy_core::Notation> {
        Some(self)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        let places = self.heads(piece).into_iter().flat_map(|head| head.into_iter().zip(&self.0));
        let wide = places.filter(|(_, rule)| !matches!(rule, Rule::UpTo(1, _)));
        let positions = wide.map(|(place, _)| place / 2u8).max().unwrap_or_default();
        SearchSize { positions, moves: Nat::ZERO }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let coins = if site.piece.form() == BOARD {
            let pairs = site.piece.list(1).iter().zip(made.to[0].list(1));
            let turned = pairs.positions(|(old, new)| old != new).rev();
            turned.map(|index| board::place(site.piece, index, self.0.len())).collect_vec()
        } else {
            std::iter::once(site.piece).chain(&made.to).flat_map(|head| self.heads(head)).collect()
        };
        let show = |place: &Place| match &place[..] {
            [number] => number.to_string(),
            _ => format!("({})", place.iter().join(",")),
        };
        let noun = if coins.len() == 1 { "coin" } else { "coins" };
        format!("turn {noun} {}{}", list::in_words(coins.iter().map(show)), list::place(site))
    }

    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        for head in self.heads(piece) {
            for (rule, place) in self.0.iter_mut().zip(&head) {
                rule.prepare(place, budget)?;
            }
        }
        Ok(())
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let (mut sum, mut basis) = (Nimber::default(), rule::FORMULA);
        for head in self.heads(piece) {
            let mut product = Nimber::from(1);
            for (rule, place) in self.0.iter().zip(&head) {
                let Some((value, known)) = rule.value(place, budget)? else { return Ok(None) };
                budget.spend(32)?;
                product = product.times(Nimber(value), budget)?;
                basis = if known.evidence > basis.evidence { known } else { basis };
            }
            sum += product;
        }
        (if self.0.len() > 1 && basis == rule::FORMULA { TARTAN } else { basis }).gives(sum.0)
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        match (values, self.value(from, moves.budget())?) {
            ([wanted], Some((value, _))) if *wanted == value => Ok(()),
            ([wanted], Some((value, _))) => self.list(from, Some(Nimber(value ^ wanted)), moves),
            _ => walk_to(self, from, values, moves),
        }
    }
}

impl grundy_core::Notation for Coins {
    fn check(&self, component: &Component) -> Result<()> {
        match component.form() {
            BOARD => board::check(component, self.0.len()),
            _ if self.heads(component).is_empty() => Err(Error::input("places count from 1")),
            _ => Ok(()),
        }
    }

    fn caveat(&self, component: &Component, play: Convention) -> Option<&'static str> {
        let is_bits = |place: &Nat| {
            u128::try_from(place)
                .is_ok_and(|n| n > 100 && n % 100 != 0 && n.to_string().bytes().all(|b| b < b'2'))
        };
        match component.form() {
            BOARD => None,
            _ if play != Convention::Normal => Some(
                "heads given by their places never cancel; for the game on one board, write it in H and T",
            ),
            _ if component.numbers().any(is_bits) => {
                Some("a number is a place; a row is written in H and T")
            }
            _ => None,
        }
    }

    fn has_word(&self, word: &str) -> bool {
        board::is_word(word)
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        board::read(words, self.0.len())
    }

    fn write(&self, component: &Component) -> Option<String> {
        (component.form() == BOARD).then(|| board::write(component, self.0.len()))
    }
}
