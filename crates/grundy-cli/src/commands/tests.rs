use std::path::PathBuf;

use grundy::{Layout, Sampling, ToReport};

use super::batch::Saying;
use crate::args::{Common, SEARCH_TIME};
use crate::output::{Outcome, Output};
use crate::terminal::Terminal;

/// Write a judge's test files, with a fair share of wins for each player
#[derive(clap::Args)]
#[command(
    override_usage = "grundy tests GAME RANGE... --read TEMPLATE --out FOLDER [OPTIONS]",
    after_help = "Examples:\n  grundy tests wythoff 0..10^18,0..10^18 --read '{a b}' --out wythoff-tests\n  \
                  grundy tests bash 1..10^9 --set M=1..100 --read 'n M' --out bash-tests"
)]
pub struct Tests {
    /// A game, and a range for each component. A parameter that is read gets its range from --set
    #[arg(value_name = "GAME RANGE", allow_negative_numbers = true)]
    words: Vec<String>,
    /// The layout of the input, as for `grundy batch`
    #[arg(long, value_name = "TEMPLATE")]
    read: String,
    #[command(flatten)]
    output: Saying,
    /// Where to write 1.in, 1.ans and so on
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// How many files [default: 10, or 40 of one case]
    #[arg(long, value_name = "N")]
    files: Option<usize>,
    /// How many cases each has [default: up to 100 if the layout counts them, else 1]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    common: Common,
}

/// How cases are drawn.
#[derive(clap::Args)]
pub(super) struct Drawing {
    /// The most components from a lone range, where the layout counts them [default: 10]
    #[arg(long, value_name = "N")]
    copies: Option<usize>,
    /// The same seed gives the same cases [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Drawing {
    pub fn sampling(&self, files: Option<usize>, cases: Option<usize>) -> Sampling {
        let mut sampling = Sampling::default();
        (sampling.files, sampling.cases) = (files, cases);
        (sampling.copies, sampling.seed) = (self.copies, self.seed.unwrap_or_default());
        sampling
    }
}

pub fn run(args: &Tests, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.common.session(SEARCH_TIME, terminal);
    let (game, ranges) = args.common.game(&args.words)?;
    let judge = args.output.judge(Layout::Template(args.read.clone()));
    let tests =
        session.tests(game, ranges, &judge, &args.drawing.sampling(args.files, args.cases))?;
    tests.save(&args.out)?;
    if args.common.json {
        return out.json(tests.report());
    }
    let [first, second, draws] = tests.winners;
    let drawn = if draws > 0 { format!(", {draws} drawn") } else { String::new() };
    out.field("files", format_args!("{}, in {}", tests.files.len(), args.out.display()))?;
    out.field(
        "cases",
        format_args!("{first} won by the first player, {second} by the second{drawn}"),
    )?;
    out.justification(&tests.justification)
}
