//! Games in which the players have different moves.

pub mod amazons;
pub mod cakes;
pub mod clobber;
mod colon;
pub mod colouring;
pub mod domineering;
pub mod hackenbush;
mod letters;
mod regions;
mod solvers;
pub mod stalk;
mod stones;
pub mod subtract;
pub mod toads;
pub mod value;
