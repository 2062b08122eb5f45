//! What is known of positions, and which of them wait. The interpreter and native code share it.

mod agenda;
pub mod cells;
pub mod collector;
mod forms;
pub mod key;
pub mod layout;
mod packed;
pub mod recurrence;
pub mod table;
