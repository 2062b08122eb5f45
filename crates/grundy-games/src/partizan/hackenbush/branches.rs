//! Closed forms, from the leaves of a depth-first tree down to the ground.

use std::mem::take;

use grundy_core::{Budget, Result, Side};
use grundy_input::Colour;
use grundy_partizan::{Dyadic, Value};

use crate::partizan::colon::{Colon, Load, may_cut, number_on_edge};
use crate::picture::{Tree, TreeNode};

/// The value of the branches at the ground whose cycles are all within green parts, and the edges of
/// the other branches. A loop is as good as a leaf.
pub fn value(tree: &Tree, colours: &[Colour], budget: &Budget) -> Result<(Value, Vec<usize>)> {
    let (nodes, mut colon) = (&tree.nodes, Colon::new(budget));
    budget.reserve(64 * nodes.len())?;
    // Whether each node's edge, with all that it leads to, is green; and whether it needs a search.
    let (mut is_green, mut is_open) = (vec![true; nodes.len()], vec![false; nodes.len()]);
    let mut loads = vec![Load::default(); nodes.len()];
    for &(edge, [here, there]) in &tree.back {
        is_green[here] &= colours[edge as usize] == Colour::Green;
        if here == there {
            let leaf = colon.on_edge(colours[edge as usize], &Load::default())?;
            colon.add(&mut loads[here], leaf)?;
        }
    }
    for (index, &TreeNode { parent, edge, spans, .. }) in nodes.iter().enumerate().skip(1).rev() {
        is_green[index] &= colours[edge as usize] == Colour::Green;
        is_open[index] |= spans > 0 && !is_green[index];
        is_green[parent] &= is_green[index];
        is_open[parent] |= is_open[index] && parent > 0;
    }
    for (index, node) in nodes.iter().enumerate().skip(1) {
        is_open[index] |= is_open[node.parent];
    }
    for (index, &TreeNode { parent, edge, spans, value }) in nodes.iter().enumerate().skip(1).rev()
    {
        let branch = match take(&mut loads[index]) {
            _ if is_open[index] || is_green[parent] && parent > 0 => continue,
            _ if is_green[index] => colon.nimber(if spans == 0 { value + 1 } else { value ^ 1 })?,
            load => colon.on_edge(colours[edge as usize], &load)?,
        };
        colon.add(&mut loads[parent], branch)?;
    }
    let back = tree.back.iter().map(|&(edge, [here, _])| (here, edge));
    let edges = nodes.iter().map(|node| node.edge).enumerate().chain(back);
    let open = edges.filter(|&(node, _)| is_open[node]).map(|(_, edge)| edge as usize);
    Ok((colon.value(&loads[0])?, open.collect()))
}

/// A player's best cut, if the picture is a blue-red forest.
///
/// The best cut in a load costs some 1/2^k, of which the load is a multiple. The edge below is linear
/// between integers, so it only halves that cost some more, and k is all that has to be kept.
pub fn best_cut(
    tree: &Tree,
    colours: &[Colour],
    side: Side,
    budget: &Budget,
) -> Result<Option<u32>> {
    let has_cycle = tree.back.iter().any(|(_, [here, there])| here != there);
    if has_cycle || tree.standing().any(|edge| colours[edge as usize] == Colour::Green) {
        return Ok(None);
    }
    budget.reserve(64 * tree.nodes.len())?;
    // Each node's load as the player sees it, and its best cut with that k.
    let mut loads = vec![(Dyadic::default(), None); tree.nodes.len()];
    let loops = tree.back.iter().map(|&(edge, [node, _])| (None, edge, node));
    let nodes = tree.nodes.iter().enumerate().skip(1).rev();
    for (top, edge, foot) in loops.chain(nodes.map(|(top, it)| (Some(top), it.edge, it.parent))) {
        let (load, best) = top.map(|top| take(&mut loads[top])).unwrap_or_default();
        let is_own = may_cut(side, colours[edge as usize]);
        let (branch, halvings) = number_on_edge(is_own, &load);
        let higher = best.map(|(k, edge)| (k + halvings, edge));
        let best = higher.or(is_own.then_some((branch.exponent(), edge)));
        loads[foot] = (&loads[foot].0 + &branch, loads[foot].1.max(best));
        budget.spend(64 + loads[foot].0.exponent() / 8)?;
    }
    Ok(loads[0].1.map(|(_, edge)| edge))
}
