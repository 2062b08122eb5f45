//! A box of positions, in an order in which each comes after its options.

/// What a cell holds where the sweep could not tell the score.
pub const UNKNOWN: i64 = i64::MIN;

#[derive(Clone, PartialEq)]
pub struct Layout {
    /// One for each argument. The last runs fastest.
    pub axes: Vec<Axis>,
    /// The cells of a position: one for each player, or one for both.
    pub sides: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    pub slot: usize,
    /// The argument's first value, and 1 or -1 to the next. None of its values is negative.
    pub origin: i64,
    pub step: i64,
    pub size: usize,
    pub stride: usize,
    /// How far a move goes along it, at most.
    pub reach: usize,
}

impl Layout {
    pub fn cells(&self) -> usize {
        self.axes[0].size * self.axes[0].stride
    }

    pub fn inner(&self) -> &Axis {
        &self.axes[self.axes.len() - 1]
    }

    /// How many cells differ only in the last axis.
    pub fn row(&self) -> usize {
        self.inner().size * self.sides
    }

    /// The place of a position's first cell, if it is in the box.
    pub fn place(&self, args: &[u64]) -> Option<usize> {
        self.axes.iter().try_fold(0, |place, axis| {
            let steps = i64::try_from(args[axis.slot]).ok()?.checked_sub(axis.origin)? * axis.step;
            Some(place + usize::try_from(steps).ok().filter(|&it| it < axis.size)? * axis.stride)
        })
    }

    /// Writes the arguments of the position at a place.
    pub fn position(&self, place: usize, args: &mut [u64]) {
        for Axis { slot, origin, step, size, stride, .. } in &self.axes {
            args[*slot] = (origin + step * (place / stride % size) as i64) as u64;
        }
    }
}
