//! A checked rule file, from which games are made.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use grundy_core::{Budget, Endings, Error, Result};
use grundy_input::Notes;
use grundy_lang::Source;
use grundy_lang::ir::Program;
use grundy_partizan::AnyGame;

use crate::drawn::DrawnGame;
use crate::game::{Evaluator, RuleGame, Shared, Workload};
use crate::log::Log;
use crate::partizan::PartizanGame;
use crate::scoring::ScoringGame;
use crate::shapes::FindKernel;

/// A judge's input may give each case its own parameters. After this many games of one file, the
/// next are taken to be small.
const FEW_GAMES: usize = 4;

/// A checked rule file. When it and its games are dropped, it tells its notes what they met.
pub struct RuleFile {
    program: Arc<Program>,
    shared: Shared,
    games: AtomicUsize,
}

impl RuleFile {
    /// Reads the rules of a game.
    pub fn read(source: Source, notes: &Notes, budget: &Budget) -> Result<Arc<Self>> {
        let program = Arc::new(Program::read(source, notes, budget)?);
        if program.rules().next().is_none() && !program.can_win_at_once() && !program.is_lone() {
            let message = match program.games.is_empty() {
                true => "there is no game; start one with a line such as `game heap(n):`",
                false => "the game has no moves; add a line such as `move heap(n - 1)`",
            };
            return Err(Error::input(message).at(&program.source.name));
        }
        Ok(Self::of(program, notes))
    }

    /// Reads rules that the program has written itself. They may have no move, and draw no notes.
    pub fn read_part(source: Source, budget: &Budget) -> Result<Arc<Self>> {
        let notes = &Notes::default();
        Ok(Self::of(Program::read(source, notes, budget)?.into(), notes))
    }

    fn of(program: Arc<Program>, notes: &Notes) -> Arc<Self> {
        let log = Arc::new(Log::new(program.clone(), notes.clone()));
        let shared = Shared { log, machine_code: Arc::default() };
        Arc::new(Self { program, shared, games: AtomicUsize::new(0) })
    }

    /// The rules, with their parameters still open.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The game in which `set` overrides the parameters that it names.
    pub fn game(
        &self,
        set: &[(String, String)],
        evaluator: Evaluator,
        find_kernel: FindKernel,
        budget: &Budget,
    ) -> Result<AnyGame> {
        let workload = match self.games.fetch_add(1, Ordering::Relaxed) {
            ..FEW_GAMES => Workload::Few,
            _ => Workload::Many,
        };
        let (program, shared) = (Arc::new(self.program.bind(set, budget)?), self.shared.clone());
        if program.has_rewards() {
            return Ok(AnyGame::scoring(ScoringGame::new(program, shared, evaluator)));
        } else if program.is_partizan() {
            return Ok(AnyGame::partizan(PartizanGame::new(
                program,
                shared,
                evaluator,
                find_kernel,
                budget,
            )));
        }
        let evaluator = if program.can_draw() { Evaluator::Interpreter } else { evaluator };
        let game = RuleGame::new(program.clone(), shared, evaluator, find_kernel, workload, budget);
        // A shape that was missed for lack of time must not pass for none.
        budget.check()?;
        Ok(if program.can_draw() {
            AnyGame::impartial(DrawnGame::new(game, program))
        } else {
            AnyGame::impartial(game)
        })
    }
}
