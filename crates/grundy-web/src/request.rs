//! What the page asks.

use std::sync::Arc;
use std::time::Duration;

use grundy::{Budget, Measure, Notes, Position, Result, Rules, Session, Source};
use serde::Deserialize;
use web_time::Instant;

use crate::page::{self, Page};

/// Half of what the module may have, as the limit is looked at only now and then.
const MEMORY: u64 = 512 << 20;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    Lists,
    About,
    Table { range: String },
    Cell { position: String },
    Solve { position: String, winner_only: bool },
    Pattern,
    Check { of: Claim, formula: String },
    Emit { layout: String, say: [String; 3], language: String, table: bool },
    Play { position: String, moves: Vec<String>, advise: bool },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    Value,
    Losing,
    Score,
}

#[derive(Deserialize)]
pub struct Request {
    pub question: Question,
    /// A name from the catalogue, or nothing if `text` has the rules.
    game: String,
    text: String,
    set: Vec<(String, String)>,
    play: String,
    first: String,
    conjecture: bool,
    outcomes: bool,
    seconds: u32,
}

pub fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

impl Request {
    pub fn session(&self, notes: Notes) -> Result<Session> {
        let page = Page { file: self.text.clone(), start: Instant::now() };
        let time = Duration::from_secs(self.seconds.into());
        let budget = Budget::on(Arc::new(page)).with_time(time).with_memory(MEMORY);
        let mut session = Session::default();
        (session.budget, session.notes) = (budget.with_progress(page::report), notes);
        (session.set, session.conjecture) = (self.set.clone(), self.conjecture);
        session.play = (!self.play.is_empty()).then(|| self.play.parse()).transpose()?;
        session.first = self.first.parse()?;
        Ok(session)
    }

    pub fn source(&self) -> Source {
        match self.game.trim() {
            "" => Source::Text(self.text.clone()),
            name => name.into(),
        }
    }

    pub fn rules(&self, session: &Session) -> Result<Rules> {
        session.load(self.source())
    }

    pub fn position(&self, text: &str, session: &Session) -> Result<Position> {
        session.position_of(Some(self.source()), &words(text), None)
    }

    pub fn measure(&self) -> Measure {
        if self.outcomes { Measure::Outcome } else { Measure::Value }
    }
}
