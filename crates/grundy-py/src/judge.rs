//! The questions about a judge's problem.

use std::path::PathBuf;

use grundy::{Approach, Judge, Layout, Result, Sampling, ToReport};
use pyo3::prelude::*;

use crate::convert::{Record, dict};
use crate::game::Game;
use crate::work::Settings;

/// A layout, what to show, and the words.
#[derive(FromPyObject)]
pub struct Statement(String, Vec<String>, [String; 3]);

/// The files, the cases, the copies and the seed.
#[derive(FromPyObject)]
pub struct Sizes(Option<usize>, Option<usize>, Option<usize>, u64);

pub fn layout(text: String) -> Layout {
    match &*text {
        "lines" => Layout::Lines,
        "counted" => Layout::Counted,
        "cases" => Layout::Cases,
        _ => Layout::Template(text),
    }
}

impl Statement {
    fn judge(self) -> Result<Judge> {
        let mut judge = Judge::new(layout(self.0));
        (judge.show, judge.words) =
            (self.1.iter().map(|it| it.parse()).collect::<Result<_>>()?, self.2);
        Ok(judge)
    }
}

impl Sizes {
    fn sampling(self) -> Sampling {
        let mut sampling = Sampling::default();
        Self(sampling.files, sampling.cases, sampling.copies, sampling.seed) = self;
        sampling
    }
}

#[pyfunction]
pub fn emit(
    py: Python<'_>,
    game: Game,
    statement: Statement,
    language: String,
    table: bool,
    settings: Settings,
) -> Record<'_> {
    let approach = if table { Approach::Table } else { Approach::Best };
    let emitted = settings.run(py, move |work| {
        game.session(work).emit(game.source(), &statement.judge()?, language.parse()?, approach)
    })?;
    dict(py, &emitted.report())
}

#[pyfunction]
pub fn tests(
    py: Python<'_>,
    game: Game,
    ranges: Vec<String>,
    statement: Statement,
    sizes: Sizes,
    out: Option<PathBuf>,
    settings: Settings,
) -> Record<'_> {
    let tests = settings.run(py, move |work| {
        let tests = game.session(work).tests(
            game.source(),
            &ranges,
            &statement.judge()?,
            &sizes.sampling(),
        )?;
        out.iter().try_for_each(|folder| tests.save(folder)).map(|()| tests)
    })?;
    dict(py, &tests.report())
}

/// The `program` gives whether it ended well, and what it printed or else how it failed.
#[pyfunction]
pub fn stress(
    py: Python<'_>,
    game: Game,
    ranges: Vec<String>,
    statement: Statement,
    sizes: Sizes,
    program: Py<PyAny>,
    settings: Settings,
) -> Record<'_> {
    let check = settings.run(py, move |work| {
        let mut run = |input: &str| {
            let ran =
                Python::attach(|py| program.call1(py, (input,))?.extract::<(bool, String)>(py));
            ran.map(|(is_well, text)| if is_well { Ok(text) } else { Err(text) })
                .map_err(|raised| work.raised.keep(raised))
        };
        game.session(work).stress(
            game.source(),
            &ranges,
            (&statement.judge()?, &sizes.sampling()),
            &mut run,
        )
    })?;
    dict(py, &check.report())
}
