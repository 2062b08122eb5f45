//! Fast evaluation of the rule language.
//!
//! An engine computes values on demand, with native code where it can. Some shapes of rules go to
//! the caller's kernels instead.
//!
//! ```
//! use grundy_core::{Budget, Component};
//! use grundy_engine::{Evaluator, RuleFile};
//! use grundy_lang::Source;
//!
//! let (budget, rules) = (Budget::default(), "move heap(n - k * k) for k in 1..isqrt(n)");
//! let file = RuleFile::read(Source::body("squares", rules), &Default::default(), &budget)?;
//! let game = file.game(&[], Evaluator::Fastest, |_, _| None, &budget)?;
//! assert_eq!(game.value(&Component::heap(34u8), &budget)?.unwrap().0, 0u8.into());
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod clauses;
mod drawn;
mod endless;
mod engine;
mod file;
mod game;
mod log;
#[cfg_attr(not(feature = "native"), path = "native/absent.rs")]
mod native;
mod outcomes;
mod partizan;
mod pruned;
mod rewriting;
mod scoring;
mod shapes;
mod store;
mod symmetry;

pub use file::RuleFile;
pub use game::Evaluator;
pub use shapes::FindKernel;
