//! CGSuite's notation for games, in both directions.

mod lexer;
mod reader;
mod writer;

pub(crate) use reader::read;
pub(crate) use writer::write;
