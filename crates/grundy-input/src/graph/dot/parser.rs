//! DOT's statements. Open blocks are kept on a stack, so they may nest to any depth.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use grundy_core::{Error, Hint, NodeNames, Result, abridged};

use super::super::builder::Builder;
use super::super::colour::{self, Colour};
use super::lexer::{Lexeme, Lexer, other_reading, unexpected};
use super::subgraphs::{ROOT, Subgraphs};

/// What stands on one side of a link.
enum Ends {
    Nodes(Vec<u32>),
    Subgraph(usize),
}

/// An open block, and the statement being read in it.
#[derive(Default)]
struct Block {
    subgraph: usize,
    ends: Vec<Ends>,
    /// Whether each link between those is directed.
    links: Vec<bool>,
    /// The line on which the statement starts.
    line: usize,
    /// The colour of links that have none of their own.
    colour: Option<Rc<str>>,
}

#[derive(Default)]
struct Attributes {
    key: Option<String>,
    colour: Option<Rc<str>>,
}

struct Parser<'a, 'b, 'c> {
    lexer: &'b mut Lexer<'a>,
    builder: &'b mut Builder<'c>,
    subgraphs: Subgraphs,
    is_strict: bool,
    /// The links that may not be repeated: all of a strict graph, and those with a key.
    unique: HashMap<([u32; 2], String), Option<Colour>>,
    /// The nodes whose names have a line break.
    broken: HashSet<u32>,
}

pub(super) fn parse(lexer: &mut Lexer, builder: &mut Builder) -> Result<()> {
    let is_strict = lexer.opening()?;
    let (unique, broken) = Default::default();
    Parser { lexer, builder, subgraphs: Subgraphs::new(), is_strict, unique, broken }.blocks()?;
    match lexer.next()? {
        Lexeme::End => Ok(()),
        _ => Err(Error::input("text after the graph's `}`; a file must hold just one graph")),
    }
}

impl<'a> Parser<'a, '_, '_> {
    fn blocks(&mut self) -> Result<()> {
        let (mut block, mut outer) = (Block { subgraph: ROOT, ..Block::default() }, Vec::new());
        loop {
            self.builder.budget.spend(64)?;
            let is_start = block.ends.is_empty();
            let next = self.lexer.next()?;
            if is_start {
                block.line = self.lexer.line;
            }
            let ends = match next {
                Lexeme::Mark('}') if is_start => {
                    let Some(parent) = outer.pop() else { return Ok(()) };
                    Ends::Subgraph(std::mem::replace(&mut block, parent).subgraph)
                }
                Lexeme::Mark(';' | ',') if is_start => continue,
                Lexeme::Keyword("edge") if is_start => {
                    if let Some(colour) = self.attributes()?.colour {
                        *self.subgraphs.colour(block.subgraph) = Some(colour.clone());
                        block.colour = Some(colour);
                    }
                    continue;
                }
                Lexeme::Keyword("graph" | "node") if is_start => {
                    self.attributes()?;
                    continue;
                }
                Lexeme::Word(_) | Lexeme::Quoted(_) if is_start && self.lexer.eat('=')? => {
                    self.lexer.next()?;
                    self.attributes()?;
                    continue;
                }
                opening @ (Lexeme::Keyword("subgraph") | Lexeme::Mark('{')) => {
                    let is_bare = opening == Lexeme::Mark('{');
                    let name = if is_bare { None } else { self.lexer.name_and_brace()? };
                    let subgraph =
                        self.subgraphs.open(block.subgraph, name, self.builder.budget)?;
                    self.builder.budget.grow(&mut outer, 1)?;
                    let colour = self.subgraphs.colour(subgraph).clone().or(block.colour.clone());
                    outer.push(std::mem::replace(
                        &mut block,
                        Block { subgraph, colour, ..Block::default() },
                    ));
                    continue;
                }
                first => Ends::Nodes(self.nodes(first, block.subgraph)?),
            };
            block.ends.push(ends);
            match self.lexer.link()? {
                Some(directed) => block.links.push(directed),
                None => self.finish(&mut block)?,
            }
        }
    }

