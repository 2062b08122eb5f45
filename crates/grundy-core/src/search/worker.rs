//! One thread's search. Its stacks are reused, so a position costs no allocation.

use std::cell::Cell;
use std::hash::Hash;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::table::{Knowledge, Table, hash};
use crate::{Budget, Error, Game, Options};

/// Threads keep out of each other's way this deep. Below that, it costs more than it saves.
const SHARED_DEPTH: usize = 10;
/// After so many positions, a thread looks whether another has answered one of its questions.
const LOOK_BACK: usize = 32;
/// An option is looked up this many options later, when its slot has reached the cache.
const LAG: usize = 1;
/// How far back in a sum the twin of a part is looked for.
const TWINS: usize = 64;

/// The value of a position, or only whether it is a given one.
#[derive(Clone)]
pub(super) struct Question<P> {
    position: P,
    value: Option<u32>,
}

impl<P> Question<P> {
    pub fn new(position: P, value: Option<u32>) -> Self {
        Self { position, value: value.filter(|&value| value < Knowledge::SMALL) }
    }

    pub fn is_answered_by(&self, known: Knowledge) -> bool {
        known.exact().is_some() || self.value.is_some_and(|value| known.rules_out(value))
    }
}

/// Why a question was left open.
pub(super) enum Stop {
    /// The question takes more positions than were allowed.
    Hard,
    Full,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Frame<P> {
    question: Question<P>,
    /// The position's options, and where their parts start.
    options: Range<usize>,
    parts: usize,
    /// The value of which an option is being looked for, and the next option to try.
    goal: Option<u32>,
    next: usize,
    /// The position has options of all smaller values.
    least: u32,
    /// The position has no option of this value.
    lacks: Option<u32>,
}

struct Child {
    parts: Range<usize>,
    /// About how hard its unknown parts are.
    cost: u64,
    is_put_off: bool,
}

impl Child {
    /// Rules out its value for the position before it, if that is known.
    #[inline]
    fn look_up<P: Eq + Hash>(&self, table: &Table<P>, parts: &[P]) -> Knowledge {
        let add = |xor, part| Some(xor ^ table.get(part).exact()?);
        let value = parts[self.parts.clone()].iter().try_fold(0, add);
        value.map_or(Knowledge::default(), Knowledge::is_not)
    }

    fn weigh<G: Game>(&mut self, game: &G, table: &Table<G::Position>, parts: &[G::Position]) {
        for part in &parts[self.parts.clone()] {
            let known = table.get(part);
            // A part that has been searched before has less left to search.
            let weight = if known.is_new() { 4 } else { 3 };
            if known.exact().is_none() {
                self.cost += 1 + weight * u64::from(game.size(part).min(1 << 20)).pow(2);
            }
        }
    }
}

/// What the table says of whether an option has some value.
enum Probe<P> {
    /// The option has this value.
    Is(u32),
    Differs,
    Needs(Question<P>),
}

pub(super) struct Worker<'a, G: Game> {
    game: &'a G,
    table: &'a Table<G::Position>,
    budget: &'a Budget,
    frames: Vec<Frame<G::Position>>,
    options: Vec<Child>,
    parts: Vec<G::Position>,
}

impl<'a, G: Game> Worker<'a, G> {
    pub fn new(game: &'a G, table: &'a Table<G::Position>, budget: &'a Budget) -> Self {
        Self { game, table, budget, frames: Vec::new(), options: Vec::new(), parts: Vec::new() }
    }

    /// Puts the answer into the table, unless that takes more than `most` positions.
    pub fn run(mut self, root: &Question<G::Position>, most: usize) -> Result<(), Stop> {
        let (mut next, mut opened) = (Some(root.clone()), 0);
        while next.is_some() || !self.frames.is_empty() {
            if let Some(question) = next {
                opened += 1;
                if opened > most {
                    return Err(Stop::Hard);
                }
                self.open(question)?;
                if opened % LOOK_BACK == 0 {
                    self.look_back(opened);
                }
            }
            next = self.advance()?;
        }
        Ok(())
    }

    /// Lists the options for a question. Most are answered by one that the table already knows, and
    /// only the others get a frame.
    fn open(&mut self, question: Question<G::Position>) -> Result<(), Stop> {
        let Self { game, table, budget, frames, options, parts } = self;
        let (first, first_part) = (options.len(), parts.len());
        let (mut learned, mut seen, is_enough) = (Knowledge::default(), first, Cell::new(false));
        let mut receive = |sum: &[G::Position]| {
            budget.grow(options, 1)?;
            budget.grow(parts, sum.len())?;
            let start = parts.len();
            add_parts(*game, sum, parts);
            options.push(Child { parts: start..parts.len(), cost: 0, is_put_off: false });
            parts[start..].iter().for_each(|part| table.prefetch(part));
            if options.len() > seen + LAG {
                learned = learned.and(options[seen].look_up(table, parts));
                seen += 1;
                is_enough.set(question.is_answered_by(learned));
            }
            Ok(())
        };
        let mut listing = Options::new(budget, &mut receive).until(&is_enough);
        game.options(&question.position, &mut listing)?;
        for child in &options[seen..] {
            learned = learned.and(child.look_up(table, parts));
        }
        // The number of options bounds the value, unless some were left out or it may be infinite.
        if game.always_ends() && !is_enough.get() {
            learned = learned.and(Knowledge::is_at_most((options.len() - first) as u32));
        }
        let known = table.learn(&question.position, learned).ok_or(Stop::Full)?;
        if question.is_answered_by(known) {
            options.truncate(first);
            parts.truncate(first_part);
            return Ok(());
        }
        options[first..].iter_mut().for_each(|child| child.weigh(*game, table, parts));
        options[first..].sort_unstable_by_key(|child| child.cost);
        if frames.len() < SHARED_DEPTH {
            let hash = hash(&question.position);
            table.busy_mark(hash).store(hash, Relaxed);
        }
        budget.grow(frames, 1)?;
        let options = first..options.len();
        frames.push(Frame {
            question,
            options,
            parts: first_part,
            goal: None,
            next: 0,
            least: 0,
            lacks: None,
        });
        self.refuse_cycle()
    }

