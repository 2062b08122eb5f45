//! What compiled code is good for. The games of one file differ only in the constants that their
//! parameters give, so code that reads those from its context serves them all.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::sync::Arc;

use grundy_lang::ir::{Expr, Kind, Program};
use itertools::{EitherOrBoth, Itertools};

use crate::store::layout::Layout;
use crate::store::recurrence::Recurrence;

pub struct Template {
    pub program: Arc<Program>,
    /// The width of the cells that the code reads.
    pub width: usize,
    pub recurrence: Recurrence,
    /// The table that the code sweeps, unless it lists moves.
    pub layout: Option<Layout>,
    /// The places, among the program's expressions, of the constants that are parameters.
    pub open: BTreeSet<usize>,
}

impl Template {
    /// The places of the constants in which another game of the file differs, unless more does.
    pub fn differences(&self, other: &Program) -> Option<BTreeSet<usize>> {
        let mut places = BTreeSet::new();
        for (place, pair) in self.program.exprs().zip_longest(other.exprs()).enumerate() {
            let EitherOrBoth::Both(ours, theirs) = pair else { return None };
            let is_alike = match (&ours.kind, &theirs.kind) {
                (Kind::Const(a), Kind::Const(b)) => {
                    places.extend((a != b).then_some(place));
                    true
                }
                (Kind::Apply(a, _), Kind::Apply(b, _)) => a == b,
                (a, b) => discriminant(a) == discriminant(b),
            };
            if !is_alike || ours.span != theirs.span || ours.ty != theirs.ty {
                return None;
            }
        }
        Some(places)
    }

    /// The open constants, as a game of the file has them.
    pub fn parameters<'a>(&self, program: &'a Program) -> impl Iterator<Item = &'a Expr> {
        let exprs = program.exprs().enumerate();
        exprs.filter(|(place, _)| self.open.contains(place)).map(|(_, expr)| expr)
    }
}
