use std::path::PathBuf;

use grundy::{Format, Report, ToReport};

use crate::args::Common;
use crate::output::{Outcome, Output};
use crate::terminal::Terminal;

/// Draw a table, the graph of a game, or a thermograph
#[derive(clap::Args)]
#[command(
    override_usage = "grundy plot GAME [RANGE] -o FILE.svg|FILE.png|FILE.dot [OPTIONS]",
    after_help = "Examples:\n  grundy plot kayles 0..200 -o kayles.svg\n  \
                  grundy plot wythoff 0..99,0..99 --outcomes -o wythoff.png\n  \
                  grundy plot graph:games/diamond.txt -o diamond.dot"
)]
pub struct Plot {
    /// A game and its components, in which one or two numbers are spans; with none, the game graph is drawn,
    /// or in a partizan game the thermograph
    #[arg(value_name = "GAME RANGE", allow_negative_numbers = true)]
    words: Vec<String>,
    /// The file to write, whose name ends in .svg, .png or (for a game graph) .dot
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Show who wins in place of values
    #[arg(long)]
    outcomes: bool,
    /// Draw the graph of all that play reaches from the range
    #[arg(long)]
    graph: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Plot, terminal: &Terminal, out: &mut Output) -> Outcome {
    let format = Format::of(&args.output)?;
    args.common.check_output(&args.output, &args.words, &[])?;
    let session = args.common.session(None, terminal);
    let (game, range) = args.common.game(&args.words)?;
    let measure = super::measure(args.outcomes);
    let picture = match args.graph || format == Format::Dot {
        true => session.plot_graph(session.load(game)?, range, measure)?,
        false if range.iter().any(|word| word == "+") => {
            session.thermograph(session.position_of(Some(game), range, None)?)?
        }
        false => session.plot(session.load(game)?, range, measure)?,
    };
    picture.save(&args.output)?;
    let (file, by) = (args.output.to_string_lossy(), picture.justification());
    if args.common.json {
        return out.json(Report::default().with("file", &*file).and(by.report()));
    }
    out.field("file", file)?;
    out.justification(by)
}
