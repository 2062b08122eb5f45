//! Proving a formula as it stands, where it or the rules have no automaton: for every value of some
//! parameters, for lists of every length, or with exponents and products.
//!
//! Each obligation is a statement that must be impossible. What is not known exactly is bounded, so
//! a failure refutes nothing.

use grundy_core::{ArgType, Convention, ErrorKind, Int, Result};
use grundy_lang::Formula;
use grundy_lang::ir::{Clause, Expr, Fold, Program, Type};
use grundy_logic::{Decider, Linear, Logic, Prop};
use itertools::Itertools;

use super::automata::{SPLITS, admit_any};
use super::formula::{checked, encode};
use super::given::conditions;
use super::machine::{Machine, Relations, Say, Scope, Then, unproved};
use super::mex::{Options, Question};
use super::moves::splits;
use super::rank::{largest_numbers, rank};
use super::sym::{Part, Piece, Summary, Sym};

/// A condition with a larger number is left out at first, as it is costly and seldom matters.
const SMALL: i32 = 16;

/// A condition of a `given` line.
type Condition = Vec<Clause>;

/// What every move of a list may lower.
#[derive(Clone, Copy)]
enum Order {
    /// The sum, or else the length.
    Sum,
    /// The length, or else the first entry that changes, or the last.
    First,
    Last,
}

struct Induction<'c, 'a> {
    question: Question,
    rules: &'c Scope<'a>,
    formula: &'c Scope<'a>,
    args: &'c [Sym],
    /// What is assumed of the parameters, and of a position.
    settings: Vec<Condition>,
    region: Vec<Condition>,
}

/// Proves that a formula gives the entry of every given position, or says what is in the way. Both
/// it and the rules are bound but for the `varied` parameters, which take every given value from
/// their [least](Program::least_value).
pub fn by_induction(
    logic: Logic,
    program: &Program,
    question: Question,
    (formula, functions): (&Formula, &Relations),
    varied: &[String],
) -> Result<()> {
    admit_any(logic, program)?;
    let (decider, named) = (&Decider::new(logic), &program.forms()[question.form]);
    let is_integer = |name: &String| {
        program.params.iter().any(|param| param.name == *name && param.body.ty == Type::INT)
    };
    if question.form < program.form_of(0) {
        return Err(unproved("such a proof is of one game, and not of a `start` line"));
    } else if program.has_rewards() && (program.play != Convention::Score || !question.adds_up()) {
        return Err(unproved(
            "a proof about moves that may keep the turn or score is of the score",
        ));
    } else if program.has_rewards() && program.has_sides() {
        return Err(unproved("such a proof is of a score that is the same whoever moves"));
    } else if program.is_partizan()
        && !(question.adds_up() && formula.function().body.ty == Type::INT)
    {
        return Err(unproved("a proof of partizan values needs them to be integers"));
    } else if program.can_win_at_once() && !question.is_outcome {
        return Err(unproved("such a proof is of values only where no one wins at once"));
    } else if !varied.iter().all(is_integer) || !varied.is_empty() && !functions.is_empty() {
        return Err(unproved(
            "what varies must be integer parameters, and then the formula may not recurse",
        ));
    }
    let (rules, formula) =
        (&Scope::new(program, &Relations::new()), &checked(decider, formula, functions)?);
    let machine = &mut Machine::new(decider, named.args.len());
    machine.is_exact = false;
    for name in varied.iter().unique() {
        let var = machine.var();
        machine.params.push((name.clone(), var));
        machine.path.push(Prop::at_most(i32::from(program.least_value(name)), Linear::var(var)));
    }
    let arg = |(var, arg): (usize, &(_, ArgType))| {
        if arg.1 == ArgType::Number { Sym::Number(Linear::var(var)) } else { machine.any_row() }
    };
    let args = &named.args.iter().enumerate().map(arg).collect_vec();
    let mut proof =
        Induction { question, rules, formula, args, settings: Vec::new(), region: Vec::new() };
    let all = [
        proof.stated(machine, conditions(&program.given_params))?,
        proof.stated(machine, conditions(program.given(question.form)))?,
    ];
    let is_small = |condition: &&Condition| {
        condition
            .iter()
            .flat_map(|clause| clause.expr().walk())
            .filter_map(Expr::number)
            .all(|number| *number <= Int::from(SMALL))
    };
    let small = all.each_ref().map(|all| all.iter().filter(is_small).cloned().collect_vec());
    let has_large = small.iter().flatten().count() < all.iter().flatten().count();
    [proof.settings, proof.region] = small;
    if proof.nowhere(machine, &mut |_, ()| Ok(true.into()))? {
        return Err(unproved("no position is given"));
    }
    match proof.prove(machine) {
        Err(error) if has_large && error.kind() == ErrorKind::NoPattern => {
            [proof.settings, proof.region] = all;
            proof.prove(machine)
        }
        result => result,
    }
}

