use grundy_core::{Convention, abridged};

use crate::{Justification, Measure};

pub struct Heading {
    pub title: String,
    pub evidence: String,
    /// What a number stands for.
    pub entry: &'static str,
}

impl Heading {
    pub fn new(game: &str, play: Convention, measure: Measure, by: &Justification) -> Self {
        let entry = match (measure, play) {
            (Measure::Outcome, _) => "outcome",
            (Measure::Score, _) => "score",
            (_, Convention::Misere) => "misère value",
            (_, Convention::Every) => "length",
            _ => "Grundy value",
        };
        let under =
            if play == Convention::Score { String::new() } else { format!(" under {play} play") };
        let title = format!("{}: {entry}s{under}", abridged(game));
        Self { title, evidence: format!("evidence: {}", by.evidence()), entry }
    }
}
