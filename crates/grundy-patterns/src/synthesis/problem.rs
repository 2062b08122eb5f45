//! Positions with their entries, of which a formula is sought.

use std::fmt;

use grundy_core::{ArgType, Budget, ErrorKind, Int, Result};
use grundy_lang::term::{Definition, Definitions, Symbol, Term};
use grundy_lang::{Formula, Value};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::guess::Sample;

/// A parameter or an argument.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Datum {
    /// An integer.
    Number(i64),
    /// A list, or a string.
    List(Vec<i64>),
}

/// A position, and what a formula must give there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Example {
    /// The parameters that vary, and then the arguments.
    pub inputs: Vec<Datum>,
    /// The value, or for outcomes 0 where the mover loses and 1 where not.
    pub entry: i64,
}

/// What a formula is sought for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The names of the integer parameters that vary.
    pub params: Vec<String>,
    /// The names and types of the arguments.
    pub args: Vec<(String, ArgType)>,
    /// Whether the entries are outcomes.
    pub is_outcome: bool,
    /// Whether they are scores.
    pub is_score: bool,
    /// The numbers that the rules speak of.
    pub constants: Vec<i64>,
    /// The letters in the lists, in order, if those are strings.
    pub letters: Vec<char>,
    /// What is known.
    pub examples: Vec<Example>,
}

