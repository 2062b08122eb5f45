//! Holding a formula against a game whose entries are no Grundy values.

use grundy_core::{Component, ErrorKind, Nat, Result, Winner};
use grundy_lang::ir::{Expr, Kind, Op};
use grundy_lang::{Formula, Value};

use super::result::{Check, Counterexample, options};
use crate::evaluate::Oracle;
use crate::pattern::{Effort, RuleText, Subject, Tables, Theorem, form_of, lists};
use crate::tables::GameTables;
use crate::{Cell, Context, Justification, Measure, Planner, Range, Reason};

/// The most entries that stand for all sizes where there is no proof.
const ENOUGH_ENTRIES: u64 = 1 << 14;

pub(super) struct CellChecker {
    pub game: GameTables<Box<Planner>>,
    pub formula: Formula,
    pub of: Measure,
}

impl CellChecker {
    /// The counterexample whose numbers have the least sum.
    pub fn least_wrong(
        &mut self,
        positions: impl Iterator<Item = Component>,
        cx: Context,
    ) -> Result<Option<Counterexample>> {
        let mut least: Option<(Nat, Component, [String; 2])> = None;
        for position in positions {
            let size = position.numbers().sum();
            if least.as_ref().is_none_or(|least| size < least.0)
                && let Some(mistake) = self.mistake(&position, cx)?
            {
                least = Some((size, position, mistake));
            }
        }
        let Some((_, at, [expected, got])) = least else { return Ok(None) };
        let (options, has_more_options) = options(&mut *self.game.0, &at, self.of, None, cx)?;
        let position = self.game.rules().show(&at);
        Ok(Some(Counterexample {
            position,
            expected,
            got,
            options,
            has_more_options,
            parameters: Vec::new(),
            input: None,
        }))
    }

    /// What the rules give and what the formula says, where those differ.
    fn mistake(&mut self, position: &Component, cx: Context) -> Result<Option<[String; 2]>> {
        let (sum, budget) = ([(0, position.clone())], cx.budget);
        let truth = match self.of {
            Measure::Outcome => Err(self.game.0.winner(&sum, cx)? == Winner::Second),
            _ => Ok(self.game.0.value(&sum, cx)?),
        };
        let said = self.formula.at(position.args(), budget).and_then(|said| match (&truth, said) {
            (Ok(Cell::Form(value)), said) => {
                form_of(&said, budget).map(|form| (form != *value).then(|| form.text(200)))
            }
            (Ok(cell), said) => {
                Ok((cell.signed() != Some(said.int().clone().into())).then(|| said.to_string()))
            }
            (Err(loses), said) => Ok((said != Value::Bool(*loses)).then(|| said.to_string())),
        });
        let got = match said {
            Err(error) if error.kind() == ErrorKind::Input => {
                Some(format!("an error: {}", error.to_string().lines().next().unwrap_or_default()))
            }
            said => said?,
        };
        Ok(got.map(|got| {
            [truth.map_or_else(|loses| loses.to_string(), |cell| cell.to_string()), got]
        }))
    }

    pub fn all_sizes(&mut self, subject: Subject, cx: Context) -> Result<Check> {
        let (wrong, checked) = self.small_positions(subject, cx)?;
        if wrong.is_some() {
            return Ok(Check::new(wrong, &cx.justification(), checked));
        } else if let Some(check) = self.by_window(cx)? {
            return Ok(check);
        }
        let text = RuleText::of(self.game.rules(), cx.budget)?;
        let theorem = Theorem { text: text.as_ref(), subject, formula: &self.formula, varied: &[] };
        let obstacle = theorem.prove(Effort::THOROUGH, cx.budget)?.err().map(|why| why.to_string());
        let by = Justification::of(if obstacle.is_some() {
            Reason::Agreement
        } else {
            Reason::Induction
        });
        let given = text.iter().flat_map(|text| text.conditions(subject.form)).collect();
        Check { obstacle, given, ..Check::new(None, &by, checked) }.unless_empty()
    }

    fn small_positions(
        &mut self,
        subject: Subject,
        cx: Context,
    ) -> Result<(Option<Counterexample>, u64)> {
        if subject.has_lists(self.game.rules()) {
            let positions = lists::positions(&mut self.game, subject, cx)?;
            return Ok((self.least_wrong(positions.iter().cloned(), cx)?, positions.len() as u64));
        }
        let (arity, start, mut checked) =
            (subject.args(self.game.rules()).len(), cx.budget.spent(), 0);
        for side in Subject::sides(arity) {
            let Some(range) = Range::cube(subject.form, arity, side)
                .given_if_any(self.game.rules(), cx.budget)?
            else {
                continue;
            };
            let work = (Effort::THOROUGH.table / 2).saturating_sub(cx.budget.spent() - start);
            let wrong = match cx.attempt(work, |cx| self.least_wrong(range.iter(), cx))? {
                Err(_) if checked > 0 => break,
                wrong => wrong?,
            };
            checked = range.count().try_into().unwrap_or(u64::MAX);
            if wrong.is_some() || checked >= ENOUGH_ENTRIES {
                return Ok((wrong, checked));
            }
        }
        Ok((None, checked))
    }

    /// Where both the game and the formula have a period, one common period settles all heaps.
    fn by_window(&mut self, cx: Context) -> Result<Option<Check>> {
        if !self.game.rules().is_partizan() {
            return Ok(None);
        }
        self.game.0.seek_window(0, self.of, cx)?;
        let game = self.game.0.games.caches[0]
            .windows
            .get(self.of)
            .filter(|_| !self.game.rules().has_given());
        let (Some(game), Some([start, length])) = (game, period(&self.formula.function().body))
        else {
            return Ok(None);
        };
        let count = start.max(game.preperiod.into()) + length * game.length();
        let Ok(count @ ..=0x10_0000) = u64::try_from(count) else { return Ok(None) };
        let wrong = self.least_wrong((0..count).map(Component::heap), cx)?;
        Ok(Some(Check::new(wrong, &Justification::of(Reason::Window), count)))
    }
}

/// A preperiod and a period of an expression whose argument is only divided by numbers for the
/// remainder, or compared with them.
fn period(expr: &Expr) -> Option<[Nat; 2]> {
    let natural = |expr: &Expr| Nat::try_from(expr.number()?.clone()).ok();
    match &expr.kind {
        Kind::Local(0) => None,
        Kind::Apply(op, parts) if let [Expr { kind: Kind::Local(0), .. }, other] = &parts[..] => {
            match op {
                Op::Remainder => Some([Nat::ZERO, natural(other).filter(|it| !it.is_zero())?]),
                Op::Less | Op::AtMost | Op::Greater | Op::AtLeast | Op::Equal | Op::NotEqual => {
                    Some([natural(other)? + 1u8, Nat::ONE])
                }
                _ => None,
            }
        }
        _ => expr.parts().into_iter().try_fold([Nat::ZERO, Nat::ONE], |[start, length], part| {
            let [later, other] = period(part)?;
            Some([
                start.max(later),
                if (&length % &other).is_zero() { length } else { length * other },
            ])
        }),
    }
}
