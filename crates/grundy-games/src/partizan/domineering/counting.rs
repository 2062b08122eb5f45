//! Bounds from counting moves, after Breuker, Uiterwijk and van den Herik, and Bullock.
//!
//! A player who can make m moves even by playing second, and so holds the opponent to r, is at
//! least m - r moves ahead.

use grundy_partizan::Bounds;

use crate::boards::set::Set;

/// What one player can do in a region.
struct Tally<const N: usize> {
    /// From the first cell of the player's domino to the second.
    step: usize,
    /// The cells that some domino covers.
    reach: Set<N>,
    /// The most dominoes that fit at once.
    real: i32,
}

/// The first cells of as many dominoes as fit at once.
#[inline]
fn packing<const N: usize>(cells: Set<N>, step: usize) -> Set<N> {
    let (mut open, mut packed) = (cells & cells >> step, Set::EMPTY);
    while !open.is_empty() {
        let first = open - (open << step);
        (open, packed) = (open - first - (first << step), packed | first);
    }
    packed
}

fn count<const N: usize>(cells: Set<N>) -> i32 {
    cells.len() as i32
}

impl<const N: usize> Tally<N> {
    #[inline]
    fn new(cells: Set<N>, step: usize) -> Self {
        let reach = cells & (cells >> step | cells << step);
        Self { step, reach, real: count(packing(cells, step)) }
    }

    /// The player's safe moves, which the opponent cannot spoil, and the lead that is certain.
    #[inline]
    fn against(&self, other: &Self) -> (i32, i32) {
        let cover = |first: Set<N>| first | first << self.step;
        let touching = |first: Set<N>, cells: Set<N>| first & (cells | cells >> self.step);
        let safe = packing(self.reach - other.reach, self.step);
        let vulnerable = packing(self.reach - cover(safe), self.step);
        // One move spoils two dominoes that lie side by side, and only one of the others.
        let covered = cover(vulnerable);
        let crowded = count(touching(vulnerable, covered << other.step | covered >> other.step));
        let lone = count(vulnerable) - crowded;
        let won = crowded / 3 + lone / 2 + i32::from(crowded % 3 > 0 && lone % 2 > 0);
        // Each that is won takes two cells from the opponent, or one if it is half out of reach.
        let taken = 2 * won - won.min(count(covered - other.reach));
        let most = other.real.min((count(other.reach) - taken) / 2);
        (count(safe), count(safe) + won - most)
    }
}

/// The `steps` are Left's and Right's.
pub fn bounds<const N: usize>(cells: Set<N>, steps: [usize; 2]) -> Bounds {
    let (left, right) = (Tally::new(cells, steps[0]), Tally::new(cells, steps[1]));
    let ((left_safe, least), (right_safe, lead)) = (left.against(&right), right.against(&left));
    let guess = 128 * (left.real + left_safe - right.real - right_safe);
    Bounds { least, most: -lead, guess }
}
