//! The building of one function: blocks, variables, checks and calls of helpers.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, SigRef, Signature, Type, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use grundy_lang::ir::{Expr, Program, Slot};
use rustc_hash::FxHashMap;

use super::arena::ListArena;
use super::runtime::{self, CallSites, Context, FAILED, Helper};
use crate::store::recurrence::Recurrence;

/// Code beyond this many expressions declines, which bounds compile time and frame size.
pub const MAX_NODES: usize = 10_000;

/// What all of a program's functions share.
pub struct Shared<'a> {
    pub program: &'a Program,
    pub module: &'a mut JITModule,
    pub defs: &'a [FuncId],
    pub helper: Signature,
    pub arena: &'a mut ListArena,
    pub sites: &'a mut CallSites,
    pub width: usize,
    pub recurrence: Recurrence,
    /// The constants that are read from the context.
    pub parameters: Vec<&'a Expr>,
    pub nodes: usize,
}

impl Shared<'_> {
    /// The place of a constant among the parameters, if it is one.
    pub fn parameter(&self, constant: &Expr) -> Option<usize> {
        self.parameters.iter().position(|&parameter| std::ptr::eq(parameter, constant))
    }
}

pub struct Emitter<'a, 'b> {
    pub builder: FunctionBuilder<'b>,
    pub shared: &'b mut Shared<'a>,
    pub context: Value,
    pub slots: FxHashMap<Slot, Variable>,
    /// How many of the calls so far may make lists.
    pub allocations: usize,
    pub failed: Block,
    helper: SigRef,
}

impl<'a, 'b> Emitter<'a, 'b> {
    /// Starts a function. Its arguments after the context fill the first slots.
    pub fn new(mut builder: FunctionBuilder<'b>, shared: &'b mut Shared<'a>) -> Self {
        let (entry, failed) = (builder.create_block(), builder.create_block());
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        builder.set_cold_block(failed);
        let helper = builder.import_signature(shared.helper.clone());
        let params = builder.block_params(entry).to_vec();
        let (context, slots) = (params[0], FxHashMap::default());
        let mut emitter = Self { builder, shared, context, slots, allocations: 0, failed, helper };
        params[1..].iter().enumerate().for_each(|(slot, &arg)| emitter.set(slot, arg));
        emitter
    }

    pub fn finish(mut self, result: Value) {
        self.builder.ins().return_(&[result]);
        self.builder.switch_to_block(self.failed);
        let failed = self.number(FAILED);
        self.builder.ins().return_(&[failed]);
        self.builder.seal_all_blocks();
        self.builder.finalize(self.shared.module.target_config());
    }

    pub fn number(&mut self, number: i64) -> Value {
        self.builder.ins().iconst(I64, number)
    }

    pub fn variable(&mut self, first: Value) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.builder.def_var(variable, first);
        variable
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        let variable = *self.slots.entry(slot).or_insert_with(|| self.builder.declare_var(I64));
        self.builder.def_var(variable, value);
    }

    pub fn blocks<const N: usize>(&mut self) -> [Block; N] {
        std::array::from_fn(|_| self.builder.create_block())
    }

    /// Jumps to `target`, and goes on writing in `next`.
    pub fn jump(&mut self, target: Block, next: Block) {
        self.builder.ins().jump(target, []);
        self.builder.switch_to_block(next);
    }

    /// Goes on if the condition holds, and to `otherwise` if not.
    pub fn only_if(&mut self, condition: Value, otherwise: Block) {
        let [next] = self.blocks();
        self.builder.ins().brif(condition, next, [], otherwise, []);
        self.builder.switch_to_block(next);
    }

    /// Declines unless a comparison holds.
    pub fn require(&mut self, how: IntCC, a: Value, b: Value) {
        let holds = self.builder.ins().icmp(how, a, b);
        self.only_if(holds, self.failed);
    }

    pub fn require_number(&mut self, how: IntCC, a: Value, b: i64) {
        let b = self.number(b);
        self.require(how, a, b);
    }

    /// The result of an operation, declining if it overflowed.
    pub fn checked(&mut self, (result, overflowed): (Value, Value)) -> Value {
        let [next] = self.blocks();
        self.builder.ins().brif(overflowed, self.failed, [], next, []);
        self.builder.switch_to_block(next);
        result
    }

    /// Declines always. The value stands in for one in the code that is never reached.
    pub fn decline(&mut self) -> Value {
        let zero = self.number(0);
        self.only_if(zero, self.failed);
        zero
    }

    /// Counts an expression, and says whether there is room for it.
    pub fn has_room(&mut self) -> bool {
        self.shared.nodes += 1;
        self.shared.nodes < MAX_NODES
    }

    pub fn load(&mut self, address: Value, offset: usize) -> Value {
        self.builder.ins().load(I64, MemFlagsData::trusted(), address, offset as i32)
    }

    pub fn store(&mut self, value: Value, address: Value, offset: usize) {
        self.builder.ins().store(MemFlagsData::trusted(), value, address, offset as i32);
    }

    /// A word that is there and the same all through the call, so that loops need not read it.
    pub fn fixed_at(&mut self, ty: Type, address: Value, offset: usize) -> Value {
        let flags = MemFlagsData::trusted().with_readonly().with_can_move();
        self.builder.ins().load(ty, flags, address, offset as i32)
    }

    /// A field of the context that stays the same all through the call.
    pub fn fixed(&mut self, offset: usize) -> Value {
        self.fixed_at(I64, self.context, offset)
    }

    /// Calls a helper, and ends the listing if it fails.
    pub fn help(&mut self, helper: Helper, args: &[Value]) -> Value {
        let mut all = [self.context; 5];
        all[1..=args.len()].copy_from_slice(args);
        let address = self.number(helper as usize as i64);
        let call = self.builder.ins().call_indirect(self.helper, address, &all);
        self.unless_failed(call)
    }

    pub fn unless_failed(&mut self, call: cranelift_codegen::ir::Inst) -> Value {
        let result = self.builder.inst_results(call)[0];
        self.require_number(IntCC::NotEqual, result, FAILED);
        result
    }

    /// Counts a turn of a loop or a call, so that endless rules stop at the budget.
    pub fn tick(&mut self) {
        let [empty, next] = self.blocks();
        let fuel = self.load(self.context, offset_of!(Context, fuel));
        let fuel = self.builder.ins().iadd_imm_s(fuel, -1);
        self.store(fuel, self.context, offset_of!(Context, fuel));
        let is_empty = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, fuel, 0);
        self.builder.ins().brif(is_empty, empty, [], next, []);
        self.builder.set_cold_block(empty);
        self.builder.switch_to_block(empty);
        self.cold(|this| _ = this.help(runtime::refuel, &[]));
        self.jump(next, next);
    }

    /// Writes code that seldom runs, so that it is laid out apart and spills nothing outside it.
    pub fn cold(&mut self, write: impl FnOnce(&mut Self)) {
        let first = self.builder.func.dfg.num_blocks();
        write(self);
        for index in first..self.builder.func.dfg.num_blocks() {
            self.builder.set_cold_block(Block::from_u32(index as u32));
        }
    }
}
