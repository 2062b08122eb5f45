use grundy_core::{Budget, Result};
use pulp::Arch;

use crate::HeapRules;
use crate::kernel::vector::find_xor;
use crate::lane::{Lane, chunks};
use crate::store::Store;

/// The moves of a game, and the instruction set to try them with.
pub(crate) struct MoveSet {
    /// The amounts that may be taken, in order, by the number of heaps left.
    pub takes: [Vec<usize>; 4],
    /// Whether the two parts of a split must differ.
    pub unequal: bool,
    pub arch: Arch,
}

impl MoveSet {
    /// The moves of a code, or else of Grundy's game.
    pub fn of(rules: &HeapRules, arch: Arch) -> Self {
        let HeapRules::Code(code) = rules else {
            return Self { takes: [vec![], vec![], vec![0], vec![]], unequal: true, arch };
        };
        Self { takes: std::array::from_fn(|parts| code.takes(parts)), unequal: false, arch }
    }

    /// The amounts that leave enough of `heap` for so many `parts`.
    pub fn takes(&self, parts: usize, heap: usize) -> impl Iterator<Item = usize> {
        self.takes[parts].iter().copied().take_while(move |take| take + parts <= heap)
    }

    pub fn moves(&self) -> usize {
        self.takes.iter().map(Vec::len).sum()
    }

    pub fn longest(&self) -> usize {
        self.takes.iter().filter_map(|takes| takes.last()).copied().max().unwrap_or(0)
    }

    /// The most that the smaller part of a split of `rest` can be.
    pub fn most(&self, rest: usize) -> usize {
        (rest - usize::from(self.unequal)) / 2
    }

    /// Whether the values in memory give the next heap an option of `value` that witnesses within
    /// `reach` would miss.
    pub fn has_far_option<T: Lane>(
        &self,
        store: &Store<T>,
        reach: usize,
        value: T,
        budget: &Budget,
    ) -> Result<bool> {
        let (heap, recent) = (store.len(), store.recent());
        if self.takes(1, heap).any(|take| recent[recent.len() - take] == value) {
            return Ok(true);
        }
        for take in self.takes(2, heap) {
            let rest = heap - take;
            for parts in chunks(reach.saturating_sub(take) + 1..self.most(rest) + 1) {
                let large = store.held(rest + 1 - parts.end..rest + 1 - parts.start);
                let Some((small, large)) = store.held(parts).zip(large) else { break };
                let found = find_xor(self.arch, small, large, value);
                budget.spend(found.unwrap_or(large.len()) / 16)?;
                if found.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
