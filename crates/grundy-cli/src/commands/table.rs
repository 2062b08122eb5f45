use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use grundy::{Cell, Error, Int, Measure, Nat, Summary, ToReport, Winner};

use crate::args::Common;
use crate::output::{Outcome, Output, Right};
use crate::terminal::Terminal;

/// Print the values of a range of positions
#[derive(clap::Args)]
#[command(
    override_usage = "grundy table GAME [RANGE] [OPTIONS]",
    after_help = "Examples:\n  grundy table kayles 0..20\n  grundy table wythoff 0..9,0..9 --outcomes\n  \
                  grundy table 0.6 0..10^4 --summary"
)]
pub struct Table {
    /// A game, and a component whose numbers may be spans with both ends, as in 0..20,0..20
    #[arg(value_name = "GAME RANGE", allow_negative_numbers = true)]
    words: Vec<String>,
    /// How to write the rows
    #[arg(long, default_value = "text", conflicts_with_all = ["json", "summary"])]
    format: Format,
    /// Give P (the mover loses), N (the mover wins) or D (a draw) in place of values; in a
    /// partizan game also L or R, for who wins whoever starts
    #[arg(long)]
    outcomes: bool,
    /// Give only the count, the largest value and its place, the zeros, the sum and the rare heaps
    #[arg(long)]
    summary: bool,
    /// Keep the values of a heap game in this file, and go on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Two columns, or a grid where two numbers vary
    Text,
    /// position,value
    Csv,
    /// The OEIS's `n a(n)`, with 0 for P and 1 for N
    Bfile,
}

pub fn run(args: &Table, terminal: &Terminal, out: &mut Output) -> Outcome {
    let mut session = args.common.session(None, terminal);
    session.checkpoint.clone_from(&args.checkpoint);
    let (game, range) = args.common.game(&args.words)?;
    let (rules, measure) = (session.load(game)?, super::measure(args.outcomes));
    if args.summary {
        let summary = session.summary(rules, range, measure)?;
        return if args.common.json {
            out.json(summary.report())
        } else {
            write_summary(&summary, out)
        };
    }
    let table = session.table(rules, range, measure)?;
    match args.format {
        _ if args.common.json => return out.json(table.report()),
        Format::Csv | Format::Bfile => {
            terminal.mark_conjecture(table.justification());
            let is_csv = matches!(args.format, Format::Csv);
            return if is_csv { Ok(write_csv(&table, out)?) } else { write_bfile(&table, out) };
        }
        Format::Text => match table.grid().filter(|_| {
            table
                .cells()
                .all(|cell| !matches!(cell, Cell::Form(value) if value.text(24).len() > 24))
        }) {
            Some(spans) => write_grid(&table, spans, out)?,
            None => write_columns(&table, out)?,
        },
    }
    out.justification(table.justification())
}

fn write_columns(table: &grundy::Table, out: &mut Output) -> io::Result<()> {
    let width = table.positions().map(|position| position.chars().count()).fold(8, usize::max);
    writeln!(out, "{}  {}", Right("position", width), table.measure().name())?;
    let mut rows = table.positions().zip(table.cells());
    rows.try_for_each(|(position, cell)| writeln!(out, "{}  {cell}", Right(&position, width)))
}

fn write_grid(
    table: &grundy::Table,
    spans: [RangeInclusive<Nat>; 2],
    out: &mut Output,
) -> io::Result<()> {
    let [margin, width] = spans.each_ref().map(|span| span.end().to_string().len());
    let width = table.cells().map(|cell| cell.to_string().len()).fold(width, usize::max) + 1;
    let [rows, columns] = spans.each_ref().map(|span| {
        let numbers = std::iter::successors(Some(span.start().clone()), |n| Some(n + 1u8));
        numbers.take_while(|n| span.contains(n)).map(|n| n.to_string()).collect::<Vec<_>>()
    });
    write!(out, "{} |", Right("", margin))?;
    columns.iter().try_for_each(|column| write!(out, "{}", Right(column, width)))?;
    writeln!(out, "\n{}+{}", "-".repeat(margin + 1), "-".repeat(width * columns.len()))?;
    let mut cells = table.cells();
    for row in &rows {
        write!(out, "{} |", Right(row, margin))?;
        for cell in cells.by_ref().take(columns.len()) {
            write!(out, "{}", Right(&cell.to_string(), width))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_csv(table: &grundy::Table, out: &mut Output) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let mut write = |record: [&str; 2]| {
        writer.write_record(record).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        })
    };
    write(["position", "value"])?;
    for (position, cell) in table.positions().zip(table.cells()) {
        // A spreadsheet would run `+-1`, and take `1/2` for a date.
        let value = match cell.to_string() {
            value if value.parse::<Int>().is_ok() => value,
            value if value.contains('/') || value.starts_with(['+', '-']) => format!("({value})"),
            value => value,
        };
        write([&no_formula(&position), &value])?;
    }
    writer.flush()
}

/// Quotes a name that a spreadsheet would run. Quoted, it is still the same name as input.
fn no_formula(position: &str) -> Cow<'_, str> {
    if position.starts_with(['=', '+', '-', '@']) {
        format!("\"{position}\"").into()
    } else {
        position.into()
    }
}

fn write_bfile(table: &grundy::Table, out: &mut Output) -> Outcome {
    let is_number = |position: String| position.bytes().all(|b| b.is_ascii_digit());
    let integer = |cell| match cell {
        Cell::Value(value) => Some(value.into()),
        Cell::Score(lead) => Some(lead),
        Cell::Form(value) => value.as_number()?.integer().cloned(),
        Cell::Outcome(Winner::First) => Some(Int::ONE),
        Cell::Outcome(Winner::Second) => Some(Int::ZERO),
        _ => None,
    };
    let lack = if !table.positions().all(is_number) {
        "needs positions that are single numbers"
    } else if !table.cells().all(|cell| integer(cell).is_some()) {
        "cannot hold a win at once, a draw, or a value that is no integer"
    } else {
        let mut rows = table.positions().zip(table.cells().filter_map(integer));
        return Ok(rows.try_for_each(|(position, entry)| writeln!(out, "{position} {entry}"))?);
    };
    Err(Error::input(format!("a b-file {lack}; try --format csv")).into())
}

fn write_summary(summary: &Summary, out: &mut Output) -> Outcome {
    let Summary { count, max, argmax, zeros, endless, sum, sparse_space, .. } = summary;
    out.field("count", count)?;
    if summary.measure == Measure::Value {
        out.field("max", max)?;
        out.field("argmax", argmax)?;
        out.field("zeros", zeros)?;
        out.field("sum", sum)?;
    } else {
        out.field("zeros", zeros)?;
    }
    if *endless > 0 {
        out.field(if summary.measure == Measure::Value { "infinite" } else { "draws" }, endless)?;
    }
    if let Some(space) = sparse_space {
        out.field("rare", space.rare)?;
        space.last_rare.map_or(Ok(()), |heap| out.field("last rare", heap))?;
        let heaps = space.flips_even.map(|even| if even { "even" } else { "odd" });
        let flips = heaps.map(|heaps| format!(", and one more bit for {heaps} heaps"));
        out.field("mask", format_args!("{:#b}{}", space.mask, flips.unwrap_or_default()))?;
    }
    out.justification(&summary.justification)
}
