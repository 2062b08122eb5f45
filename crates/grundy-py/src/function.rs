//! A game whose moves a Python function lists. `grundy.game.Function` is the other side.

use grundy::{
    Arg, ArgType, Component, Flow, Form, Moves, Notation, Partizan, Rules, Ruleset, Side,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{big, natural};
use crate::work::Raised;

/// The form of a position that is not made of numbers: a list that holds its index. As a list of a
/// later form, it is never taken for something that a pattern could speak of.
const OBJECT: usize = 1;

pub struct Function {
    object: Py<PyAny>,
    arguments: Vec<String>,
    /// For each argument, whether it is a list.
    lists: Vec<bool>,
    is_partizan: bool,
}

impl FromPyObject<'_, '_> for Function {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self {
            arguments: object.getattr("arguments")?.extract()?,
            lists: object.getattr("lists")?.extract()?,
            is_partizan: object.getattr("is_partizan")?.extract()?,
            object: object.to_owned().unbind(),
        })
    }
}

impl Function {
    pub fn rules(self, name: String, raised: Raised) -> Rules {
        let listed = Listed { function: self, raised };
        if listed.function.is_partizan {
            Rules::partizan(name, listed)
        } else {
            Rules::new(name, listed)
        }
    }

    fn options(&self, py: Python, side: Side, from: &Component) -> PyResult<Vec<Vec<Component>>> {
        let value = |(at, arg): (usize, &Arg)| match arg {
            Arg::List(entries) => PyTuple::new(py, entries.iter().map(big))?.into_bound_py_any(py),
            _ => big(from.number(at)).into_bound_py_any(py),
        };
        let values = from.args().iter().enumerate().map(value).collect::<PyResult<Vec<_>>>()?;
        let options = self
            .object
            .bind(py)
            .call_method1("options", (side as usize, from.form() == OBJECT, values))?;
        let list = |entries: &[Bound<PyAny>]| {
            entries.iter().map(natural).collect::<PyResult<_>>().map(Arg::List)
        };
        let arg = |(value, &is_list): (&Bound<PyAny>, &bool)| match is_list {
            true => list(&value.extract::<Vec<_>>()?),
            false => natural(value).map(Arg::Number),
        };
        let part = |(is_object, values): (bool, Vec<Bound<PyAny>>)| {
            Ok(match is_object {
                true => Component::new(OBJECT, [list(&values)?]),
                false => Component::new(
                    0,
                    values.iter().zip(&self.lists).map(arg).collect::<PyResult<Vec<_>>>()?,
                ),
            })
        };
        options
            .extract::<Vec<Vec<_>>>()?
            .into_iter()
            .map(|parts| parts.into_iter().map(part).collect())
            .collect()
    }
}

struct Listed {
    function: Function,
    raised: Raised,
}

impl Ruleset for Listed {
    fn forms(&self) -> Vec<Form> {
        Partizan::forms(self)
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        Partizan::moves(self, Side::Left, from, moves)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }
}

impl Partizan for Listed {
    fn forms(&self) -> Vec<Form> {
        let Function { arguments, lists, .. } = &self.function;
        let holds =
            lists.iter().map(|&is_list| if is_list { ArgType::List } else { ArgType::Number });
        vec![
            Form::new("position".to_owned(), arguments.iter().cloned().zip(holds)),
            Form::new("object", [("index", ArgType::List)]),
        ]
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        moves.budget().spend(2000)?;
        let options = Python::attach(|py| self.function.options(py, side, from))
            .map_err(|raised| self.raised.keep(raised))?;
        options.iter().try_for_each(|parts| moves.push(&[], parts))
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }
}

impl Notation for Listed {
    fn write(&self, component: &Component) -> Option<String> {
        let index = component.numbers().next().filter(|_| component.form() == OBJECT)?;
        Python::attach(|py| {
            self.function.object.bind(py).call_method1("name", (big(index),))?.extract()
        })
        .ok()
    }
}
