//! Input as people save it: text in any usual encoding, numbers of any size, and graph files.
//!
//! Whatever is ambiguous is an error that names the place and the cause.

mod digits;
mod graph;
mod notes;
mod number;
mod scanner;
mod suggest;
pub mod template;
mod text;

pub use graph::{Colour, GraphFile, GraphFormat, Names};
pub use notes::{Note, Notes};
pub use number::{check_size, parse_number, parse_set, parse_span, power};
pub use scanner::{Scanner, Token, quoted};
pub use suggest::did_you_mean;
pub use text::{TextReader, plain, plain_char};
