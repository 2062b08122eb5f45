//! What the moves of one position add up to. The interpreter and native code both report here.

use std::ops::ControlFlow;
use std::sync::Arc;

use grundy_core::ops::BitTest;
use grundy_core::{Budget, MexSet, Nat, Result, Reward};
use grundy_lang::ir::Program;
use grundy_partizan::Id;

use super::agenda::Agenda;
use super::cells::State;
use super::forms::Forms;
use super::key::{OwnedKey, sort_lists};
use super::recurrence::{Combine, Recurrence};
use super::table::ValueTable;
use crate::log::Census;
use crate::symmetry::Order;

/// How native code's try at a listing went.
#[cfg_attr(not(feature = "native"), expect(dead_code))]
pub enum Listed {
    Done {
        wins: bool,
    },
    /// The table changed under it.
    Again,
    /// The interpreter must do it.
    Declined,
}

pub struct Collector {
    pub table: ValueTable,
    pub agenda: Agenda,
    pub recurrence: Recurrence,
    /// The program, if the order of its lists' entries does not matter.
    unordered: Option<Arc<Program>>,
    /// A value is among the options if its mark is the stamp. The length is a power of two above
    /// every value in the table, so it is above every xor of them too.
    pub marks: Vec<u32>,
    pub stamp: u32,
    /// A bit for each of some more values among the options.
    pub small: u64,
    pub census: Census,
    /// The rules of the moves skipped in this listing, each with how many.
    skipped: Vec<(usize, u64)>,
    /// The keys of the move being reported, and for each its end and its number of copies.
    pub words: Vec<u64>,
    parts: Vec<(usize, Nat)>,
    /// In place of the marks, for a partizan game.
    pub forms: Option<Box<Forms>>,
    /// In place of the marks, for a game for points: the options, where no key is the end of play.
    pub rewarded: Vec<(Reward, OwnedKey)>,
}

impl Collector {
    pub fn new(program: &Arc<Program>, recurrence: Recurrence, order: Order) -> Self {
        let (agenda, stamp, small, skipped, words, parts) = Default::default();
        Self {
            table: ValueTable::new(program),
            agenda,
            recurrence,
            unordered: (order == Order::Ignored).then(|| program.clone()),
            marks: vec![0; 2],
            stamp,
            small,
            census: Census::new(program),
            skipped,
            words,
            parts,
            forms: (recurrence.combine == Combine::Form).then(|| Forms::new(program).into()),
            rewarded: Vec::new(),
        }
    }

    pub fn ignores_order(&self) -> bool {
        self.unordered.is_some()
    }

    /// Makes a key the one under which its position is kept.
    pub fn canonicalize(&self, key: &mut [u64]) {
        self.unordered.iter().for_each(|program| sort_lists(program, key));
    }

    /// Forgets the moves reported so far.
    pub fn restart(&mut self) {
        if self.stamp == u32::MAX {
            self.marks.fill(0);
            self.stamp = 0;
        }
        (self.stamp, self.small) = (self.stamp + 1, 0);
        self.skipped.clear();
        self.rewarded.clear();
        self.forms.iter_mut().for_each(|forms| forms.restart());
        self.drop_move();
    }

    /// Ends a part, whose key is in `words`, of which the move leaves so many copies.
    #[inline]
    pub fn end_part(&mut self, copies: Nat) {
        if let Some(program) = &self.unordered {
            sort_lists(program, &mut self.words[self.parts.last().map_or(0, |last| last.0)..]);
        }
        self.parts.push((self.words.len(), copies));
    }

    /// Marks the value of the move, or asks for its parts that have none yet. Breaks at a cutoff.
    pub fn end_move(&mut self, rule: usize, budget: &Budget) -> Result<ControlFlow<()>> {
        let empty = match self.forms {
            Some(_) => Id::ZERO.0,
            None if self.parts.is_empty() => self.recurrence.terminal,
            None => 0,
        };
        let (mut start, mut sum) = (0, Some(empty));
        budget.spend(16 + self.words.len())?;
        for &(end, ref copies) in &self.parts {
            let key = &self.words[std::mem::replace(&mut start, end)..end];
            sum = match self.table.get(key) {
                State::Value(form) if let (Some(forms), Some(sum)) = (&mut self.forms, sum) => {
                    Some(forms.plus(Id(sum), Id(form), copies, budget)?.0)
                }
                State::Value(value) => sum.map(|sum| if copies.bit(0) { sum ^ value } else { sum }),
                State::Wins => None,
                State::Unknown | State::Open => {
                    self.agenda.push(key, &[], 1, budget).map(|()| None)?
                }
            };
        }
        match (sum, &mut self.forms) {
            (Some(sum), Some(forms)) => forms.push(rule, Id(sum), budget)?,
            (Some(sum), None) => self.marks[sum as usize] = self.stamp,
            (None, _) => {}
        }
        self.census.made[rule] = true;
        self.drop_move();
        Ok(if self.cutoff().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Ends a move of a game for points, which has one part at most.
    #[inline]
    pub fn end_rewarded(&mut self, rule: usize, reward: Reward, budget: &Budget) -> Result<()> {
        budget.spend(32 + 2 * self.words.len())?;
        budget.grow(&mut self.rewarded, 1)?;
        self.rewarded.push((reward, OwnedKey::from_slice(&self.words)));
        self.census.made[rule] = true;
        self.drop_move();
        Ok(())
    }

    /// The entry of the position, if the options so far settle it.
    #[inline]
    pub fn cutoff(&self) -> Option<u32> {
        self.recurrence.cutoff(0).filter(|_| self.marks[0] == self.stamp)
    }

    /// Adds the moves that this listing has skipped to the census.
    pub fn count_skipped(&mut self) {
        self.skipped.iter().for_each(|&(rule, count)| self.census.skipped[rule] += count);
    }

    /// Counts moves that would make a number negative, and drops what was reported of the last.
    pub fn skip(&mut self, rule: usize, count: u64) {
        match self.skipped.last_mut() {
            Some((last, total)) if *last == rule => *total += count,
            _ => self.skipped.push((rule, count)),
        }
        self.drop_move();
    }

    fn drop_move(&mut self) {
        self.words.clear();
        self.parts.clear();
    }

    /// The value of the position, given the sets that hold its options' values beside the marks.
    pub fn finish<'a>(&mut self, sets: impl Iterator<Item = &'a MexSet> + Clone) -> u32 {
        let is_marked = |value: usize| self.marks.get(value) == Some(&self.stamp);
        let mut value = sets.clone().map(|set| set.mex()).max().unwrap_or(0) as usize;
        let mut word = usize::MAX;
        let mut taken = 0;
        loop {
            if word != value / 64 {
                word = value / 64;
                let small = if word == 0 { self.small } else { 0 };
                taken = sets.clone().fold(small, |union, set| union | set.word(word));
            }
            match (taken >> (value % 64)).trailing_ones() {
                0 if is_marked(value) => value += 1,
                0 => break,
                run => value += run as usize,
            }
        }
        let terminal = self.recurrence.terminal;
        if value == 0 && terminal > 0 && sets.count() == 0 && !self.marks.contains(&self.stamp) {
            return terminal;
        }
        let value = self.recurrence.entry(value as u32) as usize;
        if value >= self.marks.len() {
            self.marks.resize((value + 1).next_power_of_two(), 0);
        }
        value as u32
    }
}
