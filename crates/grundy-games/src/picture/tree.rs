//! The value of a picture and its winning cuts, from one depth-first tree.
//!
//! An edge of the tree that no back edge spans is a bridge, and adds 1 to what it carries. Every
//! other edge lies on a cycle, fuses into a loop, and is worth 1 by itself.
//!
//! Cutting such an edge makes bridges of the edges that are on exactly the same cycles. These form
//! a [ring](super::ring): tree edges with the same spanning edges, and that edge too if it is alone.

use std::cmp::Reverse;

use grundy_core::{Budget, Digraph, Result};
use itertools::Itertools;

use super::ring::changes;

const NONE: u32 = u32::MAX;

/// A multigraph whose ground is one node.
pub struct RootedGraph {
    pub ground: u32,
    pub ends: Vec<[u32; 2]>,
    /// From each node to the numbers of its edges.
    pub incident: Digraph,
}

/// A node, with the edge to its parent. Nodes are numbered in the order of their discovery.
#[derive(Clone, Copy)]
pub struct TreeNode {
    pub parent: usize,
    pub edge: u32,
    /// How many back edges span that edge.
    pub spans: i32,
    /// The value of the subtree, with the back edges that start in it as loops.
    pub value: u32,
}

pub struct Tree {
    pub nodes: Vec<TreeNode>,
    /// The number of each of the picture's nodes, if it stands.
    numbers: Vec<u32>,
    /// The other edges, each with its end further from the ground and its nearer one.
    pub back: Vec<(u32, [usize; 2])>,
}

impl Tree {
    pub fn new(picture: &RootedGraph, cuts: &[u32], budget: &Budget) -> Result<Self> {
        let RootedGraph { ground, ends, incident } = picture;
        budget.reserve(60 * incident.nodes().len() + 25 * ends.len())?;
        let (mut numbers, mut is_used) =
            (vec![NONE; incident.nodes().len()], vec![false; ends.len()]);
        cuts.iter().for_each(|&cut| is_used[cut as usize] = true);
        numbers[*ground as usize] = 0;
        let (mut nodes, mut back) =
            (vec![TreeNode { parent: 0, edge: NONE, spans: 0, value: 0 }], vec![]);
        let mut path = vec![(*ground, incident.successors(*ground).iter())];
        while let Some((node, edges)) = path.last_mut() {
            budget.spend(16)?;
            let here = numbers[*node as usize] as usize;
            let Some(&edge) = edges.find(|&&edge| !is_used[edge as usize]) else {
                path.pop();
                continue;
            };
            is_used[edge as usize] = true;
            let other = ends[edge as usize][0] ^ ends[edge as usize][1] ^ *node;
            if numbers[other as usize] == NONE {
                numbers[other as usize] = nodes.len() as u32;
                nodes.push(TreeNode { parent: here, edge, spans: 0, value: 0 });
                path.push((other, incident.successors(other).iter()));
            } else {
                let there = numbers[other as usize] as usize;
                nodes[here].value ^= 1;
                nodes[here].spans += 1;
                nodes[there].spans -= 1;
                back.push((edge, [here, there]));
            }
        }
        for index in (1..nodes.len()).rev() {
            let TreeNode { parent, spans, value, .. } = nodes[index];
            nodes[parent].spans += spans;
            nodes[parent].value ^= if spans == 0 { value + 1 } else { value ^ 1 };
        }
        Ok(Self { nodes, numbers, back })
    }

    pub fn value(&self) -> u32 {
        self.nodes[0].value
    }

    /// Whether a node of the picture is joined to the ground.
    pub fn has(&self, node: u32) -> bool {
        self.numbers[node as usize] != NONE
    }

    /// The edges that are joined to the ground.
    pub fn standing(&self) -> impl Iterator<Item = u32> {
        self.nodes[1..].iter().map(|node| node.edge).chain(self.back.iter().map(|&(edge, _)| edge))
    }

