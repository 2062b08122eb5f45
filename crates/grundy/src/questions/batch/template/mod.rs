//! The language of `--read`.
//!
//! ```text
//! template = item*
//! item     = name | '"' name '"' | "'" name "'" | "@" | graph
//!          | "[" (count ":")? item* "]" | "{" (count ":")? item* "}"
//! count    = sum | "until" "-"? word
//! sum      = "-"? product (("+" | "-") product)*
//! product  = (number | name) ("*" (number | name))*
//! graph    = (name "=")? shape "(" ("0" | "1") (".." | "..<") sum ("," sum)? (":" "_"+)? ")"
//! ```

mod check;
mod names;
mod parser;
mod words;

pub use grundy_input::template::{Case, Count, Graph, Item, Place, Shape, Spelling, Sum};
pub use parser::parse;
pub use words::{has_own_graph, words};