impl Datum {
    /// Its number, or the entries of its list.
    pub fn numbers(&self) -> &[i64] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::List(entries) => entries,
        }
    }

    fn value(&self) -> Value {
        let int = |&number: &i64| Value::Int(number.into());
        match self {
            Self::Number(number) => int(number),
            Self::List(entries) => Value::List(entries.iter().map(int).collect()),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Example {
    /// An example with these fields.
    pub fn new(inputs: Vec<Datum>, entry: i64) -> Self {
        Self { inputs, entry }
    }

    /// The `index`-th input, which is a number.
    pub(super) fn number(&self, index: usize) -> i64 {
        self.inputs[index].numbers()[0]
    }

    /// What orders examples from the simplest.
    pub fn size(&self) -> (usize, i64) {
        let numbers = self.inputs.iter().flat_map(Datum::numbers);
        (numbers.clone().count(), numbers.fold(0, |sum, &number| number.saturating_add(sum)))
    }
}

impl Problem {
    /// A problem with no parameters and no examples yet.
    pub fn new(args: Vec<(String, ArgType)>, is_outcome: bool) -> Self {
        let (params, constants, letters, examples) = Default::default();
        Self { params, args, is_outcome, is_score: false, constants, letters, examples }
    }

    /// The problem of a table's wanted entries.
    pub fn of_table(sample: &Sample) -> Self {
        let args = sample.args.iter().map(|name| (name.clone(), ArgType::Number)).collect();
        let inputs = |index| sample.point(index).into_iter().map(|arg| Datum::Number(arg as i64));
        let examples = sample.wanted().map(|(at, entry)| Example::new(inputs(at).collect(), entry));
        Self {
            examples: examples.collect(),
            is_score: sample.is_score(),
            ..Self::new(args, sample.is_outcome)
        }
    }

    /// The places of the inputs of one type, with their names.
    pub(super) fn inputs(&self, holds: ArgType) -> Vec<(usize, Term)> {
        let params = self.params.iter().map(|name| (name, ArgType::Number));
        let all = params.chain(self.args.iter().map(|(name, holds)| (name, *holds))).enumerate();
        all.filter(|(_, input)| input.1 == holds).map(|(at, input)| (at, input.0.into())).collect()
    }

    /// `wish`, or where an input is called that, a name like it.
    pub fn fresh(&self, wish: &str) -> String {
        let mut name = wish.to_owned();
        while self.params.contains(&name) || self.args.iter().any(|arg| arg.0 == name) {
            name.push('_');
        }
        name
    }

    /// An entry as the rules would write it: as a letter, if it is one that needs no escape.
    pub fn letter(&self, code: i64) -> Term {
        let is_plain =
            |it: &&char| it.is_alphanumeric() || it.is_ascii_graphic() && !"'\\".contains(**it);
        let letter = self.letters.iter().filter(is_plain).find(|&&letter| letter as i64 == code);
        letter.map_or(code.into(), |&letter| letter.into())
    }

    /// A function of the arguments.
    pub(super) fn define(&self, name: &str, body: Term) -> Definition {
        let declared = self.args.iter().map(|(name, holds)| match holds {
            ArgType::List => format!("{name}: list"),
            _ => name.clone(),
        });
        Definition::new(name, &declared.collect_vec(), body)
    }

    /// The formula whose last function has this `body`.
    pub fn formula(&self, mut helpers: Vec<Definition>, body: Term) -> Definitions {
        let entry = if self.is_score { "score" } else { "value" };
        helpers.push(self.define(if self.is_outcome { "losing" } else { entry }, body));
        Definitions { params: Vec::new(), defs: helpers }
    }

    /// A formula with a name for the term that it spends most letters on repeating, if that pays.
    pub(super) fn abbreviate(&self, mut formula: Definitions) -> Definitions {
        const WORTHWHILE: usize = 40;
        let Some(Definition { body, .. }) = formula.defs.last() else { return formula };
        let is_closed =
            |term: &&Term| term.uses(&self.fresh("x")) == 0 || matches!(term.head, Symbol::Fold(_));
        let counts = body.walk().filter(is_closed).counts().into_iter();
        let savings = counts.map(|(term, count)| ((count - 1) * term.to_string().len(), term));
        let best = savings.max_by_key(|&(saved, term)| (saved, term.to_string()));
        let Some((_, term)) = best.filter(|best| best.0 >= WORTHWHILE) else { return formula };
        let (name, short) = (self.fresh("by_part"), self.fresh("t"));
        let rest = body.replace(term, &Term::from(&short));
        let kept =
            self.args.iter().map(|arg| &arg.0).filter(|arg| rest.uses(arg) > 0).collect_vec();
        let call = Term::call(&name, kept.iter().map(|&arg| arg.into()).chain([term.clone()]));
        let helper = Definition::new(&name, &[&kept[..], &[&short]].concat(), rest);
        formula.defs.pop();
        formula.defs.push(helper);
        self.formula(formula.defs, call)
    }

    /// The first of the examples at some `indexes` that a formula gets wrong or fails at, up to
    /// `most`. Its `param` lines are replaced by each example's.
    pub fn misfits(
        &self,
        formula: &Definitions,
        indexes: impl IntoIterator<Item = usize>,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<usize>> {
        let (mut compiled, mut misfits) = (FxHashMap::<&[Datum], Formula>::default(), Vec::new());
        for index in indexes {
            let Example { inputs, entry } = &self.examples[index];
            let (setting, args) = inputs.split_at(self.params.len());
            if !compiled.contains_key(setting) {
                let values = setting.iter().map(|value| Int::from(value.numbers()[0]));
                let params = self.params.iter().cloned().zip(values).collect_vec();
                compiled.insert(setting, formula.clone().with_params(&params).compile(budget)?);
            }
            let fits = match compiled[setting].at(args.iter().map(Datum::value), budget) {
                Ok(Value::Int(value)) => value == (*entry).into(),
                Ok(losing) => losing.truth() == (*entry == 0),
                Err(error) if error.kind() == ErrorKind::Input => false,
                Err(error) => return Err(error),
            };
            misfits.extend((!fits).then_some(index));
            if misfits.len() == most {
                break;
            }
        }
        Ok(misfits)
    }

    /// Whether a formula gives every example from the `first`.
    pub fn fits(&self, formula: &Definitions, first: usize, budget: &Budget) -> Result<bool> {
        Ok(self.misfits(formula, (first..self.examples.len()).rev(), 1, budget)?.is_empty())
    }
}
