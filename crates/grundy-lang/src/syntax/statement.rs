//! Statements.
//!
//! ```text
//! file   = item*
//! item   = "play" convention | "param" name "=" expr | "def" head "=" expr
//!        | "start" arguments "=" expr | "given" expr | "game" head ":" line*
//! head   = name "(" (name (":" "list")?),* ")"
//! line   = "let" name "=" expr | "given" expr | ("left" | "right")? "move" expr clause* reward
//!        | ("wins" | "loses" | "draw") "if" expr | "ends" "with" expr
//! reward = ("gains" expr)? ("again" ("if" expr)?)?
//! clause = "for" name "in" expr | "if" expr | "let" name "=" expr
//! ```

use grundy_core::{Budget, Winner};
use grundy_input::did_you_mean;

use super::layout::{DECLARATIONS, LINES, Statement, statements};
use super::lexer::{Token, TokenKind};
use super::parser::{Parser, check_depth};
use super::tree::{Head, Item, Line, Move, Name, Node, Syntax, height_under};
use crate::source::{Fallible, Fault, Source, Span};

pub fn parse<'a>(
    source: &'a Source,
    warnings: &mut Vec<Fault>,
    budget: &Budget,
) -> Fallible<Vec<Item<'a>>> {
    let statements = statements(&source.text, budget)?;
    let mut items = Vec::new();
    // The game that lines go to, and the least indent that they need.
    let mut game = None;
    if source.is_body && statements.iter().all(|statement| statement.tokens[0].text != "game") {
        let name = |text| Name { text, span: Span::default() };
        items.push(Item::Game(Head { name: name("heap"), args: vec![(name("n"), false)] }, vec![]));
        game = Some((0, 0));
    }
    let is_implied = game.is_some();
    for Statement { indent, tokens } in &statements {
        let mut parser = Parser { source: &source.text, tokens, at: 0, depth: 0, warnings, budget };
        let (first, mut one_line) = (tokens[0], false);
        let is_in_game = game.is_some_and(|(_, least)| *indent >= least);
        if DECLARATIONS.contains(&first.text) || first.text == "given" && !is_in_game {
            items.push(parser.item()?);
            one_line = first.text == "game" && parser.peek().kind != TokenKind::End;
            if !is_implied {
                let least = indent + usize::from(!one_line);
                game = (first.text == "game").then_some((items.len() - 1, least));
            }
        }
        if one_line || parser.at == 0 {
            let line = parser.line()?;
            match game.map(|(index, least)| (&mut items[index], least)) {
                Some((Item::Game(_, lines), least)) if *indent >= least => lines.push(line),
                _ => return Err(outside_a_game(first)),
            }
        }
        if parser.peek().kind != TokenKind::End {
            return parser.expected("the end of the line");
        }
    }
    Ok(items)
}

fn outside_a_game(first: Token) -> Fault {
    let constant = if first.text == "let" { "; a constant is `param k = 3`" } else { "" };
    let advice = "indent it under a line such as `game heap(n):`";
    first.span.error(format!("{first} belongs in a game; {advice}{constant}"))
}

impl<'a> Parser<'a, '_> {
    fn item(&mut self) -> Fallible<Item<'a>> {
        let keyword = self.take();
        Ok(match keyword.text {
            "play" => {
                let first = self.name("a convention")?.span;
                self.at = self.tokens.len() - 1;
                let span = first.to(self.last());
                Item::Play(Name { text: &self.source[span.start..span.end], span })
            }
            "param" => Item::Param(self.name("the parameter's name")?, self.definition()?),
            "def" => Item::Def(self.head()?, self.definition()?),
            "given" => {
                Item::Given(Name { text: keyword.text, span: keyword.span }, self.expression()?)
            }
            "start" => {
                let name = Name { text: keyword.text, span: keyword.span };
                Item::Start(Head { name, args: self.arguments()? }, self.definition()?)
            }
            _ => {
                let head = self.head()?;
                if !self.eat(":") {
                    return self.expected("`:` after the game's arguments, as in `game heap(n):`");
                }
                Item::Game(head, Vec::new())
            }
        })
    }

    fn head(&mut self) -> Fallible<Head<'a>> {
        Ok(Head { name: self.name("a name")?, args: self.arguments()? })
    }

    fn arguments(&mut self) -> Fallible<Vec<(Name<'a>, bool)>> {
        self.expect("(", "and the arguments")?;
        self.separated(")", |parser| {
            let name = parser.name("an argument's name")?;
            let is_list = parser.eat(":") && !parser.eat("int");
            if is_list && !parser.eat("list") {
                return parser.expected("`list`; an argument is an integer unless so marked");
            }
            Ok((name, is_list))
        })
    }

    /// What follows the word `move`.
    fn rule(&mut self, first: Token) -> Fallible<Move<'a>> {
        let (result, clauses) = (self.expression()?, self.clauses()?);
        let gain = self.eat("gains").then(|| self.expression()).transpose()?;
        let again = match self.eat("again") {
            true if self.eat("if") => Some(self.expression()?),
            true => Some(Node { syntax: Syntax::Bool(true), span: self.last(), height: 0 }),
            false => None,
        };
        if let word @ ("for" | "if" | "let" | "gains") = self.peek().text {
            let order = "a move has its clauses, then `gains`, then `again`";
            return self.peek().span.fail(format!("this `{word}` comes too late; {order}"));
        }
        let span = first.span.to(self.last());
        for item in [&result].into_iter().chain(&gain).chain(&again) {
            check_depth(height_under(&clauses, item), span)?;
        }
        Ok(Move { span, side: first.text.parse().ok(), result, clauses, gain, again })
    }

    fn line(&mut self) -> Fallible<Line<'a>> {
        let keyword = self.take();
        Ok(match keyword.text {
            "let" => Line::Let(self.name("a name")?, self.definition()?),
            "given" => Line::Given(self.expression()?),
            word @ ("wins" | "loses" | "draw") if self.peek().text != "=" => {
                self.expect("if", "and a condition")?;
                let winner =
                    if word == "draw" { Winner::Draw } else { Winner::first_if(word == "wins") };
                Line::Ends(keyword.span, winner, self.expression()?)
            }
            word @ ("move" | "left" | "right") if word == "move" || self.peek().text != "=" => {
                if word != "move" {
                    self.expect("move", &format!("after `{word}`"))?;
                }
                Line::Move(self.rule(keyword)?.into())
            }
            "ends" if self.peek().text != "=" => {
                self.expect("with", "and what Left then gains")?;
                Line::Scores(keyword.span, self.expression()?)
            }
            word => {
                let hint = match word {
                    "for" | "if" => {
                        "; it follows the result, as in `move heap(n - k) for k in 1..3`".into()
                    }
                    "gains" | "again" => "; it ends a move, so indent it deeper than that".into(),
                    "//" => "; a comment starts with `#`".into(),
                    _ if self.peek().text == "=" => {
                        "; write `let` or `param` before the name".into()
                    }
                    _ => did_you_mean(
                        word,
                        DECLARATIONS.iter().chain(&LINES).chain(&["left", "right"]),
                    ),
                };
                let starts = "a line starts with game, move, left, right, wins, loses, draw, ends, \
                              given, let, param, def, start or play";
                return keyword.span.fail(format!("{starts}, not {keyword}{hint}"));
            }
        })
    }
}
