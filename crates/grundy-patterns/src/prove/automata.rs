//! Proving a claim that is an automaton for each game.
//!
//! It accepts a position's arguments with its entry: its value, or 0 for a loss and 1 for a win. With
//! `given` lines, only a region that has the given positions, and that no move leaves, is looked at.

use std::collections::BTreeMap;

use grundy_core::{Endings, Error, ErrorKind, Flow, Int, Nat, Result};
use grundy_lang::Pin;
use grundy_lang::ir::Program;
use grundy_logic::{Decider, Dfa, Linear, Logic, Numeration, Prop, Relation};
use itertools::Itertools;

use super::given::GivenSet;
use super::machine::{Machine, Relations, Scope, Then, unproved};
use super::mex::{Claim, Options, Question};
use super::rank::{self, Potential, largest_numbers};
use super::reach::{Reach, Region};
use super::sym::{Sym, numbers, variables};
use super::witnesses::witnesses;

/// The most states of a `given` condition that limits the region from the start.
const SMALL: usize = 40;
pub(super) const SPLITS: &str =
    "a move splits a component, and the outcomes of parts do not add up";

/// What a check found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The claims hold for every position of their regions.
    Proved,
    /// The claim for the question's form is wrong here, and nowhere that play reaches from here.
    Refuted {
        /// The arguments.
        position: Vec<Nat>,
        /// The true entry.
        entry: Nat,
    },
    /// The claim for another form does not fit, which says nothing of the question's.
    Undecided,
}

/// The moves of a form and of all that it leads to, which are known to end.
pub struct Prover {
    question: Question,
    given: GivenSet,
    roots: Dfa,
    games: BTreeMap<usize, Region>,
    rank: Vec<Potential>,
}

/// Refuses a numeration whose adder is wrong, and rules that no proof is about.
pub(super) fn admit(logic: Logic, program: &Program) -> Result<()> {
    if program.is_partizan() {
        return Err(unproved("the players have different moves"));
    } else if program.has_rewards() {
        return Err(unproved("a move may score or keep the turn"));
    }
    admit_any(logic, program)
}

/// [Admits](admit) rules whose entries need not be a mex.
pub(super) fn admit_any(logic: Logic, program: &Program) -> Result<()> {
    if !matches!(logic.numeration, Numeration::Base(_)) && !logic.adder_is_right()? {
        return Err(unproved("the adder failed its own proof"));
    }
    if program.can_draw() { Err(unproved("the game can be drawn")) } else { Ok(()) }
}

/// The claim that some automata are. Arguments are put in one order of all that a claim cannot tell
/// apart, so that rules which are rotations of each other become one statement.
fn claim_of<'a>(logic: Logic, claims: &Relations) -> Result<Box<Claim<'a, 'a>>> {
    let claim = |(&form, dfa): (&usize, &Dfa)| {
        Ok((form, (Relation::from(dfa.clone()), rotations(logic, dfa)?)))
    };
    let claims: BTreeMap<usize, _> = claims.iter().map(claim).collect::<Result<_>>()?;
    Ok(Box::new(
        move |machine: &mut Machine<'a>, form, args: &[Sym], then: Then<'_, 'a, Linear>| {
            // No move leads to a form that has no claim.
            let Some((claim, turns)) = claims.get(&form) else { return Ok(false.into()) };
            let turned = turns.iter().map(|&by| numbers(&[&args[by..], &args[..by]].concat()));
            let novelty = |args: &Vec<Linear>| {
                args.iter().map(|arg| arg.lone().is_some_and(|var| var < args.len())).collect_vec()
            };
            let args = turned.min_by_key(novelty).unwrap_or_default();
            machine.defined(claim.clone(), &args, &mut |machine, entry| {
                then(machine, entry.number().clone())
            })
        },
    ))
}

/// The rotations of its arguments that leave a claim as it is.
fn rotations(logic: Logic, claim: &Dfa) -> Result<Vec<usize>> {
    let (arity, mut all) = (claim.vars().len() - 1, vec![0]);
    for by in 1..arity {
        let turned =
            logic.rename(claim, |var| if var < arity { (var + by) % arity } else { var })?;
        all.extend((turned == *claim).then_some(by));
    }
    Ok(all)
}

/// The outcomes that a claim of values implies. A position with no value is a win.
pub fn outcomes(logic: Logic, values: &Dfa, arity: usize) -> Result<Dfa> {
    let [loss, win] = [0u8, 1].map(|entry| logic.is_number(arity, &entry.into()));
    let losses = logic.and(values, &loss?)?;
    logic.or(&losses, &logic.unless(&win?, &logic.exists([arity], &losses)?)?)
}

