//! The patterns that have been looked for in one game.

use grundy_core::{Component, Convention, Error, Known, Nat, Result};
use indexmap::IndexMap;

use crate::pattern::{Extrapolation, Subject};
use crate::{Context, Measure, PatternUse};

#[derive(Default)]
pub(crate) struct Patterns(IndexMap<Subject, Lookup>);

/// What became of the search for a pattern.
pub(crate) enum Lookup {
    Usable(Extrapolation),
    /// A conjecture, where none is allowed.
    Withheld(Extrapolation),
    Nothing,
}

impl Patterns {
    pub fn insert(&mut self, subject: Subject, lookup: Lookup) {
        self.0.insert(subject, lookup);
    }

    pub fn was_sought(&self, subject: Subject) -> bool {
        self.0.contains_key(&subject)
    }

    pub fn usable(&self, subject: Subject, cx: Context) -> Option<&Extrapolation> {
        match self.0.get(&subject)? {
            Lookup::Usable(pattern) if cx.patterns != PatternUse::Never => Some(pattern),
            _ => None,
        }
    }

    pub fn any_usable(&self, cx: Context) -> bool {
        self.0.keys().any(|&subject| self.usable(subject, cx).is_some())
    }

    /// Adds a withheld conjecture to the error of a question that ran out of budget.
    pub fn offer(&self, subject: Subject, error: &Error, cx: Context) -> Option<Error> {
        let Lookup::Withheld(withheld) = self.0.get(&subject)? else { return None };
        error.is_over_budget().then(|| withheld.pattern.offer(error.clone(), cx.budget))
    }

    /// The pattern of a piece: that of its form, or one whose proof covers its form.
    pub fn of(&self, piece: &Component, of: Measure, cx: Context) -> Option<&Extrapolation> {
        let (form, play) = (piece.form(), cx.play);
        let others = self.0.keys().filter(|other| (other.of, other.play) == (of, play));
        let mut others = others.filter_map(|&other| self.usable(other, cx));
        self.usable(Subject::new(form, of, play), cx).or_else(|| others.find(|it| it.proves(form)))
    }

    /// The entry of a piece that lies beyond the table of its pattern.
    pub fn entry(&self, piece: &Component, of: Measure, cx: Context) -> Result<Known<Nat>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        self.of(piece, of, cx).map_or(Ok(None), |pattern| pattern.entry(piece, cx.budget))
    }

    /// The pattern of a piece's Grundy values, whatever the convention.
    pub fn of_values(&self, piece: &Component, cx: Context) -> Option<&Extrapolation> {
        self.of(piece, Measure::Value, cx.under(Convention::Normal))
    }
}
