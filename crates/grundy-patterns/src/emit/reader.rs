//! A template, as statements that read a judge's input and answer each case.

use grundy_core::{ArgType, Error, Result};
use grundy_input::template::{Case, Count, Item, Place, Spelling, Sum};
use grundy_lang::ir::Type;
use itertools::Itertools;

use super::Language;
use super::job::Job;
use super::syntax::Lines;
use super::writer::Writer;

pub struct Reader<'a> {
    pub job: &'a Job<'a>,
    pub writer: &'a mut Writer,
    /// What answers a case, given a list for each argument.
    answer: &'a [String],
    /// The lists that are being read, each with its place and its name.
    open: Vec<(Place, String)>,
    /// How many names have been made up, and any that holds a count that was read early.
    made: usize,
    early: Option<String>,
}

impl<'a> Reader<'a> {
    pub fn new(job: &'a Job<'a>, writer: &'a mut Writer, answer: &'a [String]) -> Self {
        Self { job, writer, answer, open: Vec::new(), made: 0, early: None }
    }

    /// The name of the list of all that a case has for an argument.
    pub fn column(arg: usize) -> String {
        format!("column{arg}_")
    }

    pub fn rounds(&mut self) -> Result<Lines> {
        let more =
            self.writer.helper(if self.job.ends_at_zeros { "has_nonzero" } else { "has_more" });
        let round = self.case(self.job.round)?;
        Ok(self.language().on("while", &format!("{more}()"), round))
    }

    fn language(&self) -> Language {
        self.writer.language
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.made += 1;
        format!("{stem}{}_", self.made)
    }

    fn read(&mut self, helper: &'static str) -> String {
        format!("{}()", self.writer.helper(helper))
    }

    fn type_of(&self, place: Place) -> Type {
        match place {
            Place::Parameter(index) => self.job.program.params[self.job.parameters[index]].body.ty,
            Place::Argument(index) if self.job.form.args[index].1 == ArgType::List => Type::INTS,
            _ => Type::INT,
        }
    }

    fn case(&mut self, case: &Case) -> Result<Lines> {
        let mut lines = Vec::new();
        for arg in (0..self.job.form.args.len()).filter(|_| case.is_answered) {
            let ty = self.type_of(Place::Argument(arg)).list();
            self.writer.ty(ty);
            lines.push(self.language().empty_list(&Self::column(arg), ty));
        }
        lines.extend(self.items(&case.items)?);
        lines.extend(self.answer.iter().filter(|_| case.is_answered).cloned());
        Ok(lines)
    }

    fn items(&mut self, items: &[Item]) -> Result<Lines> {
        items.iter().map(|item| self.item(item)).flatten_ok().collect()
    }

    fn item(&mut self, item: &Item) -> Result<Lines> {
        let language = self.language();
        match item {
            Item::Value(place, spelling, variable) => self.value(*place, *spelling, *variable),
            Item::EarlyCount => {
                let (name, number) = (self.fresh("count"), self.read("read_number"));
                Ok(vec![language.variable(self.early.insert(name), Type::INT, &number)])
            }
            Item::Components(count) => self.repeat(count, |this| {
                let args = 0..this.job.form.args.len();
                args.map(|arg| this.value(Place::Argument(arg), Spelling::Bare, None))
                    .flatten_ok()
                    .collect()
            }),
            Item::Cases(count, case) => self.repeat(count, |this| this.case(case)),
            Item::Repeat(count, items, places) => {
                let mut lines = Vec::new();
                for &place in places {
                    let (name, ty) = (
                        self.fresh("list"),
                        Type { depth: depth(items, place), ..self.type_of(place) },
                    );
                    self.writer.ty(ty);
                    lines.push(language.empty_list(&name, ty));
                    self.open.push((place, name));
                }
                lines.extend(self.repeat(count, |this| this.items(items))?);
                for (place, name) in self.open.split_off(self.open.len() - places.len()) {
                    let list =
                        if language == Language::Python { format!("tuple({name})") } else { name };
                    lines.extend(self.put(place, list, depth(items, place)));
                }
                Ok(lines)
            }
            Item::Implied => Ok(Vec::new()),
            Item::Graph(_) => Err(Error::input(
                "a program that reads a tree or a graph cannot be emitted; read its lists",
            )),
        }
    }

