use std::fmt;
use std::str::FromStr;

use crate::{Error, abridged};

/// One of the two players, in a game that tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The player whom positive values favour.
    #[default]
    Left,
    /// The player whom negative values favour.
    Right,
}

impl Side {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// `left` or `right`.
    pub fn name(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Left { "Left" } else { "Right" })
    }
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = Self::BOTH.into_iter().find(|side| side.name().eq_ignore_ascii_case(text));
        side.ok_or_else(|| Error::input(format!("`{}` is not left or right", abridged(text))))
    }
}
