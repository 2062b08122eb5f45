//! Expressions. Open brackets are kept on a stack, so they may nest to any depth.
//!
//! ```text
//! sum  = term (("+" | "-" | "+-") term)*
//! term = ("+" | "-" | "+-") term | word | word? name "(" list ")" | "(" sum ")"
//!      | "{" list ("|"+ list)+ "}" | "+-{" list "}"
//! list = (sum ("," sum)*)?
//! ```

use grundy_core::{Budget, Error, Int, Result, abridged};
use grundy_input::did_you_mean;
use itertools::Itertools;

use super::lexer::Lexer;
use crate::arena::{Arena, Id};

const FUNCTIONS: [&str; 5] = ["Tiny", "Miny", "Times", "Cool", "Freeze"];

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
    Both,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Bracket {
    #[default]
    None,
    Round,
    Curly,
    /// A function, whose result is added to the word before it.
    Call(&'static str, Id),
}

/// What has been read within one pair of brackets.
#[derive(Default)]
struct Frame {
    bracket: Bracket,
    /// The lists that stand before runs of bars, each run shorter than the one before.
    before_bars: Vec<(Vec<Id>, usize)>,
    list: Vec<Id>,
    sum: Option<Id>,
    /// The signs before the term that is to come.
    signs: Vec<Sign>,
    after_comma: bool,
}

pub fn read(text: &str, arena: &mut Arena, budget: &Budget) -> Result<Id> {
    let mut reader = Reader { lexer: Lexer::new(text, budget)?, arena, budget };
    reader
        .all()
        .map_err(|error| if error.is_over_budget() { error } else { reader.lexer.locate(error) })
}

struct Reader<'a> {
    lexer: Lexer,
    arena: &'a mut Arena,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn all(&mut self) -> Result<Id> {
        let (mut frame, mut outer) = (Frame::default(), Vec::new());
        loop {
            self.budget.spend(64)?;
            self.lexer.run(char::is_whitespace);
            let wants_term = frame.sum.is_none() || !frame.signs.is_empty();
            match self.lexer.peek(0) {
                None if frame.bracket == Bracket::None && !wants_term => {
                    return Ok(frame.sum.unwrap_or(Id::ZERO));
                }
                Some('+' | '-') if !(wants_term && self.lexer.starts_word()) => {
                    let signs = [("+-", Sign::Both), ("+", Sign::Plus), ("-", Sign::Minus)];
                    frame
                        .signs
                        .extend(signs.into_iter().find(|it| self.lexer.eat(it.0)).map(|it| it.1));
                }
                Some(',')
                    if !wants_term && !matches!(frame.bracket, Bracket::None | Bracket::Round) =>
                {
                    frame.list.extend(frame.sum.take());
                    frame.after_comma = self.lexer.eat(",");
                }
                Some('|') if frame.bracket == Bracket::Curly => {
                    self.end_list(&mut frame)?;
                    let bars = self.lexer.run(|c| c == '|').len();
                    self.bind(&mut frame, bars)?;
                    frame.before_bars.push((std::mem::take(&mut frame.list), bars));
                }
                Some(close @ ('}' | ')'))
                    if frame.bracket != Bracket::None
                        && (close == '}') == (frame.bracket == Bracket::Curly) =>
                {
                    let inner = std::mem::replace(&mut frame, outer.pop().unwrap_or_default());
                    let term = self.close(inner, &mut frame)?;
                    self.lexer.eat(&close.to_string());
                    self.add(&mut frame, term)?;
                }
                _ if !wants_term => return Err(self.after_term(frame.bracket)),
                _ => {
                    if let Some(bracket) = self.term(&mut frame)? {
                        self.budget.grow(&mut outer, 1)?;
                        outer.push(std::mem::replace(
                            &mut frame,
                            Frame { bracket, ..Frame::default() },
                        ));
                    }
                }
            }
        }
    }

    fn after_term(&self, bracket: Bracket) -> Error {
        let error = self.lexer.expected(match bracket {
            Bracket::None => "`+`, `-` or the end",
            Bracket::Curly => "`+`, `-`, `,`, `|` or `}`",
            _ => "`+`, `-` or `)`",
        });
        match self.lexer.peek(0) {
            Some('*' | '{' | '(' | '×' | '·') => {
                error.and("`*` is star, and a multiple is written Times(3, G)")
            }
            Some('<' | '>' | '=') => error.and("to compare two games, take their difference"),
            Some('|') => error.and("options stand in braces, as in {1|0}"),
            _ => error,
        }
    }

    /// Reads a word, or else says which bracket opens.
    fn term(&mut self, frame: &mut Frame) -> Result<Option<Bracket>> {
        let word = self
            .lexer
            .starts_word()
            .then(|| self.lexer.word(self.arena, self.budget))
            .transpose()?;
        let name = self.lexer.run(|c| c.is_ascii_alphabetic());
        Ok(match (word, FUNCTIONS.into_iter().find(|it| it.eq_ignore_ascii_case(&name))) {
            (_, Some(name)) if self.lexer.eat("(") => {
                Some(Bracket::Call(name, word.unwrap_or(Id::ZERO)))
            }
            (_, Some(name)) => return Err(self.lexer.expected(&format!("`(` after {name}"))),
            _ if !name.is_empty() => {
                let hint = did_you_mean(&name, FUNCTIONS);
                return Err(Error::input(format!(
                    "there is no game or function `{}`{hint}",
                    abridged(name)
                )));
            }
            (Some(word), _) => self.add(frame, word).map(|()| None)?,
            _ if self.lexer.eat("{") => Some(Bracket::Curly),
            _ if self.lexer.eat("(") => Some(Bracket::Round),
            _ => return Err(self.lexer.expected("a game, such as 3/4, ^* or {1|0}")),
        })
    }

    fn add(&mut self, frame: &mut Frame, mut term: Id) -> Result<()> {
        while let Some(sign) = frame.signs.pop() {
            term = match sign {
                Sign::Plus => term,
                Sign::Minus => self.arena.negate(term, self.budget)?,
                Sign::Both => self.switch(&[term])?,
            };
        }
        frame.sum = Some(self.arena.add(frame.sum.unwrap_or(Id::ZERO), term, self.budget)?);
        frame.after_comma = false;
        Ok(())
    }

    fn switch(&mut self, left: &[Id]) -> Result<Id> {
        let right: Vec<_> =
            left.iter().map(|&it| self.arena.negate(it, self.budget)).try_collect()?;
        self.arena.form([left, &right], self.budget)
    }

    fn end_list(&self, frame: &mut Frame) -> Result<()> {
        if frame.after_comma || !frame.signs.is_empty() {
            return Err(self.lexer.expected("a game"));
        }
        frame.list.extend(frame.sum.take());
        Ok(())
    }

    /// Makes a game of each run that is shorter than so many `bars`, as it binds tighter.
    fn bind(&mut self, frame: &mut Frame, bars: usize) -> Result<()> {
        while let Some((left, length)) = frame.before_bars.pop_if(|it| it.1 <= bars) {
            if length == bars {
                return Err(Error::input(
                    "two runs of bars are equally long; make one longer, or use braces",
                ));
            }
            frame.list = vec![self.arena.form([&left, &frame.list], self.budget)?];
        }
        Ok(())
    }

    fn close(&mut self, mut frame: Frame, outer: &mut Frame) -> Result<Id> {
        self.end_list(&mut frame)?;
        match (frame.bracket, &frame.list[..]) {
            (Bracket::Call(name, word), args) => {
                self.call(name, args).and_then(|it| self.arena.add(word, it, self.budget))
            }
            (Bracket::Round, &[only]) => Ok(only),
            (Bracket::Round, _) => Err(self.lexer.expected("a game")),
            _ if !frame.before_bars.is_empty() => {
                self.bind(&mut frame, usize::MAX).map(|()| frame.list[0])
            }
            (_, list) if outer.signs.pop_if(|sign| *sign == Sign::Both).is_some() => {
                self.switch(list)
            }
            _ => Err(self.lexer.expected("`|` between Left's options and Right's")),
        }
    }

    fn call(&mut self, name: &str, args: &[Id]) -> Result<Id> {
        let (arena, budget) = (&mut *self.arena, self.budget);
        match (name, args) {
            ("Tiny" | "Miny", &[game]) => {
                let threat = arena.negate(game, budget)?;
                let reply = arena.form([&[Id::ZERO], &[threat]], budget)?;
                let tiny = arena.form([&[Id::ZERO], &[reply]], budget)?;
                if name == "Tiny" { Ok(tiny) } else { arena.negate(tiny, budget) }
            }
            ("Times", &[count, game])
                if let Some(count) = arena.as_number(count).filter(|it| it.exponent() == 0) =>
            {
                arena.multiply(game, count.numerator(), budget)
            }
            ("Cool", &[game, tax])
                if let Some(tax) =
                    arena.as_number(tax).filter(|it| *it.numerator() >= Int::ZERO) =>
            {
                arena.cool(game, &tax, budget)
            }
            ("Freeze", &[game]) => {
                let tax = arena.thermograph(game, budget)?.temperature().clone();
                arena.cool(game, &tax.max(0.into()), budget)
            }
            ("Times", _) => Err(Error::input("Times takes an integer and a game")),
            ("Cool", _) => {
                Err(Error::input("Cool takes a game, and a number that is not negative"))
            }
            _ => Err(Error::input(format!("{name} takes one game"))),
        }
    }
}
