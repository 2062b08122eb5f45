//! How values are held: in lanes of three widths, a chunk at a time.

use std::ops::{BitOr, BitXor, Range};

/// How many heaps are read at a time.
pub(crate) const CHUNK: usize = 1 << 16;

/// An unsigned type for values: the narrower, the more a vector holds.
pub trait Lane:
    Copy + Default + Ord + Send + Sync + BitOr<Output = Self> + BitXor<Output = Self> + Into<u32>
{
    /// The largest value that fits.
    const MAX: u32;

    /// A value that is known to fit.
    fn of(value: u32) -> Self;

    /// How far it lies above `least`; or 255, if that is more or it lies below.
    fn above(self, least: Self) -> u8;

    /// The value as an index.
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! lanes {
    ($($type:ty),*) => {$(
        impl Lane for $type {
            const MAX: u32 = <$type>::MAX as u32;

            #[inline(always)]
            fn of(value: u32) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }

            #[inline(always)]
            fn above(self, least: Self) -> u8 {
                self.wrapping_sub(least).min(u8::MAX.into()) as u8
            }
        }
    )*};
}
lanes!(u8, u16, u32);

pub(crate) fn chunks(all: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let end = all.end;
    all.step_by(CHUNK).map(move |start| start..end.min(start + CHUNK))
}
