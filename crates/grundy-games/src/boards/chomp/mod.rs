//! Chomp: bite off a square of a chocolate bar, with all those below it and to its right.

mod table;

use std::cell::RefCell;

use grundy_core::{
    ArgType, Basis, Budget, Component, Error, Flow, Form, Known, Move, Moves, Nat, Nature,
    Notation, Result, Ruleset, SearchSize, Site,
};
use grundy_partizan::AnyGame;
use itertools::Itertools;

use super::{draw, is_size, read_size};
use crate::{Entry, list};
use table::BarTable;

const RECTANGLE: usize = 1;
const MOST_SQUARES: usize = 1 << 20;

pub const CHOMP: Entry = Entry {
    name: "chomp",
    parameter: None,
    component: "4x5, or a list of row lengths",
    rules: "Bite off a square of the bar, with all those below it and to its right. The top left \
            square is poisoned, and whoever is left with only that loses.",
    theory: "The first player wins every rectangle but 1x1, by strategy stealing (Gale). Values and \
             bites come from a table of all smaller bars.",
    example: "chomp 4x5",
    build: |_| Ok(AnyGame::impartial(Chomp::default())),
};

#[derive(Default)]
struct Chomp(RefCell<Option<BarTable>>);

fn squares(bar: &Component) -> Nat {
    if bar.form() == RECTANGLE { bar.numbers().product() } else { bar.numbers().sum() }
}

/// The lengths of the rows that have squares.
fn rows(bar: &Component) -> Result<Vec<usize>> {
    let squares = squares(bar);
    let small = |number: &Nat| usize::try_from(number).unwrap_or_default();
    match bar.form() {
        _ if squares > MOST_SQUARES.into() => {
            Err(Error::too_large("a bar has at most 2^20 squares"))
        }
        _ if squares.is_zero() => Ok(Vec::new()),
        RECTANGLE => Ok(vec![small(bar.number(1)); small(bar.number(0))]),
        _ => Ok(bar.numbers().map(small).filter(|&length| length > 0).collect()),
    }
}

/// Whether it is a rectangle of more than the poisoned square.
fn is_stolen(bar: &Component) -> bool {
    let is_rectangle =
        bar.form() == RECTANGLE || bar.numbers().filter(|n| !n.is_zero()).all_equal();
    is_rectangle && squares(bar) > Nat::ONE
}

impl Chomp {
    fn look_up(&self, bar: &Component, budget: &Budget) -> Result<u32> {
        let (rows, mut table) = (rows(bar)?, self.0.borrow_mut());
        if let Some(value) = table.as_ref().and_then(|table| table.value(&rows)) {
            return Ok(value);
        }
        *table = None;
        if rows.is_empty() {
            return Ok(0);
        }
        Ok(table.insert(BarTable::new(&rows, budget)?).value(&rows).unwrap_or_default())
    }
}

impl Ruleset for Chomp {
    fn forms(&self) -> Vec<Form> {
        vec![
            Form::new("bar", [("rows", ArgType::List)]),
            Form::numbers("rectangle", &["rows", "columns"]),
        ]
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let rows = rows(from)?;
        let squares =
            rows.iter().enumerate().flat_map(|(row, &length)| (0..length).map(move |c| (row, c)));
        squares.skip(1).try_for_each(|(row, column)| {
            let lower =
                rows[row..].iter().map(|&length| length.min(column)).filter(|&length| length > 0);
            let after = list::of(0, rows[..row].iter().copied().chain(lower).map(Nat::from));
            moves.push(&[("row", (row + 1).into()), ("column", (column + 1).into())], &[after])
        })
    }

    fn nature(&self) -> Nature {
        super::nature()
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }

    fn pieces(&self, whole: &Component, _: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        if whole.form() == RECTANGLE || whole.numbers().is_sorted_by(|above, below| above >= below)
        {
            return Ok(None);
        }
        Err(Error::input("no row may be longer than the one above; write a rectangle as 4x5"))
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        SearchSize { positions: piece.numbers().sum(), moves: Nat::ZERO }
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        format!("bite at row {}, column {}{}", made.with[0].1, made.with[1].1, list::place(site))
    }

    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        let (before, after) =
            (rows(piece).ok()?, rows(made.map_or(piece, |made| &made.to[0])).ok()?);
        draw([before.len(), *before.first()?], |row, column| match column {
            0 if row == 0 => 'P',
            _ if after.get(row).is_some_and(|&length| column < length) => '.',
            _ if column < before[row] => 'O',
            _ => ' ',
        })
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let value = self.look_up(piece, budget).map_err(|error| match error.is_over_budget() {
            true if is_stolen(piece) => {
                error.and("the value 0 was ruled out, by strategy stealing")
            }
            true => error.and("no value was ruled out"),
            false => error,
        })?;
        Basis::computed("a table of all smaller bars").gives(value.into())
    }

    fn has_value(&self, piece: &Component, value: &Nat, _: &Budget) -> Result<Known<bool>> {
        Ok((value.is_zero() && is_stolen(piece))
            .then_some((false, Basis::theorem("strategy stealing"))))
    }
}

impl Notation for Chomp {
    fn has_word(&self, word: &str) -> bool {
        is_size(word)
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        words.iter().map(|word| read_size(RECTANGLE, word)).collect()
    }

    fn write(&self, component: &Component) -> Option<String> {
        (component.form() == RECTANGLE).then(|| component.numbers().join("x"))
    }
}
