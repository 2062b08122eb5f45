//! From options to the canonical form: dominated options go, and reversible ones are bypassed.

use grundy_core::{Budget, Result, Side};
use itertools::Itertools;

use crate::arena::{Arena, Id, Ids, Stop};
use crate::dyadic::Dyadic;
use crate::nus::Nus;

impl Arena {
    /// The canonical form of the game with these options: Left's, then Right's.
    pub fn form(&mut self, options: [&[Id]; 2], budget: &Budget) -> Result<Id> {
        budget.spend(64 + 4 * (options[0].len() + options[1].len()))?;
        let stops = Side::BOTH.map(|side| self.best_stop(options[side as usize], side));
        if !matches!(stops, [Some(left), Some(right)] if self.compare_stops(left, right).is_ge()) {
            return self.simplest(stops, budget);
        }
        let mut sides = [Ids::new(), Ids::new()];
        for side in Side::BOTH {
            for &option in options[side as usize] {
                self.offer(side, &mut sides[side as usize], option, budget)?;
            }
        }
        self.try_out(&sides);
        for side in Side::BOTH {
            self.bypass(side, &mut sides[side as usize], budget)?;
        }
        match self.as_nus(&sides) {
            Some(nus) => self.intern_nus(nus, budget),
            None => self.intern(sides, budget),
        }
    }

    /// The simplest number between two sections.
    pub(crate) fn simplest(&mut self, stops: [Option<Stop>; 2], budget: &Budget) -> Result<Id> {
        if let Some(small) = simplest_small_integer(stops) {
            return Ok(small);
        }
        let numbers = stops.map(|stop| stop.map(|stop| (self.stop_number(stop), stop.is_above)));
        let [low, high] = numbers.each_ref().map(Option::as_ref);
        let bounds = [low.map(|it| (&it.0, !it.1)), high.map(|it| (&it.0, it.1))];
        self.number(Dyadic::simplest(bounds), budget)
    }

    /// Adds an option to some of which none dominates another, and keeps them so.
    fn offer(&mut self, side: Side, kept: &mut Ids, option: Id, budget: &Budget) -> Result<bool> {
        budget.spend(8 * kept.len())?;
        for &other in &*kept {
            if self.is_no_better(side, option, other, budget)? {
                return Ok(false);
            }
        }
        for index in (0..kept.len()).rev() {
            if self.is_no_better(side, kept[index], option, budget)? {
                kept.swap_remove(index);
            }
        }
        kept.push(option);
        Ok(true)
    }

    /// Bypasses a player's reversible options. That keeps the value, so one trial form serves for all.
    fn bypass(&mut self, side: Side, kept: &mut Ids, budget: &Budget) -> Result<()> {
        let mut waiting = kept.clone();
        while let Some(option) = waiting.pop() {
            let Some(index) = kept.iter().position(|&it| it == option) else { continue };
            let Some(reply) = self.reversal(side, option, budget)? else { continue };
            kept.swap_remove(index);
            for replacement in self.options(reply, side, budget)? {
                if self.offer(side, kept, replacement, budget)? {
                    waiting.push(replacement);
                }
            }
        }
        Ok(())
    }

    /// A reply to an option that leaves the player no better off than in the trial form.
    fn reversal(&mut self, side: Side, option: Id, budget: &Budget) -> Result<Option<Id>> {
        // The reply to a number is better still for the player.
        if self.is_number(option) && !self.is_no_better(side, option, Id::TRIAL, budget)? {
            return Ok(None);
        }
        for reply in self.options(option, side.other(), budget)? {
            if self.is_no_better(side, reply, Id::TRIAL, budget)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    fn as_nus(&self, sides: &[Ids; 2]) -> Option<Nus> {
        let number = |&option: &Id| self.is_nus(option).then(|| self.stops(option)[0].number);
        sides.iter().flatten().map(number).all_equal_value().ok()??;
        let parts =
            |options: &Ids| options.iter().filter_map(|&it| self.nus(it)).sorted().collect_vec();
        Nus::with_options([&parts(&sides[0]), &parts(&sides[1])])
    }
}

/// The integer nearest 0 between two sections, if there is one and they are at small numbers.
fn simplest_small_integer([low, high]: [Option<Stop>; 2]) -> Option<Id> {
    let low = low.map_or(Some(-1 << 40), |it| Some(it.number.fixed()? + i64::from(it.is_above)))?;
    let high =
        high.map_or(Some(1 << 40), |it| Some(it.number.fixed()? - i64::from(!it.is_above)))?;
    let [least, most] = [-(-low >> Id::POINT), high >> Id::POINT];
    Id::of_fixed((least <= most).then(|| 0.clamp(least, most))? << Id::POINT)
}
