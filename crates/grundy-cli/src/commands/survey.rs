use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use grundy::{Error, Family, SurveyFile, parse_number};

use crate::args::Limits;
use crate::output::{Outcome, Output};
use crate::terminal::Terminal;

/// Search a family of heap games for periods, with one JSON line for each game
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  grundy survey '0.?7' --heaps 1000\n  grundy survey subtract:1..4 --shard 1/2"
)]
pub struct Survey {
    /// Codes like 0.???, the subtraction sets within subtract:1..N, or a file of codes
    family: String,
    /// How many heaps of a game to compute before giving up
    #[arg(long, value_name = "N", default_value = "100000", value_parser = heaps)]
    heaps: NonZeroUsize,
    /// Add the lines to this file, and skip the games that it has settled
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Take only the I-th of every N games, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (usize, NonZeroUsize),
    /// The lines are JSON with or without this
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

fn heaps(text: &str) -> Result<NonZeroUsize, String> {
    let number = parse_number(text).map_err(|error| error.to_string())?;
    let heaps = usize::try_from(number).ok().and_then(NonZeroUsize::new);
    heaps.ok_or_else(|| format!("write a number from 1 to 2^{} - 1", usize::BITS))
}

fn shard(text: &str) -> Result<(usize, NonZeroUsize), &'static str> {
    let parsed = text.split_once('/').and_then(|(index, count)| {
        Some((index.parse::<NonZeroUsize>().ok()?, count.parse().ok()?))
    });
    let (index, count) = parsed
        .filter(|(index, count)| index <= count)
        .ok_or("write I/N with I from 1 to N, as in 2/8")?;
    Ok((index.get() - 1, count))
}

pub fn run(args: &Survey, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.limits.session(None, terminal);
    let family = Family::new(&args.family, &session.budget)?.shard(args.shard.0, args.shard.1);
    if let Some(path) = &args.out {
        let (mut file, settled) = SurveyFile::open(path, args.heaps)?;
        let family = family.filter(move |game| !settled.contains_key(game));
        return Ok(session.survey(family, args.heaps, &mut |finding| file.append(&finding))?);
    }
    let mut failed_write = None;
    let result = session.survey(family, args.heaps, &mut |finding| {
        let written = out.write_all(finding.line().as_bytes()).and_then(|()| out.flush());
        written.map_err(|cause| Error::io("standard output", failed_write.insert(cause)))
    });
    Ok(failed_write.map_or(Ok(result), Err)??)
}
