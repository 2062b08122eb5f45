//! Cases from the ranges: random ones, and those at the edges.

use fastrand::Rng;
use grundy_core::{
    Arg, ArgType, Component, Error, ErrorKind, Flow, Form, Hint, Moves, Nat, Result, Ruleset,
    Winner,
};
use grundy_input::Note;
use grundy_lang::Value;
use grundy_lang::ir::Kind;
use grundy_logic::{Dfa, Numeration};
use itertools::Itertools;

use super::problem::Problem;
use super::terms::{Example, Sampling};
use crate::pattern::RuleText;
use crate::questions::batch::template::{Item, Place, Spelling};
use crate::range::Bounds;
use crate::{Context, Rules, Session};

const COPIES: usize = 10;
const MOST_COPIES: usize = 1 << 22;
/// How many numbers are drawn for one case, before it is clear that none is given.
const DRAWN: usize = 1 << 14;

pub struct Cases<'a> {
    pub problem: Problem<'a>,
    /// Those of the components in turn.
    bounds: Vec<Bounds>,
    /// How few and how many components a case has.
    pub copies: [usize; 2],
    /// For each parameter that is read, as the one argument of a component.
    parameters: Vec<Bounds>,
    pub random: Rng,
    pub clues: Clues,
}

/// What has been found out on the way to losses.
#[derive(Default)]
pub struct Clues {
    /// The automaton of a lone component's outcome, once that has been sought.
    pub losses: Option<Option<(Numeration, Dfa)>>,
    /// For each way, how many times in a row it has run out of work.
    pub failures: [usize; 4],
}

/// A game with no moves, whose positions are a parameter's values.
struct Values(Form);

impl Ruleset for Values {
    fn forms(&self) -> Vec<Form> {
        vec![self.0.clone()]
    }

    fn moves(&self, _: &Component, _: &mut Moves) -> Flow {
        Ok(())
    }
}

impl<'a> Cases<'a> {
    pub fn new(
        session: &Session,
        problem: Problem<'a>,
        ranges: &[impl AsRef<str>],
        sampling: &Sampling,
    ) -> Result<Self> {
        let (rules, budget) = (problem.rules(), &session.budget);
        let bounds = Bounds::parse(rules, ranges, budget)?;
        let stands_alone = rules.is_lone() || rules.has_points();
        let copies = match (problem.round.components(), bounds.len(), sampling.copies) {
            (_, _, Some(0 | MOST_COPIES..)) => {
                return Err(Error::input(format!("it is from 1 to {}", MOST_COPIES - 1))
                    .at(budget.spell(Hint::Copies)));
            }
            (None, 1, most) => [1, most.unwrap_or(if stands_alone { 1 } else { COPIES })],
            (.., Some(_)) => {
                let message = "it is for one range, in a layout that counts its components";
                return Err(Error::input(message).at(budget.spell(Hint::Copies)));
            }
            (Some(fixed), count @ 2.., _) if fixed != count => {
                return Err(Error::input(format!(
                    "there are {count} ranges, but a case of the layout has room for {fixed}"
                )));
            }
            (fixed, count, _) => [fixed.unwrap_or(count); 2],
        };
        let parameters =
            problem.read.iter().map(|&index| values(session, &problem, index)).try_collect()?;
        Ok(Self {
            problem,
            bounds,
            copies,
            parameters,
            random: Rng::with_seed(sampling.seed),
            clues: Clues::default(),
        })
    }

    pub fn bounds(&self, component: usize) -> &Bounds {
        &self.bounds[component % self.bounds.len()]
    }

    /// A case as the layout would hold it, unless it is outside the ranges.
    pub fn fitted(&self, example: Example) -> Option<Example> {
        let mut all = vec![example];
        self.problem.write(&mut all)?;
        let Example { parameters, sum } = &all[0];
        let is_within = (self.copies[0]..=self.copies[1]).contains(&sum.len())
            && sum.iter().enumerate().all(|(at, component)| self.bounds(at).contains(component))
            && self
                .parameters
                .iter()
                .zip(parameters)
                .all(|(it, value)| it.contains(&Component::new(0, [value.clone()])));
        is_within.then(|| all.swap_remove(0))
    }

