use std::io::Write;

use grundy::{Approach, Error, Language, Layout, ToReport};

use super::batch::Saying;
use crate::args::{Common, SEARCH_TIME};
use crate::output::{Outcome, Output};
use crate::terminal::Terminal;

/// Write a whole program that reads a judge's input and prints the answers
#[derive(clap::Args)]
#[command(
    override_usage = "grundy emit GAME --read TEMPLATE [OPTIONS]",
    after_help = "Examples:\n  grundy emit kayles --read '{[n]}' --say Alice,Bob\n  \
                  grundy emit games/bash.game --read 'n m' --language python"
)]
pub struct Emit {
    /// A game
    #[arg(value_name = "GAME")]
    words: Vec<String>,
    /// The layout of the input, as for `grundy batch`
    #[arg(long, value_name = "TEMPLATE")]
    read: String,
    #[command(flatten)]
    output: Saying,
    /// The language to write in
    #[arg(long, value_name = "cpp|python|rust", default_value = "cpp")]
    language: Language,
    /// Solve by the rules, and look for no pattern
    #[arg(long)]
    table: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Emit, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.common.session(SEARCH_TIME, terminal);
    let (game, []) = args.common.game(&args.words)? else {
        return Err(Error::input("`emit` takes a game and no position").into());
    };
    let judge = args.output.judge(Layout::Template(args.read.clone()));
    let approach = if args.table { Approach::Table } else { Approach::Best };
    let emitted = session.emit(game, &judge, args.language, approach)?;
    if args.common.json {
        out.json(emitted.report())
    } else {
        Ok(out.write_all(emitted.code.as_bytes())?)
    }
}
