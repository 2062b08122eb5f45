//! Subtraction games. Each span of amounts reaches a run of heaps that slides along by one, so
//! one value enters the options and one leaves, however long the span is.

use grundy_core::{Budget, Result, RunningMex};

use super::Kernel;
use crate::Amounts;

pub(crate) struct Sliding {
    amounts: Amounts,
    options: RunningMex,
}

impl Sliding {
    pub fn new(amounts: Amounts) -> Self {
        Self { amounts, options: RunningMex::default() }
    }
}

impl Kernel for Sliding {
    fn next(&mut self, values: &[u32], budget: &Budget) -> Result<u32> {
        let (heap, spans) = (values.len(), self.amounts.spans());
        budget.spend(8 + 4 * spans.len())?;
        for &(low, high) in spans.iter().take_while(|&&(low, _)| low <= heap) {
            self.options.insert(values[heap - low]);
            if high < heap {
                self.options.remove(values[heap - high - 1]);
            }
        }
        Ok(self.options.present().mex())
    }
}
