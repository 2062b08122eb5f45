//! The operators and built-in functions, with how each is written.

/// How tightly operators bind, loosest first.
#[expect(missing_docs, reason = "each is named for its operators")]
pub mod level {
    pub const OR: u8 = 1;
    pub const AND: u8 = 2;
    pub const NOT: u8 = 3;
    pub const COMPARE: u8 = 4;
    pub const RANGE: u8 = 5;
    pub const BIT_OR: u8 = 6;
    pub const BIT_XOR: u8 = 7;
    pub const BIT_AND: u8 = 8;
    pub const SHIFT: u8 = 9;
    pub const SUM: u8 = 10;
    pub const PRODUCT: u8 = 11;
    pub const UNARY: u8 = 12;
    pub const POWER: u8 = 13;
}

/// An operation that evaluates all of its operands, left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the tables below spell them")]
pub enum Op {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Through,
    Below,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Not,
    Negate,
    Invert,
    /// `[a, b, ...]`
    List,
    /// `xs[i]`
    Index,
    /// `xs[i:j]`
    Slice,
    /// `xs[i:]`
    Tail,
    /// `xs[i::step]`
    Stride,
    Abs,
    Min,
    Max,
    Gcd,
    /// `gcd(xs)`
    GcdOf,
    NimMul,
    Isqrt,
    Popcount,
    BitLength,
    TrailingZeros,
    IsPrime,
    PrimeIndex,
    PrimeFactors,
    Divisors,
    Digits,
    Len,
    Sorted,
    Reversed,
    Unique,
    Count,
    IndexOf,
    Differences,
    Runs,
    Counts,
    BitCounts,
    Replace,
    RemoveAt,
    Combinations,
    Partitions,
}

const INFIX: [(&str, Op, u8); 21] = [
    ("==", Op::Equal, level::COMPARE),
    ("!=", Op::NotEqual, level::COMPARE),
    ("<", Op::Less, level::COMPARE),
    ("<=", Op::AtMost, level::COMPARE),
    (">", Op::Greater, level::COMPARE),
    (">=", Op::AtLeast, level::COMPARE),
    ("in", Op::In, level::COMPARE),
    ("not in", Op::NotIn, level::COMPARE),
    ("..", Op::Through, level::RANGE),
    ("..<", Op::Below, level::RANGE),
    ("|", Op::BitOr, level::BIT_OR),
    ("^", Op::BitXor, level::BIT_XOR),
    ("&", Op::BitAnd, level::BIT_AND),
    ("<<", Op::ShiftLeft, level::SHIFT),
    (">>", Op::ShiftRight, level::SHIFT),
    ("+", Op::Add, level::SUM),
    ("-", Op::Subtract, level::SUM),
    ("*", Op::Multiply, level::PRODUCT),
    ("/", Op::Divide, level::PRODUCT),
    ("%", Op::Remainder, level::PRODUCT),
    ("**", Op::Power, level::POWER),
];

/// The built-in functions, with their arguments as the manual names them.
pub(crate) const FUNCTIONS: [(&str, Op, &[&str]); 29] = [
    ("abs", Op::Abs, &["n"]),
    ("min", Op::Min, &["a", "b"]),
    ("max", Op::Max, &["a", "b"]),
    ("gcd", Op::Gcd, &["a", "b"]),
    ("gcd", Op::GcdOf, &["xs"]),
    ("nim_mul", Op::NimMul, &["a", "b"]),
    ("isqrt", Op::Isqrt, &["n"]),
    ("popcount", Op::Popcount, &["n"]),
    ("bit_length", Op::BitLength, &["n"]),
    ("trailing_zeros", Op::TrailingZeros, &["n"]),
    ("is_prime", Op::IsPrime, &["n"]),
    ("prime_index", Op::PrimeIndex, &["n"]),
    ("prime_factors", Op::PrimeFactors, &["n"]),
    ("divisors", Op::Divisors, &["n"]),
    ("digits", Op::Digits, &["n", "base"]),
    ("len", Op::Len, &["xs"]),
    ("sorted", Op::Sorted, &["xs"]),
    ("reversed", Op::Reversed, &["xs"]),
    ("unique", Op::Unique, &["xs"]),
    ("count", Op::Count, &["xs", "v"]),
    ("index", Op::IndexOf, &["xs", "v"]),
    ("differences", Op::Differences, &["xs"]),
    ("runs", Op::Runs, &["xs"]),
    ("counts", Op::Counts, &["xs"]),
    ("bit_counts", Op::BitCounts, &["xs"]),
    ("replace", Op::Replace, &["xs", "i", "v"]),
    ("remove_at", Op::RemoveAt, &["xs", "i"]),
    ("combinations", Op::Combinations, &["xs", "k"]),
    ("partitions", Op::Partitions, &["n", "k"]),
];

/// Each built-in function's name and arguments.
pub fn built_ins() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let folds = FOLDS.iter().map(|&(name, _)| (name, &["xs"][..]));
    FUNCTIONS.iter().map(|&(name, _, args)| (name, args)).chain(folds)
}

impl Op {
    pub(crate) fn infix(text: &str) -> Option<(Self, u8)> {
        INFIX.iter().find(|(known, ..)| *known == text).map(|&(_, op, level)| (op, level))
    }

    /// The mark and the [`level`] of an operator that stands between its operands.
    pub fn mark(self) -> Option<(&'static str, u8)> {
        INFIX.iter().find(|(_, op, _)| *op == self).map(|&(mark, _, level)| (mark, level))
    }

    /// The name of a built-in function.
    pub fn name(self) -> Option<&'static str> {
        FUNCTIONS.iter().find(|(_, op, _)| *op == self).map(|(name, ..)| *name)
    }
}

/// What is made of the items of a generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for its built-in function")]
pub enum Fold {
    List,
    Sum,
    Xor,
    Any,
    All,
    Min,
    Max,
}

impl Fold {
    /// The name of its built-in function, which a list has none of.
    pub fn name(self) -> Option<&'static str> {
        FOLDS.iter().find(|(_, fold)| *fold == self).map(|(name, _)| *name)
    }

    /// What joins two items, where the fold is not a list and does not stop early.
    pub fn op(self) -> Op {
        match self {
            Self::Xor => Op::BitXor,
            Self::Min => Op::Min,
            Self::Max => Op::Max,
            _ => Op::Add,
        }
    }
}

pub(crate) const FOLDS: [(&str, Fold); 6] = [
    ("sum", Fold::Sum),
    ("xor", Fold::Xor),
    ("any", Fold::Any),
    ("all", Fold::All),
    ("min", Fold::Min),
    ("max", Fold::Max),
];
