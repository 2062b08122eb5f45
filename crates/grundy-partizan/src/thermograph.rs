//! Temperature: what a game comes to when each move is taxed.

use grundy_core::{Budget, Int, Result, Side};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::arena::{Arena, Id, Ids};
use crate::dyadic::Dyadic;
use crate::nus::sign;

/// From the tax `t` on, a player gets `x`, and less by as much as the tax rises if it `falls`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Segment {
    t: Dyadic,
    x: Dyadic,
    falls: bool,
}

/// What a player gets at each tax from 0 on. Right's counts negative values as gains.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Wall(Vec<Segment>);

impl Wall {
    /// The wall as it goes on from a tax.
    fn from(&self, t: &Dyadic) -> Segment {
        let last = &self.0[self.0.partition_point(|segment| segment.t <= *t) - 1];
        let x = if last.falls { &last.x - &(t - &last.t) } else { last.x.clone() };
        Segment { t: t.clone(), x, falls: last.falls }
    }

    fn push(&mut self, segment: Segment) {
        self.0.pop_if(|last| last.t == segment.t);
        if self.0.last().is_none_or(|last| last.falls != segment.falls) {
            self.0.push(segment);
        }
    }

    /// What the opponent gets by moving to the game of this wall, and paying the tax.
    fn reached(&self) -> Self {
        let turn =
            |it: &Segment| Segment { t: it.t.clone(), x: -&(&it.x + &it.t), falls: !it.falls };
        Self(self.0.iter().map(turn).collect())
    }

    /// The stretches in which both walls are straight, each with the tax at which it ends.
    fn beside(&self, other: &Self) -> Vec<([Segment; 2], Option<Dyadic>)> {
        let [own, others] = [self, other].map(|wall| wall.0.iter().map(|segment| &segment.t));
        let taxes = own.merge(others).dedup().collect_vec();
        let ends = taxes[1..].iter().map(|&t| Some(t.clone())).chain([None]);
        taxes.iter().map(|t| [self.from(t), other.from(t)]).zip(ends).collect()
    }

    fn max(&self, other: &Self) -> Self {
        let mut wall = Self::default();
        for (mut both, end) in self.beside(other) {
            both.sort_by(|a, b| a.x.cmp(&b.x).then(b.falls.cmp(&a.falls)));
            let [low, high] = both;
            let crossing = Segment { t: &high.t + &(&high.x - &low.x), ..low };
            let crosses = high.falls && !crossing.falls && end.is_none_or(|end| crossing.t < end);
            wall.push(high);
            if crosses {
                wall.push(crossing);
            }
        }
        wall
    }

    /// The least tax at which what two players get adds up to nothing.
    fn meeting(&self, other: &Self) -> Dyadic {
        let meet = |([a, b], end): ([Segment; 2], Option<Dyadic>)| {
            let (gap, speed) = (&a.x + &b.x, usize::from(a.falls) + usize::from(b.falls));
            let t = if gap.is_zero() { a.t } else { &a.t + &gap.halved(speed.checked_sub(1)?) };
            end.is_none_or(|end| t <= end).then_some(t)
        };
        self.beside(other).into_iter().find_map(meet).expect("both walls fall in the end")
    }
}

/// The stops of a game at each tax on moves, with its mean and its temperature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: [Wall; 2],
    temperature: Dyadic,
}

impl Thermograph {
    fn mast(mean: &Dyadic, temperature: Dyadic) -> Self {
        let wall = |x| Wall(vec![Segment { t: 0.into(), x, falls: false }]);
        Self { walls: [wall(mean.clone()), wall(-mean)], temperature }
    }

    fn of(mut walls: [Wall; 2]) -> Self {
        let temperature = walls[0].meeting(&walls[1]);
        for wall in &mut walls {
            let mast = Segment { falls: false, ..wall.from(&temperature) };
            wall.0.retain(|segment| segment.t < temperature);
            wall.push(mast);
        }
        Self { walls, temperature }
    }

    /// The tax above which nobody wants to move. It is -1 for an integer, and -1/2^k for m/2^k.
    pub fn temperature(&self) -> &Dyadic {
        &self.temperature
    }

    /// What each of many copies of the game is worth.
    pub fn mean(&self) -> &Dyadic {
        &self.walls[0].0[self.walls[0].0.len() - 1].x
    }

    /// The number that play comes to when a side starts, with no tax.
    pub fn stop(&self, side: Side) -> Dyadic {
        &self.walls[side as usize].0[0].x * &sign(side)
    }

    /// The corners of a side's wall as `[tax, value]`, from no tax up to the foot of the mast.
    pub fn wall(&self, side: Side) -> Vec<[Dyadic; 2]> {
        let corners =
            self.walls[side as usize].0.iter().map(|it| [it.t.clone(), &it.x * &sign(side)]);
        let foot = [self.temperature.clone().max(0.into()), self.mean().clone()];
        corners.chain([foot]).dedup().collect()
    }
}

impl Arena {
    /// The thermographs of a form's followers, in their order.
    fn thermographs(
        &self,
        form: Id,
        budget: &Budget,
    ) -> Result<(Vec<Id>, FxHashMap<Id, Thermograph>)> {
        let (followers, mut all) = (self.followers(form, |_| false, budget)?, FxHashMap::default());
        for &form in &followers {
            let graph = if let Some(nus) = self.nus(form) {
                let below = Dyadic::new(-Int::from(nus.is_number()), nus.number.exponent());
                Thermograph::mast(&nus.number, below)
            } else {
                let [left, right] = Side::BOTH.map(|side| {
                    let reached = |it| Thermograph::reached(&all[it], side);
                    let walls = self.sides(form)[side as usize].iter().map(reached);
                    walls.reduce(|a, b| a.max(&b)).unwrap_or_default()
                });
                Thermograph::of([left, right])
            };
            budget.spend(
                256 * (graph.walls[0].0.len() + graph.walls[1].0.len()) * graph.mean().weight(),
            )?;
            all.insert(form, graph);
        }
        Ok((followers, all))
    }

    /// The thermograph of a form.
    pub fn thermograph(&self, form: Id, budget: &Budget) -> Result<Thermograph> {
        Ok(self.thermographs(form, budget)?.1[&form].clone())
    }

    /// The form with a `tax` on each move, until that makes it a number. The tax is not negative.
    pub(crate) fn cool(&mut self, form: Id, tax: &Dyadic, budget: &Budget) -> Result<Id> {
        let (followers, graphs) = self.thermographs(form, budget)?;
        let fees = [self.number(-tax, budget)?, self.number(tax.clone(), budget)?];
        let mut cooled = FxHashMap::default();
        for form in followers {
            let result = if graphs[&form].temperature < *tax {
                self.number(graphs[&form].mean().clone(), budget)?
            } else if self.is_nus(form) {
                form
            } else {
                let [left, right] = Side::BOTH.map(|side| -> Result<Ids> {
                    let options = self.options(form, side, budget)?;
                    options
                        .iter()
                        .map(|it| self.add(cooled[it], fees[side as usize], budget))
                        .collect()
                });
                self.form([&left?, &right?], budget)?
            };
            cooled.insert(form, result);
        }
        Ok(cooled[&form])
    }
}

impl Thermograph {
    /// What a player gets by moving to this game.
    fn reached(&self, side: Side) -> Wall {
        self.walls[side.other() as usize].reached()
    }
}
