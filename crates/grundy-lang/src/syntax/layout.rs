//! Lines to statements. Open brackets and deeper lines continue a statement, and `;` ends one.

use grundy_core::Budget;

use super::lexer::{Token, TokenKind, tokens};
use crate::source::{Fallible, Span};

pub const DECLARATIONS: [&str; 5] = ["game", "param", "def", "start", "play"];
pub const LINES: [&str; 7] = ["move", "wins", "loses", "draw", "ends", "given", "let"];

pub struct Statement<'a> {
    /// The width of the white space before its first line.
    pub indent: usize,
    /// The last is an `End`.
    pub tokens: Vec<Token<'a>>,
}

pub fn statements<'a>(source: &'a str, budget: &Budget) -> Fallible<Vec<Statement<'a>>> {
    let mut all = Vec::new();
    for token in tokens(source) {
        budget.spend(16)?;
        budget.grow(&mut all, 1)?;
        all.push(token?);
    }
    let (mut statements, mut open) = (Vec::<Statement>::new(), Vec::<Token>::new());
    // The margin of the current statement, if the next line could continue it.
    let (mut margin, mut line_start, mut ended) = (None, 0, false);
    for line in all.split_inclusive(|token| token.kind == TokenKind::End) {
        let indent = &source[line_start..line[0].span.start];
        line_start = line[line.len() - 1].span.end;
        if line[0].kind == TokenKind::End {
            continue;
        }
        if let Some(bracket) = open.last().filter(|_| plainly_starts(line)) {
            return unclosed(bracket);
        }
        ended |= open.is_empty() && !continues(margin, indent, line)?;
        for &token in line.iter().filter(|token| token.kind != TokenKind::End) {
            budget.spend(16)?;
            match token.text {
                ";" if open.is_empty() => {
                    ended = true;
                    continue;
                }
                "(" | "[" => open.push(token),
                ")" | "]" => drop(open.pop()),
                _ => {}
            }
            match statements.last_mut().filter(|_| !std::mem::take(&mut ended)) {
                Some(statement) => statement.tokens.push(token),
                None => {
                    statements.push(Statement { indent: width(indent), tokens: vec![token] });
                    margin = Some(indent).filter(|_| !["game", "play"].contains(&token.text));
                    ended = false;
                }
            }
        }
    }
    if let Some(bracket) = open.last() {
        return unclosed(bracket);
    }
    for Statement { tokens, .. } in &mut statements {
        let end = tokens[tokens.len() - 1].span.end;
        tokens.push(Token { kind: TokenKind::End, text: "", span: Span { start: end, end } });
    }
    Ok(statements)
}

fn continues(margin: Option<&str>, indent: &str, line: &[Token]) -> Fallible<bool> {
    let Some(margin) = margin.filter(|_| !plainly_starts(line)) else { return Ok(false) };
    // Only `let` can both start a statement and continue one.
    if line[0].text == "let" && !indent.starts_with(margin) && !margin.starts_with(indent) {
        return line[0].span.fail("tabs and spaces are mixed; indent this line like the one above");
    }
    Ok(width(indent) > width(margin))
}

/// Whether the line opens with two words that no expression could hold.
fn plainly_starts(line: &[Token]) -> bool {
    let [first, second, ..] = line else { return false };
    matches!(
        (first.text, second.text),
        ("wins", "if") | ("ends", "with") | ("left" | "right", "move")
    ) || (["move", "given"].contains(&first.text) || DECLARATIONS.contains(&first.text))
        && matches!(second.kind, TokenKind::Name | TokenKind::Number)
}

fn width(indent: &str) -> usize {
    indent.chars().fold(0, |width, c| match c {
        '\t' => width / 4 * 4 + 4,
        '\u{3000}' => width + 2,
        _ => width + 1,
    })
}

fn unclosed<T>(bracket: &Token) -> Fallible<T> {
    bracket.span.fail(format!("this {bracket} is not closed"))
}
