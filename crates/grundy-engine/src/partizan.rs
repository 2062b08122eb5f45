//! A rule file with one-sided moves, as a [`Partizan`] ruleset.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use grundy_core::{
    Basis, Budget, Component, Domain, Endings, Flow, Form, Known, Move, Moves, Nat, Nature, Result,
    Side, Site,
};
use grundy_lang::Interpreter;
use grundy_lang::ir::Program;
use grundy_partizan::{Partizan, Value};

use crate::engine::Engine;
use crate::game::{Evaluator, Shared};
use crate::native::Native;
use crate::rewriting::Rewriting;
use crate::shapes::{FindKernel, TakeAndBreak};
use crate::store::recurrence::{Combine, Recurrence};
use crate::symmetry::Order;

pub(crate) struct PartizanGame {
    program: Arc<Program>,
    shared: Shared,
    rewriting: RefCell<Rewriting>,
    engine: RefCell<Engine>,
    largest_amount: OnceCell<Option<usize>>,
    find_kernel: FindKernel,
    /// For looking for the amounts, which is put off.
    budget: Budget,
}

impl PartizanGame {
    pub fn new(
        program: Arc<Program>,
        shared: Shared,
        evaluator: Evaluator,
        find_kernel: FindKernel,
        budget: &Budget,
    ) -> Self {
        // The proof is of each rule by itself, so it holds for each player.
        let order = if evaluator == Evaluator::Fastest { Order::of(&program) } else { Order::Kept };
        let code = (evaluator != Evaluator::Interpreter).then(|| shared.machine_code.clone());
        let (native, recurrence) = (
            Native::new(program.clone(), code),
            Recurrence { combine: Combine::Form, terminal: 0 },
        );
        let engine = Engine::new(program.clone(), recurrence, order, native).into();
        Self {
            rewriting: Rewriting::new(program.clone(), evaluator == Evaluator::Fastest).into(),
            program,
            shared,
            engine,
            largest_amount: OnceCell::new(),
            find_kernel,
            budget: budget.clone(),
        }
    }

    /// The most that a player takes, if that player's moves are a finite subtraction game.
    fn largest_of(&self, side: Side) -> Option<usize> {
        let own = self.program.of_side(side);
        if own.rules().next().is_none() {
            return own.heap_game().map(|_| 0);
        }
        let rules = TakeAndBreak::find(&own, self.find_kernel, &self.budget)?.ruleset.breaking()?;
        rules.moves.iter().try_fold(0, |most, &(take, parts)| (parts <= 1).then(|| take.max(most)))
    }
}

impl Partizan for PartizanGame {
    fn forms(&self) -> Vec<Form> {
        self.program.forms()
    }

    fn moves(&self, side: Side, from: &Component, moves: &mut Moves) -> Flow {
        Interpreter::of_side(&self.program, side, moves.budget()).list(from, moves, |_, _| {})
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Value>> {
        let form = self.rewriting.borrow_mut().form(piece, budget)?;
        Basis::computed("canonical forms from the rules")
            .gives(form.map_or_else(|| self.engine.borrow_mut().form(piece, budget), Ok)?)
    }

    fn largest_amount(&self) -> Option<usize> {
        let is_plain = self.program.start.is_none() && self.endings().is_none();
        let find = || Some(self.largest_of(Side::Left)?.max(self.largest_of(Side::Right)?));
        *self.largest_amount.get_or_init(|| is_plain.then(find).flatten())
    }

    fn nature(&self) -> Nature {
        let mut nature = Nature::default();
        (nature.convention, nature.never_splits) = (self.program.play, self.program.never_splits());
        nature.wins_at_once = self.program.can_win_at_once();
        nature
    }

    fn domain(&self) -> Option<&dyn Domain> {
        self.program.domain()
    }

    fn endings(&self) -> Option<&dyn Endings> {
        self.program.endings()
    }

    fn alphabet(&self) -> &str {
        &self.program.alphabet
    }

    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        self.program.pieces(whole, budget)
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        self.program.describe(site, made)
    }
}

impl Drop for PartizanGame {
    fn drop(&mut self) {
        self.rewriting.borrow().report(&self.shared.log);
        self.engine.borrow().report(&self.shared.log);
    }
}
