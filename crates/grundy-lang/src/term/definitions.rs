//! Whole formulas, and the ways between them and the checked rule language.

use std::fmt::{self, Display};

use crate::ir::{Expr, Kind};
use crate::{Formula, Value};
use grundy_core::{Budget, Int, Result};
use itertools::Itertools;

use super::tree::{Symbol, Term};

/// `def name(args) = body`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the type's own line says it")]
pub struct Definition {
    pub name: String,
    /// Each as it is declared: `n`, or `xs: list`.
    pub args: Vec<String>,
    pub body: Term,
}

/// A formula with all that it refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Definitions {
    /// The `param` lines.
    pub params: Vec<(String, Int)>,
    /// The `def` lines, of which the last is the formula.
    pub defs: Vec<Definition>,
}

impl Definition {
    /// A function of these arguments.
    pub fn new(name: &str, args: &[impl ToString], body: Term) -> Self {
        Self { name: name.into(), args: args.iter().map(ToString::to_string).collect(), body }
    }
}

impl Definitions {
    /// A formula of one `def`.
    pub fn single(name: &str, args: &[String], body: Term) -> Self {
        Self { params: Vec::new(), defs: vec![Definition::new(name, args, body)] }
    }

    /// This formula with `params` in place of its `param` lines.
    pub fn with_params(self, params: &[(String, Int)]) -> Self {
        Self { params: params.into(), ..self }
    }

    /// Its text, with other names for those of its functions that some `text` has.
    pub fn apart_from(&self, text: &str) -> String {
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
        let (whole, taken) = (self.to_string(), text.split(is_gap).collect_vec());
        let renamed = |piece: &str| {
            let Some(name) =
                piece.strip_suffix('(').filter(|it| self.defs.iter().any(|def| def.name == *it))
            else {
                return piece.to_owned();
            };
            let mut names = itertools::iterate(name.to_owned(), |name| format!("{name}_of"));
            names.find(|name| !taken.contains(&&**name)).unwrap_or_default() + "("
        };
        whole.split_inclusive(is_gap).map(renamed).collect()
    }

    /// The formula, checked and ready to evaluate.
    pub fn compile(&self, budget: &Budget) -> Result<Formula> {
        Formula::with_lists(&self.to_string(), budget)
    }
}

impl Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "def {}({}) = {}", self.name, self.args.join(", "), self.body)
    }
}

impl Display for Definitions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.params.iter().try_for_each(|(name, value)| writeln!(f, "param {name} = {value}"))?;
        write!(f, "{}", self.defs.iter().format("\n"))
    }
}

impl Term {
    /// Reads an expression in the integers `args`. The result prints as exactly `text`, so it is
    /// [`Symbol::Verbatim`] where the printer would spell it differently.
    pub fn parse(text: &str, args: &[String], budget: &Budget) -> Result<Self> {
        let verbatim = Self::verbatim(text);
        let formula = Definitions::single("value", args, verbatim.clone()).compile(budget)?;
        let tree = Self::from_ir(&formula.program().defs[0].body, args);
        Ok(tree.filter(|tree| tree.to_string() == text).unwrap_or(verbatim))
    }

    fn from_ir(expr: &Expr, args: &[String]) -> Option<Self> {
        let parts = expr.parts().into_iter().map(|part| Self::from_ir(part, args));
        let parts: Vec<_> = parts.collect::<Option<_>>()?;
        Some(match &expr.kind {
            Kind::Const(Value::Int(number)) => number.clone().into(),
            Kind::Const(Value::Bool(truth)) => (*truth).into(),
            Kind::Local(slot) => args.get(*slot)?.into(),
            Kind::Apply(op, _) => Self::apply(*op, parts),
            Kind::If(_) => match <[Self; 3]>::try_from(parts).ok()? {
                [a, b, no] if no == false.into() => Self::all([a, b]),
                [a, yes, b] if yes == true.into() => Self::any([a, b]),
                parts => Self::new(Symbol::If, parts),
            },
            _ => return None,
        })
    }

    /// An expression that prints as `text`, whose words can be renamed.
    pub fn verbatim(mut text: &str) -> Self {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let (mut words, mut gaps) = (Vec::<Self>::new(), Vec::new());
        while !text.is_empty() {
            let (word, rest) = text.split_at(text.find(|c| !is_letter(c)).unwrap_or(text.len()));
            let (gap, rest) = rest.split_at(rest.find(is_letter).unwrap_or(rest.len()));
            let number = word.parse::<Int>().ok().filter(|number| number.to_string() == word);
            words.push(number.map_or(word.into(), Self::from));
            gaps.push(gap.into());
            text = rest;
        }
        Self::new(Symbol::Verbatim(gaps), words)
    }
}
