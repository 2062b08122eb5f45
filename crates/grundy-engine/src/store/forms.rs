//! The options of one position of a partizan game, as canonical forms.

use grundy_core::{Budget, Nat, Result, Side};
use grundy_lang::ir::Program;
use grundy_partizan::{Arena, Id};

/// What native code leaves where a player has no option that is a small number.
const NONE: i64 = i64::MIN;

#[derive(Default)]
pub struct Forms {
    pub arena: Arena,
    /// Whose each rule is, unless it is both players'.
    owners: Vec<Option<Side>>,
    options: [Vec<Id>; 2],
    /// Each player's best option among the small numbers, which native code adds up by itself: the
    /// distance of its id from that of 0, in the player's direction.
    pub best: [i64; 2],
}

impl Forms {
    pub fn new(program: &Program) -> Self {
        Self { owners: program.rules().map(|rule| rule.side).collect(), ..Self::default() }
    }

    pub fn restart(&mut self) {
        self.options.iter_mut().for_each(Vec::clear);
        self.best = [NONE; 2];
    }

    /// The sum so far with some copies of a part's form.
    pub fn plus(&mut self, sum: Id, part: Id, copies: &Nat, budget: &Budget) -> Result<Id> {
        let all = if copies.is_one() {
            part
        } else {
            self.arena.multiply(part, &copies.clone().into(), budget)?
        };
        self.arena.add(sum, all, budget)
    }

    pub fn push(&mut self, rule: usize, option: Id, budget: &Budget) -> Result<()> {
        for side in Side::BOTH.into_iter().filter(|&side| self.owners[rule] != Some(side.other())) {
            budget.grow(&mut self.options[side as usize], 1)?;
            self.options[side as usize].push(option);
        }
        Ok(())
    }

    pub fn finish(&mut self, budget: &Budget) -> Result<Id> {
        for (side, sign) in [(0, 1), (1, -1)].into_iter().filter(|it| self.best[it.0] != NONE) {
            self.options[side].push(self.arena.fixed_point(sign * self.best[side] / 2, budget)?);
        }
        self.arena.form([&self.options[0], &self.options[1]], budget)
    }
}
