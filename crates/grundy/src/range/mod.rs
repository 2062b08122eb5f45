//! The components that a table runs over.

mod bounds;
mod components;
mod given;
mod lists;
mod typed;

pub(crate) use bounds::Bounds;
pub(crate) use components::Range;
