//! The rule that makes a table the scores of a game: each is the greatest lead that a move gives, or 0
//! where there is no move.

use grundy_core::Result;
use grundy_logic::{Linear, Prop};

use super::machine::{Machine, Then, unproved};
use super::mex::Options;
use super::moves::splits;

impl<'a> Options<'_, 'a> {
    /// That an integer is not the score of the position.
    pub fn is_not_greatest(&self, machine: &mut Machine<'a>, entry: &Linear) -> Result<Prop> {
        let beaten = self.some_lead(machine, &mut |_, lead| Ok(Prop::less(entry, lead)))?;
        let unreached = machine.with_witnesses(&|machine| {
            Ok(!self.some_lead(machine, &mut |_, lead| Ok(Prop::at_most(entry, lead)))?)
        })?;
        let goes_on = self.some_lead(machine, &mut |_, _| Ok(true.into()))?;
        Ok(beaten | unreached & (goes_on | !Prop::equal(entry, 0)))
    }

    /// Goes on with the lead that some move gives.
    fn some_lead(&self, machine: &mut Machine<'a>, then: Then<'_, 'a, Linear>) -> Result<Prop> {
        machine.moves(self.rules, self.question.form, self.args, &mut |machine, parts| {
            let (gain, again) = machine.reward.clone();
            match parts.first() {
                _ if splits(&parts) => Err(unproved("scores do not add up, and a move splits")),
                None => then(machine, gain),
                Some(next) => {
                    (self.claim)(machine, next.form, &next.args, &mut |machine, score| {
                        then(machine, if again { &gain + score } else { &gain - &score })
                    })
                }
            }
        })
    }
}
