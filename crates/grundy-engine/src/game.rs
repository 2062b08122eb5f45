//! A rule file as a [`Ruleset`].

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use grundy_core::{
    Arg, Basis, Breaking, Budget, Component, Convention, Domain, Endings, ErrorKind, Flow, Form,
    Known, Move, Moves, Nat, Nature, Outcomes, Periodicity, Result, Ruleset, Search, SearchSize,
    Sieve, Site, Totals, sift, walk_to,
};
use grundy_lang::Interpreter;
use grundy_lang::ir::{Game, Program};

use crate::endless::{self, Ceiling, Pace};
use crate::engine::Engine;
use crate::log::{Census, Log};
use crate::native::{CodeCache, Native};
use crate::outcomes::{OutcomeTable, Row};
use crate::pruned::Pruned;
use crate::rewriting::Rewriting;
use crate::shapes::{self, AmountList, FindKernel, TakeAndBreak};
use crate::store::recurrence::{Combine, Recurrence};
use crate::symmetry::Order;

const RULES: Basis = Basis::computed("a table from the rules");
const PRUNED: Basis = Basis::computed("pruned search");
const AMOUNTS: &str = "the rules take from a list of amounts, each of which was evaluated once";
/// How many numbers the caller's own searches meet before it is asked whether play ends.
const FIRST_LOAD: usize = 1 << 17;
const LONGEST_MISERE_TABLE: u32 = 1 << 22;
/// The outcomes up to this heap cost less than recognising a code.
const SMALL_HEAP: u32 = 1 << 17;

/// How a rule file is evaluated. All ways give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluator {
    /// A kernel where the rules have its shape, and otherwise native code.
    #[default]
    Fastest,
    /// Native code, even where there is a kernel.
    Native,
    /// The interpreter, which defines the language.
    Interpreter,
}

/// How many games are made of one file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Workload {
    Few,
    /// Each is likely to be small, so it is not worth taking a census of.
    Many,
}

/// What all the games of one file have in common.
#[derive(Clone)]
pub(crate) struct Shared {
    pub log: Arc<Log>,
    pub machine_code: Arc<CodeCache>,
}

pub(crate) struct RuleGame {
    program: Arc<Program>,
    shared: Shared,
    evaluator: Evaluator,
    workload: Workload,
    /// For what is put off: looking for a code, and the census when the game is dropped.
    budget: Budget,
    find_kernel: FindKernel,
    /// One of many games that never splits looks for it only when it is asked for more than who wins a
    /// small heap.
    code: OnceCell<Option<RefCell<TakeAndBreak>>>,
    rewriting: RefCell<Rewriting>,
    /// Each for normal and for misère play, and made when it is first needed.
    values: [OnceCell<RefCell<Tables>>; 2],
    outcomes: [OnceCell<RefCell<OutcomeTable>>; 2],
    /// For who wins with lists, which have no table to fill.
    search: Option<RefCell<Search<Pruned>>>,
    ceiling: Arc<Ceiling>,
    /// The largest heap that a shape has answered.
    largest: RefCell<Option<Nat>>,
    /// What the caller's own searches have met.
    searched: RefCell<Census>,
    load: Cell<usize>,
    pace: RefCell<Pace>,
}

/// The values under one convention: by the list of amounts where that applies, else by the engine.
struct Tables {
    amounts: Option<AmountList>,
    engine: Engine,
}

impl RuleGame {
    pub fn new(
        program: Arc<Program>,
        shared: Shared,
        evaluator: Evaluator,
        find_kernel: FindKernel,
        workload: Workload,
        budget: &Budget,
    ) -> Self {
        let fastest = evaluator == Evaluator::Fastest;
        let has_lists = !program.games.iter().all(Game::is_numeric);
        let prunes = fastest && has_lists && !program.can_win_at_once();
        let ceiling = Arc::<Ceiling>::default();
        let game = Self {
            find_kernel,
            code: OnceCell::new(),
            rewriting: Rewriting::new(program.clone(), fastest).into(),
            values: Default::default(),
            outcomes: Default::default(),
            search: prunes.then(|| Search::new(Pruned(program.clone(), ceiling.clone())).into()),
            ceiling,
            load: Cell::new(0),
            pace: Pace::from(FIRST_LOAD).into(),
            largest: RefCell::default(),
            searched: Census::new(&program).into(),
            program,
            shared,
            evaluator,
            workload,
            budget: budget.clone(),
        };
        if workload == Workload::Few || !game.program.never_splits() {
            game.code();
        }
        game
    }