    /// A cycle deepens the stack for ever, so it is enough to look for one now and then.
    fn refuse_cycle(&self) -> Result<(), Stop> {
        let (depth, at) = (self.frames.len(), |index: usize| &self.frames[index].question.position);
        if depth < 256 || !depth.is_power_of_two() {
            return Ok(());
        }
        let cycle = |first| Error::cycle(depth - 1 - first, |i| self.game.show(at(first + i)));
        let first = (0..depth - 1).rfind(|&index| at(index) == at(depth - 1));
        first.map_or(Ok(()), |first| Err(cycle(first).into()))
    }

    fn look_back(&mut self, opened: usize) {
        let is_answered = |Frame { question, .. }: &Frame<_>| {
            question.is_answered_by(self.table.get(&question.position))
        };
        if let Some(depth) = self.frames.iter().take(SHARED_DEPTH).position(is_answered) {
            (depth + 1..self.frames.len()).for_each(|_| self.close());
        }
        if opened.is_multiple_of(LOOK_BACK << 8) {
            self.budget.report("positions", opened, None);
        }
    }

    fn close(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.options.truncate(frame.options.start);
        self.parts.truncate(frame.parts);
        if self.frames.len() < SHARED_DEPTH {
            self.table.busy_mark(hash(&frame.question.position)).store(0, Relaxed);
        }
    }

    /// Works on the top question until it is answered, or needs another to be.
    fn advance(&mut self) -> Result<Option<Question<G::Position>>, Stop> {
        let (depth, table) = (self.frames.len(), self.table);
        let Some(frame) = self.frames.last_mut() else { return Ok(None) };
        let mut known = table.get(&frame.question.position);
        while !frame.question.is_answered_by(known) {
            frame.least = frame.least.max(known.least());
            // One option of the value that is asked about would settle the question, but a value
            // far above the least is more quickly refuted by finding the true one.
            let may_settle = self.game.always_ends() && frame.lacks.is_none();
            let asked =
                frame.question.value.filter(|&value| may_settle && value <= frame.least + 2);
            let goal = asked.unwrap_or(frame.least);
            if frame.goal.replace(goal) != Some(goal) {
                frame.next = frame.options.start;
            }
            let learned = loop {
                let rest = &mut self.options[frame.next..frame.options.end];
                let Some(child) = rest.first().filter(|_| frame.lacks != Some(goal)) else {
                    frame.lacks = Some(goal);
                    break if goal == frame.least {
                        Knowledge::is(goal)?
                    } else {
                        Knowledge::is_at_most(goal)
                    };
                };
                self.budget.spend(16)?;
                match probe(self.game, table, &self.parts[child.parts.clone()], goal) {
                    Probe::Is(value) if value == goal => {
                        frame.least += u32::from(goal == frame.least);
                        break Knowledge::is_not(goal);
                    }
                    Probe::Is(_) | Probe::Differs => frame.next += 1,
                    Probe::Needs(question) => {
                        let hash = hash(&question.position);
                        let may_wait = depth < SHARED_DEPTH && !child.is_put_off;
                        if !may_wait || table.busy_mark(hash).load(Relaxed) != hash {
                            return Ok(Some(question));
                        }
                        rest[0].is_put_off = true;
                        rest.rotate_left(1);
                    }
                }
            };
            known = table.learn(&frame.question.position, learned).ok_or(Stop::Full)?;
        }
        self.close();
        Ok(None)
    }
}

impl<G: Game> Drop for Worker<'_, G> {
    fn drop(&mut self) {
        (0..self.frames.len()).for_each(|_| self.close());
    }
}

/// Appends the parts of a sum. Equal ones cancel in pairs, unless they may lead round a cycle.
#[inline]
pub(super) fn add_parts<G: Game>(game: &G, sum: &[G::Position], parts: &mut Vec<G::Position>) {
    let start = parts.len();
    for part in sum {
        let recent = start.max(parts.len().saturating_sub(TWINS));
        match (recent..parts.len()).find(|&at| game.always_ends() && parts[at] == *part) {
            Some(twin) => _ = parts.remove(twin),
            None => parts.push(part.clone()),
        }
    }
}

fn probe<G: Game>(
    game: &G,
    table: &Table<G::Position>,
    parts: &[G::Position],
    goal: u32,
) -> Probe<G::Position> {
    let (mut xor, mut unknown) = (0, None);
    for part in parts {
        let known = table.get(part);
        match (known.exact(), unknown) {
            (Some(value), _) => xor ^= value,
            (None, None) => unknown = Some((part, known)),
            (None, Some((other, _))) => {
                let smaller = if game.size(part) < game.size(other) { part } else { other };
                return Probe::Needs(Question::new(smaller.clone(), None));
            }
        }
    }
    match unknown {
        None => Probe::Is(xor),
        Some((_, known)) if known.rules_out(goal ^ xor) => Probe::Differs,
        Some((part, _)) => Probe::Needs(Question::new(part.clone(), Some(goal ^ xor))),
    }
}
