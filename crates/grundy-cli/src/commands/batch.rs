use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::path::Path;

use grundy::{Error, Judge, Layout, Replies, Reply, Show};

use crate::args::Common;
use crate::input;
use crate::output::{Outcome, Output};
use crate::terminal::Terminal;

/// Print the winner, or the score, of each position in a judge's input
#[derive(clap::Args)]
#[command(
    override_usage = "grundy batch GAME [FILE] [OPTIONS]",
    after_help = "Examples:\n  echo '3 4 5' | grundy batch nim\n  \
                  echo '2  3 3 5 1  1 1' | grundy batch anti-nim --layout cases --say John,Brother\n  \
                  echo '23 2  4 3' | grundy batch bash --read 'n M'\n  \
                  echo '3  1 2  2 3' | grundy batch hackenbush --read 'n tree(1..n)'"
)]
pub struct Batch {
    /// A game, and the file to read [default: standard input]
    #[arg(value_name = "GAME FILE")]
    words: Vec<String>,
    /// How positions are laid out
    #[arg(long, default_value = "lines", conflicts_with = "read")]
    layout: Named,
    /// Any other layout: a word reads an argument, a parameter or a count, _ skips a number, "s"
    /// reads a string and 'c' a character, [x] a count and that many, [k: x] k of them, {...} a
    /// count and that many cases, and @ the next count early. Graphs are tree(1..n), parents(1..n),
    /// edges(1..n, m), arcs(1..n, m), lists(1..n) and matrix(1..n)
    #[arg(long, value_name = "TEMPLATE")]
    read: Option<String>,
    #[command(flatten)]
    output: Saying,
    #[command(flatten)]
    common: Common,
}

/// What is written for each case.
#[derive(clap::Args)]
pub(super) struct Saying {
    /// The words for a win by the first player and by the second, and for a draw [default: first,second]
    #[arg(long, value_name = "FIRST,SECOND[,DRAW]", value_parser = words)]
    say: Option<[String; 3]>,
    /// What to write for each case: winner, value, move, score, outcome [default: the score of a game
    /// for points, unless there is --say; else the winner]
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    show: Vec<Show>,
}

impl Saying {
    pub fn show(&self) -> &[Show] {
        if self.show.is_empty() && self.say.is_some() { &[Show::Winner] } else { &self.show }
    }

    pub fn judge(&self, layout: Layout) -> Judge {
        let mut judge = Judge::new(layout);
        (judge.show, judge.words) = (self.show().into(), self.words());
        judge
    }

    pub fn words(&self) -> [String; 3] {
        self.say.clone().unwrap_or(["first", "second", "draw"].map(Into::into))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Named {
    /// One position a line
    Lines,
    /// A count and that many components, repeated to the end
    Counted,
    /// The number of cases, then that many counted positions
    Cases,
}

impl From<Named> for Layout {
    fn from(named: Named) -> Self {
        match named {
            Named::Lines => Self::Lines,
            Named::Counted => Self::Counted,
            Named::Cases => Self::Cases,
        }
    }
}

fn words(text: &str) -> Result<[String; 3], &'static str> {
    let separator = if text.contains(',') { ',' } else { '，' };
    match text.split(separator).collect::<Vec<_>>()[..] {
        [first, second] => Ok([first, second, "draw"].map(Into::into)),
        [first, second, draw] => Ok([first, second, draw].map(Into::into)),
        _ => Err("write two words with a comma between, as in Yes,No"),
    }
}

pub fn run(args: &Batch, terminal: &Terminal, out: &mut Output) -> Outcome {
    let session = args.common.session(None, terminal);
    let (game, path) = match args.common.game(&args.words)? {
        (game, []) => (game, "-"),
        (game, [path]) => (game, path.as_str()),
        _ => {
            return Err(Error::input(
                "`batch` takes a game and one file; `solve` takes a position",
            )
            .into());
        }
    };
    let layout = args.read.clone().map_or(args.layout.into(), Layout::Template);
    let (show, words) = (args.output.show(), args.output.words());
    let lines = words.each_ref().map(|word| format!("{word}\n"));
    let (out, mut kept, failed_write) = (RefCell::new(out), Replies::new(show), Cell::new(None));
    let keep = |cause: io::Error| {
        let error = Error::io("standard output", &cause);
        failed_write.set(Some(cause));
        error
    };
    let is_plain = matches!(show, [] | [Show::Winner]);
    let mut receive = |reply: &Reply| match args.common.json {
        true => {
            kept.push(reply);
            Ok(())
        }
        false if is_plain && reply.score.is_none() => {
            out.borrow_mut().write_all(lines[reply.winner as usize].as_bytes()).map_err(keep)
        }
        false => writeln!(out.borrow_mut(), "{}", reply.line(show, &words)).map_err(keep),
    };
    // Whoever feeds the input may wait for the answers so far.
    let flush = || out.borrow_mut().flush().map_err(|cause| io::Error::other(keep(cause)));
    let result = session.batch_showing(
        game,
        input::open(Path::new(path), &session, terminal, flush)?,
        (&layout, show),
        &mut receive,
    );
    let justification = failed_write.take().map_or(Ok(result), Err)??;
    if !args.common.json {
        terminal.mark_conjecture(&justification);
        return Ok(());
    }
    out.into_inner().json(kept.report(&justification))
}
