//! Decimal digits, sixteen at a time.

use bytemuck::cast;
use wide::{i8x16, i16x8, i32x4, i32x8, u8x16, u16x8};

/// 64 bytes to read numbers from, after enough others that 16 can be loaded up to any of them.
pub(crate) type Window = [u8; LEAD + 64];
pub(crate) const LEAD: usize = 16;

/// From place n on, this keeps the last n of 16 bytes and turns digits into 0 to 9.
const KEEP: &[u8; 32] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f";

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> u8x16 {
    u8x16::from_array(bytes[at..].first_chunk().copied().unwrap_or_default())
}

/// Bit i is set if byte i is no digit.
#[inline(always)]
pub(crate) fn others(window: &Window) -> u64 {
    (0..4).fold(0, |mask, index| {
        // The digits move to the very top of the signed range.
        let moved: i8x16 = cast(load(window, LEAD + 16 * index) + u8x16::splat(127 - b'9'));
        mask | u64::from(i8x16::splat(127 - 9).simd_gt(moved).to_bitmask()) << (16 * index)
    })
}

/// The number that the digits from `start` to `end` spell, if it has no leading 0 and surely fits.
#[inline(always)]
pub(crate) fn number(window: &Window, start: usize, end: usize) -> Option<u64> {
    // Neighbouring digits merge into pairs, fours, eights and the whole.
    let part = |end: usize, length: usize| {
        let digits: u16x8 = cast(load(window, end) & load(KEEP, length));
        let pairs: i16x8 = cast((digits * u16x8::splat(10 << 8 | 1)) >> 8);
        let fours: i32x4 = pairs.dot(cast([[100i16, 1]; 4]));
        let fours = i16x8::from_i32x8_saturate(cast::<_, i32x8>([fours; 2]));
        let [high, low, ..] = fours.dot(cast([[10_000i16, 1]; 4])).to_array();
        high as u64 * 100_000_000 + low as u64
    };
    match end - start {
        length if window[LEAD + start] == b'0' && length > 1 => None,
        length @ 1..=4 => {
            let bytes = u32::from_le_bytes(*window[LEAD + end - 4..].first_chunk()?);
            let digits = bytes & 0x0f0f_0f0f << (32 - 8 * length);
            let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
            Some((pairs.wrapping_mul(100 << 16 | 1) >> 16).into())
        }
        length @ ..=16 => Some(part(end, length)),
        length @ ..=19 => Some(part(end - 16, length - 16) * 10u64.pow(16) + part(end, 16)),
        _ => None,
    }
}
