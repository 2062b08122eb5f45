//! The flags that the commands share.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use grundy::{Budget, Convention, Error, Evaluator, Hint, Result, Session, Side, Source, System};

use crate::terminal::Terminal;

/// The time limit of the commands that search for an answer.
pub const SEARCH_TIME: Option<Duration> = Some(Duration::from_secs(60));

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Write JSON
    #[arg(long)]
    pub json: bool,
    /// normal, misere, anti-sg, every or loopy [default: the game's own]
    #[arg(long, value_name = "CONVENTION")]
    play: Option<Convention>,
    /// Who moves first, where the players have different moves
    #[arg(long, value_name = "left|right", default_value = "left")]
    first: Side,
    /// In place of GAME, the lines of a game of heaps: 'move heap(n - k*k) for k in 1..isqrt(n)'
    #[arg(long, value_name = "TEXT")]
    rule: Option<String>,
    /// Say which methods ran for a rule file, and how many moves were skipped
    #[arg(long, short)]
    verbose: bool,
    /// Evaluate rule files by the interpreter alone, with no native code and no kernels
    #[arg(long)]
    interpret: bool,
    /// Give a parameter of the game a value
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    files: FileFlags,
    /// A node of a Hackenbush picture that is on the ground; may be repeated [default: the first]
    #[arg(long, value_name = "NODE")]
    ground: Vec<String>,
    /// Allow answers that rest on an unproved pattern
    #[arg(long)]
    conjecture: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args)]
pub struct FileFlags {
    /// A node of the graph at which a token stops; may be repeated
    #[arg(long, value_name = "NODE")]
    target: Vec<String>,
    /// Whether an edge list starts with `n m` or column titles [default: told from the rows]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    header: Option<bool>,
    /// The format of a graph file, such as edges, tree, adjacency or csv [default: told from the file]
    #[arg(long, value_name = "NAME")]
    graph_format: Option<grundy::GraphFormat>,
    /// The encoding of the files, such as utf-8, gbk or latin1 [default: told from the bytes]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl FileFlags {
    pub fn apply(&self, session: &mut Session) {
        (session.targets, session.header) = (self.target.clone(), self.header);
        session.graph_format = self.graph_format;
        session.encoding.clone_from(&self.encoding);
    }
}

#[derive(Args)]
pub struct Limits {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<std::num::NonZeroUsize>,
    /// Stop after this long [default: 60, but none for table, plot, batch, verify and survey]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Use at most this much, as in 512M or 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl Limits {
    pub fn session(&self, default_time: Option<Duration>, terminal: &Terminal) -> Session {
        let mut session = Session::default();
        session.budget = terminal.watch(budget());
        if let Some(limit) = self.time.or(default_time) {
            session.budget = session.budget.with_time(limit);
        }
        if let Some(most) = self.threads {
            session.budget = session.budget.with_threads(most);
        }
        if let Some(limit) = self.memory {
            session.budget = session.budget.with_memory(limit);
        }
        session
    }
}

impl Common {
    pub fn session(&self, default_time: Option<Duration>, terminal: &Terminal) -> Session {
        let mut session = self.limits.session(default_time, terminal);
        (session.play, session.conjecture) = (self.play, self.conjecture);
        (session.set, session.ground) = (self.set.clone(), self.ground.clone());
        session.first = self.first;
        self.files.apply(&mut session);
        session.notes = terminal.notes(self.verbose);
        if self.interpret {
            session.evaluator = Evaluator::Interpreter;
        }
        session
    }

    /// Refuses, before any work, to write to a path that cannot be written or that may be read.
    pub fn check_output(&self, output: &Path, words: &[String], others: &[&Path]) -> Result<()> {
        let names = words
            .iter()
            .flat_map(|word| [&**word, word.split_once([':', '：']).map_or("", |it| it.1)]);
        let values = self.set.iter().map(|(_, value)| value.strip_prefix('@').unwrap_or(value));
        let mut inputs = names.chain(values).map(Path::new).chain(others.iter().copied());
        let is_output = |input: &Path| {
            let is_same = || same_file::is_same_file(input, output).unwrap_or(false);
            input.is_file() && output.is_file() && is_same()
                || others.contains(&input) && input == output
        };
        if inputs.any(is_output) {
            let message = "this file is also an input, and would be lost; name another";
            return Err(Error::input(message).at(output.display()));
        }
        System::default().check_save(output).map_err(|cause| Error::io(output.display(), &cause))
    }

