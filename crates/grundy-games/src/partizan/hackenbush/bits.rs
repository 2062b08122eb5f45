//! Hackenbush on bits. A position is edges that hang together above the ground.

use grundy_core::{Result, Side};
use grundy_input::Colour;
use grundy_partizan::{Bounds, Game, Options, Part};
use itertools::Itertools;

use crate::boards::set::Set;
use crate::partizan::colon::may_cut;
use crate::partizan::regions::{around, by_most_moves, regions};
use crate::partizan::solvers::{Layers, OnSets};
use crate::picture::RootedGraph;

pub struct Edges<const N: usize> {
    /// For each edge, those that it meets above the ground.
    neighbours: Vec<Set<N>>,
    grounded: Set<N>,
    /// Those that Left may cut, and Right.
    own: [Set<N>; 2],
}

impl<const N: usize> Edges<N> {
    pub fn new(graph: &RootedGraph, colours: &[Colour]) -> Self {
        let at = |node| graph.incident.successors(node).iter().map(|&edge| edge as usize);
        let near = |ends: &[u32; 2]| {
            ends.iter().copied().filter(|&end| end != graph.ground).flat_map(at).collect()
        };
        let own =
            Side::BOTH.map(|side| colours.iter().positions(|&it| may_cut(side, it)).collect());
        Self {
            neighbours: graph.ends.iter().map(near).collect(),
            grounded: at(graph.ground).collect(),
            own,
        }
    }

    fn split(&self, edges: Set<N>) -> impl Iterator<Item = Part<Set<N>>> {
        let all = regions(edges, |edges| around(edges, &self.neighbours));
        all.filter(|branch| branch.meets(self.grounded)).map(Part::Plus)
    }
}

impl<const N: usize> Game for Edges<N> {
    type Position = Set<N>;

    fn options(&self, &edges: &Set<N>, side: Side, options: &mut Options<Set<N>>) -> Result<()> {
        (edges & self.own[side as usize]).members().try_for_each(|edge| {
            options.budget().spend(N * edges.len() as usize)?;
            options.push(self.split(edges - Set::single(edge)))
        })
    }

    fn is_small(&self, edges: &Set<N>) -> bool {
        edges.len() <= 10
    }

    fn bounds(&self, &edges: &Set<N>) -> Bounds {
        by_most_moves(self.own.map(|own| (own & edges).len()))
    }
}

impl<const N: usize> OnSets for Edges<N> {
    fn parts(&self, layers: &Layers) -> Vec<Part<Set<N>>> {
        let [edges] = layers.sets();
        self.split(edges).collect()
    }
}
