//! A person's formula, in the arguments of a game.

use grundy_core::{ArgType, Error, Hint, Result};
use grundy_lang::ir::Type;
use grundy_lang::{Formula, Source};

use crate::{Rules, Session};

impl Session {
    /// The formula of a `text` that was given as the `hint` says. Its arguments are those of one
    /// component of each of the `forms`.
    pub(super) fn expression(
        &self,
        rules: &Rules,
        forms: &[usize],
        hint: Hint,
        text: &str,
    ) -> Result<Formula> {
        let (name, mut args) = (self.budget.spell(hint), Vec::new());
        if rules.ruleset.nodes().is_some() {
            return Err(
                Error::input("a formula needs positions that are numbers, not nodes").at(name)
            );
        }
        for (&form, number) in forms.iter().zip(1..) {
            let suffix = if forms.len() > 1 { number.to_string() } else { String::new() };
            for (name, holds) in &rules.forms[form].args {
                let ty = if *holds == ArgType::List { Type::INTS } else { Type::INT };
                args.push((format!("{name}{suffix}"), ty));
            }
        }
        let (none, set) = (Source::file("", ""), rules.settings());
        let source = rules.file.as_ref().map_or(&none, |file| &file.program().source);
        let formula =
            Formula::beside(source, &set, &args, (name, text), &self.notes, &self.budget)?;
        if hint == Hint::Value && rules.is_partizan() && formula.function().body.ty == Type::INTS {
            return Ok(formula);
        }
        formula.giving(if hint == Hint::Losing { Type::BOOL } else { Type::INT })
    }
}
