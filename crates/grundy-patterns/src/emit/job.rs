//! What a whole program is to do.

use grundy_core::{Form, Side};
use grundy_input::template::Case;
use grundy_lang::ir::Program;

/// A judge's problem.
pub struct Job<'a> {
    /// The rules and any formula. Parameters that are neither read nor follow from such are constants.
    pub program: &'a Program,
    /// The parameters that may change as input is read.
    pub open: &'a [usize],
    /// The component that is read.
    pub form: &'a Form,
    /// One round of the input, and the program's index for each parameter that it may name.
    pub round: &'a Case,
    #[expect(missing_docs, reason = "the field above says it")]
    pub parameters: &'a [usize],
    /// Whether input of nothing but zeros is no round, and ends the input.
    pub ends_at_zeros: bool,
    /// What is worked out for each component, and how.
    pub entry: Entry,
    #[expect(missing_docs, reason = "the field above says it")]
    pub method: Method,
    /// Who moves first.
    pub first: Side,
    /// What is written for each case.
    pub output: Output<'a>,
    /// The opening comment.
    pub remarks: &'a [String],
}

/// What is worked out for a component.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Its Grundy value, or -1 where the mover wins at once.
    Grundy {
        /// Whether the winner is the other way round while no value is above 1.
        is_reversed: bool,
    },
    /// Whether the mover loses it alone. Only a formula gives that.
    Losing,
    /// 1 if the mover wins it alone, 0 for a draw, and else -1. Only a table gives that.
    Outcome {
        /// Whether whoever cannot move wins.
        is_misere: bool,
    },
    /// The mover's lead in it alone.
    Score,
    /// Its partizan value, which is a number.
    Number,
}

/// Where entries come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// The program's last `def`. It is of the component that is read, or else of this game, whose
    /// components `start` gives.
    Formula(Option<usize>),
    /// The rules, with each position worked out once.
    Table,
}

/// What is written for a case.
#[derive(Clone, Copy)]
pub enum Output<'a> {
    /// The word for the first player, for the second, or for a draw.
    Winner(&'a [String; 3]),
    /// The entry of the whole position.
    Entry,
}
