//! Follows a template through the input, and answers each case as it ends.

use grundy_core::{Arg, ArgType, Component, Error, ErrorKind, Int, Nat, Result, abridged};
use grundy_input::{Note, Token};

use super::arguments::Arguments;
use super::game::Loader;
use super::graph::Links;
use super::input::{End, Input, Length};
use super::parameters::Parameters;
use super::pending::{CHUNK, Pending};
use super::reply::Reply;
use super::runs::{Cut, Runs};
use super::template::{Case, Count, Item, Place, Spelling};
use crate::evaluate::Oracle;
use crate::syntax::{Parser, find_node};
use crate::{Context, Planner, Session};

pub(super) struct Batch<'a> {
    pub session: &'a Session,
    pub input: Input<'a>,
    pub loader: Loader<'a>,
    pub planner: Planner,
    pub cx: Context<'a>,
    pub arguments: Arguments,
    pub parameters: Parameters,
    pub reads_parameters: bool,
    /// The game's own graph until it is loaded, and the tokens that wait for that.
    pub graph: Option<Links>,
    pub tokens: Vec<Int>,
    pub pending: Pending,
    pub runs: Runs,
    pub answered: usize,
    pub receive: &'a mut dyn FnMut(&Reply) -> Result<()>,
}

impl Batch<'_> {
    pub fn lines(&mut self) -> Result<()> {
        self.input.scanner.lines_matter = true;
        loop {
            while self.run(Cut::Lines, usize::MAX)? > 0 {}
            if self.components(usize::MAX)?.is_some() {
                self.answer()?;
            }
            if self.input.scanner.take()? == Token::End {
                return Ok(());
            }
        }
    }

    pub fn rounds(&mut self, round: &Case, just_one: bool) -> Result<()> {
        let (mut done, first) = (0, &round.items[0]);
        while self.input.has_more(first)? {
            if just_one && done == 1 {
                self.input.scanner.peek()?;
                let count = self.answered;
                return Err(Error::input(format!(
                    "the count of cases is {count}, but more input follows"
                )));
            }
            self.input.only_zeros = true;
            done += match self.some_cases(round, usize::MAX) {
                // Many judges end their input with a 0 where a case would start.
                Err(error)
                    if error.kind() == ErrorKind::Input
                        && done > 0
                        && self.input.only_zeros
                        && !self.input.has_token()? =>
                {
                    let text = "the last 0 is read as the end of the input".into();
                    self.session.notes.send(Note::Reading(text));
                    break;
                }
                result => result?,
            };
        }
        if just_one && done == 0 {
            return Err(Error::input("expected the count of cases, but the input is empty"));
        }
        Ok(())
    }

    /// Reads one case, or a run of up to `most`, and says how many.
    fn some_cases(&mut self, case: &Case, most: usize) -> Result<usize> {
        if let done @ 1.. = self.run(Cut::Like(case), most)? {
            return Ok(done);
        }
        self.items(&case.items)?;
        self.input.finish_word()?;
        if case.is_answered {
            self.answer()?;
        }
        Ok(1)
    }

    /// Answers up to `most` cases at once, if they are plain enough, and says how many.
    fn run(&mut self, cut: Cut, most: usize) -> Result<usize> {
        if self.parameters.changed || !self.input.is_between_words() {
            return Ok(0);
        }
        let Self { runs, input, pending, planner, cx, .. } = self;
        let winners = runs.decide(cut, most, input, pending, planner, *cx)?;
        let mut reply = Reply::from(grundy_core::Winner::Draw);
        for &winner in winners {
            reply.winner = winner;
            (self.receive)(&reply)?;
        }
        let done = winners.len();
        self.input.only_zeros &= done == 0;
        self.count_answers(done);
        Ok(done)
    }

    fn items(&mut self, items: &[Item]) -> Result<()> {
        for item in items {
            if !item.starts_with_text() {
                self.input.finish_word()?;
            }
            match item {
                Item::Value(place, spelling, variable) => {
                    self.value(*place, *spelling, *variable)?
                }
                Item::EarlyCount => self.input.read_early()?,
                Item::Components(count) => match self.input.end(count)? {
                    End::After(length) => self.counted_components(length)?,
                    End::At(_) => unreachable!("components up to a word are read one by one"),
                },
                Item::Repeat(count, items, lists) => self.repeat(count, items, lists)?,
                Item::Cases(count, case) => self.cases(count, case)?,
                Item::Graph(graph) => {
                    let (links, budget) = (Links::read(graph, &mut self.input)?, self.cx.budget);
                    match graph.parameter {
                        Some(index) => {
                            self.parameters.put_graph(index, &links.adjacency(budget)?, budget)?
                        }
                        None => self.graph = Some(links),
                    }
                }
                Item::Implied => self.pending.others.push((0, Component::new(0, []))),
            }
        }
        Ok(())
    }

    fn cases(&mut self, count: &Count, case: &Case) -> Result<()> {
        let (end, mut done) = (self.input.end(count)?, 0);
        while self.input.goes_on(end, done, &case.items[0], "cases")? {
            let most = if let End::After(length) = end { length.value - done } else { 0 };
            done += self.some_cases(case, most)?;
        }
        Ok(())
    }

    fn repeat(&mut self, count: &Count, items: &[Item], lists: &[Place]) -> Result<()> {
        let (end, mut done) = (self.input.end(count)?, 0);
        for &place in lists {
            match place {
                Place::Argument(index) => self.arguments.open(index),
                Place::Parameter(index) => self.parameters.open(index),
                Place::Token | Place::Nothing => {}
            }
        }
        let things = match items {
            [Item::Value(_, Spelling::Bare, _)] => "numbers",
            [Item::Value(_, Spelling::String, _)] => "strings",
            [Item::Value(_, Spelling::Character, _)] => "characters",
            _ => "rows",
        };
        let has_graph = items.iter().any(Item::is_own_graph);
        while self.input.goes_on(end, done, &items[0], things)? {
            self.items(items)?;
            if has_graph {
                self.load_graph()?;
            }
            done += 1;
        }
        self.input.finish_word()?;
        for &place in lists {
            match place {
                Place::Argument(index) => {
                    let list = self.arguments.close(index);
                    self.put_argument(index, list)?;
                }
                Place::Parameter(index) => self.parameters.close(index),
                Place::Token | Place::Nothing => {}
            }
        }
        Ok(())
    }

    fn value(&mut self, place: Place, spelling: Spelling, variable: Option<usize>) -> Result<()> {
        let number = match (spelling, place) {
            (Spelling::String, _) => return self.string(place),
            (Spelling::Bare, Place::Argument(index)) => {
                let value = self.argument(index)?;
                if let (Some(variable), Arg::Number(number)) = (variable, &value) {
                    self.input.variables[variable] = number.try_into().ok();
                }
                return self.put_argument(index, value);
            }
            (Spelling::Character, Place::Argument(index)) => {
                let code = u32::from(self.input.character()?);
                return self.put_argument(index, Arg::Number(code.into()));
            }
            (Spelling::Character, Place::Parameter(index)) => {
                self.parameters.put_character(index, self.input.character()?);
                return Ok(());
            }
            (Spelling::Character, _) => u32::from(self.input.character()?).into(),
            (Spelling::Bare, _) => self.input.integer()?,
        };
        if let Some(variable) = variable {
            self.input.variables[variable] = (&number).try_into().ok();
        }
        match place {
            Place::Parameter(index) => self.parameters.put(index, number),
            Place::Token => {
                self.cx.budget.grow(&mut self.tokens, 1)?;
                self.tokens.push(number);
            }
            Place::Argument(_) | Place::Nothing => {}
        }
        Ok(())
    }

    fn string(&mut self, place: Place) -> Result<()> {
        self.input.finish_word()?;
        let text = self.input.string()?;
        let codes = text.chars().map(u32::from);
        self.cx.budget.reserve(size_of::<Nat>() * text.len())?;
        match place {
            Place::Argument(index) => {
                return self.put_argument(index, Arg::List(codes.map(Nat::from).collect()));
            }
            Place::Parameter(index) => self.parameters.put_list(index, codes),
            Place::Token | Place::Nothing => {}
        }
        Ok(())
    }

    /// An argument as a position has it, or an entry of its open list.
    fn argument(&mut self, index: usize) -> Result<Arg> {
        let rules = &self.planner.rules()[0];
        if self.arguments.is_open(index) {
            return self.input.number().map(Arg::Number);
        }
        if rules.forms[0].args[index].1 == ArgType::Number
            && let Some(small) = self.input.small()
        {
            return Ok(Arg::Number(small.into()));
        }
        self.input.watch_zero()?;
        Parser::new(rules, &mut self.input.scanner).argument(&rules.forms[0], index, false)
    }

    fn put_argument(&mut self, index: usize, value: Arg) -> Result<()> {
        if let Some(component) = self.arguments.put(index, value, self.cx.budget)? {
            self.pending.push(component, self.cx.budget)?;
            self.relieve()?;
        }
        Ok(())
    }

    fn counted_components(&mut self, count: Length) -> Result<()> {
        self.input.only_zeros &= count.value == 0;
        match self.components(count.value)?.unwrap_or(0) {
            done if done > count.value => {
                Err(Error::input(format!("{count}, but {done} components follow")))
            }
            done if done < count.value => Err(count.cut_short(done, "components")),
            _ => Ok(()),
        }
    }

    /// Reads `most` components, or up to the end of the line or input; `None` if it is there.
    fn components(&mut self, most: usize) -> Result<Option<usize>> {
        let (mut done, mut any) = (0, false);
        let single_heaps = self.planner.rules()[0].forms[0].is_one(ArgType::Number);
        while done < most {
            let (scanner, pending) = (&mut self.input.scanner, &mut self.pending);
            let small = match single_heaps {
                true => scanner.take_small(CHUNK.min(most - done), |heap| pending.heaps.push(heap)),
                false => 0,
            };
            done += small;
            if small == 0 {
                let mut parser = Parser::new(&self.planner.rules()[0], scanner);
                if parser.at_end()? {
                    break;
                }
                parser.group(&mut |component| {
                    done += 1;
                    pending.push(component, self.cx.budget)
                })?;
            }
            any = true;
            self.relieve()?;
        }
        Ok(any.then_some(done))
    }

    fn relieve(&mut self) -> Result<()> {
        self.pending.check_size()?;
        // Parameters that are yet to be read may change the values.
        if self.reads_parameters {
            Ok(())
        } else {
            self.pending.relieve(&mut self.planner, self.cx)
        }
    }

    /// Makes a game of any graph that has been read, and puts the waiting tokens on the last one.
    fn load_graph(&mut self) -> Result<()> {
        if let Some(graph) = self.graph.take() {
            let rules = self.loader.on(graph)?;
            let is_implied = rules.forms[0].args.is_empty();
            if self.pending.others.is_empty() {
                self.planner.games.clear();
            }
            self.pending.game = self.planner.games.add(rules);
            if is_implied {
                self.pending.push(Component::new(0, []), self.cx.budget)?;
            }
        }
        for token in self.tokens.drain(..) {
            let node = find_node(&self.planner.rules()[self.pending.game], &abridged(token))?;
            self.pending.push(Component::heap(node), self.cx.budget)?;
        }
        Ok(())
    }

    fn answer(&mut self) -> Result<()> {
        // Zeros that a `given` line refuses are no case, and so may end the input.
        self.input.only_zeros &= self.planner.rules()[0].has_given();
        self.arguments.finish(&self.planner.rules()[0].forms[0])?;
        self.load_graph()?;
        if std::mem::take(&mut self.parameters.changed) {
            let rules = self.loader.with(&self.parameters.set, &self.planner.rules()[0])?;
            self.planner.replace_games(vec![rules])?;
            self.pending.change_game(&mut self.planner, self.cx)?;
        }
        self.runs.expect(self.pending.size());
        let reply = self.pending.reply(&mut self.planner, self.cx)?;
        self.input.only_zeros = false;
        self.count_answers(1);
        (self.receive)(&reply)
    }

    fn count_answers(&mut self, more: usize) {
        let before = self.answered;
        self.answered += more;
        if self.answered / 1024 > before / 1024 {
            self.cx.budget.report("positions", self.answered, None);
        }
    }
}
