//! Why a partizan sum has its outcome.

use grundy_core::{Result, Side};
use grundy_partizan::{OutcomeClass, Value};
use itertools::Itertools;

use crate::evaluate::turns::first_turns;
use crate::evaluate::{Oracle, Piece, Sum};
use crate::methods::argument::{SHOWN, STEP_WORK, likewise, name};
use crate::methods::method::Step;
use crate::{Cell, Context, Summand};

/// The most characters of a value in a sentence.
const LONGEST: usize = 120;

fn value(oracle: &mut dyn Oracle, sum: &[Summand], cx: Context) -> Result<Option<String>> {
    Ok(match cx.attempt(STEP_WORK, |cx| oracle.value(sum, cx))? {
        Ok(Cell::Form(value)) => Some(value.text(LONGEST)),
        Ok(Cell::Value(nimber)) => Some(Value::nimber(nimber).to_string()),
        _ => None,
    })
}

pub fn by_values(
    oracle: &mut dyn Oracle,
    sum: Sum,
    (total, class): (Option<&Value>, OutcomeClass),
    cx: Context,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for piece in sum.pieces.iter().take(SHOWN) {
        let alone = [(piece.game, piece.component.clone())];
        let Some(own) = value(oracle, &alone, cx)? else { continue };
        let (rules, subject) = (&oracle.rules()[piece.game], name(oracle.rules(), piece));
        let why = match rules.ruleset.explain_value(&piece.component) {
            _ if !rules.is_partizan() => Some("It is impartial, so it is a star.".into()),
            None if sum.pieces.len() <= 3 => options(oracle, &alone, cx)?,
            why => why,
        };
        lines.push(format!(
            "{subject} has the value {own}.{}",
            why.map(|it| format!(" {it}")).unwrap_or_default()
        ));
    }
    let mut steps = vec![lines.into_iter().chain(likewise(sum.pieces)).join("\n")];
    let whole = match total {
        Some(total) if Piece::lone(sum.pieces).is_some() => total.text(LONGEST),
        Some(total) => {
            steps.push(format!("The values add up to {}.", total.text(LONGEST)));
            "The sum".into()
        }
        None => "All large stars give one outcome, so a small one stands in. The sum".into(),
    };
    let sign = match class {
        OutcomeClass::L => "is above 0",
        OutcomeClass::R => "is below 0",
        OutcomeClass::N => "is confused with 0",
        OutcomeClass::P => "equals 0",
    };
    steps.push(format!("{whole} {sign}: {}. {} starts.", class.meaning(), cx.mover));
    Ok(steps.into_iter().filter(|step| !step.is_empty()).collect())
}

/// The values that each player can move to.
fn options(oracle: &mut dyn Oracle, sum: &[Summand], cx: Context) -> Step {
    let mut clauses = Vec::new();
    for side in Side::BOTH {
        let (turns, has_more) = first_turns(oracle.rules(), sum, .., 4 * SHOWN, cx.moving(side))?;
        let values: Vec<_> =
            turns.iter().map(|turn| value(oracle, &turn.apply(sum), cx)).try_collect()?;
        let Some(values) = values.into_iter().unique().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let more = if has_more || values.len() > SHOWN { " and more" } else { "" };
        clauses.push(match values.iter().take(SHOWN).join(" or ") {
            none if none.is_empty() => format!("{side} has no move"),
            some => format!("{side} can move to {some}{more}"),
        });
    }
    Ok(Some(format!(
        "{}. Dominated options are dropped, and reversible ones bypassed.",
        clauses.join("; ")
    )))
}

pub fn value_left(oracle: &mut dyn Oracle, after: &[Summand], cx: Context) -> Step {
    let bound = ["at least", "at most"][cx.mover as usize];
    Ok(value(oracle, after, cx)?.map(|left| format!("Its value is {left}, which is {bound} 0.")))
}
