//! What can be done from a position.

use grundy_core::Result;
use grundy_lang::ir::{Expr, Line, Rule, Slot};
use grundy_logic::{Linear, Prop};

use super::machine::{Machine, Scope, Then};
use super::rank::Edge;
use super::sym::{Part, Piece, Sym, numbers};

/// A legal move, by its rule's index and what it leaves; or `None` where the mover wins at once.
pub type Action = Option<(usize, Vec<Part>)>;

/// The moves of one way through a rule.
pub struct Branch {
    pub rule: usize,
    /// Of the position's arguments and the variables on the way.
    pub guard: Prop,
    pub parts: Vec<Part>,
    pub loops: Vec<(Slot, Sym)>,
}

impl<'a> Machine<'a> {
    /// Goes on from some action at a position. That of a `start` line is to leave its pieces.
    pub fn actions(
        &mut self,
        rules: &Scope<'a>,
        form: usize,
        args: &[Sym],
        then: Then<'_, 'a, Action>,
    ) -> Result<Prop> {
        let (program, scope) = (rules.program, rules.entered(args));
        match (&program.start, form.checked_sub(program.form_of(0))) {
            (_, Some(game)) => self.lines(&program.games[game].lines, &scope, then),
            (Some(start), _) => self.leave(&start.body, &scope, &mut |this, parts| match parts {
                Some(parts) => then(this, Some((0, parts))),
                None => this.fail(start.body.span),
            }),
            (None, None) => unreachable!("only a start comes before the games"),
        }
    }

    /// Goes on from what some move leaves.
    pub fn moves(
        &mut self,
        rules: &Scope<'a>,
        form: usize,
        args: &[Sym],
        then: Then<'_, 'a, Vec<Part>>,
    ) -> Result<Prop> {
        self.actions(rules, form, args, &mut |this, action| {
            action.map_or(Ok(false.into()), |(_, parts)| then(this, parts))
        })
    }

    /// All the moves of a position of numbers.
    pub fn branches(
        &mut self,
        rules: &Scope<'a>,
        form: usize,
        args: &[Sym],
    ) -> Result<Vec<Branch>> {
        let mut all = Vec::new();
        self.actions(rules, form, args, &mut |this, action| {
            all.extend(action.map(|(rule, parts)| Branch {
                rule,
                guard: this.context(),
                parts,
                loops: this.loops.clone(),
            }));
            Ok(false.into())
        })?;
        Ok(all)
    }

    fn lines(
        &mut self,
        lines: &[Line],
        scope: &Scope<'a>,
        then: Then<'_, 'a, Action>,
    ) -> Result<Prop> {
        let mut ways = Vec::new();
        for (done, line) in lines.iter().enumerate() {
            let (value, rest) = match line {
                Line::Let(_, value) | Line::Wins(value) => (value, &lines[done + 1..]),
                Line::Move(rule) => {
                    ways.push(self.each(&rule.clauses, scope, &mut |this, scope| {
                        this.leave(&rule.result, &scope, &mut |this, parts| {
                            parts.map_or(Ok(false.into()), |parts| {
                                this.rewarded(rule, &scope, &mut |this, ()| {
                                    then(this, Some((rule.index, parts.clone())))
                                })
                            })
                        })
                    })?);
                    continue;
                }
            };
            ways.push(self.eval(value, scope, &mut |this, value| match line {
                Line::Let(slot, _) => this.lines(rest, &scope.with(*slot, value), then),
                _ if value == Sym::Bool(true) => then(this, None),
                _ => this.lines(rest, scope, then),
            })?);
            break;
        }
        Ok(Prop::any(ways))
    }

    /// Goes on with the reward of a rule's move in `self.reward`.
    fn rewarded(&mut self, rule: &Rule, scope: &Scope<'a>, then: Then<'_, 'a, ()>) -> Result<Prop> {
        let mut with_gain = |this: &mut Self, gain: Linear| {
            let mut go_on = |this: &mut Self, again| {
                this.reward = (gain.clone(), again == Sym::Bool(true));
                then(this, ())
            };
            match &rule.again {
                Some(again) => this.eval(again, scope, &mut go_on),
                None => go_on(this, Sym::Bool(false)),
            }
        };
        match &rule.gain {
            Some(gain) => {
                self.eval(gain, scope, &mut |this, gain| with_gain(this, gain.number().clone()))
            }
            None => with_gain(self, Linear::default()),
        }
    }

    /// Goes on with the parts of a result, or with none where it has a negative number.
    fn leave(
        &mut self,
        result: &Expr,
        scope: &Scope<'a>,
        then: Then<'_, 'a, Option<Vec<Part>>>,
    ) -> Result<Prop> {
        self.eval(result, scope, &mut |this, value| {
            let Sym::Position(mut parts) = value else {
                unreachable!("it was checked to be a position")
            };
            let mut all = Vec::new();
            for arg in parts.iter_mut().flat_map(|part| &mut part.args) {
                if let Sym::Number(number) = arg {
                    all.push(number.clone());
                    continue;
                }
                let row = arg
                    .pieces()
                    .ok_or_else(|| scope.outside(result.span, "has a list of no fixed length"))?;
                all.extend(row.iter().filter_map(|piece| {
                    if let Piece::Entry(entry) = piece { Some(entry.clone()) } else { None }
                }));
                *arg = Sym::Row(row);
            }
            let unsure = all.iter().map(Prop::natural).filter(|it| !this.must(it));
            this.fork(Prop::all(unsure), &mut |this, is_legal| {
                then(this, is_legal.then(|| parts.clone()))
            })
        })
    }
}

impl Branch {
    /// The steps from a form to each of the parts.
    pub fn edges(&self, from: usize) -> impl Iterator<Item = Edge> {
        self.parts.iter().map(move |part| Edge {
            from,
            to: part.form,
            guard: self.guard.clone(),
            args: numbers(&part.args),
        })
    }

    /// The variables from `first` on that tell its moves apart.
    pub fn loop_vars(&self, first: usize) -> Vec<usize> {
        use itertools::Itertools;
        self.loops
            .iter()
            .flat_map(|(_, value)| value.vars())
            .filter(|&var| var >= first)
            .unique()
            .collect()
    }
}

/// Whether a move leaves more than one component.
pub fn splits(parts: &[Part]) -> bool {
    parts.len() > 1 || parts.iter().any(|part| !part.is_alone)
}

/// That some forms are the variables from `first` on.
pub fn are_named(forms: &[Linear], first: usize) -> Prop {
    Prop::all((first..).zip(forms).map(|(var, form)| Prop::equal(Linear::var(var), form)))
}
