//! A `def`, or a game's lines, as one function.
//!
//! A move's result is written twice. The *direct* variant reads its parts' cells and sets a mark.
//! If a part is outside its box or has no value, it jumps to the cold *reporting* variant, which
//! hands the parts to the collector, as the interpreter would. In a partizan game the direct variant
//! adds up small numbers, and keeps each player's best.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use grundy_core::Side;
use grundy_lang::ir::{Clause, Expr, Fold, Function, Game, Kind, Line, Op, Rule, Type};
use grundy_partizan::Id;
use itertools::Itertools;

use super::emitter::Emitter;
use super::expression::Body;
use super::runs::{MAX_ARGS, Run, SHORTEST};
use super::runtime::{self, Context};
use crate::store::cells::known_bit;
use crate::store::recurrence::Combine;

/// How deep calls of a `def` that gives a position are written out.
const MAX_INLINED: usize = 4;

#[derive(Clone, Copy)]
enum Variant {
    /// Holds the block of the reporting variant.
    Direct(Block),
    /// With the number of copies, or in an impartial game one that is 0, odd or even as that is.
    Reporting(Value),
}

/// If the clauses open with a loop over a range, whose variable only ever divides one expression.
fn dividend<'a>(clauses: &'a [Clause], rule: &'a Rule) -> Option<&'a Expr> {
    let [Clause::For(slot, list), inner @ ..] = clauses else { return None };
    let Kind::Apply(Op::Through | Op::Below, _) = list.kind else { return None };
    let is_divisor = |expr: &Expr| matches!(expr.kind, Kind::Local(local) if local == *slot);
    let all = || inner.iter().map(Clause::expr).chain([&rule.result]).flat_map(Expr::walk);
    let dividends = all().filter_map(|expr| match &expr.kind {
        Kind::Apply(Op::Divide, parts) if is_divisor(&parts[1]) => Some(&parts[0]),
        _ => None,
    });
    let dividends = dividends.collect_vec();
    let local = |expr: &Expr| if let Kind::Local(slot) = expr.kind { Some(slot) } else { None };
    let is_one = dividends.len() == 1
        || dividends.iter().map(|it| local(it)).all_equal_value().is_ok_and(|it| it.is_some());
    // Every slot from the loop's own on is bound inside the loop.
    let is_fixed = dividends.first()?.walk().filter_map(local).all(|read| read < *slot);
    let uses = all().filter(|expr| is_divisor(expr)).count();
    (is_one && is_fixed && uses == dividends.len()).then_some(dividends[0])
}

impl Emitter<'_, '_> {
    pub fn def(mut self, def: &Function) {
        let here = self.builder.ins().get_stack_pointer(I64);
        let limit = self.fixed(offset_of!(Context, stack_limit));
        self.require(IntCC::UnsignedGreaterThan, here, limit);
        self.tick();
        let result = self.value(&def.body);
        self.finish(result);
    }

    pub fn game(mut self, game: &Game) {
        for slot in 0..game.form.args.len().min(MAX_ARGS) {
            let arg = self.load(self.context, offset_of!(Context, args) + 8 * slot);
            self.set(slot, arg);
        }
        for line in &game.lines {
            match line {
                Line::Let(slot, value) => self.bind(*slot, value),
                Line::Wins(condition) => {
                    let [no] = self.blocks();
                    self.test(condition, no);
                    let wins = self.number(1);
                    self.builder.ins().return_(&[wins]);
                    self.builder.switch_to_block(no);
                }
                Line::Move(rule) if self.shared.recurrence.combine == Combine::Score => {
                    self.rewarded_rule(rule)
                }
                Line::Move(rule) => self.rule(rule),
            }
        }
        let done = self.number(0);
        self.finish(done);
    }

    fn rewarded_rule(&mut self, rule: &Rule) {
        let [done] = self.blocks();
        if let Some(owner) = rule.side {
            let mover = self.fixed(offset_of!(Context, task.side));
            let is_own = self.builder.ins().icmp_imm_s(IntCC::Equal, mover, owner as i64);
            self.only_if(is_own, done);
        }
        self.each(&rule.clauses, Body::Plain, &mut |this| {
            let (one, index) = (this.number(1), this.number(rule.index as i64));
            this.result(&rule.result, Variant::Reporting(one), 0);
            let [gain, again] =
                [&rule.gain, &rule.again].map(|part| this.value_or_zero(part.as_ref()));
            this.help(runtime::end_rewarded, &[index, gain, again]);
        });
        self.jump(done, done);
    }

