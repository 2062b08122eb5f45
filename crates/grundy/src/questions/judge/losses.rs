//! Cases that are built and not drawn: losses, which are rare; near misses; and a pattern's exceptions.

use grundy_core::{Arg, Component, Convention, Int, Nat, Result, Winner};
use grundy_logic::Linear;
use grundy_patterns::prove;
use itertools::Itertools;

use super::cases::Cases;
use super::terms::Example;
use crate::evaluate::{Oracle, summands};
use crate::obstacle::optional;
use crate::pattern::proof::{any_automaton, logic};
use crate::pattern::{Effort, Subject, Tables, search};
use crate::questions::solve::{Detail, answer};
use crate::{Context, GameTables, Measure, Pattern, Wanted};

/// The work for one way to a loss.
const WORK: u64 = 1_000_000_000;
/// The most neighbours of a case that are tried, and the most numbers in them all.
const STEPS: usize = 256;
const NUMBERS: usize = 1 << 16;
const EXCEPTIONS: usize = 32;

type Way<'a> = fn(&mut Cases<'a>, &Example, Context) -> Result<Option<Example>>;

impl<'a> Cases<'a> {
    /// A case like this one that the first player loses, if one is found.
    pub fn loss_near(&mut self, example: &Example) -> Result<Option<Example>> {
        let ways: [Way<'a>; 4] =
            [Self::after_a_move, Self::by_steps, Self::mirrored, Self::by_automaton];
        for (index, way) in ways.into_iter().enumerate() {
            if self.clues.failures[index] < 3 {
                let found = self.problem.cx.tentatively(WORK, |cx| way(self, example, cx));
                let found = optional(found)?.and_then(Result::ok);
                self.problem.cx.budget.check()?;
                self.clues.failures[index] =
                    if found.is_some() { 0 } else { self.clues.failures[index] + 1 };
                if let Some(found @ Some(_)) = found {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    fn first_with(
        &mut self,
        winner: Winner,
        examples: impl IntoIterator<Item = Example>,
        cx: Context,
    ) -> Result<Option<Example>> {
        for example in examples {
            if let Some((found, _)) = self.judged(example, cx)?.filter(|it| it.1 == winner) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn after_a_move(&mut self, example: &Example, cx: Context) -> Result<Option<Example>> {
        // The move would leave a loss for the other player.
        if self.problem.rules().has_sides() {
            return Ok(None);
        }
        self.problem.enter(example)?;
        let sum = summands(0, &example.sum);
        let moves =
            answer(&mut self.problem.planner, &sum, &Wanted::First(1), Detail::None, cx)?.moves;
        let after =
            moves.iter().map(|turn| turn.apply(&sum).into_iter().map(|it| it.1).collect_vec());
        let is_empty = |part: &Component| part.numbers().all(Nat::is_zero);
        let sums = after
            .flat_map(|sum| [sum.clone(), sum.into_iter().filter(|it| !is_empty(it)).collect()]);
        let sums = sums.filter(|sum| sum.iter().all(|part| part.form() == 0));
        self.first_with(Winner::Second, sums.map(|sum| Example { sum, ..example.clone() }), cx)
    }

    /// Periodic losses are a few steps from anywhere.
    fn by_steps(&mut self, example: &Example, cx: Context) -> Result<Option<Example>> {
        let (steps, place) =
            (STEPS.min(NUMBERS / (1 + example.numbers())).max(4) as i64, self.any_place(example));
        let steps = (1..=steps / 2).flat_map(|step| [-step, step]);
        self.first_with(
            Winner::Second,
            steps.filter_map(|step| shifted(example, place, step.into())),
            cx,
        )
    }

    /// Things in pairs often cancel.
    fn mirrored(&mut self, example: &Example, cx: Context) -> Result<Option<Example>> {
        let mut numbers = example.clone();
        for component in &mut numbers.sum {
            let paired = in_pairs(&component.numbers().cloned().collect_vec());
            component.numbers_mut().zip(paired).for_each(|(number, new)| *number = new);
        }
        let mut sum = in_pairs(&example.sum);
        sum.truncate(sum.len() / 2 * 2);
        self.first_with(Winner::Second, [Example { sum, ..example.clone() }, numbers], cx)
    }

    /// The least loss whose first number is no less than this one's, or than half of that.
    fn by_automaton(&mut self, example: &Example, cx: Context) -> Result<Option<Example>> {
        let ([only], [], true) = (&example.sum[..], &example.parameters[..], self.is_numeric())
        else {
            return Ok(None);
        };
        let (arity, budget) = (only.args().len(), cx.budget);
        if only.numbers().all(|number| *number < STEPS.into()) {
            return Ok(None);
        } else if self.clues.losses.is_none() {
            let found = |pattern: Pattern| match (pattern.proof(), pattern.compile(budget)?) {
                (Some(proof), _) => Ok(Some((
                    proof.numeration,
                    proof.claim(logic(proof.numeration, budget), Measure::Outcome)?,
                ))),
                (_, Some(formula)) => any_automaton(&formula, budget)?
                    .map(|(own, dfa)| Ok((own, prove::outcomes(logic(own, budget), &dfa, arity)?)))
                    .transpose(),
                _ => Ok(None),
            };
            self.clues.losses = Some(
                optional(self.pattern(Measure::Outcome, Effort::BRIEF)?.map_or(Ok(None), found))?
                    .flatten(),
            );
        }
        let Some((numeration, dfa)) = self.clues.losses.clone().flatten() else { return Ok(None) };
        for least in [only.number(0).clone(), only.number(0) / 2u8] {
            let logic = logic(numeration, budget);
            let above =
                logic.and(&dfa, &logic.is_natural(&(Linear::var(0) - Linear::number(least)))?)?;
            let found = logic.least_tuple(&above, 0..arity, &[(arity, Nat::ZERO)])?;
            let found = found.map(|it| Example {
                sum: vec![Component::new(0, it.into_iter().map(Arg::Number))],
                ..Example::default()
            });
            if let found @ Some(_) = self.first_with(Winner::Second, found, cx)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// A win for the first player that differs from a loss in one number, by a `step`.
    pub fn near_miss(&mut self, loss: &Example, step: u64) -> Result<Option<Example>> {
        let mut steps = [Int::from(step), -Int::from(step)];
        self.random.shuffle(&mut steps);
        let places = [(); 3].map(|()| self.any_place(loss));
        let misses = places
            .into_iter()
            .cartesian_product(steps)
            .filter_map(|(place, step)| shifted(loss, place, step));
        self.first_with(Winner::First, misses, self.problem.cx)
    }

    /// Cases whose winner changes if a period is used before it starts, the latest heap first.
    pub fn exceptions(&mut self) -> Result<Vec<Example>> {
        let (rules, cx, mut found) = (self.problem.rules(), self.problem.cx, Vec::new());
        let (of, play) = if self.copies[1] > 1 {
            (Measure::Value, Convention::Normal)
        } else {
            (Measure::Outcome, cx.play)
        };
        let is_heap =
            self.is_numeric() && rules.forms[0].args.len() == 1 && self.problem.read.is_empty();
        let subject = Subject::of(rules, 0, of, cx.under(play));
        let pattern = if is_heap {
            self.pattern(of, Effort { table: WORK / 10, ..Effort::GLANCE })?
        } else {
            None
        };
        let Some(Pattern { preperiod: Some(start), period: Some(period), saltus, .. }) = pattern
        else {
            return Ok(found);
        };
        let (Ok(start @ ..=NUMBERS), Ok(period @ ..=NUMBERS)) =
            (usize::try_from(start), usize::try_from(period))
        else {
            return Ok(found);
        };
        let sample = GameTables(&mut self.problem.planner, 0).sample(subject, start + period, cx);
        let (entries, rise) = (
            optional(sample)?.map(|it| it.entries),
            saltus.and_then(|it| i64::try_from(it).ok()).unwrap_or(0),
        );
        let twins =
            (0..start).rev().map(|heap| (heap, heap + (start - heap).div_ceil(period) * period));
        let differs = |&(heap, twin): &(usize, usize)| {
            entries.as_ref().is_none_or(|all| {
                all[twin].saturating_sub(all[heap]) != rise * ((twin - heap) / period) as i64
            })
        };
        for (heap, twin) in twins.filter(differs).take(EXCEPTIONS) {
            for attempt in 0..if self.copies[1] > 1 { STEPS } else { 1 } {
                let mut example = self.draw(if attempt % 2 == 0 { 1.0 } else { 0.2 }, None)?.0;
                example.sum[0] = Component::heap(twin);
                let wrong = optional(self.problem.winner(&example, cx))?.filter(|_| rise == 0);
                example.sum[0] = Component::heap(heap);
                match self.judged(example, cx)? {
                    Some((_, winner)) if Some(winner) == wrong => continue,
                    judged => found.extend(judged.map(|it| it.0)),
                }
                break;
            }
        }
        Ok(found)
    }

    fn is_numeric(&self) -> bool {
        let args = &self.problem.rules().forms[0].args;
        !args.is_empty() && args.iter().all(|arg| arg.1 == grundy_core::ArgType::Number)
    }

    /// Any pattern will do, as it only proposes cases.
    fn pattern(&mut self, of: Measure, effort: Effort) -> Result<Option<Pattern>> {
        let cx = if of == Measure::Value {
            self.problem.cx.under(Convention::Normal)
        } else {
            self.problem.cx
        };
        let (subject, planner) =
            (Subject::of(self.problem.rules(), 0, of, cx), &mut self.problem.planner);
        if let Some(known) = planner.games().caches[0].patterns.usable(subject, cx) {
            return Ok(Some(known.pattern.clone()));
        }
        Ok(optional(cx.allowing(3 * effort.table, |cx| {
            search(&mut GameTables(planner, 0), subject, effort, cx)
        }))?
        .and_then(Result::ok))
    }

    fn any_place(&mut self, example: &Example) -> usize {
        self.random.usize(..example.numbers().max(1))
    }
}

/// A case with a step added to one of its numbers, of which those of the position come first.
pub fn shifted(example: &Example, place: usize, step: Int) -> Option<Example> {
    let mut example = example.clone();
    let number = numbers_mut(&mut example).nth(place)?;
    *number = (step + &*number).try_into().ok()?;
    Some(example)
}

pub fn numbers_mut(example: &mut Example) -> impl Iterator<Item = &mut Nat> {
    let parameters = example.parameters.iter_mut().flat_map(|arg| match arg {
        Arg::Number(number) => std::slice::from_mut(number),
        Arg::List(entries) => entries,
        _ => &mut [],
    });
    example.sum.iter_mut().flat_map(Component::numbers_mut).chain(parameters)
}

fn in_pairs<T: Clone>(list: &[T]) -> Vec<T> {
    (0..list.len()).map(|at| list[at / 2 * 2].clone()).collect()
}
