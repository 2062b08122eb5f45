use grundy::{Error, Measure};
use serde_json::json;

use crate::args::{Common, SEARCH_TIME};
use crate::output::{Outcome, Output, SCHEMA, decimal};
use crate::terminal::Terminal;

/// Find and prove the period of a heap game
#[derive(clap::Args)]
#[command(
    override_usage = "grundy pattern GAME [OPTIONS]",
    after_help = "Examples:\n  grundy pattern kayles\n  grundy pattern subtract:2,5,7 --outcomes"
)]
pub struct Pattern {
    /// A game of single heaps
    #[arg(value_name = "GAME")]
    words: Vec<String>,
    /// The pattern of who wins, which may be shorter than that of the values
    #[arg(long)]
    outcomes: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Pattern, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.common.session(SEARCH_TIME, terminal);
    let (game, []) = args.common.game(&args.words)? else {
        return Err(Error::input("`pattern` takes a game and no position").into());
    };
    let pattern = session.pattern(session.load(game)?, super::measure(args.outcomes))?;
    let of = if pattern.of == Measure::Outcome { "outcome" } else { "value" };
    if args.common.json {
        return out.json(&json!({
            "schema": SCHEMA,
            "of": of,
            "kind": pattern.kind,
            "evidence": pattern.evidence.name(),
            "method": pattern.method,
            "checked_to": decimal(pattern.checked_to),
            "formula": pattern.formula,
            "preperiod": decimal(pattern.preperiod),
            "period": decimal(pattern.period),
            "saltus": decimal(pattern.saltus),
        }));
    }
    if let (Some(preperiod), Some(period)) = (&pattern.preperiod, &pattern.period) {
        let saltus = pattern.saltus.as_ref().filter(|saltus| !saltus.is_zero());
        let rise = saltus.map(|saltus| format!(" and saltus {saltus}")).unwrap_or_default();
        out.field(
            "pattern",
            format_args!("{of}s have period {period}{rise} from heap {preperiod} on"),
        )?;
    }
    if let Some(formula) = &pattern.formula {
        out.field("formula", formula)?;
    }
    if let Some(last) = pattern.checked_to {
        out.field("computed", format_args!("heaps 0 to {last}"))?;
    }
    out.evidence(pattern.evidence, &pattern.method)
}
