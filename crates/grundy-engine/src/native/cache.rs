//! The compiled code of a rule file that no game is using.

use std::sync::Mutex;

use grundy_core::Budget;

use super::compile::Compiled;
use super::template::Template;

const MOST: usize = 16;

#[derive(Default)]
pub(crate) struct CodeCache(Mutex<Vec<Compiled>>);

impl CodeCache {
    /// Code for a game of the file, with its arguments; or why there is none. Where the code at hand
    /// has other constants, those become parameters of the code that replaces it.
    pub(super) fn lend(
        &self,
        mut template: Template,
        budget: &Budget,
    ) -> Result<(Compiled, Vec<i64>), String> {
        let program = &template.program.clone();
        let mut code = match self.take(&mut template) {
            Some(code) if code.template.open == template.open => code,
            _ => Compiled::new(template, budget)?,
        };
        match code.arguments(program) {
            Some(arguments) => Ok((code, arguments)),
            None => {
                self.keep(Some(code));
                Err("a parameter is too large for native code".into())
            }
        }
    }

    /// Takes out code that differs only in constants, and opens those in the `wanted` template.
    fn take(&self, wanted: &mut Template) -> Option<Compiled> {
        let mut spare = self.0.lock().ok()?;
        let (at, differences) = spare.iter().enumerate().find_map(|(at, code)| {
            let Template { width, recurrence, .. } = code.template;
            let is_alike = (width, recurrence, &code.template.layout)
                == (wanted.width, wanted.recurrence, &wanted.layout);
            Some((at, is_alike.then(|| code.template.differences(&wanted.program))??))
        })?;
        wanted.open = &differences | &spare[at].template.open;
        Some(spare.remove(at))
    }

    pub(super) fn keep(&self, code: Option<Compiled>) {
        if let (Some(code), Ok(mut spare)) = (code, self.0.lock()) {
            spare.insert(0, code);
            spare.truncate(MOST);
        }
    }
}
