//! How large the numbers in some code can get, and so for which inputs it cannot overflow.

use grundy_lang::Value;
use grundy_lang::ir::{Clause, Expr, Fold, Function, Kind, Op, Slot};
use rustc_hash::FxHashMap;

/// The most entries in a list that is read, and the most moves in a game for points.
pub const LONGEST: f64 = 1e6;
/// How many expressions are looked at before any size is assumed.
const FUEL: usize = 1 << 16;

/// A bound on a number or on the entries of a list, and one on that list's length.
#[derive(Clone, Copy, Default)]
pub struct Size(pub f64, pub f64);

/// Follows some functions, where no input is above a size.
pub struct Sizer<'a> {
    defs: &'a [Function],
    pub params: Vec<Size>,
    /// What a table or a recursive call is taken to give, and the numbers of a position to be.
    pub input: Size,
    pub slots: FxHashMap<Slot, Size>,
    calls: Vec<usize>,
    fuel: usize,
    /// The largest number met, and the largest that went to a helper which works in 64 bits.
    peak: f64,
    narrow_peak: f64,
    pub has_recursed: bool,
}

/// The greatest power of ten up to 10^18 at which all that `follow` meets fits, in 64 bits and in 128.
pub fn digits(defs: &[Function], follow: impl Fn(&mut Sizer)) -> ([Option<i32>; 2], bool) {
    let mut has_recursed = false;
    let found = [63, 127].map(|bits| {
        (0..=18).rfind(|&digits| {
            let input = Size(10f64.powi(digits), LONGEST.min(10f64.powi(digits)));
            let (params, slots, calls, peak, narrow_peak) = Default::default();
            let mut sizer = Sizer {
                defs,
                params,
                input,
                slots,
                calls,
                fuel: FUEL,
                peak,
                narrow_peak,
                has_recursed: false,
            };
            follow(&mut sizer);
            has_recursed |= sizer.has_recursed;
            // The margin covers what floating point has rounded away.
            sizer.peak < 0.999 * 2f64.powi(bits) && sizer.narrow_peak < 0.999 * 2f64.powi(63)
        })
    });
    (found, has_recursed)
}

impl Size {
    pub fn or(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    fn of(value: &Value) -> Self {
        match value {
            Value::Int(number) => Self(number.to_f64().value().abs(), 0.0),
            Value::Range(ends) => ends
                .iter()
                .map(|end| end.to_f64().value().abs())
                .fold(Self::default(), |all, end| Self(all.0.max(end), all.1 + end)),
            Value::List(entries) => {
                entries.iter().map(Self::of).fold(Self(0.0, entries.len() as f64), Self::or)
            }
            _ => Self::default(),
        }
    }
}

impl Sizer<'_> {
    pub fn meet(&mut self, size: Size) -> Size {
        self.peak = if size.0.is_nan() { f64::INFINITY } else { self.peak.max(size.0) };
        size
    }

    /// The size of a function, given those of its arguments.
    pub fn call(&mut self, def: usize, args: Vec<Size>) -> Size {
        if self.calls.contains(&def) {
            self.has_recursed = true;
            return self.input;
        }
        // A function that calls itself may do so with any of its arguments as large as an input.
        let recurses = self.defs[def]
            .body
            .walk()
            .any(|it| matches!(it.kind, Kind::Call(own, _) if own == def));
        let args = args.into_iter().map(|arg| if recurses { arg.or(self.input) } else { arg });
        let caller = std::mem::replace(&mut self.slots, args.enumerate().collect());
        self.calls.push(def);
        let size = self.of(&self.defs[def].body);
        self.calls.pop();
        self.slots = caller;
        size
    }

    /// Binds the variables of some clauses, and says how many ways there are through them.
    pub fn each(&mut self, clauses: &[Clause]) -> f64 {
        clauses.iter().fold(1.0, |ways, clause| {
            let size = self.of(clause.expr());
            self.slots.extend(clause.slot().map(|slot| (slot, size)));
            if let Clause::For(..) = clause { ways * size.1 } else { ways }
        })
    }

