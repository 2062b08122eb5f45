//! Pictures of tables and of game graphs.

mod axes;
mod chart;
mod graph;
mod heading;
mod layout;
mod png;
mod scale;
mod signed;
mod sums;
mod svg;
mod thermograph;

use std::path::Path;
use std::str::FromStr;

use grundy_core::{Error, Result, abridged};

use super::value::CALCULATED;
use crate::evaluate::Oracle;
use crate::{Cell, Justification, Measure, Position, Record, Rules, Session, Valuation};
use graph::Graph;
use heading::Heading;
use sums::{Entries, Sums};

/// A picture with its axes, title and legend.
pub struct Picture {
    content: Content,
    justification: Justification,
}

enum Content {
    Chart(String),
    Graph(Graph),
}

/// A kind of file for a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Vector graphics.
    Svg,
    /// Pixels, with text in a built-in font.
    Png,
    /// Graphviz's language, for a game graph.
    Dot,
}

impl Format {
    /// The format that a file's name ends in.
    pub fn of(path: &Path) -> Result<Self> {
        path.extension()
            .unwrap_or_default()
            .to_string_lossy()
            .parse()
            .map_err(|error: Error| error.at(path.display()))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_lowercase() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "dot" | "gv" => Ok(Self::Dot),
            _ => Err(Error::input("a picture's name ends in .svg, .png or .dot")),
        }
    }
}

impl Picture {
    /// What it rests on.
    pub fn justification(&self) -> &Justification {
        &self.justification
    }

    /// The former name of [`justification`](Self::justification).
    #[deprecated = "use `justification`"]
    pub fn grounds(&self) -> &Justification {
        &self.justification
    }

    /// The contents of its file. A game graph may be too large for any format but DOT.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        let svg = match (&self.content, format) {
            (Content::Graph(graph), Format::Dot) => return Ok(graph.dot().into()),
            (Content::Chart(_), Format::Dot) => {
                return Err(Error::input("only a game graph can be written as DOT"));
            }
            (Content::Graph(graph), _) => graph.svg()?,
            (Content::Chart(svg), _) => svg.clone(),
        };
        if format == Format::Png { png::draw(&svg) } else { Ok(svg.into()) }
    }

    /// Writes it in the format that the file's name ends in.
    pub fn save(&self, path: &Path) -> Result<()> {
        crate::save(path, &self.render(Format::of(path)?)?)
    }
}

impl Valuation {
    /// Its thermograph.
    pub fn picture(&self) -> Result<Picture> {
        self.picture_by(Justification::of(CALCULATED))
    }

    fn picture_by(&self, justification: Justification) -> Result<Picture> {
        let svg = thermograph::draw(self, format!("evidence: {}", justification.evidence()))?;
        Ok(Picture { content: Content::Chart(svg), justification })
    }
}

impl Session {
    /// The thermograph of a sum that has a partizan game.
    pub fn thermograph(&self, position: Position) -> Result<Picture> {
        let record = Record::default();
        let (mut planner, cx) = self.plan(position.games, &record)?;
        match planner.value(&position.summands, cx)? {
            Cell::Form(value) => Valuation::of(value, 0, cx.budget)?.picture_by(cx.justification()),
            _ => Err(Error::input("a thermograph is of a partizan game")),
        }
    }

    /// A scatter of a range in which one number varies, or a map of one in which two do. Several
    /// ranges are a sum. Of a single position, or of a graph's nodes, it is the
    /// [game graph](Self::plot_graph), or in a partizan game the [thermograph](Self::thermograph).
    pub fn plot(
        &self,
        rules: Rules,
        range: &[impl AsRef<str>],
        measure: Measure,
    ) -> Result<Picture> {
        let is_partizan = rules.is_partizan();
        let sums = (!rules.takes_expressions())
            .then(|| Sums::parse(&rules, range, &self.budget))
            .transpose()?;
        let spans = sums.as_ref().map(|sums| sums.spans(&rules)).unwrap_or_default();
        let Some(sums) = sums.filter(|_| !is_partizan || !spans.is_empty()) else {
            let mut position = Position::default();
            position.add(rules, range, self)?;
            return self.thermograph(position);
        };
        if spans.is_empty() {
            return self.plot_graph(rules, range, measure);
        } else if spans.len() > 2 {
            return Err(Error::input(
                "a picture has room for two numbers that vary; fix the others",
            ));
        }
        let (name, play) =
            (rules.name().to_owned(), self.convention(std::slice::from_ref(&rules))?);
        let measure = rules.measure(measure, play);
        let (entries, justification) = if sums.is_single() {
            let table = self.table(rules, range, measure)?;
            let justification = table.justification().clone();
            (Entries::Table(Box::new(table)), justification)
        } else {
            let record = Record::default();
            let (mut planner, cx) = self.plan(vec![rules], &record)?;
            (
                Entries::Listed(
                    sums.places().zip(sums.cells(&mut planner, measure, cx)?).collect(),
                ),
                cx.justification(),
            )
        };
        let mut heading = Heading::new(&name, play, measure, &justification);
        if is_partizan && measure == Measure::Value {
            heading =
                Heading { title: format!("{}: values", abridged(name)), entry: "mean", ..heading };
        }
        let is_signed = is_partizan || measure == Measure::Score;
        let draw = if is_signed { signed::draw } else { chart::draw };
        let svg = draw((&entries, measure), &spans, &heading, &self.budget)?;
        Ok(Picture { content: Content::Chart(svg), justification })
    }

    /// The graph of all that play reaches from a range, with values and the losing positions marked.
    pub fn plot_graph(
        &self,
        rules: Rules,
        range: &[impl AsRef<str>],
        measure: Measure,
    ) -> Result<Picture> {
        rules.require_impartial("game graphs")?;
        let (graph, justification) = Graph::of(rules, range, measure, self)?;
        Ok(Picture { content: Content::Graph(graph), justification })
    }
}