    fn engine(&self, combine: Combine, play: Convention) -> Engine {
        let (program, evaluator) = (self.program.clone(), self.evaluator);
        let order = if evaluator == Evaluator::Fastest { Order::of(&program) } else { Order::Kept };
        let code = (evaluator != Evaluator::Interpreter).then(|| self.shared.machine_code.clone());
        let native = Native::new(program.clone(), code);
        Engine::new(program, Recurrence::new(combine, play), order, native)
    }

    fn values(&self, play: Convention, budget: &Budget) -> &RefCell<Tables> {
        let is_misere = play == Convention::Misere;
        self.values[usize::from(is_misere)].get_or_init(|| {
            let find = || AmountList::find(&self.program, is_misere.into(), budget);
            let amounts = (self.evaluator == Evaluator::Fastest).then(find).flatten();
            RefCell::new(Tables { amounts, engine: self.engine(Combine::Mex, play) })
        })
    }

    fn is_start(&self, component: &Component) -> bool {
        component.form() < self.program.form_of(0)
    }

    fn code(&self) -> Option<&RefCell<TakeAndBreak>> {
        let find = || TakeAndBreak::find(&self.program, self.find_kernel, &self.budget);
        let is_fastest = self.evaluator == Evaluator::Fastest;
        self.code.get_or_init(|| is_fastest.then(find).flatten().map(RefCell::new)).as_ref()
    }

    /// The code, if one has been looked for and found.
    fn known_code(&self) -> Option<Ref<'_, TakeAndBreak>> {
        self.code.get()?.as_ref().map(RefCell::borrow)
    }

    /// Notes that a shape has answered a heap. The log is told `how` only the first time.
    fn note_answer(&self, how: &str, heap: &Nat) {
        let mut largest = self.largest.borrow_mut();
        if largest.is_none() {
            self.shared.log.say(how);
        }
        if largest.as_ref() < Some(heap) {
            *largest = Some(heap.clone());
        }
    }

    fn evaluate(&self, play: Convention, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        let Tables { amounts, engine } = &mut *self.values(play, budget).borrow_mut();
        if let Some(amounts) = amounts
            && let Some(values) = amounts.reach(piece.number(0), budget)?
            && let Ok(heap) = usize::try_from(piece.number(0))
        {
            self.note_answer(AMOUNTS, piece.number(0));
            return RULES.gives(values[heap].into());
        }
        Ok(engine.value(piece, budget)?.map(|value| (value.into(), RULES)))
    }
}

fn heap(piece: &Component) -> Component {
    Component::heap(piece.number(0).clone())
}

