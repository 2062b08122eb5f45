//! Nim-sequences of heap games: the values G(0), G(1), ... and proofs of their periods.
//!
//! ```
//! use grundy_core::{Budget, Nat};
//! use grundy_heaps::{HeapRules, Sequence};
//!
//! let mut kayles = Sequence::new(HeapRules::Code("0.77".parse()?));
//! let (heap, budget) = (Nat::from(10u8).pow(18), Budget::default());
//! kayles.reach(&heap, &budget)?;
//! assert_eq!(kayles.period().map(|found| (found.preperiod, found.period)), Some((71, 12)));
//! assert_eq!(kayles.value(&heap, &budget)?, Some(1u8.into()));
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod amounts;
mod anchors;
mod checkpoint;
mod code;
mod kernel;
mod lane;
mod past;
mod period;
mod rules;
mod sequence;
mod snapshot;
mod store;
mod table;
mod trail;

pub use amounts::Amounts;
pub use code::Code;
pub use kernel::{Gather, Partitions, Parts};
pub use lane::Lane;
pub use period::Period;
pub use rules::HeapRules;
pub use sequence::Sequence;
