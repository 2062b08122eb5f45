//! The move of a player who is going to lose.

use grundy_core::{Component, Convention, Digraph, Int, Labelling, Nat, Result};
use itertools::Itertools;

use crate::evaluate::Oracle;
use crate::evaluate::turns::{GameGraph, canonical};
use crate::{Context, Summand, Turn};

/// The work that finding the lengths of play may take.
const WORK: u64 = 300_000_000;

/// The move after which the quickest win takes longest. Where the game is partizan or too large to
/// lay out, the move that leaves the largest numbers.
pub fn hold_out(
    oracle: &mut dyn Oracle,
    sum: &[Summand],
    turns: Vec<Turn>,
    cx: Context,
) -> Result<Option<Turn>> {
    let size = |part: &Component| part.numbers().sum::<Nat>() * part.copies();
    let gain = |turn: &Turn| {
        let change = &turn.changes[0];
        Int::from(change.parts.iter().flatten().map(size).sum::<Nat>()) - size(&sum[change.index].1)
    };
    let options = turns.iter().map(|turn| turn.apply(sum));
    let is_impartial = !oracle.rules().has_partizan();
    let scores = match is_impartial
        .then(|| cx.attempt(WORK, |cx| lengths(oracle, options, cx)))
        .transpose()?
    {
        Some(Ok(lengths)) => lengths.into_iter().map(Int::from).collect_vec(),
        _ => turns.iter().map(gain).collect(),
    };
    Ok(turns.into_iter().zip(scores).rev().max_by(|a, b| a.1.cmp(&b.1)).map(|(turn, _)| turn))
}

/// How long each sum lasts if the winner hurries and the loser delays.
fn lengths(
    oracle: &mut dyn Oracle,
    sums: impl Iterator<Item = Vec<Summand>> + Clone,
    cx: Context,
) -> Result<Vec<u64>> {
    let reached = GameGraph::new(oracle, sums.clone(), usize::MAX, cx)?;
    // Where the last move loses, whoever is left without one gets one more, which wins.
    let (graph, is_reversed) = (&reached.arcs, cx.play != Convention::Normal);
    let end = graph.nodes().end;
    let arcs = graph.nodes().flat_map(|node| {
        let extra = (is_reversed && graph.successors(node).is_empty()).then_some(end);
        graph.successors(node).iter().copied().chain(extra).map(move |to| [node, to])
    });
    let graph = Digraph::new(end as usize + 1, arcs, cx.budget)?;
    let labelling = Labelling::new(&graph, cx.budget)?;
    let length = |sum: Vec<Summand>| {
        let sum = canonical(oracle.rules(), &sum, cx.budget)?;
        let node = reached.sums.get_index_of(&sum).unwrap_or_default();
        Ok(labelling.outcome(&graph, node as u32).1.unwrap_or(u64::MAX))
    };
    sums.map(length).collect()
}
