//! Domineering: Left puts a domino down the board, and Right across it.

mod bits;
mod counting;

use grundy_core::{Component, Flow, Form, Move, Moves, Notation, Result, Side, Site};
use grundy_partizan::{AnyGame, Partizan};
use itertools::Itertools;

use super::solvers::{Layout, Solvers, Sum, TOO_MANY, by_search, solver};
use crate::boards::tiling::Tiling;
use crate::{Entry, Parameter};
use bits::Dominoes;

pub const DOMINEERING: Entry = Entry {
    name: "domineering",
    parameter: Parameter::named("FILE", Some("")),
    component: "4x5 or ..x/...; none with a FILE",
    rules: "Left puts a vertical domino on two free cells, and Right a horizontal one. A FILE draws \
            the board, with . for a free cell and x or # for another.",
    theory: "A board is the sum of its regions. Values are searched for, and the winner alone is \
             found on far larger boards.",
    example: "domineering 3x4",
    build: |setup| {
        let tiling = Tiling::new(setup, TOO_MANY)?;
        Ok(AnyGame::partizan(Domineering { tiling, solvers: Solvers::default() }))
    },
};

struct Domineering {
    tiling: Tiling,
    solvers: Solvers,
}

impl Domineering {
    fn sum(&self, pieces: &[Component]) -> Result<Sum<'_>> {
        let boards = pieces.iter().map(|piece| self.tiling.board(piece));
        let boards: Vec<_> = boards.map_ok(|board| (board.sides(), board.is_free)).try_collect()?;
        self.solvers
            .sum(Layout::of_boards(&boards, &[true]), |it| solver!(it, Dominoes<1, 2>, it.width))
    }
}

impl Partizan for Domineering {
    by_search!();

    fn forms(&self) -> Vec<Form> {
        self.tiling.forms()
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        self.tiling.moves(from, &[["down", "across"][side as usize]], moves)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(&self.tiling)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        self.tiling.describe(site, made)
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        self.tiling.draw(piece, made)
    }
}
