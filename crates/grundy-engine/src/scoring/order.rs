//! The box that play stays in, and the order in which to fill it, from a few trial games.
//!
//! It is only a guess. The sweep checks every cell that it reads, so a wrong guess costs only time.

use grundy_core::{Budget, PointGame, Result};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::lister::{Lister, Position};
use crate::store::key::BIG;
use crate::store::layout::{Axis, Layout};

/// A trial game is given up after so many moves, or when its argument has not grown for `IDLE`.
const LONGEST: usize = 1 << 22;
const IDLE: usize = 256;
const MOST_ARGUMENTS: usize = 8;

/// What the trial games have met.
pub struct Trials {
    start: Vec<u64>,
    highest: Vec<u64>,
    /// For each argument, the most that a move changes it by.
    reach: Vec<u64>,
    /// The signs of what the moves change.
    directions: FxHashSet<[i8; MOST_ARGUMENTS]>,
}

impl Trials {
    /// Plays one game for each argument, in which that is kept as high as it can be.
    pub fn play(lister: &mut Lister, root: &Position, budget: &Budget) -> Result<Option<Self>> {
        let (start, games) = (root.0[1..].to_vec(), &lister.program.games);
        if games.len() > 1 || !games[0].is_numeric() || !(1..=MOST_ARGUMENTS).contains(&start.len())
        {
            return Ok(None);
        }
        let (highest, reach) = (start.clone(), vec![0; start.len()]);
        let (mut trials, mut options) =
            (Self { start, highest, reach, directions: FxHashSet::default() }, Vec::new());
        for slot in 0..trials.start.len() {
            let (mut at, mut idle) = (root.clone(), 0);
            for _ in 0..LONGEST {
                lister.options(&at, &mut options, budget)?;
                let all = options.drain(..).map(|(_, next)| next).filter(|next| !next.0.is_empty());
                let all = all.inspect(|next| trials.note(&at.0[1..], &next.0[1..]));
                let Some(next) = all.max_by_key(|next| next.0[1 + slot]) else { break };
                idle = if next.0[1 + slot] > at.0[1 + slot] { 0 } else { idle + 1 };
                if idle == IDLE {
                    break;
                }
                at = next;
            }
        }
        Ok(trials.highest.iter().all(|&most| most < BIG >> 8).then_some(trials))
    }

    fn note(&mut self, from: &[u64], to: &[u64]) {
        let mut direction = [0; MOST_ARGUMENTS];
        for (slot, (&from, &to)) in from.iter().zip(to).enumerate() {
            direction[slot] = to.cmp(&from) as i8;
            self.highest[slot] = self.highest[slot].max(to);
            self.reach[slot] = self.reach[slot].max(from.abs_diff(to));
        }
        self.directions.insert(direction);
    }

    /// The layout that they suggest. With some `slack`, what they may have missed is so many times wider.
    pub fn layout(&self, sides: usize, slack: u64) -> Option<Layout> {
        let (mut open, mut axes) = (self.directions.iter().collect_vec(), Vec::new());
        let mut slots = (0..self.start.len()).collect_vec();
        while !slots.is_empty() {
            let is_one_way =
                |&slot: &usize| open.iter().map(|it| it[slot]).filter(|&it| it != 0).all_equal();
            let slot = slots.remove(slots.iter().position(is_one_way)?);
            let rises = open.iter().any(|direction| direction[slot] > 0);
            open.retain(|direction| direction[slot] == 0);
            let (start, falls) = (self.start[slot], self.directions.iter().any(|it| it[slot] < 0));
            let (low, high) =
                (if falls { 0 } else { start }, start + (self.highest[slot] - start) * slack);
            let (origin, step) = if rises { (high as i64, -1) } else { (low as i64, 1) };
            let size = usize::try_from(high - low + 1).ok()?;
            let reach = usize::try_from(self.reach[slot] * slack * slack).ok()?.clamp(1, size);
            axes.push(Axis { slot, origin, step, size, stride: 0, reach });
        }
        axes.iter_mut().try_rfold(sides, |stride, axis| {
            axis.stride = stride;
            stride.checked_mul(axis.size).filter(|&cells| cells < usize::MAX >> 8)
        })?;
        open.is_empty().then_some(Layout { axes, sides })
    }
}
