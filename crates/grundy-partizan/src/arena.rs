//! Interned canonical forms, each with its stops.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use grundy_core::{Budget, Error, Int, Nat, Result, Side};
use hashbrown::HashTable;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::dyadic::Dyadic;
use crate::nus::Nus;

/// The bits after the point in the key of a stop.
const KEY_BITS: usize = 24;

/// A canonical form in an [`Arena`]. Games are equal when their ids are.
///
/// An odd id is a small number itself, in fixed point, so games of numbers need no arena's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    /// The bits of a small number that come after the point.
    pub const POINT: usize = 8;
    /// The game with no moves. Any small number is this plus twice its fixed-point form.
    pub const ZERO: Self = Self(1 << 30 | 1);
    /// The form that is being simplified.
    pub(crate) const TRIAL: Self = Self(0);

    #[inline]
    pub(crate) fn fixed(self) -> Option<i64> {
        (self.0 & 1 == 1).then(|| (i64::from(self.0) - i64::from(Self::ZERO.0)) >> 1)
    }

    #[inline]
    pub(crate) fn of_fixed(fixed: i64) -> Option<Self> {
        (fixed.unsigned_abs() < 1 << 29).then(|| Self((i64::from(Self::ZERO.0) + 2 * fixed) as u32))
    }

    fn index(self) -> usize {
        self.0 as usize / 2
    }
}

/// One of Conway's sections: a place just above a number, or just below. A number is at least a game
/// if it is above its left stop, and at most the game if it is below its right stop.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    /// It rises with the section, and tells it exactly where it is odd.
    pub key: i64,
    pub number: Id,
    pub is_above: bool,
}

pub(crate) type Ids = SmallVec<[Id; 4]>;

struct Node {
    stops: [Stop; 2],
    /// Left's options and then Right's, each in order. A `Nus` gets them when they are needed.
    options: Ids,
    lefts: u32,
    /// Its place among the `simple` ones, or `COMPOUND`.
    simple: u32,
}

const COMPOUND: u32 = u32::MAX;

/// Canonical forms, with the comparisons and sums that have been worked out. Nothing here recurses.
pub struct Arena {
    nodes: Vec<Node>,
    simple: IndexMap<Nus, Id, FxBuildHasher>,
    compound: HashTable<Id>,
    /// What is known of pairs; of those with the trial form; and each form's negative.
    pub(crate) order: FxHashMap<[Id; 2], bool>,
    pub(crate) trial_order: FxHashMap<[Id; 2], bool>,
    pub(crate) sums: FxHashMap<[Id; 2], Id>,
    pub(crate) negatives: FxHashMap<Id, Id>,
}

impl Default for Arena {
    fn default() -> Self {
        let stops = [Stop { key: 0, number: Id::ZERO, is_above: false }; 2];
        let nodes = vec![Node { stops, options: Ids::new(), lefts: 0, simple: COMPOUND }];
        let (simple, compound, order, trial_order, sums, negatives) = Default::default();
        Self { nodes, simple, compound, order, trial_order, sums, negatives }
    }
}

/// Adds an entry, unless the table would then outgrow the budget.
#[inline]
pub(crate) fn remember<K: std::hash::Hash + Eq, V>(
    table: &mut FxHashMap<K, V>,
    (key, value): (K, V),
    budget: &Budget,
) -> Result<()> {
    if table.len() == table.capacity() {
        budget.reserve(3 * table.len() * size_of::<(K, V)>())?;
    }
    table.insert(key, value);
    Ok(())
}

impl Arena {
    /// The form of a number.
    pub fn number(&mut self, number: Dyadic, budget: &Budget) -> Result<Id> {
        self.intern_nus(Nus::of(number), budget)
    }

    /// The form of a Nim heap.
    pub fn nimber(&mut self, nimber: Nat, budget: &Budget) -> Result<Id> {
        self.intern_nus(Nus { nimber, ..Nus::default() }, budget)
    }

    /// The form of a number that has [`Id::POINT`] bits after the point.
    #[inline]
    pub fn fixed_point(&mut self, fixed: i64, budget: &Budget) -> Result<Id> {
        match Id::of_fixed(fixed) {
            Some(small) => Ok(small),
            None => self.number(Dyadic::new(fixed.into(), Id::POINT), budget),
        }
    }

