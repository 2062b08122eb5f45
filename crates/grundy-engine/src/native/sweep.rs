//! One row of a table of scores, as one function.
//!
//! A cell is read only if it comes before the one being filled. Where an option is not among those,
//! or anything else is out of the ordinary, the cell is left `UNKNOWN`, and so are all that need it.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;
use grundy_core::Side;
use grundy_lang::ir::{Expr, Game, Kind, Line, Op, Rule, Slot};
use itertools::{Itertools, izip};

use super::emitter::Emitter;
use super::expression::Body;
use super::runtime::Context;
use crate::store::layout::{Layout, UNKNOWN};

/// The cell that is being filled.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    layout: &'a Layout,
    /// The place of the position's first cell, and the player whose cell this is.
    place: Value,
    mover: Side,
    /// The greatest lead so far, or `UNKNOWN` before the first move.
    best: Variable,
}

impl Emitter<'_, '_> {
    pub fn sweep(mut self, game: &Game, layout: &Layout) {
        for slot in 0..game.form.args.len() {
            let arg = self.load(self.context, offset_of!(Context, args) + 8 * slot);
            self.set(slot, arg);
        }
        let ([turn, done], stop) = (self.blocks(), self.failed);
        let first = self.fixed(offset_of!(Context, task.first));
        let (place, top) = (self.variable(first), self.mark_lists());
        self.jump(turn, turn);
        let now = self.builder.use_var(place);
        for mover in Side::BOTH.into_iter().take(layout.sides) {
            let ([unknown, next], none) = (self.blocks(), self.number(UNKNOWN));
            let cursor = Cursor { layout, place: now, mover, best: self.variable(none) };
            self.failed = unknown;
            let score = self.score(game, cursor);
            self.failed = stop;
            self.keep(score, cursor);
            self.builder.set_cold_block(unknown);
            self.jump(next, unknown);
            self.cold(|this| {
                let is_spent = this.load(this.context, offset_of!(Context, is_spent));
                this.require_number(IntCC::Equal, is_spent, 0);
                let none = this.number(UNKNOWN);
                this.keep(none, cursor);
            });
            self.jump(next, next);
            self.free_lists(top);
        }
        let inner = layout.inner();
        let arg = self.builder.use_var(self.slots[&inner.slot]);
        let arg = self.builder.ins().iadd_imm_s(arg, inner.step);
        self.set(inner.slot, arg);
        let next = self.builder.ins().iadd_imm_s(now, layout.sides as i64);
        self.builder.def_var(place, next);
        let end = self.fixed(offset_of!(Context, task.end));
        let is_more = self.builder.ins().icmp(IntCC::UnsignedLessThan, next, end);
        self.builder.ins().brif(is_more, turn, [], done, []);
        self.builder.switch_to_block(done);
        let zero = self.number(0);
        self.finish(zero);
    }

    fn cell(&mut self, place: Value) -> Value {
        let cells = self.fixed(offset_of!(Context, task.cells));
        let offset = self.builder.ins().ishl_imm_u(place, 3);
        self.builder.ins().iadd(cells, offset)
    }

    fn keep(&mut self, score: Value, cursor: Cursor) {
        let cell = self.cell(cursor.place);
        self.store(score, cell, 8 * cursor.mover as usize);
    }

    fn score(&mut self, game: &Game, cursor: Cursor) -> Value {
        for line in &game.lines {
            match line {
                Line::Let(slot, value) => self.bind(*slot, value),
                Line::Wins(_) => _ = self.decline(),
                Line::Move(rule) if rule.side == Some(cursor.mover.other()) => {}
                Line::Move(rule) => self.each(&rule.clauses, Body::Plain, &mut |this| {
                    let [next] = this.blocks();
                    this.option(rule, &rule.result, next, cursor);
                    this.jump(next, next);
                }),
            }
        }
        let ([done], best) = (self.blocks(), self.builder.use_var(cursor.best));
        let is_over = self.builder.ins().icmp_imm_s(IntCC::Equal, best, UNKNOWN);
        self.only_if(is_over, done);
        let (zero, points) = (self.number(0), self.value_or_zero(game.ends_with.as_ref()));
        let own = self.arithmetic([Op::Add, Op::Subtract][cursor.mover as usize], zero, points);
        self.builder.def_var(cursor.best, own);
        self.jump(done, done);
        self.builder.use_var(cursor.best)
    }

