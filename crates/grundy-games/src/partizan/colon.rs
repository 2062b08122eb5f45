//! The colon principle: an edge with a load on it is worth their ordinal sum, which depends only on
//! the value of the load.
//!
//! Whatever stands on a green edge is all-small, and a blue or red edge passes such a part on as it
//! is. So a tree is a number plus an all-small game, and the numbers stay out of the arena, which
//! would keep them all.

use std::collections::HashMap;

use grundy_core::{Budget, Nat, Result, Side};
use grundy_input::Colour;
use grundy_partizan::{Arena, Dyadic, Id, Value};

pub fn may_cut(side: Side, colour: Colour) -> bool {
    colour != [Colour::Red, Colour::Blue][side as usize]
}

/// The value of a blue edge, or a red one, under a load. With it comes how often a small fall in the
/// load is halved on the way down.
pub fn number_on_edge(is_blue: bool, load: &Dyadic) -> (Dyadic, usize) {
    // No load is more than the count of its edges.
    let ceiling = i64::try_from(load.floor(0)).unwrap_or(0) + i64::from(load.exponent() > 0);
    let (halvings, sign) = if is_blue { ((1 - ceiling).max(0), 1) } else { (ceiling.max(0), -1) };
    ((load + &(sign * (1 + halvings)).into()).halved(halvings as usize), halvings as usize)
}

/// A number plus an all-small game.
#[derive(Clone)]
pub struct Load {
    pub number: Dyadic,
    small: Id,
}

impl Default for Load {
    fn default() -> Self {
        Self { number: Dyadic::default(), small: Id::ZERO }
    }
}

pub struct Colon<'a> {
    arena: Arena,
    /// For each form, its value on a green edge.
    on_green: HashMap<Id, Id>,
    budget: &'a Budget,
}

impl<'a> Colon<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { arena: Arena::default(), on_green: HashMap::new(), budget }
    }

    pub fn nimber(&mut self, nimber: impl Into<Nat>) -> Result<Load> {
        Ok(Load { small: self.arena.nimber(nimber.into(), self.budget)?, ..Load::default() })
    }

    pub fn add(&mut self, total: &mut Load, load: Load) -> Result<()> {
        total.small = self.arena.add(total.small, load.small, self.budget)?;
        total.number = match total.number == Dyadic::default() {
            true => load.number,
            false => &total.number + &load.number,
        };
        self.budget.spend(4 * (1 + total.number.exponent() / 64))
    }

    pub fn on_edge(&mut self, colour: Colour, load: &Load) -> Result<Load> {
        self.budget.spend(64 + load.number.exponent() / 16)?;
        Ok(match colour {
            Colour::Green => {
                let form = self.form(load)?;
                Load { small: self.on_green(form)?, ..Load::default() }
            }
            _ => Load { number: number_on_edge(colour == Colour::Blue, &load.number).0, ..*load },
        })
    }

    pub fn value(&mut self, load: &Load) -> Result<Value> {
        self.form(load).and_then(|form| self.arena.export(form, self.budget))
    }

    fn form(&mut self, load: &Load) -> Result<Id> {
        let number = self.arena.number(load.number.clone(), self.budget)?;
        self.arena.add(number, load.small, self.budget)
    }

    /// Each player may move in the load, or cut the edge and leave 0.
    fn on_green(&mut self, load: Id) -> Result<Id> {
        let mut stack = vec![load];
        while let Some(&top) = stack.last() {
            if self.on_green.contains_key(&top) {
                stack.pop();
                continue;
            }
            let (height, mut sides) = (stack.len(), [vec![Id::ZERO], vec![Id::ZERO]]);
            for side in Side::BOTH {
                for option in self.arena.options(top, side, self.budget)? {
                    self.budget.spend(32)?;
                    match self.on_green.get(&option) {
                        Some(&known) => sides[side as usize].push(known),
                        None => stack.push(option),
                    }
                }
            }
            if stack.len() == height {
                self.on_green.insert(top, self.arena.form([&sides[0], &sides[1]], self.budget)?);
            }
        }
        Ok(self.on_green[&load])
    }
}