    /// The number that a form is, if it is one.
    pub fn as_number(&self, form: Id) -> Option<Dyadic> {
        self.nus(form).filter(Nus::is_number).map(|nus| nus.number)
    }

    pub(crate) fn intern_nus(&mut self, nus: Nus, budget: &Budget) -> Result<Id> {
        budget.spend(32 + 4 * nus.number.weight())?;
        if nus.is_number()
            && nus.number.exponent() <= Id::POINT
            && let Some(small) = nus.number.floor(Id::POINT).try_into().ok().and_then(Id::of_fixed)
        {
            return Ok(small);
        } else if let Some(&known) = self.simple.get(&nus) {
            return Ok(known);
        }
        let number = match nus.is_number() {
            true => Id(2 * self.nodes.len() as u32),
            false => self.number(nus.number.clone(), budget)?,
        };
        let most = Int::from(1i64 << 60);
        let floor = nus.number.floor(KEY_BITS).clamp(-&most, most);
        let floor = i64::try_from(floor).unwrap_or_default();
        let is_exact = nus.number.exponent() <= KEY_BITS && floor.abs() < 1 << 60;
        let stops = [!nus.favours(Side::Right), nus.favours(Side::Left)].map(|is_above| {
            let offset = if is_exact { 2 * i64::from(is_above) - 1 } else { 2 };
            Stop { key: 4 * floor + offset, number, is_above }
        });
        let simple = self.simple.len() as u32;
        let id = self.push(Node { stops, options: Ids::new(), lefts: 0, simple }, budget)?;
        self.simple.insert(nus, id);
        Ok(id)
    }

    fn push(&mut self, node: Node, budget: &Budget) -> Result<Id> {
        if self.nodes.len() == 1 << 30 {
            return Err(Error::too_large("there are over 2^30 canonical forms"));
        }
        budget.grow(&mut self.nodes, 1)?;
        self.nodes.push(node);
        Ok(Id(2 * (self.nodes.len() as u32 - 1)))
    }

    /// The form whose canonical options these are. It must be no `Nus`.
    pub(crate) fn intern(&mut self, mut sides: [Ids; 2], budget: &Budget) -> Result<Id> {
        sides.iter_mut().for_each(|options| options.sort_unstable());
        let (nodes, hash) = (&self.nodes, |sides: [&[Id]; 2]| FxBuildHasher.hash_one(sides));
        let wanted = [&sides[0][..], &sides[1][..]];
        let is_it = |id: &Id| nodes[id.index()].sides() == wanted;
        if let Some(&known) = self.compound.find(hash(wanted), is_it) {
            return Ok(known);
        }
        let id = self.push(self.node(wanted), budget)?;
        self.compound.insert_unique(hash(wanted), id, |id| hash(self.nodes[id.index()].sides()));
        Ok(id)
    }

    /// Makes `Id::TRIAL` the game with these options, which must be no number.
    pub(crate) fn try_out(&mut self, [left, right]: &[Ids; 2]) {
        self.nodes[0] = self.node([left, right]);
        self.trial_order.clear();
        self.trial_order.shrink_to(256);
    }

    fn node(&self, sides: [&[Id]; 2]) -> Node {
        let stop = |side| self.best_stop(sides[side as usize], side).expect("it is no number");
        let mut options = Ids::from_slice(sides[0]);
        options.extend_from_slice(sides[1]);
        Node {
            stops: Side::BOTH.map(stop),
            options,
            lefts: sides[0].len() as u32,
            simple: COMPOUND,
        }
    }

    /// The stop that a player reaches by the best of some options.
    #[inline]
    pub(crate) fn best_stop(&self, options: &[Id], side: Side) -> Option<Stop> {
        let stops = options.iter().map(|&option| self.stops(option)[side.other() as usize]);
        match side {
            Side::Left => stops.max_by(|&a, &b| self.compare_stops(a, b)),
            Side::Right => stops.min_by(|&a, &b| self.compare_stops(a, b)),
        }
    }

