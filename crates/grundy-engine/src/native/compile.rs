//! A program as machine code.
#![allow(unsafe_code)]

use cranelift_codegen::ir::{AbiParam, Signature, types::I64};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use grundy_core::Budget;
use grundy_lang::ir::{Kind, Program};
use itertools::Itertools;

use super::arena::ListArena;
use super::emitter::{Emitter, MAX_NODES, Shared};
use super::runtime::{CallSites, Context};
use super::template::Template;

/// Programs with more games and functions than this would take longer to compile than to run.
const MAX_FUNCTIONS: usize = 2000;
/// Cranelift cannot be interrupted within a function, and its time grows faster than the blocks do.
const MAX_BLOCKS: usize = 4000;
const TOO_LARGE: &str = "the program is too large for native code on this machine";

type EntryPoint = extern "C" fn(&mut Context) -> i64;

pub struct Compiled {
    pub template: Template,
    /// The function of each game. They are valid as long as `self` is.
    pub entries: Vec<EntryPoint>,
    pub arena: ListArena,
    /// Where the lists among its own constants end.
    literals: usize,
    pub sites: CallSites,
    module: Option<JITModule>,
}

impl Compiled {
    /// Compiles a program, or says why this machine cannot.
    pub fn new(template: Template, budget: &Budget) -> Result<Self, String> {
        let program = &template.program;
        let args: usize = program.defs.iter().map(|def| def.args.len()).sum();
        if usize::BITS != 64
            || program.games.len() + program.defs.len() > MAX_FUNCTIONS
            || args + program.exprs().take(MAX_NODES).count() >= MAX_NODES
        {
            return Err(TOO_LARGE.into());
        }
        let verify = if cfg!(debug_assertions) { "true" } else { "false" };
        let flags = [("opt_level", "speed"), ("enable_verifier", verify)];
        let builder = JITBuilder::with_flags(&flags, default_libcall_names()).map_err(failure)?;
        let (arena, (entries, sites)) = (ListArena::within(budget), Default::default());
        let module = Some(JITModule::new(builder));
        let mut code = Self { template, entries, arena, literals: 0, sites, module };
        code.fill(budget).map(|()| code)
    }

    /// The words of the parameters of a program that fits the template, if they all have one.
    pub fn arguments(&mut self, program: &Program) -> Option<Vec<i64>> {
        self.arena.unseal(self.literals);
        let words = self.template.parameters(program).map(|parameter| match &parameter.kind {
            Kind::Const(value) => self.arena.store(value),
            _ => None,
        });
        let words = words.collect();
        self.arena.seal();
        words
    }

    fn fill(&mut self, budget: &Budget) -> Result<(), String> {
        let Self { template, entries, arena, literals, sites, module: Some(module) } = self else {
            return Ok(());
        };
        let program = &*template.program;
        let arities =
            program.defs.iter().map(|def| def.args.len()).chain(program.games.iter().map(|_| 0));
        let signatures = arities.map(|arity| signature(module, arity)).collect_vec();
        let declare = |signature| module.declare_anonymous_function(signature).map_err(failure);
        let functions: Vec<FuncId> = signatures.iter().map(declare).try_collect()?;
        let (defs, games) = functions.split_at(program.defs.len());
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        let mut shared = Shared {
            program,
            helper: signature(module, 4),
            module,
            defs,
            arena,
            sites,
            width: template.width,
            recurrence: template.recurrence,
            parameters: template.parameters(program).collect(),
            nodes: 0,
        };
        for (index, (&function, signature)) in functions.iter().zip(signatures).enumerate() {
            budget.check().map_err(failure)?;
            context.func.signature = signature;
            let emitter =
                Emitter::new(FunctionBuilder::new(&mut context.func, &mut scratch), &mut shared);
            match index.checked_sub(defs.len()) {
                Some(game) if let Some(layout) = &template.layout => {
                    emitter.sweep(&program.games[game], layout)
                }
                Some(game) => emitter.game(&program.games[game]),
                None => emitter.def(&program.defs[index]),
            }
            if context.func.dfg.num_blocks() > MAX_BLOCKS {
                return Err(TOO_LARGE.into());
            }
            shared.module.define_function(function, &mut context).map_err(failure)?;
            shared.module.clear_context(&mut context);
        }
        *literals = arena.seal();
        module.finalize_definitions().map_err(failure)?;
        entries.extend(games.iter().map(|&game| {
            // SAFETY: the function was built with this signature, in the platform's C convention.
            // It reads a box only at offsets that it has checked against the sides, and a list only
            // at indexes that it has checked against the length. It writes a mark only at a xor of
            // table values, which `Collector` keeps in range, and `made` only at a rule's index.
            // It writes `best` only under the recurrence for which the collector has one.
            // A sweep writes the cells that `Native::fill` was given, and reads only those before them.
            // It reads as many parameters as `arguments` gives.
            unsafe {
                std::mem::transmute::<*const u8, EntryPoint>(module.get_finalized_function(game))
            }
        }));
        Ok(())
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: the entries are called only through `self`, so none is running or will be.
            unsafe { module.free_memory() }
        }
    }
}

/// The context and `arity` words to a word.
fn signature(module: &JITModule, arity: usize) -> Signature {
    let mut signature = module.make_signature();
    signature.params = vec![AbiParam::new(I64); 1 + arity];
    signature.returns.push(AbiParam::new(I64));
    signature
}

fn failure(cause: impl std::fmt::Display) -> String {
    format!("native code failed: {cause}")
}
