//! Runs: loops whose moves lead along straight lines of the tables, as `heap(n - take)` and
//! `row(a) + row(n - a)` do. Their ends are checked once, and their cells are then read with no
//! more checks, or not read at all where a [window](super::windows) has them.

use grundy_core::{Budget, Result};
use smallvec::SmallVec;

use super::runtime::MAX_ARGS;
use super::windows::Windows;
use crate::engine::cells::{Cell, Cells, State};
use crate::engine::key::Key;
use crate::engine::listing::Listing;
use crate::ir::{Clause, Expr, Kind, Op, Program, Rule};
use crate::log::Log;

/// Shorter loops are quicker one move at a time.
pub const SHORTEST: i64 = 12;
const MAX_PARTS: usize = 3;

/// The innermost loop of a rule, with the game and the number of arguments of each part.
pub struct Run {
    pub rule: usize,
    parts: Vec<(usize, usize)>,
}

pub enum Marked {
    All,
    None,
    /// A box has grown, so the listing must start again.
    Moved,
}

/// The positions that one part of a run goes through.
#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub game: usize,
    pub first: &'a [i64],
    pub step: &'a [i64],
    pub offset: usize,
    pub stride: isize,
}

#[derive(Default)]
pub struct Runs {
    pub windows: Windows,
    scanned: u64,
}

impl Run {
    /// The rule's run, the index of its `for` clause, and the arguments of all its parts.
    pub fn find<'a>(program: &Program, rule: &'a Rule) -> Option<(Self, usize, Vec<&'a Expr>)> {
        let at = rule.clauses.iter().rposition(|clause| !matches!(clause, Clause::Let(..)))?;
        let Clause::For(slot, Expr { kind: Kind::Apply(Op::Through | Op::Below, _), .. }) =
            rule.clauses[at]
        else {
            return None;
        };
        let mut moving = vec![slot];
        for clause in &rule.clauses[at + 1..] {
            clause.expr().is_affine(&moving).then_some(())?;
            moving.extend(clause.slot().filter(|_| clause.expr().reads(&moving)));
        }
        let (mut waiting, mut parts, mut args) = (vec![&rule.result], Vec::new(), Vec::new());
        while let Some(expr) = waiting.pop() {
            match &expr.kind {
                Kind::Apply(Op::Add, both) => waiting.extend(both),
                Kind::Component(game, more) if program.games[*game].is_numeric() => {
                    parts.push((*game, more.len()));
                    args.extend(more);
                }
                _ => return None,
            }
        }
        let fits = parts.len() <= MAX_PARTS && args.len() < MAX_ARGS;
        (fits && args.iter().all(|arg| arg.is_affine(&moving))).then_some((
            Self { rule: rule.index, parts },
            at,
            args,
        ))
    }
}

impl Runs {
    /// Marks `count` moves, given the arguments of the first and then of the second.
    pub fn mark(
        &mut self,
        run: &Run,
        args: &[i64],
        count: i64,
        from: &Key,
        listing: &mut Listing,
        budget: &Budget,
    ) -> Result<Marked> {
        let total = run.parts.iter().map(|part| part.1).sum();
        let Some((legal, [first, step, corner])) = clip(&args[..total], &args[total..], count)
        else {
            return Ok(Marked::None);
        };
        let (mut tracks, mut start) = (SmallVec::<[Track; MAX_PARTS]>::new(), 0);
        for &(game, arity) in run.parts.iter().filter(|_| legal > 0) {
            let [first, step, corner] = [&first, &step, &corner].map(|all| &all[start..][..arity]);
            let (shelf, corner) = (&listing.table.shelves[game], bytemuck::cast_slice(corner));
            let (Some(sides), Some(_)) = (&shelf.sides, shelf.offset(corner)) else {
                let grew = listing.table.cover(game, corner, legal as u64, budget);
                return Ok(if grew { Marked::Moved } else { Marked::None });
            };
            let flat = |args: &[i64]| {
                sides.iter().zip(args).fold(0i64, |sum, (&side, &arg)| {
                    sum.wrapping_mul(side as i64).wrapping_add(arg)
                })
            };
            tracks.push(Track {
                game,
                first,
                step,
                offset: flat(first) as usize,
                stride: flat(step) as isize,
            });
            start += arity;
        }
        if legal < count as usize {
            listing.skip(run.rule, count as u64 - legal as u64);
        }
        if legal == 0 {
            return Ok(Marked::All);
        }
        listing.census.made[run.rule] = true;
        let missing = match &tracks[..] {
            [track]
                if let Some(missing) =
                    self.windows.slide(run.rule, track, legal, listing, budget)? =>
            {
                missing
            }
            _ => {
                budget.spend(legal)?;
                self.scanned += legal as u64;
                scan(&tracks, legal, listing)..legal
            }
        };
        for track in tracks.iter().filter(|_| !missing.is_empty()) {
            track.request(missing.clone(), from, listing, budget)?;
        }
        Ok(Marked::All)
    }

