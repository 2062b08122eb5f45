//! Checking a certificate from nothing. No guesser runs here.

use std::collections::BTreeMap;

use grundy_core::{ArgType, Convention, Error, Nat, Result};
use grundy_lang::Formula;
use grundy_lang::ir::{Expr, Kind, Type};
use grundy_logic::{Dfa, Logic, Stored};
use grundy_patterns::prove::{self, GivenSet, Prover, Question, Relations, Verdict};
use itertools::{Itertools, iproduct};

use super::certificate::{Certificate, StoredProof};
use super::induction::{Induction, Theorem};
use super::period::by_period;
use super::proof::{Proof, any_automaton, logic};
use super::text::RuleText;
use super::theorems::entry;
use super::{Subject, Tables};
use crate::{Context, Measure};

const FIRST_HEAPS: usize = 8;

/// Fails with the reason why a certificate does not prove its claim of the game that it holds.
pub fn recheck(
    Certificate { claim, proof, .. }: &Certificate,
    tables: &mut dyn Tables,
    cx: Context,
) -> Result<()> {
    let (budget, play, of) = (cx.budget, cx.play, claim.of.measure());
    let text = needed(RuleText::of(tables.rules(), budget)?, "the rules cannot be read")?;
    let program = &text.program;
    let form = |name: &str| {
        let found = program.forms().iter().position(|form| form.name == name);
        needed(found, "the rules lack a game that it names")
    };
    let subject = Subject::new(form(&claim.game)?, of, play);
    let ty = if of == Measure::Value { Type::INT } else { Type::BOOL };
    let formula =
        claim.formula.as_ref().map(|formula| Formula::with_lists(formula, budget)?.giving(ty));
    let (formula, args) = (formula.transpose()?, &tables.rules().forms[subject.form].args);
    let types = args.iter().map(|arg| if arg.1 == ArgType::List { Type::INTS } else { Type::INT });
    if formula.as_ref().is_some_and(|it| types.ne(it.function().args.iter().copied()))
        || (!claim.varied.is_empty() || !tables.rules().is_impartial())
            && !matches!(proof, StoredProof::Induction { .. })
        || (tables.rules().measure(of, play) == Measure::Outcome) != (of == Measure::Outcome)
    {
        return Err(Error::input("the claim does not suit the game"));
    }
    let (numeration, proved, games, functions) = match proof {
        StoredProof::Window { preperiod, period, saltus } => {
            return window(tables, subject, [preperiod, period, saltus], formula, cx);
        }
        &StoredProof::Induction { numeration, rung, ref functions } => {
            let formula = &needed(
                formula.filter(|_| numeration.radix() > 1),
                "such a proof needs a formula and digits",
            )?;
            let functions = load(logic(numeration, budget), formula, functions)?;
            let theorem = Theorem { text: Some(&text), subject, formula, varied: &claim.varied };
            return theorem.check(&Induction { numeration, rung, functions }, budget);
        }
        StoredProof::Automata { numeration, of, games, functions } => {
            (*numeration, of.measure(), games, functions)
        }
    };
    if !matches!(play, Convention::Normal | Convention::Misere)
        || (proved, of) == (Measure::Outcome, Measure::Value)
        || numeration.radix() < 2
    {
        return Err(Error::input("such automata cannot prove the claim"));
    }
    let (is_outcome, is_misere) = (proved == Measure::Outcome, play == Convention::Misere);
    let (logic, question) =
        (logic(numeration, budget), Question { form: subject.form, is_outcome, is_misere });
    let prover = Prover::new(logic, program, question)?;
    let claims = games.iter().map(|(name, stored)| Ok((form(name)?, logic.load(stored)?)));
    let claims = claims.collect::<Result<_>>()?;
    match prover.check(logic, program, &claims)? {
        Verdict::Proved => {}
        Verdict::Refuted { position, .. } => return Err(wrong("automaton", &position)),
        Verdict::Undecided => return Err(Error::input("an automaton does not fit the rules")),
    }
    let Some(formula) = formula else { return Ok(()) };
    let functions = load(logic, &formula, functions)?;
    let proof = Proof { numeration, question, claims: prover.trim(logic, &claims)?, functions };
    equal(logic, &proof.claim(logic, of)?, &formula, &proof.functions, Some(prover.given()))
}

