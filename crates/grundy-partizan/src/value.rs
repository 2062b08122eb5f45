//! A canonical form that needs no arena.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use grundy_core::{Budget, Error, Int, Nat, Result, Side};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::arena::{Arena, Id};
use crate::dyadic::Dyadic;
use crate::notation;
use crate::nus::Nus;
use crate::order::OutcomeClass;
use crate::thermograph::Thermograph;

/// The value of a partizan game, as its canonical form. Values are equal when the games are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// Its followers by height and then by content, an order that no arena has a say in.
    nodes: Arc<[Node]>,
    outcome: OutcomeClass,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    Simple(Nus),
    Compound([Box<[usize]>; 2]),
}

impl Arena {
    /// A form, taken out of the arena.
    pub fn export(&self, form: Id, budget: &Budget) -> Result<Value> {
        if let Some(nus) = self.nus(form) {
            return Ok(Value::simple(nus));
        }
        let mut heights = FxHashMap::<Id, usize>::default();
        for form in self.followers(form, |_| false, budget)? {
            let options = if self.is_nus(form) { Vec::new() } else { self.sides(form).concat() };
            heights.insert(form, options.iter().map(|it| heights[it] + 1).max().unwrap_or(0));
        }
        let by_height = heights.into_iter().sorted_unstable_by_key(|it| it.1).collect_vec();
        let (mut nodes, mut places) = (Vec::new(), FxHashMap::default());
        for level in by_height.chunk_by(|a, b| a.1 == b.1) {
            budget.spend(256 * level.len())?;
            let place =
                |options: &[Id]| options.iter().map(|it| places[it]).sorted_unstable().collect();
            let node = |form| {
                self.nus(form)
                    .map_or_else(|| Node::Compound(self.sides(form).map(place)), Node::Simple)
            };
            for (node, form) in level.iter().map(|&(form, _)| (node(form), form)).sorted_unstable()
            {
                places.insert(form, nodes.len());
                nodes.push(node);
            }
        }
        Ok(Value { nodes: nodes.into(), outcome: self.outcome(form) })
    }

    /// A value, as a form of the arena.
    pub fn import(&mut self, value: &Value, budget: &Budget) -> Result<Id> {
        let mut forms = Vec::with_capacity(value.nodes.len());
        for node in &*value.nodes {
            budget.spend(64)?;
            forms.push(match node {
                Node::Simple(nus) => self.intern_nus(nus.clone(), budget)?,
                Node::Compound(sides) => self.intern(
                    sides.each_ref().map(|it| it.iter().map(|&at| forms[at]).collect()),
                    budget,
                )?,
            });
        }
        Ok(forms[forms.len() - 1])
    }
}

impl Value {
    /// The most characters in which [`Display`](fmt::Display) writes a form.
    pub const LONGEST: usize = 1_000_000;

    fn simple(nus: Nus) -> Self {
        let outcome = OutcomeClass::of(match nus.number.cmp(&Dyadic::default()) {
            Ordering::Equal => [!nus.favours(Side::Right), !nus.favours(Side::Left)],
            order => [order.is_gt(), order.is_lt()],
        });
        Self { nodes: [Node::Simple(nus)].into(), outcome }
    }

    /// A number.
    pub fn number(number: impl Into<Dyadic>) -> Self {
        Self::simple(Nus::of(number.into()))
    }

    /// The value of a Nim heap.
    pub fn nimber(nimber: Nat) -> Self {
        Self::simple(Nus { nimber, ..Nus::default() })
    }

    /// The value of an expression in CGSuite's notation, such as `{2|-1} + ^*`.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self> {
        Self::work(&[], budget, |arena, _| notation::read(text, arena, budget))
    }

    /// The value of the game with these options: Left's, then Right's.
    pub fn with_options([left, right]: [&[Self]; 2], budget: &Budget) -> Result<Self> {
        let all = left.iter().chain(right).collect_vec();
        Self::work(&all, budget, |arena, forms| {
            arena.form(forms.split_at(left.len()).into(), budget)
        })
    }

    fn within<T>(
        values: &[&Self],
        budget: &Budget,
        task: impl FnOnce(&mut Arena, &[Id]) -> Result<T>,
    ) -> Result<T> {
        let mut arena = Arena::default();
        let forms: Vec<_> = values.iter().map(|value| arena.import(value, budget)).try_collect()?;
        task(&mut arena, &forms)
    }

    fn work(
        values: &[&Self],
        budget: &Budget,
        task: impl FnOnce(&mut Arena, &[Id]) -> Result<Id>,
    ) -> Result<Self> {
        Self::within(values, budget, |arena, forms| {
            task(arena, forms).and_then(|it| arena.export(it, budget))
        })
    }

    /// Who wins.
    pub fn outcome(&self) -> OutcomeClass {
        self.outcome
    }

    /// The number that it is, if it is one.
    pub fn as_number(&self) -> Option<&Dyadic> {
        if let [Node::Simple(nus)] = &*self.nodes
            && nus.is_number()
        {
            Some(&nus.number)
        } else {
            None
        }
    }

    /// A player's options in the canonical form.
    pub fn options(&self, side: Side, budget: &Budget) -> Result<Vec<Self>> {
        Self::within(&[self], budget, |arena, forms| {
            arena
                .options(forms[0], side, budget)?
                .iter()
                .map(|&it| arena.export(it, budget))
                .collect()
        })
    }

    /// The sum of two values.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        Self::work(&[self, other], budget, |arena, forms| arena.add(forms[0], forms[1], budget))
    }

    /// The sum of so many copies; -1 gives the negative.
    pub fn times(&self, count: &Int, budget: &Budget) -> Result<Self> {
        Self::work(&[self], budget, |arena, forms| arena.multiply(forms[0], count, budget))
    }

    /// How it compares with another, or `None` if they are confused.
    pub fn compare(&self, other: &Self, budget: &Budget) -> Result<Option<Ordering>> {
        Self::within(&[self, other], budget, |arena, forms| {
            arena.compare(forms[0], forms[1], budget)
        })
    }

    /// Its stops at each tax, its mean and its temperature.
    pub fn thermograph(&self, budget: &Budget) -> Result<Thermograph> {
        Self::within(&[self], budget, |arena, forms| arena.thermograph(forms[0], budget))
    }

    /// The game cooled by a `tax` on each move, which must not be negative.
    pub fn cooled(&self, tax: &Dyadic, budget: &Budget) -> Result<Self> {
        if *tax < Dyadic::default() {
            return Err(Error::input("a game is cooled by a number that is not negative"));
        }
        Self::work(&[self], budget, |arena, forms| arena.cool(forms[0], tax, budget))
    }

    /// Its atomic weight, if it has one. Every all-small game does.
    pub fn atomic_weight(&self, budget: &Budget) -> Result<Option<Self>> {
        Self::within(&[self], budget, |arena, forms| {
            arena.atomic_weight(forms[0], budget)?.map(|it| arena.export(it, budget)).transpose()
        })
    }

    /// It in CGSuite's notation. Beyond about `most` characters the text is cut short, and ends in `...`.
    pub fn text(&self, most: usize) -> String {
        if let [Node::Simple(nus)] = &*self.nodes {
            return nus.to_string();
        }
        // The work is in proportion to the value, which is in memory already.
        let budget = Budget::detached().with_memory(u64::MAX);
        let write =
            |arena: &mut Arena, forms: &[Id]| notation::write(forms[0], most, arena, &budget);
        Self::within(&[self], &budget, write).unwrap_or_else(|_| "...".into())
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::number(0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Self::LONGEST))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(1000))
    }
}
