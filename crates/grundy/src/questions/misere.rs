//! Tables of misère theory: genus and tameness.

use grundy_core::{
    ArgType, Component, Convention, Error, Hint, Nat, Result, Tameness, Winner, abridged,
};
use grundy_misere::{Approach, Genus};

use crate::evaluate::tame::Until;
use crate::evaluate::{Games, Oracle, Piece, Tally, advise_on_cycle};
use crate::planner::Planner;
use crate::{Context, Range, Reason, Record};
use crate::{Justification, Rules, Session};

/// The work that a table spends on canonical forms before anything else: only they show which games
/// equal Nim heaps.
const HEAD_START: u64 = 200_000_000;
/// How many rows are paired up, and with how much work, in the search for a failure of SJ.
const PAIRED_ROWS: usize = 40;
const PAIRED_WORK: u64 = 500_000_000;
/// The range of heaps when none is given.
const USUAL_HEAPS: &str = "0..20";

/// The misère theory of a range of components.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MisereTable {
    /// One for each component, with the last number running fastest.
    pub rows: Vec<MisereRow>,
    /// The first row whose misère winner the SJ formula gets wrong, or else the first such sum of two
    /// early rows; with its true winner. There is none in a pet game.
    pub sj_failure: Option<(String, Winner)>,
    /// The limit that was met, if the rows end before the range does.
    pub stopped: Option<Error>,
    /// What it rests on.
    pub justification: Justification,
    /// A copy of `justification`.
    #[deprecated = "use `justification`"]
    pub grounds: Justification,
}

/// The misère theory of one component.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MisereRow {
    /// The component as it is typed.
    pub position: String,
    /// Its genus, which holds its Grundy value and its misère one.
    pub genus: Genus,
    /// Whether all that it reaches is fickle or firm, so that Conway's rule decides its sums.
    pub is_tame: bool,
    /// Whether it is also pet, so that the SJ formula does; `None` if that was too much to compute.
    pub is_pet: Option<bool>,
}

impl MisereRow {
    /// The Grundy value.
    pub fn value(&self) -> &Nat {
        self.genus.value()
    }

    /// The misère Grundy value, which is 0 if the mover loses.
    pub fn misere_value(&self) -> &Nat {
        &self.genus.exponents()[0]
    }
}

impl Session {
    /// Genus and tameness over a range such as `0..20`; with no words, over a small one from 0.
    #[expect(deprecated, reason = "the old field is still filled")]
    pub fn misere(&self, rules: Rules, range: &[impl AsRef<str>]) -> Result<MisereTable> {
        rules.require_impartial("misere values and genera")?;
        let range = match range {
            [] if rules.forms[0].is_one(ArgType::Number) && rules.ruleset.notation().is_none() => {
                Range::parse(&rules, &[USUAL_HEAPS], &self.budget)?
            }
            _ => Range::parse(&rules, range, &self.budget)?,
        };
        let (session, record) = (self.under_misere()?, Record::default());
        let (mut planner, cx) = session.plan(vec![rules], &record)?;
        let (mut rows, mut early, mut sj_failure, mut stopped) =
            (Vec::new(), Vec::new(), None, None);
        let count = self.budget.room_for(&range.count(), 256, "rows")?;
        for whole in range.iter() {
            self.budget.report("rows", rows.len(), Some(count));
            let (row, sj) = match classify(&mut planner, &whole, cx) {
                Err(error) if error.is_over_budget() => {
                    let position = abridged(planner.rules()[0].show(&whole));
                    let error = error.and(format!("the genus of {position} was not found"));
                    stopped = Some(if rows.is_empty() { return Err(error) } else { error });
                    break;
                }
                classified => classified
                    .map_err(|error| advise_on_cycle(error, &planner.games.rules, cx.play))?,
            };
            let loses = row.misere_value().is_zero();
            if sj_failure.is_none() && loses != sj.loses(Convention::AntiSg) {
                sj_failure = Some((row.position.clone(), Winner::first_if(!loses)));
            }
            early.extend((early.len() < PAIRED_ROWS).then_some((whole, sj)));
            rows.push(row);
        }
        if sj_failure.is_none() && rows.iter().any(|row| row.is_pet != Some(true)) {
            let pair = cx.attempt(PAIRED_WORK, |cx| failing_pair(&mut planner, &early, cx))?;
            sj_failure = pair.ok().flatten();
        }
        let (justification, grounds) = (cx.justification(), cx.justification());
        Ok(MisereTable { rows, sj_failure, stopped, justification, grounds })
    }

