//! The colours of edges: their words, and the rule for a picture that has only some.

use grundy_core::{Budget, Error, Result, abridged};

use crate::{Note, Notes, plain};

/// The colour of an edge in a Hackenbush picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Only Left may cut it.
    Blue,
    /// Only Right may cut it.
    Red,
    /// Either player may cut it.
    Green,
}

const WORDS: [(Colour, &[&str]); 3] = [
    (Colour::Blue, &["blue", "b", "left", "l", "蓝", "蓝色", "#0000ff"]),
    (Colour::Red, &["red", "r", "right", "红", "红色", "#ff0000"]),
    (Colour::Green, &["green", "g", "绿", "绿色", "#00ff00"]),
];

pub(super) fn parse(word: &str) -> Option<Colour> {
    WORDS.iter().find(|(_, words)| is_among(word, words)).map(|&(colour, _)| colour)
}

/// Whether a word gives an edge to one player.
pub(super) fn is_partisan(word: &str) -> bool {
    matches!(parse(word), Some(Colour::Blue | Colour::Red))
}

/// Whether a word is the title of a column of colours, or the key of one.
pub(super) fn is_title(word: &str) -> bool {
    is_among(word, &["color", "colour", "颜色"])
}

fn is_among(word: &str, words: &[&str]) -> bool {
    let word = plain(word);
    words.iter().any(|known| known.eq_ignore_ascii_case(word.trim()))
}

/// The note on a word such as `blue` that stands where no colour is looked for.
pub(super) fn stray(word: &str) -> String {
    format!("`{word}` is not read as a colour; put colours in a third column, titled `colour`")
}

/// The colours so far. Faults wait for the end, as they count only if an edge is blue or red.
#[derive(Default)]
pub(super) struct Palette {
    arcs: Vec<Colour>,
    edges: Vec<Colour>,
    is_partisan: bool,
    /// The line of the first link with no colour.
    missing: Option<usize>,
    fault: Option<(usize, String)>,
}

impl Palette {
    pub fn add(&mut self, word: &str, directed: bool, line: usize, budget: &Budget) -> Result<()> {
        budget.spend(word.len())?;
        let colour = parse(word);
        if word.is_empty() {
            self.missing.get_or_insert(line);
        } else if colour.is_none() {
            self.fault.get_or_insert_with(|| {
                (line, format!("`{}` is no known colour; write blue, red or green", abridged(word)))
            });
        }
        let colour = colour.unwrap_or(Colour::Green);
        self.is_partisan |= colour != Colour::Green;
        let colours = if directed { &mut self.arcs } else { &mut self.edges };
        budget.grow(colours, 1)?;
        colours.push(colour);
        Ok(())
    }

    /// Takes the colour of a link that is merged with an earlier one of another colour.
    pub fn clash(&mut self, word: &str, line: usize) {
        self.is_partisan |= is_partisan(word);
        let cause = "an edge is repeated in another colour, but `strict` or `key` merges the two";
        self.fault.get_or_insert_with(|| (line, cause.into()));
    }

    /// The colours of the arcs and then of the edges, or none if all are green.
    pub fn finish(mut self, may_omit: bool, file: &str, notes: &Notes) -> Result<Vec<Colour>> {
        if !self.is_partisan {
            return Ok(Vec::new());
        }
        let cause = "an edge has no colour, but others are blue or red; write blue, red or green";
        let missing = self.missing.filter(|_| !may_omit).map(|line| (line, cause.into()));
        if let Some((line, cause)) = self.fault.into_iter().chain(missing).min() {
            return Err(Error::input(cause).at(format!("{file}:{line}")));
        }
        if let Some(line) = self.missing {
            notes.send(Note::Reading(format!(
                "{file}:{line}: edges with no colour are read as green"
            )));
        }
        self.arcs.append(&mut self.edges);
        Ok(self.arcs)
    }
}