/// The least arguments, by their sum, at which `other` differs from a claim, with the claim's entry
/// there, or -1 if it has none.
pub fn first_difference(
    logic: Logic,
    claim: &Dfa,
    other: &Dfa,
    arity: usize,
) -> Result<Option<(Vec<Nat>, Int)>> {
    let sum = (0..arity).map(Linear::var).fold(-Linear::var(arity + 1), |sum, arg| sum + arg);
    let differences =
        logic.and(&logic.product(claim, other, |a, b| a != b)?, &logic.is_zero(&sum)?)?;
    let order = std::iter::once(arity + 1).chain(0..arity);
    let Some(mut position) = logic.least_tuple(&differences, order, &[])? else { return Ok(None) };
    position.remove(0);
    let entry = logic.least(claim, arity, &position.iter().cloned().enumerate().collect_vec())?;
    Ok(Some((position, entry.map_or(Int::NEG_ONE, Int::from))))
}

impl Prover {
    /// Translates the rules and finds a rank. An error of kind `NoPattern` says what is in the way.
    pub fn new(logic: Logic, program: &Program, question: Question) -> Result<Self> {
        admit(logic, program)?;
        let given = GivenSet::of(logic, program, question.form)?;
        if given.positions.is_empty() {
            return Err(unproved("no position is given"));
        }
        // A bound such as 10^18 would multiply the states of everything, and seldom matters.
        let loose = GivenSet::by_small_conditions(logic, program, question.form, SMALL)?.positions;
        let is_looser = loose != given.positions;
        match Self::from(logic, program, question, given.clone(), loose) {
            Err(error) if is_looser && error.kind() == ErrorKind::NoPattern => {
                Self::from(logic, program, question, given.clone(), given.positions)
            }
            prover => prover,
        }
    }

    fn from(
        logic: Logic,
        program: &Program,
        question: Question,
        given: GivenSet,
        roots: Dfa,
    ) -> Result<Self> {
        let decider = &Decider::new(logic);
        let Reach { games, edges, splits } = Reach::of(decider, program, question.form, &roots)?;
        if splits && !question.adds_up() {
            return Err(unproved(SPLITS));
        }
        let rank =
            rank::rank(decider, edges, |form| games[&form].arity, &largest_numbers(program))?;
        let rank = rank.ok_or_else(|| unproved("no rank shows that play always ends"))?;
        Ok(Self { question, given, roots, games, rank })
    }

    /// The positions of the question's form that a claim is to be right for.
    pub fn given(&self) -> &GivenSet {
        &self.given
    }

    /// The positions that play starts from: the given ones, and maybe more.
    pub fn roots(&self) -> &Dfa {
        &self.roots
    }

    /// The positions of one of the [forms](Self::forms) that its claim must cover. They include all
    /// that play reaches from the [roots](Self::roots).
    pub fn region(&self, form: usize) -> &Dfa {
        &self.games[&form].positions
    }

    /// The forms that need a claim.
    pub fn forms(&self) -> impl Iterator<Item = usize> {
        self.games.keys().copied()
    }

    /// The claims as the checks read them: with no entry outside their regions, and no value where
    /// the mover wins at once.
    pub fn trim(&self, logic: Logic, claims: &Relations) -> Result<Relations> {
        let trim = |(&form, moves): (&usize, &Region)| {
            let claim =
                claims.get(&form).filter(|claim| claim.vars().iter().copied().eq(0..=moves.arity));
            let claim = claim
                .ok_or_else(|| Error::input("a game has no automaton of its own arguments"))?;
            let claim = logic.within(claim, &moves.positions)?;
            match self.question.is_outcome {
                true => Ok((form, claim)),
                false => Ok((form, logic.unless(&claim, &moves.wins)?)),
            }
        };
        self.games.iter().map(trim).collect()
    }

    /// The least given position to which a claim for the question's form gives a value, although
    /// the mover wins at once there.
    pub fn valued_win(&self, logic: Logic, claim: &Dfa) -> Result<Option<Vec<Nat>>> {
        let Region { wins, arity, .. } = &self.games[&self.question.form];
        if self.question.is_outcome {
            return Ok(None);
        }
        logic.least_tuple(&self.given.restrict(logic, &logic.and(claim, wins)?)?, 0..*arity, &[])
    }

