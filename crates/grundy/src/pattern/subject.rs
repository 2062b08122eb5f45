//! What a pattern is sought for, and how hard.

use grundy_core::{Arg, ArgType, Component, Convention, Error, ErrorKind, Form, Nat, Result, Side};
use grundy_patterns::synthesis::Search;

use crate::{Context, Measure, Rules};

/// The most entries in a table to guess from.
pub(super) const MOST_ENTRIES: usize = 1 << 18;

/// The most that an automaton is learned from.
pub(super) const LARGEST_TABLE: usize = 1 << 24;

/// One of a game's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    pub form: usize,
    pub of: Measure,
    pub play: Convention,
    /// Left, but for a table that is [of one player](Rules::pattern_side). The context has the same.
    pub mover: Side,
}

/// The work to spend on tables and guesses, and on proofs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Effort {
    pub table: u64,
    pub proof: u64,
    /// How far the search for a formula of integers goes.
    pub search: Search,
}

impl Effort {
    pub const THOROUGH: Self =
        Self { table: 3_000_000_000, proof: 40_000_000_000, search: Search::FULL };
    /// For a question that a table might answer yet.
    pub const BRIEF: Self =
        Self { table: 600_000_000, proof: 10_000_000_000, search: Search::of(1) };
    /// For a game that is like one whose pattern is known.
    pub const GLANCE: Self = Self { table: 10_000_000, proof: 0, search: Search::of(0) };
}

impl Subject {
    /// A table that is the same for both players.
    pub fn new(form: usize, of: Measure, play: Convention) -> Self {
        Self { form, of, play, mover: Side::Left }
    }

    /// The table of a form that a game has where a measure is `asked` for.
    pub fn of(rules: &Rules, form: usize, asked: Measure, cx: Context) -> Self {
        let mover = rules.pattern_side(cx.mover);
        Self { form, of: rules.measure(asked, cx.play), play: cx.play, mover }
    }

    /// The first form that has numbers only, if positions as they are typed come down to it, and
    /// else the one that they are typed in.
    pub fn first(rules: &Rules, of: Measure, cx: Context) -> Result<Self> {
        let (name, typed) = (rules.name(), &rules.forms[0]);
        let nothing = |(_, holds): &(_, _)| match holds {
            ArgType::List => Arg::List([].into()),
            _ => Arg::Number(Nat::ZERO),
        };
        let least = Component::new(0, typed.args.iter().map(nothing));
        let first = Self::of(rules, 0, of, cx);
        let is_sum = || !matches!(rules.ruleset.pieces(&least, cx.budget), Ok(None));
        match rules.forms.iter().position(is_numeric) {
            Some(form) if form == 0 || is_sum() => Ok(Self { form, ..first }),
            _ if first.has_lists(rules) => Ok(first),
            _ => {
                let message = format!(
                    "a pattern is of positions made of integers and lists, and those of `{name}` are {typed}"
                );
                Err(Error::new(ErrorKind::NoPattern, message))
            }
        }
    }

    /// Whether its positions have a list, and else only numbers.
    pub fn has_lists(self, rules: &Rules) -> bool {
        let holds = |wanted| rules.forms[self.form].args.iter().any(|arg| arg.1 == wanted);
        holds(ArgType::List) && !holds(ArgType::Node)
    }

    /// The same table of the first such form after `start`, if this one is that of `start`.
    pub fn started(self, rules: &Rules) -> Option<Self> {
        let form = (1..rules.forms.len()).find(|&form| is_numeric(&rules.forms[form]))?;
        (self.form == 0 && rules.has_start()).then_some(Self { form, ..self })
    }

    pub fn args(self, rules: &Rules) -> Vec<String> {
        rules.forms[self.form].args.iter().map(|arg| arg.0.to_string()).collect()
    }

    /// The sides of ever larger tables.
    pub fn sides(arity: usize) -> impl Iterator<Item = usize> {
        let fits = move |side: &usize| {
            side.checked_pow(arity.max(1) as u32).is_some_and(|entries| entries <= MOST_ENTRIES)
        };
        let powers = (if arity < 3 { 4 } else { 2 }..).map(|bits| 1 << bits);
        // With many arguments, twice the side is too long a stride.
        powers
            .flat_map(move |side| [side, side * 3 / 2].into_iter().take(1 + arity / 5))
            .take_while(fits)
    }
}

fn is_numeric(form: &Form) -> bool {
    !form.args.is_empty() && form.args.iter().all(|arg| arg.1 == ArgType::Number)
}