    fn rule(&mut self, rule: &Rule) {
        let Some((run, at, parts)) =
            Run::find(self.shared.program, rule).filter(|_| !self.has_forms())
        else {
            return self.moves(rule, &rule.clauses);
        };
        let (outer, [Clause::For(slot, list), lets @ ..]) = rule.clauses.split_at(at) else {
            return;
        };
        let site = self.shared.sites.runs.len() as i64;
        self.shared.sites.runs.push(run);
        self.each(outer, Body::Plain, &mut |this| {
            let Some(bounds @ [first, end]) = this.bounds(list) else { return };
            let [one_by_one, done] = this.blocks();
            let count = this.arithmetic(Op::Subtract, end, first);
            let is_long =
                this.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, count, SHORTEST);
            this.only_if(is_long, one_by_one);
            let mut args = Vec::new();
            for turn in [first, this.builder.ins().iadd_imm_s(first, 1)] {
                this.set(*slot, turn);
                this.each(lets, Body::Plain, &mut |this| {
                    args.extend(parts.iter().map(|arg| this.value(arg)))
                });
            }
            this.pass(&args);
            let site = this.number(site);
            let is_marked = this.help(runtime::run, &[site, count]);
            this.builder.ins().brif(is_marked, done, [], one_by_one, []);
            this.builder.switch_to_block(one_by_one);
            this.repeat(*slot, bounds, None, Body::Plain, &mut |this| {
                this.each(lets, Body::Plain, &mut |this| this.make_move(rule));
            });
            this.jump(done, done);
        });
    }

    /// The moves of a rule's last `clauses`. Of the divisors that give one quotient, as most of those
    /// in `heap(n / k)` do, only the first is tried.
    fn moves(&mut self, rule: &Rule, clauses: &[Clause]) {
        let found = (0..clauses.len()).find_map(|at| Some((at, dividend(&clauses[at..], rule)?)));
        let Some((at, dividend)) = found else {
            return self.each(clauses, Body::Plain, &mut |this| this.make_move(rule));
        };
        let (outer, [Clause::For(slot, list), inner @ ..]) = clauses.split_at(at) else { return };
        self.each(outer, Body::Plain, &mut |this| {
            let Some([first, end]) = this.bounds(list) else { return };
            let ([test, done], divisor) = (this.blocks(), this.variable(first));
            this.jump(test, test);
            let now = this.builder.use_var(divisor);
            let is_more = this.builder.ins().icmp(IntCC::SignedLessThan, now, end);
            this.only_if(is_more, done);
            this.tick();
            this.set(*slot, now);
            let top = this.mark_lists();
            this.moves(rule, inner);
            let number = this.value(dividend);
            this.free_lists(top);
            let next = this.help(runtime::next_divisor, &[number, now]);
            this.builder.def_var(divisor, next);
            this.jump(test, done);
        });
    }

    fn make_move(&mut self, rule: &Rule) {
        let report = |this: &mut Self| {
            let (one, index) = (this.number(1), this.number(rule.index as i64));
            this.result(&rule.result, Variant::Reporting(one), 0);
            this.help(runtime::end_move, &[index]);
        };
        let games = &self.shared.program.games;
        let has_list = |part: &Expr| matches!(part.kind, Kind::Component(game, _) if !games[game].is_numeric());
        if rule.result.walk().any(has_list) {
            return report(self);
        }
        let [other, done] = self.blocks();
        let value = self.result(&rule.result, Variant::Direct(other), 0);
        if self.has_forms() {
            self.keep_best(rule, value)
        } else {
            self.mark(value)
        }
        let (made, yes) = (self.fixed(offset_of!(Context, made)), self.builder.ins().iconst(I8, 1));
        self.store(yes, made, rule.index);
        if self.shared.recurrence.combine == Combine::Outcome {
            let [cutoff, more] = self.blocks();
            self.builder.ins().brif(value, more, [], cutoff, []);
            self.builder.switch_to_block(cutoff);
            self.builder.ins().return_(&[value]);
            self.builder.switch_to_block(more);
        }
        self.builder.set_cold_block(other);
        self.jump(done, other);
        self.cold(report);
        self.jump(done, done);
    }

    fn has_forms(&self) -> bool {
        self.shared.recurrence.combine == Combine::Form
    }

    fn mark(&mut self, value: Value) {
        let marks = self.fixed(offset_of!(Context, marks));
        let offset = self.builder.ins().ishl_imm_u(value, 2);
        let mark = self.builder.ins().iadd(marks, offset);
        let stamp = self.fixed_at(I32, self.context, offset_of!(Context, stamp));
        self.store(stamp, mark, 0);
    }

    fn keep_best(&mut self, rule: &Rule, number: Value) {
        let best = self.fixed(offset_of!(Context, best));
        self.require_number(IntCC::NotEqual, number, i64::MIN);
        for side in Side::BOTH.into_iter().filter(|side| rule.side != Some(side.other())) {
            let own = if side == Side::Left { number } else { self.builder.ins().ineg(number) };
            let so_far = self.load(best, 8 * side as usize);
            let better = self.builder.ins().smax(so_far, own);
            self.store(better, best, 8 * side as usize);
        }
    }

    /// The value of the sum of two results.
    fn join(&mut self, a: Value, b: Value) -> Value {
        self.arithmetic(if self.has_forms() { Op::Add } else { Op::BitXor }, a, b)
    }

    /// Writes a result. Only the direct variant's word means anything: it is the result's value.
    fn result(&mut self, expr: &Expr, variant: Variant, inlined: usize) -> Value {
        let program = self.shared.program;
        match &expr.kind {
            _ if !self.has_room() => self.decline(),
            Kind::Const(end) if *end == grundy_lang::Value::end() => {
                self.number(self.shared.recurrence.terminal.into())
            }
            Kind::Component(game, args) if args.len() < MAX_ARGS => {
                let args = self.values(args);
                match variant {
                    Variant::Direct(other) if program.games[*game].is_numeric() => {
                        self.look_up(*game, &args, other)
                    }
                    Variant::Direct(other) => {
                        let never = self.number(0);
                        self.only_if(never, other);
                        never
                    }
                    Variant::Reporting(copies) => {
                        self.pass(&args);
                        let game = self.number(*game as i64);
                        self.help(runtime::part, &[game, copies])
                    }
                }
            }
            Kind::Apply(Op::Add, parts) => {
                let [a, b] = [0, 1].map(|index| self.result(&parts[index], variant, inlined));
                self.join(a, b)
            }
            Kind::Apply(Op::Multiply, parts) => {
                let at = usize::from(parts[0].ty != Type::INT);
                self.copies(&parts[at], &parts[1 - at], variant, inlined)
            }
            Kind::If(parts) => {
                self.choose(parts, |this, branch| this.result(branch, variant, inlined))
            }
            Kind::Each(Fold::Sum, clauses, item) => {
                let zero = self.number(0);
                let total = self.variable(zero);
                self.each(clauses, Body::Plain, &mut |this| {
                    let (item, so_far) =
                        (this.result(item, variant, inlined), this.builder.use_var(total));
                    let next = this.join(so_far, item);
                    this.builder.def_var(total, next);
                });
                self.builder.use_var(total)
            }
            Kind::Call(def, args) if inlined < MAX_INLINED => {
                let (args, caller) = (self.values(args), std::mem::take(&mut self.slots));
                args.into_iter().enumerate().for_each(|(slot, arg)| self.set(slot, arg));
                let value = self.result(&program.defs[*def].body, variant, inlined + 1);
                self.slots = caller;
                value
            }
            _ => self.decline(),
        }
    }

    fn copies(&mut self, count: &Expr, what: &Expr, variant: Variant, inlined: usize) -> Value {
        let count = self.value(count);
        self.require_number(IntCC::SignedGreaterThanOrEqual, count, 0);
        let parity = self.builder.ins().band_imm_u(count, 1);
        let Variant::Reporting(outer) = variant else {
            let value = self.result(what, variant, inlined);
            return match self.has_forms() {
                true => self.arithmetic(Op::Multiply, value, count),
                false => self.builder.ins().imul(value, parity),
            };
        };
        if self.has_forms() {
            let copies = self.arithmetic(Op::Multiply, count, outer);
            return self.result(what, Variant::Reporting(copies), inlined);
        }
        let (odd, zero) = (self.builder.ins().band(parity, outer), self.number(0));
        let some = self.builder.ins().iadd_imm_s(odd, 2);
        let least = self.builder.ins().smin(count, outer);
        let copies = self.builder.ins().select(least, some, zero);
        self.result(what, Variant::Reporting(copies), inlined)
    }

    fn look_up(&mut self, game: usize, args: &[Value], other: Block) -> Value {
        let (boxes, width) = (self.fixed(offset_of!(Context, boxes)), self.shared.width);
        let mut offset = self.number(0);
        for (index, &arg) in args.iter().enumerate() {
            let side = self.fixed_at(I64, boxes, 8 * (game * MAX_ARGS + 1 + index));
            // Unsigned, a negative number is outside too.
            let is_inside = self.builder.ins().icmp(IntCC::UnsignedLessThan, arg, side);
            self.only_if(is_inside, other);
            let rows = self.builder.ins().imul(offset, side);
            offset = self.builder.ins().iadd(rows, arg);
        }
        let base = self.fixed_at(I64, boxes, 8 * game * MAX_ARGS);
        let bytes = self.builder.ins().ishl_imm_u(offset, i64::from(width.ilog2()));
        let address = self.builder.ins().iadd(base, bytes);
        let cell =
            self.builder.ins().load([I8, I16, I32][width / 2], MemFlagsData::trusted(), address, 0);
        let cell = self.builder.ins().uextend(I64, cell);
        let value = self.builder.ins().iadd_imm_s(cell, -i64::from(known_bit(width)));
        let is_known = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, value, 0);
        self.only_if(is_known, other);
        if !self.has_forms() {
            return value;
        }
        let is_number = self.builder.ins().band_imm_u(value, 1);
        self.only_if(is_number, other);
        self.builder.ins().iadd_imm_s(value, -i64::from(Id::ZERO.0))
    }

    /// Leaves words in the context for a helper.
    fn pass(&mut self, args: &[Value]) {
        assert!(args.len() <= 2 * MAX_ARGS);
        for (index, &arg) in args.iter().enumerate() {
            self.store(arg, self.context, offset_of!(Context, args) + 8 * index);
        }
    }
}
