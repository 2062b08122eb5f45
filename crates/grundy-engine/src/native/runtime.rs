//! What native code reads, and the helpers that it calls.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use grundy_core::{ArgType, Budget, ErrorKind, Result, Reward};
use grundy_lang::ir::{Op, Program, Type};
use grundy_lang::primes::{is_prime64, look_up_index};

use super::arena::ListArena;
use super::runs::{MAX_ARGS, Marked, Run, Runs};
use crate::store::collector::{Collector, Listed};
use crate::store::key::Key;

/// What a function or a helper returns to end the listing. As a number it is declined too.
pub const FAILED: i64 = i64::MIN;
/// Loop turns and calls between two visits to the budget.
const FUEL: i64 = 1 << 14;
/// Longer ranges and repeats are not made into lists here.
const LONGEST: i64 = 1 << 22;

/// Lists up to this length are searched one entry at a time.
const SHORT: usize = 64;

/// The places in the code that call a helper with more to say than fits its arguments.
#[derive(Default)]
pub struct CallSites {
    pub operations: Vec<(Op, Vec<Type>)>,
    pub runs: Vec<Run>,
    /// Constant lists, which the code reads where they lie.
    pub tables: Vec<Box<[i64]>>,
}

/// What is asked of a game for points, beside the position.
#[derive(Clone, Copy, Default)]
pub struct Task {
    /// Whose moves are listed.
    pub side: i64,
    /// For a sweep: the address of some cells.
    pub cells: usize,
    /// The cells among those that are to be filled.
    pub first: usize,
    pub end: usize,
}

/// One listing. Native code finds the fields up to `args` by their offsets.
pub struct Context<'a> {
    pub fuel: i64,
    pub stack_limit: usize,
    pub stamp: u32,
    pub marks: *mut u32,
    pub made: *mut bool,
    /// Each player's best number, in a partizan game.
    pub best: *mut i64,
    pub task: Task,
    /// 1 once the budget has run out.
    pub is_spent: i64,
    pub boxes: *const u64,
    pub parameters: *const i64,
    pub arena: &'a mut ListArena,
    /// The position's arguments at first, and then those of the parts that are reported.
    pub args: [i64; 2 * MAX_ARGS],
    pub program: &'a Program,
    pub key: &'a Key,
    pub sites: &'a CallSites,
    pub runs: &'a mut Runs,
    pub collector: &'a mut Collector,
    pub budget: &'a Budget,
    /// Whether the move being reported has a negative number.
    pub is_illegal: bool,
    /// What it means if the listing fails.
    pub stop: Result<Listed>,
}

pub type Helper = extern "C" fn(&mut Context, i64, i64, i64, i64) -> i64;

