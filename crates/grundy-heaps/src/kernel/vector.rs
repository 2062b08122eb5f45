//! The inner loops' vocabulary: fixed-size arrays with no branches, which the compiler turns into
//! vector instructions. `pulp` compiles each caller once for every instruction set, with a
//! portable build as the fallback, and picks one at run time.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use pulp::Arch;

use crate::lane::Lane;

/// Bytes compared between two tests for a hit: a few vectors' worth.
const SEARCH_BYTES: usize = 256;

/// Runs a closure as compiled for `arch`. That holds for the code that is inlined into it, so the
/// closure is made `#[inline(always)]`, and all that it calls in a loop must be so too.
macro_rules! vectorised {
    ($arch:expr, $($move:ident)? || $work:expr) => {
        $crate::kernel::vector::dispatch($arch, #[inline(always)] $($move)? || $work)
    };
}
pub(super) use vectorised;

/// The `FnOnce` bound matters: any other kind of closure is called through a shim that is not
/// inlined.
#[inline(always)]
pub(super) fn dispatch<R>(arch: Arch, work: impl FnOnce() -> R) -> R {
    arch.dispatch(work)
}

/// `64 * N` bits, or `8 * N` bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const BYTES: usize = 8 * N;
    pub const LEN: usize = 64 * N;
    pub const NONE: Self = Self([0; N]);

    /// The lowest `count` bits.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        !Self(from_fn(|word| {
            u64::MAX.unbounded_shl(count.saturating_sub(64 * word).min(64) as u32)
        }))
    }

    #[inline(always)]
    pub fn load(bytes: &[u8], at: usize) -> Self {
        let words = bytes[at..at + Self::BYTES].as_chunks().0;
        Self(from_fn(|word| u64::from_le_bytes(words[word])))
    }

    /// The bits from any `bit` on. It reads one byte more than it returns.
    #[inline(always)]
    pub fn load_bits(bytes: &[u8], bit: usize) -> Self {
        let bytes = &bytes[bit / 8..][..=Self::BYTES];
        let (low, high) = (Self::load(bytes, 0), Self::load(bytes, 1));
        Self(from_fn(|word| low.0[word] >> (bit % 8) | high.0[word] << (8 - bit % 8)))
    }

    #[inline(always)]
    pub fn store(self, bytes: &mut [u8], at: usize) {
        let words = bytes[at..at + Self::BYTES].as_chunks_mut().0;
        (0..N).for_each(|word| words[word] = self.0[word].to_le_bytes());
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |all, word| all | word) == 0
    }

    /// Clears the lowest bit that is set, and says which it was.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[word].trailing_zeros() as usize;
        self.0[word] &= self.0[word] - 1;
        Some(64 * word + bit)
    }

    /// Moves bit i to place `i ^ step`, for a power of two below `LEN`.
    #[inline(always)]
    pub fn swap(self, step: usize) -> Self {
        if step >= 64 {
            return Self(from_fn(|word| self.0[word ^ (step / 64)]));
        }
        let lower = u64::MAX / ((1 << step) + 1);
        Self(from_fn(|word| (self.0[word] & lower) << step | self.0[word] >> step & lower))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// Writes `map` of the xor of each pair.
#[inline(always)]
pub(super) fn write_xors<T: Lane, X>(xors: &mut [X], [a, b]: [&[T]; 2], map: impl Fn(T) -> X) {
    let (xors, b) = (&mut xors[..a.len()], &b[..a.len()]);
    for i in 0..a.len() {
        xors[i] = map(a[i] ^ b[i]);
    }
}

#[inline(always)]
pub(super) fn contains(bytes: &[u8], byte: u8) -> bool {
    // With no early exit, so that it becomes vector instructions.
    let any_is = |bytes: &[u8]| bytes.iter().fold(false, |any, &other| any | (other == byte));
    let (chunks, rest) = bytes.as_chunks::<SEARCH_BYTES>();
    for chunk in chunks {
        if any_is(chunk) {
            return true;
        }
    }
    any_is(rest)
}

/// The least i at which `value` is the xor of the i-th of `up` and the i-th last of `down`.
pub(super) fn find_xor<T: Lane>(arch: Arch, up: &[T], down: &[T], value: T) -> Option<usize> {
    let lanes = SEARCH_BYTES / size_of::<T>();
    let skipped = vectorised!(arch, || {
        let mut skipped = 0;
        for (up, down) in up.chunks_exact(lanes).zip(down.rchunks_exact(lanes)) {
            let mut least = T::of(T::MAX);
            for lane in 0..lanes {
                least = least.min(up[lane] ^ down[lanes - 1 - lane] ^ value);
            }
            if least.index() == 0 {
                break;
            }
            skipped += lanes;
        }
        skipped
    });
    let mut rest = up[skipped..].iter().zip(down.iter().rev().skip(skipped));
    rest.position(|(&a, &b)| a ^ b == value).map(|lane| skipped + lane)
}

/// Marks the value of each item. The marks are a power of two above every value.
#[inline(always)]
pub(super) fn mark_all<I: Copy>(marks: &mut [bool], items: &[I], value: impl Fn(I) -> usize) {
    const BATCH: usize = 8;
    let Some(top) = marks.len().checked_sub(1) else { return };
    let (batches, rest) = items.as_chunks::<BATCH>();
    for items in batches {
        // Loads go first, as they would otherwise wait to learn the stores' addresses.
        let values: [usize; BATCH] = from_fn(|i| value(items[i]));
        // The mask changes no index, but spares the bounds check.
        values.into_iter().for_each(|value| marks[value & top] = true);
    }
    rest.iter().for_each(|&item| marks[value(item)] = true);
}

/// Which of up to 64 marks are not set.
#[inline(always)]
pub(super) fn unmarked(marks: &[bool]) -> Bits<1> {
    let mut all = [true; 64];
    all[..marks.len()].copy_from_slice(marks);
    // The product gathers the low bits of eight bytes in its top byte.
    let byte = |eight: [bool; 8]| {
        u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    !Bits([all.as_chunks().0.iter().rfold(0, |bits, &eight| bits << 8 | byte(eight))])
}
