use std::ops::RangeInclusive;
use std::path::Path;

use itertools::Itertools;

use crate::ops::BitTest;
use crate::{
    Basis, Breaking, Budget, ClosedForms, Component, Convention, Digraph, Domain, Endings, Error,
    Flow, Form, Known, Move, Moves, Nat, Outcomes, Result, Sieve, Site,
};

/// A game that people can name: plain rules over [`Component`]s, plus optional shortcuts.
///
/// Only [`forms`](Self::forms) and [`moves`](Self::moves) are required. Where a shortcut returns
/// `None`, the planner searches instead.
///
/// The trait is frozen: a new ability is a small trait behind an accessor, as [`Notation`] is.
#[expect(unused_variables, reason = "the names document the provided methods")]
pub trait Ruleset: Send {
    /// The kinds of component, at least one. Bare numbers belong to the first.
    fn forms(&self) -> Vec<Form>;

    /// The plain rules: every move from a component.
    fn moves(&self, from: &Component, moves: &mut Moves) -> Flow;

    /// What is known of the game as a whole.
    fn nature(&self) -> Nature {
        Nature::default()
    }

    /// The names of the nodes, if components are nodes of a graph.
    fn nodes(&self) -> Option<&dyn NodeNames> {
        None
    }

    /// The arcs between the [`nodes`](Self::nodes), if they are all the moves. They may cycle.
    fn graph(&self) -> Option<&Digraph> {
        None
    }

    /// Its theorems as formulas, for patterns that the prover cannot reach.
    fn closed_forms(&self) -> Option<&dyn ClosedForms> {
        None
    }

    /// Its way to who wins a lone piece, if that costs less than the value.
    fn outcomes(&self) -> Option<&dyn Outcomes> {
        None
    }

    /// How components are typed, if there is more to that than their forms.
    fn notation(&self) -> Option<&dyn Notation> {
        None
    }

    /// The components that questions may be about, if not all.
    fn domain(&self) -> Option<&dyn Domain> {
        None
    }

    /// Where the whole game ends in a loss or a draw, if anywhere.
    fn endings(&self) -> Option<&dyn Endings> {
        None
    }

    /// The game in the rule language, for the prover: a `game` for each form that is no list.
    fn text(&self) -> Option<String> {
        None
    }

    /// The characters that the rules speak of. Lists of them are printed as strings.
    fn alphabet(&self) -> &str {
        ""
    }

    /// Whether the mover can end the whole game at `piece`, as the winner. Such a piece has no
    /// value, and a move to one is no option. [`Nature::wins_at_once`] must say that there are any.
    fn wins_at_once(&self, piece: &Component, budget: &Budget) -> Result<bool> {
        Ok(false)
    }

    /// The independent games that `whole` stands for, each with its number of copies, or `None` if
    /// it is one game. The other methods see only such pieces.
    fn pieces(&self, whole: &Component, budget: &Budget) -> Result<Option<Vec<(Component, Nat)>>> {
        Ok(None)
    }

    /// Writes what is left of `whole`, given as pieces, as one component again, if it can be.
    fn join(&self, whole: &Component, pieces: &[(Component, Nat)]) -> Option<Component> {
        None
    }

    /// The least that plain search from a piece must do, so that a hopeless one is not started.
    fn search_size(&self, piece: &Component) -> SearchSize {
        SearchSize::default()
    }

    /// Says a move in words. It may restate the labels in terms of the whole component.
    fn describe(&self, site: Site, made: &mut Move) -> String {
        let labels = made.with.iter().map(|(name, label)| format!("{name}={label}")).join(", ");
        let with = if labels.is_empty() { "" } else { " with " };
        format!("move in component {}{with}{labels}", site.number)
    }

    /// The board as lines of text, with any move drawn on it.
    fn draw(&self, piece: &Component, made: Option<&Move>) -> Option<String> {
        None
    }

    /// Why a prepared piece has its value, in a sentence that says more than its options would.
    fn explain_value(&self, piece: &Component) -> Option<String> {
        None
    }

    /// Why the mover [`loses`](Self::loses) a piece that stands alone, or does not.
    fn explain_outcome(
        &self,
        piece: &Component,
        play: Convention,
        budget: &Budget,
    ) -> Result<Option<String>> {
        Ok(None)
    }

    /// Grows any table so that [`value`](Self::value) knows `piece` and all that it can reach.
    fn prepare(&mut self, piece: &Component, budget: &Budget) -> Result<()> {
        Ok(())
    }