    /// A [fitted](Self::fitted) case with its winner, unless it is not given.
    pub fn judged(&mut self, example: Example, cx: Context) -> Result<Option<(Example, Winner)>> {
        let Some(example) = self.fitted(example) else { return Ok(None) };
        match self.problem.enter(&example) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            entered => entered
                .and_then(|()| self.problem.winner(&example, cx))
                .map(|winner| Some((example, winner))),
        }
    }

    /// A random case at a scale from 0 to 1, with any parameters that it must `share`.
    pub fn draw(&mut self, scale: f64, share: Option<&Example>) -> Result<(Example, Winner)> {
        let (mut drawn, mut last) = (0, Example::default());
        for attempt in 0.. {
            // Where little is given, small numbers are the likelier to be.
            let scale = if attempt < 64 { scale } else { self.random.f64() };
            let [least, most] = self.copies;
            let more = ((most - least) as f64).powf(scale.max(0.3)).ceil() as usize;
            let count = if scale == 1.0 && self.random.bool() {
                most
            } else {
                self.random.usize(least..=least + more)
            };
            // Long lists of small numbers have repeats, and short ones are solved by hand.
            let scales = [0, 1].map(|_| {
                if self.random.u8(..5) == 0 && scale < 1.0 {
                    self.random.f64() * scale
                } else {
                    scale
                }
            });
            let mut draw =
                |bounds: &Bounds| arranged(bounds.draw(scales, &mut self.random), attempt % 4);
            let sum = self.bounds.iter().cycle().take(count.min(most)).map(&mut draw).collect();
            let own = self.parameters.iter().map(|bounds| draw(bounds).args()[0].clone()).collect();
            last = Example { parameters: share.map_or(own, |it| it.parameters.clone()), sum };
            if let Some(found) = self.judged(last.clone(), self.problem.cx)? {
                return Ok(found);
            }
            drawn += (1 + last.numbers()).min(16);
            self.problem.cx.budget.spend(64 * last.numbers())?;
            if drawn > DRAWN {
                break;
            }
        }
        self.problem
            .enter(&last)
            .map_err(|error| error.and("so was every case that was drawn from the ranges"))?;
        Err(Error::input("the layout cannot hold the cases that were drawn from the ranges"))
    }

    /// The case that is nearest to so many components, or entries, of one number.
    pub fn uniform(&self, count: usize, number: Option<&Nat>) -> Example {
        let sum = (0..count.clamp(self.copies[0], self.copies[1]))
            .map(|at| self.bounds(at).nearest(count, number));
        let parameters =
            self.parameters.iter().map(|it| it.nearest(count, number).args()[0].clone());
        Example { parameters: parameters.collect(), sum: sum.collect() }
    }
}

/// A component as it is, or with its lists in one of three orders that `given` often asks for.
fn arranged(component: Component, way: usize) -> Component {
    let arg = |arg: &Arg| match (arg, way) {
        (Arg::List(entries), 1) => Arg::List(entries.iter().cloned().sorted().collect()),
        (Arg::List(entries), 2) => Arg::List(entries.iter().cloned().sorted().dedup().collect()),
        (Arg::List(entries), 3) => {
            Arg::List(entries.iter().cloned().sorted().rev().dedup().collect())
        }
        _ => arg.clone(),
    };
    Component::new(component.form(), component.args().iter().map(arg))
}

/// The values of a parameter that is read: the range that it is set to, or one around its default.
fn values(session: &Session, problem: &Problem, index: usize) -> Result<Bounds> {
    let (name, budget, place) =
        (&problem.rules().parameters[index], &session.budget, Place::Parameter(index));
    let at = |error: Error| error.at(format_args!("{} {name}", budget.spell(Hint::Set)));
    let levels = problem.round.walk().filter(|item| match item {
        Item::Repeat(_, _, lists) => lists.contains(&place),
        item => matches!(item, Item::Value(own, Spelling::String, _) if *own == place),
    });
    let holds = match levels.count() {
        0 => ArgType::Number,
        1 => ArgType::List,
        _ => {
            return Err(at(Error::input(
                "only a number or one list is drawn at random, and no list of lists",
            )));
        }
    };
    let range = match session.set.iter().rfind(|(own, _)| own == name) {
        Some((_, range)) => range.clone(),
        None => {
            let text =
                RuleText::of(problem.rules(), budget)?.filter(|_| problem.rules().file.is_some());
            let default = text.as_ref().map(|it| &it.program.params[index].body.kind);
            let range = match (holds, default) {
                (ArgType::Number, Some(Kind::Const(Value::Int(number)))) => {
                    format!("1..{}", (number * 2u8).max(10.into()))
                }
                (ArgType::Number, _) => "1..10".into(),
                (_, Some(Kind::Const(list)))
                    if problem
                        .rules()
                        .file
                        .as_ref()
                        .is_some_and(|it| it.program().is_text(index)) =>
                {
                    format!(
                        "[{}]*1..10",
                        list.entries().map(|it| it.to_string()).unique().format(",")
                    )
                }
                _ => "[1..10]*1..10".into(),
            };
            let set = budget.spell(Hint::Set);
            session.notes.send(Note::Reading(format!(
                "`{name}` is drawn from {range}; {set} {name}=RANGE gives another range"
            )));
            range
        }
    };
    let rules = Rules::new(name, Values(Form::new(name.clone(), [(name.clone(), holds)])));
    let bounds = Bounds::parse(&rules, &[range], budget).map_err(at)?.into_iter().exactly_one();
    bounds.map_err(|_| {
        at(Error::input("a parameter that is read takes one range, as in 1..9 or [1..9]*1..100"))
    })
}