impl Ruleset for RuleGame {
    fn forms(&self) -> Vec<Form> {
        self.program.forms()
    }

    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
        let weight: usize = from.numbers().map(|number| 1 + number.as_words().len()).sum();
        self.load.set(self.load.get().saturating_add(weight));
        let ask = || endless::refuse(&self.program, from, moves.budget());
        self.pace.borrow_mut().at(self.load.get(), ask)?;
        Interpreter::new(&self.program, moves.budget())
            .list(from, moves, |rule, is_legal| self.searched.borrow_mut().count(rule, is_legal))
    }

    fn nature(&self) -> Nature {
        let mut nature = self.known_code().map(|code| code.ruleset.nature()).unwrap_or_default();
        nature.convention = self.program.play;
        nature.never_splits |= self.program.never_splits();
        nature.prunes = self.search.is_some();
        nature.wins_at_once = self.program.can_win_at_once();
        nature
    }

    fn domain(&self) -> Option<&dyn Domain> {
        self.program.domain()
    }

    fn endings(&self) -> Option<&dyn Endings> {
        self.program.endings()
    }

    fn outcomes(&self) -> Option<&dyn Outcomes> {
        // A code has a period.
        (self.known_code().is_none() && self.program.never_splits()).then_some(self)
    }

    fn alphabet(&self) -> &str {
        &self.program.alphabet
    }

    fn wins_at_once(&self, piece: &Component, budget: &Budget) -> Result<bool> {
        Ok(self.program.game(piece).opening() > 0
            && Interpreter::new(&self.program, budget).wins(piece)?)
    }

    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        self.program.pieces(whole, budget)
    }

    fn search_size(&self, piece: &Component) -> SearchSize {
        self.code().map(|code| code.borrow().ruleset.search_size(&heap(piece))).unwrap_or_default()
    }

    fn describe(&self, site: Site, made: &mut Move) -> String {
        self.program.describe(site, made)
    }

    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        if let Some(mut code) = self.code().map(RefCell::borrow_mut)
            && let heap = heap(piece)
            && !code.is_sparse(&heap)
        {
            code.ruleset.prepare(&heap, budget)?;
            if let Some(known) = code.ruleset.value(&heap, budget)? {
                self.note_answer(&code.remark, heap.number(0));
                return Ok(Some(known));
            }
        }
        if let Some(value) = self.rewriting.borrow_mut().value(piece, budget)? {
            return RULES.gives(value.into());
        }
        self.evaluate(Convention::Normal, piece, budget)
    }

    fn has_value(&self, piece: &Component, value: &Nat, budget: &Budget) -> Result<Known<bool>> {
        let (Some(search), Ok(value)) = (&self.search, u32::try_from(value)) else {
            return Ok(None);
        };
        self.shared.log.say("pruned search found who wins");
        if let Some(has) = self.rewriting.borrow_mut().has_value(piece, value, budget)? {
            return PRUNED.gives(has);
        } else if let Some(outcomes) = self.outcomes().filter(|_| value == 0) {
            return outcomes.loses(piece, Convention::Normal, budget);
        }
        self.ceiling.start(piece);
        match search.borrow_mut().has_value(std::slice::from_ref(piece), value, budget) {
            // The engine shows a cycle by the line that closes it.
            Err(error) if error.kind() == ErrorKind::Cycle => Ok(None),
            has => PRUNED.gives(has.map_err(|error| self.ceiling.explain(error))?),
        }
    }

    fn misere_value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        // A code's period does better than a long table.
        let is_far = self.code().is_some() && *piece.number(0) > LONGEST_MISERE_TABLE.into();
        if is_far || !self.program.never_splits() {
            return Ok(None);
        }
        self.evaluate(Convention::Misere, piece, budget)
    }

    fn row_values(
        &mut self,
        like: &Component,
        row: &mut [u64],
        budget: &Budget,
    ) -> Result<Option<Basis>> {
        if self.is_start(like) || !matches!(like.args().last(), Some(Arg::Number(_))) {
            return Ok(None);
        }
        let largest = Nat::from(row.iter().max().copied().unwrap_or(0));
        if row.is_empty() && self.code.get().is_none() {
            return Ok(Some(RULES));
        } else if let Some(code) = self.code() {
            let code = &mut *code.borrow_mut();
            if row.len() < 1024 && code.is_sparse(&Component::heap(largest.clone())) {
                return Ok(None);
            }
            let basis = code.ruleset.row_values(&Component::heap(0u8), row, budget)?;
            if basis.is_some() && !row.is_empty() {
                self.note_answer(&code.remark, &largest);
            }
            return Ok(basis);
        }
        let Tables { amounts, engine } = &mut *self.values(Convention::Normal, budget).borrow_mut();
        if let Some(amounts) = amounts.as_mut().filter(|_| !row.is_empty())
            && let Some(values) = amounts.reach(&largest, budget)?
        {
            self.note_answer(AMOUNTS, &largest);
            row.iter_mut().for_each(|heap| *heap = values[*heap as usize].into());
        } else {
            engine.row(like, row, budget)?;
        }
        Ok(Some(RULES))
    }

    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        if let Some(code) = self.code().map(RefCell::borrow)
            && code.is_vast(from.number(0))
            && code.ruleset.value(&heap(from), moves.budget())?.is_some()
        {
            let list = |moves: &mut Moves| code.ruleset.moves_to(&heap(from), values, moves);
            return code.restate(&self.program, from, list, moves);
        }
        walk_to(self, from, values, moves)
    }

    fn breaking(&self) -> Option<Breaking> {
        self.code()?.borrow().ruleset.breaking()
    }

    fn moves_through(&self, from: &Component, sieve: Sieve, moves: &mut Moves) -> Flow {
        let code = self.code().map(RefCell::borrow);
        let Some(code) = code.filter(|code| code.is_vast(from.number(0))) else {
            return sift(self, from, sieve, moves);
        };
        let list = |moves: &mut Moves| code.ruleset.moves_through(&heap(from), sieve, moves);
        code.restate(&self.program, from, list, moves)
    }

    fn loses(&self, piece: &Component, play: Convention, budget: &Budget) -> Result<Known<bool>> {
        // Conway's rule does better where the game is known to be tame.
        if play != Convention::Misere || self.nature().tameness.is_known() {
            return Ok(None);
        }
        if let Some(outcomes) = self.outcomes()
            && let Some(known) = outcomes.loses(piece, play, budget)?
        {
            return Ok(Some(known));
        }
        Ok(self.misere_value(piece, budget)?.map(|(value, basis)| (value.is_zero(), basis)))
    }

    fn periodicity(&mut self, budget: &Budget) -> Result<Known<Periodicity>> {
        let Some(code) = self.code() else { return Ok(None) };
        let code = &mut *code.borrow_mut();
        let known = code.ruleset.periodicity(budget)?;
        self.note_answer(&code.remark, &u64::MAX.into());
        Ok(known)
    }

    fn totals(&mut self, heaps: RangeInclusive<u64>, budget: &Budget) -> Result<Known<Totals>> {
        let Some(code) = self.code() else { return Ok(None) };
        let (code, last) = (&mut *code.borrow_mut(), Nat::from(*heaps.end()));
        Ok(code.ruleset.totals(heaps, budget)?.inspect(|_| self.note_answer(&code.remark, &last)))
    }

    fn resume(&mut self, checkpoint: &Path, budget: &Budget) -> Result<bool> {
        let Some(code) = self.code() else { return Ok(false) };
        code.borrow_mut().ruleset.resume(checkpoint, budget)
    }
}

