//! From a template's words to its items.

use grundy_core::{Error, Form, Result, abridged};
use grundy_input::did_you_mean;
use itertools::Itertools;

use super::check::check;
use super::names::Names;
use super::words::{has_own_graph, is_mark};
use crate::Rules;
use grundy_input::template::{Case, Count, Graph, Item, Place, Shape, Spelling, Sum};

const MAX_DEPTH: usize = 200;
const SHAPES: [&str; 6] = ["tree", "parents", "edges", "arcs", "lists", "matrix"];

/// A round of a template that may read these `parameters`, and how many variables it has.
pub fn parse(words: &[String], rules: &Rules, parameters: &[String]) -> Result<(Case, usize)> {
    let (form, has_own_graph) = (&rules.forms[0], has_own_graph(words));
    let names = Names::new(rules, parameters, has_own_graph);
    let mut parser = Parser { words, form, has_own_graph, names, depth: 0, brackets: 0 };
    let mut round = Case { items: parser.items(None)?, is_answered: false };
    let variables = parser.names.finish()?;
    check(&mut round, form, has_own_graph).map(|()| (round, variables))
}

struct Parser<'a> {
    words: &'a [String],
    form: &'a Form,
    has_own_graph: bool,
    names: Names<'a>,
    /// How many brackets of any kind are open, and how many square ones.
    depth: usize,
    brackets: usize,
}

impl<'a> Parser<'a> {
    /// The items up to the second of two `marks`, or else to the end.
    fn items(&mut self, marks: Option<[&str; 2]>) -> Result<Vec<Item>> {
        if self.depth > MAX_DEPTH {
            return Err(Error::input("braces nest too deep"));
        }
        let (mut items, visible) = (Vec::new(), self.names.visible.len());
        self.depth += 1;
        loop {
            items.push(match (self.next(), marks) {
                (None, None) => break,
                (None, Some([open, _])) => {
                    return Err(Error::input(format!("a `{open}` is not closed")));
                }
                (Some(word), Some([_, close])) if word == close => break,
                (Some(","), _) => continue,
                (Some(word), _) => self.item(word)?,
            });
        }
        self.depth -= 1;
        self.names.visible.truncate(visible);
        Ok(items)
    }

    fn item(&mut self, word: &'a str) -> Result<Item> {
        match word {
            "@" => Ok(Item::EarlyCount),
            "[" => self.repeat(),
            "{" if self.brackets > 0 => Err(Error::input("cases cannot stand within `[...]`")),
            "{" => {
                let (count, items) = (self.count()?, self.items(Some(["{", "}"]))?);
                Ok(Item::Cases(count, Case { items, is_answered: false }))
            }
            "\"" | "'" => {
                let name = self.name()?;
                self.expect(word)?;
                self.value(name, if word == "'" { Spelling::Character } else { Spelling::String })
            }
            "]" | "}" | ")" => Err(Error::input(format!("a `{word}` closes nothing"))),
            _ if is_mark(word) => Err(Error::input(format!("`{word}` is out of place"))),
            _ if self.skip("=") => {
                let place = self.names.place(word);
                let (Some(place @ Place::Parameter(index)), Some(_)) =
                    (place, place.and_then(|place| self.names.kind_of(place)))
                else {
                    let word = abridged(word);
                    return Err(Error::input(format!("`{word}` is no parameter of a rule file")));
                };
                self.names.check_depth(word, place, self.brackets + 2, false)?;
                let shape = self.name()?;
                self.graph(shape, Some(index))
            }
            _ if self.peek() == Some("(") => self.graph(word, None),
            _ => self.value(word, Spelling::Bare),
        }
    }

    fn value(&mut self, name: &'a str, mut spelling: Spelling) -> Result<Item> {
        let place = match self.names.place(name) {
            Some(place) => place,
            None if spelling == Spelling::Bare => Place::Nothing,
            None => return Err(self.names.unknown(name)),
        };
        let lacks_string = self.names.kind_of(place) == Some((self.brackets + 1, true));
        if spelling == Spelling::Bare && lacks_string {
            spelling = Spelling::String;
        } else if spelling != Spelling::Bare {
            self.names.check_text(name, place, spelling, self.brackets)?;
        }
        let levels = self.brackets + usize::from(spelling == Spelling::String);
        self.names.check_depth(name, place, levels, spelling == Spelling::Bare)?;
        let is_number = spelling == Spelling::Bare && !self.names.is_list_argument(place);
        Ok(Item::Value(place, spelling, is_number.then(|| self.names.declare(name))))
    }

