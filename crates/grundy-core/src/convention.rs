use std::fmt;
use std::str::FromStr;

use crate::{Error, abridged};

/// How a sum is played, and who wins when it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// Whoever cannot move loses.
    #[default]
    Normal,
    /// Whoever cannot move wins.
    Misere,
    /// The mover wins as soon as every component has Grundy value 0.
    AntiSg,
    /// Each turn moves in every unfinished component; whoever cannot move loses.
    Every,
    /// Normal play, in which endless play is a draw.
    Loopy,
    /// Each player wants the largest lead in points, and play ends when the mover has no move.
    Score,
}

impl Convention {
    /// The conventions that differ on impartial games in which play ends.
    pub const ALL: &[Self] = &[Self::Normal, Self::Misere, Self::AntiSg, Self::Every];

    /// The name that is printed and parsed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Misere => "misere",
            Self::AntiSg => "anti-sg",
            Self::Every => "every",
            Self::Loopy => "loopy",
            Self::Score => "score",
        }
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Convention {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.to_lowercase().replace('è', "e").replace('_', "-");
        let mut all = Self::ALL.iter().copied().chain([Self::Loopy, Self::Score]);
        let names = "normal, misere, anti-sg, every, loopy and score";
        all.find(|convention| convention.name() == name)
            .ok_or_else(|| Error::input(format!("`{}` is not one of {names}", abridged(text))))
    }
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Winner {
    /// The player to move: an N-position.
    First,
    /// The other player: a P-position.
    Second,
    /// Nobody, as best play goes on for ever, or the game ends in a draw.
    Draw,
}

impl Winner {
    /// `First` if the mover wins, else `Second`.
    pub fn first_if(mover_wins: bool) -> Self {
        if mover_wins { Self::First } else { Self::Second }
    }

    /// The winner when the mover's lead in points is this.
    pub fn by_lead(lead: &crate::Int) -> Self {
        if lead.is_zero() { Self::Draw } else { Self::first_if(*lead > crate::Int::ZERO) }
    }

    /// `first`, `second` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        }
    }
}

/// Of two options' steps, the one that the mover prefers under Every-SG.
///
/// An even step wins the component and should last; an odd one loses it and should not.
pub fn best_step(a: u32, b: u32) -> u32 {
    match (a % 2, b % 2) {
        (0, 0) => a.max(b),
        (0, _) => a,
        (_, 0) => b,
        _ => a.min(b),
    }
}
