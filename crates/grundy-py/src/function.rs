//! A game whose moves a Python function lists. `grundy.game.Function` is the other side.

use grundy::{
    Arg, ArgType, Budget, Component, Flow, Form, Int, Move, Moves, Notation, Partizan, Result,
    Reward, Rules, Ruleset, Scoring, Side,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{big, integer, natural};
use crate::work::Raised;

/// The form of a position that is not made of numbers: a list that holds its index. As a list of a
/// later form, it is never taken for something that a pattern could speak of.
const OBJECT: usize = 1;

pub struct Function {
    object: Py<PyAny>,
    arguments: Vec<String>,
    /// For each argument, whether it is a list.
    lists: Vec<bool>,
    has_sides: bool,
    has_points: bool,
}

impl FromPyObject<'_, '_> for Function {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self {
            arguments: object.getattr("arguments")?.extract()?,
            lists: object.getattr("lists")?.extract()?,
            has_sides: object.getattr("has_sides")?.extract()?,
            has_points: object.getattr("has_points")?.extract()?,
            object: object.to_owned().unbind(),
        })
    }
}

impl Function {
    pub fn rules(self, name: String, raised: Raised) -> Rules {
        let listed = Listed { function: self, raised };
        if listed.function.has_points {
            Rules::scoring(name, listed)
        } else if listed.function.has_sides {
            Rules::partizan(name, listed)
        } else {
            Rules::new(name, listed)
        }
    }

    /// Calls one of its methods with a side and a position.
    fn call<'py>(
        &self,
        py: Python<'py>,
        method: &str,
        side: Side,
        from: &Component,
    ) -> PyResult<Bound<'py, PyAny>> {
        let value = |(at, arg): (usize, &Arg)| match arg {
            Arg::List(entries) => PyTuple::new(py, entries.iter().map(big))?.into_bound_py_any(py),
            _ => big(from.number(at)).into_bound_py_any(py),
        };
        let values = from.args().iter().enumerate().map(value).collect::<PyResult<Vec<_>>>()?;
        self.object.bind(py).call_method1(method, (side as usize, from.form() == OBJECT, values))
    }

    fn moves(&self, py: Python, side: Side, from: &Component) -> PyResult<Vec<Move>> {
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
        let made = |(parts, gain, again): (Vec<_>, Bound<PyAny>, bool)| {
            let to: Vec<_> = parts.into_iter().map(part).collect::<PyResult<_>>()?;
            Ok(Move::new(&[], &to).bringing(Reward { gain: integer(&gain)?, again }))
        };
        self.call(py, "options", side, from)?.extract::<Vec<_>>()?.into_iter().map(made).collect()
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
        Scoring::moves(self, side, from, moves.budget(), &mut |made| moves.push_owned(&made))
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }
}

impl Scoring for Listed {
    fn forms(&self) -> Vec<Form> {
        Partizan::forms(self)
    }

    fn moves(
        &self,
        side: Side,
        from: &Component,
        budget: &Budget,
        receive: &mut dyn FnMut(Move) -> Flow,
    ) -> Flow {
        budget.spend(2000)?;
        let moves = Python::attach(|py| self.function.moves(py, side, from));
        moves.map_err(|raised| self.raised.keep(raised))?.into_iter().try_for_each(receive)
    }

    fn ends_with(&self, at: &Component, _: &Budget) -> Result<Int> {
        Python::attach(|py| integer(&self.function.call(py, "ending", Side::Left, at)?))
            .map_err(|raised| self.raised.keep(raised))
    }

    fn has_sides(&self) -> bool {
        self.function.has_sides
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