    /// The game that `words` start with, and the words after it.
    pub fn game<'a>(&self, words: &'a [String]) -> Result<(Source, &'a [String])> {
        match (&self.rule, words) {
            (Some(text), _) => Ok((Source::Text(text.clone()), words)),
            (None, [name, rest @ ..]) => Ok((name.as_str().into(), rest)),
            (None, []) => Err(Error::input("name a game; `grundy games` lists them")),
        }
    }
}

/// A budget under which messages name flags.
pub fn budget() -> Budget {
    Budget::on(Arc::new(System::spelling(flag)))
}

/// How a hint of the library's is typed here.
fn flag(hint: Hint) -> &'static str {
    match hint {
        Hint::Catalogue => "grundy games",
        Hint::Solve => "grundy solve",
        Hint::RuleText => "--rule",
        Hint::PositionFile => "--from",
        Hint::Play => "--play",
        Hint::Set => "--set",
        Hint::Target => "--target",
        Hint::Ground => "--ground",
        Hint::Header(true) => "--header yes",
        Hint::Header(false) => "--header no",
        Hint::GraphFormat => "--graph-format",
        Hint::Encoding => "--encoding",
        Hint::Checkpoint => "--checkpoint",
        Hint::Conjecture => "--conjecture",
        Hint::BestMove => "--best",
        Hint::NoMoves => "--moves 0",
        Hint::WinnerOnly => "--winner-only",
        Hint::Template => "--read",
        Hint::Unordered => "--unordered",
        Hint::Sum => "--sum",
        Hint::Value => "--value",
        Hint::Table => "--table",
        Hint::Copies => "--copies",
        Hint::Modulus => "--mod",
        Hint::Random => "--random",
        Hint::Show => "--show",
        Hint::Score => "--score",
        Hint::Losing => "--losing",
        Hint::Vary => "--vary",
        _ => hint.in_rust(),
    }
}

/// `--play=misere` for `--misere`, and so for each convention. A value such as `-1/2` gets a space
/// before it, so that it is no flag.
pub fn spell_out(word: OsString) -> OsString {
    let is_value = |rest: &str| {
        let is_game = rest.starts_with(['{', '(', '^', '*', '↑', '↓'])
            || rest.starts_with("Tiny")
            || rest.starts_with("Miny");
        is_game
            || rest.starts_with(|c: char| c.is_ascii_digit())
                && rest.contains(['/', '^', '*', 'v', '{', '(', '+'])
    };
    if let Some(value) = word.to_str().filter(|word| word.strip_prefix('-').is_some_and(is_value)) {
        return format!(" {value}").into();
    }
    let play = word.to_str().and_then(|word| word.strip_prefix("--")?.parse::<Convention>().ok());
    play.filter(|&play| play != Convention::Score)
        .map_or(word, |play| format!("--play={play}").into())
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once(['=', '＝']).ok_or("write NAME=VALUE, as in M=3")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn yes_or_no(text: &str) -> Result<bool, &'static str> {
    match text {
        "yes" | "no" => Ok(text == "yes"),
        _ => Err("write yes or no"),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|&seconds| seconds > 0.0);
    let limit =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    limit.ok_or("write a positive number of seconds")
}

fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let unit = "KMGT".find(|unit| text.ends_with(unit)).map_or(0, |index| index + 1);
    let number = text[..text.len() - unit.min(1)].trim().parse::<f64>().ok();
    let bytes = number.map(|number| (number * 1024f64.powi(unit as i32)) as u64);
    bytes.filter(|&bytes| bytes >= 1 << 20).ok_or("write a size of 1M or more, as in 512M or 2G")
}
