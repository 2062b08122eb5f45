//! Whether a template's items make whole cases, and which of those have a position.

use grundy_core::{Error, Form, Result};
use itertools::Itertools;

use grundy_input::template::{Case, Count, Item, Place};

pub(super) fn check(round: &mut Case, form: &Form, has_own_graph: bool) -> Result<()> {
    Checker { form, has_own_graph, graphs: 0, graph_repeats: false }.case(round)
}

struct Checker<'a> {
    form: &'a Form,
    has_own_graph: bool,
    /// How many of the game's own graphs have been met, and whether one is in square brackets.
    graphs: usize,
    graph_repeats: bool,
}

/// What a case reads of its position.
struct Position {
    /// How often each argument is named.
    arguments: Vec<usize>,
    is_read: bool,
    /// Whether a token stands outside all brackets that hold the graph.
    has_loose_token: bool,
}

impl Checker<'_> {
    fn case(&mut self, case: &mut Case) -> Result<()> {
        let arguments = vec![0; self.form.args.len()];
        let mut position = Position { arguments, is_read: false, has_loose_token: false };
        self.items(&mut case.items, &mut position, false)?;
        let has_cases = case.items.iter().any(|item| matches!(item, Item::Cases(..)));
        let is_implied = self.form.args.is_empty() && !self.has_own_graph;
        if is_implied && !position.is_read && !has_cases && !case.items.is_empty() {
            case.items.push(Item::Implied);
            position.is_read = true;
        }
        case.is_answered = position.is_read;
        let form = self.form;
        Err(Error::input(match (position.is_read, has_cases) {
            _ if !position.arguments.iter().all_equal() => {
                format!("a component needs each argument of {form} once")
            }
            (true, true) => "a position stands outside the `{...}` of its cases".into(),
            (false, false) => format!("no position is read; name the arguments of {form}"),
            (true, _) if self.has_own_graph && self.graphs == 0 => {
                "the graph comes after the cases that are played on it".into()
            }
            _ if position.has_loose_token && self.graph_repeats => {
                "a token stands outside the `[...]` of its graph".into()
            }
            _ => return Ok(()),
        }))
    }

    /// Each level must use each count that it reads early.
    fn items(&mut self, items: &mut [Item], position: &mut Position, on_graph: bool) -> Result<()> {
        let mut has_count = false;
        for item in items {
            if let Item::Components(count) | Item::Repeat(count, ..) | Item::Cases(count, _) = item
            {
                check_count(count)?;
                let is_read = matches!(count, Count::Read);
                if has_count && !is_read && item.any(&mut reads_count) {
                    return Err(Error::input("a `@` stands too early; give that count a name"));
                }
                has_count &= !is_read;
            }
            match item {
                Item::EarlyCount if std::mem::replace(&mut has_count, true) => {
                    return Err(Error::input("two `@` stand before one `[` or `{`"));
                }
                Item::Value(Place::Argument(index), ..) => {
                    position.arguments[*index] += 1;
                    position.is_read = true;
                }
                Item::Value(Place::Token, ..) => {
                    position.is_read = true;
                    position.has_loose_token |= !on_graph;
                }
                Item::Components(_) => position.is_read = true,
                Item::Repeat(_, items, _) => {
                    let has_graph = items.iter().any(Item::is_own_graph);
                    self.graph_repeats |= has_graph;
                    self.items(items, position, on_graph || has_graph)?;
                }
                Item::Cases(_, case) => self.case(case)?,
                Item::Graph(graph) if graph.parameter.is_none() => {
                    self.graphs += 1;
                    position.is_read |= self.form.args.is_empty();
                    if self.graphs > 1 {
                        return Err(Error::input("write one graph, in `[...]` for a sum of them"));
                    }
                }
                _ => {}
            }
        }
        if has_count { Err(Error::input("no `[` or `{` follows a `@`")) } else { Ok(()) }
    }
}

/// Whether an item would take a count that was read early for another.
fn reads_count(item: &Item) -> bool {
    use Item::{Cases, Components, EarlyCount, Repeat};
    matches!(item, EarlyCount | Cases(..) | Components(Count::Read) | Repeat(Count::Read, ..))
}

/// With no constant count of 0, every round reads something.
fn check_count(count: &Count) -> Result<()> {
    let Count::Given(sum) = count else { return Ok(()) };
    let constant = |(constant, variables): &(i64, Vec<usize>)| {
        variables.is_empty().then_some(i128::from(*constant))
    };
    match sum.terms.iter().map(constant).sum::<Option<i128>>() {
        Some(..=0) => Err(Error::input(format!("the count `{}` must be at least 1", sum.text))),
        _ => Ok(()),
    }
}
