//! A cursor over the tokens of one statement.

use grundy_core::Budget;

use super::lexer::{Token, TokenKind};
use super::tree::{MAX_DEPTH, Name};
use crate::source::{Fallible, Fault, Span};

/// Reads one statement.
pub(super) struct Parser<'a, 'b> {
    pub source: &'a str,
    pub tokens: &'b [Token<'a>],
    pub at: usize,
    pub depth: usize,
    pub warnings: &'b mut Vec<Fault>,
    pub budget: &'b Budget,
}

impl<'a> Parser<'a, '_> {
    /// Items with commas between, up to the bracket `close`.
    pub fn separated<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Fallible<T>,
    ) -> Fallible<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && self.peek().text != close {
                return self.expected(&format!("`,` or `{close}`"));
            }
        }
        Ok(items)
    }

    pub fn name(&mut self, what: &str) -> Fallible<Name<'a>> {
        let Token { kind: TokenKind::Name, text, span } = self.peek() else {
            return self.expected(what);
        };
        self.take();
        Ok(Name { text, span })
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.at]
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += usize::from(token.kind != TokenKind::End);
        token
    }

    /// The span of the last token taken.
    pub fn last(&self) -> Span {
        self.tokens[self.at - 1].span
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str, more: &str) -> Fallible<()> {
        if self.eat(text) { Ok(()) } else { self.expected(format!("`{text}` {more}").trim_end()) }
    }

    pub fn expected<T>(&self, what: &str) -> Fallible<T> {
        let found = self.peek();
        let after_number = self.at > 0 && self.tokens[self.at - 1].kind == TokenKind::Number;
        let hint = match found.text {
            "=" => "; to compare, write `==`",
            "else" => "; a choice is written `if C then A else B`",
            "xor" => "; xor is written `^`",
            "gain" | "scores" | "score" => "; points are written `gains`",
            "mod" => "; a remainder is written `%`",
            "where" | "when" => "; a condition is written `if`",
            "," if what == "the end of the line" => {
                "; give each choice of move its own line, and join the parts of one move with `+`"
            }
            "(" if after_number => "; a product needs `*`",
            _ => "",
        };
        found.span.fail(format!("expected {what}, found {found}{hint}"))
    }
}

pub(super) fn check_depth(depth: usize, span: Span) -> Fallible<()> {
    if depth <= MAX_DEPTH {
        return Ok(());
    }
    span.fail(format!("this is nested over {MAX_DEPTH} deep; name its parts with `let` or `def`"))
}