    /// The Grundy value of a prepared piece.
    fn value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        Ok(None)
    }

    /// Whether a piece has this Grundy value, where that is less work to learn than the value.
    fn has_value(&self, piece: &Component, value: &Nat, budget: &Budget) -> Result<Known<bool>> {
        Ok(None)
    }

    /// The misère Grundy value of a piece that stands alone.
    fn misere_value(&self, piece: &Component, budget: &Budget) -> Result<Known<Nat>> {
        Ok(None)
    }

    /// Replaces each number by the value of `like` with that as its last argument: for a game of
    /// single heaps, each size by its value. No preparing is needed. With `None` nothing changes,
    /// and once a row has values, so must every row of smaller numbers.
    fn row_values(
        &mut self,
        like: &Component,
        row: &mut [u64],
        budget: &Budget,
    ) -> Result<Option<Basis>> {
        Ok(None)
    }

    /// The [`moves`](Self::moves), in order, whose result has one of the `values`. It is called
    /// only where [`value`](Self::value) is known.
    fn moves_to(&self, from: &Component, values: &[Nat], moves: &mut Moves) -> Flow {
        walk_to(self, from, values, moves)
    }

    /// Whether the mover loses a piece that stands alone, where that is easier than its value.
    fn loses(&self, piece: &Component, play: Convention, budget: &Budget) -> Result<Known<bool>> {
        Ok(None)
    }

    /// The [`moves`](Self::moves), in order, after which the opponent [`loses`](Self::loses).
    fn moves_to_loss(&self, from: &Component, play: Convention, moves: &mut Moves) -> Flow {
        let budget = moves.budget();
        let keep = |to: &[Component]| match to {
            [] => Ok(play != Convention::Misere),
            [only] => Ok(self.loses(only, play, budget)?.ok_or_else(gap)?.0),
            _ => Err(gap()),
        };
        moves.filter(|moves| self.moves(from, moves), keep)
    }

    /// The rules as data, if pieces are the heaps of a take-and-break game.
    fn breaking(&self) -> Option<Breaking> {
        None
    }

    /// The [`moves`](Self::moves) of a [`breaking`](Self::breaking) heap, in order, that pass a sieve.
    fn moves_through(&self, from: &Component, sieve: Sieve, moves: &mut Moves) -> Flow {
        sift(self, from, sieve, moves)
    }

    /// Best play in a piece under Every-SG.
    fn race(&self, piece: &Component, budget: &Budget) -> Result<Known<Suspense>> {
        Ok(None)
    }

    /// The period of the values of single heaps, searched for within the budget.
    fn periodicity(&mut self, budget: &Budget) -> Result<Known<Periodicity>> {
        Ok(None)
    }

    /// The sparse space of some single heaps, in a game whose moves split a heap in two.
    fn sparse_space(
        &mut self,
        heaps: RangeInclusive<u64>,
        budget: &Budget,
    ) -> Result<Option<SparseSpace>> {
        Ok(self.totals(heaps, budget)?.and_then(|(totals, _)| totals.sparse_space))
    }

    /// What the values of some single heaps add up to, if that is known without listing them.
    fn totals(&mut self, heaps: RangeInclusive<u64>, budget: &Budget) -> Result<Known<Totals>> {
        Ok(None)
    }

    /// Keeps its table of values in a checkpoint, from which it goes on; `false` if it cannot.
    fn resume(&mut self, checkpoint: &Path, budget: &Budget) -> Result<bool> {
        Ok(false)
    }
}

/// [`Ruleset::moves_to`] by walking all the moves and looking up their values.
pub fn walk_to<R: Ruleset + ?Sized>(
    rules: &R,
    from: &Component,
    values: &[Nat],
    moves: &mut Moves,
) -> Flow {
    let budget = moves.budget();
    let keep = |to: &[Component]| {
        let mut sum = Nat::ZERO;
        for part in to {
            let piece = part.single();
            if rules.wins_at_once(&piece, budget)? {
                return Ok(false);
            }
            if part.copies().bit(0) {
                sum ^= rules.value(&piece, budget)?.ok_or_else(gap)?.0;
            }
        }
        Ok(values.contains(&sum))
    };
    moves.filter(|moves| rules.moves(from, moves), keep)
}

/// [`Ruleset::moves_through`] by trying all the moves.
pub fn sift<R: Ruleset + ?Sized>(
    rules: &R,
    from: &Component,
    sieve: Sieve,
    moves: &mut Moves,
) -> Flow {
    let sizes = |to: &[Component]| to.iter().map(|heap| heap.number(0).clone()).collect::<Vec<_>>();
    moves.filter(|moves| rules.moves(from, moves), |to| (sieve.keeps)(&sizes(to)))
}

fn gap() -> Error {
    Error::input("the ruleset's shortcut covers a position but not all of its options")
}

/// Facts about a whole game that let theorems stand in for search. The default claims nothing.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Nature {
    /// The convention when none is asked for.
    pub convention: Convention,
    /// No move leaves more than one component.
    pub never_splits: bool,
    /// How misère play relates to normal play.
    pub tameness: Tameness,
    /// Some pieces [end the game](Ruleset::wins_at_once), which only normal play allows.
    pub wins_at_once: bool,
    /// [`Ruleset::has_value`] is worth asking.
    pub prunes: bool,
    /// The game's pieces are Nim heaps.
    pub is_nim: bool,
}