impl Context<'_> {
    /// Other errors are declined, so that the interpreter meets them and names their place.
    fn unless_failed(&mut self, result: Result<i64>) -> i64 {
        result.unwrap_or_else(|error| {
            if matches!(error.kind(), ErrorKind::Time | ErrorKind::Interrupted) {
                self.stop = Err(error);
            }
            FAILED
        })
    }

    fn or_stop(&mut self, result: Result<i64>) -> i64 {
        result.map_err(|error| self.stop = Err(error)).unwrap_or(FAILED)
    }

    /// The common operations on lists, without leaving 64 bits. `None` passes to the interpreter's.
    fn in_64_bits(&mut self, op: Op, types: &[Type], [a, b, c]: [i64; 3]) -> Option<i64> {
        let (arena, is_flat) = (&mut *self.arena, types.iter().all(|ty| ty.depth <= 1));
        let mut changed = |change: &dyn Fn(&mut [i64])| {
            let entries = arena.span(a);
            arena.build(|words, start| {
                words.extend_from_within(entries);
                change(&mut words[start..]);
            })
        };
        Some(match op {
            Op::Isqrt => a.checked_isqrt()?,
            Op::Power => a.checked_pow(b.try_into().ok()?)?,
            Op::IsPrime => (a > 1 && is_prime64(a as u64)).into(),
            Op::PrimeIndex => look_up_index(a.try_into().ok()?)? as i64,
            Op::Sorted if is_flat => changed(&|entries| entries.sort_unstable()),
            Op::Reversed => changed(&|entries| entries.reverse()),
            Op::Unique if is_flat && arena.span(a).len() <= SHORT => {
                let all = arena.span(a);
                arena.build(|words, start| {
                    for at in all {
                        let entry = words[at];
                        words.extend((!words[start..].contains(&entry)).then_some(entry));
                    }
                })
            }
            Op::Multiply => {
                let (all, times) = if types[0].depth > 0 { (a, b) } else { (b, a) };
                let (all, times) = (arena.span(all), usize::try_from(times).ok()?);
                (times.checked_mul(all.len().max(1))? < LONGEST as usize).then_some(())?;
                arena.build(|words, _| {
                    (0..times).for_each(|_| words.extend_from_within(all.clone()))
                })
            }
            Op::Combinations => arena.combinations(a, b.try_into().ok()?)?,
            Op::Equal if is_flat => (arena.entries(a) == arena.entries(b)).into(),
            Op::In if is_flat => arena.entries(b).contains(&a).into(),
            Op::Below if b.checked_sub(a)? < LONGEST => arena.list(a..b),
            Op::Digits if a >= 0 && b >= 2 => arena.build(|words, start| {
                let quotients =
                    std::iter::successors(Some(a), |&rest| (rest >= b).then(|| rest / b));
                words.extend(quotients.map(|rest| rest % b));
                words[start..].reverse();
            }),
            Op::Add => {
                let halves = [arena.span(a), arena.span(b)];
                arena.build(|words, _| {
                    halves.into_iter().for_each(|half| words.extend_from_within(half))
                })
            }
            Op::Slice | Op::Tail => {
                let all = arena.span(a);
                let length = all.len() as i64;
                let place = |index: i64| if index < 0 { index + length } else { index };
                let clamp = |index| all.start + place(index).clamp(0, length) as usize;
                let (first, end) = (clamp(b), if op == Op::Tail { all.end } else { clamp(c) });
                arena.build(|words, _| words.extend_from_within(first..end.max(first)))
            }
            Op::Replace | Op::RemoveAt => {
                let all = arena.span(a);
                let at = all.clone().nth(usize::try_from(b).ok()?)?;
                arena.build(|words, _| {
                    words.extend_from_within(all.start..at);
                    words.extend((op == Op::Replace).then_some(c));
                    words.extend_from_within(at + 1..all.end);
                })
            }
            _ => return None,
        })
    }
}

pub extern "C" fn operate(context: &mut Context, site: i64, a: i64, b: i64, c: i64) -> i64 {
    let ((op, types), budget) = (&context.sites.operations[site as usize], context.budget);
    if context.arena.is_full() {
        return FAILED;
    }
    let lists = types.iter().zip([a, b, c]).filter(|(ty, _)| ty.depth > 0);
    let (read, top) =
        (lists.map(|(_, list)| context.arena.span(list).len()).sum::<usize>(), context.arena.top);
    if let Some(result) = context.in_64_bits(*op, types, [a, b, c]) {
        context.fuel -= (read + context.arena.top - top) as i64;
        let is_stopped = context.fuel < 0 && refuel(context, 0, 0, 0, 0) == FAILED;
        return if is_stopped { FAILED } else { result };
    }
    let args = types.iter().zip([a, b, c]).map(|(&ty, word)| context.arena.load(word, ty, budget));
    let value = args.collect::<Result<Vec<_>>>().and_then(|args| op.apply(&args, budget));
    let result = value.map(|value| context.arena.store(&value).unwrap_or(FAILED));
    context.unless_failed(result)
}

/// Euclid's algorithm, with its last few steps looked up.
pub extern "C" fn gcd(_: &mut Context, a: i64, b: i64, _: i64, _: i64) -> i64 {
    static SMALL: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| {
        let mut rows = vec![std::array::from_fn(|b| b as u8); 256];
        for (a, b) in (1..256).flat_map(|a| (0..256).map(move |b| (a, b))) {
            rows[a][b] = if b < a { rows[b][a] } else { rows[a][b - a] };
        }
        rows
    });
    let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
    let (mut a, mut b) = (a.max(b), a.min(b));
    while b >= 256 {
        (a, b) = (b, a % b);
    }
    if b == 0 { a as i64 } else { SMALL[b as usize][(a % b) as usize].into() }
}