    /// What follows a `[`.
    fn repeat(&mut self) -> Result<Item> {
        let count = self.count()?;
        let inside = self.words.split(|word| word == "]").next().unwrap_or_default();
        let mut inside =
            inside.iter().map(String::as_str).filter(|&word| word != ",").collect_vec();
        let args = self.form.args.iter().map(|(name, _)| &**name).collect_vec();
        if let Count::Given(sum) = &count {
            self.check_counted(sum, &inside)?;
        }
        // `[n]` is a count and that many of whatever the game takes.
        let is_any = inside == ["n"] && self.names.place("n").is_none();
        if is_any {
            inside = args.iter().copied().take(1).collect();
        }
        let lone = inside.iter().exactly_one().ok().and_then(|name| self.names.place(name));
        let is_whole = match lone {
            Some(place) if self.names.is_list_argument(place) => false,
            Some(Place::Argument(_)) if is_any || matches!(count, Count::Read) => true,
            _ => inside == args,
        };
        let is_counted = !matches!(count, Count::Until(_));
        if is_whole && is_counted && !self.has_own_graph {
            return self.close().map(|()| Item::Components(count));
        }
        self.brackets += 1;
        let items = match (is_any, args.first()) {
            (true, Some(first)) => self.close().and_then(|()| Ok(vec![self.item(first)?]))?,
            _ => self.items(Some(["[", "]"]))?,
        };
        self.brackets -= 1;
        if items.is_empty() {
            return Err(Error::input("a `[...]` reads nothing"));
        }
        let lists = items.iter().flat_map(|item| self.lists(item)).unique().collect();
        Ok(Item::Repeat(count, items, lists))
    }

    /// Refuses what a count that is given would silently misread, if these words are all it counts.
    fn check_counted(&self, count: &Sum, words: &[&str]) -> Result<()> {
        let mut counts = count.terms.iter().flat_map(|term| &term.1).map(|&it| self.names.name(it));
        let is_known = |name: &&str| self.names.place(name).is_some();
        if let Some(name) = counts.find(|name| words.contains(name) && is_known(name)) {
            return Err(Error::input(format!(
                "`{name}` is the game's, and cannot count itself; give the count another name"
            )));
        }
        let kind = |name| self.names.kind_of(self.names.place(name)?);
        match words {
            [name] if kind(name) == Some((self.brackets + 1, true)) => Err(Error::input(format!(
                "`{name}` is text in the rules; write '{name}' to read its characters"
            ))),
            _ => Ok(()),
        }
    }

