//! The score of a position by search, with no recursion.
//!
//! Plain minimax meets each position once, and so is best where play runs together, as in a table.
//! Alpha-beta meets far fewer where it does not, but may meet one again and again. Which of the two a
//! game favours is not known, so they take turns of doubling length, and share what they find.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Basis, Budget, Error, Int, Result, Reward, Window};

/// How many positions are listed in the first turn. A game that is no larger is searched whole, and
/// so any cycle in it is met.
const FIRST_TURN: u64 = 1 << 12;

/// A game for points, whose positions say who is to move if that matters.
pub trait PointGame {
    /// All that the rest of play depends on.
    type Position: Clone + Eq + Hash;

    /// Adds the options of a position.
    fn options(
        &mut self,
        from: &Self::Position,
        options: &mut Vec<(Reward, Self::Position)>,
        budget: &Budget,
    ) -> Result<()>;

    /// What the mover gains at a position with no option.
    fn ending(&mut self, at: &Self::Position, budget: &Budget) -> Result<Int>;

    /// About how many bytes a position holds beside its own.
    fn weight(&self, position: &Self::Position) -> usize;

    /// A position as a message shows it.
    fn show(&self, position: &Self::Position) -> String;
}

/// What the searches of one game have found.
pub struct Minimax<P> {
    known: FxHashMap<P, Bounds>,
    bytes: usize,
    /// Whether alpha-beta was the last to finish, and so goes first.
    prunes: bool,
    /// Whether the table has had to be emptied, which plain minimax cannot bear.
    is_crowded: bool,
    /// How many positions have been listed.
    pub listed: u64,
}

#[derive(Default)]
struct Bounds {
    least: Option<Int>,
    most: Option<Int>,
    /// Whether it is on the path from the root.
    is_open: bool,
}

struct Frame<P> {
    position: P,
    /// How it was come to, and where its options start.
    reward: Reward,
    start: usize,
    /// The low end rises with the `best` score so far, and `floor` is where it began.
    window: Window,
    floor: Option<Int>,
    best: Option<Int>,
}

impl<P> Default for Minimax<P> {
    fn default() -> Self {
        Self { known: FxHashMap::default(), bytes: 0, prunes: false, is_crowded: false, listed: 0 }
    }
}

impl Bounds {
    /// The score, or a bound on it that is outside the window.
    #[inline]
    fn settle(&self, Window { low, high }: &Window) -> Option<&Int> {
        match (&self.least, &self.most) {
            (Some(least), most) if most.as_ref() == Some(least) => Some(least),
            (Some(least), _) if high.as_ref().is_some_and(|high| least >= high) => Some(least),
            (_, Some(most)) if low.as_ref().is_some_and(|low| most <= low) => Some(most),
            _ => None,
        }
    }
}

impl<P: Clone + Eq + Hash> Minimax<P> {
    /// The mover's lead.
    pub fn score<G: PointGame<Position = P>>(
        &mut self,
        game: &mut G,
        (root, window): (&P, &Window),
        budget: &Budget,
    ) -> Result<Int> {
        let mut round = 0;
        loop {
            match self.round(game, (root, window), round, budget)? {
                Some(score) => return Ok(score),
                None => round += 1,
            }
        }
    }