    pub fn of(&mut self, expr: &Expr) -> Size {
        let Some(fuel) = self.fuel.checked_sub(1) else {
            return self.meet(Size(f64::INFINITY, 0.0));
        };
        self.fuel = fuel;
        let size = match &expr.kind {
            Kind::Const(value) => Size::of(value),
            Kind::Local(slot) => self.slots.get(slot).copied().unwrap_or(self.input),
            Kind::Param(index) => self.params.get(*index).copied().unwrap_or(self.input),
            Kind::Call(def, args) => {
                let args = args.iter().map(|arg| self.of(arg)).collect();
                self.call(*def, args)
            }
            Kind::Component(_, args) => {
                args.iter().map(|arg| self.of(arg)).last().map_or(self.input, |_| self.input)
            }
            Kind::If(parts) => {
                let [_, yes, no] = parts.each_ref().map(|part| self.of(part));
                yes.or(no)
            }
            Kind::Let(slot, parts) => {
                let size = self.of(&parts[0]);
                self.slots.insert(*slot, size);
                self.of(&parts[1])
            }
            Kind::Each(fold, clauses, item) => match (self.each(clauses), self.of(item), fold) {
                (ways, item, Fold::List) => Size(item.0, item.1.max(ways)),
                (ways, item, Fold::Sum) => Size(ways * item.0, 0.0),
                (_, item, Fold::Xor) => Size(bits(item.0), 0.0),
                (_, item, _) => item,
            },
            Kind::Apply(op, parts) => {
                let sizes: Vec<_> = parts.iter().map(|part| self.of(part)).collect();
                self.apply(*op, expr, &sizes)
            }
        };
        self.meet(size)
    }

    fn apply(&mut self, op: Op, expr: &Expr, sizes: &[Size]) -> Size {
        let (most, parts) = (sizes.iter().copied().fold(Size::default(), Size::or), expr.parts());
        let [a, b] = [0, 1].map(|at| sizes.get(at).copied().unwrap_or_default());
        let (number, length) = (|size: f64| Size(size, 0.0), a.0.max(1.0).log2() + 1.0);
        match op {
            Op::List => Size(most.0, most.1.max(sizes.len() as f64)),
            Op::Add if expr.ty.depth > 0 => Size(most.0, a.1 + b.1),
            Op::Multiply if expr.ty.depth > 0 => {
                if parts[0].ty.depth > 0 {
                    Size(a.0, a.1 * b.0)
                } else {
                    Size(b.0, b.1 * a.0)
                }
            }
            Op::Add | Op::Subtract => number(a.0 + b.0),
            Op::Multiply => number(a.0 * b.0),
            Op::Divide if parts[1].number().is_some() => number(a.0 / b.0.max(1.0) + 1.0),
            Op::Remainder => b,
            Op::BitAnd if parts[1].number().is_some_and(|mask| mask.as_ubig().is_some()) => b,
            Op::BitAnd | Op::BitOr | Op::BitXor | Op::Invert => number(bits(most.0)),
            Op::ShiftLeft => number(a.0.max(1.0) * b.0.exp2()),
            Op::ShiftRight => {
                self.meet(number(b.0.exp2()));
                a
            }
            Op::Power => number(a.0.max(1.0).powf(b.0)),
            Op::Isqrt => number(a.0.sqrt()),
            Op::NimMul | Op::Popcount | Op::BitLength | Op::TrailingZeros => {
                let size = if op == Op::NimMul { (4.0 * most.0).powi(2) } else { a.0 };
                self.narrow_peak = self.narrow_peak.max(size);
                number(if op == Op::NimMul { size } else { length.floor() })
            }
            Op::Through | Op::Below => Size(most.0 + 1.0, a.0 + b.0 + 1.0),
            Op::Len | Op::Count | Op::IndexOf => number(a.1),
            Op::Runs | Op::Counts => Size(a.1, a.1),
            Op::BitCounts => Size(a.1, length),
            Op::Differences => Size(2.0 * a.0, a.1),
            Op::Digits => Size(b.0, length),
            Op::PrimeFactors => Size(a.0, length),
            Op::Divisors => Size(a.0, 2.0 * a.0.sqrt()),
            Op::Combinations | Op::Partitions => {
                Size(a.0, most.1.max(most.0).max(LONGEST * LONGEST))
            }
            Op::Index | Op::Slice | Op::Tail | Op::Stride | Op::RemoveAt | Op::Divide => a,
            Op::Replace => Size(a.0.max(sizes[2].0), most.1),
            _ => most,
        }
    }
}

/// The least power of two that is no smaller.
fn bits(size: f64) -> f64 {
    (size + 1.0).log2().ceil().exp2()
}
