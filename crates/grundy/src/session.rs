use std::path::PathBuf;

use grundy_core::{Budget, Convention, Error, Result, Side};
use grundy_engine::Evaluator;
use grundy_input::{GraphFormat, Note, Notes};

/// The settings under which questions are asked. Start from the default and set what you need.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Session {
    /// The convention; `None` takes the games' own.
    pub play: Option<Convention>,
    /// Who moves first, where the players have different moves.
    pub first: Side,
    /// Values for the games' parameters, by name, written as in a position or as `@file`.
    pub set: Vec<(String, String)>,
    /// The nodes of a graph at which a token stops.
    pub targets: Vec<String>,
    /// The nodes of a Hackenbush picture that are on the ground; with none, its first.
    pub ground: Vec<String>,
    /// Whether an edge list starts with a header; `None` decides by its rows.
    pub header: Option<bool>,
    /// The format of graph files. By default it is told from their names and contents.
    pub graph_format: Option<GraphFormat>,
    /// The label of the files' encoding, such as `gbk`; `None` tells it from their bytes.
    pub encoding: Option<String>,
    /// Whether an answer may rest on a pattern that is not proved.
    pub conjecture: bool,
    /// How rule files are evaluated.
    pub evaluator: Evaluator,
    /// The file in which tables and patterns keep the values of a heap game, to go on from later.
    pub checkpoint: Option<PathBuf>,
    /// The limits on all the session's work together.
    pub budget: Budget,
    /// Where notes on the input go.
    pub notes: Notes,
}

impl Session {
    /// Points out a `10^18` in a partizan value, as everywhere else that is a power.
    pub(crate) fn note_ups(&self, expression: &str) {
        let is_power =
            |it: &[u8]| it[0].is_ascii_digit() && it[1] == b'^' && it[2].is_ascii_digit();
        if expression.as_bytes().windows(3).any(is_power) {
            self.notes
                .send(Note::Reading("in a value `^` is up, so 10^18 is 10 and 18 ups".into()));
        }
    }

    /// Refuses any other convention, for `what` is of normal play alone.
    pub(crate) fn require_normal_play(&self, what: &str) -> Result<()> {
        match self.play {
            None | Some(Convention::Normal | Convention::Loopy) => Ok(()),
            Some(play) => Err(Error::input(format!("{what} are of normal play, not {play}"))),
        }
    }
}