/// The automata of a formula's recursive functions.
fn load(
    logic: Logic,
    formula: &Formula,
    functions: &BTreeMap<String, Stored>,
) -> Result<Relations> {
    let load = |(name, stored): (&String, _)| {
        let def = formula.bound().defs.iter().position(|def| def.name == *name);
        Ok((needed(def, "the formula lacks a function that it names")?, logic.load(stored)?))
    };
    functions.iter().map(load).collect()
}

fn window(
    tables: &mut dyn Tables,
    subject: Subject,
    claimed: [&String; 3],
    formula: Option<Formula>,
    cx: Context,
) -> Result<()> {
    // A false claim may be of a table with no period, whose search would never end.
    let first = match subject.args(tables.rules()).len() {
        1 => tables.sample(subject, FIRST_HEAPS, cx)?.entries,
        _ => Vec::new(),
    };
    for (formula, (heap, truth)) in iproduct!(&formula, first.into_iter().enumerate()) {
        if entry(formula, &[heap.into()], cx.budget)? != truth.into() {
            return Err(wrong("formula", &[heap.into()]));
        }
    }
    let found = needed(by_period(tables, subject, cx)?, "no theorem on periods covers the rules")?;
    let numbers = [&found.preperiod, &found.period, &found.saltus].map(|it| it.iter().join(""));
    if numbers.iter().ne(claimed) {
        let numbers = numbers.join(", ");
        return Err(Error::input(format!("the true preperiod, period and saltus are {numbers}")));
    }
    let Some(formula) = formula else { return Ok(()) };
    let listed = needed(found.compile(cx.budget)?, "the period is too long for a formula")?;
    if is_alike(&listed, &formula) {
        return Ok(());
    }
    let (numeration, truth) =
        needed(any_automaton(&listed, cx.budget)?, "the formula cannot be checked")?;
    equal(logic(numeration, cx.budget), &truth, &formula, &Relations::new(), None)
}

/// Fails unless a formula gives the `truth`, at the `given` positions or else at all.
fn equal(
    logic: Logic,
    truth: &Dfa,
    formula: &Formula,
    functions: &Relations,
    given: Option<&GivenSet>,
) -> Result<()> {
    let relation = prove::relation(logic, formula, functions)?;
    let restrict = |dfa: &Dfa| given.map_or(Ok(dfa.clone()), |given| given.restrict(logic, dfa));
    let arity = formula.function().args.len();
    prove::first_difference(logic, &restrict(truth)?, &restrict(&relation)?, arity)?
        .map_or(Ok(()), |(at, _)| Err(wrong("formula", &at)))
}

fn needed<T>(found: Option<T>, lack: &str) -> Result<T> {
    found.ok_or_else(|| Error::input(lack))
}

fn wrong(what: &str, at: &[Nat]) -> Error {
    Error::input(format!("the {what} is wrong at {}", at.iter().join(",")))
}

/// Whether two formulas of one `def` are written alike, once their constants are worked out.
pub fn is_alike(a: &Formula, b: &Formula) -> bool {
    fn alike(a: &Expr, b: &Expr) -> bool {
        let heads = match (&a.kind, &b.kind) {
            (Kind::Const(a), Kind::Const(b)) => a == b,
            (Kind::Local(a), Kind::Local(b)) => a == b,
            (Kind::Apply(a, _), Kind::Apply(b, _)) => a == b,
            (Kind::If(_), Kind::If(_)) => true,
            _ => false,
        };
        heads
            && a.parts().len() == b.parts().len()
            && a.parts().into_iter().zip(b.parts()).all(|(a, b)| alike(a, b))
    }
    alike(&a.function().body, &b.function().body)
}