    pub fn report(&self, log: &mut Log) {
        log.tally("# moves lay along runs of the table, and were scanned in bulk", self.scanned);
        self.windows.report(log);
    }
}

/// The number of moves with no negative argument, and their first arguments, steps and largest
/// arguments; or `None` at an overflow.
fn clip(first: &[i64], second: &[i64], count: i64) -> Option<(usize, [[i64; MAX_ARGS]; 3])> {
    let [mut starts, mut steps, mut corner] = [[0; MAX_ARGS]; 3];
    let (mut low, mut high) = (0, count - 1);
    for ((&start, &next), step) in first.iter().zip(second).zip(&mut steps) {
        *step = next.checked_sub(start)?;
        match (start >= 0, start.checked_add(step.checked_mul(count - 1)?)? >= 0) {
            (true, true) => {}
            (true, false) => high = high.min(start / step.checked_neg()?),
            (false, true) => low = low.max(!start / *step + 1),
            (false, false) => high = -1,
        }
    }
    for (index, &start) in first.iter().enumerate().filter(|_| low <= high) {
        starts[index] = start + steps[index] * low;
        corner[index] = starts[index].max(start + steps[index] * high);
    }
    Some(((high - low + 1).max(0) as usize, [starts, steps, corner]))
}

impl Track<'_> {
    /// Asks for the positions at some turns, starting at the end that is farther from `from`.
    fn request(
        &self,
        turns: std::ops::Range<usize>,
        from: &Key,
        listing: &mut Listing,
        budget: &Budget,
    ) -> Result<()> {
        let key = |turn: usize| -> SmallVec<[u64; 4]> {
            let args = self
                .first
                .iter()
                .zip(self.step)
                .map(|(first, step)| (first + step * turn as i64) as u64);
            std::iter::once(self.game as u64).chain(args).collect()
        };
        let (near, far) = (key(turns.start), key(turns.end - 1));
        let is_forward = (near < far) != (near.min(far.clone())[..] > *from);
        let step: SmallVec<[i64; 4]> =
            self.step.iter().map(|&by| if is_forward { by } else { -by }).collect();
        let start = if is_forward { key(turns.start) } else { far };
        listing.agenda.push(&start, &step, turns.len() as u64, budget)
    }
}

/// Marks moves up to the first that has an unknown part, and returns its turn, or else `count`.
fn scan(tracks: &[Track], count: usize, listing: &mut Listing) -> usize {
    macro_rules! scan_as {
        ($variant:path) => {{
            let cells = |track: &Track| match &listing.table.shelves[track.game].cells {
                $variant(cells) => (&cells[..], track.offset, track.stride),
                _ => unreachable!("all boxes have one width"),
            };
            let (marks, stamp) = (&mut listing.marks[..], listing.stamp);
            match tracks {
                [a] => scan_cells([a].map(cells), count, marks, stamp),
                [a, b] => scan_cells([a, b].map(cells), count, marks, stamp),
                _ => scan_cells([0, 1, 2].map(|part| cells(&tracks[part])), count, marks, stamp),
            }
        }};
    }
    match listing.table.width {
        1 => scan_as!(Cells::Narrow),
        2 => scan_as!(Cells::Middle),
        _ => scan_as!(Cells::Wide),
    }
}

#[allow(unsafe_code)]
fn scan_cells<T: Cell, const PARTS: usize>(
    parts: [(&[T], usize, isize); PARTS],
    count: usize,
    marks: &mut [u32],
    stamp: u32,
) -> usize {
    const GROUP: usize = 8;
    for (cells, offset, stride) in parts {
        let last =
            stride.checked_mul(count as isize - 1).and_then(|span| offset.checked_add_signed(span));
        assert!(last.is_some_and(|last| last.max(offset) < cells.len()));
    }
    let read = |turn: usize| {
        parts.map(|(cells, offset, stride)| {
            // SAFETY: `turn` is below `count`, so the cell lies between the ends checked above.
            unsafe { *cells.get_unchecked(offset.wrapping_add_signed(stride * turn as isize)) }
                .into()
        })
    };
    let mask = marks.len().checked_sub(1).unwrap_or_else(|| unreachable!("there are always marks"));
    let xor = |cells: [u32; PARTS]| {
        (cells.into_iter().fold(0, |a, b| a ^ b) & (T::KNOWN - 1)) as usize & mask
    };
    let mut turn = 0;
    while turn < count {
        if turn + GROUP <= count {
            let group: [_; GROUP] = std::array::from_fn(|index| read(turn + index));
            if group.as_flattened().iter().fold(T::KNOWN, |all, cell| all & cell) != 0 {
                group.into_iter().for_each(|cells| marks[xor(cells)] = stamp);
                turn += GROUP;
                continue;
            }
        }
        let cells = read(turn);
        if cells.iter().all(|&cell| cell >= T::KNOWN) {
            marks[xor(cells)] = stamp;
        } else if cells
            .iter()
            .any(|&cell| matches!(State::decode(cell, T::KNOWN), State::Unknown | State::Open))
        {
            break;
        }
        turn += 1;
    }
    turn
}