    /// Counts the lead of a move, or goes to `skip` if it would make a number negative.
    fn option(&mut self, rule: &Rule, result: &Expr, skip: Block, cursor: Cursor) {
        let place = match &result.kind {
            Kind::If(parts) => {
                self.choose(parts, |this, branch| {
                    this.option(rule, branch, skip, cursor);
                    this.number(0)
                });
                return;
            }
            Kind::Component(_, args) => Some(self.locate(args, skip, cursor)),
            Kind::Const(end) if *end == grundy_lang::Value::end() => None,
            _ => Some(self.decline()),
        };
        let gain = self.value_or_zero(rule.gain.as_ref());
        let lead = |this: &mut Self, again: bool| {
            let Some(place) = place else { return gain };
            let next = if again { cursor.mover } else { cursor.mover.other() };
            let cell = this.cell(place);
            let score = this.load(cell, 8 * (next as usize % cursor.layout.sides));
            this.require_number(IntCC::NotEqual, score, UNKNOWN);
            this.arithmetic(if again { Op::Add } else { Op::Subtract }, gain, score)
        };
        let lead = match &rule.again {
            None => lead(self, false),
            Some(again) => self.either(again, lead),
        };
        self.require_number(IntCC::NotEqual, lead, UNKNOWN);
        let best = self.builder.use_var(cursor.best);
        let best = self.builder.ins().smax(best, lead);
        self.builder.def_var(cursor.best, best);
    }

    /// The place of the first cell of a position that has been filled.
    fn locate(&mut self, args: &[Expr], skip: Block, cursor: Cursor) -> Value {
        let (mut place, [outside, inside]) = (cursor.place, self.blocks());
        // Numbers in a table are far from overflowing, so a fixed step needs no check.
        let steps =
            args.iter().enumerate().map(|(slot, arg)| self.fixed_step(arg, slot)).collect_vec();
        let own = (0..args.len()).map(|slot| self.builder.use_var(self.slots[&slot])).collect_vec();
        let arg = |(arg, step, &own): (&Expr, &Option<i64>, &Value)| match *step {
            Some(step) => self.builder.ins().iadd_imm_s(own, step),
            None => self.value(arg),
        };
        let args = izip!(args, &steps, &own).map(arg).collect_vec();
        for axis in cursor.layout.axes.iter().filter(|axis| steps[axis.slot] != Some(0)) {
            let low = axis.origin.min(axis.origin + axis.step * (axis.size as i64 - 1));
            let index = self.builder.ins().iadd_imm_s(args[axis.slot], -low);
            let is_inside =
                self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThan, index, axis.size as i64);
            self.only_if(is_inside, outside);
            let step = match steps[axis.slot] {
                Some(step) => self.number(step),
                None => self.builder.ins().isub(args[axis.slot], own[axis.slot]),
            };
            let offset = self.builder.ins().imul_imm_s(step, axis.step * axis.stride as i64);
            place = self.builder.ins().iadd(place, offset);
        }
        self.builder.set_cold_block(outside);
        self.jump(inside, outside);
        let signs = args.into_iter().reduce(|a, b| self.builder.ins().bor(a, b)).unwrap_or(place);
        let is_negative = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, signs, 0);
        self.builder.ins().brif(is_negative, skip, [], self.failed, []);
        self.builder.switch_to_block(inside);
        self.require(IntCC::UnsignedLessThan, place, cursor.place);
        place
    }

    /// What an argument adds to the one in `slot`, if that is a small literal.
    fn fixed_step(&self, arg: &Expr, slot: Slot) -> Option<i64> {
        match &arg.kind {
            Kind::Local(own) => (*own == slot).then_some(0),
            Kind::Apply(op @ (Op::Add | Op::Subtract), parts)
                if matches!(parts[0].kind, Kind::Local(own) if own == slot)
                    && self.shared.parameter(&parts[1]).is_none() =>
            {
                let by = i64::from(i32::try_from(parts[1].number()?).ok()?);
                Some(if *op == Op::Add { by } else { -by })
            }
            _ => None,
        }
    }
}
