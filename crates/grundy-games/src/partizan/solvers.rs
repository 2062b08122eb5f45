//! The solvers of games whose positions are sets of cells, whatever the size of those sets.

use std::cell::{RefCell, RefMut};
use std::collections::HashMap;

use grundy_core::{Basis, Budget, Error, Known, Result, Side};
use grundy_partizan::{Game, Part, Solver, Value};
use itertools::Itertools;

use crate::boards::MOST_CELLS;
use crate::boards::grid::Numbering;
use crate::boards::set::Set;

pub const FORMS: Basis = Basis::computed("canonical forms");
const SEARCH: Basis = Basis::computed("search for the winner");
pub const TOO_MANY: &str = "a search holds 1024 nodes or edges, or a board of 500 to 1000 cells";

/// A position as the numbers of its cells of each kind.
pub struct Layers {
    cells: Vec<Vec<usize>>,
    /// Whether a board's rows have become columns.
    pub is_transposed: bool,
}

impl Layers {
    pub fn new(cells: impl Into<Vec<Vec<usize>>>) -> Self {
        Self { cells: cells.into(), is_transposed: false }
    }

    pub fn sets<const N: usize, const K: usize>(&self) -> [Set<N>; K] {
        std::array::from_fn(|kind| self.cells[kind].iter().copied().collect())
    }
}

/// Some positions, with the width of their grid and the bits that a set of them takes.
pub struct Layout {
    pub width: usize,
    pub bits: usize,
    pub pieces: Vec<Layers>,
}

impl Layout {
    pub fn of_sets(bits: usize, pieces: Vec<Layers>) -> Self {
        Self { width: 0, bits, pieces }
    }

    /// Boards on one grid. Each is its sides and its cells, of which only some `kinds` matter.
    pub fn of_boards<T: PartialEq>(boards: &[([usize; 2], Vec<T>)], kinds: &[T]) -> Self {
        let width = boards.iter().map(|board| Numbering::new(board.0).width).max().unwrap_or(0);
        let mut layout = Self { width, bits: 0, pieces: Vec::new() };
        for (sides @ [_, columns], cells) in boards {
            let numbering = Numbering::at_least(width, *sides);
            let number = |at| numbering.cell(at / columns, at % columns);
            let layer = |kind| cells.iter().positions(|cell| cell == kind).map(number).collect();
            let cells = kinds.iter().map(layer).collect();
            layout.pieces.push(Layers { cells, is_transposed: numbering.is_transposed });
            layout.bits = layout.bits.max(numbering.bits);
        }
        layout
    }
}

/// A game on sets of cells.
pub trait OnSets: Game<Position: Send> + Send {
    /// The independent parts of a position.
    fn parts(&self, layers: &Layers) -> Vec<Part<Self::Position>>;
}

pub trait AnySolver: Send {
    fn value(&mut self, sum: &[Layers], budget: &Budget) -> Result<Value>;
    fn wins(&mut self, sum: &[Layers], rest: &Value, mover: Side, budget: &Budget) -> Result<bool>;
}

fn parts<G: OnSets>(game: &G, sum: &[Layers]) -> Vec<Part<G::Position>> {
    sum.iter().flat_map(|layers| game.parts(layers)).collect()
}

impl<G: OnSets> AnySolver for Solver<G> {
    fn value(&mut self, sum: &[Layers], budget: &Budget) -> Result<Value> {
        Solver::value(self, &parts(self.game(), sum), budget)
    }

    fn wins(&mut self, sum: &[Layers], rest: &Value, mover: Side, budget: &Budget) -> Result<bool> {
        Solver::wins(self, &parts(self.game(), sum), rest, mover, budget)
    }
}

/// The solver of `$game::<N>::new(...)`, for the first N whose sets hold a layout, or else for the
/// largest sets. Each N adds seconds to the build.
macro_rules! solver {
    ($layout:expr, $game:ident<$words:literal $(, $more:literal)*> $(, $arg:expr)*) => {
        match $layout.bits <= 64 * $words {
            true => Box::new(grundy_partizan::Solver::new($game::<$words>::new($($arg),*))),
            false => solver!($layout, $game<$($more),*> $(, $arg)*),
        }
    };
    ($layout:expr, $game:ident<> $(, $arg:expr)*) => {
        Box::new(grundy_partizan::Solver::new($game::<16>::new($($arg),*)))
    };
}
pub(super) use solver;

/// One solver for each width and size of set that has been asked about.
#[derive(Default)]
pub struct Solvers(RefCell<HashMap<[usize; 2], Box<dyn AnySolver>>>);

impl Solvers {
    pub fn sum(
        &self,
        layout: Layout,
        make: impl FnOnce(&Layout) -> Box<dyn AnySolver>,
    ) -> Result<Sum<'_>> {
        if layout.bits > MOST_CELLS {
            return Err(Error::too_large(TOO_MANY));
        }
        let kind = [layout.width, layout.bits.div_ceil(64).min(3)];
        let solver = RefMut::map(self.0.borrow_mut(), |all| {
            all.entry(kind).or_insert_with(|| make(&layout))
        });
        Ok(Sum { solver, pieces: layout.pieces })
    }
}

/// Some positions, with their solver.
pub struct Sum<'a> {
    solver: RefMut<'a, Box<dyn AnySolver>>,
    pieces: Vec<Layers>,
}

impl Sum<'_> {
    pub fn value(mut self, budget: &Budget) -> Result<Value> {
        self.solver.value(&self.pieces, budget)
    }

    pub fn wins(mut self, rest: &Value, mover: Side, budget: &Budget) -> Result<Known<bool>> {
        SEARCH.gives(self.solver.wins(&self.pieces, rest, mover, budget)?)
    }
}

/// The methods of `Partizan` for a game that never splits, and whose method `sum` gives a [`Sum`].
macro_rules! by_search {
    () => {
        fn nature(&self) -> grundy_core::Nature {
            grundy_core::Nature::whole(grundy_core::Tameness::Unknown)
        }

        fn value(
            &self,
            piece: &Component,
            budget: &grundy_core::Budget,
        ) -> Result<grundy_core::Known<grundy_partizan::Value>> {
            $crate::partizan::solvers::FORMS
                .gives(self.sum(std::slice::from_ref(piece))?.value(budget)?)
        }

        fn searches(&self) -> bool {
            true
        }

        fn wins(
            &self,
            pieces: &[Component],
            rest: &grundy_partizan::Value,
            mover: Side,
            budget: &grundy_core::Budget,
        ) -> Result<grundy_core::Known<bool>> {
            self.sum(pieces)?.wins(rest, mover, budget)
        }
    };
}
pub(super) use by_search;