    fn repeat(
        &mut self,
        count: &Count,
        body: impl FnOnce(&mut Self) -> Result<Lines>,
    ) -> Result<Lines> {
        let language = self.language();
        let count = match count {
            Count::Read => self.early.take().unwrap_or_else(|| self.read("read_number")),
            Count::Given(sum) => total(sum),
            Count::Until(word) => {
                let goes_on = format!(
                    "{}{}({})",
                    language.pick(["!", "not ", "!"]),
                    self.writer.helper("skips"),
                    language.string(word)
                );
                return Ok(language.on("while", &goes_on, body(self)?));
            }
        };
        Ok(language.times(&self.fresh("i"), &count, body(self)?))
    }

    fn value(
        &mut self,
        place: Place,
        spelling: Spelling,
        variable: Option<usize>,
    ) -> Result<Lines> {
        let (language, is_open) = (self.language(), self.open.iter().any(|open| open.0 == place));
        let is_list =
            matches!(place, Place::Argument(_)) && self.type_of(place).depth > 0 && !is_open;
        if is_list && spelling == Spelling::Bare && self.job.program.alphabet.is_empty() {
            return Err(Error::input(
                "a list is read with its length, as in [xs], or as a string, as in \"xs\"",
            ));
        }
        let (mut value, depth) = match spelling {
            _ if is_list => (self.read("read_word"), 1),
            Spelling::String => (self.read("read_word"), 1),
            Spelling::Character => (self.read("read_letter"), 0),
            Spelling::Bare => (self.read("read_number"), 0),
        };
        let counts = |item: &Item| match item {
            Item::Components(Count::Given(sum))
            | Item::Repeat(Count::Given(sum), ..)
            | Item::Cases(Count::Given(sum), _) => {
                sum.terms.iter().flat_map(|term| &term.1).any(|&it| Some(it) == variable)
            }
            _ => false,
        };
        let mut lines = Vec::new();
        if let Some(variable) = variable.filter(|_| self.job.round.walk().any(counts)) {
            let name = format!("size{variable}_");
            lines.push(language.variable(&name, Type::INT, &value));
            if place == Place::Nothing {
                return Ok(lines);
            }
            value = name;
        }
        lines.extend(self.put(place, value, depth));
        Ok(lines)
    }

    /// Gives a place a value that has so many levels of lists.
    fn put(&mut self, place: Place, mut value: String, depth: usize) -> Lines {
        let (language, ty) = (self.language(), self.type_of(place));
        if ty.base == Type::BOOL.base && depth == 0 {
            value += " != 0";
        }
        vec![match (self.open.iter().rfind(|open| open.0 == place), place) {
            (Some((_, list)), _) => language.push(list, &value),
            (None, Place::Argument(arg)) => language.push(&Self::column(arg), &value),
            (None, Place::Parameter(index)) => {
                if ty.depth > depth {
                    let cpp = format!("{}(1, {value})", self.writer.ty(ty));
                    value = language.pick([cpp, format!("({value},)"), format!("vec![{value}]")]);
                }
                return self.writer.set_parameter(self.job.parameters[index], ty, &value, true);
            }
            _ => language.statement(value),
        }]
    }
}

/// How many levels the list has that square brackets around some items make in a place.
fn depth(items: &[Item], place: Place) -> usize {
    let inner = items.iter().find_map(|item| match item {
        Item::Value(own, spelling, _) if *own == place => {
            Some(usize::from(*spelling == Spelling::String))
        }
        Item::Repeat(_, items, places) if places.contains(&place) => Some(depth(items, place)),
        _ => None,
    });
    1 + inner.unwrap_or(0)
}

fn total(Sum { terms, .. }: &Sum) -> String {
    let term = |(factor, variables): &(i64, Vec<usize>)| {
        let factor = (*factor != 1 || variables.is_empty()).then(|| factor.to_string());
        factor.into_iter().chain(variables.iter().map(|it| format!("size{it}_"))).join(" * ")
    };
    terms.iter().map(term).join(" + ").replace("+ -", "- ")
}
