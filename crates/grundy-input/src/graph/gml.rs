//! Himsolt's Graph Modelling Language: keys, each with a word, a string or a list in brackets.
//! Nodes go by their labels if each has its own, as in NetworkX, and otherwise by their ids.

use std::borrow::Cow;

use grundy_core::{Error, NodeNames, Result, abridged};

use super::builder::Builder;
use super::colour;
use super::names::Names;
use super::rows::SAMPLE;

pub(super) fn is_gml(text: &str) -> bool {
    let mut lexer = Lexer { rest: text, line: 1 };
    let mut entries = std::iter::from_fn(|| lexer.entry().ok().flatten()).take(SAMPLE);
    entries.find(|(_, value)| value.is_none()).is_some_and(|(key, _)| is(key, "graph"))
}

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let (mut lexer, budget) = (Lexer { rest: text, line: 1 }, builder.budget);
    let graph = parse(&mut lexer, builder).inspect_err(|_| builder.line = lexer.line)?;
    builder.may_omit_colours = true;
    let (mut ids, mut labels) = (Names::new(text.len()), Names::new(text.len()));
    for (index, &Item { line, values: [id, label], .. }) in graph.nodes.iter().enumerate() {
        builder.line = line;
        let id = id.ok_or_else(|| Error::input("a node has no `id`"))?;
        if ids.intern(id, budget)? as usize != index {
            return Err(Error::input(format!("two nodes have the id `{}`", abridged(id))));
        }
        if let Some(label) = label.filter(|label| !label.is_empty()) {
            labels.intern(&unescaped(label), budget)?;
        }
    }
    for &Item { line, values: [source, target], colour } in &graph.edges {
        builder.line = line;
        let node = |id: Option<&str>| {
            let id = id.ok_or_else(|| Error::input("an edge needs a `source` and a `target`"))?;
            let unknown = || Error::input(format!("no node has the id `{}`", abridged(id)));
            ids.find(id).map(|node| node as u32).ok_or_else(unknown)
        };
        builder.coloured_link(
            [node(source)?, node(target)?],
            graph.is_directed,
            &unescaped(colour),
        )?;
    }
    if (1..ids.count()).contains(&labels.count()) {
        builder.line = graph.nodes[0].line;
        builder.note("the nodes go by their ids, as not each has a label of its own");
    }
    builder.names = if labels.count() == ids.count() { labels } else { ids };
    Ok(())
}

#[derive(Default)]
struct Graph<'a> {
    is_directed: bool,
    nodes: Vec<Item<'a>>,
    edges: Vec<Item<'a>>,
}

/// A node's id and label, or an edge's source and target.
struct Item<'a> {
    line: usize,
    values: [Option<&'a str>; 2],
    colour: &'a str,
}

fn parse<'a>(lexer: &mut Lexer<'a>, builder: &Builder) -> Result<Graph<'a>> {
    let mut graph = None::<Graph>;
    // The keys of the open lists.
    let mut path = Vec::<&str>::new();
    loop {
        builder.budget.spend(64)?;
        let Some((key, value)) = lexer.entry()? else {
            match (lexer.eat(']'), path.pop()) {
                (true, Some(_)) => continue,
                (true, None) => return Err(Error::input("a `]` closes nothing")),
                (false, Some(_)) => return Err(Error::input("a `[` is not closed")),
                (false, None) => return graph.ok_or_else(|| Error::input("expected `graph [`")),
            }
        };
        let has_graph = graph.is_some();
        let in_graph = path.first().is_some_and(|key| is(key, "graph"));
        match (&path[..], value, graph.as_mut().filter(|_| in_graph)) {
            ([], None, _) if is(key, "graph") && has_graph => {
                return Err(Error::input("a second graph; a file must hold just one"));
            }
            ([], None, _) if is(key, "graph") => graph = Some(Graph::default()),
            ([_], Some(value), Some(graph)) if is(key, "directed") => {
                graph.is_directed = value != "0" && !is(value, "false");
            }
            ([_], None, Some(graph)) if is(key, "node") || is(key, "edge") => {
                let items = if is(key, "node") { &mut graph.nodes } else { &mut graph.edges };
                builder.budget.grow(items, 1)?;
                items.push(Item { line: lexer.line, values: [None; 2], colour: "" });
            }
            ([_, list], Some(value), Some(graph)) => graph.set(list, key, value),
            _ => {}
        }
        path.extend(value.is_none().then_some(key));
    }
}

impl<'a> Graph<'a> {
    /// Takes a value of the node or edge that is open.
    fn set(&mut self, list: &str, key: &str, value: &'a str) {
        let (item, keys) = match list {
            _ if is(list, "node") => (self.nodes.last_mut(), ["id", "label"]),
            _ if is(list, "edge") => (self.edges.last_mut(), ["source", "target"]),
            _ => return,
        };
        let Some(Item { values, colour, .. }) = item else { return };
        if let Some(at) = keys.iter().position(|known| is(key, known)) {
            values[at] = Some(value);
        } else if is(list, "node") && is(key, "name") {
            // igraph writes `name` for `label`.
            values[1].get_or_insert(value);
        } else if colour::is_title(key) {
            *colour = value;
        }
    }
}

fn is(key: &str, known: &str) -> bool {
    key.eq_ignore_ascii_case(known)
}

/// A string on one line, with characters for its numeric and XML entities.
fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains(['&', '\n']) {
        return text.into();
    }
    let character = |entity: &str| match entity {
        "amp" => Some('&'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "lt" => Some('<'),
        "gt" => Some('>'),
        _ => char::from_u32(match entity.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => entity.strip_prefix('#')?.parse().ok()?,
        }),
    };
    let mut parts = text.split('&');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let decoded = part.split_once(';').and_then(|(name, rest)| Some((character(name)?, rest)));
        let (first, rest) = decoded.unwrap_or(('&', part));
        result.push(first);
        result.push_str(rest);
    }
    result.replace(char::is_control, " ").into()
}

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lexer<'a> {
    /// A key with its value, or with none if it opens a list. `None` at a `]` or the end.
    fn entry(&mut self) -> Result<Option<(&'a str, Option<&'a str>)>> {
        self.skip_blanks();
        if self.rest.is_empty() || self.rest.starts_with(']') {
            return Ok(None);
        }
        if !self.rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            let found = abridged(self.rest.lines().next().unwrap_or_default());
            return Err(Error::input(format!("expected a GML key, found `{found}`")));
        }
        let key = self.word();
        if self.eat('[') {
            return Ok(Some((key, None)));
        }
        if self.eat('"') {
            let end = self.rest.find('"').ok_or_else(|| Error::input("a `\"` is not closed"))?;
            return Ok(Some((key, Some(&self.take(end + 1)[..end]))));
        }
        match self.word() {
            "" => Err(Error::input(format!("`{}` has no value", abridged(key)))),
            value => Ok(Some((key, Some(value)))),
        }
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"'));
        self.take(end.unwrap_or(self.rest.len()))
    }

    fn eat(&mut self, mark: char) -> bool {
        self.skip_blanks();
        !self.take(usize::from(self.rest.starts_with(mark))).is_empty()
    }

    fn skip_blanks(&mut self) {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if !self.rest.starts_with('#') {
                return;
            }
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }
}
