//! A game in progress, with perfect advice for either side.

mod game;
mod hold_out;
mod picture;
mod typed;
mod wording;

pub use game::{Advice, Match};
pub use picture::View;
