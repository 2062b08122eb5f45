//! The `grundy` command: arguments in, text or JSON out. The game theory is in the library.

mod args;
mod commands;
mod input;
mod output;
mod program;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use grundy::{Error, ErrorKind};

use commands::{
    batch, check, count, emit, games, kernels, manual, misere, pattern, play, plot, solve, survey,
    table, tests, value, verify,
};
use output::{Failure, Output};
use terminal::Terminal;

/// Combinatorial games: the winner, the winning move, the table of values, its formula and a proof.
#[derive(Parser)]
#[command(name = "grundy", version, after_help = "Start with: grundy solve nim 3 4 5")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Games(games::Games),
    Solve(solve::Solve),
    Value(value::Value),
    Batch(batch::Batch),
    Table(table::Table),
    Count(count::Count),
    Pattern(pattern::Pattern),
    Check(check::Check),
    Emit(emit::Emit),
    Tests(tests::Tests),
    Verify(verify::Verify),
    Survey(survey::Survey),
    Kernels(kernels::Kernels),
    Misere(misere::Misere),
    Play(play::Play),
    Plot(plot::Plot),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// Runs a command line, whose first word is the program's name, and returns its exit code. After
/// help, bad usage or Ctrl-C it ends the process itself.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(words.into_iter().map(args::spell_out));
    let terminal = Terminal::start();
    let mut out = Output::new(&terminal);
    let result = match &cli.command {
        Command::Games(args) => games::run(args, &mut out),
        Command::Solve(args) => solve::run(args, &terminal, &mut out),
        Command::Value(args) => value::run(args, &terminal, &mut out),
        Command::Batch(args) => batch::run(args, &terminal, &mut out),
        Command::Table(args) => table::run(args, &terminal, &mut out),
        Command::Count(args) => count::run(args, &terminal, &mut out),
        Command::Check(args) => check::run(args, &terminal, &mut out),
        Command::Emit(args) => emit::run(args, &terminal, &mut out),
        Command::Tests(args) => tests::run(args, &terminal, &mut out),
        Command::Verify(args) => verify::run(args, &terminal, &mut out),
        Command::Survey(args) => survey::run(args, &terminal, &mut out),
        Command::Kernels(args) => kernels::run(args, &terminal, &mut out),
        Command::Misere(args) => misere::run(args, &terminal, &mut out),
        Command::Play(args) => play::run(args, &terminal, &mut out),
        Command::Plot(args) => plot::run(args, &terminal, &mut out),
        Command::Completions(args) => manual::completions(args, Cli::command(), &mut out),
        Command::Man(_) => manual::man(Cli::command(), &mut out),
        Command::Pattern(args) => pattern::run(args, &terminal, &mut out),
    };
    // What was answered before a failure is still written.
    match result.and(out.finish()) {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Refuted) => 1,
        Err(Failure::Error(error)) => report(error, &terminal),
    }
}

fn report(error: Error, terminal: &Terminal) -> u8 {
    let (code, error) = match error.kind() {
        ErrorKind::Interrupted => terminal.end_by_interrupt(),
        ErrorKind::Time => (3, error.and("--time SECONDS allows more")),
        ErrorKind::Memory => (3, error.and("--memory SIZE allows more")),
        ErrorKind::TooLarge if error.is_endless() => (3, error),
        ErrorKind::TooLarge => (3, error.and("try a smaller size, or more --time and --memory")),
        ErrorKind::NoPattern => (3, error),
        _ => (2, error),
    };
    terminal.say("error", &error);
    code
}
