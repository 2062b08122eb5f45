//! Reports, integers and errors. Python's own decimal conversions are quadratic, and refuse long numbers.

use grundy::{Error, ErrorKind, Field, Int, Nat, Report, Value, parse_number};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyInt};

pyo3::import_exception!(grundy.errors, InputError);
pyo3::import_exception!(grundy.errors, FileError);
pyo3::import_exception!(grundy.errors, CycleError);
pyo3::import_exception!(grundy.errors, BudgetError);
pyo3::import_exception!(grundy.errors, NoPatternError);

/// A partizan value, whose methods are in `value`.
#[pyclass(frozen, eq, hash, from_py_object)]
#[derive(Clone, PartialEq, Hash)]
pub struct Form(pub Value);

pub type Record<'py> = PyResult<Bound<'py, PyDict>>;

/// A report as a `dict`, with all its fields and with true integers.
pub fn dict<'py>(py: Python<'py>, report: &Report) -> Record<'py> {
    let all = PyDict::new(py);
    report.fields().try_for_each(|(name, field)| all.set_item(name, object(py, field)?))?;
    Ok(all)
}

fn object<'py>(py: Python<'py>, field: &Field) -> PyResult<Bound<'py, PyAny>> {
    match field {
        Field::Bool(truth) => truth.into_bound_py_any(py),
        Field::Index(index) => index.into_bound_py_any(py),
        Field::Integer(number) => Big(number.clone()).into_pyobject(py),
        Field::Text(text) => text.into_bound_py_any(py),
        Field::Form(value) => form(py, value.clone()),
        Field::List(entries) => {
            let entries = entries().map(|entry| object(py, &entry));
            entries.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Field::Record(report) => dict(py, report).map(Bound::into_any),
        _ => Ok(py.None().into_bound(py)),
    }
}

/// A `grundy.Value`.
pub fn form(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    py.import("grundy.values")?.call_method1("Value", (Form(value),))
}

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        _ if error.is_over_budget() => BudgetError::new_err(message),
        ErrorKind::Io => FileError::new_err(message),
        ErrorKind::Cycle => CycleError::new_err(message),
        ErrorKind::NoPattern => NoPatternError::new_err(message),
        ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// A Python `int`.
pub struct Big(pub Int);

pub fn big(number: &Nat) -> Big {
    Big(number.clone().into())
}

impl<'py> IntoPyObject<'py> for Big {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(small.into_pyobject(py)?.into_any());
        }
        let arguments = (PyBytes::new(py, &self.0.to_le_bytes()), "little");
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", arguments, Some(&signed))
    }
}

/// A Python `int` that is not negative.
pub fn natural(number: &Bound<PyAny>) -> PyResult<Nat> {
    if let Ok(small) = number.extract::<u64>() {
        return Ok(small.into());
    }
    let length = number.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
    Ok(Nat::from_le_bytes(
        number.call_method1("to_bytes", (length, "little"))?.cast::<PyBytes>()?.as_bytes(),
    ))
}

/// A Python `int`.
pub fn integer(number: &Bound<PyAny>) -> PyResult<Int> {
    let size = Int::from(natural(&number.abs()?)?);
    Ok(if number.lt(0)? { -size } else { size })
}

#[pyfunction]
pub fn digits(number: &Bound<PyAny>) -> PyResult<String> {
    let natural = natural(number)?;
    Ok(number.py().detach(|| natural.to_string()))
}

#[pyfunction]
pub fn number(py: Python, text: &str) -> PyResult<Big> {
    py.detach(|| parse_number(text)).map(|number| Big(number.into())).map_err(exception)
}
