//! Statements and types in each language.

use grundy_lang::ir::{Base, Type};
use itertools::Itertools;

use super::Language;

pub type Lines = Vec<String>;

impl Language {
    /// A type, as something of it is returned or stored.
    pub(super) fn ty(self, ty: Type) -> String {
        match (ty.depth, ty.base) {
            (0, Base::Bool) => "bool".into(),
            (0, _) => self.pick(["Int", "int", "Int"]).into(),
            _ => {
                let entry = self.ty(ty.entry());
                self.pick([format!("List<{entry}>"), "tuple".into(), format!("Vec<{entry}>")])
            }
        }
    }

    /// A name with its type, which for a list is borrowed.
    pub(super) fn typed(self, name: &str, ty: Type) -> String {
        match (self, ty.depth) {
            (Self::Cpp, 0) => format!("{} {name}", self.ty(ty)),
            (Self::Cpp, _) => format!("const {} &{name}", self.ty(ty)),
            (Self::Rust, 1..) => format!("{name}: &[{}]", self.ty(ty.entry())),
            _ => format!("{name}: {}", self.ty(ty)),
        }
    }

    pub(super) fn statement(self, text: String) -> String {
        text + self.pick([";", "", ";"])
    }

    pub(super) fn give(self, value: &str) -> String {
        self.statement(format!("return {value}"))
    }

    /// A variable that may change.
    pub(super) fn variable(self, name: &str, ty: Type, value: &str) -> String {
        let ty = self.ty(ty);
        self.pick([
            format!("{ty} {name} = {value};"),
            format!("{name} = {value}"),
            format!("let mut {name}: {ty} = {value};"),
        ])
    }

    /// An empty list, to be [pushed](Self::push) to.
    pub(super) fn empty_list(self, name: &str, ty: Type) -> String {
        self.variable(name, ty, self.pick(["{}", "[]", "Vec::new()"]))
    }

    pub(super) fn push(self, list: &str, entry: &str) -> String {
        self.statement(format!("{list}.{}({entry})", self.pick(["push_back", "append", "push"])))
    }

    pub(super) fn nest(self, head: String, mut body: Lines) -> Lines {
        body.extend((body.is_empty() && self == Self::Python).then(|| "pass".into()));
        let (head, body) = (
            head + self.pick([" {", ":", " {"]),
            body.into_iter().map(|line| format!("    {line}")),
        );
        [head].into_iter().chain(body).chain((self != Self::Python).then(|| "}".into())).collect()
    }

    /// `if` or `while`.
    pub(super) fn on(self, keyword: &str, condition: &str, body: Lines) -> Lines {
        match (self, &body[..]) {
            (Self::Cpp, [only]) => vec![format!("{keyword} ({condition}) {only}")],
            (Self::Cpp, _) => self.nest(format!("{keyword} ({condition})"), body),
            _ => self.nest(format!("{keyword} {condition}"), body),
        }
    }

    /// Runs a body so many times. The `index` counts from 0.
    pub(super) fn times(self, index: &str, count: &str, body: Lines) -> Lines {
        let cpp = format!("for (Int {index} = 0, end_ = {count}; {index} < end_; {index}++)");
        self.nest(
            self.pick([
                cpp,
                format!("for {index} in range({count})"),
                format!("for {index} in 0..{count}"),
            ]),
            body,
        )
    }

    pub(super) fn function(
        self,
        name: &str,
        args: &[String],
        result: Option<Type>,
        body: Lines,
    ) -> Lines {
        let (args, result) = (args.iter().join(", "), result.map(|ty| self.ty(ty)));
        let head = self.pick([
            format!("{} {name}({args})", result.as_deref().unwrap_or("void")),
            format!("def {name}({args}) -> {}", result.as_deref().unwrap_or("None")),
            format!("fn {name}({args}){}", result.iter().map(|it| format!(" -> {it}")).join("")),
        ]);
        self.nest(head, body)
    }

    pub(super) fn comment(self, text: &str) -> String {
        let text = text.replace(char::is_control, " ").replace("??", "? ?");
        // A formula's words could name an encoding to Python, or go on to the next line in C++.
        let text = text.replace("coding", "co-ding");
        format!("{} {}", self.pick(["//", "#", "//"]), text.trim_end_matches(['\\', ' ']))
    }

    /// A string literal that is all ASCII.
    pub(super) fn string(self, text: &str) -> String {
        let escaped = |c: char| match self {
            _ if c.is_ascii_alphanumeric() || " !#$%&()*+,-./:;<=>@[]^_{|}~".contains(c) => {
                c.into()
            }
            Self::Cpp => c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).join(""),
            Self::Python => format!("\\U{:08x}", u32::from(c)),
            Self::Rust => c.escape_unicode().to_string(),
        };
        format!("\"{}\"", text.chars().map(escaped).join(""))
    }
}
