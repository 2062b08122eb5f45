//! Holding a person's formula against the rules.

use grundy_core::{Error, Evidence, Hint, Result};

use super::cells::CellChecker;
use super::checker::Checker;
use super::result::Check;
use crate::pattern::{Subject, Tables};
use crate::tables::GameTables;
use crate::{Measure, Obstacle, PatternUse, Range, Record, Rules, Session};

impl Session {
    /// Holds an expression in the game's arguments against a range, or with no words against all
    /// sizes. It gives the value, or for [`Measure::Outcome`] whether the mover loses.
    pub fn check(
        &self,
        rules: Rules,
        range: &[impl AsRef<str>],
        of: Measure,
        expression: &str,
    ) -> Result<Check> {
        let range =
            (!range.is_empty()).then(|| Range::parse(&rules, range, &self.budget)).transpose()?;
        self.check_on(rules, range, (of, expression), &[])
    }

    /// A [check](Self::check) of all sizes, at every value of the parameters with these `names`.
    pub fn check_varying(
        &self,
        rules: Rules,
        of: Measure,
        expression: &str,
        names: &[impl AsRef<str>],
    ) -> Result<Check> {
        let names: Vec<_> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        self.check_on(rules, None, (of, expression), &names)
    }

    fn check_on(
        &self,
        rules: Rules,
        range: Option<Range>,
        (of, expression): (Measure, &str),
        names: &[String],
    ) -> Result<Check> {
        if of == Measure::Score && !rules.has_points() {
            let message = "the game has no points; those come from `play score` and `gains`";
            return Err(Error::input(message).at(self.budget.spell(Hint::Score)));
        } else if !rules.is_impartial() {
            return self.check_cells(rules, range, (of, expression), names);
        }
        let record = Record::default();
        let (planner, cx) = self.plan(vec![rules], &record)?;
        let hint = hint_of(of);
        if of == Measure::Value && planner.games.rules[0].is_lone() {
            let instead = format!("try {}", cx.budget.spell(Hint::Losing));
            return Err(planner.games.rules[0].has_no("values").and(instead));
        } else if planner.games.rules[0].measure(of, cx.play) != of {
            let message =
                format!("Anti-SG play has only outcomes; use {}", cx.budget.spell(Hint::Losing));
            return Err(Error::input(message).at(cx.budget.spell(hint)));
        }
        let game = GameTables(Box::new(planner), 0);
        let Some(range) = range else {
            let (subject, cx) =
                (Subject::first(game.rules(), of, cx), cx.with_patterns(PatternUse::Never));
            let subject = subject
                .map_err(|error| Error::input(error.to_string()).and("name a range to check"))?;
            let has_lists = subject.has_lists(game.rules());
            let formula = self.expression(game.rules(), &[subject.form], hint, expression)?;
            let mut checker = Checker { game, formula, of };
            return if has_lists || !names.is_empty() {
                checker.by_examples(subject, names, cx)
            } else {
                checker.all_sizes(subject, cx)
            };
        };
        let formula = self.expression(game.rules(), &[range.nth(0).form()], hint, expression)?;
        let mut checker = Checker { game, formula, of };
        self.budget.time_for(&(range.count() * 1024u16), "the check")?;
        let mistake = checker.least_mistake(&range, cx)?;
        let wrong = mistake.map(|mistake| checker.counterexample(mistake, None, cx)).transpose()?;
        Ok(Check::new(wrong, &cx.justification(), range.count().try_into().unwrap_or(u64::MAX)))
    }

    /// A check of a game that is not impartial.
    fn check_cells(
        &self,
        rules: Rules,
        range: Option<Range>,
        (of, expression): (Measure, &str),
        names: &[String],
    ) -> Result<Check> {
        let record = Record::default();
        let (planner, cx) = self.plan(vec![rules], &record)?;
        let (game, hint) = (GameTables(Box::new(planner), 0), hint_of(of));
        let rules = game.rules();
        if of != Measure::Outcome && rules.measure(of, cx.play) == Measure::Outcome {
            let message =
                format!("the game has only outcomes; use {}", cx.budget.spell(Hint::Losing));
            return Err(Error::input(message).at(cx.budget.spell(hint)));
        }
        let in_turns = (of == Measure::Outcome && range.is_none())
            .then(|| self.in_turns(rules, cx.mover, cx.budget));
        let in_turns = in_turns.transpose()?.flatten();
        if !names.is_empty() && in_turns.is_none() {
            let message = "outside impartial games a parameter varies only for who has the last move, where no move splits or keeps the turn";
            return Err(Error::input(message).at(cx.budget.spell(Hint::Vary)));
        }
        let subject = Subject::first(rules, of, cx);
        let form =
            range.as_ref().map_or(subject.as_ref().map_or(0, |it| it.form), |it| it.nth(0).form());
        let formula = self.expression(rules, &[form], hint, expression)?;
        let mut checker = CellChecker { game, formula, of };
        if let Some(range) = range {
            self.budget.time_for(&(range.count() * 1024u16), "the check")?;
            let wrong = checker.least_wrong(range.iter(), cx)?;
            return Ok(Check::new(
                wrong,
                &cx.justification(),
                range.count().try_into().unwrap_or(u64::MAX),
            ));
        }
        let subject = subject
            .map_err(|error| Error::input(error.to_string()).and("name a range to check"))?;
        let small = names
            .is_empty()
            .then(|| checker.all_sizes(subject, cx.with_patterns(PatternUse::Never)))
            .transpose()?;
        match (small, in_turns) {
            (Some(check), None) => Ok(check),
            (Some(check), _) if check.evidence != Evidence::Conjectured => Ok(check),
            (_, rules) => {
                let rules = rules.ok_or(Obstacle::NotInRuleLanguage)?;
                let session = Self { play: Some(cx.play), set: rules.settings(), ..self.clone() };
                session.check_on(rules, None, (of, expression), names)
            }
        }
    }
}

fn hint_of(measure: Measure) -> Hint {
    match measure {
        Measure::Value => Hint::Value,
        Measure::Outcome => Hint::Losing,
        Measure::Score => Hint::Score,
    }
}