    /// Makes a statement's links. As in Graphviz, a subgraph counts with all that it has by now.
    fn finish(&mut self, block: &mut Block) -> Result<()> {
        let (Attributes { key, colour: own }, budget) = (self.attributes()?, self.builder.budget);
        let word = own.as_deref().or(block.colour.as_deref()).unwrap_or_default();
        let colour = colour::parse(word);
        self.builder.line = block.line;
        let key = if self.is_strict { Some(String::new()) } else { key };
        let mut tails = Vec::new();
        for (at, ends) in block.ends.drain(..).enumerate().filter(|_| !block.links.is_empty()) {
            let heads = match ends {
                Ends::Nodes(nodes) => nodes,
                Ends::Subgraph(subgraph) => self.subgraphs.members(subgraph, budget)?,
            };
            for [a, b] in tails.iter().flat_map(|&a| heads.iter().map(move |&b| [a, b])) {
                let directed = block.links[at - 1];
                let pair = if directed || a < b { [a, b] } else { [b, a] };
                budget.spend(16)?;
                let earlier = key.clone().and_then(|key| match self.unique.entry((pair, key)) {
                    Entry::Occupied(entry) => Some(*entry.get()),
                    Entry::Vacant(entry) => {
                        entry.insert(colour);
                        None
                    }
                });
                match (earlier, &mut self.builder.palette) {
                    (None, _) => self.builder.coloured_link([a, b], directed, word)?,
                    (Some(earlier), Some(palette)) if own.is_some() && earlier != colour => {
                        palette.clash(word, block.line)
                    }
                    _ => {}
                }
            }
            tails = heads;
        }
        block.links.clear();
        Ok(())
    }

    fn nodes(&mut self, mut next: Lexeme<'a>, subgraph: usize) -> Result<Vec<u32>> {
        let mut nodes = Vec::new();
        loop {
            let wanted = if nodes.is_empty() { "a node or `}`" } else { "a node after `,`" };
            let name = next.name().ok_or_else(|| unexpected(&next, wanted))?;
            if matches!(next, Lexeme::Word(_)) {
                self.refuse_doubtful(name)?;
            }
            let node = self.node(name)?;
            self.subgraphs.add(subgraph, node);
            nodes.push(node);
            while self.lexer.eat(':')? {
                self.lexer.next()?;
            }
            if !self.lexer.eat(',')? {
                return Ok(nodes);
            }
            next = self.lexer.next()?;
        }
    }

    /// A name is printed on one line, so a line break in it becomes a space.
    fn node(&mut self, name: &str) -> Result<u32> {
        self.builder.budget.spend(32 + name.len())?;
        let (is_broken, count) = (name.contains('\n'), self.builder.names.count());
        let node = match is_broken {
            true => self.builder.node(&name.replace('\n', " "))?,
            false => self.builder.node(name)?,
        };
        if is_broken && node as usize == count {
            self.broken.insert(node);
        }
        if is_broken != self.broken.contains(&node) {
            let name = abridged(name.replace('\n', " "));
            return Err(Error::input(format!("two nodes `{name}` differ only in a line break")));
        }
        Ok(node)
    }

    fn refuse_doubtful(&self, word: &str) -> Result<()> {
        let Some(readings) = other_reading(word).filter(|_| !self.builder.is_named) else {
            return Ok(());
        };
        let (word, setting) = (abridged(word), self.builder.budget.spell(Hint::GraphFormat));
        Err(Error::input(format!(
            "`{word}` {readings}, or say `dot` with {setting} for Graphviz's reading"
        )))
    }

    /// Reads any lists of attributes.
    fn attributes(&mut self) -> Result<Attributes> {
        let mut found = Attributes::default();
        while self.lexer.eat('[')? {
            loop {
                self.builder.budget.spend(32)?;
                match self.lexer.next()? {
                    Lexeme::Mark(']') => break,
                    bad @ (Lexeme::End | Lexeme::Link | Lexeme::Mark('[' | '{' | '}')) => {
                        return Err(unexpected(&bad, "`]`"));
                    }
                    name if name.name() == Some("key") && self.lexer.eat('=')? => {
                        found.key = self.lexer.next()?.name().map(str::to_owned);
                    }
                    name if self.builder.palette.is_some()
                        && name.name().is_some_and(colour::is_title) =>
                    {
                        // Only a look ahead, so that a list such as `[color=]` still ends.
                        let mut ahead = self.lexer.clone();
                        if ahead.eat('=')? {
                            found.colour = ahead.next()?.name().map(Rc::from);
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(found)
    }
}
