//! Partizan values. `grundy.values.Value` gives them their operators.

use std::cmp::Ordering;

use grundy::{Dyadic, Int, Side};
use pyo3::prelude::*;

use crate::convert::{Big, Form, exception};
use crate::tables::Picture;
use crate::work::Settings;

/// A numerator, and the power of two under it.
type Fraction = (Big, usize);

fn fraction(number: &Dyadic) -> Fraction {
    (Big(number.numerator().clone()), number.exponent())
}

#[pymethods]
impl Form {
    #[new]
    fn new(py: Python, text: String, settings: Settings) -> PyResult<Self> {
        settings.run(py, move |work| grundy::Value::parse(&text, &work.session.budget)).map(Self)
    }

    #[staticmethod]
    fn with_options(
        py: Python,
        left: Vec<Self>,
        right: Vec<Self>,
        settings: Settings,
    ) -> PyResult<Self> {
        let [left, right] =
            [left, right].map(|all| all.into_iter().map(|it| it.0).collect::<Vec<_>>());
        settings
            .run(py, move |work| grundy::Value::with_options([&left, &right], &work.session.budget))
            .map(Self)
    }

    fn text(&self, py: Python, most: usize) -> String {
        py.detach(|| self.0.text(most))
    }

    fn outcome(&self) -> &'static str {
        self.0.outcome().name()
    }

    fn number(&self) -> Option<Fraction> {
        self.0.as_number().map(fraction)
    }

    fn options(&self, py: Python, side: &str, settings: Settings) -> PyResult<Vec<Self>> {
        let (value, side) = (self.0.clone(), side.parse().map_err(exception)?);
        Ok(settings
            .run(py, move |work| value.options(side, &work.session.budget))?
            .into_iter()
            .map(Self)
            .collect())
    }

    fn plus(&self, py: Python, other: Self, settings: Settings) -> PyResult<Self> {
        let value = self.0.clone();
        settings.run(py, move |work| value.plus(&other.0, &work.session.budget)).map(Self)
    }

    fn times(&self, py: Python, count: Self, settings: Settings) -> PyResult<Self> {
        let (value, count) =
            (self.0.clone(), count.0.as_number().map_or(Int::ZERO, |it| it.floor(0)));
        settings.run(py, move |work| value.times(&count, &work.session.budget)).map(Self)
    }

    fn compare(&self, py: Python, other: Self, settings: Settings) -> PyResult<Option<i8>> {
        let value = self.0.clone();
        Ok(settings
            .run(py, move |work| value.compare(&other.0, &work.session.budget))?
            .map(|it: Ordering| it as i8))
    }

    fn cooled(&self, py: Python, tax: Self, settings: Settings) -> PyResult<Self> {
        let (value, tax) = (self.0.clone(), tax.0.as_number().cloned().unwrap_or(Dyadic::from(-1)));
        settings.run(py, move |work| value.cooled(&tax, &work.session.budget)).map(Self)
    }

    /// The two stops, the mean and the temperature.
    fn measures(&self, py: Python, settings: Settings) -> PyResult<[Fraction; 4]> {
        let value = self.0.clone();
        let graph = settings.run(py, move |work| value.thermograph(&work.session.budget))?;
        let [left, right] = Side::BOTH.map(|side| graph.stop(side));
        Ok([&left, &right, graph.mean(), graph.temperature()].map(fraction))
    }

    fn atomic_weight(&self, py: Python, settings: Settings) -> PyResult<Option<Self>> {
        let value = self.0.clone();
        Ok(settings.run(py, move |work| value.atomic_weight(&work.session.budget))?.map(Self))
    }

    fn picture(&self, py: Python, settings: Settings) -> PyResult<Picture> {
        let value = self.0.clone();
        settings.run(py, move |work| work.session.valuation(value)?.picture()).map(Picture)
    }
}
