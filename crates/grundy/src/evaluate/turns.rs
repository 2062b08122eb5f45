//! All legal moves, and the graph of the sums that they lead to.

use std::ops::RangeBounds;
use std::slice::from_ref;

use grundy_core::{Budget, Convention, Digraph, Error, Flow, Halt, Move, Moves, Nat, Need, Result};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::oracle::Oracle;
use super::rulesets::{Piece, Rulesets, expand, summands};
use super::sum::Sum;
use crate::rules::Summand;
use crate::{Context, Turn};

/// Which moves are wanted.
#[derive(Clone, Copy)]
pub(crate) enum Which<'a> {
    All,
    ToValue(&'a Nat),
    /// Those that leave these parts, and perhaps others.
    Leaving(&'a [Summand]),
}

/// Passes on legal moves in some of a sum's summands, up to `most` of each piece. Says whether that
/// was all of them.
pub fn each_turn(
    rules: &Rulesets,
    summands: &[Summand],
    among: impl RangeBounds<usize>,
    (most, which): (usize, Which),
    cx: Context,
    mut receive: impl FnMut(Turn) -> Flow,
) -> Result<bool> {
    let pieces = &rules.pieces(summands, cx.budget)?;
    let (endings, sum, mut is_all) = (rules.endings(pieces, cx)?, Sum { summands, pieces }, true);
    let chosen = pieces.iter().enumerate().filter(|(_, piece)| among.contains(&piece.summand));
    for (index, Piece { game, component, .. }) in chosen {
        let (ruleset, mut count) = (&rules[*game].ruleset, 0);
        let mut flow =
            if endings.contains(&index) { receive(sum.ending(rules, index)) } else { Ok(()) };
        let list = |moves: &mut Moves| match which {
            Which::All => ruleset.moves_of(cx.mover, component, moves),
            Which::ToValue(value) => ruleset.moves_to(component, from_ref(value), moves),
            Which::Leaving(parts) => moves.filter(
                |moves| ruleset.moves_of(cx.mover, component, moves),
                |to| Ok(parts.iter().all(|(_, part)| to.contains(part))),
            ),
        };
        let mut pass = |made: Move| {
            count += 1;
            if flow.is_err() || count > most {
                is_all = false;
                return Err(Halt::Enough);
            }
            flow = receive(sum.single(rules, index, made));
            Ok(())
        };
        match ruleset.as_scoring().map(|it| it.moves(cx.mover, component, cx.budget, &mut pass)) {
            Some(Err(Halt::Failed(error))) => return Err(error),
            Some(_) => {}
            None => {
                drop(Moves::run(cx.budget, Need::Some, list, |with, to| pass(Move::new(with, to)))?)
            }
        }
        match flow {
            Ok(()) => {}
            Err(Halt::Enough) => return Ok(false),
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
    Ok(is_all)
}

/// The first legal moves, and whether there are more. Each piece gets its share.
pub fn first_turns(
    rules: &Rulesets,
    sum: &[Summand],
    among: impl RangeBounds<usize> + Clone,
    most: usize,
    cx: Context,
) -> Result<(Vec<Turn>, bool)> {
    let list = |each| {
        let mut turns = Vec::new();
        let is_all = each_turn(rules, sum, among.clone(), (each, Which::All), cx, |turn| {
            turns.push(turn);
            if turns.len() > most { Err(Halt::Enough) } else { Ok(()) }
        })?;
        turns.truncate(most);
        Ok((turns, !is_all))
    };
    match list(most)? {
        (_, true) => list(most.div_ceil(sum.len())),
        all => Ok(all),
    }
}

pub fn has_no_move(rules: &Rulesets, sum: &[Summand], cx: Context) -> Result<bool> {
    Ok(first_turns(rules, sum, .., 1, cx)?.0.is_empty())
}

/// A sum with each copy of each piece as a summand.
pub fn flatten(rules: &Rulesets, sum: &[Summand], budget: &Budget) -> Result<Vec<Summand>> {
    let mut all = Vec::new();
    for piece in rules.pieces(sum, budget)? {
        expand(&mut all, (piece.game, piece.component), &piece.copies, budget)?;
    }
    Ok(all)
}

/// A sum flattened, in order, and without finished parts where those could pile up.
pub fn canonical(all: &Rulesets, sum: &[Summand], budget: &Budget) -> Result<Vec<Summand>> {
    let mut kept = Vec::new();
    for (game, part) in flatten(all, sum, budget)? {
        let rules = &all[game];
        if rules.nature.never_splits
            || !rules.is_impartial()
            || rules.ruleset.wins_at_once(&part, budget)?
            || Moves::first(budget, |moves| rules.ruleset.moves(&part, moves))?.is_some()
        {
            kept.push((game, part));
        }
    }
    kept.sort_unstable();
    Ok(kept)
}

/// Whether Anti-SG play has stopped at this sum.
pub fn is_stopped(oracle: &mut dyn Oracle, sum: &[Summand], cx: Context) -> Result<bool> {
    if cx.play != Convention::AntiSg {
        return Ok(false);
    }
    let pieces = oracle.rules().pieces(sum, cx.budget)?;
    let values = oracle.tally(&pieces, cx.under(Convention::Normal))?.1;
    Ok(values.iter().all(|piece| piece.value.is_zero()))
}

/// The sums that play reaches, with the roots first, and the moves between them.
#[derive(Default)]
pub(crate) struct GameGraph {
    pub sums: IndexSet<Vec<Summand>, FxBuildHasher>,
    pub arcs: Digraph,
}

impl GameGraph {
    /// Lays out all that some sums reach by moves in one piece, unless that is over `most` sums.
    pub fn new(
        oracle: &mut dyn Oracle,
        roots: impl Iterator<Item = Vec<Summand>>,
        most: usize,
        cx: Context,
    ) -> Result<Self> {
        let Self { mut sums, mut arcs } = Self::default();
        let node = |rules: &Rulesets, sums: &mut IndexSet<_, _>, sum: &[Summand]| {
            cx.budget.spend(256 * (1 + sum.len()))?;
            let index = sums.insert_full(canonical(rules, sum, cx.budget)?).0;
            let too_many = || format!("play reaches over {most} positions, which is too many");
            if index < most { Ok(index as u32) } else { Err(Error::input(too_many())) }
        };
        for root in roots {
            node(oracle.rules(), &mut sums, &root)?;
        }
        while let Some(sum) = sums.get_index(arcs.nodes().len()).cloned() {
            let live = if is_stopped(oracle, &sum, cx)? { &[] } else { &sum[..] };
            let (rules, mut options) = (oracle.rules(), Vec::new());
            if !rules.endings(&rules.pieces(&sum, cx.budget)?, cx)?.is_empty() {
                options.push(node(rules, &mut sums, &[])?);
            }
            for (index, (game, from)) in live.iter().enumerate().dedup_by(|a, b| a.1 == b.1) {
                let list = |moves: &mut Moves| rules[*game].ruleset.moves(from, moves);
                Moves::run(cx.budget, Need::Some, list, |_, to| {
                    let after = [&sum[..index], &summands(*game, to), &sum[index + 1..]].concat();
                    options.push(node(rules, &mut sums, &after)?);
                    Ok(())
                })?;
            }
            arcs.push(&options.into_iter().unique().collect_vec(), cx.budget)?;
        }
        Ok(Self { sums, arcs })
    }
}
