//! Take-and-break codes and Grundy's game, where the splits in two are nearly all the work.
//!
//! ```text
//! mark the options that do not split in two
//! mark the splits that have a rare part      -- no other split has a common value
//! for each unmarked v = 0, 1, 2, ...
//!     if v is common, or a vector search finds no split of value v: return v
//! ```
//!
//! A rare value nearly always has a witness among the first few hundred splits, so a heap costs
//! about as much as the list of rare heaps. With no [sparse space](super::sparse) every value
//! counts as rare, and the last search runs through all the splits.

use grundy_core::{Budget, Result};
use pulp::{Arch, Simd, WithSimd};

use super::scan::{Lane, any_xor, mark_all};
use super::sparse::SparseSpace;
use super::{Kernel, Partitions, Parts};
use crate::Code;

pub(crate) struct TakeAndBreak {
    /// The amounts that may be taken, by the number of heaps left.
    takes: [Vec<usize>; 4],
    /// Whether the two parts of a split must differ.
    unequal: bool,
    triples: Partitions,
    table: Table,
    arch: Arch,
}

enum Table {
    Byte(Splits<u8>),
    Half(Splits<u16>),
    Word(Splits<u32>),
}

impl TakeAndBreak {
    pub fn code(code: &Code) -> Self {
        Self::new(std::array::from_fn(|parts| code.takes(parts)), false)
    }

    pub fn grundy() -> Self {
        Self::new([vec![], vec![], vec![0], vec![]], true)
    }

    fn new(takes: [Vec<usize>; 4], unequal: bool) -> Self {
        let (triples, table) = (Partitions::new(Parts::Exactly(3)), Table::Byte(Splits::default()));
        Self { takes, unequal, triples, table, arch: Arch::new() }
    }
}

impl Kernel for TakeAndBreak {
    fn next(&mut self, values: &[u32], budget: &Budget) -> Result<u32> {
        if !self.takes[3].is_empty() {
            self.triples.extend(values, budget)?;
        }
        loop {
            let Self { takes, unequal, triples, table, arch } = self;
            let heap = Heap { values, takes, unequal: *unequal, triples, budget };
            let value = match table {
                Table::Byte(splits) => splits.next(heap, *arch)?,
                Table::Half(splits) => splits.next(heap, *arch)?,
                Table::Word(splits) => splits.next(heap, *arch)?,
            };
            *table = match (value, &table) {
                (Some(value), _) => return Ok(value),
                (None, Table::Byte(_)) => Table::Half(Splits::default()),
                (None, _) => Table::Word(Splits::default()),
            };
        }
    }
}

/// The heap whose value is wanted: the one after `values`.
#[derive(Clone, Copy)]
struct Heap<'a> {
    values: &'a [u32],
    takes: &'a [Vec<usize>; 4],
    unequal: bool,
    triples: &'a Partitions,
    budget: &'a Budget,
}

impl Heap<'_> {
    /// What can be left of the heap, to be shared among `parts` heaps.
    #[inline(always)]
    fn rests(&self, parts: usize) -> impl Iterator<Item = usize> {
        let size = self.values.len();
        self.takes[parts]
            .iter()
            .map_while(move |take| size.checked_sub(take + parts))
            .map(move |spare| spare + parts)
    }
}

/// The values again, laid out for trying splits.
#[derive(Default)]
struct Splits<T> {
    forward: Vec<T>,
    /// Heap n is n places before the end, so that both parts of a split run forward.
    backward: Vec<T>,
    space: Option<SparseSpace>,
    rare_heaps: Vec<u32>,
    rare_values: Vec<T>,
    /// A power of two above every value, so that it is above every xor too.
    marks: Vec<bool>,
}

impl<T: Lane> Splits<T> {
    /// The heap's value, or `None` if the earlier values no longer fit in `T`.
    fn next(&mut self, heap: Heap, arch: Arch) -> Result<Option<u32>> {
        for &value in &heap.values[self.forward.len()..] {
            let Ok(value) = T::try_from(value) else { return Ok(None) };
            self.push(value, heap)?;
        }
        let (value, work) = arch.dispatch(Mex { splits: self, heap });
        heap.budget.spend(work)?;
        Ok(Some(value))
    }

    fn push(&mut self, value: T, heap: Heap) -> Result<()> {
        let size = self.forward.len();
        if size == self.backward.len() {
            // Doubling is also the time to look for a better mask.
            heap.budget.reserve(3 * size * size_of::<T>())?;
            self.backward.splice(..0, vec![T::default(); size.max(64)]);
            self.space = SparseSpace::best(&heap.values[..size], &heap.takes[2]);
            self.rare_heaps.clear();
            self.rare_values.clear();
            (0..size).for_each(|earlier| self.note_if_rare(earlier));
        }
        self.forward.push(value);
        let place = self.backward.len() - 1 - size;
        self.backward[place] = value;
        self.note_if_rare(size);
        if value.index() >= self.marks.len() {
            self.marks.resize((value.index() + 1).next_power_of_two(), false);
        }
        Ok(())
    }