    /// The edges whose cut leaves a picture of this value.
    pub fn cuts_to(&self, value: u32, budget: &Budget) -> Result<Vec<u32>> {
        let nodes = &self.nodes;
        budget.reserve(60 * nodes.len() + 10 * self.back.len())?;
        // What must be xored into the value of each node's fused part, if anything can do.
        let (mut wanted, mut cuts) = (vec![Some(value ^ self.value())], Vec::new());
        for &TreeNode { parent, edge, spans, value } in &nodes[1..] {
            let branch = wanted[parent].map(|change| change ^ (value + 1));
            cuts.extend((spans == 0 && branch == Some(0)).then_some(edge));
            let above = branch.and_then(|branch| Some(branch.checked_sub(1)? ^ value));
            wanted.push(if spans == 0 { above } else { wanted[parent] });
        }

        let (highest, mut is_alone) = (self.highest(), vec![true; self.back.len()]);
        let (next, mut is_met) = (self.next_in_ring(&highest), vec![false; nodes.len()]);
        for first in (1..nodes.len()).filter(|&index| nodes[index].spans > 0) {
            if is_met[first] {
                continue;
            }
            let ring = std::iter::successors(Some(first), |&index| next[index]).collect_vec();
            ring.iter().for_each(|&index| is_met[index] = true);
            let mut edges = ring.iter().map(|&index| nodes[index].edge).collect_vec();
            let mut above = ring.iter().map(|&index| nodes[index].value).collect_vec();
            if nodes[first].spans == 1 {
                is_alone[highest[first]] = false;
                edges.push(self.back[highest[first]].0);
                above.push(0);
            }
            let beads = above.iter().tuple_windows().map(|(a, b)| a ^ b ^ 1).collect_vec();
            let changes = edges.into_iter().zip(changes(&beads, budget)?);
            cuts.extend(changes.filter(|&(_, c)| Some(c) == wanted[first]).map(|(edge, _)| edge));
        }
        let loops = self.back.iter().zip(is_alone).filter(|&(_, is_alone)| is_alone);
        let winning = loops.filter(|((_, [end, _]), _)| wanted[*end] == Some(1));
        cuts.extend(winning.map(|(back, _)| back.0));
        Ok(cuts)
    }

    /// For each node's edge, the back edge that spans it and lands furthest from the ground.
    fn highest(&self) -> Vec<usize> {
        let mut highest = vec![0; self.nodes.len()];
        // Towards the nearest node below whose edge has none yet.
        let mut below = (0..self.nodes.len()).collect_vec();
        let by_landing =
            self.back.iter().enumerate().sorted_unstable_by_key(|(_, (_, ends))| Reverse(ends[1]));
        for (index, &(_, [mut node, landing])) in by_landing {
            while node > landing {
                if below[node] == node {
                    (highest[node], below[node]) = (index, self.nodes[node].parent);
                }
                below[node] = below[below[node]];
                node = below[node];
            }
        }
        highest
    }

    /// For each node's edge, the next tree edge of its ring, away from the ground.
    ///
    /// Two edges on one path have the same spanning edges if they have as many, and all those of
    /// the upper one land below the lower.
    fn next_in_ring(&self, highest: &[usize]) -> Vec<Option<usize>> {
        let mut next = vec![None; self.nodes.len()];
        // By the number of spanning edges: the last node on the path that has so many, or 0.
        let (mut latest, mut path) = (vec![0; self.back.len() + 1], Vec::<(usize, usize)>::new());
        for (index, &TreeNode { parent, spans, .. }) in self.nodes.iter().enumerate().skip(1) {
            while let Some((node, before)) = path.pop_if(|&mut (node, _)| node > parent) {
                latest[self.nodes[node].spans as usize] = before;
            }
            let before = std::mem::replace(&mut latest[spans as usize], index);
            path.push((index, before));
            if spans > 0 && self.back[highest[index]].1[1] < before {
                next[before] = Some(index);
            }
        }
        next
    }
}
