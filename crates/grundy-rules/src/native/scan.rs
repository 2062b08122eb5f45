//! Marking the values along a run.
//!
//! Games that split tend to have small values, so that a set of them fits a vector's lane. A vector
//! needs its cells side by side, so a line that crosses the table's rows is kept as a copy.

use std::ops::Range;

use grundy_core::{Budget, Result};
use rustc_hash::FxHashMap;

use super::runs::Track;
use crate::engine::cells::{Cell, Cells, State};
use crate::engine::listing::Listing;

/// The least cell that is settled: those below are unknown or open.
const SETTLED: u8 = 2;
const LANES: usize = 32;

#[derive(Default)]
pub struct Scanner {
    arch: pulp::Arch,
    /// For each of two parts, by rule and by the line's first offset.
    strips: [FxHashMap<(usize, usize), Strip>; 2],
}

/// A copy of the settled cells at some indexes along a line.
#[derive(Default)]
struct Strip {
    first: usize,
    cells: Vec<u8>,
}

impl Strip {
    fn cover(
        &mut self,
        wanted: Range<usize>,
        cell: impl Fn(usize) -> u8,
        budget: &Budget,
    ) -> Result<Option<&[u8]>> {
        if !(self.first..=self.first + self.cells.len()).contains(&wanted.start) {
            self.first = wanted.start;
            self.cells.clear();
        }
        let more = self.first + self.cells.len()..wanted.end;
        budget.grow(&mut self.cells, more.len())?;
        self.cells.extend(more.map(cell).take_while(|&cell| cell >= SETTLED));
        Ok(self.cells.get(wanted.start - self.first..wanted.end - self.first))
    }
}

impl Scanner {
    /// Marks moves up to the first that has an unknown part, and returns its turn, or else `count`.
    pub fn scan(
        &mut self,
        rule: usize,
        tracks: &[Track],
        count: usize,
        listing: &mut Listing,
        budget: &Budget,
    ) -> Result<usize> {
        if let [a, b] = *tracks
            && listing.marks.len() <= 32
            && count >= LANES
            && let Some(mut values) = self.by_vector(rule, [a, b], count, listing, budget)?
        {
            while values != 0 {
                listing.marks[values.trailing_zeros() as usize] = listing.stamp;
                values &= values - 1;
            }
            return Ok(count);
        }
        macro_rules! scan_as {
            ($variant:path) => {{
                let cells = |track: &Track| match &listing.table.shelves[track.game].cells {
                    $variant(cells) => (&cells[..], track.offset, track.stride),
                    _ => unreachable!("all boxes have one width"),
                };
                let (marks, stamp) = (&mut listing.marks[..], listing.stamp);
                match tracks {
                    [a] => one_by_one([a].map(cells), count, marks, stamp),
                    [a, b] => one_by_one([a, b].map(cells), count, marks, stamp),
                    _ => {
                        one_by_one([0, 1, 2].map(|part| cells(&tracks[part])), count, marks, stamp)
                    }
                }
            }};
        }
        Ok(match listing.table.width {
            1 => scan_as!(Cells::Narrow),
            2 => scan_as!(Cells::Middle),
            _ => scan_as!(Cells::Wide),
        })
    }

    /// A bit for each value of two parts that move toward each other, if all are settled.
    fn by_vector(
        &mut self,
        rule: usize,
        tracks: [Track; 2],
        count: usize,
        listing: &Listing,
        budget: &Budget,
    ) -> Result<Option<u32>> {
        if tracks[0].stride.signum() * tracks[1].stride.signum() != -1 {
            return Ok(None);
        }
        let mut lines: [&[u8]; 2] = [&[]; 2];
        for ((track, strips), line) in tracks.iter().zip(&mut self.strips).zip(&mut lines) {
            let shelf = &listing.table.shelves[track.game];
            let (Some(sides), Cells::Narrow(cells)) = (&shelf.sides, &shelf.cells) else {
                return Ok(None);
            };
            *line = match track.line(sides, count) {
                (base, 1, wanted) => &cells[base..][wanted],
                (base, stride, wanted) => {
                    let strip = strips.entry((rule, base)).or_default();
                    let copy = strip.cover(wanted, |index| cells[base + index * stride], budget)?;
                    let Some(copy) = copy else { return Ok(None) };
                    copy
                }
            };
        }
        Ok(self.arch.dispatch(
            #[inline(always)]
            || facing(lines[0], lines[1]),
        ))
    }
}

/// The values of the i-th cell of `a` with the i-th from the end of `b`, of `LANES` cells or more.
#[inline(always)]
fn facing(a: &[u8], b: &[u8]) -> Option<u32> {
    let (mut values, mut least) = ([0u32; LANES], [u8::MAX; LANES]);
    // The last block overlaps the one before, which does a set no harm.
    for block in 0..a.len().div_ceil(LANES) {
        let start = (block * LANES).min(a.len() - LANES);
        let (a, mut b) =
            (*a[start..].first_chunk::<LANES>()?, *b[..b.len() - start].last_chunk::<LANES>()?);
        b.reverse();
        for lane in 0..LANES {
            values[lane] |= u32::from((a[lane] & b[lane]) >> 7) << ((a[lane] ^ b[lane]) % 32);
            least[lane] = least[lane].min(a[lane]).min(b[lane]);
        }
    }
    (least.into_iter().fold(u8::MAX, u8::min) >= SETTLED)
        .then(|| values.into_iter().fold(0, |all, some| all | some))
}

#[allow(unsafe_code)]
fn one_by_one<T: Cell, const PARTS: usize>(
    mut parts: [(&[T], usize, isize); PARTS],
    count: usize,
    marks: &mut [u32],
    stamp: u32,
) -> usize {
    for (cells, offset, stride) in parts {
        let last =
            stride.checked_mul(count as isize - 1).and_then(|span| offset.checked_add_signed(span));
        assert!(last.is_some_and(|last| last.max(offset) < cells.len()));
    }
    let Some(top) = marks.len().checked_sub(1) else { unreachable!("there are always marks") };
    // The mask drops the top bit of a cell, and spares the bounds check.
    let mask = top & (T::KNOWN - 1) as usize;
    for turn in 0..count {
        let cells = parts.each_mut().map(|(cells, offset, stride)| {
            let here = std::mem::replace(offset, offset.wrapping_add_signed(*stride));
            // SAFETY: `turn` is below `count`, so the cell lies between the ends checked above.
            unsafe { *cells.get_unchecked(here) }.into()
        });
        if cells.into_iter().fold(T::KNOWN, |all, cell| all & cell) != 0 {
            marks[cells.into_iter().fold(0, |a, b| a ^ b) as usize & mask] = stamp;
        } else if cells
            .iter()
            .any(|&cell| matches!(State::decode(cell, T::KNOWN), State::Unknown | State::Open))
        {
            return turn;
        }
    }
    count
}
