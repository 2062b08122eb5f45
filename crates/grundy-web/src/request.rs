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
    #[serde(flatten)]
    pub game: Game,
    outcomes: bool,
    seconds: u32,
}

#[derive(Debug, Deserialize)]
pub struct Game {
    /// A name from the catalogue, or nothing if `text` has the rules.
    #[serde(rename = "game")]
    name: String,
    text: String,
    set: Vec<(String, String)>,
    play: String,
    first: String,
    conjecture: bool,
}

pub fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

impl Request {
    pub fn session(&self, notes: Notes) -> Result<Session> {
        let page = Page { file: self.game.text.clone(), start: Instant::now() };
        let time = Duration::from_secs(self.seconds.into());
        let budget = Budget::on(Arc::new(page)).with_time(time).with_memory(MEMORY);
        let mut session = Session::default();
        (session.budget, session.notes) = (budget.with_progress(page::report), notes);
        (session.set, session.conjecture) = (self.game.set.clone(), self.game.conjecture);
        session.play = (!self.game.play.is_empty()).then(|| self.game.play.parse()).transpose()?;
        session.first = self.game.first.parse()?;
        Ok(session)
    }

    pub fn source(&self) -> Source {
        match self.game.name.trim() {
            "" => Source::Text(self.game.text.clone()),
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
