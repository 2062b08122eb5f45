use std::io::Write;
use std::path::PathBuf;

use grundy::{Answer, Cell, Line, ToReport, Wanted, Winner};

use crate::args::{Common, SEARCH_TIME};
use crate::input;
use crate::output::{Outcome, Output, wrapped};
use crate::terminal::Terminal;

/// Say who wins a position, and with which move
#[derive(clap::Args)]
#[command(
    override_usage = "grundy solve GAME POSITION [+ GAME POSITION]... [OPTIONS]",
    after_help = "Examples:\n  grundy solve nim 3 4 5 --explain\n  grundy solve kayles 9 --play misere\n  \
                  grundy solve nim 4 + kayles 10^18 + wythoff 3,4"
)]
pub struct Solve {
    /// A game and its components; a lone + starts another game of the sum
    #[arg(value_name = "GAME POSITION", allow_negative_numbers = true)]
    words: Vec<String>,
    /// How many winning moves to find [default: 1]
    #[arg(long, value_name = "N|all|count", value_parser = moves)]
    moves: Option<Wanted>,
    /// Pick the winning move at which a name is least or greatest, as in min:take
    #[arg(long, value_name = "min:NAME|max:NAME", value_parser = best, conflicts_with = "moves")]
    best: Option<Wanted>,
    /// Find only who wins, which on a board can be far quicker than the value and a move
    #[arg(long, conflicts_with_all = ["moves", "best"])]
    winner_only: bool,
    /// Give the argument, step by step
    #[arg(long)]
    explain: bool,
    /// Read the last game's components from a file, or - for standard input
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

fn moves(text: &str) -> Result<Wanted, &'static str> {
    match text {
        "all" => Ok(Wanted::All),
        "count" => Ok(Wanted::Count),
        _ => text.parse().map(Wanted::First).map_err(|_| "write a number, all or count"),
    }
}

fn best(text: &str) -> Result<Wanted, &'static str> {
    match text.split_once(':') {
        Some(("min", name)) => Ok(Wanted::Least(name.into())),
        Some(("max", name)) => Ok(Wanted::Greatest(name.into())),
        _ => Err("write min:NAME or max:NAME, as in min:take"),
    }
}

pub fn run(args: &Solve, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.common.session(SEARCH_TIME, terminal);
    let (game, words) = args.common.game(&args.words)?;
    let from = args
        .from
        .as_deref()
        .map(|path| input::open(path, &session, terminal, || Ok(())))
        .transpose()?;
    let position = session.position_of(Some(game), words, from)?;
    let usual = if args.winner_only { Wanted::Winner } else { Wanted::First(1) };
    let wanted = args.best.clone().or(args.moves.clone()).unwrap_or(usual);
    let answer = if args.explain {
        session.explain(position, &wanted)
    } else {
        session.solve(position, &wanted)
    }?;
    if args.common.json { out.json(answer.report()) } else { write_text(&answer, &wanted, out) }
}

fn write_text(answer: &Answer, wanted: &Wanted, out: &mut Output) -> Outcome {
    let winner = match answer.winner {
        Winner::Draw => "nobody; it is a draw".into(),
        winner => match answer
            .first
            .map(|first| if winner == Winner::First { first } else { first.other() })
        {
            Some(side) => format!("{side}, as the {} player", winner.name()),
            None => format!("{} player", winner.name()),
        },
    };
    out.field("winner", format_args!("{winner} ({} play)", answer.play))?;
    answer.outcome.iter().try_for_each(|class| {
        out.field("outcome", format_args!("{class} ({})", class.meaning()))
    })?;
    answer.form.iter().try_for_each(|form| super::value::write_measures(form, out))?;
    answer.score.iter().try_for_each(|score| out.field("score", score))?;
    if let Some(Line { totals: [first, second], .. }) = &answer.line {
        out.field("totals", format_args!("{first} to {second}"))?;
    }
    answer.value.iter().try_for_each(|value| out.field("value", value))?;
    answer
        .infinite
        .iter()
        .try_for_each(|options| out.field("value", Cell::Infinite(options.clone())))?;
    answer.length.iter().try_for_each(|length| out.field("length", length))?;
    for made in &answer.moves {
        out.field("move", made)?;
        made.picture.iter().try_for_each(|picture| out.field("board", picture))?;
    }
    match &answer.move_count {
        Some(count) => out.field("moves", count)?,
        None if answer.lacks_moves => {
            let which = match wanted {
                _ if answer.moves.is_empty() => "which move wins",
                Wanted::First(_) => "which others win",
                _ => "which others win, so a better one may",
            };
            out.field("move", format_args!("the pattern does not tell {which}"))?;
        }
        None if answer.winner != Winner::Second
            && answer.moves.is_empty()
            && !matches!(wanted, Wanted::First(0) | Wanted::Winner) =>
        {
            out.field("move", "none; the game is over already")?;
        }
        None => {}
    }
    if answer.score.is_some() && !matches!(wanted, Wanted::First(0) | Wanted::Winner) {
        write_line(answer.line.as_ref(), out)?;
    }
    out.evidence(answer.evidence, &answer.method)?;
    for (number, step) in (1..).zip(&answer.explanation) {
        // Lines that are set in are tables, and stay as they are.
        let wrap =
            |line: &str| if line.starts_with(' ') { line.into() } else { wrapped(line.split(' ')) };
        let step = step.lines().map(wrap).collect::<Vec<_>>().join("\n").replace('\n', "\n    ");
        writeln!(out, "{}{number:>2}. {step}", if number == 1 { "\n" } else { "" })?;
    }
    Ok(())
}

fn write_line(line: Option<&Line>, out: &mut Output) -> Outcome {
    const SHOWN: usize = 20;
    let Some(Line { turns, .. }) = line else {
        return out.field("line", "too long to find, so the totals are not known");
    };
    let mut is_first = true;
    let lines = turns.iter().take(SHOWN).map(|turn| {
        let player = if is_first { "first: " } else { "second:" };
        is_first ^= !turn.reward.as_ref().is_some_and(|reward| reward.again);
        let words = turn.to_string();
        format!("{player} {}", if words.len() > 160 { &turn.text } else { &words })
    });
    let more = (turns.len() > SHOWN)
        .then(|| format!("and {} more, which --json has", turns.len() - SHOWN));
    if turns.is_empty() {
        Ok(())
    } else {
        out.field("line", lines.chain(more).collect::<Vec<_>>().join("\n"))
    }
}
