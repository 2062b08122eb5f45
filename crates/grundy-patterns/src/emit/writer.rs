//! Functions and the loops in them, in each language.

use std::collections::BTreeSet;

use grundy_core::Result;
use grundy_lang::ir::{Clause, Expr, Function, Kind, Op, Slot, Type};
use itertools::Itertools;

use super::level::{SUM, logic};
use super::names::Names;
use super::syntax::Lines;
use super::{Language, helpers};

pub struct Writer {
    pub language: Language,
    pub names: Names,
    /// Whether integers have 128 bits.
    pub is_wide: bool,
    /// Whether parameters may change, as they do in a whole program.
    pub has_variables: bool,
    /// The helpers, functions and parameters that the code so far needs.
    pub helpers: BTreeSet<&'static str>,
    pub defs: BTreeSet<usize>,
    pub params: BTreeSet<usize>,
    /// The names of the function's slots, and those that are known not to be negative.
    pub slots: Vec<String>,
    pub naturals: BTreeSet<Slot>,
}

pub type Body<'a> = &'a mut dyn FnMut(&mut Writer) -> Result<Lines>;

impl Writer {
    pub fn new(language: Language, names: Names, is_wide: bool, has_variables: bool) -> Self {
        let (helpers, defs, params, slots, naturals) = Default::default();
        Self { language, names, is_wide, has_variables, helpers, defs, params, slots, naturals }
    }

