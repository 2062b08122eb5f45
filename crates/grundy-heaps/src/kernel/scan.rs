//! The two inner loops over splits: marking their values, and searching for one.

use std::ops::BitXor;

/// Lanes compared between two tests for a hit: a few vectors' worth at any width.
const BLOCK_BYTES: usize = 256;

/// A value in the narrowest type that holds it, so that a vector holds the most.
pub(super) trait Lane:
    Copy + Default + Eq + Send + BitXor<Output = Self> + Into<u32> + TryFrom<u32>
{
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Lane for u8 {}
impl Lane for u16 {}
impl Lane for u32 {}

/// Whether `a[i] ^ b[i] == value` for some i.
///
/// A block has no early exit, which lets the compiler turn it into vector instructions for
/// whichever CPU the caller is compiled for.
#[inline(always)]
pub(super) fn any_xor<T: Lane>(a: &[T], b: &[T], value: T) -> bool {
    let any =
        |a: &[T], b: &[T]| a.iter().zip(b).fold(false, |hit, (&a, &b)| hit | (a ^ b == value));
    let lanes = BLOCK_BYTES / size_of::<T>();
    let (a, b) = (a.chunks_exact(lanes), b.chunks_exact(lanes));
    let (a_tail, b_tail) = (a.remainder(), b.remainder());
    for (a, b) in a.zip(b) {
        if any(a, b) {
            return true;
        }
    }
    any(a_tail, b_tail)
}

/// Marks `value(a[i], b[i])` for each i. The number of marks is a power of two above every value.
#[inline(always)]
pub(super) fn mark_all<A, B, T: Lane>(
    marks: &mut [bool],
    a: &[A],
    b: &[B],
    value: impl Fn(&A, &B) -> T,
) {
    const BATCH: usize = 8;
    let Some(top) = marks.len().checked_sub(1) else { return };
    let ((a, a_tail), (b, b_tail)) = (a.as_chunks::<BATCH>(), b.as_chunks::<BATCH>());
    for (a, b) in a.iter().zip(b) {
        // Loads go first, as they would otherwise wait to learn the stores' addresses.
        let values: [usize; BATCH] = std::array::from_fn(|i| value(&a[i], &b[i]).index());
        // The mask changes no index, but spares the bounds check.
        values.into_iter().for_each(|value| marks[value & top] = true);
    }
    a_tail.iter().zip(b_tail).for_each(|(a, b)| marks[value(a, b).index()] = true);
}
