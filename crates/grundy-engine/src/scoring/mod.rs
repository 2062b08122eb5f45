//! A rule file whose moves have rewards, as a [`Scoring`] ruleset.

mod lister;
mod order;
mod prefix;
mod scorer;
mod table;

use std::cell::RefCell;
use std::sync::Arc;

use grundy_core::{
    Budget, Component, Convention, Domain, Endings, Flow, Form, Int, Known, Move, Nat, Nature,
    Result, Scoring, Side, Site, Window,
};
use grundy_lang::Interpreter;
use grundy_lang::ir::Program;

use crate::game::{Evaluator, Shared};
use scorer::Scorer;

pub(crate) struct ScoringGame {
    program: Arc<Program>,
    shared: Shared,
    /// None for a game that is left to its plain rules.
    scorer: Option<RefCell<Scorer>>,
}

impl ScoringGame {
    pub fn new(mut program: Arc<Program>, shared: Shared, evaluator: Evaluator) -> Self {
        let is_fast = evaluator != Evaluator::Interpreter
            && program.play == Convention::Score
            && program.never_splits();
        if is_fast {
            Arc::make_mut(&mut program).roots_mut().into_iter().for_each(prefix::rewrite);
        }
        let scorer =
            is_fast.then(|| Scorer::new(program.clone(), shared.machine_code.clone()).into());
        Self { program, shared, scorer }
    }
}

impl Scoring for ScoringGame {
    fn forms(&self) -> Vec<Form> {
        self.program.forms()
    }

    fn moves(
        &self,
        side: Side,
        from: &Component,
        budget: &Budget,
        receive: &mut dyn FnMut(Move) -> Flow,
    ) -> Flow {
        Interpreter::of_side(&self.program, side, budget).list_rewarded(from, receive)
    }

    fn ends_with(&self, at: &Component, budget: &Budget) -> Result<Int> {
        Interpreter::new(&self.program, budget).ends_with(at)
    }

    fn has_sides(&self) -> bool {
        self.program.has_sides()
    }

    fn score(
        &self,
        mover: Side,
        piece: &Component,
        window: &Window,
        budget: &Budget,
    ) -> Result<Known<Int>> {
        self.scorer
            .as_ref()
            .map(|it| it.borrow_mut().score(mover, piece, window, budget))
            .transpose()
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

impl Drop for ScoringGame {
    fn drop(&mut self) {
        self.scorer.iter().for_each(|scorer| scorer.borrow().report(&self.shared.log));
    }
}
