//! A game of rewrites, on bits. A row is cut into the parts that can never touch again.

use std::array::from_fn;

use grundy_core::{Game, Nat, Options, Result, Side};
use grundy_partizan::{self as partizan, Part};
use itertools::{Itertools, iproduct};
use smallvec::SmallVec;

/// A cell has three bits: 0 outside a strip, `EDGE` beyond the row's ends, or else a letter.
pub type Letter = u8;
pub const EDGE: Letter = 1;
const CODES: usize = 8;

/// A bit for each cell. The top one stays clear.
type Cells = u128;

/// The code of an entry among some `letters`, which it joins if there is room.
pub fn letter(letters: &mut Vec<Nat>, entry: &Nat) -> Option<Letter> {
    let known = letters.iter().position(|it| it == entry);
    let code = usize::from(EDGE) + 1 + known.unwrap_or(letters.len());
    if code >= CODES {
        return None;
    } else if known.is_none() {
        letters.push(entry.clone());
    }
    Some(code as Letter)
}

/// Some neighbouring letters, and as many that a move puts in their place.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rewrite {
    pub from: Vec<Letter>,
    pub to: Vec<Letter>,
}

/// A stretch of a row, as each bit of its letters.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "the same test, with no call of memcmp")]
pub struct Strip([Cells; 3]);

impl PartialEq for Strip {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |any, (a, b)| any | a ^ b) == 0
    }
}

/// A reflection that keeps the rules, if two letters change places, and perhaps the players too.
#[derive(Clone, Copy)]
struct Mirror {
    letters: [Letter; 2],
    negates: bool,
}

pub struct Strips {
    /// Left's rewrites and Right's, each with the bits that it changes; and those of either.
    sides: [Vec<(Rewrite, Strip)>; 2],
    all: Vec<Rewrite>,
    mirror: Option<Mirror>,
}

impl Strip {
    /// A whole row, if it is short enough.
    pub fn of(row: &[Letter]) -> Option<Self> {
        (row.len() + 2 < Cells::BITS as usize)
            .then(|| Self::spelt(&[&[EDGE], row, &[EDGE]].concat()))
    }

    fn spelt(letters: &[Letter]) -> Self {
        let plane = |bit| letters.iter().rfold(0, |all, it| all << 1 | Cells::from(it >> bit & 1));
        Self(from_fn(plane))
    }

    fn len(self) -> u32 {
        Cells::BITS - (self.0[0] | self.0[1] | self.0[2]).leading_zeros()
    }

    /// The cells of each code.
    #[inline]
    fn by_letter(self) -> [Cells; CODES] {
        let plane =
            |code: usize, bit: usize| if code >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] };
        from_fn(|code| plane(code, 0) & plane(code, 1) & plane(code, 2))
    }

    fn reflected(self, Mirror { letters: [a, b], .. }: Mirror) -> Self {
        let (cells, shift) = (self.by_letter(), Cells::BITS - self.len());
        let swapped =
            |bit| Cells::from((a ^ b) >> bit & 1) * (cells[a as usize] | cells[b as usize]);
        Self(from_fn(|bit| (self.0[bit] ^ swapped(bit)).reverse_bits() >> shift))
    }
}

impl Rewrite {
    /// Where it may start, given the cells that may have each letter.
    #[inline]
    fn starts(&self, cells: &[Cells; CODES]) -> Cells {
        self.from
            .iter()
            .rfold(Cells::MAX, |rest, &letter| rest >> 1 & cells[letter as usize % CODES])
    }

    fn reflected(&self, [a, b]: [Letter; 2]) -> Self {
        let swap = |&it: &Letter| if it == a || it == b { it ^ a ^ b } else { it };
        let [from, to] = [&self.from, &self.to].map(|it| it.iter().rev().map(swap).collect());
        Self { from, to }
    }
}

impl Strips {
    /// The game of each player's rewrites, which are in order.
    pub fn new(sides: [Vec<Rewrite>; 2]) -> Self {
        let holds = |&Mirror { letters, negates }: &Mirror| {
            let image = |side: usize| sides[side].iter().map(|it| it.reflected(letters)).sorted();
            (0..2).all(|side| image(side).as_slice() == sides[side ^ usize::from(negates)])
        };
        let swaps = (EDGE + 1..CODES as Letter).array_combinations().chain([[EDGE; 2]]);
        let mirrors = iproduct!([false, true], swaps.collect_vec());
        let mirror = mirrors.map(|(negates, letters)| Mirror { letters, negates }).find(holds);
        let all = sides.iter().flatten().sorted().dedup().cloned().collect();
        let with_change = |it: Rewrite| {
            let change = it.from.iter().zip(&it.to).map(|(old, new)| old ^ new).collect_vec();
            (it, Strip::spelt(&change))
        };
        Self { sides: sides.map(|own| own.into_iter().map(with_change).collect()), all, mirror }
    }

