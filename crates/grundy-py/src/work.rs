//! Runs a question on a thread of its own, so that Python goes on and Ctrl-C is noticed.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grundy::{Budget, Error, ErrorKind, Hint, Note, Notes, Result, Session, System};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::exception;

const POLL: Duration = Duration::from_millis(30);
/// How long cancelled work is waited for. One huge product would not notice.
const GRACE: Duration = Duration::from_secs(2);
const STACK: usize = 16 << 20;

#[derive(FromPyObject)]
pub struct Settings {
    play: Option<String>,
    first: String,
    time: Option<f64>,
    memory: Option<u64>,
    threads: Option<NonZeroUsize>,
    conjecture: bool,
    checkpoint: Option<PathBuf>,
    encoding: Option<String>,
    graph_format: Option<String>,
}

/// Carries an exception from Python code past the library, to be raised again.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// An error that nothing in the library tries to get around.
    pub fn keep(&self, raised: PyErr) -> Error {
        if let Ok(mut first) = self.0.lock() {
            first.get_or_insert(raised);
        }
        Error::new(ErrorKind::Interrupted, "interrupted")
    }
}

pub struct Work {
    pub session: Session,
    pub raised: Raised,
}

/// How a hint of the library's is written in Python.
fn keyword(hint: Hint) -> &'static str {
    match hint {
        Hint::Catalogue => "grundy.games()",
        Hint::Play => "play",
        Hint::Set => "parameter",
        Hint::Target => "targets",
        Hint::Ground => "ground",
        Hint::Header(true) => "header=True",
        Hint::Header(false) => "header=False",
        Hint::GraphFormat => "graph_format",
        Hint::Encoding => "encoding",
        Hint::Checkpoint => "checkpoint",
        Hint::Conjecture => "conjecture=True",
        Hint::BestMove => "best",
        Hint::NoMoves => "moves=0",
        Hint::WinnerOnly => "winner_only=True",
        Hint::Template => "layout",
        Hint::Unordered => "unordered",
        Hint::Sum => "sum",
        Hint::Value => "value",
        Hint::Table => "table=True",
        Hint::Modulus => "mod",
        Hint::Random => "random",
        Hint::Show => "show",
        Hint::Score => "score",
        Hint::Losing => "losing",
        Hint::Vary => "vary",
        _ => hint.in_rust(),
    }
}

impl Settings {
    fn session(self, cancelled: Arc<AtomicBool>) -> Result<Session> {
        let mut session = Session::default();
        session.play = self.play.map(|name| name.parse()).transpose()?;
        (session.conjecture, session.checkpoint) = (self.conjecture, self.checkpoint);
        session.first = self.first.parse()?;
        session.encoding = self.encoding;
        session.graph_format = self.graph_format.map(|name| name.parse()).transpose()?;
        let mut budget =
            Budget::on(Arc::new(System::spelling(keyword))).with_cancellation(cancelled);
        if let Some(seconds) = self.time {
            budget =
                budget.with_time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        if let Some(bytes) = self.memory {
            budget = budget.with_memory(bytes);
        }
        if let Some(most) = self.threads {
            budget = budget.with_threads(most);
        }
        session.budget = budget;
        Ok(session)
    }

    /// Notes on the input become Python warnings.
    pub fn run<T: Send + 'static>(
        self,
        py: Python,
        question: impl FnOnce(&Work) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (cancelled, raised) = (Arc::<AtomicBool>::default(), Raised::default());
        let ((answer, answers), (note, notes)) = (channel(), channel());
        let mut work = Work {
            session: self.session(cancelled.clone()).map_err(exception)?,
            raised: raised.clone(),
        };
        work.session.notes = Notes::to(move |sent| drop(note.send(sent)));
        std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(move || drop(answer.send(question(&work))))?;
        let result = py.detach(move || {
            loop {
                match answers.recv_timeout(POLL) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err(
                            "grundy has a bug, and has printed where",
                        ));
                    }
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| {
                            cancelled.store(true, Ordering::Relaxed);
                            drop(answers.recv_timeout(GRACE));
                        })?,
                }
            }
        })?;
        for note in notes.try_iter() {
            if let Note::Reading(text) | Note::Warning(text) = note {
                py.import("grundy.errors")?.call_method1("warn", (text,))?;
            }
        }
        let first = raised.0.lock().ok().and_then(|mut first| first.take());
        first.map_or_else(|| result.map_err(exception), Err)
    }
}