    /// The mover's lead, if the turns of this round are long enough to find it.
    pub fn round<G: PointGame<Position = P>>(
        &mut self,
        game: &mut G,
        (root, window): (&P, &Window),
        round: u32,
        budget: &Budget,
    ) -> Result<Option<Int>> {
        for prunes in [self.prunes, !self.prunes] {
            let prunes = prunes || self.is_crowded;
            let (mut path, start) = (Vec::new(), self.listed);
            let end = start + (FIRST_TURN << round.min(40) >> u32::from(prunes != self.prunes));
            let found = self.search(game, (root, prunes.then_some(window)), end, &mut path, budget);
            for frame in path {
                self.known.entry(frame.position).and_modify(|it| it.is_open = false);
            }
            if let Some(score) = found? {
                self.prunes = if self.listed > start { prunes } else { self.prunes };
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// The search that found the last score.
    pub fn basis(&self) -> Basis {
        Basis::computed(if self.prunes { "alpha-beta search" } else { "minimax" })
    }

    /// Whether the positions have been too many for the memory.
    pub fn is_crowded(&self) -> bool {
        self.is_crowded
    }

    /// Searches until `end` positions have been listed. With no window, nothing is pruned.
    fn search<G: PointGame<Position = P>>(
        &mut self,
        game: &mut G,
        (root, window): (&P, Option<&Window>),
        end: u64,
        path: &mut Vec<Frame<P>>,
        budget: &Budget,
    ) -> Result<Option<Int>> {
        let (prunes, mut options) = (window.is_some(), Vec::new());
        let mut due = (Reward::default(), root.clone(), window.cloned().unwrap_or_default());
        loop {
            let (reward, position, window) = due;
            budget.spend(48)?;
            let known = self.known.get(&position);
            let mut done = match known.and_then(|it| it.settle(&window)) {
                Some(score) => Some((reward, score.clone())),
                None if known.is_some_and(|it| it.is_open) => {
                    return Err(cycle(game, path, &position));
                }
                None if self.listed == end => return Ok(None),
                None => {
                    let (start, floor) = (options.len(), window.low.clone());
                    budget.grow(path, 1)?;
                    self.open(game, &position, budget)?;
                    path.push(Frame { position, reward, start, window, floor, best: None });
                    game.options(&path[path.len() - 1].position, &mut options, budget)?;
                    if prunes {
                        options[start..]
                            .sort_by(|(a, _), (b, _)| (&a.gain, a.again).cmp(&(&b.gain, b.again)));
                    }
                    None
                }
            };
            due = loop {
                let Some(frame) = path.last_mut() else { return Ok(done.map(|it| it.1)) };
                if let Some((reward, score)) = done {
                    frame.best = frame.best.take().max(Some(reward.lead(&score)));
                    if prunes && frame.best > frame.window.low {
                        frame.window.low.clone_from(&frame.best);
                    }
                }
                let is_cut = frame.window.high.is_some() && frame.best >= frame.window.high;
                if !is_cut
                    && options.len() > frame.start
                    && let Some((reward, next)) = options.pop()
                {
                    let window = frame.window.after(&reward);
                    break (reward, next, window);
                }
                options.truncate(frame.start);
                let (score, is_at_least, is_at_most) = match frame.best.take() {
                    Some(best) => (best.clone(), Some(best) > frame.floor, !is_cut),
                    None => (game.ending(&frame.position, budget)?, true, true),
                };
                if let Some(Bounds { least, most, is_open }) = self.known.get_mut(&frame.position) {
                    *is_open = false;
                    for (bound, _) in
                        [(least, is_at_least), (most, is_at_most)].into_iter().filter(|it| it.1)
                    {
                        *bound = Some(score.clone());
                    }
                }
                done = path.pop().map(|frame| (frame.reward, score));
            };
        }
    }

    fn open<G: PointGame<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        budget: &Budget,
    ) -> Result<()> {
        self.listed += 1;
        if self.listed.is_multiple_of(4096) {
            budget.report("positions", self.listed as usize, None);
            // A full table starts afresh, as all that it holds can be found again.
            if self.bytes as u64 > budget.memory() / 2 {
                self.known.retain(|_, bounds| bounds.is_open);
                (self.bytes, self.is_crowded) = (0, true);
            }
        }
        if self.known.len() == self.known.capacity() {
            budget.reserve(2 * self.known.len() * size_of::<(P, Bounds)>())?;
        }
        let bounds = self.known.entry(position.clone()).or_insert_with(|| {
            self.bytes += 3 * size_of::<(P, Bounds)>() + game.weight(position);
            Bounds::default()
        });
        bounds.is_open = true;
        Ok(())
    }
}

fn cycle<G: PointGame>(game: &G, path: &[Frame<G::Position>], again: &G::Position) -> Error {
    let cycle = &path[path.iter().position(|frame| frame.position == *again).unwrap_or(0)..];
    Error::cycle(cycle.len(), |index| game.show(&cycle[index].position))
}
