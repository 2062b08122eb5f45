//! One of an oracle's games, as the search for a pattern sees it.

use std::ops::DerefMut;

use grundy_core::{Component, Convention, Error, Int, Nat, Periodicity, Result};
use grundy_misere::Approach;
use grundy_patterns::guess::{NO_VALUE, Sample};
use itertools::Itertools;

use crate::evaluate::tame::Heaps;
use crate::evaluate::window::{Period, next_outcome};
use crate::evaluate::{Games, Oracle, partizan};
use crate::fill::{Ended, Sink, fill};
use crate::obstacle::optional;
use crate::pattern::{Derivation, Subject, Tables, signed_entry};
use crate::{Cell, Measure, Rules};
use crate::{Context, PatternUse, Range, Reason};

/// The least work for the positions of a sample that are not given.
const OTHERS_WORK: u64 = 1_000_000;

/// An oracle, borrowed or boxed, and the index of the game.
pub(crate) struct GameTables<P>(pub P, pub usize);

impl<P: DerefMut<Target: Oracle + Sized>> GameTables<P> {
    fn entries(&mut self, subject: Subject, range: &Range, cx: Context) -> Result<Vec<i64>> {
        let mut entries = Vec::new();
        let mut sink = Ended(|entry| small(entry).map(|entry| entries.push(entry)));
        let cx = cx.under(subject.play).with_patterns(PatternUse::Never);
        fill(&mut *self.0, self.1, range, subject.of, &mut sink, cx).map(|()| entries)
    }
}

fn small(entry: Option<Nat>) -> Result<i64> {
    let entry = entry.map_or(Ok(NO_VALUE), i64::try_from);
    entry.map_err(|_| Error::too_large("a value is beyond 63 bits"))
}

impl<P: DerefMut<Target: Oracle + Sized>> Tables for GameTables<P> {
    fn rules(&self) -> &Rules {
        &self.0.rules()[self.1]
    }

    fn sample(&mut self, subject: Subject, side: usize, cx: Context) -> Result<Sample> {
        let args = subject.args(self.rules());
        let entries = self.entries(subject, &Range::cube(subject.form, args.len(), side), cx)?;
        Ok(Sample::new(args, side, entries, subject.of == Measure::Outcome))
    }

    fn given_sample(&mut self, subject: Subject, side: usize, cx: Context) -> Result<Sample> {
        // Only a rule file's patterns can be kept to its domain.
        if self.rules().file.is_none() || self.rules().domain_of(subject.form).is_none() {
            return self.sample(subject, side, cx);
        }
        let (args, before) = (subject.args(self.rules()), cx.budget.spent());
        let (cube, mut entries) =
            (Range::cube(subject.form, args.len(), side), vec![None; side.pow(args.len() as u32)]);
        if let Some(given) = cube.clone().given_if_any(self.rules(), cx.budget)? {
            for (position, entry) in given.iter().zip(self.entries(subject, &given, cx)?) {
                let digits = position.numbers().map(|it| usize::try_from(it).unwrap_or_default());
                entries[digits.fold(0, |index, digit| index * side + digit)] = Some(entry);
            }
        }
        let mut wanted = entries.iter().map(Option::is_some).collect_vec();
        let work = OTHERS_WORK + 4 * (cx.budget.spent() - before) + 2048 * entries.len() as u64;
        let others = cx.under(subject.play).with_patterns(PatternUse::Never);
        others.allowing(work, |cx| {
            for (index, entry) in (0..).zip(&mut entries).filter(|(_, entry)| entry.is_none()) {
                let cell = optional(self.0.cell(&[(self.1, cube.nth(index))], subject.of, cx))?;
                let number = cell.filter(|cell| !cell.is_endless()).map(|cell| cell.number());
                *entry = number.and_then(|number| small(number).ok());
                if entry.is_none() && cx.budget.spend(1024).and(cx.budget.check()).is_err() {
                    break;
                }
            }
            Result::<()>::Ok(())
        })?;
        cx.budget.check()?;
        if wanted.iter().filter(|&&is_wanted| is_wanted).count() < Sample::FEWEST_WANTED {
            wanted = entries.iter().map(Option::is_some).collect();
        }
        let is_outcome = subject.of == Measure::Outcome;
        let blank = if is_outcome { 1 } else { NO_VALUE };
        let entries = entries.into_iter().map(|entry| entry.unwrap_or(blank)).collect();
        Ok(Sample::new(args, side, entries, is_outcome).only(wanted))
    }

