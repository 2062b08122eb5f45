//! A Python `Game`, loaded.

use grundy::{Result, Rules, Session, Source, ToReport};
use pyo3::prelude::*;

use crate::convert::{Record, dict};
use crate::function::Function;
use crate::work::{Settings, Work};

#[derive(FromPyObject)]
pub struct Game {
    name: String,
    #[pyo3(attribute("_text"))]
    text: Option<String>,
    #[pyo3(attribute("_function"))]
    function: Option<Function>,
    #[pyo3(attribute("_parameters"))]
    parameters: Vec<(String, String)>,
    #[pyo3(attribute("_targets"))]
    targets: Vec<String>,
    #[pyo3(attribute("_ground"))]
    ground: Vec<String>,
    #[pyo3(attribute("_header"))]
    header: Option<bool>,
}

impl Game {
    /// The session with the game's own settings.
    pub fn session(&self, work: &Work) -> Session {
        let mut session = work.session.clone();
        (session.set, session.header) = (self.parameters.clone(), self.header);
        (session.targets, session.ground) = (self.targets.clone(), self.ground.clone());
        session
    }

    pub fn source(&self) -> Source {
        self.text.clone().map_or_else(|| self.name.as_str().into(), Source::Text)
    }

    pub fn load(self, work: &Work) -> Result<(Session, Rules)> {
        let session = self.session(work);
        let rules = match self.function {
            Some(function) => function.rules(self.name, work.raised.clone()),
            None => session.load(self.source())?,
        };
        session.check_settings(std::slice::from_ref(&rules))?;
        Ok((session, rules))
    }

    pub fn ask<T: Send + 'static>(
        self,
        py: Python,
        settings: Settings,
        question: impl FnOnce(&Session, Rules) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        settings
            .run(py, |work| self.load(work).and_then(|(session, rules)| question(&session, rules)))
    }

    pub fn report<T: ToReport + Send + 'static>(
        self,
        py: Python<'_>,
        settings: Settings,
        question: impl FnOnce(&Session, Rules) -> Result<T> + Send + 'static,
    ) -> Record<'_> {
        dict(py, &self.ask(py, settings, question)?.report())
    }
}
