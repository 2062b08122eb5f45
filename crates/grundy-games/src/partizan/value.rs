//! Any short game, typed as its value.

use grundy_core::{
    Arg, ArgType, Budget, Component, Error, Flow, Form, Known, Move, Moves, Nat, Nature, Notation,
    Result, Side, Site, Tameness,
};
use grundy_partizan::{AnyGame, Partizan, Value};

use super::letters::character;
use super::solvers::FORMS;
use crate::{Entry, list};

pub const VALUE: Entry = Entry {
    name: "value",
    parameter: None,
    component: "3/4, ^* or {2|-1}",
    rules: "A game in CGSuite's notation. Left moves to an option before the bar, and Right to one \
            after it.",
    theory: "Play is in the canonical form, which has no dominated or reversible option.",
    example: "value 3/4",
    build: |_| Ok(AnyGame::partizan(Values)),
};

/// `after(text, path)` is a follower that is too long to write. Each step of its path is twice the
/// index of an option, plus 1 if that is Right's.
const AFTER: usize = 1;
const LONGEST: usize = 200;
/// The work that reading or printing may take, as they have no budget.
const GLANCE: u64 = 1 << 27;

struct Values;

fn component(text: &str) -> Component {
    list::of(0, text.chars().map(|c| u32::from(c).into()))
}

fn text(piece: &Component) -> String {
    piece.list(0).iter().map(character).collect()
}

fn path(piece: &Component) -> &[Nat] {
    if piece.form() == AFTER { piece.list(1) } else { &[] }
}

fn evaluate(piece: &Component, budget: &Budget) -> Result<Value> {
    path(piece).iter().try_fold(Value::parse(&text(piece), budget)?, |value, step| {
        let step = usize::try_from(step).unwrap_or(usize::MAX);
        let option = value.options(Side::BOTH[step % 2], budget)?.into_iter().nth(step / 2);
        option
            .ok_or_else(|| Error::input("the path leads to an option that the game does not have"))
    })
}

fn glance(piece: &Component) -> Result<Value> {
    evaluate(piece, &Budget::detached().allowing(GLANCE))
}

impl Partizan for Values {
    fn forms(&self) -> Vec<Form> {
        let [text, path] = ["text", "path"].map(|name| (name, ArgType::List));
        vec![Form::new("game", [text]), Form::new("after", [text, path])]
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        let options = evaluate(from, moves.budget())?.options(side, moves.budget())?;
        options.iter().enumerate().try_for_each(|(index, option)| {
            let text = option.text(LONGEST);
            let after = if text.ends_with("...") {
                let path = path(from).iter().cloned().chain([(2 * index + side as usize).into()]);
                Component::new(AFTER, [from.args()[0].clone(), Arg::List(path.collect())])
            } else {
                component(&text)
            };
            moves.push(&[("option", (index + 1).into())], &[after])
        })
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        FORMS.gives(evaluate(piece, budget)?)
    }

    fn nature(&self) -> Nature {
        Nature::whole(Tameness::Unknown)
    }

    fn notation(&self) -> Option<&dyn Notation> {
        Some(self)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        let option =
            self.write(&made.to[0]).unwrap_or_else(|| format!("option {}", made.with[0].1));
        format!("move to {option}{}", list::place(site))
    }
}

impl Notation for Values {
    /// What is too much work here is left to the budget of the question.
    fn check(&self, component: &Component) -> Result<()> {
        glance(component)
            .map(drop)
            .or_else(|error| if error.is_over_budget() { Ok(()) } else { Err(error) })
    }

    fn has_word(&self, _: &str) -> bool {
        true
    }

    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        words
            .iter()
            .map(|word| component(word))
            .map(|game| self.check(&game).map(|()| game))
            .collect()
    }

    fn write(&self, component: &Component) -> Option<String> {
        let value = glance(component).ok().map(|value| value.text(LONGEST));
        value.or_else(|| path(component).is_empty().then(|| text(component)))
    }
}
