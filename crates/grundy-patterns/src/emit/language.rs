//! The languages that a formula can be emitted in.

use std::str::FromStr;

use grundy_core::{Error, Result, abridged};

/// A language to emit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// C++11, for GCC or Clang.
    Cpp,
    /// Python 3.8.
    Python,
    /// Rust.
    Rust,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unknown = || format!("`{}` is not one of cpp, python and rust", abridged(text));
        match &*text.to_lowercase() {
            "cpp" | "c++" => Ok(Self::Cpp),
            "python" | "py" => Ok(Self::Python),
            "rust" | "rs" => Ok(Self::Rust),
            _ => Err(Error::input(unknown())),
        }
    }
}

impl Language {
    pub(super) const ALL: [Self; 3] = [Self::Cpp, Self::Python, Self::Rust];

    pub(super) fn pick<T>(self, [cpp, python, rust]: [T; 3]) -> T {
        match self {
            Self::Cpp => cpp,
            Self::Python => python,
            Self::Rust => rust,
        }
    }
}
