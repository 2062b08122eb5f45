//! Which expressions need brackets.

use grundy_lang::ir::Expr;

/// Text, and how tightly it binds. All three languages agree on arithmetic, comparisons, `and` and
/// `or`; bit operations always get brackets.
pub type Written = (String, u8);
pub const CHOICE: u8 = 0;
pub const OR: u8 = 1;
pub const AND: u8 = 2;
pub const COMPARE: u8 = 3;
pub const SUM: u8 = 4;
pub const PRODUCT: u8 = 5;
pub const ATOM: u8 = 6;

/// If an `if` stands for `and` or `or`: its level, and its second operand.
pub fn logic(parts: &[Expr; 3]) -> Option<(u8, &Expr)> {
    match parts {
        [_, yes, no] if no.is(false) => Some((AND, yes)),
        [_, yes, no] if yes.is(true) => Some((OR, no)),
        _ => None,
    }
}
