use std::fmt::{self, Display};

/// The result of anything that reads input or spends a budget.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong or ambiguous.
    Input,
    /// A read or a write failed.
    Io,
    /// Play can return to a position, so it need not end.
    Cycle,
    /// The time budget ran out.
    Time,
    /// The memory budget ran out.
    Memory,
    /// The work plainly exceeds the budget, and was not started.
    TooLarge,
    /// No pattern is known.
    NoPattern,
    /// The budget was cancelled.
    Interrupted,
}

/// A [kind](ErrorKind) for programs, with the place and the cause for people.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    place: Option<String>,
    message: String,
    excerpt: Option<String>,
    is_endless: bool,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, place: None, message, excerpt: None, is_endless: false }))
    }

    /// Work that has no end. Its kind is [`ErrorKind::TooLarge`].
    pub fn endless(message: impl Into<String>) -> Self {
        let mut error = Self::too_large(message);
        error.0.is_endless = true;
        error
    }

    /// Whether the work has no end, so that no larger budget would help.
    pub fn is_endless(&self) -> bool {
        self.0.is_endless
    }

    /// Bad input.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Work refused before it starts.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    /// A failed read or write of `path`.
    pub fn io(path: impl Display, cause: &std::io::Error) -> Self {
        Self::new(ErrorKind::Io, cause.to_string()).at(path)
    }

    /// The cycle through `length` positions, of which `show` prints the i-th.
    pub fn cycle(length: usize, show: impl Fn(usize) -> String) -> Self {
        const SHOWN: usize = 12;
        let mut path: Vec<String> = (0..length.min(SHOWN)).map(&show).collect();
        if length > SHOWN {
            path.push(format!("({} more)", length - SHOWN));
        }
        path.push(show(0));
        let message = format!("play need not end, as there is a cycle: {}", path.join(" -> "));
        Self::new(ErrorKind::Cycle, message)
    }

    /// Names the place, unless a more exact one is already named.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.place.get_or_insert_with(|| place.to_string());
        self
    }

    /// Sets the lines to print under the message.
    #[must_use]
    pub fn showing(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// Adds a clause: how far the work got, or what to try.
    #[must_use]
    pub fn and(mut self, clause: impl Display) -> Self {
        self.0.message = format!("{}; {clause}", self.0.message);
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where it went wrong, if that is known. In a text that is `NAME:LINE:COLUMN`.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref()
    }

    /// The cause, without the place and the excerpt.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whether a larger budget might have given an answer.
    pub fn is_over_budget(&self) -> bool {
        matches!(self.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::TooLarge)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.0.message)?;
        self.0.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{excerpt}"))
    }
}

impl std::error::Error for Error {}

/// Text fit to quote in a message: short, and free of control characters.
pub fn abridged(text: impl Display) -> String {
    const KEPT: usize = 60;
    let text = text.to_string();
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let mut short: String = text.chars().take(KEPT).map(printable).collect();
    if text.chars().nth(KEPT).is_some() {
        short.push_str("...");
    }
    short
}
