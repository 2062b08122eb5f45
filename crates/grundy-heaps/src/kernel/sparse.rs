//! Sparse spaces (Berlekamp, Conway and Guy; Gangolli and Plambeck).
//!
//! A bit mask sorts values into *common* ones, which have an odd number of its bits, and *rare*
//! ones. Xor adds these parities, so a split has a common value only if exactly one part is rare.
//! In many games some mask leaves only a few hundred rare heaps.
//!
//! Where every split takes an amount of the same parity, the parity of a heap's size adds up in the
//! same way, and may join the mask. Any mask gives right values; a good one gives them quickly.

/// Listing a rare heap costs about as much as this many lanes of vector search.
const LANES_PER_RARE_HEAP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SparseSpace {
    mask: u32,
    /// The parity of the amounts taken, if a heap's size counts.
    take_parity: Option<usize>,
}

impl SparseSpace {
    /// The space with the fewest rare heaps among `values`, if it has few enough to pay.
    pub fn best(values: &[u32], takes: &[usize]) -> Option<Self> {
        let parity = takes.first()? % 2;
        let shared = takes.iter().all(|take| take % 2 == parity).then_some(parity);
        let (balance, space) = [None, shared]
            .into_iter()
            .filter_map(|take_parity| Self::best_mask(values, take_parity))
            .min_by_key(|&(balance, _)| balance)?;
        let rare = (values.len() as i64 + balance) as usize / 2;
        (rare * LANES_PER_RARE_HEAP < values.len()).then_some(space)
    }

    /// Whether `value`, as the value of `heap`, is common.
    #[inline(always)]
    pub fn is_common(self, heap: usize, value: u32) -> bool {
        let size = self.take_parity.map_or(0, |parity| heap + parity);
        ((value & self.mask).count_ones() as usize + size) % 2 == 1
    }

    /// The Walsh-Hadamard transform of the value counts is, for each mask at once, the number of
    /// rare heaps less the number of common ones.
    fn best_mask(values: &[u32], take_parity: Option<usize>) -> Option<(i64, Self)> {
        let size = (*values.iter().max()? as usize + 1).next_power_of_two();
        let (mut balance, unmasked) = (vec![0i64; size], Self { mask: 0, take_parity });
        for (heap, &value) in values.iter().enumerate() {
            balance[value as usize] += if unmasked.is_common(heap, value) { -1 } else { 1 };
        }
        for half in (0..size.ilog2()).map(|level| 1 << level) {
            for block in balance.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let (balance, mask) = balance.into_iter().zip(0..).min()?;
        Some((balance, Self { mask, take_parity }))
    }
}