impl Outcomes for RuleGame {
    fn row(
        &self,
        last: &Component,
        length: usize,
        play: Convention,
        losses: &mut [u64],
        budget: &Budget,
    ) -> Result<Option<Basis>> {
        if self.is_start(last)
            || !matches!(play, Convention::Normal | Convention::Misere)
            || last.numbers().any(|it| *it > SMALL_HEAP.into()) && self.code().is_some()
            || play == Convention::Normal && self.rewriting.borrow_mut().falls_apart(last, budget)
        {
            return Ok(None);
        }
        let table = self.outcomes[usize::from(play == Convention::Misere)].get_or_init(|| {
            let (engine, is_fastest) =
                (self.engine(Combine::Outcome, play), self.evaluator == Evaluator::Fastest);
            OutcomeTable::new(self.program.clone(), play, engine, is_fastest).into()
        });
        let (table, row) = (&mut *table.borrow_mut(), &mut Row { last, length, losses });
        match table.by_shortcut(row, budget)? {
            // These give values sooner than the search would give outcomes.
            None if self.code().is_some() => Ok(None),
            None if self.values(play, budget).borrow().amounts.is_some() => Ok(None),
            None => table.by_search(row, budget).map(Some),
            basis => Ok(basis),
        }
    }
}

impl Drop for RuleGame {
    fn drop(&mut self) {
        let log = &self.shared.log;
        let mut is_valued = self.largest.borrow().is_some() | self.rewriting.borrow().report(log);
        for tables in self.values.iter().filter_map(OnceCell::get) {
            is_valued |= tables.borrow().engine.report(log);
        }
        for table in self.outcomes.iter().filter_map(OnceCell::get) {
            is_valued |= table.borrow().report(log);
        }
        match (&*self.largest.borrow(), self.workload) {
            (None, _) => {}
            (Some(largest), Workload::Few) => {
                log.add(&shapes::census(&self.program, largest, &self.budget))
            }
            (Some(_), Workload::Many) => log.add(&Census::waived(&self.program)),
        }
        // Moves are listed again to find a winning one, and must not count twice.
        if !is_valued && *self.searched.borrow() != Census::new(&self.program) {
            log.say("the interpreter listed the moves for a search of whole sums");
            log.add(&self.searched.borrow());
        }
    }
}
