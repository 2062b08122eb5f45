//! A partizan game as an impartial one in which the turn is part of the position.
//!
//! Each game is written twice: as it is for the player who starts, and renamed for the other. Each
//! move leads to the other copy. A lone component then has the same winner in both.

use grundy_core::{Budget, Component, Result, Side};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::ir::{Base, Program};
use crate::source::Source;
use crate::syntax::{LINES, Token, statements};

/// A declaration, with its lines if it is a game.
struct Block<'t, 'a> {
    /// None for the game that a body implies.
    head: &'t [Token<'a>],
    lines: Vec<&'t [Token<'a>]>,
}

/// The names of games and of functions that give positions, and what their copies end in.
struct Names<'a> {
    doubled: FxHashSet<&'a str>,
    suffix: String,
}

impl Program {
    /// The impartial rules for a player who starts. No move may split.
    pub fn in_turns(&self, first: Side, budget: &Budget) -> Result<Source> {
        let all =
            statements(&self.source.text, budget).map_err(|fault| self.source.explain(fault))?;
        let all = all.iter().map(|it| &it.tokens[..it.tokens.len() - 1]).collect_vec();
        let mut suffix = String::from("_reply");
        while self.source.text.contains(&suffix) {
            suffix.push('_');
        }
        let defs =
            self.defs.iter().filter(|def| def.body.ty.base == Base::Position).map(|def| &*def.name);
        let names = Names {
            doubled: self.games.iter().map(|game| &*game.form.name).chain(defs).collect(),
            suffix,
        };
        let mut text = String::new();
        for Block { head, lines } in self.blocks(&all) {
            let is_doubled = head.is_empty()
                || ["game", "def"].contains(&head[0].text) && names.doubled.contains(head[1].text);
            for (side, is_reply) in [(first, false), (first.other(), true)]
                .into_iter()
                .take(1 + usize::from(is_doubled))
            {
                text += &match head {
                    [] => format!("game heap{}(n):\n", if is_reply { &names.suffix } else { "" }),
                    _ => names.write(head, is_reply) + "\n",
                };
                for line in &lines {
                    let owner = line[0].text.parse::<Side>().ok();
                    if owner.is_none_or(|owner| owner == side) {
                        text += &format!(
                            "    {}\n",
                            names.write(&line[usize::from(owner.is_some())..], !is_reply)
                        );
                    }
                }
            }
        }
        Ok(Source::file(format!("{} with {first} to start", self.source.name), text))
    }

    /// A component as the rules [in turns](Self::in_turns) have it for the player who starts.
    pub fn to_turns(&self, component: &Component) -> Component {
        Component::new(self.form_of(2 * self.index_of(component)), component.args().iter().cloned())
    }

    /// The component that one of the rules [in turns](Self::in_turns) stands for.
    pub fn without_turn(&self, component: &Component) -> Component {
        Component::new(self.form_of(self.index_of(component) / 2), component.args().iter().cloned())
    }

    fn blocks<'t, 'a>(&self, statements: &[&'t [Token<'a>]]) -> Vec<Block<'t, 'a>> {
        let at_top = self
            .given_params
            .conditions()
            .chain(self.given_start.conditions())
            .map(|it| it.span.start)
            .collect_vec();
        let is_implied = statements.iter().all(|tokens| tokens[0].text != "game");
        let (mut blocks, mut game) =
            (Vec::from_iter(is_implied.then(|| Block { head: &[], lines: Vec::new() })), 0);
        for &tokens in statements {
            let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
            let is_line = LINES.contains(&tokens[0].text) || tokens[0].text.parse::<Side>().is_ok();
            if is_line && !at_top.iter().any(|start| span.contains(start)) {
                blocks[game].lines.push(tokens);
            } else if tokens[0].text == "game" {
                let close = tokens.iter().position(|token| token.text == ")").unwrap_or_default();
                let (head, line) = tokens.split_at(close + 2);
                game = blocks.len();
                blocks.push(Block {
                    head,
                    lines: Vec::from_iter((!line.is_empty()).then_some(line)),
                });
            } else {
                blocks.push(Block { head: tokens, lines: Vec::new() });
            }
        }
        blocks
    }
}

impl Names<'_> {
    /// Tokens on one line, with the names of the copies if it `is_reply`.
    fn write(&self, tokens: &[Token], is_reply: bool) -> String {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            let next = tokens.get(index + 1);
            text += token.text;
            if is_reply
                && self.doubled.contains(token.text)
                && next.is_some_and(|next| next.text == "(")
            {
                text += &self.suffix;
            }
            text.extend(next.filter(|next| next.span.start > token.span.end).map(|_| ' '));
        }
        text
    }
}
