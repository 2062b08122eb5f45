use grundy::{Counting, Nat, ToReport, parse_number};

use crate::args::{Common, SEARCH_TIME};
use crate::output::{Outcome, Output};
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
    /// Count the sums of so many components from the one range, in order
    #[arg(long, value_name = "N", value_parser = parse_number)]
    copies: Option<Nat>,
    /// Give the counts modulo a number, such as 10^9+7
    #[arg(long = "mod", value_name = "M", value_parser = parse_number)]
    modulus: Option<Nat>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Count, terminal: &Terminal, out: &mut Output) -> Outcome {
    let (session, mut counting) = (args.common.session(SEARCH_TIME, terminal), Counting::default());
    (counting.unordered, counting.sum) = (args.unordered, args.sum.clone());
    (counting.copies, counting.modulus) = (args.copies.clone(), args.modulus.clone());
    let (game, ranges) = args.common.game(&args.words)?;
    let count = session.count(session.load(game)?, ranges, &counting)?;
    if args.common.json {
        return out.json(count.report());
    }
    out.field("losing", &count.losing)?;
    out.field("total", &count.total)?;
    if !count.outcomes.is_empty() {
        let each: Vec<_> =
            count.outcomes.iter().map(|(class, count)| format!("{class} {count}")).collect();
        out.field("outcomes", each.join(", "))?;
    }
    count.sum.iter().try_for_each(|sum| out.field("sum", sum))?;
    out.justification(&count.justification)
}
