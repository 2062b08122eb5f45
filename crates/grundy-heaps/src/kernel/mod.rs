//! Ways to compute the next value of a sequence from those before it.

mod gather;
mod partitions;
mod scan;
mod sliding;
mod sparse;
mod take_and_break;

use grundy_core::{Budget, Result};

pub use gather::Gather;
pub use partitions::{Partitions, Parts};
pub(crate) use sliding::Sliding;
pub(crate) use take_and_break::TakeAndBreak;

pub(crate) trait Kernel: Send {
    /// The value of heap `values.len()`. After an error the same call can be made again.
    fn next(&mut self, values: &[u32], budget: &Budget) -> Result<u32>;
}
