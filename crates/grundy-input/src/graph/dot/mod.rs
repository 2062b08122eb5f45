//! Graphviz's DOT. Ports, and attributes other than `key` and `color`, only affect the drawing.
//!
//! ```text
//! graph     = "strict"? ("graph" | "digraph") id? block
//! block     = "{" statement* "}"
//! statement = id "=" id | ("graph" | "node" | "edge") attributes | ends (link ends)* attributes
//! ends      = id (":" id)* ("," id (":" id)*)* | ("subgraph" id?)? block
//! ```

mod lexer;
mod parser;
mod subgraphs;

use grundy_core::Result;

use super::builder::Builder;
use lexer::{Lexeme, Lexer};

pub(super) fn is_dot(text: &str) -> bool {
    Lexer::new(text, false).opening().is_ok()
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let mut lexer = Lexer::new(text, builder.is_named);
    builder.may_omit_colours = true;
    let result = parser::parse(&mut lexer, builder);
    builder.line = lexer.line;
    result
}

/// The encoding that a file's first bytes declare. UTF-8 wins, as editors keep the attribute.
pub(super) fn charset(head: &[u8]) -> Option<&'static str> {
    str::from_utf8(head).err()?.error_len()?;
    let text = String::from_utf8_lossy(head);
    let mut lexer = Lexer::new(&text, false);
    lexer.opening().ok()?;
    let label = loop {
        match lexer.next().ok()? {
            Lexeme::End => return None,
            key if key.name() == Some("charset") && lexer.eat('=').ok()? => {
                break lexer.next().ok()?;
            }
            _ => {}
        }
    };
    match &*label.name()?.to_lowercase().replace(['-', '_'], "") {
        "latin1" | "l1" | "iso88591" | "isoir100" => Some("latin1"),
        "big5" => Some("big5"),
        _ => None,
    }
}
