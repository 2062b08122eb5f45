//! Atomic weight: how many ups an infinitesimal is like, beside a remote star.

use std::cmp::Ordering;

use grundy_core::{Budget, Int, Result, Side};
use rustc_hash::FxHashMap;

use crate::arena::{Arena, Id, Ids};
use crate::nus::{Nus, sign};

impl Arena {
    /// The atomic weight of a form, if it has one. Every all-small game does.
    pub(crate) fn atomic_weight(&mut self, form: Id, budget: &Budget) -> Result<Option<Id>> {
        if self.stops(form).iter().any(|stop| stop.number != Id::ZERO) {
            return Ok(None);
        }
        let remote = self.remote_star(form, budget)?;
        let (remote, mut weights) = (self.nimber(remote, budget)?, FxHashMap::default());
        let (followers, mut is_all_small) = (self.followers(form, |_| false, budget)?, true);
        for form in followers {
            let weight = match self.nus(form) {
                Some(nus) => {
                    is_all_small &= nus.number.is_zero();
                    self.number(nus.ups.into(), budget)?
                }
                None => self.by_calculus(form, &weights, remote, budget)?,
            };
            weights.insert(form, weight);
        }
        // Elsewhere the calculus gives only a candidate.
        Ok((is_all_small || self.is_like_ups(form, weights[&form], budget)?)
            .then(|| weights[&form]))
    }

    fn by_calculus(
        &mut self,
        form: Id,
        weights: &FxHashMap<Id, Id>,
        remote: Id,
        budget: &Budget,
    ) -> Result<Id> {
        let shifts = [self.number((-2).into(), budget)?, self.number(2.into(), budget)?];
        let sides = self.shifted(form, weights, shifts, budget)?;
        let weight = self.form([&sides[0], &sides[1]], budget)?;
        if self.as_number(weight).is_none_or(|number| number.exponent() > 0) {
            return Ok(weight);
        }
        // Of the integers that fit, the player who is ahead of the remote star gets the best.
        let behind = match self.compare(form, remote, budget)? {
            Some(Ordering::Greater) => Side::Right,
            Some(Ordering::Less) => Side::Left,
            _ => return Ok(Id::ZERO),
        };
        let Some(stop) = self.best_stop(&sides[behind as usize], behind) else { return Ok(weight) };
        let (toward, is_allowed) = (sign(behind.other()), stop.is_above == (behind == Side::Right));
        let bound = &self.stop_number(stop) * &toward;
        let best = bound.floor(0) - u8::from(bound.exponent() == 0 && !is_allowed);
        self.number((best * toward).into(), budget)
    }

    /// What stands for each option, with something added for each side.
    fn shifted(
        &mut self,
        form: Id,
        images: &FxHashMap<Id, Id>,
        shifts: [Id; 2],
        budget: &Budget,
    ) -> Result<[Ids; 2]> {
        let [left, right] = Side::BOTH.map(|side| -> Result<Ids> {
            let options = self.options(form, side, budget)?;
            options.iter().map(|it| self.add(images[it], shifts[side as usize], budget)).collect()
        });
        Ok([left?, right?])
    }

    /// Whether a form is within an up and a remote star of the Norton product of a `weight` and up.
    fn is_like_ups(&mut self, form: Id, weight: Id, budget: &Budget) -> Result<bool> {
        let ups = |count: Int, nimber| Nus::default().with(count, nimber);
        let [up, down] =
            [2, -2].map(|count| self.intern_nus(ups(count.into(), 1u8.into()), budget));
        let (shifts, mut products, mut stack) = ([up?, down?], FxHashMap::default(), vec![weight]);
        while let Some(&top) = stack.last() {
            let product = if let Some(count) = self.as_number(top).filter(|it| it.exponent() == 0) {
                self.intern_nus(ups(count.floor(0), 0u8.into()), budget)?
            } else {
                let [left, right] = Side::BOTH.map(|side| self.options(top, side, budget));
                if let Some(open) =
                    left?.into_iter().chain(right?).find(|it| !products.contains_key(it))
                {
                    stack.push(open);
                    continue;
                }
                let sides = self.shifted(top, &products, shifts, budget)?;
                self.form([&sides[0], &sides[1]], budget)?
            };
            products.extend(stack.pop().zip(Some(product)));
        }
        let difference = self.subtract(form, products[&weight], budget)?;
        let remote = self.remote_star(difference, budget)?;
        let [low, high] =
            [-1, 1].map(|count| self.intern_nus(ups(count.into(), remote.clone()), budget));
        Ok(self.is_at_most(low?, difference, budget)?
            && self.is_at_most(difference, high?, budget)?)
    }
}
