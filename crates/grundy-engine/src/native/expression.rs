//! Expressions and their loops, in 64-bit words: a boolean is 0 or 1, and a list is an index.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_module::Module;
use grundy_lang::ir::{Base, Clause, Expr, Fold, Kind, Op, Slot, Type};
use itertools::Itertools;

use super::arena::ListArena;
use super::emitter::Emitter;
use super::runtime::{self, Context, FAILED};

/// What the innermost body of some loops may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    /// Runs for every turn and keeps no list.
    Plain,
    /// Makes lists that outlive the turn.
    KeepsLists,
    /// May leave the loops.
    StopsEarly,
}

impl Emitter<'_, '_> {
    pub fn value(&mut self, expr: &Expr) -> Value {
        if expr.ty.base == Base::Position || !self.has_room() {
            return self.decline();
        }
        match &expr.kind {
            Kind::Const(_) if let Some(index) = self.shared.parameter(expr) => {
                let parameters = self.fixed(offset_of!(Context, parameters));
                self.fixed_at(I64, parameters, 8 * index)
            }
            Kind::Const(value) => match self.shared.arena.store(value) {
                Some(word) => self.number(word),
                None => self.decline(),
            },
            Kind::Local(slot) => match self.slots.get(slot) {
                Some(&variable) => self.builder.use_var(variable),
                None => self.decline(),
            },
            Kind::Apply(op, parts) => self.apply(*op, parts),
            Kind::Call(def, args) => {
                let args = std::iter::once(self.context).chain(self.values(args)).collect_vec();
                let id = self.shared.defs[*def];
                let callee = self.shared.module.declare_func_in_func(id, self.builder.func);
                let call = self.builder.ins().call(callee, &args);
                self.allocations += 1;
                self.unless_failed(call)
            }
            Kind::If(parts) => self.choose(parts, Self::value),
            Kind::Let(slot, parts) => {
                self.bind(*slot, &parts[0]);
                self.value(&parts[1])
            }
            Kind::Each(fold, clauses, item) => self.fold(*fold, clauses, item),
            Kind::Param(_) | Kind::Component(..) => self.decline(),
        }
    }

    pub fn value_or_zero(&mut self, expr: Option<&Expr>) -> Value {
        match expr {
            Some(expr) => self.value(expr),
            None => self.number(0),
        }
    }