    fn note_if_rare(&mut self, size: usize) {
        let value = self.forward[size];
        if size > 0 && self.space.is_some_and(|space| !space.is_common(size, value.into())) {
            self.rare_heaps.push(size as u32);
            self.rare_values.push(value);
        }
    }

    /// The values of the heaps `rest`, `rest - 1`, ..., 0.
    #[inline(always)]
    fn down_from(backward: &[T], rest: usize) -> &[T] {
        &backward[backward.len() - 1 - rest..]
    }

    /// The values of the smaller and of the larger part of each split of `rest`.
    #[inline(always)]
    fn halves<'a>(forward: &'a [T], backward: &'a [T], rest: usize, heap: Heap) -> [&'a [T]; 2] {
        let most = (rest - usize::from(heap.unequal)) / 2;
        [&forward[1..=most], &Self::down_from(backward, rest - 1)[..most]]
    }

    /// The mex, and a measure of the work that it took.
    #[inline(always)]
    fn mex(&mut self, heap: Heap) -> (u32, usize) {
        let Self { forward, backward, space, rare_heaps, rare_values, marks } = self;
        let Some(top) = marks.len().checked_sub(1) else { return (0, 0) };
        let size = forward.len();
        marks.fill(false);
        let mut work = top + heap.takes.iter().map(Vec::len).sum::<usize>();

        for rest in heap.rests(2) {
            let others = Self::down_from(backward, rest - 1);
            let listed = rare_heaps.partition_point(|&rare| (rare as usize) < rest);
            let split = |&rare: &u32, &value: &T| value ^ others[rare as usize - 1];
            mark_all(marks, &rare_heaps[..listed], &rare_values[..listed], split);
            // Equal halves would have marked 0, which is rare and so is searched for below.
            marks[0] &= !(heap.unequal && rest % 2 == 0);
            let [small, large] = Self::halves(forward, backward, rest, heap);
            // Marking a split for each possible value is cheaper than a search for each frequent one.
            let first = small.len().saturating_sub(top);
            mark_all(marks, &small[first..], &large[first..], |&a, &b| a ^ b);
            work += rare_heaps.len() + top;
        }
        marks[0] |= heap.rests(0).any(|rest| rest == 0);
        heap.rests(1).for_each(|rest| marks[forward[rest].index()] = true);

        'values: for value in (0..=top as u32).filter(|&value| !marks[value as usize]) {
            if heap.rests(3).any(|rest| heap.triples.reaches(rest, 3, value)) {
                continue;
            }
            let rare = space.is_none_or(|space| !space.is_common(size, value));
            if let Some(lane) = T::try_from(value).ok().filter(|_| rare) {
                for rest in heap.rests(2) {
                    let [small, large] = Self::halves(forward, backward, rest, heap);
                    if any_xor(small, large, lane) {
                        work += 16;
                        continue 'values;
                    }
                    work += rest / 32;
                }
            }
            return (value, work);
        }
        (top as u32 + 1, work)
    }
}

/// The call that is compiled once for each instruction set.
struct Mex<'a, T> {
    splits: &'a mut Splits<T>,
    heap: Heap<'a>,
}

impl<T: Lane> WithSimd for Mex<'_, T> {
    type Output = (u32, usize);

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        self.splits.mex(self.heap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sequences are held against the definition elsewhere, on this machine's instruction set
    /// and the width that their values need.
    #[test]
    fn every_width_and_the_portable_build_agree() {
        let budget = Budget::default();
        for code in ["0.6", "0.127", "0.007", "0.3F", "4.56"] {
            let code = code.parse().unwrap();
            let mut kernels: Vec<_> = (0..4).map(|_| TakeAndBreak::code(&code)).collect();
            kernels[1].table = Table::Half(Splits::default());
            kernels[2].table = Table::Word(Splits::default());
            kernels[3].arch = Arch::Scalar;
            let mut values = Vec::new();
            for _ in 0..if code.most_parts() == 3 { 700 } else { 20_000 } {
                let next = kernels.iter_mut().map(|kernel| kernel.next(&values, &budget).unwrap());
                let next: Vec<u32> = next.collect();
                assert_eq!(next, [next[0]; 4], "{code} at {}", values.len());
                values.push(next[0]);
            }
        }
    }
}
