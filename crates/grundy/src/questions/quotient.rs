//! Misère quotients.

use grundy_core::{Component, Error, Result};
use grundy_misere::{Element, Presentation};
use itertools::Itertools;

use crate::evaluate::{Games, advise_on_cycle};
use crate::range::Range;
use crate::{Context, Justification, Reason, Record, Rules, Session};

/// The misère quotient of a game, or of some of its positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MisereQuotient {
    /// Its generators, relations and elements.
    pub presentation: Presentation,
    /// The elements whose sums the mover loses.
    pub p_portion: Vec<String>,
    /// Components with their elements. Heaps stop at the end of the first period.
    pub pretending: Vec<(String, String)>,
    /// Each component that made it grow, with its order and the size of its P-portion then.
    pub growth: Vec<(String, usize, usize)>,
    /// The least heap from 1 on at which the pretending function repeats, and its least period.
    pub periodic: Option<(usize, usize)>,
    /// Whether it holds for every position of the game.
    pub is_complete: bool,
    /// The limit that was met before all that was asked for was in it.
    pub stopped: Option<Error>,
    /// What it rests on.
    pub justification: Justification,
    /// A copy of `justification`.
    #[deprecated = "use `justification`"]
    pub grounds: Justification,
}

impl Session {
    /// The quotient of the components in a range and all that they reach; with no words, that of a
    /// take-and-break game or a graph. If the budget runs out, it is the last that was verified.
    #[expect(deprecated, reason = "the old field is still filled")]
    pub fn quotient(&self, rules: Rules, range: &[impl AsRef<str>]) -> Result<MisereQuotient> {
        rules.require_impartial("misere quotients")?;
        let nodes = rules.ruleset.nodes().map(|names| names.count());
        let range = (!range.is_empty() || nodes.is_some())
            .then(|| Range::parse(&rules, range, &self.budget));
        let (range, session, record) =
            (range.transpose()?, self.under_misere()?, Record::default());
        let (planner, cx) = session.plan(vec![rules], &record)?;
        let games = &mut { planner.games };
        let is_of_heaps = games.heaps(0).is_some() && games.rules[0].forms.len() == 1;
        let all: Box<dyn Iterator<Item = Component>> = match &range {
            Some(range) if is_of_heaps && let Range::Between([_, last]) = range.whole() => {
                Box::new(
                    (0..=usize::try_from(last.number(0)).unwrap_or(usize::MAX))
                        .map(Component::heap),
                )
            }
            Some(range) => Box::new(range.iter()),
            None if is_of_heaps => Box::new((0usize..).map(Component::heap)),
            None => {
                return Err(Error::input(
                    "a whole quotient needs a graph, or a take-and-break game whose moves take at most 65535; \
                     give a range for a partial one",
                ));
            }
        };
        let (mut found, mut added) = (MisereQuotient::of(games, &[], cx)?, Vec::new());
        for whole in all {
            added.push(whole);
            match found.extend(games, &added, cx) {
                Err(error) if !error.is_over_budget() || added.len() == 1 => return Err(error),
                extended => found.stopped = extended.err(),
            }
            if found.stopped.is_some() || found.periodic.is_some() {
                break;
            }
        }
        found.is_complete = found.periodic.is_some()
            || found.stopped.is_none() && nodes == Some(added.iter().unique().count());
        found
            .pretending
            .truncate(found.periodic.map_or(usize::MAX, |(preperiod, period)| preperiod + period));
        let reason =
            if found.periodic.is_some() { Reason::QuotientPeriod } else { Reason::Quotient };
        Ok(MisereQuotient {
            justification: Justification::of(reason),
            grounds: Justification::of(reason),
            ..found
        })
    }
}

impl MisereQuotient {
    /// The quotient as it is, which holds these components.
    #[expect(deprecated, reason = "the old field is still filled")]
    fn of(games: &mut Games, added: &[Component], cx: Context) -> Result<Self> {
        let quotient = games.wild.known.quotient();
        let presentation = quotient.presentation();
        let losing =
            (0..=Element::MAX).zip(&presentation.elements).filter(|it| quotient.loses(it.0));
        let p_portion = losing.map(|(_, word)| word.clone()).collect();
        let (pretending, growth, periodic, is_complete, stopped, justification, grounds) =
            Default::default();
        let mut this = Self {
            presentation,
            p_portion,
            pretending,
            growth,
            periodic,
            is_complete,
            stopped,
            justification,
            grounds,
        };
        added.iter().try_for_each(|whole| this.list(games, whole, cx))?;
        Ok(this)
    }

    fn list(&mut self, games: &mut Games, whole: &Component, cx: Context) -> Result<()> {
        let word = self.presentation.elements[usize::from(pretend(games, whole, cx)?)].clone();
        self.pretending.push((games.rules[0].show(whole), word));
        Ok(())
    }

    /// Takes in the last of the components, or stays as it is. The games' quotient may then hold
    /// some of that one's options.
    fn extend(&mut self, games: &mut Games, added: &[Component], cx: Context) -> Result<()> {
        let (last, is_plain) = (&added[added.len() - 1], games.rules[0].forms.len() == 1);
        let periodic = match games.heaps(0).filter(|_| is_plain).map(|heaps| heaps.rules.clone()) {
            Some(rules) => {
                let quotient = games.wild.known.quotient_mut();
                quotient.add_heaps(&rules, last.number(0), cx.budget)?;
                quotient.period(&rules).map(|found| (found.preperiod.max(1), found.period))
            }
            None => pretend(games, last, cx).map(|_| None)?,
        };
        if games.wild.known.quotient().order() == self.presentation.elements.len() {
            self.list(games, last, cx)?;
        } else {
            let grown = Self::of(games, added, cx)?;
            let (order, p_size) = (grown.presentation.elements.len(), grown.p_portion.len());
            let step = (games.rules[0].show(last), order, p_size);
            *self = Self { growth: [&self.growth[..], &[step]].concat(), ..grown };
        }
        self.periodic = periodic;
        Ok(())
    }
}

/// Puts a component into the quotient, and returns its element.
fn pretend(games: &mut Games, whole: &Component, cx: Context) -> Result<Element> {
    let pieces = games.rules.pieces(&[(0, whole.clone())], cx.budget)?;
    if games.heaps(0).is_none() {
        pieces.iter().try_for_each(|piece| games.rules.check_search(0, &piece.component, cx))?;
    }
    let sum = games.wild_pieces(&pieces);
    games
        .wild
        .known
        .cover(&games.rules, &sum, cx.budget)
        .map_err(|error| advise_on_cycle(error, &games.rules, cx.play))
}
