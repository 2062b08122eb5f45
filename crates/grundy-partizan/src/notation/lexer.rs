//! The characters of an expression, and the games that are written as one word.
//!
//! ```text
//! word    = number? (arrows ("[" n "]" | "<" n ">")?)? ("*" n?)?
//! number  = "-"? n ("/" n | "." n)?
//! arrows  = "^"+ | "v"+ | ("^" | "v") n
//! ```

use grundy_core::{Budget, Error, Int, MAX_DIGITS, Nat, Result};
use grundy_input::plain_char;

use crate::arena::{Arena, Id};
use crate::dyadic::Dyadic;
use crate::nus::Nus;

pub struct Lexer {
    /// Each with its column in the text.
    characters: Vec<(char, usize)>,
    at: usize,
}

impl Lexer {
    pub fn new(text: &str, budget: &Budget) -> Result<Self> {
        let mut characters = Vec::new();
        budget.grow(&mut characters, text.len())?;
        for (c, column) in text.chars().zip(1..) {
            let plain = match c {
                '↑' => "^",
                '↓' => "v",
                '⇑' => "^^",
                '⇓' => "vv",
                '∗' | '★' => "*",
                '±' => "+-",
                '‖' => "||",
                '\u{FEFF}' | '\u{200B}' => "",
                // It must not pass for a star.
                '×' => "×",
                _ => {
                    characters.push((plain_char(c).unwrap_or(c), column));
                    continue;
                }
            };
            characters.extend(plain.chars().map(|c| (c, column)));
        }
        Ok(Self { characters, at: 0 })
    }

    pub fn peek(&self, ahead: usize) -> Option<char> {
        self.characters.get(self.at + ahead).map(|it| it.0)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = text.chars().enumerate().all(|(ahead, c)| self.peek(ahead) == Some(c));
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    pub fn run(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let run: String =
            (0..).map_while(|ahead| self.peek(ahead)).take_while(|&c| belongs(c)).collect();
        self.at += run.chars().count();
        run
    }

    pub fn locate(&self, error: Error) -> Error {
        match self.characters.get(self.at) {
            Some((_, column)) => error.at(format_args!("character {column}")),
            None => error.at("the end of the expression"),
        }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = self.peek(0).map(|c| format!(", found `{}`", c.escape_debug()));
        Error::input(format!("expected {what}{}", found.unwrap_or_default()))
    }

    pub fn starts_word(&self) -> bool {
        let sign = usize::from(self.peek(0) == Some('-'));
        self.peek(sign).is_some_and(|c| c.is_ascii_digit() || sign == 0 && "^v*".contains(c))
    }

    fn digits(&mut self) -> Result<Option<(Nat, usize)>> {
        match self.run(|c| c.is_ascii_digit()) {
            long if long.len() > MAX_DIGITS / 10 => {
                Err(Error::input("a number is over the limit of 10^6 digits"))
            }
            digits => Ok(digits.parse().ok().zip(Some(digits.len()))),
        }
    }

    fn natural(&mut self) -> Result<Option<Nat>> {
        Ok(self.digits()?.map(|it| it.0))
    }

    fn number(&mut self) -> Result<Dyadic> {
        let sign = Int::from(if self.eat("-") { -1 } else { 1 });
        let Some(whole) = self.natural()? else { return Ok(Dyadic::default()) };
        let (numerator, denominator) = if self.eat("/") {
            (whole, self.natural()?.ok_or_else(|| self.expected("a denominator"))?)
        } else if self.eat(".") {
            let (fraction, places) = self.digits()?.ok_or_else(|| self.expected("a digit"))?;
            let unit = Nat::from(10u8).pow(places);
            (whole * &unit + fraction, unit)
        } else {
            (whole, Nat::ONE)
        };
        Dyadic::of_fraction(sign * numerator, &denominator)
            .ok_or_else(|| Error::input("the denominator of a game's number is a power of two"))
    }

    pub fn word(&mut self, arena: &mut Arena, budget: &Budget) -> Result<Id> {
        let (mut nus, mut uptimal) = (Nus::of(self.number()?), Id::ZERO);
        if let Some(arrow) = self.peek(0).filter(|c| "^v".contains(*c)) {
            let (count, sign) =
                (self.run(|c| c == arrow).len(), Int::from(if arrow == '^' { 1 } else { -1 }));
            if let Some(close) = [("[", "]"), ("<", ">")]
                .iter()
                .find(|it| count == 1 && self.eat(it.0))
                .map(|it| it.1)
            {
                let n = self.natural()?.filter(|n| !n.is_zero());
                let n = n
                    .filter(|_| self.eat(close))
                    .ok_or_else(|| self.expected(&format!("a count from 1, and `{close}`")))?;
                let up = uptimal_of(budget.room_for(&n, 256, "ups")?, close == ">", arena, budget)?;
                uptimal = arena.multiply(up, &sign, budget)?;
            } else {
                nus.ups = sign
                    * if count == 1 { self.natural()?.unwrap_or(Nat::ONE) } else { count.into() };
            }
        }
        if self.eat("*") {
            nus.nimber = self.natural()?.unwrap_or(Nat::ONE);
        }
        let simple = arena.intern_nus(nus, budget)?;
        arena.add(simple, uptimal, budget)
    }
}

/// The sum of the first `n` powers of up, or the `last` of them alone.
fn uptimal_of(n: usize, last: bool, arena: &mut Arena, budget: &Budget) -> Result<Id> {
    let star = arena.nimber(Nat::ONE, budget)?;
    let mut sum = if last { star } else { Id::ZERO };
    for _ in 0..n - usize::from(last) {
        // For the last power it is the sum so far, with a star and negated.
        let sides: [&[Id]; 2] =
            if last { [&[Id::ZERO], &[Id::ZERO, sum]] } else { [&[sum], &[star]] };
        sum = arena.form(sides, budget)?;
    }
    if last { arena.form([&[Id::ZERO], &[sum]], budget) } else { Ok(sum) }
}