    /// The strips of which a strip is the sum.
    #[inline]
    pub fn parts(&self, strip: Strip) -> impl Iterator<Item = Part<Strip>> {
        let (cells, mut live) = self.foresee(strip);
        // Bit c says that a move needs both cell c and the next, and a live cell before or after the gap.
        let (mut after_live, mut before_live) = (0, 0);
        for rewrite in &self.all {
            let (starts, last) = (rewrite.starts(&cells), rewrite.from.len() - 1);
            let (mut up, mut down) = ([starts, 0], [starts << last, 0]);
            for _ in 0..last {
                after_live |= up[1] | up[0] & live;
                up = [up[0] << 1, (up[1] | up[0] & live) << 1];
                down = [down[0] >> 1, (down[1] | down[0] & live) >> 1];
                before_live |= down[1];
            }
        }
        // A part is some live cells that moves join, and the cells around them that those moves read.
        std::iter::from_fn(move || {
            let start = (live != 0).then(|| live.trailing_zeros())?;
            let end = start + (before_live >> start).trailing_ones();
            let first = start - before_live.unbounded_shl(Cells::BITS - start).leading_ones();
            let last = end + (after_live >> end).trailing_ones();
            live &= Cells::MAX << (end + 1);
            let part = Strip(strip.0.map(|bits| (bits & !(Cells::MAX << (last + 1))) >> first));
            Some(match self.mirror.map(|mirror| (part.reflected(mirror), mirror.negates)) {
                Some((image, true)) if image < part => Part::Minus(image),
                Some((image, false)) if image < part => Part::Plus(image),
                _ => Part::Plus(part),
            })
        })
    }

    /// The cells that may ever have each letter, as if no move took one away; and the *live* cells,
    /// which may ever change.
    #[inline]
    fn foresee(&self, strip: Strip) -> ([Cells; CODES], Cells) {
        let (mut cells, mut live) = (strip.by_letter(), 0);
        loop {
            let mut gained = 0;
            for rewrite in &self.all {
                let mut at = rewrite.starts(&cells);
                for (old, new) in rewrite.from.iter().zip(&rewrite.to) {
                    if old != new {
                        let own = &mut cells[*new as usize % CODES];
                        (gained, live) = (gained | at & !*own, live | at);
                        *own |= at;
                    }
                    at <<= 1;
                }
            }
            if gained == 0 {
                return (cells, live);
            }
        }
    }

    /// What a player can make of a strip.
    #[inline]
    fn moves(&self, strip: Strip, side: Side) -> impl Iterator<Item = Strip> {
        let cells = strip.by_letter();
        self.sides[side as usize].iter().flat_map(move |(rewrite, change)| {
            let mut starts = rewrite.starts(&cells);
            std::iter::from_fn(move || {
                let at = (starts != 0).then(|| starts.trailing_zeros())?;
                starts &= starts - 1;
                Some(Strip(from_fn(|bit| strip.0[bit] ^ change.0[bit] << at)))
            })
        })
    }

    /// The parts with no signs, as in an impartial game, where each is its own negative.
    pub fn unsigned_parts(&self, strip: Strip) -> SmallVec<[Strip; 4]> {
        let unsigned = |part| match part {
            Part::Plus(strip) | Part::Minus(strip) => Some(strip),
            Part::Integer(_) => None,
        };
        self.parts(strip).filter_map(unsigned).collect()
    }

    /// Whether a quarter of the moves leave no part above three quarters of the whole.
    pub fn falls_apart(&self, strip: Strip) -> bool {
        let lengths = |strip| self.unsigned_parts(strip).into_iter().map(Strip::len);
        let whole: u32 = lengths(strip).sum();
        let options = Side::BOTH.into_iter().flat_map(|side| self.moves(strip, side));
        let is_cut = options.map(|after| lengths(after).all(|part| 4 * part <= 3 * whole));
        is_cut.map(|is_cut| if is_cut { 3 } else { -1 }).sum::<i32>() >= 0
    }

    /// How many rewrites there are.
    pub fn rewrites(&self) -> usize {
        self.all.len()
    }

    /// About the work of cutting up a strip.
    fn work(&self, strip: Strip) -> usize {
        self.all.len() * strip.len() as usize
    }
}

impl Game for Strips {
    type Position = Strip;

    fn options(&self, &strip: &Strip, options: &mut Options<Strip>) -> Result<()> {
        self.moves(strip, Side::Left).try_for_each(|after| {
            options.budget().spend(self.work(after))?;
            options.push(&self.unsigned_parts(after))
        })
    }

    fn size(&self, strip: &Strip) -> u32 {
        strip.len()
    }
}

impl partizan::Game for Strips {
    type Position = Strip;

    fn options(
        &self,
        &strip: &Strip,
        side: Side,
        options: &mut partizan::Options<Strip>,
    ) -> Result<()> {
        self.moves(strip, side).try_for_each(|after| {
            options.budget().spend(self.work(after))?;
            options.push(self.parts(after))
        })
    }
}
