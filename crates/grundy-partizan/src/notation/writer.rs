//! Canonical forms as text, with the usual names for switches, tinies and sums of powers of up.

use grundy_core::{Budget, Result, Side};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::arena::{Arena, Id};
use crate::nus::{Nus, sign};

/// Runs of bars stand for braces up to this length.
const MOST_BARS: usize = 3;

#[derive(Clone, Copy)]
enum Shape {
    Simple,
    /// A number plus the first so many powers of up, or of down, with a star or without.
    Uptimal {
        side: Side,
        powers: usize,
        has_star: bool,
    },
    /// A number plus the tiny of a game, or its miny.
    Tiny(Side, Id),
    Switch,
    /// With the length of its longest run of bars.
    Braces(usize),
}

enum Item {
    Text(&'static str),
    Form(Id),
    /// A form without its braces.
    Inside(Id),
}

pub fn write(form: Id, most: usize, arena: &mut Arena, budget: &Budget) -> Result<String> {
    let mut writer = Writer { arena, shapes: FxHashMap::default(), budget };
    let (mut text, mut stack) = (String::new(), vec![Item::Form(form)]);
    while let Some(item) = stack.pop() {
        match item {
            _ if text.len() > most => return Ok(text + "..."),
            Item::Text(mark) => text += mark,
            Item::Form(form) => stack.extend(writer.form(form, &mut text)?.into_iter().rev()),
            Item::Inside(form) => stack.extend(writer.inside(form).into_iter().rev()),
        }
    }
    Ok(text)
}

struct Writer<'a> {
    arena: &'a mut Arena,
    shapes: FxHashMap<Id, Shape>,
    budget: &'a Budget,
}

impl Writer<'_> {
    /// Writes the start of a form, and gives the rest.
    fn form(&mut self, form: Id, text: &mut String) -> Result<Vec<Item>> {
        if !self.shapes.contains_key(&form) {
            for follower in
                self.arena.followers(form, |it| self.shapes.contains_key(&it), self.budget)?
            {
                let shape = self.shape(follower)?;
                self.shapes.insert(follower, shape);
            }
        }
        let number = self.arena.stop_number(self.arena.stops(form)[0]);
        let number = || if number.is_zero() { String::new() } else { number.to_string() };
        let around = |open, inside: Vec<Item>, close| {
            [Item::Text(open)].into_iter().chain(inside).chain([Item::Text(close)]).collect()
        };
        Ok(match self.shapes[&form] {
            Shape::Uptimal { side, powers: powers @ 2.., has_star } => {
                *text += &format!("{}{}[{powers}]", number(), ["^", "v"][side as usize]);
                vec![Item::Text(if has_star { "*" } else { "" })]
            }
            Shape::Simple | Shape::Uptimal { .. } => {
                *text += &self.arena.nus(form).unwrap_or_default().to_string();
                Vec::new()
            }
            Shape::Tiny(side, game) => {
                *text += &number();
                around(["Tiny(", "Miny("][side as usize], vec![Item::Form(game)], ")")
            }
            Shape::Switch => match *self.arena.sides(form)[0] {
                [only] if self.arena.is_number(only) || self.bars(&[only]).is_some() => {
                    around("+-", vec![Item::Form(only)], "")
                }
                [only] => around("+-(", vec![Item::Form(only)], ")"),
                ref all => around("+-{", self.list(all), "}"),
            },
            Shape::Braces(_) => around("{", vec![Item::Inside(form)], "}"),
        })
    }

    fn inside(&self, form: Id) -> Vec<Item> {
        let side = |options: &[Id]| match self.bars(options) {
            Some(..MOST_BARS) => vec![Item::Inside(options[0])],
            _ => self.list(options),
        };
        let ([mut all, right], bars) =
            (self.arena.sides(form).map(side), self.bars(&[form]).unwrap_or(1));
        all.extend((0..bars).map(|_| Item::Text("|")).chain(right));
        all
    }

    /// Numbers and their like come first. A value's options are interned in their own order.
    fn list(&self, options: &[Id]) -> Vec<Item> {
        let sorted = options
            .iter()
            .sorted_by_cached_key(|&&it| (!self.arena.is_nus(it), self.arena.nus(it), it));
        sorted.flat_map(|&it| [Item::Text(","), Item::Form(it)]).skip(1).collect()
    }

    /// The longest run of bars in a lone option that is written in braces.
    fn bars(&self, options: &[Id]) -> Option<usize> {
        if let [only] = options
            && let Shape::Braces(bars) = self.shapes[only]
        {
            Some(bars)
        } else {
            None
        }
    }

    fn shape(&mut self, form: Id) -> Result<Shape> {
        if let Some(Nus { ups, nimber, .. }) = self.arena.nus(form) {
            let side =
                Side::BOTH.into_iter().find(|&side| ups == sign(side) && nimber <= 1u8.into());
            return Ok(side.map_or(Shape::Simple, |side| Shape::Uptimal {
                side,
                powers: 1,
                has_star: nimber.is_one(),
            }));
        }
        for side in Side::BOTH {
            if let Some(shape) =
                self.uptimal(form, side).map_or_else(|| self.tiny(form, side), |it| Ok(Some(it)))?
            {
                return Ok(shape);
            }
        }
        if self.arena.negate(form, self.budget)? == form {
            return Ok(Shape::Switch);
        }
        let inner = self.arena.sides(form).into_iter().filter_map(|options| self.bars(options));
        Ok(Shape::Braces(1 + inner.filter(|&bars| bars < MOST_BARS).max().unwrap_or(0)))
    }

    /// One more power of up is `{G|*}`, and with a star `{0,G|0}`.
    fn uptimal(&self, form: Id, wanted: Side) -> Option<Shape> {
        let (sides, number) = (self.arena.sides(form), self.arena.stops(form)[0].number);
        let (own, &[other]) = (sides[wanted as usize], sides[wanted.other() as usize]) else {
            return None;
        };
        let smaller = *own.iter().filter(|&&it| it != number).exactly_one().ok()?;
        let Shape::Uptimal { side, powers, has_star } = self.shapes[&smaller] else { return None };
        let fits = side == wanted
            && own.len() == 1 + usize::from(has_star)
            && self.arena.stops(smaller)[0].number == number
            && self.arena.nus(other) == Some(self.arena.nus(number)?.with(0, !has_star));
        fits.then_some(Shape::Uptimal { side, powers: powers + 1, has_star })
    }

    /// A tiny is `{0||0|-G}`.
    fn tiny(&mut self, form: Id, side: Side) -> Result<Option<Shape>> {
        let number = self.arena.stops(form)[0].number;
        let beyond = |form| {
            let sides = (!self.arena.is_nus(form)).then(|| self.arena.sides(form))?;
            let options = (sides[side as usize], sides[side.other() as usize]);
            if let (&[own], &[other]) = options
                && own == number
            {
                Some(other)
            } else {
                None
            }
        };
        let is_threat = |&it: &Id| {
            let is_hot = self.arena.stops(it).iter().all(|stop| stop.number != number);
            is_hot && (number == Id::ZERO || self.arena.is_nus(it))
        };
        let Some(threat) = beyond(form).and_then(beyond).filter(is_threat) else { return Ok(None) };
        let loss = self.arena.subtract(number, threat, self.budget)?;
        Ok(Some(Shape::Tiny(side, self.arena.multiply(loss, &sign(side), self.budget)?)))
    }
}
