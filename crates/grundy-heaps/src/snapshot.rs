//! A table as the records of a checkpoint. `docs/long-runs.md` lists the fields.

use std::path::Path;

use grundy_core::{Budget, Error, Result};

use crate::anchors::Anchors;
use crate::checkpoint::{Checkpoint, Receiver, Record};
use crate::kernel::{Counts, Mask, Recurrence};
use crate::lane::CHUNK;
use crate::past::Past;
use crate::store::with_store;
use crate::table::Table;
use crate::trail::Trail;

/// Lists the trail and the two ends; or all the values, if they follow no recurrence.
pub(crate) fn list(past: &Past, receive: Receiver, budget: &Budget) -> Result<()> {
    let Some(trail) = past.trail.as_ref().filter(|trail| trail.length > 0) else {
        return past.each(0..past.values.len(), budget, |_, all| receive(Record::Values(all)));
    };
    let Trail { recurrence, length, counts, landmarks, spacing, anchors, cycle } = trail;
    let (bits, parity) = recurrence.mask.map_or((0, None), |mask| (mask.bits, mask.take_parity));
    let [preperiod, period] = cycle.unwrap_or_default();
    let (max, parity) = (past.values.max() as usize, parity.map_or(0, |parity| parity + 1));
    let fields =
        [*length, max, recurrence.span, bits as usize, parity, *spacing, preperiod, period];
    let mut notes = fields.map(|field| field as u64).to_vec();
    notes.push(anchors.hashes.len() as u64);
    notes.extend(anchors.hashes.iter().chain(counts.0.as_flattened().as_flattened()));
    notes.chunks(CHUNK).try_for_each(|notes| receive(Record::Notes(notes)))?;
    for heaps in [0..recurrence.ends(), length - recurrence.ends()..*length] {
        past.each(heaps, budget, |_, values| receive(Record::Values(values)))?;
    }
    landmarks.concat().chunks(CHUNK).try_for_each(|values| receive(Record::Values(values)))
}

/// Fills an empty table from the checkpoint at `path`, which is made if there is none.
pub(crate) fn open(table: &mut Table, path: &Path, budget: &Budget) -> Result<Checkpoint> {
    let wrong = || {
        let why = "the checkpoint is damaged, as its parts do not agree; it is left as it is";
        Error::input(why).at(path.display())
    };
    let (game, mut notes, mut landmarks) = (table.past.rules.to_string(), Vec::new(), Vec::new());
    let mut noted = None;
    let mut receive = |record: Record| match record {
        Record::Notes(_) if table.len() > 0 => Err(wrong()),
        Record::Notes(more) => budget.grow(&mut notes, more.len()).map(|()| notes.extend(more)),
        Record::Values(more) if notes.is_empty() => table.feed(more, budget),
        Record::Values(more) => {
            noted = noted.take().or_else(|| trail(&notes));
            let (trail, max) = noted.as_ref().ok_or_else(wrong)?;
            let (all, ends) = (&mut table.past.values, trail.recurrence.ends());
            all.widen(*max, budget)?;
            if more.iter().any(|value| value > max) {
                return Err(wrong());
            } else if all.len() >= trail.length {
                return budget.grow(&mut landmarks, more.len()).map(|()| landmarks.extend(more));
            }
            all.extend(more, budget)?;
            if all.len() == ends {
                with_store!(all, store => store.forget(ends, trail.length - ends));
            }
            Ok(())
        }
    };
    let file = Checkpoint::open(path, game, &mut receive, budget)?;
    table.end_feeding();
    if notes.is_empty() {
        return Ok(file);
    }
    let is_whole = |(trail, _): &(Trail, _)| {
        let marked = trail.length / trail.spacing * trail.recurrence.span;
        (table.len(), landmarks.len()) == (trail.length, marked)
    };
    let (mut trail, _) = noted.filter(is_whole).ok_or_else(wrong)?;
    let recurrence = trail.recurrence;
    trail.landmarks = landmarks.chunks(recurrence.span).map(<[u32]>::to_vec).collect();
    table.past.trail = Some(trail);
    if table.recurrence_found(budget)? == Some(recurrence) { Ok(file) } else { Err(wrong()) }
}

/// The trail, with no landmarks yet, and the largest value; if the notes agree with each other.
fn trail(notes: &[u64]) -> Option<(Trail, u32)> {
    let (fields, rest) = notes.split_first_chunk::<9>()?;
    let fields: Vec<usize> = fields.iter().map_while(|&field| field.try_into().ok()).collect();
    let [length, max, span, bits, parity, spacing, preperiod, period, anchors] =
        fields.try_into().ok()?;
    let (hashes, counts) = rest.split_at_checked(anchors)?;
    let counts = Counts(counts.as_chunks().0.as_chunks().0.to_vec());
    let mask = (bits > 0).then(|| Mask { bits: bits as u32, take_parity: parity.checked_sub(1) });
    let recurrence = Recurrence { span, mask };
    let holds = (1..=spacing).contains(&span)
        && length / 2 >= recurrence.ends()
        && preperiod.saturating_add(period) <= length
        && (max <= length && bits / 2 <= max && parity <= 2)
        && (counts.0.len().is_power_of_two() || mask.is_none());
    let (anchors, cycle) =
        (Anchors { span, hashes: hashes.to_vec() }, (period > 0).then_some([preperiod, period]));
    let trail =
        Trail { recurrence, length, counts, landmarks: Vec::new(), spacing, anchors, cycle };
    holds.then_some((trail, max.try_into().ok()?))
}