    /// Checks a claim for each of the [forms](Self::forms).
    pub fn check(&self, logic: Logic, program: &Program, claims: &Relations) -> Result<Verdict> {
        let (claims, target) = (&self.trim(logic, claims)?, self.question.form);
        for form in self.forms().filter(|&form| form != target) {
            if !self.breaches(logic, program, claims, form)?.0.is_empty() {
                return Ok(Verdict::Undecided);
            }
        }
        let ((mut breaches, truth), arity) =
            (self.breaches(logic, program, claims, target)?, self.games[&target].arity);
        // At the breach of least rank every option is right, so the options give the true entry.
        let (args, level) = ((0..arity).map(Linear::var).collect_vec(), Linear::var(arity));
        for potential in self.rank.iter().filter(|_| !breaches.is_empty()).collect_vec() {
            let gaps = potential.forms(&args).into_iter().map(|form| level.clone() - form);
            let at_least = logic.all(gaps.map(|gap| logic.is_natural(&gap)))?;
            let ranked = logic.and(&breaches, &at_least)?;
            let least = logic.least(&ranked, arity, &[])?.unwrap_or_default();
            breaches =
                logic.exists([arity], &logic.and(&ranked, &logic.is_number(arity, &least)?)?)?;
        }
        let Some(position) = logic.least_tuple(&breaches, 0..arity, &[])? else {
            return Ok(Verdict::Proved);
        };
        let entry =
            logic.least(&truth, arity, &position.iter().cloned().enumerate().collect_vec())?;
        Ok(entry.map_or(Verdict::Undecided, |entry| Verdict::Refuted { position, entry }))
    }

    /// The positions of a form at which its claim breaks the rule; and a relation whose least value
    /// at a position is what the rule asks for.
    fn breaches(
        &self,
        logic: Logic,
        program: &Program,
        claims: &Relations,
        form: usize,
    ) -> Result<(Dfa, Dfa)> {
        let (Region { arity, positions, wins }, question) =
            (&self.games[&form], Question { form, ..self.question });
        let (decider, arity, claim) = (&Decider::new(logic), *arity, &claims[&form]);
        let (machine, args) = (&mut Machine::new(decider, arity + 1), &variables(arity));
        let options = Options {
            question,
            rules: &Scope::new(program, &Relations::new()),
            args,
            claim: &*claim_of(logic, claims)?,
        };
        let entry = Linear::var(arity);
        let automaton = |prop: Prop| {
            logic.widen(&logic.within(&decider.automaton(&prop)?, positions)?, 0..=arity)
        };
        if form < program.form_of(0) {
            let truth =
                automaton(machine.moves(options.rules, form, args, &mut |machine, parts| {
                    options.is_worth(machine, &parts, &entry)
                })?)?;
            return Ok((
                logic.exists([arity], &logic.product(claim, &truth, |a, b| a != b)?)?,
                truth,
            ));
        }
        let reached = automaton(match question.is_outcome {
            true => Prop::equal(&entry, 0) & options.has(machine, &0.into())?,
            false => options.has(machine, &entry)?,
        })?;
        let (has, claimed) = (Prop::accepted(&reached), Prop::accepted(claim));
        let tests = [true, false].map(|truth| if truth { has.clone() } else { !has.clone() });
        let [has, lacks] = tests
            .map(|test| move |_: &mut Machine, value: &Linear| Ok(test.substitute(arity, value)));
        let is_wrong = Prop::exists(
            [arity],
            claimed.clone() & question.breach(machine, &entry, [&has, &lacks])?,
        );
        // An entry that is no option and has no gap below it is the mex, so there is only one.
        let is_missing = !Prop::exists([arity], claimed)
            & (Prop::from(question.is_outcome) | !Prop::accepted(wins));
        let breaches = logic.widen(
            &logic.within(&decider.automaton(&(is_wrong | is_missing))?, positions)?,
            0..arity,
        )?;
        Ok((breaches, logic.not(&reached)?))
    }

    /// Hands `receive` each move from a position to an `entry`, as its rule and its loops' values.
    pub fn moves_to(
        &self,
        (logic, program, claims): (Logic, &Program, &Relations),
        (form, args, entry): (usize, &[Nat], &Nat),
        receive: &mut dyn FnMut(usize, &[Pin]) -> Flow,
    ) -> Flow {
        let (decider, arity, question) =
            (&Decider::new(logic), args.len(), Question { form, ..self.question });
        let (machine, rules) =
            (&mut Machine::new(decider, arity + 1), &Scope::new(program, &Relations::new()));
        let options =
            Options { question, rules, args: &variables(arity), claim: &*claim_of(logic, claims)? };
        let mut all = Vec::new();
        for branch in machine.branches(rules, form, options.args)? {
            let open = branch.loop_vars(arity);
            let is_worth = machine.relying_on(branch.guard.clone(), |machine| {
                options.is_worth(machine, &branch.parts, &Linear::var(arity))
            })?;
            let moves =
                (branch.guard.clone() & is_worth).only(|var| var <= arity || open.contains(&var));
            all.push((
                logic.widen(&decider.automaton(&moves)?, open.iter().copied())?,
                open,
                branch,
            ));
        }
        let mut fixed = args.iter().chain([entry]).cloned().enumerate().collect_vec();
        all.iter().try_for_each(|(moves, open, branch)| {
            witnesses(logic, (branch, moves), open, &mut fixed, receive)
        })
    }
}
