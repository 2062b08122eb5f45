//! A cycle through the ground, with a *bead* of some value between each two edges. A cut leaves two
//! stalks.
//!
//! A stalk's value is h₁(h₂(...(0))), where hᵢ(x) = (x ^ beadᵢ) + 1. Working that out afresh for
//! each length would take quadratic time. But a bit of h depends only on the same and lower bits of
//! x, so the whole composition is a binary trie, in which one more h changes a single path.

use grundy_core::{Budget, Result};

/// For each edge in turn, what its cut xors into the ring's value.
pub fn changes(beads: &[u32], budget: &Budget) -> Result<Vec<u32>> {
    let whole = beads.iter().fold(1, |value, bead| value ^ bead ^ 1);
    let (left, right) = (stalks(beads.iter(), budget)?, stalks(beads.iter().rev(), budget)?);
    Ok(left.iter().zip(right.iter().rev()).map(|(left, right)| left ^ right ^ whole).collect())
}

/// A function of the bits from some place up. Node 0 is the identity.
#[derive(Clone, Copy, Default)]
struct Node {
    flips: bool,
    /// What is done with the higher bits, after a 0 and after a 1.
    then: [u32; 2],
}

/// The values of the stalks with no bead, with the first, with the first two, and so on.
fn stalks<'a>(beads: impl Iterator<Item = &'a u32> + Clone, budget: &Budget) -> Result<Vec<u32>> {
    let most: u32 = beads.clone().map(|bead| bead + 1).sum();
    let bits = 0..u32::BITS - most.leading_zeros();
    // The composition so far is the trie, applied after an xor with `mask`.
    let (mut trie, mut mask, mut values) = (vec![Node::default(); 2], 0, vec![0]);
    for bead in beads {
        budget.spend(16 * bits.len())?;
        budget.grow(&mut trie, bits.len())?;
        let mut at = 1;
        for bit in bits.clone() {
            let Node { flips, then: [low, high] } = trie[at];
            trie[at] = Node { flips: !flips, then: [high, low] };
            let carry = (!mask >> bit & 1) as usize;
            if trie[at].then[carry] == 0 {
                trie[at].then[carry] = trie.len() as u32;
                trie.push(Node::default());
            }
            at = trie[at].then[carry] as usize;
        }
        mask ^= bead;
        let (mut value, mut node) = (mask, trie[1]);
        for bit in bits.clone() {
            value ^= u32::from(node.flips) << bit;
            node = trie[node.then[(mask >> bit & 1) as usize] as usize];
        }
        values.push(value);
    }
    Ok(values)
}
