//! From text to a syntax tree.

mod expression;
mod layout;
mod lexer;
mod parser;
mod statement;
pub(crate) mod tree;

pub(crate) use layout::{LINES, statements};
pub(crate) use lexer::Token;
pub(crate) use statement::parse;