    fn entry(&mut self, subject: Subject, position: Component, cx: Context) -> Result<Int> {
        if self.rules().is_partizan() || subject.of == Measure::Score {
            return signed_entry(self, subject, position, cx);
        }
        let cell = self.cell(subject, &position, cx)?;
        let mut entry = None;
        Ended(|number| {
            entry = number;
            Ok(())
        })
        .cell(cell)?;
        Ok(entry.map_or(NO_VALUE.into(), Int::from))
    }

    fn cell(&mut self, subject: Subject, position: &Component, cx: Context) -> Result<Cell> {
        let cx = cx.under(subject.play).with_patterns(PatternUse::Never);
        self.0.cell(&[(self.1, position.clone())], subject.of, cx)
    }

    fn period(
        &mut self,
        Subject { form, of, play, .. }: Subject,
        cx: Context,
    ) -> Result<Option<(Periodicity, Derivation)>> {
        if !self.rules().is_impartial() {
            return if play == Convention::Normal {
                window(self.0.games(), self.1, of, cx)
            } else {
                Ok(None)
            };
        }
        // A theorem is about the heaps that `start` gives, and not about its own arguments.
        let is_heap = form == usize::from(self.rules().has_start());
        let (is_pet, game, games) = (self.rules().is_pet(), self.1, self.0.games());
        // In a pet game, misère play only swaps the values 0 and 1.
        match (is_heap, play, is_pet) {
            (true, Convention::Normal, _)
            | (true, Convention::Misere | Convention::AntiSg, true) => {
                let known = games.rules.ruleset_mut(game).periodicity(cx.budget)?;
                Ok(known.map(|(found, basis)| (found, Derivation::Theorem(basis))))
            }
            (true, Convention::Misere, _) => misere_period(games, game, of, cx),
            _ => Ok(None),
        }
    }
}

/// The period of a partizan subtraction game, which its cache then has too.
fn window(
    games: &mut Games,
    game: usize,
    of: Measure,
    cx: Context,
) -> Result<Option<(Periodicity, Derivation)>> {
    let ruleset = games.rules[game].ruleset.as_partizan();
    let Some(amount) = ruleset.and_then(|it| it.largest_amount()) else { return Ok(None) };
    if games.caches[game].windows.get(of).is_none() {
        let cx = cx.with_patterns(PatternUse::Never);
        let next = |known: &[Cell]| match games.rules[game].ruleset.as_partizan() {
            Some(ruleset) if of == Measure::Outcome => next_outcome(ruleset, known, cx.budget),
            _ => partizan::value(games, game, &Component::heap(known.len()), cx).map(Cell::Form),
        };
        let period = Period::find(amount, next, cx.budget)?;
        games.caches[game].windows.set(of, period);
    }
    Ok(games.caches[game].windows.get(of).map(|period| {
        let mut periodicity = Periodicity::new(period.preperiod, period.length(), 0u8);
        periodicity.checked_to = Some(period.entries.len() + amount);
        (periodicity, Derivation::Window(period.entries.clone()))
    }))
}

fn misere_period(
    games: &mut Games,
    game: usize,
    of: Measure,
    cx: Context,
) -> Result<Option<(Periodicity, Derivation)>> {
    let (is_plain, endless) = (games.rules[game].forms.len() == 1, Nat::ONE << 128);
    let heaps = games.heaps(game).filter(|heaps| is_plain && !heaps.rules.unequal);
    let Some(Heaps { rules, tempers }) = heaps else { return Ok(None) };
    tempers.reach(rules, &endless, true, cx.budget)?;
    let (rules, mut found) = (rules.clone(), tempers.period().filter(|_| !tempers.is_wild()));
    let reason = if found.is_some() { Reason::TemperPeriod } else { Reason::QuotientPeriod };
    while found.is_none() {
        games.wild.known.quotient_mut().add_heaps(&rules, &endless, cx.budget)?;
        let period = games.wild.known.quotient().period(&rules);
        // A heap's value is settled by a Nim heap in the quotient, which may make it grow.
        let unsettled =
            period.filter(|_| of == Measure::Value).map_or(0, |it| it.preperiod + it.period);
        for size in 0..unsettled {
            let sum = [games.wild_piece(game, &Component::heap(size), &Nat::ONE)];
            games.wild.known.value(Approach::Quotient, &games.rules, &sum, cx.budget)?;
        }
        found = games.wild.known.quotient().period(&rules).filter(|&now| Some(now) == period);
    }
    Ok(found.map(|found| {
        let mut periodicity = Periodicity::new(found.preperiod, found.period, 0u8);
        periodicity.checked_to = Some(found.window_end - 1);
        (periodicity, Derivation::MiserePeriod(reason))
    }))
}