    pub(super) fn under_misere(&self) -> Result<Self> {
        if let Some(play) = self.play.filter(|&play| play != Convention::Misere) {
            let place = self.budget.spell(Hint::Play);
            return Err(Error::input(format!("this is about misere play, not {play}")).at(place));
        }
        Ok(Self { play: Some(Convention::Misere), ..self.clone() })
    }
}

/// A component's row, and its pieces as the SJ formula sees them.
fn classify(planner: &mut Planner, whole: &Component, cx: Context) -> Result<(MisereRow, Tally)> {
    let pieces = planner.rules().pieces(&[(0, whole.clone())], cx.budget)?;
    let (mut is_tame, mut is_pet) = (true, Some(true));
    for Piece { component, .. } in &pieces {
        let temper = |games: &mut Games, cx: Context| {
            games.caches[0].tempers.temper(&games.rules, 0, component, Until::Asked, cx)
        };
        let temper = match planner.rules()[0].nature.tameness {
            Tameness::Pet => continue,
            Tameness::Tame(_) => in_head_start(&mut planner.games, cx, temper)?.flatten(),
            _ => temper(&mut planner.games, cx)?,
        };
        is_tame &= temper.is_none_or(|(temper, _)| temper.value().is_some());
        is_pet = is_pet.zip(temper).map(|(so_far, (temper, _))| so_far && temper.is_pet());
    }
    let sj = planner.tally(&pieces, cx.under(Convention::Normal))?.0;
    let sum = planner.games.wild_pieces(&pieces);
    let valued = (&sum[..], u32::try_from(&sj.xor).unwrap_or(u32::MAX));
    let by_forms = in_head_start(&mut planner.games, cx, |Games { rules, wild, .. }, cx| {
        pieces.iter().try_for_each(|piece| rules.check_search(0, &piece.component, cx))?;
        wild.known.genus(Approach::Search, rules, valued, cx.budget)
    })?;
    let genus = match by_forms.inspect(|_| cx.rely_on(Reason::CanonicalForms)) {
        Some(genus) => genus,
        None if is_tame => {
            planner.tally(&pieces, cx).map(|(it, _)| Genus::tame(it.xor, it.firm > 0))?
        }
        None => {
            let Games { rules, wild, .. } = &mut planner.games;
            wild.race(rules, &sum, cx, |wild, approach, budget| {
                wild.genus(approach, rules, valued, budget)
            })?
        }
    };
    Ok((MisereRow { position: planner.rules()[0].show(whole), genus, is_tame, is_pet }, sj))
}

/// The result of a `task`, if what is left of the head start is enough for it.
fn in_head_start<T>(
    games: &mut Games,
    cx: Context,
    task: impl FnOnce(&mut Games, Context) -> Result<T>,
) -> Result<Option<T>> {
    let (search, start) = (Approach::Search as usize, cx.budget.spent());
    let Some(left) = HEAD_START.checked_sub(games.wild.spent[search]) else { return Ok(None) };
    let result = cx.attempt(left, |cx| task(games, cx))?.ok();
    games.wild.spent[search] += cx.budget.spent() - start;
    Ok(result)
}

fn failing_pair(
    planner: &mut Planner,
    rows: &[(Component, Tally)],
    cx: Context,
) -> Result<Option<(String, Winner)>> {
    for (index, (b, sj_b)) in rows.iter().enumerate() {
        for (a, sj_a) in &rows[..=index] {
            let winner = planner.winner(&[(0, a.clone()), (0, b.clone())], cx)?;
            if (winner == Winner::Second) != sj_a.plus(sj_b).loses(Convention::AntiSg) {
                let sum = [a, b].map(|whole| planner.rules()[0].show(whole)).join(" ");
                return Ok(Some((sum, winner)));
            }
        }
    }
    Ok(None)
}
