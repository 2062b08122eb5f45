//! Standard output, where a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use grundy::{Error, Evidence, Justification, Report};
use textwrap::WordSplitter::NoHyphenation;

use crate::terminal::Terminal;

pub enum Failure {
    ClosedPipe,
    /// A counterexample or a rejection, which has been written.
    Refuted,
    Error(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Error(Error::io("standard output", &cause)),
        }
    }
}

pub type Outcome = Result<(), Failure>;

pub struct Output {
    buffer: BufWriter<StdoutLock<'static>>,
    terminal: Terminal,
    /// Whether a person is watching, so that the progress bar must make way.
    is_screen: bool,
}

impl Output {
    pub fn new(terminal: &Terminal) -> Self {
        let buffer = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        Self { buffer, terminal: terminal.clone(), is_screen: io::stdout().is_terminal() }
    }

    /// One `name: value` line of a short report.
    pub fn field(&mut self, name: &str, value: impl Display) -> Outcome {
        let value = value.to_string().replace('\n', "\n           ");
        Ok(writeln!(self, "{:<11}{value}", format!("{name}:"))?)
    }

    pub fn evidence(&mut self, evidence: Evidence, method: &str) -> Outcome {
        self.field("evidence", format_args!("{evidence} ({method})"))
    }

    pub fn json(&mut self, report: Report) -> Outcome {
        report.with_schema().write_json(self)?;
        Ok(writeln!(self)?)
    }

    pub fn justification(&mut self, by: &Justification) -> Outcome {
        self.evidence(by.evidence(), &by.method())
    }

    pub fn finish(&mut self) -> Outcome {
        self.terminal.clear();
        Ok(self.flush()?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_screen {
            self.terminal.clear();
        }
        self.buffer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}

/// Text aligned right. The standard padding panics at widths that huge numbers reach.
pub struct Right<'a>(pub &'a str, pub usize);

impl Display for Right<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.0.chars().count()..self.1).try_for_each(|_| f.write_str(" "))?;
        f.write_str(self.0)
    }
}

/// Words in lines that fit beside a field's name.
pub fn wrapped(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let text = words.into_iter().map(|word| word.as_ref().to_owned()).collect::<Vec<_>>().join(" ");
    let options = textwrap::Options::new(69).break_words(false).word_splitter(NoHyphenation);
    if text.is_empty() { "none".into() } else { textwrap::fill(&text, options) }
}
