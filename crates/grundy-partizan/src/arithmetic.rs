//! Sums, negatives and multiples.

use grundy_core::ops::{BitTest, UnsignedAbs};
use grundy_core::{Budget, Int, Nat, Result, Side};

use crate::arena::{Arena, Id, Ids, remember};

impl Arena {
    /// The sum of two forms.
    #[inline]
    pub fn add(&mut self, a: Id, b: Id, budget: &Budget) -> Result<Id> {
        match self.known_sum(a, b, budget)? {
            Some(sum) => Ok(sum),
            None => self.work_out_sum([a, b], budget),
        }
    }

    /// The difference of two forms.
    pub fn subtract(&mut self, a: Id, b: Id, budget: &Budget) -> Result<Id> {
        let negative = self.negate(b, budget)?;
        self.add(a, negative, budget)
    }

    #[inline]
    fn known_sum(&mut self, a: Id, b: Id, budget: &Budget) -> Result<Option<Id>> {
        let pair = [a.min(b), a.max(b)];
        Ok(match a.fixed().zip(b.fixed()) {
            Some((a, b)) => Some(self.fixed_point(a + b, budget)?),
            None if a == Id::ZERO => Some(b),
            None if b == Id::ZERO => Some(a),
            None if let Some(&sum) = self.sums.get(&pair) => Some(sum),
            None if self.is_nus(a) && self.is_nus(b) => {
                let [a, b] = pair.map(|form| self.nus(form).unwrap_or_default());
                let sum = self.intern_nus(a.plus(&b), budget)?;
                remember(&mut self.sums, (pair, sum), budget).map(|()| Some(sum))?
            }
            None => None,
        })
    }

    fn work_out_sum(&mut self, pair: [Id; 2], budget: &Budget) -> Result<Id> {
        let (mut stack, mut sum) = (vec![pair], Id::ZERO);
        while let Some(&[a, b]) = stack.last() {
            if self.known_sum(a, b, budget)?.is_some() {
                stack.pop();
                continue;
            }
            let (height, mut sides) = (stack.len(), [Ids::new(), Ids::new()]);
            // Nobody moves in a number while something else is left.
            let moving = [[a, b], [b, a]].map(|pair| (!self.is_number(pair[0])).then_some(pair));
            for [moved, other] in moving.into_iter().flatten() {
                for side in Side::BOTH {
                    for option in self.options(moved, side, budget)? {
                        budget.spend(16)?;
                        match self.known_sum(option, other, budget)? {
                            Some(sum) => sides[side as usize].push(sum),
                            None => {
                                budget.grow(&mut stack, 1).map(|()| stack.push([option, other]))?
                            }
                        }
                    }
                }
            }
            if stack.len() == height {
                // Adding a number keeps a form canonical.
                sum = match moving.contains(&None) {
                    true => self.intern(sides, budget)?,
                    false => self.form([&sides[0], &sides[1]], budget)?,
                };
                remember(&mut self.sums, ([a.min(b), a.max(b)], sum), budget)?;
                stack.pop();
            }
        }
        Ok(sum)
    }

    /// The form with the players' roles swapped.
    #[inline]
    pub fn negate(&mut self, form: Id, budget: &Budget) -> Result<Id> {
        if let Some(known) = self.known_negative(form) {
            return Ok(known);
        }
        let mut negative = form;
        for form in self.followers(form, |it| self.known_negative(it).is_some(), budget)? {
            negative = match self.nus(form) {
                Some(nus) => self.intern_nus(nus.times(&Int::NEG_ONE), budget)?,
                None => {
                    let negate = |options: &[Id]| {
                        options.iter().filter_map(|&it| self.known_negative(it)).collect()
                    };
                    let [left, right] = self.sides(form).map(negate);
                    self.intern([right, left], budget)?
                }
            };
            remember(&mut self.negatives, (form, negative), budget)?;
            remember(&mut self.negatives, (negative, form), budget)?;
        }
        Ok(negative)
    }

    #[inline]
    fn known_negative(&self, form: Id) -> Option<Id> {
        form.fixed().map_or_else(|| self.negatives.get(&form).copied(), |it| Id::of_fixed(-it))
    }

    /// The sum of so many copies of a form, or of its negative.
    pub fn multiply(&mut self, form: Id, count: &Int, budget: &Budget) -> Result<Id> {
        if count.is_one() {
            return Ok(form);
        } else if let Some(nus) = self.nus(form) {
            return self.intern_nus(nus.times(count), budget);
        }
        let (copies, mut total) = (count.unsigned_abs(), Id::ZERO);
        for bit in (0..copies.bit_len()).rev() {
            total = self.add(total, total, budget)?;
            if copies.bit(bit) {
                total = self.add(total, form, budget)?;
            }
        }
        if *count < Int::ZERO { self.negate(total, budget) } else { Ok(total) }
    }

    /// The size of a Nim heap that is larger than any in a form. All such remote stars give it the
    /// same outcome.
    pub fn remote_star(&self, form: Id, budget: &Budget) -> Result<Nat> {
        let followers = self.followers(form, |_| false, budget)?;
        let largest = followers.into_iter().filter_map(|it| self.nus(it)).map(|it| it.nimber).max();
        Ok((largest.unwrap_or_default() | Nat::ONE) + 1u8)
    }
}
