//! Names for functions, parameters and variables that every language accepts.
//!
//! The rule language keeps functions apart from variables, and lets names shadow one another. Here
//! all that can be seen from one place differ: in Rust, even an argument cannot shadow a constant.

use std::collections::BTreeSet;

use grundy_lang::ir::{Function, Slot};

use super::helpers::words;
use super::reserved::{is_in_a_library, is_reserved};

#[derive(Default)]
pub struct Names {
    pub defs: Vec<String>,
    pub params: Vec<String>,
    /// The variables that are in scope, the latest last.
    pub locals: Vec<(Slot, String)>,
    /// The names of the rules themselves, which no new name may be.
    own: BTreeSet<String>,
}

impl Names {
    /// The names at the top of the code, beside the text of these `helpers`.
    pub fn new(defs: &[Function], params: &[Function], helpers: &[&str]) -> Self {
        let own = defs.iter().chain(params).flat_map(|it| it.slots.iter().chain([&it.name]));
        let mut names = Self { own: own.cloned().collect(), ..Self::default() };
        // The last function is the one that is called from outside, so it chooses first.
        for def in defs.iter().rev() {
            // C++ looks for a function of lists in its own library too.
            let has_lists = def.args.iter().any(|arg| arg.depth > 0);
            let name = names.fresh(&def.name, |name| has_lists && is_in_a_library(name));
            names.defs.insert(0, name);
        }
        let is_taken = |name: &str| {
            is_in_a_library(name) || helpers.iter().any(|it| words(it).any(|word| word == name))
        };
        for param in params {
            let name = names.fresh(&param.name, is_taken);
            names.params.push(name);
        }
        names
    }

    /// Brings a variable into scope.
    pub fn bind(&mut self, slot: Slot, wanted: &str) -> String {
        let name = self.fresh(if wanted.is_empty() { "it" } else { wanted }, |_| false);
        self.locals.push((slot, name.clone()));
        name
    }

    pub fn local(&self, slot: Slot) -> &str {
        self.locals.iter().rfind(|local| local.0 == slot).map_or("", |local| &local.1)
    }

    /// The name itself if it will do, and otherwise in ASCII after as many `x` as it takes.
    fn fresh(&self, wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let is_free = |name: &str| {
            let mut above =
                self.defs.iter().chain(&self.params).chain(self.locals.iter().map(|it| &it.1));
            !is_reserved(name) && !is_taken(name) && above.all(|other| other != name)
        };
        if wanted.is_ascii() && wanted.starts_with(char::is_alphabetic) && is_free(wanted) {
            return wanted.into();
        }
        let spell = |c: char| if c.is_ascii() { c.into() } else { format!("{:x}", u32::from(c)) };
        let mut name =
            format!("x{}", wanted.chars().map(spell).collect::<String>().trim_end_matches('_'));
        while !is_free(&name) || self.own.contains(&name) {
            name.insert(0, 'x');
        }
        name
    }
}
