//! The rule that makes a table of integers the values of a partizan game: each is the simplest number
//! between its Left options and its Right ones.

use grundy_core::{Int, Result, Side};
use grundy_logic::{Linear, Prop};

use super::machine::{Machine, Then, unproved};
use super::mex::Options;
use super::sym::Part;

impl<'a> Options<'_, 'a> {
    /// That an integer is not the value of the position.
    pub fn is_not_simplest(&self, machine: &mut Machine<'a>, entry: &Linear) -> Result<Prop> {
        let mut breaches = Vec::new();
        for (side, sign) in [(Side::Left, 1), (Side::Right, -1)] {
            let own = entry.clone() * Int::from(sign);
            let reaches = |machine: &mut Machine<'a>, least: Linear| {
                self.some_option(machine, side, &mut |_, value| {
                    Ok(Prop::at_most(&least, value * Int::from(sign)))
                })
            };
            breaches.push(reaches(machine, own.clone())?);
            // An integer nearer 0 must not fit too.
            let nearer_fits = |machine: &mut Machine<'a>| {
                machine.with_witnesses(&|machine| Ok(!reaches(machine, own.clone() + -1)?))
            };
            breaches.push(machine.assume(Prop::less(0, &own), nearer_fits)?);
        }
        Ok(Prop::any(breaches))
    }

    /// Goes on with the value of one of a player's options.
    fn some_option(
        &self,
        machine: &mut Machine<'a>,
        side: Side,
        then: Then<'_, 'a, Linear>,
    ) -> Result<Prop> {
        machine.actions(self.rules, self.question.form, self.args, &mut |machine, action| {
            let is_own = |rule| {
                self.rules.program.rules().nth(rule).is_some_and(|it| it.side != Some(side.other()))
            };
            match action {
                Some((rule, parts)) if is_own(rule) => {
                    self.sum(machine, &parts, Linear::default(), then)
                }
                _ => Ok(false.into()),
            }
        })
    }

    fn sum(
        &self,
        machine: &mut Machine<'a>,
        parts: &[Part],
        so_far: Linear,
        then: Then<'_, 'a, Linear>,
    ) -> Result<Prop> {
        match parts.split_first() {
            None => then(machine, so_far),
            Some((first, _)) if !first.is_alone => {
                Err(unproved("a move leaves copies of a component"))
            }
            Some((first, rest)) => {
                (self.claim)(machine, first.form, &first.args, &mut |machine, own| {
                    self.sum(machine, rest, own + &so_far, then)
                })
            }
        }
    }
}
