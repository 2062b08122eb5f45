//! The formula behind a table.

use grundy_core::{Convention, Error, ErrorKind, Hint, Result};

use crate::obstacle::{Obstacle, optional};
use crate::pattern::{Effort, Parameters, Subject, search, varying};
use crate::{Context, GameTables, Measure, Pattern, Planner, Record, Rules, Session};

impl Session {
    /// The pattern of a game's first kind of component. Where `start` has none, it is that of the
    /// game that is started. Where the values of lists have none, it is that of their outcomes.
    pub fn pattern(&self, rules: Rules, of: Measure) -> Result<Pattern> {
        self.pattern_varying(rules, of, &[] as &[&str])
    }

    /// A [pattern](Self::pattern) that holds for every value of the parameters with these `names`.
    pub fn pattern_varying(
        &self,
        rules: Rules,
        of: Measure,
        names: &[impl AsRef<str>],
    ) -> Result<Pattern> {
        let record = Record::default();
        let (mut planner, cx) = self.resume(rules, &record)?;
        let (names, rules): (Vec<_>, _) =
            (names.iter().map(|name| name.as_ref().to_owned()).collect(), &planner.games.rules[0]);
        let mut subject = Subject::first(rules, of, cx)?;
        if rules.is_partizan() {
            return self.partizan_pattern(&mut planner, subject, &names, cx);
        }
        if rules.has_rewards() && !names.is_empty() {
            let message = "no parameter varies where a move may score or keep the turn";
            return Err(Error::input(message).at(cx.budget.spell(Hint::Vary)));
        }
        let has_outcomes = subject.has_lists(rules) && subject.of == Measure::Value;
        let outcomes = has_outcomes.then_some(Subject { of: Measure::Outcome, ..subject });
        let mut pattern = match (
            find(&mut planner, subject, &names, cx),
            outcomes.or(subject.started(&planner.games.rules[0])),
        ) {
            (Err(none), Some(other))
                if none.kind() == ErrorKind::NoPattern || none.is_over_budget() =>
            {
                subject = other;
                optional(find(&mut planner, other, &names, cx))?.ok_or(none)?
            }
            (found, _) => found?,
        };
        let forms = &planner.games.rules[0].forms;
        if subject.form > 0 {
            let (piece, whole) = (&forms[subject.form], &forms[0]);
            let is = if planner.games.rules.has_rewards() {
                "only says where play starts"
            } else {
                "is a sum of pieces"
            };
            pattern.remarks.push(format!("this is about {piece}; {whole} {is}"));
        } else if outcomes == Some(subject) {
            pattern
                .remarks
                .push("this is about who wins; no formula was found for the values".into());
        }
        Ok(pattern)
    }

    /// The pattern of a partizan game's values. Where they have none, it is that of the outcomes.
    fn partizan_pattern(
        &self,
        planner: &mut Planner,
        subject: Subject,
        names: &[String],
        cx: Context,
    ) -> Result<Pattern> {
        let (outcomes, rules) =
            (Subject { of: Measure::Outcome, ..subject }, &planner.games.rules[0]);
        let has_turns = rules.has_turns();
        if !has_turns && !names.is_empty() {
            let message = "a parameter of a partizan game varies only where no move splits";
            return Err(Error::input(message).at(cx.budget.spell(Hint::Vary)));
        } else if !has_turns
            && (cx.play != Convention::Normal || subject.has_lists(rules) && subject == outcomes)
        {
            let message =
                "such outcomes have a pattern only in a rule file in which no move splits";
            return Err(Error::new(ErrorKind::NoPattern, message));
        }
        let find = |planner: &mut Planner, subject| {
            search(&mut GameTables(planner, 0), subject, Effort::THOROUGH, cx)
        };
        if !has_turns || subject != outcomes && names.is_empty() {
            match find(planner, subject)? {
                Err(_) if has_turns => {}
                found => return Ok(found?),
            }
        }
        planner.seek_window(0, Measure::Outcome, cx)?;
        let mut pattern = match planner.games.caches[0].windows.get(Measure::Outcome) {
            Some(_) if names.is_empty() => find(planner, outcomes)??,
            _ => self.pattern_in_turns(&planner.games.rules[0], names, cx)?,
        };
        pattern.remarks.extend(
            (subject != outcomes)
                .then(|| "this is about who wins; no pattern was found in the values".into()),
        );
        Ok(pattern)
    }

    /// The pattern of who wins when the first player starts, with a remark on the other.
    fn pattern_in_turns(&self, rules: &Rules, names: &[String], cx: Context) -> Result<Pattern> {
        let of = |first| {
            let rules =
                self.in_turns(rules, first, cx.budget)?.ok_or(Obstacle::NotInRuleLanguage)?;
            let session = Self { play: Some(cx.play), set: rules.settings(), ..self.clone() };
            let pattern = session.pattern_varying(rules, Measure::Outcome, names)?;
            Ok(Pattern {
                sentence: format!("with {first} moving first, {}", pattern.sentence),
                ..pattern
            })
        };
        let mut pattern: Pattern = of(cx.mover)?;
        pattern.remarks.extend(optional(of(cx.mover.other()))?.map(|other| other.statement()));
        Ok(pattern)
    }
}

fn find(planner: &mut Planner, subject: Subject, names: &[String], cx: Context) -> Result<Pattern> {
    if !names.is_empty() {
        let game_with = planner.game_with(0, cx)?;
        return cx.aside(|cx| {
            varying::find(
                &planner.games.rules[0],
                (subject, Effort::THOROUGH),
                names,
                game_with,
                cx,
            )
        });
    }
    let pattern = search(&mut GameTables(&mut *planner, 0), subject, Effort::THOROUGH, cx)??;
    let rules = &planner.games.rules[0];
    let parameters =
        Parameters::of(&pattern).filter(|_| !subject.has_lists(rules) && rules.is_impartial());
    let general =
        parameters.map(|it| it.generalise(&pattern, subject, planner.game_with(0, cx)?, cx));
    Ok(optional(general.transpose())?.flatten().flatten().unwrap_or(pattern))
}
