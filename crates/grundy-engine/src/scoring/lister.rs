//! The options of a position, by native code or else by the interpreter.

use std::sync::Arc;

use grundy_core::{Budget, Component, Int, Need, PointGame, Result, Reward, Side};
use grundy_lang::Interpreter;
use grundy_lang::ir::Program;

use crate::native::{CodeCache, Native};
use crate::store::collector::{Collector, Listed};
use crate::store::key::{Keys, OwnedKey};
use crate::store::recurrence::{Combine, Recurrence};
use crate::symmetry::Order;

/// A key, which is empty once play has ended; and the mover, who is Left where that does not matter.
pub type Position = (OwnedKey, Side);

pub struct Lister {
    pub program: Arc<Program>,
    pub collector: Collector,
    native: Native,
    keys: Keys,
    has_sides: bool,
}

pub fn collector(program: &Arc<Program>, order: Order) -> Collector {
    Collector::new(program, Recurrence { combine: Combine::Score, terminal: 0 }, order)
}

impl Lister {
    pub fn new(program: Arc<Program>, code: Arc<CodeCache>) -> Self {
        Self {
            collector: collector(&program, Order::of(&program)),
            native: Native::new(program.clone(), Some(code)),
            keys: Keys::default(),
            has_sides: program.has_sides(),
            program,
        }
    }

    pub fn position(&mut self, mover: Side, piece: &Component) -> Position {
        let mut key = Vec::new();
        self.keys.write(&self.program, piece, &mut key);
        self.collector.canonicalize(&mut key);
        (OwnedKey::from_slice(&key), if self.has_sides { mover } else { Side::Left })
    }

    fn interpret(&mut self, (key, mover): &Position, budget: &Budget) -> Result<()> {
        let Self { program, collector, keys, .. } = self;
        let from = keys.read(program, key);
        collector.restart();
        let mut interpreter = Interpreter::of_side(program, *mover, budget);
        let listed = interpreter.moves(&from, Need::All, &mut |this, rule, parts| {
            let Some(parts) = parts else {
                collector.skip(rule.index, 1);
                return Ok(true);
            };
            for part in parts {
                keys.write(program, part, &mut collector.words);
                collector.end_part(part.copies().clone());
            }
            collector.end_rewarded(rule.index, this.reward(rule, &from)?, budget).map(|()| true)
        });
        listed.map(drop)
    }
}

impl PointGame for Lister {
    type Position = Position;

    fn options(
        &mut self,
        from @ (key, mover): &Position,
        options: &mut Vec<(Reward, Position)>,
        budget: &Budget,
    ) -> Result<()> {
        if key.is_empty() {
            return Ok(());
        }
        budget.spend(96)?;
        self.collector.restart();
        let listed = self.native.list_of(*mover, key, &mut self.collector, budget)?;
        if !matches!(listed, Listed::Done { .. }) {
            self.interpret(from, budget)?;
        }
        self.collector.count_skipped();
        budget.grow(options, self.collector.rewarded.len())?;
        options.extend(self.collector.rewarded.drain(..).map(|(reward, key)| {
            let next = if self.has_sides { reward.next(*mover) } else { Side::Left };
            (reward, (key, next))
        }));
        Ok(())
    }

    fn ending(&mut self, (key, mover): &Position, budget: &Budget) -> Result<Int> {
        if key.is_empty() || !self.has_sides {
            return Ok(Int::ZERO);
        }
        let at = self.keys.read(&self.program, key);
        let points = Interpreter::new(&self.program, budget).ends_with(&at)?;
        Ok(if *mover == Side::Left { points } else { -points })
    }

    fn weight(&self, (key, _): &Position) -> usize {
        if key.spilled() { 16 + 8 * key.len() } else { 0 }
    }

    fn show(&self, (key, mover): &Position) -> String {
        let name = self.program.brief_name(&self.keys.read(&self.program, key));
        if self.has_sides { format!("{name} ({mover} to move)") } else { name }
    }
}
