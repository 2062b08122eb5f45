use grundy::Counting;
use serde_json::json;

use crate::args::{Common, SEARCH_TIME};
use crate::output::{Outcome, Output, SCHEMA, decimal};
use crate::terminal::Terminal;

/// Count the losing positions in ranges
#[derive(clap::Args)]
#[command(
    override_usage = "grundy count GAME RANGE... [OPTIONS]",
    after_help = "Examples:\n  grundy count dawson-kayles 1..10^18\n  \
                  grundy count games/squares.game 0..29 0..29 0..29 --unordered\n  \
                  grundy count wythoff 0..99,0..99 --sum 'a + b'"
)]
pub struct Count {
    /// A game, and a range for each component of the sum
    #[arg(value_name = "GAME RANGE", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Count positions that differ only in the order of their components once
    #[arg(long)]
    unordered: bool,
    /// Add up an expression over the losing positions; with several ranges, write n1, n2 for n
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sum: Option<String>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Count, terminal: &Terminal, out: &mut Output) -> Outcome {
    let (session, mut counting) = (args.common.session(SEARCH_TIME, terminal), Counting::default());
    (counting.unordered, counting.sum) = (args.unordered, args.sum.clone());
    let (game, ranges) = args.common.game(&args.words)?;
    let grundy::Count { losing, total, sum, grounds, .. } =
        session.count(session.load(game)?, ranges, &counting)?;
    if args.common.json {
        let mut result = json!({"schema": SCHEMA, "losing": decimal(Some(losing)), "total": decimal(Some(total)),
            "evidence": grounds.evidence().name(), "method": grounds.method()});
        sum.into_iter().for_each(|sum| result["sum"] = decimal(Some(sum)));
        return out.json(&result);
    }
    out.field("losing", losing)?;
    out.field("total", total)?;
    sum.into_iter().try_for_each(|sum| out.field("sum", sum))?;
    out.evidence(grounds.evidence(), &grounds.method())
}