/// The least divisor above `divisor` that may give `number` another quotient.
pub extern "C" fn next_divisor(_: &mut Context, number: i64, divisor: i64, _: i64, _: i64) -> i64 {
    match (number, divisor) {
        (0.., 1..) => number.checked_div(number / divisor).unwrap_or(i64::MAX).saturating_add(1),
        _ => divisor + 1,
    }
}

pub extern "C" fn refuel(context: &mut Context, _: i64, _: i64, _: i64, _: i64) -> i64 {
    let spent = FUEL - std::mem::replace(&mut context.fuel, FUEL);
    let result = context.budget.spend(4 * spent as usize).map(|()| 0);
    context.is_spent = result.is_err().into();
    context.or_stop(result)
}

pub extern "C" fn push_item(context: &mut Context, item: i64, _: i64, _: i64, _: i64) -> i64 {
    context.arena.items.push(item);
    if context.arena.is_full() { FAILED } else { 0 }
}

pub extern "C" fn collect_items(context: &mut Context, count: i64, _: i64, _: i64, _: i64) -> i64 {
    if context.arena.is_full() { FAILED } else { context.arena.collect(count as usize) }
}

/// Reports a part of a move, with its arguments in `args`. Outside a partizan game, only whether
/// `copies` is 0 or odd counts.
pub extern "C" fn part(context: &mut Context, game: i64, copies: i64, _: i64, _: i64) -> i64 {
    if copies == 0 {
        return 0;
    }
    let words = &mut context.collector.words;
    let (start, mut result) = (words.len(), Ok(0));
    words.push(game as u64);
    let form = &context.program.games[game as usize].form;
    for (&arg, (_, holds)) in context.args.iter().zip(&form.args) {
        if *holds == ArgType::List {
            let entries = context.arena.entries(arg);
            result = result.and(context.budget.spend(entries.len()).map(|()| 0));
            words.push(entries.len() as u64);
            words.extend(entries.iter().map(|&entry| entry as u64));
        } else {
            words.push(arg as u64);
        }
    }
    context.is_illegal |= words[start..].iter().any(|&word| (word as i64) < 0);
    context.collector.end_part((copies as u64).into());
    context.or_stop(result)
}

pub extern "C" fn end_move(context: &mut Context, rule: i64, _: i64, _: i64, _: i64) -> i64 {
    if std::mem::take(&mut context.is_illegal) {
        context.collector.skip(rule as usize, 1);
        return 0;
    }
    let flow = context.collector.end_move(rule as usize, context.budget);
    if let Ok(ControlFlow::Continue(())) = flow {
        return 0;
    }
    context.stop = flow.map(|_| Listed::Done { wins: false });
    FAILED
}

pub extern "C" fn end_rewarded(
    context: &mut Context,
    rule: i64,
    gain: i64,
    again: i64,
    _: i64,
) -> i64 {
    if std::mem::take(&mut context.is_illegal) {
        context.collector.skip(rule as usize, 1);
        return 0;
    }
    let reward = Reward { gain: gain.into(), again: again != 0 };
    let result = context.collector.end_rewarded(rule as usize, reward, context.budget);
    context.or_stop(result.map(|()| 0))
}

/// Marks `count` moves at once, of which the first two are in `args`. Returns 0 if it cannot.
pub extern "C" fn run(context: &mut Context, site: i64, count: i64, _: i64, _: i64) -> i64 {
    let Context { sites, args, key, collector, budget, .. } = context;
    match context.runs.mark(&sites.runs[site as usize], args, count, key, collector, budget) {
        Ok(Marked::All) if collector.cutoff().is_some() => {
            context.stop = Ok(Listed::Done { wins: false });
            FAILED
        }
        Ok(Marked::All) => 1,
        Ok(Marked::None) => 0,
        moved => {
            context.stop = moved.map(|_| Listed::Again);
            FAILED
        }
    }
}
