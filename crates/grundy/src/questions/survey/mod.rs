//! Searching a whole family of heap games for periods, on all cores.

mod file;

use std::collections::BTreeMap;
use std::iter::from_fn;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Mutex, mpsc};

use grundy_core::{Budget, Error, ErrorKind, Result, abridged};
use grundy_heaps::{Amounts, Code, HeapRules, Sequence};
use grundy_input::{TextReader, parse_set, plain};
use itertools::Itertools;

use crate::Session;
pub use file::{Finding, SurveyFile};

const MAX_GAMES: usize = 1 << 24;
const MAX_FILE: usize = 1 << 26;

/// Some heap games, each with its name in the catalogue.
pub struct Family(Box<dyn Iterator<Item = String> + Send>);

impl Family {
    /// `0.7??`, where `?` is any octal digit that may stand there; `subtract:1..N`, for every set
    /// of those amounts; or a file of codes.
    pub fn new(text: &str, budget: &Budget) -> Result<Self> {
        let typed = plain(text);
        if let Some(amounts) = typed.strip_prefix("subtract:") {
            return Self::subsets(amounts);
        }
        if Code::resembles(&typed.replace('?', "0")) && !budget.host().is_file(Path::new(text)) {
            return Ok(Self::of(codes(&typed)?));
        }
        let mut reader = TextReader::open_on(budget.host(), Path::new(text)).map_err(|error| {
            error.and("a family is like 0.??? or subtract:1..9, or a file of codes")
        })?;
        let mut all = Vec::new();
        for (index, line) in plain(&reader.read_all(MAX_FILE, budget)?).lines().enumerate() {
            let words = line.split('#').next().unwrap_or_default().split([' ', '\t', ',', ';']);
            for word in words.filter(|word| !word.is_empty()) {
                all.extend(
                    codes(word).map_err(|error| {
                        error.at(format_args!("{}:{}", reader.name(), index + 1))
                    })?,
                );
                budget.spend(64)?;
            }
        }
        if all.is_empty() {
            Err(Error::input("the file has no code").at(reader.name()))
        } else {
            Ok(Self::of(all))
        }
    }

    fn of(codes: Vec<Code>) -> Self {
        Self(Box::new(codes.into_iter().unique().map(|code| code.to_string())))
    }

    fn subsets(text: &str) -> Result<Self> {
        let game = |set: Vec<usize>| format!("subtract:{}", set.iter().join(","));
        Ok(Self(Box::new(amounts(text)?.into_iter().powerset().skip(1).map(game))))
    }

    /// The names of its games.
    pub fn names(self) -> impl Iterator<Item = String> {
        self.0
    }

    /// Every `count`-th game, from the `index`-th on. The first has index 0.
    #[must_use]
    pub fn shard(self, index: usize, count: NonZeroUsize) -> Self {
        Self(Box::new(self.0.skip(index).step_by(count.get())))
    }

    /// The games whose names pass `keep`.
    #[must_use]
    pub fn filter(self, keep: impl Fn(&str) -> bool + Send + 'static) -> Self {
        Self(Box::new(self.0.filter(move |name| keep(name))))
    }
}

fn amounts(text: &str) -> Result<Vec<usize>> {
    let most = MAX_GAMES.ilog2() as usize;
    let too_many =
        || Error::input(format!("a family has the sets of 1 to {most} positive amounts"));
    let mut amounts = Vec::new();
    for span in parse_set(text)? {
        let [low, high] = [span.start(), span.end()]
            .map(|end| usize::try_from(end).ok().filter(|end| (1..MAX_GAMES).contains(end)));
        amounts.extend((low.ok_or_else(too_many)?..=high.ok_or_else(too_many)?).take(most + 1));
    }
    let amounts = amounts.into_iter().sorted().dedup().collect_vec();
    if !(1..=most).contains(&amounts.len()) {
        return Err(too_many());
    }
    Ok(amounts)
}

fn codes(pattern: &str) -> Result<Vec<Code>> {
    if pattern.matches('?').count() > MAX_GAMES.ilog(8) as usize {
        return Err(Error::input(format!("`{}` has over {MAX_GAMES} games", abridged(pattern))));
    }
    let choices = pattern.chars().enumerate().map(|(place, c)| match (place, c) {
        (0, '?') => vec!['0', '4'],
        (_, '?') => ('0'..='7').collect(),
        _ => vec![c],
    });
    choices.multi_cartesian_product().map(|digits| String::from_iter(digits).parse()).collect()
}

fn explore(game: String, heaps: NonZeroUsize, budget: &Budget) -> Result<Finding> {
    let rules = match game.strip_prefix("subtract:") {
        Some(set) => HeapRules::Subtraction(Amounts::of(
            amounts(set)?.into_iter().map(|amount| amount..=amount),
        )),
        None => HeapRules::Code(game.parse()?),
    };
    let mut sequence = Sequence::new(rules);
    let period = match sequence.search(heaps.get(), budget) {
        // The next game may need less.
        Err(error) if error.kind() == ErrorKind::Memory => None,
        period => period.map_err(|error| error.at(&game))?,
    };
    let period = period.map(|found| [found.preperiod, found.period]);
    Ok(Finding { game, heaps: sequence.checked(), max: sequence.max(), period })
}

impl Session {
    /// What a survey finds out about one of the [names](Family::names) of a family.
    pub fn survey_game(&self, name: &str, heaps: NonZeroUsize) -> Result<Finding> {
        self.require_normal_play("surveys")?;
        explore(name.into(), heaps, &self.budget.clone().with_threads(NonZeroUsize::MIN))
    }

    /// Computes up to so many `heaps` of each game, or until its period is proved. `receive` gets
    /// the findings in the family's order, however many threads there are.
    pub fn survey(
        &self,
        family: Family,
        heaps: NonZeroUsize,
        receive: &mut dyn FnMut(Finding) -> Result<()>,
    ) -> Result<()> {
        self.require_normal_play("surveys")?;
        let (games, (sender, findings)) = (Mutex::new(family.0.enumerate()), mpsc::channel());
        let (budget, stop) = self.budget.clone().with_threads(NonZeroUsize::MIN).quiet_branch();
        let next = |budget: &Budget| {
            let (index, game) = games.lock().ok()?.next()?;
            Some((index, explore(game, heaps, budget)))
        };
        std::thread::scope(|scope| {
            for _ in 0..self.budget.threads() {
                let (next, sender, budget) = (&next, sender.clone(), budget.clone());
                // Once nobody listens, there is no need to go on.
                self.budget.spawn(scope, move || {
                    from_fn(|| next(&budget)).try_for_each(|found| sender.send(found).ok())
                });
            }
            drop(sender);
            // On a host with no threads, the games are all still to do.
            let mut findings = findings.into_iter().chain(from_fn(|| next(&budget)));
            let (mut early, mut done) = (BTreeMap::new(), 0);
            let result = findings.try_for_each(|(index, finding)| {
                early.insert(index, finding);
                while let Some(finding) = early.remove(&done) {
                    receive(finding?)?;
                    done += 1;
                    self.budget.report("games", done, None);
                }
                self.budget.check()
            });
            stop();
            result
        })
    }
}
