//! Follows a template to write a judge's input.
//!
//! A number that counts is filled in by the first list that it counts. Any later list that it counts
//! is cut or repeated to fit, so writing may change the cases.

use grundy_core::{Arg, ArgType, Component, Nat};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::terms::Example;
use crate::questions::batch::template::{Case, Count, Item, Place, Spelling, Sum};
use crate::{Layout, Rules};

/// The most that a count is stretched to.
const LONGEST: i64 = 1 << 22;

pub struct Paper<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
    read: &'a [usize],
    /// Words, each after what parts it from the last.
    words: Vec<(&'static str, String)>,
    gap: &'static str,
    variables: FxHashMap<usize, Variable>,
    /// The words that wait for the next count: an early one, and those that are skipped.
    early: Option<usize>,
    skipped: Vec<usize>,
    example: Example,
    /// How many components have been written, for each argument.
    done: Vec<usize>,
    /// The lists that are being written, each with how far that has got.
    open: Vec<(Place, usize)>,
}

struct Variable {
    word: usize,
    /// Where it goes, and in which component.
    home: (Place, usize),
    value: Option<i64>,
}

impl<'a> Paper<'a> {
    /// `None` if the layout cannot hold the cases.
    pub fn write(
        rules: &'a Rules,
        layout: &'a Layout,
        (round, read): (&Case, &'a [usize]),
        examples: &mut Vec<Example>,
    ) -> Option<String> {
        let (words, variables, early, skipped, example, done, open) = Default::default();
        let mut paper = Self {
            rules,
            layout,
            read,
            words,
            gap: "",
            variables,
            early,
            skipped,
            example,
            done,
            open,
        };
        match round.is_answered {
            true => examples.iter_mut().try_for_each(|example| paper.case(round, example))?,
            false => {
                paper.example = examples.first()?.clone();
                paper.round(round, examples)?;
            }
        }
        Some(
            paper.words.iter().flat_map(|(gap, word)| [gap, word.as_str()]).chain(["\n"]).collect(),
        )
    }

    /// Some items that hold the cases, and parameters that those share.
    fn round(&mut self, round: &Case, examples: &mut Vec<Example>) -> Option<()> {
        for item in &round.items {
            let Item::Cases(count, case) = item else {
                self.item(item)?;
                continue;
            };
            let length = self.count(count, if case.is_answered { examples.len() } else { 1 })?;
            if case.is_answered {
                *examples = resized(examples, length)?;
                let own = case.parameters();
                let shared = self.read.iter().positions(|index| !own.contains(index)).collect_vec();
                let share = |from: &Example, to: &mut Example| {
                    shared.iter().for_each(|&at| to.parameters[at] = from.parameters[at].clone())
                };
                for example in examples.iter_mut() {
                    share(&self.example, example);
                    self.case(case, example)?;
                }
                examples.iter_mut().for_each(|example| share(&self.example, example));
            } else {
                self.end_line();
                (length == 1).then(|| self.round(case, examples))??;
            }
            self.close(count)?;
        }
        Some(())
    }

    fn case(&mut self, case: &Case, example: &mut Example) -> Option<()> {
        self.end_line();
        (self.example, self.done) = (example.clone(), vec![0; self.rules.forms[0].args.len()]);
        case.items.iter().try_for_each(|item| self.item(item))?;
        self.example.sum.truncate(
            self.done
                .iter()
                .copied()
                .all_equal_value()
                .or_else(|ends| ends.map_or(Ok(1), Err))
                .ok()?,
        );
        example.clone_from(&self.example);
        self.skipped.clear();
        Some(())
    }

    fn item(&mut self, item: &Item) -> Option<()> {
        match item {
            Item::Value(place, spelling, variable) => self.value(*place, *spelling, *variable)?,
            Item::EarlyCount => self.early = Some(self.word("0".into())),
            Item::Components(count) => {
                let args = (0..self.done.len())
                    .map(|arg| Item::Value(Place::Argument(arg), Spelling::Bare, None));
                self.repeat(count, &args.collect_vec(), &[])?
            }
            Item::Repeat(count, items, lists) => self.repeat(count, items, lists)?,
            Item::Implied => {}
            Item::Cases(..) | Item::Graph(_) => return None,
        }
        Some(())
    }

    fn repeat(&mut self, count: &Count, items: &[Item], lists: &[Place]) -> Option<()> {
        let reads = |place| {
            items.iter().filter(|it| matches!(it, Item::Value(own, ..) if *own == place)).count()
        };
        let is_whole = |arg: &usize| {
            let place = Place::Argument(*arg);
            !lists.contains(&place)
                && items
                    .iter()
                    .any(|it| it.any(&mut |it| matches!(it, Item::Value(own, ..) if *own == place)))
        };
        let whole = (0..self.done.len()).find(is_whole);
        let own = match (lists.first(), whole) {
            (Some(&place), _) => self.list(place)?.len().checked_div(reads(place))?,
            (_, Some(arg)) => self.example.sum.len().saturating_sub(self.done[arg]),
            _ => 1,
        };
        let length = self.count(count, own)?;
        for &place in lists {
            let list = resized(&self.list(place)?, length * reads(place))?;
            self.set((place, self.component(place)), Arg::List(list.into()))?;
            self.open.push((place, 0));
        }
        let has_rows = *self.layout != Layout::Lines
            && !matches!(items, [Item::Value(_, Spelling::Bare | Spelling::Character, _)]);
        let (first, is_counted) = (self.words.len(), *self.layout != Layout::Lines);
        for row in 0..length {
            if row == 0 && is_counted || has_rows {
                self.end_line();
            }
            items.iter().try_for_each(|item| self.item(item))?;
        }
        for (place, _) in self.open.split_off(self.open.len() - lists.len()) {
            self.advance(place);
        }
        // An entry that is the closing word would end the list.
        (!matches!(count, Count::Until(end) if self.words[first..].iter().any(|word| word.1 == *end))).then_some(())?;
        self.close(count)
    }

    /// Writes or fills in the count of so many things, and says how many there must be.
    fn count(&mut self, count: &Count, mut length: usize) -> Option<usize> {
        match count {
            Count::Read if *self.layout == Layout::Lines => {}
            Count::Read => {
                let word = self.early.take().unwrap_or_else(|| self.word(String::new()));
                self.words[word].1 = length.to_string();
            }
            Count::Given(sum) => length = self.solve(sum, length)?,
            Count::Until(_) => {}
        }
        self.fill_skipped(length);
        Some(length)
    }

    /// A number that is skipped is most often the length of what follows.
    fn fill_skipped(&mut self, length: usize) {
        let is_free =
            |word: &usize| self.variables.values().all(|it| it.word != *word || it.value.is_none());
        for word in self.skipped.drain(..).filter(is_free) {
            self.words[word].1 = length.to_string();
        }
    }

    /// Gives a sum's open variables values that bring it near a `length`, and gives the sum.
    fn solve(&mut self, sum: &Sum, length: usize) -> Option<usize> {
        let total = |this: &Self, open: i64| {
            let term = |(factor, variables): &(i64, Vec<usize>)| {
                variables.iter().try_fold(*factor, |all, it| {
                    all.checked_mul(this.variables.get(it)?.value.unwrap_or(open))
                })
            };
            sum.terms.iter().try_fold(0i64, |all, it| all.checked_add(term(it)?))
        };
        let is_open = |it: &&usize| self.variables.get(it).is_some_and(|it| it.value.is_none());
        let open = sum.terms.iter().flat_map(|term| &term.1).filter(is_open).unique().collect_vec();
        let is_enough =
            |value: &i64| total(self, *value).is_none_or(|total| total >= length as i64);
        let value = if open.is_empty() { 0 } else { (0..=LONGEST).find(is_enough)? };
        for index in open {
            let variable = self.variables.get_mut(index)?;
            (variable.value, self.words[variable.word].1) = (Some(value), value.to_string());
            let home = variable.home;
            self.set(home, Arg::Number(value.unsigned_abs().into()))?;
        }
        total(self, 0).filter(|&total| total <= LONGEST)?.try_into().ok()
    }

    fn close(&mut self, count: &Count) -> Option<()> {
        if let Count::Until(end) = count {
            self.word(end.clone());
        }
        self.end_line();
        Some(())
    }

    fn value(&mut self, place: Place, spelling: Spelling, variable: Option<usize>) -> Option<()> {
        let (home, open) =
            ((place, self.component(place)), self.open.iter().rposition(|it| it.0 == place));
        let (next, held) = (open.map(|at| self.open[at].1), self.get(place));
        let value = match (held, next) {
            (Some(Arg::List(entries)), Some(next)) => Arg::Number(entries.get(next)?.clone()),
            (Some(value), _) => value.clone(),
            (None, _) if place == Place::Nothing => Arg::Number(u32::from('0').into()),
            (None, _) => return None,
        };
        let has_letters = !self.rules.ruleset.alphabet().is_empty();
        // The named layouts give a string as it is typed.
        let is_letter = spelling == Spelling::Character
            || open.is_some() && has_letters && !matches!(self.layout, Layout::Template(_));
        let letter = |code: &Nat| {
            char::from_u32(code.try_into().ok()?)
                .filter(|it| !it.is_whitespace() && !it.is_control())
        };
        let text = match &value {
            _ if place == Place::Nothing => "0".into(),
            Arg::Number(node) if self.rules.ruleset.nodes().is_some() => {
                self.rules.show(&Component::heap(node.clone()))
            }
            Arg::Number(code) if is_letter => letter(code)?.into(),
            Arg::List(codes) if spelling == Spelling::String || has_letters => {
                self.fill_skipped(codes.len());
                self.end_line();
                codes.iter().map(letter).collect::<Option<String>>().filter(|it| !it.is_empty())?
            }
            other => other.to_string(),
        };
        let word = self.word(text);
        self.skipped
            .extend((place == Place::Nothing && spelling == Spelling::Bare).then_some(word));
        if let Some(variable) = variable {
            let known = if let (Arg::Number(number), Some(_)) = (&value, open) {
                number.try_into().ok()
            } else {
                None
            };
            self.variables.insert(variable, Variable { word, home, value: known });
        }
        match open {
            Some(at) => self.open[at].1 += 1,
            None => self.advance(place),
        }
        if is_letter && open.is_some() {
            self.gap = "";
        }
        Some(())
    }

    fn word(&mut self, text: String) -> usize {
        self.words.push((std::mem::replace(&mut self.gap, " "), text));
        self.words.len() - 1
    }

    fn end_line(&mut self) {
        self.gap = if self.words.is_empty() { "" } else { "\n" };
    }

    fn advance(&mut self, place: Place) {
        if let Place::Argument(arg) = place {
            self.done[arg] += 1;
        }
    }

    /// The component that a place is next written for.
    fn component(&self, place: Place) -> usize {
        if let Place::Argument(arg) = place { self.done[arg] } else { 0 }
    }

    fn get(&mut self, place: Place) -> Option<&Arg> {
        let (at, Example { parameters, sum }) = (self.component(place), &mut self.example);
        match place {
            Place::Argument(arg) => {
                if sum.len() <= at {
                    sum.push(sum.get(at / 2)?.clone());
                }
                sum.get(at)?.args().get(arg)
            }
            Place::Parameter(index) => {
                parameters.get(self.read.iter().position(|&it| it == index)?)
            }
            _ => None,
        }
    }

    fn list(&mut self, place: Place) -> Option<Vec<Nat>> {
        if let Arg::List(entries) = self.get(place)? { Some(entries.to_vec()) } else { None }
    }

    fn set(&mut self, (place, at): (Place, usize), value: Arg) -> Option<()> {
        match place {
            Place::Argument(arg) if self.rules.forms[0].args[arg].1 != ArgType::Node => {
                let component = self.example.sum.get_mut(at)?;
                let mut args = component.args().to_vec();
                args[arg] = value;
                *component = Component::new(0, args);
            }
            Place::Parameter(index) => {
                self.example.parameters[self.read.iter().position(|&it| it == index)?] = value
            }
            _ => {}
        }
        Some(())
    }
}

/// A list that is cut or repeated to a length.
fn resized<T: Clone>(list: &[T], length: usize) -> Option<Vec<T>> {
    Some(list.iter().cycle().take(length).cloned().collect_vec()).filter(|it| it.len() == length)
}
