//! A calculator for partizan values.

use grundy_core::{Basis, Result};
use grundy_partizan::{Thermograph, Value};

use crate::obstacle::Obstacle;
use crate::{Budget, Session};

/// What a value of the calculator rests on.
pub(crate) const CALCULATED: Basis = Basis::computed("canonical forms");

/// A partizan value, with its measures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Valuation {
    /// The canonical form.
    pub value: Value,
    /// Its stops, mean and temperature.
    pub thermograph: Thermograph,
    /// Its atomic weight, if it has one and that was within reach.
    pub atomic_weight: Option<Value>,
}

impl Valuation {
    /// The measures of a value, with at most so much `work` for the atomic weight.
    pub(crate) fn of(value: Value, work: u64, budget: &Budget) -> Result<Self> {
        let thermograph = value.thermograph(budget)?;
        let atomic_weight =
            Obstacle::catch(value.atomic_weight(&budget.allowing(work)))?.ok().flatten();
        Ok(Self { value, thermograph, atomic_weight })
    }
}

impl Session {
    /// The value of an expression in CGSuite's notation, such as `{2|-1} + ^*`.
    pub fn value(&self, expression: &str) -> Result<Valuation> {
        self.require_normal_play("partizan values")?;
        self.note_ups(expression);
        self.valuation(Value::parse(expression, &self.budget)?)
    }

    /// The measures of a value.
    pub fn valuation(&self, value: Value) -> Result<Valuation> {
        Valuation::of(value, u64::MAX, &self.budget)
    }
}
