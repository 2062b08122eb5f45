//! Games on boards and graphs, whose values must be searched for or tabulated whole.

pub mod chomp;
pub mod cram;
pub mod drawing;
pub mod grid;
pub mod node_kayles;
pub mod set;
pub mod tiling;

use grundy_core::{
    Arg, Basis, Budget, Component, Flow, Game, Moves, Nat, Nature, Result, Ruleset, Search,
    Tameness,
};
use grundy_input::parse_number;
use itertools::Itertools;

const SEARCH: Basis = Basis::computed("pruned search");

/// A board is one component, however it falls apart.
fn nature() -> Nature {
    let mut nature = Nature::whole(Tameness::Unknown);
    nature.prunes = true;
    nature
}

/// A game whose positions are sets of numbered cells.
trait Cells: Game<Position: Send + Sync> + Send + Sync {
    /// The components of a position, each in its canonical form.
    fn components(&self, cells: &[usize]) -> Vec<Self::Position>;
}

/// The search of such a game, whatever the size of its sets.
trait Searcher: Send {
    fn value(&mut self, cells: &[usize], budget: &Budget) -> Result<Nat>;
    fn has_value(&mut self, cells: &[usize], value: &Nat, budget: &Budget) -> Result<bool>;
}

impl<G: Cells> Searcher for Search<G> {
    fn value(&mut self, cells: &[usize], budget: &Budget) -> Result<Nat> {
        Search::value(self, &self.game().components(cells), budget).map(Nat::from)
    }

    fn has_value(&mut self, cells: &[usize], value: &Nat, budget: &Budget) -> Result<bool> {
        // Each move takes a cell, and a value is at most the length of play.
        match u32::try_from(value).ok().filter(|&value| value as usize <= cells.len()) {
            Some(value) => Search::has_value(self, &self.game().components(cells), value, budget),
            None => Ok(false),
        }
    }
}

/// The [`Searcher`] of the game `$game::<N>::new(...)`, for the least N whose sets have so many bits.
macro_rules! searcher {
    ($bits:expr, $game:ident, $($arg:expr),*) => {{
        use grundy_core::{Error, Search};
        let made: Result<Box<dyn $crate::boards::Searcher>> = match $bits {
            ..=64 => Ok(Box::new(Search::new($game::<1>::new($($arg),*)))),
            65..=128 => Ok(Box::new(Search::new($game::<2>::new($($arg),*)))),
            129..=$crate::boards::MOST_CELLS => Ok(Box::new(Search::new($game::<16>::new($($arg),*)))),
            _ => Err(Error::too_large($crate::boards::TOO_MANY)),
        };
        made
    }};
}
use searcher;

pub const MOST_CELLS: usize = 1024;
const TOO_MANY: &str = "a search holds 500 to 1000 cells or nodes, so it ruled out no value";

/// [`Ruleset::moves_to`] by asking of each result only whether it has one of the values.
fn search_moves_to(
    rules: &impl Ruleset,
    from: &Component,
    values: &[Nat],
    moves: &mut Moves,
) -> Flow {
    let budget = moves.budget();
    let keep = |to: &[Component]| {
        let answers = values.iter().map(|value| rules.has_value(&to[0], value, budget));
        answers.process_results(|answers| answers.flatten().any(|(has, _)| has))
    };
    moves.filter(|moves| rules.moves(from, moves), keep)
}

/// Whether a word is meant as a size such as `4x5`.
fn is_size(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['x', 'X', '×'])
}

/// The component of a `form` whose two numbers a size spells.
fn read_size(form: usize, word: &str) -> Result<Component> {
    let (rows, columns) = word.split_once(['x', 'X', '×']).unwrap_or_default();
    Ok(Component::new(form, [parse_number(rows)?, parse_number(columns)?].map(Arg::Number)))
}

/// A board as lines of text with numbered rows and columns, unless it is too large to read.
pub fn draw([rows, columns]: [usize; 2], cell: impl Fn(usize, usize) -> char) -> Option<String> {
    let heading = || format!("   {}", (1..=columns).map(|column| column % 10).format(" "));
    let line = |row| format!("{:>2} {}", row + 1, (0..columns).map(|c| cell(row, c)).format(" "));
    let lines = || std::iter::once(heading()).chain((0..rows).map(line));
    (rows <= 40 && columns <= 40).then(|| lines().map(|line| line.trim_end().to_owned()).join("\n"))
}
