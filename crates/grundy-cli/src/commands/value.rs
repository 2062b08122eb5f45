use std::path::PathBuf;

use grundy::{Error, Format, Side, ToReport, Valuation};

use crate::args::{Common, SEARCH_TIME};
use crate::output::{Outcome, Output};
use crate::terminal::Terminal;

/// The most characters of a value in text.
const LONGEST: usize = 10_000;
/// The longest expression in a file, in bytes.
const LONGEST_FILE: usize = 1 << 24;

/// Work out a partizan value: its canonical form, outcome, stops, mean and temperature
#[derive(clap::Args)]
#[command(
    override_usage = "grundy value EXPRESSION [OPTIONS]",
    after_help = "Examples:\n  grundy value '{2|-1} + ^*'\n  grundy value 'Cool({4||1|0}, 1)'\n  \
                  grundy value '{3||2|0}' -o thermograph.svg"
)]
pub struct Value {
    /// Games in CGSuite's notation, with + and -, and Tiny, Miny, Times, Cool and Freeze
    #[arg(value_name = "EXPRESSION")]
    words: Vec<String>,
    /// Read the expression from a file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    from: Option<PathBuf>,
    /// Draw the thermograph in a file whose name ends in .svg or .png
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Value, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.common.session(SEARCH_TIME, terminal);
    if let Some(path) = &args.output {
        Format::of(path)?;
        args.common.check_output(path, &[], args.from.as_deref().as_slice())?;
    }
    let expression = match &args.from {
        Some(path) => session.open(path)?.read_all(LONGEST_FILE, &session.budget)?,
        None if args.words.is_empty() => {
            return Err(
                Error::input("give an expression, as in: grundy value '{2|-1} + ^*'").into()
            );
        }
        None => args.words.join(" "),
    };
    let found = session.value(&expression)?;
    args.output.iter().try_for_each(|path| found.picture()?.save(path))?;
    if args.common.json {
        return out.json(found.report());
    }
    let class = found.value.outcome();
    out.field("outcome", format_args!("{class} ({})", class.meaning()))?;
    write_measures(&found, out)
}

pub fn write_measures(
    Valuation { value, thermograph, atomic_weight, .. }: &Valuation,
    out: &mut Output,
) -> Outcome {
    let text = value.text(LONGEST);
    out.field("value", &text)?;
    if text.ends_with("...") {
        out.field("remark", "the form is cut short; --json gives up to a million characters")?;
    }
    if value.as_number().is_none() {
        let [left, right] = Side::BOTH.map(|side| thermograph.stop(side));
        out.field("stops", format_args!("{left} if Left starts, {right} if Right does"))?;
        out.field(
            "mean",
            format_args!("{}, at temperature {}", thermograph.mean(), thermograph.temperature()),
        )?;
        atomic_weight.iter().try_for_each(|weight| {
            out.field("atomic", format_args!("weight {}", weight.text(LONGEST)))
        })?;
    }
    Ok(())
}
