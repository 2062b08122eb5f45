//! What a template for a judge's input says to read. It is followed to read such input, to write it,
//! and to write a program that reads it.
#![expect(missing_docs, reason = "the names say it")]

use std::collections::BTreeSet;

/// One round of a template, or one case of a `{...}`.
pub struct Case {
    pub items: Vec<Item>,
    /// Whether it has a position. If not, it has cases that do.
    pub is_answered: bool,
}

pub enum Item {
    /// One value, with the variable that keeps it for later counts.
    Value(Place, Spelling, Option<usize>),
    /// The count of the next `[...]` or `{...}` that has none, where a judge gives it early.
    EarlyCount,
    /// That many whole components.
    Components(Count),
    /// The items that many times, which makes a list in each of the places.
    Repeat(Count, Vec<Item>, Vec<Place>),
    Cases(Count, Case),
    Graph(Graph),
    /// The component of a form with no arguments, which takes no input.
    Implied,
}

/// Where a value goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Argument(usize),
    Parameter(usize),
    /// A token on a graph that the input gives, perhaps after it.
    Token,
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// A number, or an argument as a position has it.
    Bare,
    String,
    Character,
}

pub enum Count {
    /// The next number.
    Read,
    Given(Sum),
    /// As many as stand before this word.
    Until(String),
}

/// A sum of terms, each a constant times some variables.
pub struct Sum {
    pub text: String,
    pub terms: Vec<(i64, Vec<usize>)>,
}

pub struct Graph {
    /// The parameter that gets its adjacency lists, unless the game is played on it.
    pub parameter: Option<usize>,
    pub shape: Shape,
    /// The number of the first node, and how many there are.
    pub first: u32,
    pub nodes: Sum,
    /// How many numbers follow each link, such as its weight.
    pub skipped: usize,
}

pub enum Shape {
    /// Edges, which lead away from the root.
    Tree {
        root: Option<Sum>,
    },
    /// Each node's parent. With no mark for the root's, the root is first and is left out.
    Parents {
        mark: Option<Sum>,
    },
    Edges(Sum),
    Arcs(Sum),
    Lists,
    Matrix,
}

impl Case {
    /// Its items and all that they hold, cases included.
    pub fn walk(&self) -> impl Iterator<Item = &Item> {
        let mut waiting: Vec<_> = self.items.iter().collect();
        std::iter::from_fn(move || {
            let item = waiting.pop()?;
            if let Item::Repeat(_, items, _) | Item::Cases(_, Self { items, .. }) = item {
                waiting.extend(items);
            }
            Some(item)
        })
    }

    /// The parameters that are read, each once and in order.
    pub fn parameters(&self) -> Vec<usize> {
        let read = |item: &Item| match item {
            Item::Value(Place::Parameter(index), ..) => Some(*index),
            _ => None,
        };
        self.walk().filter_map(read).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// How many components each position has, or `None` if the input says.
    pub fn components(&self) -> Option<usize> {
        let mut answered = self.items.iter().find_map(|item| match item {
            Item::Cases(_, case) => Some(case.components()),
            _ => None,
        });
        *answered.get_or_insert_with(|| components(&self.items))
    }
}

/// How often some items read the first argument.
fn components(items: &[Item]) -> Option<usize> {
    let fixed = |count: &Count| match count {
        Count::Given(Sum { terms, .. }) if terms.iter().all(|term| term.1.is_empty()) => {
            terms.iter().try_fold(0i64, |sum, term| sum.checked_add(term.0))?.try_into().ok()
        }
        _ => None,
    };
    let own = |item: &Item| match item {
        Item::Value(Place::Argument(0), ..) => Some(1),
        Item::Implied => Some(1),
        Item::Components(count) => fixed(count),
        Item::Repeat(_, _, lists) if lists.contains(&Place::Argument(0)) => Some(1),
        Item::Repeat(count, items, _) => match components(items)? {
            0 => Some(0),
            each => fixed(count).and_then(|count: usize| count.checked_mul(each)),
        },
        _ => Some(0),
    };
    items.iter().map(own).sum()
}

impl Item {
    /// It, and whatever its square brackets hold.
    pub fn any(&self, holds: &mut impl FnMut(&Self) -> bool) -> bool {
        holds(self)
            || matches!(self, Self::Repeat(_, items, _) if items.iter().any(|it| it.any(holds)))
    }

    pub fn is_own_graph(&self) -> bool {
        matches!(self, Self::Graph(Graph { parameter: None, .. }))
    }

    /// Whether what it reads first is text, in which no mark has a meaning.
    pub fn starts_with_text(&self) -> bool {
        match self {
            Self::Value(_, spelling, _) => *spelling != Spelling::Bare,
            Self::Repeat(Count::Read, ..) | Self::Cases(Count::Read, _) => false,
            Self::Repeat(_, items, _) | Self::Cases(_, Case { items, .. }) => {
                items[0].starts_with_text()
            }
            _ => false,
        }
    }

    /// Whether it reads some argument, or whole components.
    pub fn reads_position(&self) -> bool {
        self.any(&mut |it| matches!(it, Self::Components(_) | Self::Value(Place::Argument(_), ..)))
    }

    /// Whether it reads something, whatever the variables are.
    pub fn surely_reads(&self) -> bool {
        match self {
            Self::Components(count) | Self::Repeat(count, ..) | Self::Cases(count, _) => {
                matches!(count, Count::Read)
            }
            Self::Value(..) | Self::EarlyCount => true,
            Self::Graph(_) | Self::Implied => false,
        }
    }
}
