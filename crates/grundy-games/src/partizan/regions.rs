//! Positions fall into independent regions, each of which is kept in one of its images.

use grundy_partizan::{Bounds, Part};

use crate::boards::set::Set;

/// The connected parts of some cells, where `spread` gives the neighbours of a set.
#[inline]
pub fn regions<const N: usize>(
    mut cells: Set<N>,
    spread: impl Fn(Set<N>) -> Set<N>,
) -> impl Iterator<Item = Set<N>> {
    std::iter::from_fn(move || {
        let (before, mut border) = (cells, Set::single(cells.first()?));
        while !border.is_empty() {
            cells = cells - border;
            border = spread(border) & cells;
        }
        Some(before - cells)
    })
}

/// The neighbours of some nodes of a graph.
pub fn around<const N: usize>(nodes: Set<N>, neighbours: &[Set<N>]) -> Set<N> {
    nodes.members().fold(Set::EMPTY, |all, node| all | neighbours[node])
}

/// The lesser of a position and its negative, so that the two share their work.
#[inline]
pub fn signed<P: Ord>(position: P, negative: P) -> Part<P> {
    if negative < position { Part::Minus(negative) } else { Part::Plus(position) }
}

/// The least of a position's images and their negatives. The first two layers are the players'.
#[inline]
pub fn least<const N: usize, const K: usize>(images: [[Set<N>; K]; 4]) -> Part<[Set<N>; K]> {
    let (mut position, mut negative) = (images[0], images[0]);
    negative.swap(0, 1);
    for mut image in images.into_iter().skip(1) {
        position = position.min(image);
        image.swap(0, 1);
        negative = negative.min(image);
    }
    signed(position, negative)
}

/// The bounds of a game in which Left, and Right, makes at most so many moves.
pub fn by_most_moves([left, right]: [u32; 2]) -> Bounds {
    let [left, right] = [left as i32, right as i32];
    Bounds { least: -right, most: left, guess: 128 * (left - right) }
}