impl Nature {
    /// What a [row](Ruleset::row_values) of such a game holds where the mover wins at once.
    pub const NO_VALUE: u64 = u64::MAX;

    /// The nature of a game, played normally, in which a move may leave several components.
    pub fn splitting(tameness: Tameness) -> Self {
        Self { tameness, ..Self::default() }
    }

    /// The nature of a game, played normally, in which no move leaves several components.
    pub fn whole(tameness: Tameness) -> Self {
        Self { never_splits: true, ..Self::splitting(tameness) }
    }
}

/// Conway's classes. A position is fickle if its normal and misère values are 0 and 1 in some
/// order, and firm if they are equal.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Tameness {
    /// Nothing is known.
    #[default]
    Unknown,
    /// Every position is fickle or firm; the function says which are fickle.
    Tame(fn(&Component, &Budget) -> Result<bool>),
    /// Tame, and the fickle positions are exactly those of value 0 or 1.
    Pet,
}

impl Tameness {
    /// Whether the game is known to be tame.
    pub fn is_known(self) -> bool {
        !matches!(self, Self::Unknown)
    }
}

/// Lower bounds on the size of a search.
#[derive(Clone, Debug, Default)]
pub struct SearchSize {
    /// The positions that it stores.
    pub positions: Nat,
    /// The moves that it tries.
    pub moves: Nat,
}

/// Best play in one piece under Every-SG, whose length Conway calls the suspense number.
#[derive(Clone, Debug)]
pub struct Suspense {
    /// How many turns it lasts; odd if the mover makes the last.
    pub steps: Nat,
    /// A move to a result with one step fewer, unless the piece is finished.
    pub best: Option<Move>,
}

/// The former name of [`Suspense`].
#[deprecated(note = "renamed to `Suspense`")]
pub type Race = Suspense;

/// G(n + period) = G(n) + saltus for all n from the preperiod on, with each as small as can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Periodicity {
    /// The first heap of the periodic part.
    pub preperiod: Nat,
    /// The length of the period.
    pub period: Nat,
    /// How much values rise each period.
    pub saltus: Nat,
    /// The last heap computed, or `None` for a closed form.
    pub checked_to: Option<usize>,
    /// The value of heap `n` in the rule language, where that is shorter than a list.
    pub formula: Option<String>,
}

impl Periodicity {
    /// A period with no formula and no computed heaps.
    pub fn new(preperiod: impl Into<Nat>, period: impl Into<Nat>, saltus: impl Into<Nat>) -> Self {
        let (preperiod, period, saltus) = (preperiod.into(), period.into(), saltus.into());
        Self { preperiod, period, saltus, checked_to: None, formula: None }
    }

    /// Adds a closed form.
    #[must_use]
    pub fn with_formula(self, formula: String) -> Self {
        Self { formula: Some(formula), ..self }
    }
}

/// The values of some heaps in a few numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// How many are 0.
    pub zeros: u64,
    /// Their sum.
    pub sum: u128,
    /// The largest.
    pub max: u64,
    /// The first heap that has it.
    pub argmax: u64,
    /// Their sparse space, in a game whose moves split a heap in two.
    pub sparse_space: Option<SparseSpace>,
}

/// The mask under which the fewest heaps are rare: their values have an even number of its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SparseSpace {
    /// The bits of a value that count.
    pub mask: u32,
    /// Whether even heaps (`true`) or odd ones (`false`) count as one more bit, if either do.
    pub flips_even: Option<bool>,
    /// How many heaps are rare.
    pub rare: u64,
    /// The largest rare heap.
    pub last_rare: Option<u64>,
}

impl SparseSpace {
    /// A space with these fields.
    pub fn new(mask: u32, flips_even: Option<bool>, rare: u64, last_rare: Option<u64>) -> Self {
        Self { mask, flips_even, rare, last_rare }
    }
}

/// What a game adds to the way that components are typed.
#[expect(unused_variables, reason = "the names document the provided methods")]
pub trait Notation {
    /// Refuses a typed component that has the right form but means nothing.
    fn check(&self, component: &Component) -> Result<()> {
        Ok(())
    }

    /// What a person should know who typed this component for that convention.
    fn caveat(&self, component: &Component, play: Convention) -> Option<&'static str> {
        None
    }

    /// Whether a word is in a spelling of the game's own, such as `HTTH`.
    fn has_word(&self, word: &str) -> bool {
        false
    }

    /// The components that a run of the [game's own words](Self::has_word) spells.
    fn read(&self, words: &[String]) -> Result<Vec<Component>> {
        Ok(Vec::new())
    }

    /// A component in the game's own spelling, if it has one.
    fn write(&self, component: &Component) -> Option<String> {
        None
    }
}

/// The names of a graph's nodes, which are numbered from 0.
pub trait NodeNames {
    /// How many nodes there are.
    fn count(&self) -> usize;
    /// The name of a node.
    fn name(&self, node: usize) -> &str;
    /// The node of a name.
    fn find(&self, name: &str) -> Option<usize>;
}