impl<'a> Induction<'_, 'a> {
    /// The conditions that can be stated. To leave one out is to prove more.
    fn stated(&self, machine: &mut Machine<'a>, all: Vec<Condition>) -> Result<Vec<Condition>> {
        let mut stated = Vec::new();
        for condition in all {
            match machine
                .each(&condition, &self.rules.entered(self.args), &mut |_, _| Ok(true.into()))
            {
                Err(error) if error.kind() == ErrorKind::NoPattern => {}
                result => stated.push(result.map(|_| condition)?),
            }
        }
        Ok(stated)
    }

    /// That something holds of a position in the region.
    fn somewhere(&self, machine: &mut Machine<'a>, say: Then<'_, 'a, ()>) -> Result<Prop> {
        let region = self.region.concat();
        machine.each(&self.settings.concat(), self.rules, &mut |machine, _| {
            machine
                .each(&region, &self.rules.entered(self.args), &mut |machine, _| say(machine, ()))
        })
    }

    fn nowhere(&self, machine: &mut Machine<'a>, say: Then<'_, 'a, ()>) -> Result<bool> {
        let somewhere = self.somewhere(machine, say)?;
        machine.never(somewhere)
    }

    /// That something holds of a part that some move leaves.
    fn some_part(&self, machine: &mut Machine<'a>, say: Then<'_, 'a, Part>) -> Result<Prop> {
        machine.moves(self.rules, self.question.form, self.args, &mut |machine, parts| {
            if splits(&parts) && !self.question.adds_up() {
                return Err(unproved(SPLITS));
            } else if parts.iter().any(|part| part.form != self.question.form) {
                return Err(unproved("such a proof is of one game, and a move leads to another"));
            }
            Ok(Prop::any(
                parts.into_iter().map(|part| say(machine, part)).collect::<Result<Vec<_>>>()?,
            ))
        })
    }

    fn entry(
        &self,
        machine: &mut Machine<'a>,
        args: &[Sym],
        then: Then<'_, 'a, Linear>,
    ) -> Result<Prop> {
        let (last, defs) = (self.formula.program.defs.len() - 1, &self.formula.program.defs);
        machine.call(last, args, self.formula, defs[last].body.span, &mut |machine, value| {
            then(machine, encode(value, 0))
        })
    }

    fn prove(&mut self, machine: &mut Machine<'a>) -> Result<()> {
        self.close(machine)?;
        let (form, args, nothing) = (self.question.form, self.args, || Ok(false.into()));
        let in_rules = |machine: &mut Machine<'a>| {
            machine.actions(self.rules, form, args, &mut |_, _| nothing())
        };
        let in_formula =
            |machine: &mut Machine<'a>| self.entry(machine, args, &mut |_, _| nothing());
        let runs: [(&Scope, Say<'_, 'a>); 2] =
            [(self.rules, &in_rules), (self.formula, &in_formula)];
        for (scope, run) in runs {
            // A condition that fails is one that does not hold.
            let run = &mut |machine: &mut Machine<'a>| {
                let watched = machine.watched.take();
                self.somewhere(machine, &mut |machine, ()| {
                    machine.watched = watched;
                    let said = run(machine);
                    machine.watched = None;
                    said
                })
            };
            if let Some(span) = machine.failure(run)? {
                return Err(scope.outside(span, "may fail for some position"));
            }
        }
        if !self.ends(machine)? {
            return Err(unproved("no rank shows that play always ends"));
        }
        let claim = |machine: &mut Machine<'a>, _, args: &[Sym], then: Then<'_, 'a, Linear>| {
            self.entry(machine, args, then)
        };
        let options = Options { question: self.question, rules: self.rules, args, claim: &claim };
        let holds = self.nowhere(machine, &mut |machine, ()| {
            self.entry(machine, args, &mut |machine, entry| {
                if self.rules.program.has_rewards() {
                    return options.is_not_greatest(machine, &entry);
                } else if self.rules.program.is_partizan() {
                    return options.is_not_simplest(machine, &entry);
                }
                self.question.breach(
                    machine,
                    &entry,
                    [&|machine, it| options.has(machine, it), &|machine, it| {
                        options.lacks(machine, it)
                    }],
                )
            })
        })?;
        if holds {
            recursions_end(machine)
        } else {
            Err(unproved("the step of the induction could not be shown"))
        }
    }

    /// Drops conditions until no move leaves the region.
    fn close(&mut self, machine: &mut Machine<'a>) -> Result<()> {
        let mut at = 0;
        while let Some(condition) = self.region.get(at) {
            let breaks = &mut |machine: &mut Machine<'a>, part: Part| {
                Ok(!machine.each(condition, &self.rules.entered(&part.args), &mut |_, _| {
                    Ok(true.into())
                })?)
            };
            if self.nowhere(machine, &mut |machine, ()| self.some_part(machine, breaks))? {
                at += 1;
            } else {
                self.region.remove(std::mem::take(&mut at));
            }
        }
        Ok(())
    }

    fn ends(&self, machine: &mut Machine<'a>) -> Result<bool> {
        let form = self.question.form;
        if machine.stretches.is_empty() {
            let mut edges = Vec::new();
            self.somewhere(machine, &mut |machine, ()| {
                self.some_part(machine, &mut |_, _| Ok(false.into()))?;
                edges.extend(
                    machine
                        .branches(self.rules, form, self.args)?
                        .iter()
                        .flat_map(|branch| branch.edges(form)),
                );
                Ok(false.into())
            })?;
            return Ok(rank(
                machine.decider,
                edges,
                |_| self.args.len(),
                &largest_numbers(self.rules.program),
            )?
            .is_some());
        }
        for order in [Order::First, Order::Last, Order::Sum] {
            let stays = &mut |machine: &mut Machine<'a>, part: Part| {
                order.stays(machine, [self.args, &part.args])
            };
            if self.nowhere(machine, &mut |machine, ()| self.some_part(machine, stays))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Order {
    /// That a step from some arguments to others, each taken as one list, does not descend.
    fn stays(self, machine: &mut Machine, ends: [&[Sym]; 2]) -> Result<Prop> {
        let pieces =
            |arg: &Sym| arg.pieces().unwrap_or_else(|| vec![Piece::Entry(arg.number().clone())]);
        let [mut before, mut after] =
            ends.map(|args| machine.flatten(&args.iter().flat_map(pieces).collect_vec()));
        let (growth, sum) =
            (machine.length(&after) - machine.length(&before), &Summary::plain(Fold::Sum));
        match self {
            Self::First => {}
            Self::Last => [&mut before, &mut after].into_iter().for_each(|row| row.reverse()),
            Self::Sum => {
                return machine.total(&before, sum, &mut |machine, old| {
                    machine.total(&after, sum, &mut |_, new| {
                        Ok(Prop::less(&old, &new) | Prop::equal(&old, new) & Prop::natural(&growth))
                    })
                });
            }
        }
        let falls = before.iter().zip(&after).rfold(false.into(), |later, pair| match pair {
            (old, new) if old == new => later,
            (Piece::Entry(old), Piece::Entry(new)) => {
                Prop::less(new, old) | Prop::equal(new, old) & later
            }
            _ => false.into(),
        });
        Ok(Prop::less(0, &growth) | Prop::equal(growth, 0) & !falls)
    }
}

/// Shows that each function that was taken to give something for a shorter list gives a natural
/// number or a truth for every list.
fn recursions_end(machine: &mut Machine) -> Result<()> {
    let mut done = 0;
    while let Some((scope, def)) = machine.recursions.get(done).cloned() {
        let (row, span) = (machine.any_row(), scope.program.defs[def].body.span);
        let failure = machine.failure(&mut |machine| {
            machine.call(def, std::slice::from_ref(&row), &scope, span, &mut |machine, value| {
                machine.require(Prop::natural(encode(value, 0)), span, |_| Ok(false.into()))
            })
        });
        machine.stretches.pop();
        if let Some(span) = failure? {
            return Err(scope.outside(span, "may fail for some list"));
        }
        done += 1;
    }
    Ok(())
}
