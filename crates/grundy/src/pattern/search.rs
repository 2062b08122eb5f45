//! The order in which the ways to a pattern are tried.

use grundy_core::{Convention, Error, Evidence, Result};

use super::finder::find;
use super::period::by_period;
use super::proof::Proof;
use super::theorems::stated;
use super::{Effort, Pattern, Subject, Tables, lists, signed};
use crate::Context;
use crate::obstacle::{Obstacle, Tried};

/// The work spent on a theorem on periods before guessing is tried.
const QUICK_PERIOD: u64 = 300_000_000;

/// The pattern of a table. Where none fits, the obstacle shows what the table looks like.
pub fn search(
    tables: &mut dyn Tables,
    subject: Subject,
    effort: Effort,
    cx: Context,
) -> Result<Tried<Pattern>> {
    let quick = QUICK_PERIOD.min(effort.table);
    cx.aside(|cx| {
        if subject.play == Convention::Score {
            return Obstacle::catch(signed::scores(tables, subject, effort, cx));
        } else if subject.has_lists(tables.rules()) {
            return Obstacle::catch(lists::find(tables, subject, effort, cx));
        }
        if let Ok(Some(pattern)) = cx.attempt(quick, |cx| by_period(tables, subject, cx))? {
            return Ok(Ok(pattern));
        }
        if tables.rules().is_partizan() {
            return Obstacle::catch(signed::find(tables, subject, effort, cx));
        }
        let found = find(tables, subject, effort, cx)?.map(Pattern::with_given_said);
        let is_proved = found.as_ref().is_ok_and(|it| it.evidence != Evidence::Conjectured);
        if !is_proved && let Some(theorem) = stated(tables.rules(), subject, cx)? {
            return Ok(Ok(theorem));
        }
        // The table has grown since, and where nothing fits, the theorem gets all the time left.
        let work = match &found {
            Ok(pattern) if pattern.evidence == Evidence::Conjectured => quick,
            Err(Obstacle::NoPattern(_)) if effort == Effort::THOROUGH => u64::MAX,
            Err(Obstacle::NoPattern(_)) => quick,
            _ => return Ok(found),
        };
        Ok(match (cx.attempt(work, |cx| by_period(tables, subject, cx))?, found) {
            (Ok(Some(pattern)), _) => Ok(pattern),
            (Err(limit), Err(Obstacle::NoPattern(none))) if work == u64::MAX => {
                Err(Obstacle::NoPattern(none.and(Error::from(limit))))
            }
            (_, found) => found,
        })
    })
}

/// Automata that prove the values, even where a theorem on periods has no need of them.
pub fn values_proof(
    tables: &mut dyn Tables,
    subject: Subject,
    cx: Context,
) -> Result<Option<Proof>> {
    let found = cx.aside(|cx| find(tables, subject, Effort::BRIEF, cx))?;
    Ok(found.ok().and_then(|pattern| pattern.proof().cloned()))
}
