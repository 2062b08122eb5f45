use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use grundy::{Error, Family, Finding, parse_number};
use serde_json::{Value, json};

use crate::args::Limits;
use crate::output::{Outcome, Output, SCHEMA, decimal};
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
    u32::try_from(number)
        .ok()
        .and_then(|heaps| NonZeroUsize::new(heaps as usize))
        .ok_or("write a number from 1 to 2^32 - 1".into())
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
        let (mut file, settled) = resume(path, args.heaps.get())?;
        let mut append = |finding| {
            file.write_all(line(&finding).as_bytes())
                .map_err(|cause| Error::io(path.display(), &cause))
        };
        return Ok(session.survey(
            family.filter(move |game| !settled.contains(game)),
            args.heaps,
            &mut append,
        )?);
    }
    let mut failed_write = None;
    let result = session.survey(family, args.heaps, &mut |finding| {
        let written = out.write_all(line(&finding).as_bytes()).and_then(|()| out.flush());
        written.map_err(|cause| Error::io("standard output", failed_write.insert(cause)))
    });
    Ok(failed_write.map_or(Ok(result), Err)??)
}

fn line(Finding { game, heaps, max, period, .. }: &Finding) -> String {
    let [preperiod, length] = [0, 1].map(|at| decimal(period.map(|numbers| numbers[at])));
    let evidence = if period.is_some() { "proved" } else { "computed" };
    let line = json!({"schema": SCHEMA, "game": game, "evidence": evidence, "preperiod": preperiod, "period": length,
        "heaps": decimal(Some(heaps)), "max": decimal(Some(max))});
    format!("{line}\n")
}

/// Opens a survey's file at its end, and returns the games that need no more than `heaps`.
fn resume(path: &Path, heaps: usize) -> grundy::Result<(File, HashSet<String>)> {
    let failed = |cause: std::io::Error| Error::io(path.display(), &cause);
    if path.metadata().is_ok_and(|known| !known.is_file()) {
        return Err(Error::input("this is not a plain file").at(path.display()));
    }
    let mut file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .map_err(failed)?;
    if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
        return Err(Error::input(
            "another survey is writing to this file; give each shard its own",
        )
        .at(path.display()));
    }
    let (mut bytes, mut settled, mut whole) = (Vec::new(), HashSet::new(), 0);
    file.read_to_end(&mut bytes).map_err(failed)?;
    let opening = format!("{{\"schema\":{SCHEMA},\"game\":").into_bytes();
    for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
        // A kill or a full disk can cut the last line short. Its game is done again.
        if !line.ends_with(b"\n") && line.iter().zip(&opening).all(|(a, b)| a == b) {
            break;
        }
        let entry: Value = serde_json::from_slice(line).unwrap_or_default();
        let reached = entry["heaps"].as_str().and_then(|reached| reached.parse::<usize>().ok());
        match (entry["game"].as_str(), reached) {
            (Some(game), Some(reached)) if entry["schema"] == SCHEMA && line.ends_with(b"\n") => {
                settled.extend(
                    (reached >= heaps || !entry["period"].is_null()).then(|| game.to_owned()),
                );
            }
            _ if line.trim_ascii().is_empty() => {}
            _ => {
                let message = "this is not a line of a survey that this program can read; the file is left as it is";
                return Err(Error::input(message).at(format_args!(
                    "{}:{}",
                    path.display(),
                    index + 1
                )));
            }
        }
        whole += line.len() as u64;
    }
    file.set_len(whole).and_then(|()| file.seek(SeekFrom::Start(whole))).map_err(failed)?;
    Ok((file, settled))
}
