//! Code in another language: a formula as a short function, or a whole program for a judge.

mod expression;
mod helpers;
mod job;
mod language;
mod level;
mod lowering;
mod names;
mod program;
mod reader;
mod reserved;
mod size;
mod syntax;
mod tables;
mod writer;

use grundy_core::Result;
use grundy_lang::Formula;
use grundy_lang::ir::{Expr, Kind, Op};
use itertools::Itertools;

pub use job::{Entry, Job, Method, Output};
pub use language::Language;
use names::Names;
use writer::Writer;

impl Language {
    /// The formula's functions, under a comment of `remarks` and the range in which they do not
    /// overflow. Only the remarks say how far the formula is known to hold.
    pub fn emit(self, formula: &Formula, remarks: &[String]) -> Result<String> {
        let (program, bound) = (formula.program(), formula.bound());
        let last = bound.defs.len() - 1;
        let ([narrow, wide], _) = size::digits(&bound.defs, |sizer| {
            sizer.call(last, vec![sizer.input; bound.defs[last].args.len()]);
        });
        // A caller has 64 bits, so 128 are only for where variables are multiplied or lists summed.
        let is_variable =
            |expr: &&Expr| expr.walk().any(|part| matches!(part.kind, Kind::Local(_)));
        let grows = |expr: &Expr| match &expr.kind {
            Kind::Apply(Op::Multiply, parts) => parts.iter().all(|part| is_variable(&part)),
            kind => matches!(kind, Kind::Each(..)),
        };
        let is_wide = wide > narrow && (narrow.is_none() || bound.exprs().any(grows));
        let write = |helpers: &[&str]| -> Result<_> {
            let names = Names::new(&program.defs, &program.params, helpers);
            let (mut writer, mut blocks) = (Writer::new(self, names, is_wide, false), Vec::new());
            for (index, param) in program.params.iter().enumerate() {
                let (value, name) = (writer.owned(&param.body)?, &writer.names.params[index]);
                let rust =
                    format!("#[allow(non_upper_case_globals)]\nconst {name}: Int = {value};");
                blocks.push(self.pick([
                    format!("const Int {name} = {value};"),
                    format!("{name} = {value}"),
                    rust,
                ]));
            }
            for (index, def) in program.defs.iter().enumerate() {
                blocks.push(writer.function(index, def, index == last)?.join("\n"));
            }
            Ok((writer, blocks))
        };
        // The first pass finds the helpers, whose own variables the parameters must keep clear of.
        let (writer, blocks) = write(&helpers::needed(write(&[])?.0.helpers, self))?;
        let has_lists = bound.defs[last].args.iter().any(|arg| arg.depth > 0);
        let range = match (self, if is_wide { wide } else { narrow }) {
            (Self::Python, _) => {
                "The code takes arguments of any size from 0, within Python's limit on recursion."
                    .into()
            }
            (_, None) => "The code may overflow.".into(),
            (_, Some(digits)) => {
                let lists = if has_lists {
                    format!(", in lists of up to 10^{}", digits.min(6))
                } else {
                    String::new()
                };
                format!("The code does not overflow for arguments from 0 to 10^{digits}{lists}.")
            }
        };
        let comment = remarks.iter().chain([&range]).map(|line| self.comment(line)).join("\n");
        let (int, blocks) = (self.integer(is_wide), writer.with_helpers(blocks).concat());
        let blocks = blocks.iter().map(|block| helpers::with_word(block, "Int", int));
        Ok([comment].into_iter().chain(blocks).join(self.gap()) + "\n")
    }

    fn integer(self, is_wide: bool) -> &'static str {
        self.pick(if is_wide { ["__int128", "int", "i128"] } else { ["long long", "int", "i64"] })
    }

    fn gap(self) -> &'static str {
        self.pick(["\n\n", "\n\n\n", "\n\n"])
    }
}
