//! `grundy._native`: conversions between Python and the library. The package in `python/grundy` gives
//! the results their types, and its `_native.pyi` lists what is here.

mod convert;
mod function;
mod game;
mod judge;
mod questions;
mod survey;
mod tables;
mod value;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        convert::{Form, digits, number},
        judge::{emit, stress, tests},
        questions::{
            batch, catalogue, check, count, kernels, misere, pattern, quotient, solve, verify,
        },
        survey::{SurveyFile, family, survey, survey_game},
        tables::{Picture, Table, plot, summary, table},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `grundy` command.
    #[pyfunction]
    fn main(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| grundy_cli::run(words))
    }
}