    pub fn values(&mut self, exprs: &[Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub fn bind(&mut self, slot: usize, expr: &Expr) {
        let value = self.value(expr);
        self.set(slot, value);
    }

    /// `if`, with each branch made into a word by `write`.
    pub fn choose(
        &mut self,
        [condition, yes, no]: &[Expr; 3],
        mut write: impl FnMut(&mut Self, &Expr) -> Value,
    ) -> Value {
        self.either(condition, |this, holds| write(this, if holds { yes } else { no }))
    }

    /// The word that `write` gives for whether a condition holds.
    pub fn either(
        &mut self,
        condition: &Expr,
        mut write: impl FnMut(&mut Self, bool) -> Value,
    ) -> Value {
        let ([otherwise, done], result) = (self.blocks(), self.builder.declare_var(I64));
        self.test(condition, otherwise);
        for (holds, next) in [(true, otherwise), (false, done)] {
            let value = write(self, holds);
            self.builder.def_var(result, value);
            self.jump(done, next);
        }
        self.builder.use_var(result)
    }

    /// Goes on if a condition holds, and to `otherwise` if not.
    pub fn test(&mut self, condition: &Expr, otherwise: Block) {
        match &condition.kind {
            Kind::If(parts) if parts[2].is(false) && self.shared.parameter(&parts[2]).is_none() => {
                parts[..2].iter().for_each(|part| self.test(part, otherwise));
            }
            _ => {
                let holds = self.value(condition);
                self.only_if(holds, otherwise);
            }
        }
    }

    /// The first number of a range and the one after its last.
    pub fn bounds(&mut self, list: &Expr) -> Option<[Value; 2]> {
        let Kind::Apply(op @ (Op::Through | Op::Below), ends) = &list.kind else { return None };
        let (first, last, one) = (self.value(&ends[0]), self.value(&ends[1]), self.number(1));
        Some([first, if *op == Op::Through { self.arithmetic(Op::Add, last, one) } else { last }])
    }

    pub fn each(&mut self, clauses: &[Clause], body: Body, write: &mut dyn FnMut(&mut Self)) {
        let Some((clause, rest)) = clauses.split_first() else { return write(self) };
        match clause {
            Clause::If(condition) => {
                let [done] = self.blocks();
                self.test(condition, done);
                self.each(rest, body, write);
                self.jump(done, done);
            }
            Clause::Let(slot, value) => {
                self.bind(*slot, value);
                self.each(rest, body, write);
            }
            Clause::For(slot, list) => {
                let (bounds, list) = match self.bounds(list) {
                    Some(bounds) => (bounds, None),
                    None => {
                        let list = self.value(list);
                        ([self.number(0), self.length(list)], Some(list))
                    }
                };
                self.repeat(*slot, bounds, list, body, &mut |this| this.each(rest, body, write));
            }
        }
    }

    /// A loop with each number within `bounds` in the slot, or else each entry of a `list` there.
    pub fn repeat(
        &mut self,
        slot: Slot,
        [first, end]: [Value; 2],
        list: Option<Value>,
        body: Body,
        write: &mut dyn FnMut(&mut Self),
    ) {
        let ([turn, done], counter) = (self.blocks(), self.variable(first));
        let is_some = self.builder.ins().icmp(IntCC::SignedLessThan, first, end);
        self.only_if(is_some, done);
        if body != Body::StopsEarly {
            // The interpreter says whether so long a loop can end in time.
            let count = self.builder.ins().isub(end, first);
            self.require_number(IntCC::UnsignedLessThanOrEqual, count, u32::MAX.into());
        }
        let top = self.mark_lists();
        self.jump(turn, turn);
        self.tick();
        let index = self.builder.use_var(counter);
        let entry = list.map_or(index, |list| self.entry(list, index));
        self.set(slot, entry);
        write(self);
        if body != Body::KeepsLists {
            self.free_lists(top);
        }
        let next = self.builder.ins().iadd_imm_s(index, 1);
        self.builder.def_var(counter, next);
        let is_more = self.builder.ins().icmp(IntCC::SignedLessThan, next, end);
        self.builder.ins().brif(is_more, turn, [], done, []);
        self.builder.switch_to_block(done);
    }

    /// Where the lists end now, and how many calls so far may make any.
    pub fn mark_lists(&mut self) -> (Value, usize) {
        let arena = self.fixed(offset_of!(Context, arena));
        (self.load(arena, offset_of!(ListArena, top)), self.allocations)
    }

    /// Frees the lists made since a mark.
    pub fn free_lists(&mut self, (top, allocations): (Value, usize)) {
        if self.allocations > allocations {
            let arena = self.fixed(offset_of!(Context, arena));
            self.store(top, arena, offset_of!(ListArena, top));
        }
    }

    fn fold(&mut self, fold: Fold, clauses: &[Clause], item: &Expr) -> Value {
        let (start, body) = match fold {
            Fold::List if item.ty.depth > 0 => (0, Body::KeepsLists),
            Fold::Any | Fold::All => ((fold == Fold::All).into(), Body::StopsEarly),
            Fold::Min => (i64::MAX, Body::Plain),
            Fold::Max => (i64::MIN, Body::Plain),
            _ => (0, Body::Plain),
        };
        let ([done], start) = (self.blocks(), self.number(start));
        let total = self.variable(start);
        self.each(clauses, body, &mut |this| {
            let (item, so_far) = (this.value(item), this.builder.use_var(total));
            let next = match fold {
                Fold::List => {
                    this.help(runtime::push_item, &[item]);
                    this.builder.ins().iadd_imm_s(so_far, 1)
                }
                Fold::Any | Fold::All => item,
                _ => this.arithmetic(fold.op(), so_far, item),
            };
            this.builder.def_var(total, next);
            if body == Body::StopsEarly {
                let is_open = this.arithmetic(Op::Equal, item, start);
                this.only_if(is_open, done);
            }
        });
        self.jump(done, done);
        let total = self.builder.use_var(total);
        match fold {
            Fold::List => return self.collect(total),
            // The list may have been empty.
            Fold::Min | Fold::Max => self.require(IntCC::NotEqual, total, start),
            _ => {}
        }
        total
    }

    /// The address of a list's length, which is good until the next list is made.
    fn address(&mut self, list: Value) -> Value {
        let arena = self.fixed(offset_of!(Context, arena));
        let (base, offset) =
            (self.load(arena, offset_of!(ListArena, base)), self.builder.ins().ishl_imm_u(list, 3));
        self.builder.ins().iadd(base, offset)
    }

    fn length(&mut self, list: Value) -> Value {
        let address = self.address(list);
        self.load(address, 0)
    }

    /// The entry at an index that is in range.
    fn entry(&mut self, list: Value, index: Value) -> Value {
        let place = self.builder.ins().iadd(list, index);
        let address = self.address(place);
        self.load(address, 8)
    }

    /// The place in a list of an index that may count from the end.
    fn place(&mut self, index: Value, length: Value) -> Value {
        let ([outside, done], place) = (self.blocks(), self.variable(index));
        let is_inside = self.builder.ins().icmp(IntCC::UnsignedLessThan, index, length);
        self.builder.ins().brif(is_inside, done, [], outside, []);
        self.builder.set_cold_block(outside);
        self.builder.switch_to_block(outside);
        self.cold(|this| {
            let wrapped = this.builder.ins().iadd(index, length);
            this.require(IntCC::UnsignedLessThan, wrapped, length);
            this.builder.def_var(place, wrapped);
        });
        self.jump(done, done);
        self.builder.use_var(place)
    }

    /// An entry of a constant list of integers, whose length and address are then constants too.
    fn constant_entry(&mut self, list: &Expr, index: &Expr) -> Option<Value> {
        let Kind::Const(grundy_lang::Value::List(entries)) = &list.kind else { return None };
        (list.ty == Type::INTS && self.shared.parameter(list).is_none()).then_some(())?;
        let table: Box<[i64]> =
            entries.iter().map(|it| it.int().try_into().ok()).collect::<Option<_>>()?;
        let (index, length) = (self.value(index), self.number(table.len() as i64));
        let tables = &mut self.shared.sites.tables;
        tables.push(table);
        let base = tables[tables.len() - 1].as_ptr().expose_provenance() as i64;
        let place = self.place(index, length);
        let offset = self.builder.ins().ishl_imm_u(place, 3);
        let address = self.builder.ins().iadd_imm_s(offset, base);
        Some(self.load(address, 0))
    }

    /// Whether a slice is a short constant, as in `s[i:i + 2] == "ab"`, with no list made.
    fn slice_is(&mut self, slice: &Expr, word: &Expr) -> Option<Value> {
        let (Kind::Apply(Op::Slice, parts), Kind::Const(grundy_lang::Value::List(entries))) =
            (&slice.kind, &word.kind)
        else {
            return None;
        };
        let is_plain = word.ty == Type::INTS && self.shared.parameter(word).is_none();
        (is_plain && (1..=8).contains(&entries.len())).then_some(())?;
        let word: Vec<i64> =
            entries.iter().map(|it| it.int().try_into().ok()).collect::<Option<_>>()?;
        let [list, first, end] = self.values(parts).try_into().ok()?;
        let (length, zero) = (self.length(list), self.number(0));
        let [first, end] = [first, end].map(|index| {
            let is_negative = self.builder.ins().icmp(IntCC::SignedLessThan, index, zero);
            let wrapped = self.builder.ins().iadd(index, length);
            let place = self.builder.ins().select(is_negative, wrapped, index);
            let place = self.builder.ins().smax(place, zero);
            self.builder.ins().smin(place, length)
        });
        let ([done], holds) = (self.blocks(), self.variable(zero));
        let require = |this: &mut Self, value: Value, wanted: i64| {
            let wanted = this.number(wanted);
            let is_so = this.arithmetic(Op::Equal, value, wanted);
            this.only_if(is_so, done);
        };
        let count = self.builder.ins().isub(end, first);
        require(self, count, word.len() as i64);
        for (step, &wanted) in (0..).zip(&word) {
            let place = self.builder.ins().iadd_imm_s(first, step);
            let entry = self.entry(list, place);
            require(self, entry, wanted);
        }
        let one = self.number(1);
        self.builder.def_var(holds, one);
        self.jump(done, done);
        Some(self.builder.use_var(holds))
    }

    fn apply(&mut self, op: Op, parts: &[Expr]) -> Value {
        if matches!(op, Op::NotEqual | Op::NotIn) {
            let opposite = if op == Op::NotIn { Op::In } else { Op::Equal };
            let holds = self.apply(opposite, parts);
            return self.builder.ins().bxor_imm_u(holds, 1);
        }
        if op == Op::In && matches!(parts[1].kind, Kind::Apply(Op::Through | Op::Below, _)) {
            let number = self.value(&parts[0]);
            let [first, end] = self.bounds(&parts[1]).unwrap_or([number; 2]);
            let from_first = self.arithmetic(Op::AtMost, first, number);
            let below_end = self.arithmetic(Op::Less, number, end);
            return self.builder.ins().band(from_first, below_end);
        }
        if op == Op::Index
            && let Some(entry) = self.constant_entry(&parts[0], &parts[1])
        {
            return entry;
        } else if op == Op::Equal
            && let Some(holds) = self.slice_is(&parts[0], &parts[1])
        {
            return holds;
        }
        let (args, types) = (self.values(parts), parts.iter().map(|part| part.ty).collect_vec());
        let has_lists = types.iter().any(|ty| ty.depth > 0);
        match (op, &args[..]) {
            (Op::List, _) => {
                args.iter().for_each(|&item| _ = self.help(runtime::push_item, &[item]));
                let count = self.number(args.len() as i64);
                self.collect(count)
            }
            (Op::Len, &[list]) => self.length(list),
            (Op::Index, &[list, index]) => {
                let length = self.length(list);
                let index = self.place(index, length);
                self.entry(list, index)
            }
            (Op::Through, &[first, last]) => {
                let one = self.number(1);
                let end = self.arithmetic(Op::Add, last, one);
                self.operate(Op::Below, types, &[first, end])
            }
            (Op::Divide | Op::Remainder, &[a, b]) => self.divide(op, a, b, &parts[1]),
            (Op::Below | Op::Power | Op::Digits | Op::Partitions | Op::NimMul, _) => {
                self.operate(op, types, &args)
            }
            _ if has_lists => self.operate(op, types, &args),
            (_, &[a]) => self.unary(op, a),
            _ => args.into_iter().reduce(|a, b| self.arithmetic(op, a, b)).unwrap_or(self.context),
        }
    }

    fn collect(&mut self, count: Value) -> Value {
        self.allocations += 1;
        self.help(runtime::collect_items, &[count])
    }

    fn operate(&mut self, op: Op, types: Vec<Type>, args: &[Value]) -> Value {
        let site = self.number(self.shared.sites.operations.len() as i64);
        self.shared.sites.operations.push((op, types));
        self.allocations += usize::from(!matches!(op, Op::Power | Op::Isqrt | Op::IsPrime));
        self.help(runtime::operate, &[&[site], args].concat())
    }

    pub fn arithmetic(&mut self, op: Op, a: Value, b: Value) -> Value {
        if matches!(op, Op::ShiftLeft | Op::ShiftRight) {
            self.require_number(IntCC::UnsignedLessThan, b, 64);
        }
        let ins = self.builder.ins();
        let how = match op {
            Op::Add | Op::Subtract | Op::Multiply => {
                let result = match op {
                    Op::Add => ins.sadd_overflow(a, b),
                    Op::Subtract => ins.ssub_overflow(a, b),
                    _ => ins.smul_overflow(a, b),
                };
                return self.checked(result);
            }
            Op::ShiftLeft => {
                let result = ins.ishl(a, b);
                let back = self.builder.ins().sshr(result, b);
                self.require(IntCC::Equal, back, a);
                return result;
            }
            Op::ShiftRight => return ins.sshr(a, b),
            Op::BitOr => return ins.bor(a, b),
            Op::BitXor => return ins.bxor(a, b),
            Op::BitAnd => return ins.band(a, b),
            Op::Min => return ins.smin(a, b),
            Op::Max => return ins.smax(a, b),
            Op::Gcd => return self.help(runtime::gcd, &[a, b]),
            Op::Equal => IntCC::Equal,
            Op::Less => IntCC::SignedLessThan,
            Op::AtMost => IntCC::SignedLessThanOrEqual,
            Op::Greater => IntCC::SignedGreaterThan,
            Op::AtLeast => IntCC::SignedGreaterThanOrEqual,
            _ => return self.decline(),
        };
        let holds = ins.icmp(how, a, b);
        self.builder.ins().uextend(I64, holds)
    }

    fn divide(&mut self, op: Op, a: Value, b: Value, divisor: &Expr) -> Value {
        let is_literal = self.shared.parameter(divisor).is_none();
        if let Some(Ok(divisor)) = divisor.number().map(u32::try_from)
            && divisor.is_power_of_two()
            && is_literal
        {
            return match op {
                Op::Divide => self.builder.ins().sshr_imm_u(a, i64::from(divisor.ilog2())),
                _ => self.builder.ins().band_imm_u(a, i64::from(divisor - 1)),
            };
        }
        self.require_number(IntCC::NotEqual, b, 0);
        self.require_number(IntCC::NotEqual, a, FAILED);
        let quotient = self.builder.ins().sdiv(a, b);
        let product = self.builder.ins().imul(quotient, b);
        let rest = self.builder.ins().isub(a, product);
        // The machine rounds toward 0. That is one too high if a rest and the divisor differ in sign.
        let signs = self.builder.ins().bxor(rest, b);
        let differ = self.builder.ins().sshr_imm_u(signs, 63);
        let mask = self.builder.ins().select(rest, differ, rest);
        if op == Op::Divide {
            return self.builder.ins().iadd(quotient, mask);
        }
        let step = self.builder.ins().band(b, mask);
        self.builder.ins().iadd(rest, step)
    }

    fn unary(&mut self, op: Op, a: Value) -> Value {
        match op {
            Op::Negate | Op::Abs | Op::BitLength => {
                self.require_number(IntCC::NotEqual, a, i64::MIN)
            }
            Op::Popcount => self.require_number(IntCC::SignedGreaterThanOrEqual, a, 0),
            Op::TrailingZeros => self.require_number(IntCC::NotEqual, a, 0),
            _ => {}
        }
        match op {
            Op::Not => self.builder.ins().bxor_imm_u(a, 1),
            Op::Negate => self.builder.ins().ineg(a),
            Op::Invert => self.builder.ins().bnot(a),
            Op::Abs => self.builder.ins().iabs(a),
            Op::Popcount => self.builder.ins().popcnt(a),
            Op::TrailingZeros => self.builder.ins().ctz(a),
            Op::BitLength => {
                let (size, bits) = (self.builder.ins().iabs(a), self.number(64));
                let zeros = self.builder.ins().clz(size);
                self.builder.ins().isub(bits, zeros)
            }
            _ => self.operate(op, vec![Type::INT], &[a]),
        }
    }
}
