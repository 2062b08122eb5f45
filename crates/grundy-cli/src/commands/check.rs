use std::time::Duration;

use grundy::{Counterexample, Layout, Measure, ToReport};

use super::batch::{Named, Saying};
use super::tests::Drawing;
use crate::args::{Common, SEARCH_TIME, seconds};
use crate::output::{Failure, Outcome, Output};
use crate::program;
use crate::terminal::Terminal;

/// Hold your formula or your program against the rules
#[derive(clap::Args)]
#[command(
    override_usage = "grundy check GAME [RANGE] --value EXPR | --losing EXPR | --score EXPR | --program COMMAND [OPTIONS]",
    after_help = "Examples:\n  grundy check bash:3 --value 'n % 4'\n  \
                  grundy check games/coprime.game 1..999 --losing 'n % 2 == 0'\n  \
                  grundy check nim 1..5 --program 'echo Yes' --say Yes,No"
)]
#[command(group = clap::ArgGroup::new("claim").required(true))]
#[command(group = clap::ArgGroup::new("stress").args(["say", "show", "copies", "seed"]).multiple(true).conflicts_with_all(["value", "losing", "score"]))]
pub struct Check {
    /// A game and a range. Without one, a formula is to hold for all sizes
    #[arg(value_name = "GAME RANGE", allow_negative_numbers = true)]
    words: Vec<String>,
    /// The value, in the rule language and the game's arguments
    #[arg(long, value_name = "EXPR", group = "claim", allow_hyphen_values = true)]
    value: Option<String>,
    /// The condition under which the mover loses
    #[arg(long, value_name = "EXPR", group = "claim", allow_hyphen_values = true)]
    losing: Option<String>,
    /// The mover's lead, in a game for points
    #[arg(long, value_name = "EXPR", group = "claim", allow_hyphen_values = true)]
    score: Option<String>,
    /// Hold the formula against every value of these parameters
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', conflicts_with = "program")]
    vary: Vec<String>,
    /// A shell command that reads one position and prints the winner's word; several ranges give it sums
    #[arg(long, value_name = "COMMAND", group = "claim")]
    program: Option<String>,
    /// How the program gets a position
    #[arg(long, default_value = "lines", requires = "program")]
    layout: Named,
    /// Any other layout, as for `grundy batch`. It gets many cases at once where the layout counts them
    #[arg(long, value_name = "TEMPLATE", requires = "program", conflicts_with = "layout")]
    read: Option<String>,
    #[command(flatten)]
    output: Saying,
    /// Draw so many cases as `grundy tests` does, and make a failure smaller
    #[arg(long, value_name = "N", requires = "program")]
    random: Option<usize>,
    #[command(flatten)]
    drawing: Drawing,
    /// How long it may take for one input
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds, requires = "program")]
    timeout: Duration,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Check, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.common.session(SEARCH_TIME, terminal);
    let (game, range) = args.common.game(&args.words)?;
    let check = match &args.program {
        Some(command) => {
            let mut run = |input: &str| program::run(command, input, args.timeout, &session.budget);
            let judge =
                args.output.judge(args.read.clone().map_or(args.layout.into(), Layout::Template));
            session.stress(
                game,
                range,
                (&judge, &args.drawing.sampling(None, args.random)),
                &mut run,
            )?
        }
        None => {
            let rules = session.load(game)?;
            let claims = [
                (Measure::Value, &args.value),
                (Measure::Outcome, &args.losing),
                (Measure::Score, &args.score),
            ];
            let claim =
                claims.into_iter().find_map(|(of, formula)| Some((of, formula.as_deref()?)));
            let (of, formula) = claim.unwrap_or((Measure::Value, ""));
            let names: Vec<_> = args.vary.iter().map(|name| name.trim()).collect();
            match (&names[..], range) {
                ([], _) => session.check(rules, range, of, formula)?,
                (_, []) => session.check_varying(rules, of, formula, &names)?,
                _ => {
                    return Err(grundy::Error::input(
                        "--vary is for all sizes, and takes no range",
                    )
                    .into());
                }
            }
        }
    };
    let holds = check.counterexample.is_none();
    if args.common.json {
        out.json(check.report())?;
    } else {
        match &check.counterexample {
            Some(counterexample) => write_text(counterexample, out)?,
            None if check.evidence == grundy::Evidence::Proved
                && range.is_empty()
                && args.program.is_none() =>
            {
                out.field("holds", "for all sizes")?
            }
            None => {
                out.field("holds", format_args!("at the {} positions checked", check.checked))?
            }
        }
        check.varied.iter().try_for_each(|it| out.field("for", it))?;
        check.given.iter().filter(|_| holds).try_for_each(|it| out.field("given", it))?;
        out.evidence(check.evidence, &check.method)?;
        check
            .obstacle
            .iter()
            .try_for_each(|why| out.field("remark", format_args!("not proved, as {why}")))?;
    }
    if holds { Ok(()) } else { Err(Failure::Refuted) }
}

fn write_text(
    Counterexample {
        position, expected, got, options, has_more_options, parameters, input, ..
    }: &Counterexample,
    out: &mut Output,
) -> Outcome {
    out.field("fails at", position)?;
    parameters
        .iter()
        .try_for_each(|(name, value)| out.field("with", format_args!("{name} = {value}")))?;
    input.iter().try_for_each(|input| out.field("input", input.trim_end()))?;
    out.field("expected", expected)?;
    out.field("got", if got.is_empty() { "(nothing)" } else { got })?;
    let listed = options
        .iter()
        .map(|(to, entry)| format!("{to} ({entry})"))
        .chain(has_more_options.then(|| "...".into()));
    if options.is_empty() {
        Ok(())
    } else {
        out.field("options", listed.collect::<Vec<_>>().join("; "))
    }
}
