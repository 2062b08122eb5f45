//! Take-and-break codes and Grundy's game, where the splits in two are nearly all the work.
//!
//! A heap has as many splits as tokens, but few of them matter:
//!
//! - In a [sparse] space, only the splits with a rare part have common values.
//! - One split shows that a value is an option, and the same [witnesses] serve heap after heap.
//!
//! While rare heaps keep coming, heaps are settled [singly](single). Once they have stopped for a
//! while, the kernel makes a [run]:
//!
//! ```text
//! guess a stretch: each heap gets its least missing common value       -- guess.rs
//! check it, on another thread if there is one: find a witness for
//!     each rare value below each guess                                 -- check.rs
//! where there is none, search all the splits; if that fails too, the heap is rare: stop there
//! ```
//!
//! The heaps before the first wrong guess are right by induction, and only they are stored. So
//! masks, witnesses and threads change the speed and never a value. A heap is found rare only when
//! the whole table is in memory.

mod check;
mod guess;
mod pages;
mod run;
mod shape;
mod single;
mod sparse;
mod witnesses;

use grundy_core::{Budget, Result};

use crate::lane::Lane;
use crate::store::Store;
use check::Checker;
pub(super) use guess::Predictor;
use pages::Pages;
use run::Run;
pub(super) use shape::MoveSet;
use single::Single;
use sparse::Census;
pub(crate) use sparse::{Counts, Mask};
pub(super) use witnesses::REACH;
use witnesses::{Block, Witnesses};

/// With values beyond this, each is too infrequent for one-hot planes and for witnesses.
const WIDE_VALUES: usize = 2048;
/// Below this heap no sparse space is looked for.
const SMALL: usize = 256;

/// Why a kernel stopped short.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    /// The next heap has this value, which does not fit in the store.
    Wide(u32),
    /// The splits that are in memory give the next heap no option of this rare value.
    Doubt(u32),
}

pub(crate) struct Splits {
    shape: MoveSet,
    census: Census,
    single: Single,
    /// This thread's, then each helper's.
    witnesses: Vec<Witnesses>,
}

impl Splits {
    pub(super) fn new(shape: MoveSet) -> Self {
        let (census, single) = (Census::default(), Single::new(&shape));
        Self { shape, census, single, witnesses: Vec::new() }
    }

    /// Takes the heaps after the `opening` ones, up to `length`, to be common under a mask.
    pub(super) fn settle<T: Lane>(&mut self, mask: Mask, opening: &[T], length: usize) {
        self.census.mask = Some(mask);
        self.census.list(1, &opening[1..]);
        self.census.skip_to(length);
    }

    pub(super) fn predictor<T: Lane>(
        &self,
        mask: Mask,
        store: &Store<T>,
        budget: &Budget,
    ) -> Result<Predictor> {
        Predictor::new((&self.shape, &self.census, mask), store, budget)
    }

    /// About the work for a heap, when `length` are computed.
    pub fn work(&self, length: usize) -> usize {
        let [.., twos, threes] = self.shape.takes.each_ref().map(Vec::len);
        let parts = self.census.mask.map_or(length / 8, |_| self.census.rare.len());
        self.shape.moves() + parts.saturating_mul(twos + 64 * threes)
    }

    /// How many of the latest values have settled each value since, and in which sparse space.
    pub fn span<T: Lane>(
        &mut self,
        store: &Store<T>,
        budget: &Budget,
    ) -> Result<Option<(usize, Option<Mask>)>> {
        self.update(store, budget)?;
        let (mask, never_splits) =
            (self.census.mask, self.shape.takes[2..].iter().all(Vec::is_empty));
        let span = self.census.last_rare() + self.shape.longest() + guess::NARROW + 1;
        let may_replay = store.bound() <= WIDE_VALUES || !store.is_whole();
        Ok((never_splits || mask.is_some() && may_replay).then_some((span, mask)))
    }

    pub fn extend<T: Lane>(
        &mut self,
        store: &mut Store<T>,
        length: usize,
        budget: &Budget,
    ) -> Result<Option<Halt>> {
        let mut pages = Pages::default();
        while store.len() < length {
            self.update(store, budget)?;
            if let Some(mask) = self.worth_guessing(store, length) {
                self.run(mask, store, length, budget)?;
            }
            if store.len() == length {
                break;
            }
            let Self { shape, census, single, .. } = self;
            let value = single.next((shape, census), store, &mut pages, budget)?;
            let is_rare = census.mask.is_some_and(|mask| !mask.is_common(store.len(), value));
            if is_rare && !store.is_whole() {
                return Ok(Some(Halt::Doubt(value)));
            }
            if let Some(wide) = store.fill(store.len() + 1, budget, |_| Ok(value))? {
                return Ok(Some(Halt::Wide(wide)));
            }
        }
        Ok(None)
    }

    fn update<T: Lane>(&mut self, store: &Store<T>, budget: &Budget) -> Result<()> {
        let Self { shape, census, witnesses, .. } = self;
        // Splits in three have values of any kind.
        let may_be_sparse = store.len() >= SMALL && shape.takes[3].is_empty();
        if may_be_sparse && census.update(store, &shape.takes[2], budget)? {
            // The values that need witnesses are others now.
            witnesses.clear();
        }
        Ok(())
    }

    /// A run starts by laying out its planes. That is done once the heaps since the last rare one
    /// have cost as much, if as many more are wanted.
    fn worth_guessing<T: Lane>(&self, store: &Store<T>, length: usize) -> Option<Mask> {
        let (last_rare, heap) = (self.census.last_rare(), store.len());
        let heaps = (heap - last_rare).saturating_sub(self.shape.longest()).min(length - heap);
        let pays = heaps * (self.census.rare.len() + 100) >= last_rare + heap.min(REACH);
        let may = heap >= 4 * Block::LEN && store.bound() <= WIDE_VALUES;
        self.census.mask.filter(|_| may && pays && heaps >= Block::LEN / 2)
    }

    fn run<T: Lane>(
        &mut self,
        mask: Mask,
        store: &mut Store<T>,
        length: usize,
        budget: &Budget,
    ) -> Result<()> {
        let predictor = self.predictor(mask, store, budget)?;
        let Self { shape, census, witnesses, .. } = self;
        let head = store.head()[..store.len().min(REACH + 1)].to_vec();
        let checker = Checker { shape, mask, head: &head, bound: Predictor::bound(store) };
        // The run ends where witnesses could outgrow this copy of the first values.
        let length = if head.len() > REACH { length } else { length.min(2 * head.len()) };
        let run = Run { predictor, checker, last_rare: census.last_rare(), length, budget };
        run.finish(store, witnesses)?;
        census.skip_to(store.len());
        Ok(())
    }
}
