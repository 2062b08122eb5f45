//! The syntax tree. Names are still text, and nothing has a type.

use grundy_core::{Int, Side, Winner};

use crate::ir::{self, Op};
use crate::source::Span;

/// How deep expressions, clauses and types may nest. It bounds the recursion of every later stage.
pub const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub enum Item<'a> {
    Play(Name<'a>),
    Param(Name<'a>, Node<'a>),
    Def(Head<'a>, Node<'a>),
    Game(Head<'a>, Vec<Line<'a>>),
    Start(Head<'a>, Node<'a>),
    Given(Name<'a>, Node<'a>),
}

/// A name with its arguments, each with whether it is marked `list`.
pub struct Head<'a> {
    pub name: Name<'a>,
    pub args: Vec<(Name<'a>, bool)>,
}

pub enum Line<'a> {
    Let(Name<'a>, Node<'a>),
    Given(Node<'a>),
    /// `wins if`, `loses if` or `draw if`.
    Ends(Span, Winner, Node<'a>),
    /// `ends with`
    Scores(Span, Node<'a>),
    Move(Box<Move<'a>>),
}

pub struct Move<'a> {
    pub span: Span,
    pub side: Option<Side>,
    pub result: Node<'a>,
    pub clauses: Vec<Clause<'a>>,
    pub gain: Option<Node<'a>>,
    pub again: Option<Node<'a>>,
}

pub type Clause<'a> = ir::Clause<Name<'a>, Node<'a>>;

pub struct Node<'a> {
    pub syntax: Syntax<'a>,
    pub span: Span,
    pub height: usize,
}

pub enum Syntax<'a> {
    Number(Int),
    Bool(bool),
    Char(char),
    Text(Vec<char>),
    Name(&'a str),
    Apply(Op, Vec<Node<'a>>),
    And(Box<[Node<'a>; 2]>),
    Or(Box<[Node<'a>; 2]>),
    /// Operands, and the comparisons between them.
    Chain(Vec<Node<'a>>, Vec<Op>),
    If(Box<[Node<'a>; 3]>),
    Call(Name<'a>, Vec<Node<'a>>),
    /// In brackets, or `bare` as a call's argument.
    Generator {
        item: Box<Node<'a>>,
        clauses: Vec<Clause<'a>>,
        bare: bool,
    },
}

impl Syntax<'_> {
    /// One more than the highest part, where each clause and each link of a chain is a level.
    pub fn height(&self) -> usize {
        let over = |parts: &[Node]| 1 + parts.iter().map(|part| part.height).max().unwrap_or(0);
        match self {
            Self::Apply(_, parts) | Self::Call(_, parts) => over(parts),
            Self::And(parts) | Self::Or(parts) => over(&**parts),
            Self::If(parts) => over(&**parts),
            Self::Chain(parts, links) => over(parts) + 2 * (links.len() - 1),
            Self::Generator { item, clauses, .. } => height_under(clauses, item),
            _ => 0,
        }
    }
}

pub fn height_under(clauses: &[Clause], item: &Node) -> usize {
    clauses.len() + clauses.iter().map(|clause| clause.expr().height).fold(item.height, usize::max)
}