    /// The places in which square brackets around an item make a list. A parameter gets one from
    /// all of them. An argument has one level at most, and further brackets repeat its component.
    fn lists(&self, item: &Item) -> Vec<Place> {
        match *item {
            Item::Value(place @ Place::Parameter(_), ..) => vec![place],
            Item::Value(place, Spelling::Bare | Spelling::Character, _)
                if self.names.is_list_argument(place) =>
            {
                vec![place]
            }
            Item::Graph(Graph { parameter: Some(index), .. }) => vec![Place::Parameter(index)],
            Item::Repeat(_, _, ref lists) => {
                lists.iter().copied().filter(|it| matches!(it, Place::Parameter(_))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The count that opens a bracket, if a colon follows one.
    fn count(&mut self) -> Result<Count> {
        let is_part = |word: &&String| !is_mark(word) || "+-*".contains(word.as_str());
        let length = self.words.iter().take_while(is_part).count();
        if self.words.get(length).is_none_or(|word| word != ":") {
            return Ok(Count::Read);
        }
        let count = match &self.words[..length] {
            [until, word] if until == "until" => Count::Until(word.clone()),
            [until, minus, word] if until == "until" && minus == "-" => {
                Count::Until(format!("-{word}"))
            }
            _ => Count::Given(self.sum()?),
        };
        if let Count::Until(_) = count {
            self.words = &self.words[length..];
        }
        self.expect(":").map(|()| count)
    }

    fn sum(&mut self) -> Result<Sum> {
        let (start, mut terms) = (self.words, Vec::new());
        let mut sign = if self.skip("-") { -1 } else { 1 };
        loop {
            terms.push(self.product(sign)?);
            sign = match () {
                () if self.skip("+") => 1,
                () if self.skip("-") => -1,
                () => break,
            };
        }
        Ok(Sum { text: abridged(start[..start.len() - self.words.len()].concat()), terms })
    }

    fn product(&mut self, mut constant: i64) -> Result<(i64, Vec<usize>)> {
        let mut variables = Vec::new();
        loop {
            let word = self.name()?;
            if word.bytes().all(|byte| byte.is_ascii_digit()) {
                let product = word.parse().ok().and_then(|factor| constant.checked_mul(factor));
                constant = product.ok_or_else(|| Error::input("a count is too large"))?;
            } else {
                variables.push(self.names.variable(word)?);
            }
            if !self.skip("*") {
                return Ok((constant, variables));
            }
        }
    }

    /// What follows the name of a shape.
    fn graph(&mut self, shape: &str, parameter: Option<usize>) -> Result<Item> {
        if !SHAPES.contains(&shape) {
            let (shape, hint) = (abridged(shape), did_you_mean(shape, SHAPES));
            return Err(Error::input(format!("`{shape}` is none of {}{hint}", SHAPES.join(", "))));
        }
        self.expect("(")?;
        let (first @ ("0" | "1"), dots @ (".." | "..<")) =
            (self.next().unwrap_or_default(), self.next().unwrap_or_default())
        else {
            return Err(Error::input(format!("write the nodes of `{shape}` as 1..n or 0..<n")));
        };
        let (first, mut nodes) = (u32::from(first == "1"), self.sum()?);
        nodes.terms.push((i64::from(dots == "..") - i64::from(first), Vec::new()));
        nodes.text = format!("{first}{dots}{}", nodes.text);
        let second = self.skip(",").then(|| self.sum()).transpose()?;
        let shape = match (shape, second) {
            ("tree", root) => Shape::Tree { root },
            ("parents", mark) => Shape::Parents { mark },
            ("edges", Some(count)) => Shape::Edges(count),
            ("arcs", Some(count)) => Shape::Arcs(count),
            ("lists", None) => Shape::Lists,
            ("matrix", None) => Shape::Matrix,
            (_, None) => {
                return Err(Error::input(format!("write their count, as in {shape}(1..n, m)")));
            }
            _ => return Err(Error::input(format!("`{shape}` takes only its nodes"))),
        };
        let mut skipped = 0;
        if !matches!(shape, Shape::Matrix) && self.skip(":") {
            while self.skip("_") {
                skipped += 1;
            }
        }
        self.expect(")").map(|()| Item::Graph(Graph { parameter, shape, first, nodes, skipped }))
    }

    fn peek(&self) -> Option<&'a str> {
        self.words.first().map(String::as_str)
    }

    fn next(&mut self) -> Option<&'a str> {
        self.words.split_off_first().map(String::as_str)
    }

    fn skip(&mut self, word: &str) -> bool {
        self.peek() == Some(word) && self.next().is_some()
    }

    /// Goes past the next `]`.
    fn close(&mut self) -> Result<()> {
        let found = std::iter::from_fn(|| self.next()).any(|word| word == "]");
        if found { Ok(()) } else { Err(Error::input("a `[` is not closed")) }
    }

    fn expect(&mut self, mark: &str) -> Result<()> {
        if self.skip(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn name(&mut self) -> Result<&'a str> {
        let name = self.peek().filter(|word| !is_mark(word));
        name.and_then(|_| self.next()).ok_or_else(|| self.expected("a name or a number"))
    }

    fn expected(&self, wanted: &str) -> Error {
        Error::input(match self.peek() {
            Some(word) => format!("expected {wanted}, found `{}`", abridged(word)),
            None => format!("expected {wanted}, but the template ends"),
        })
    }
}