    /// What a helper is called. It is then part of the code.
    pub fn helper(&mut self, ours: &'static str) -> &'static str {
        let name = helpers::name(ours, self.language);
        self.helpers.insert(name);
        name
    }

    pub fn ty(&mut self, ty: Type) -> String {
        self.helpers.extend((ty.depth > 0).then_some("List"));
        self.language.ty(ty)
    }

    /// Starts on a function, and gives its arguments. Those of a position are `natural`.
    pub fn enter(
        &mut self,
        def: &Function,
        natural: bool,
        is_read: impl Fn(Slot) -> bool,
    ) -> Vec<String> {
        self.names.locals.clear();
        (self.slots, self.naturals) =
            (def.slots.clone(), (0..def.args.len()).filter(|_| natural).collect());
        let arg = |(slot, &ty): (Slot, &Type)| {
            let (name, _) = (self.bind(slot), self.ty(ty));
            let unused = if self.language == Language::Rust && !is_read(slot) { "_" } else { "" };
            self.language.typed(&format!("{unused}{name}"), ty)
        };
        def.args.iter().enumerate().map(arg).collect()
    }

    pub fn bind(&mut self, slot: Slot) -> String {
        self.names.bind(slot, &self.slots[slot])
    }

    pub fn function(&mut self, index: usize, def: &Function, natural: bool) -> Result<Lines> {
        let (language, args) =
            (self.language, self.enter(def, natural, |slot| def.body.reads(&[slot])));
        let (mut rest, mut body) = (&def.body, Vec::new());
        while let Kind::If(parts) = &rest.kind
            && logic(parts).is_none()
        {
            let (test, yes) = (self.owned(&parts[0])?, self.owned(&parts[1])?);
            body.extend(language.on("if", &test, vec![language.give(&yes)]));
            rest = &parts[2];
        }
        let (last, _) = (self.owned(rest)?, self.ty(def.body.ty));
        body.push(if language == Language::Rust { last } else { language.give(&last) });
        let is_snake = |name: &String| !name.contains(char::is_uppercase) && !name.contains("__");
        let is_odd =
            language == Language::Rust && !self.has_variables && !def.slots.iter().all(is_snake);
        let function = language.function(&self.names.defs[index], &args, Some(def.body.ty), body);
        Ok(is_odd.then(|| "#[allow(non_snake_case)]".into()).into_iter().chain(function).collect())
    }

    /// A `let`, as a statement.
    pub fn define(&mut self, slot: Slot, value: &Expr) -> Result<String> {
        let is_list = value.ty.depth > 0;
        // In Rust a list is held by reference, which must not outlive what it points into.
        let text = match self.language {
            Language::Rust if is_list => format!("&{}", self.owned_tightly(value)?),
            _ => self.owned(value)?,
        };
        self.note_natural(slot, value);
        let (name, ty) = (self.bind(slot), self.ty(value.ty));
        Ok(match self.language {
            Language::Rust => format!("let {} = {text};", self.language.typed(&name, value.ty)),
            Language::Cpp => format!("const {ty} {name} = {text};"),
            Language::Python => format!("{name} = {text}"),
        })
    }

    pub fn note_natural(&mut self, slot: Slot, value: &Expr) {
        match self.is_natural(value) {
            true => self.naturals.insert(slot),
            false => self.naturals.remove(&slot),
        };
    }

    /// Statements that run a `body` for each way through some clauses. It reads only the `items`.
    pub fn each(&mut self, clauses: &[Clause], items: &[&Expr], body: Body) -> Result<Lines> {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        let (language, scope) = (self.language, self.names.locals.len());
        let is_read = |slot| is_read(slot, rest, items);
        let (head, mut lines) = match clause {
            Clause::Let(slot, value) => {
                let line = is_read(*slot).then(|| self.define(*slot, value)).transpose()?;
                return Ok(line.into_iter().chain(self.each(rest, items, body)?).collect());
            }
            Clause::If(condition) => (Err(self.owned(condition)?), Vec::new()),
            Clause::For(slot, list) => {
                let head = self.loop_head(*slot, list)?;
                let is_unused =
                    language == Language::Cpp && !is_read(*slot) && span(list).is_none();
                (
                    Ok(head),
                    Vec::from_iter(
                        is_unused.then(|| format!("(void){};", self.names.local(*slot))),
                    ),
                )
            }
        };
        lines.extend(self.each(rest, items, body)?);
        self.names.locals.truncate(scope);
        Ok(match head {
            Ok(head) => language.nest(head, lines),
            Err(condition) => language.on("if", &condition, lines),
        })
    }

    /// The `for` of a loop, whose variable is then in scope.
    pub fn loop_head(&mut self, slot: Slot, list: &Expr) -> Result<String> {
        let language = self.language;
        let Some(([first, last], is_closed)) = span(list) else {
            // C++ would not keep a list alive for a loop over one of its entries.
            let is_entry =
                language == Language::Cpp && matches!(list.kind, Kind::Apply(Op::Index, _));
            let text = if is_entry {
                format!("{}({})", self.ty(list.ty), self.owned(list)?)
            } else {
                self.borrowed(list)?
            };
            self.note_natural(slot, list);
            let (name, entry) = (self.bind(slot), list.ty.entry());
            let pattern = if entry.depth == 0 { "&" } else { "" };
            let cpp = format!("for ({} : {text})", language.typed(&name, entry));
            return Ok(language.pick([
                cpp,
                format!("for {name} in {text}"),
                format!("for {pattern}{name} in {text}"),
            ]));
        };
        let (low, high) = (self.typed_number(first, SUM)?, self.tight(last, SUM)?);
        self.note_natural(slot, list);
        let (name, is_plain) = (self.bind(slot), last.parts().is_empty());
        let [below, more, dots] = if is_closed { ["<=", " + 1", "..="] } else { ["<", "", ".."] };
        let (kept, end) =
            if is_plain { (String::new(), &*high) } else { (format!(", last_ = {high}"), "last_") };
        Ok(language.pick([
            format!("for (Int {name} = {low}{kept}; {name} {below} {end}; {name}++)"),
            format!("for {name} in range({low}, {high}{more})"),
            format!("for {name} in {low}{dots}{high}"),
        ]))
    }

    /// The text of some blocks, after the helpers that they need. Imports come first, and together.
    pub fn with_helpers(&self, blocks: Vec<String>) -> [Vec<String>; 2] {
        let is_import =
            |text: &&str| ["#", "import ", "from ", "use "].iter().any(|it| text.starts_with(it));
        let needed = helpers::needed(self.helpers.iter().copied(), self.language);
        let (imports, helpers): (Vec<_>, Vec<_>) = needed.into_iter().partition(is_import);
        let imports = (!imports.is_empty()).then(|| imports.iter().join("\n"));
        [imports.into_iter().collect(), helpers.into_iter().map(Into::into).chain(blocks).collect()]
    }
}

/// The ends of a range, and whether it has the last.
pub fn span(list: &Expr) -> Option<([&Expr; 2], bool)> {
    let Kind::Apply(op @ (Op::Through | Op::Below), ends) = &list.kind else { return None };
    Some(([&ends[0], &ends[1]], *op == Op::Through))
}

/// Whether a slot is read by the `items`, or by clauses that are written out before them.
pub fn is_read(slot: Slot, clauses: &[Clause], items: &[&Expr]) -> bool {
    let mut live: BTreeSet<Slot> = items.iter().flat_map(|it| reads(it)).collect();
    for clause in clauses.iter().rev() {
        if !matches!(clause, Clause::Let(own, _) if !live.contains(own)) {
            live.extend(reads(clause.expr()));
        }
    }
    live.contains(&slot)
}

/// The slots that an expression reads, once the `let` clauses that nothing reads are left out.
fn reads(expr: &Expr) -> Vec<Slot> {
    match &expr.kind {
        Kind::Local(slot) => vec![*slot],
        Kind::Each(_, clauses, item) => {
            let all = expr
                .walk()
                .filter_map(|it| if let Kind::Local(slot) = it.kind { Some(slot) } else { None });
            all.unique().filter(|&slot| is_read(slot, clauses, &[item])).collect()
        }
        _ => expr.parts().into_iter().flat_map(reads).collect(),
    }
}
