//! Many positions from one input, in a judge's layout.

mod arguments;
mod cases;
mod game;
mod graph;
mod input;
mod parameters;
mod pending;
mod reply;
mod runs;
pub(super) mod template;

use grundy_core::{Budget, Hint, Result, Winner};
use grundy_input::{Scanner, TextReader};

use crate::evaluate::Oracle;
use crate::{Justification, Record, Rules, Session, Source};
use arguments::Arguments;
use cases::Batch;
pub(super) use game::Loader;
use input::Input;
use parameters::Parameters;
use pending::Pending;
pub use reply::{Reply, Show};
use runs::Runs;

/// How positions are laid out. All but `Lines` ignore line breaks, as contest judges do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One position a line.
    Lines,
    /// A count and that many components, repeated to the end.
    Counted,
    /// The number of cases, then that many counted positions.
    Cases,
    /// A template such as `[S] {[n]}` or `r c [r: [c: grid]]`, repeated to the end.
    Template(String),
}

impl Layout {
    pub(super) fn template(&self) -> &str {
        match self {
            Self::Lines | Self::Counted => "[n]",
            Self::Cases => "{[n]}",
            Self::Template(text) => text,
        }
    }

    /// One round of it for a game, and how many variables that has.
    pub(super) fn round(&self, rules: &Rules, budget: &Budget) -> Result<(template::Case, usize)> {
        let readable = if let Self::Template(_) = self { &rules.parameters[..] } else { &[] };
        template::parse(&template::words(self.template()), rules, readable)
            .map_err(|error| error.at(budget.spell(Hint::Template)))
    }
}

impl Session {
    /// Tells `receive` the winner of each position in `input`, as soon as it is read.
    pub fn batch(
        &self,
        game: impl Into<Source>,
        input: TextReader,
        layout: &Layout,
        receive: &mut dyn FnMut(Winner) -> Result<()>,
    ) -> Result<Justification> {
        self.batch_showing(game, input, (layout, &[Show::Winner]), &mut |reply| {
            receive(reply.winner)
        })
    }

    /// A [batch](Self::batch) that tells more of each position. With nothing to `show`, that is the
    /// score in a game for points.
    pub fn batch_showing(
        &self,
        game: impl Into<Source>,
        input: TextReader,
        (layout, show): (&Layout, &[Show]),
        receive: &mut dyn FnMut(&Reply) -> Result<()>,
    ) -> Result<Justification> {
        let words = template::words(layout.template());
        let (loader, record) = (Loader::new(self, game.into(), &words)?, Record::default());
        let mut set = self.settings()?;
        let (mut planner, cx) = self.plan(vec![loader.first(&mut set, &words)?], &record)?;
        let rules = &planner.rules()[0];
        let (round, variables) = layout.round(rules, cx.budget)?;
        let show = Show::of(rules, show, cx)?;
        let mut batch = Batch {
            session: self,
            input: Input::new(Scanner::new(input, &self.budget), rules, variables),
            arguments: Arguments::new(&rules.forms[0]),
            parameters: Parameters::new(&rules.parameters, set),
            reads_parameters: matches!(layout, Layout::Template(_))
                && rules.parameters.iter().any(|name| words.contains(name)),
            graph: None,
            tokens: Vec::new(),
            pending: Pending::new(&mut planner, show, cx)?,
            runs: Runs::default(),
            answered: 0,
            loader,
            planner,
            cx,
            receive,
        };
        let result = match layout {
            Layout::Lines => batch.lines(),
            _ => batch.rounds(&round, *layout == Layout::Cases),
        };
        result.map_err(|error| batch.input.scanner.locate(error))?;
        Ok(cx.justification())
    }
}
