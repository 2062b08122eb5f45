//! A run of guesses and their checks, up to the first wrong guess.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};

use grundy_core::{Budget, Result};

use super::check::{Checker, Stretch};
use super::guess::Predictor;
use super::witnesses::{Block, REACH, Witnesses, reach};
use crate::lane::Lane;
use crate::store::Store;

/// The most heaps in a stretch, and the most work for them.
const LONGEST: usize = 1 << 17;
const MOST_WORK: usize = 1 << 25;
/// Runs with less work than this stay on one thread.
const WORK_PER_THREAD: usize = 1 << 23;
/// How many stretches may wait for each helper.
const QUEUED: usize = 8;

/// A thread that checks stretches.
type Helper<T> = (Sender<Stretch<T>>, Receiver<Stretch<T>>);

pub(super) struct Run<'a, T> {
    pub predictor: Predictor,
    pub checker: Checker<'a, T>,
    pub last_rare: usize,
    /// How many values are wanted.
    pub length: usize,
    pub budget: &'a Budget,
}

impl<'a, T: Lane> Run<'a, T> {
    /// Stores the guesses that are right. Each thread that checks has witnesses of its own.
    pub fn finish(mut self, store: &mut Store<T>, witnesses: &mut Vec<Witnesses>) -> Result<()> {
        let likely = (self.length - store.len()).min(store.len() - self.last_rare);
        let each = Witnesses::bytes(REACH + LONGEST, self.checker.bound);
        let helpers = (self.budget.threads() - 1)
            .min(likely * self.predictor.work() / WORK_PER_THREAD)
            .min((self.budget.memory() / 4) as usize / each);
        // The work that is counted must not depend on the threads.
        self.budget.reserve(each * usize::from(witnesses.is_empty()))?;
        self.budget.fit(each * (helpers + 1).saturating_sub(witnesses.len().max(1)))?;
        witnesses.resize_with(witnesses.len().max(helpers + 1), Witnesses::default);
        let (own, others) = witnesses.split_at_mut(1);
        std::thread::scope(|scope| {
            let checker = self.checker;

            let helpers = others[..helpers].iter_mut().filter_map(|witnesses| {
                let ((guessed, unchecked), (done, checked)) = (mpsc::channel(), mpsc::channel());
                let mut check = move |stretch| done.send(checker.check(stretch, witnesses)).ok();
                let work = move || unchecked.iter().try_for_each(&mut check);
                self.budget.spawn(scope, work).map(|_| (guessed, checked))
            });
            let helpers: Vec<_> = helpers.collect();
            self.overlap(store, &mut own[0], &helpers)
        })
    }

    fn overlap(
        &mut self,
        store: &mut Store<T>,
        witnesses: &mut Witnesses,
        helpers: &[Helper<T>],
    ) -> Result<()> {
        let recent = store.recent();
        let mut latest = recent[recent.len().saturating_sub(REACH)..].to_vec();
        let (mut next, mut turns, mut waiting) =
            (store.len(), helpers.iter().cycle(), VecDeque::new());
        loop {
            let checked = if next < self.length && waiting.len() <= QUEUED * helpers.len() {
                let stretch = self.guess(&mut latest, next, reach(store.len()));
                next += stretch.values.len() - stretch.reach;
                if let Some((guessed, checked)) = turns.next() {
                    waiting.extend(guessed.send(stretch).ok().map(|()| checked));
                    continue;
                }
                Some(self.checker.check(stretch, witnesses))
            } else {
                waiting.pop_front().and_then(|checked| checked.recv().ok())
            };
            if !checked.map_or(Ok(false), |stretch| self.accept(&stretch, store))? {
                return Ok(());
            }
        }
    }

    /// The stretch from `start`, which follows the `latest` values.
    fn guess(&mut self, latest: &mut Vec<T>, start: usize, reach: usize) -> Stretch<T> {
        // A wrong guess wastes the rest of its stretch, and is likelier soon after a rare heap.
        let count = ((start - self.last_rare) / 4).min(MOST_WORK / self.predictor.work());
        // Nothing overlaps the check of the last stretch, so that one is short.
        let count = count.min(LONGEST).min((self.length - start) / 2 + 2 * Block::LEN);
        let count = (count + 1).next_multiple_of(Block::LEN).min(self.length - start);
        let before = latest.len();
        let fits = self.predictor.guess(latest, count);
        latest.truncate(before + count);
        if !fits {
            self.length = start + latest.len() - before;
        }
        let values = latest[before - reach..].to_vec();
        latest.drain(..latest.len().saturating_sub(REACH));
        Stretch { start, reach, values, doubts: Vec::new() }
    }

    /// Stores a checked stretch up to its first wrong guess, and says whether there was none.
    fn accept(&self, stretch: &Stretch<T>, store: &mut Store<T>) -> Result<bool> {
        let (&Stretch { start, reach, .. }, budget) = (stretch, self.budget);
        let guesses = &stretch.values[reach..];
        for &(heap, value) in &stretch.doubts {
            store.extend(&guesses[store.len() - start..heap - start], budget)?;
            if !self.checker.shape.has_far_option(store, reach, value, budget)? {
                return Ok(false);
            }
        }
        store.extend(&guesses[store.len() - start..], budget)?;
        budget.report("heaps", store.len(), None);
        budget.spend(guesses.len() * self.predictor.work()).map(|()| true)
    }
}