    /// The left stop and the right one.
    #[inline]
    pub(crate) fn stops(&self, form: Id) -> [Stop; 2] {
        let Some(fixed) = form.fixed() else { return self.nodes[form.index()].stops };
        let key = fixed << (KEY_BITS - Id::POINT + 2);
        [(key - 1, false), (key + 1, true)].map(|(key, is_above)| Stop {
            key,
            number: form,
            is_above,
        })
    }

    #[inline]
    pub(crate) fn compare_stops(&self, a: Stop, b: Stop) -> Ordering {
        if a.key != b.key || a.key & 1 == 1 {
            return a.key.cmp(&b.key);
        }
        let exact = |stop: Stop| (self.stored_nus(stop.number).map(|it| &it.number), stop.is_above);
        exact(a).cmp(&exact(b))
    }

    /// About what a form is worth, in fixed point.
    pub(crate) fn guess(&self, form: Id) -> i64 {
        self.stops(form).iter().map(|stop| stop.key >> (KEY_BITS - Id::POINT + 3)).sum()
    }

    pub(crate) fn stop_number(&self, stop: Stop) -> Dyadic {
        self.nus(stop.number).unwrap_or_default().number
    }

    #[inline]
    pub(crate) fn is_number(&self, form: Id) -> bool {
        self.stops(form)[0].number == form
    }

    #[inline]
    pub(crate) fn is_nus(&self, form: Id) -> bool {
        form.fixed().is_some() || self.nodes[form.index()].simple != COMPOUND
    }

    pub(crate) fn nus(&self, form: Id) -> Option<Nus> {
        match form.fixed() {
            Some(fixed) => Some(Nus::of(Dyadic::new(fixed.into(), Id::POINT))),
            None => self.stored_nus(form).cloned(),
        }
    }

    /// The parts of a form that is no small number.
    pub(crate) fn stored_nus(&self, form: Id) -> Option<&Nus> {
        self.simple.get_index(self.nodes[form.index()].simple as usize).map(|entry| entry.0)
    }

    /// The options of a form that is compound, or has been [opened](Self::open).
    #[inline]
    pub(crate) fn sides(&self, form: Id) -> [&[Id]; 2] {
        self.nodes[form.index()].sides()
    }

    /// Stores the options of a form that is no small number, if they are not there yet.
    #[inline]
    pub(crate) fn open(&mut self, form: Id, budget: &Budget) -> Result<()> {
        if self.nodes[form.index()].options.is_empty() {
            let [left, right] = Side::BOTH.map(|side| self.list(form, side, budget));
            let (left, right, node) = (left?, right?, &mut self.nodes[form.index()]);
            (node.lefts, node.options) =
                (left.len() as u32, left.into_iter().chain(right).collect());
        }
        Ok(())
    }

    fn list(&mut self, form: Id, side: Side, budget: &Budget) -> Result<Ids> {
        let nus = self.nus(form).unwrap_or_default();
        if nus.ups.is_zero() {
            budget.room_for(&nus.nimber, 1024, "options of a nimber")?;
        }
        nus.options(side).map(|option| self.intern_nus(option, budget)).collect()
    }

    /// A player's options in a canonical form.
    pub fn options(&mut self, form: Id, side: Side, budget: &Budget) -> Result<SmallVec<[Id; 4]>> {
        if form.fixed().is_some() {
            return self.list(form, side, budget);
        }
        self.open(form, budget).map(|()| self.sides(form)[side as usize].into())
    }

    /// A form and all that play reaches from it short of a `Nus`, each after its options. Those that
    /// are `known` are left out, with what only they lead to.
    pub(crate) fn followers(
        &self,
        form: Id,
        known: impl Fn(Id) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Id>> {
        let (mut all, mut seen, mut next) = (vec![form], FxHashSet::default(), 0);
        while let Some(&form) = all.get(next) {
            next += 1;
            if !self.is_nus(form) {
                let options = &self.nodes[form.index()].options;
                budget.spend(32 * options.len())?;
                all.extend(options.iter().filter(|&&it| !known(it) && seen.insert(it)));
            }
        }
        all.sort_unstable_by_key(|&form| (!self.is_nus(form), form));
        Ok(all)
    }
}

impl Node {
    #[inline]
    fn sides(&self) -> [&[Id]; 2] {
        self.options.split_at(self.lefts as usize).into()
    }
}
