//! Tables, and their pictures.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use grundy::{Cell, Measure, ToReport, Winner};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{Big, Record, big, dict, exception, form};
use crate::game::Game;
use crate::work::Settings;

pub fn measure(outcomes: bool) -> Measure {
    if outcomes { Measure::Outcome } else { Measure::Value }
}

/// Writes a table's positions when they are asked for, as they take far more room than its cells.
#[pyclass(frozen)]
pub struct Table(Mutex<grundy::Table>);

#[pymethods]
impl Table {
    fn positions(&self, py: Python) -> Vec<String> {
        py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).positions().collect())
    }
}

/// The cells come as 64-bit integers: a value, -1 for no finite one, or the code of an outcome's letter.
/// Larger values, and the options of infinite ones, come apart with their indexes. Partizan ones are a list.
#[pyfunction]
pub fn table(
    py: Python<'_>,
    game: Game,
    range: Vec<String>,
    outcomes: bool,
    settings: Settings,
) -> Record<'_> {
    let (table, cells, large, infinite, forms) =
        game.ask(py, settings, move |session, rules| {
            let table = session.table(rules, &range, measure(outcomes))?;
            let (mut cells, mut large, mut infinite) = (Vec::new(), Vec::new(), Vec::new());
            let mut forms = Vec::new();
            for (index, cell) in table.cells().enumerate() {
                let small = match cell {
                    Cell::Value(value) => {
                        i64::try_from(&value).inspect_err(|_| large.push((index, big(&value)))).ok()
                    }
                    Cell::Score(lead) => i64::try_from(&lead)
                        .inspect_err(|_| large.push((index, Big(lead.clone()))))
                        .ok(),
                    Cell::Outcome(Winner::First) => Some(b'N'.into()),
                    Cell::Outcome(Winner::Second) => Some(b'P'.into()),
                    Cell::Outcome(_) => Some(b'D'.into()),
                    Cell::Class(class) => Some(class.name().as_bytes()[0].into()),
                    Cell::Form(value) => {
                        forms.push(value);
                        None
                    }
                    Cell::Infinite(options) => {
                        infinite.push((index, options.iter().map(big).collect::<Vec<_>>()));
                        None
                    }
                    _ => None,
                };
                session.budget.spend(8)?;
                session.budget.grow(&mut cells, 8)?;
                cells.extend(small.unwrap_or(-1).to_ne_bytes());
            }
            Ok((table, cells, large, infinite, forms))
        })?;
    let shape: Vec<_> =
        table.spans().iter().map(|span| big(&(span.end() - span.start() + 1u8))).collect();
    let all = dict(py, &table.justification().report())?;
    all.set_item("cells", PyByteArray::new(py, &cells))?;
    all.set_item("large", large)?;
    all.set_item("infinite", infinite)?;
    all.set_item("forms", forms.into_iter().map(|it| form(py, it)).collect::<PyResult<Vec<_>>>()?)?;
    all.set_item("shape", shape)?;
    all.set_item("outcomes", table.measure() == Measure::Outcome)?;
    all.set_item("table", Table(table.into())).map(|()| all)
}

#[pyfunction]
pub fn summary(
    py: Python<'_>,
    game: Game,
    range: Vec<String>,
    outcomes: bool,
    settings: Settings,
) -> Record<'_> {
    game.report(py, settings, move |session, rules| {
        session.summary(rules, &range, measure(outcomes))
    })
}

#[pyclass(frozen)]
pub struct Picture(pub grundy::Picture);

#[pymethods]
impl Picture {
    fn render(&self, py: Python, format: &str) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.render(format.parse()?)).map_err(exception)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(&path)).map_err(exception)
    }
}

#[pyfunction]
pub fn plot(
    py: Python<'_>,
    game: Game,
    range: Vec<String>,
    outcomes: bool,
    graph: bool,
    settings: Settings,
) -> Record<'_> {
    let picture = game.ask(py, settings, move |session, rules| match graph {
        true => session.plot_graph(rules, &range, measure(outcomes)),
        false => session.plot(rules, &range, measure(outcomes)),
    })?;
    let all = dict(py, &picture.justification().report())?;
    all.set_item("_picture", Picture(picture)).map(|()| all)
}
