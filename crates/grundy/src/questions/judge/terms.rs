//! What a problem is asked in.

use grundy_core::{Arg, Component};

use crate::{Layout, Show};

/// What a judge gives a program, and what it wants back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judge {
    /// How the input is laid out.
    pub layout: Layout,
    /// What is written for each case; with nothing, the score of a game for points and else the winner.
    pub show: Vec<Show>,
    /// The words for the first player, for the second and for a draw.
    pub words: [String; 3],
}

impl Judge {
    /// One that wants `first` or `second`, or a score.
    pub fn new(layout: Layout) -> Self {
        Self { layout, show: Vec::new(), words: ["first", "second", "draw"].map(Into::into) }
    }
}

/// How many cases are made, and from which seed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sampling {
    /// How many test files; by default 10, or 40 if each has one case.
    pub files: Option<usize>,
    /// The most cases in a test file; by default 100 if the layout counts them, and else 1. In a
    /// stress test, how many are drawn; by default none, and all of the ranges are tried.
    pub cases: Option<usize>,
    /// The most components from a lone range, where the layout counts them; by default 10.
    pub copies: Option<usize>,
    /// The same seed gives the same cases.
    pub seed: u64,
}

/// One case.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Example {
    /// A value for each parameter that is read.
    pub parameters: Vec<Arg>,
    pub sum: Vec<Component>,
}

impl Example {
    pub fn numbers(&self) -> usize {
        let own = |arg: &Arg| if let Arg::List(entries) = arg { entries.len() } else { 1 };
        self.parameters.iter().chain(self.sum.iter().flat_map(Component::args)).map(own).sum()
    }
}
