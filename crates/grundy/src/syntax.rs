//! Components as people type them.
//!
//! ```text
//! sum       = (component | "(" sum ")" | "[" sum "]")*
//! component = arguments | (number "*")? name "(" arguments ")"
//! argument  = number | node | "[" number* "]" | string | number+ (a last list)
//! ```
//!
//! In a range a number may be a span, and `"*" span` after a list or a string gives its lengths.

use std::ops::RangeInclusive;

use grundy_core::{
    Arg, ArgType, Component, Error, Form, MAX_ITEMS, Nat, Notation, Result, abridged,
};
use grundy_input::{Scanner, Token, did_you_mean, parse_number, parse_span, quoted};

use crate::Rules;

/// What a span stands for. A range is read twice, once for each of its corners.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spans {
    Refused,
    Low,
    High,
}

/// A list in a range that stands for every list of its entries, as `[0..5]*1..4` does.
pub(crate) struct Repeat {
    /// Which argument it is.
    pub arg: usize,
    pub lengths: RangeInclusive<Nat>,
}

/// Reads one game's components from a scanner.
pub(crate) struct Parser<'a, 'b> {
    rules: &'a Rules,
    scanner: &'a mut Scanner<'b>,
    spans: Spans,
    /// Those read so far, each with how many components came before it.
    repeats: Vec<(usize, Repeat)>,
    components: usize,
}

/// Command-line words as one text. A word that is a node's whole name stays whole.
pub(crate) fn join(words: &[impl AsRef<str>], rules: &Rules) -> String {
    let is_node =
        |word: &str| rules.ruleset.nodes().is_some_and(|names| names.find(word).is_some());
    let words = words.iter().map(AsRef::as_ref);
    words
        .map(|word| if is_node(word) { quoted(word) } else { word.into() })
        .collect::<Vec<_>>()
        .join(" ")
}

impl<'a, 'b> Parser<'a, 'b> {
    pub fn new(rules: &'a Rules, scanner: &'a mut Scanner<'b>) -> Self {
        scanner.refuse_thousands = rules.forms[0].is_one(ArgType::Number);
        scanner.words_are_names = rules.ruleset.nodes().is_some()
            || rules.ruleset.alphabet().contains(|c: char| c.is_ascii_digit());
        scanner.words_have_hashes = rules.ruleset.notation().is_some_and(|own| own.has_word("#"));
        Self { rules, scanner, spans: Spans::Refused, repeats: Vec::new(), components: 0 }
    }

    /// The parser that takes a span for one of its ends.
    pub fn with_spans(self, spans: Spans) -> Self {
        Self { spans, ..self }
    }

    /// Whether the line or the input ends here.
    pub fn at_end(&mut self) -> Result<bool> {
        Ok(matches!(self.scanner.peek()?, Token::Line | Token::End))
    }

    /// All the components up to the end of the line or of the input.
    pub fn sum(&mut self, mut receive: impl FnMut(Component) -> Result<()>) -> Result<()> {
        let mut count = 0;
        let mut receive = |component| match count {
            MAX_ITEMS => Err(Error::input("the position is over the limit of 10^8 components")),
            _ => {
                count += 1;
                receive(component)
            }
        };
        while !self.at_end()? {
            self.group(&mut receive)?;
        }
        Ok(())
    }

    /// The components of a [sum](Self::sum) that is short.
    pub fn all(&mut self) -> Result<Vec<Component>> {
        let mut all = Vec::new();
        self.sum(|component| {
            all.push(component);
            Ok(())
        })?;
        Ok(all)
    }

    /// The components of a sum of ranges, each with its repeated lists.
    pub fn corners(&mut self) -> Result<Vec<(Component, Vec<Repeat>)>> {
        let mut all: Vec<_> = self.all()?.into_iter().map(|it| (it, Vec::new())).collect();
        self.repeats.drain(..).for_each(|(component, repeat)| all[component].1.push(repeat));
        Ok(all)
    }

    /// One component, or several in brackets.
    pub fn group(&mut self, receive: &mut impl FnMut(Component) -> Result<()>) -> Result<()> {
        let form = &self.rules.forms[0];
        let starts_list = |close| match &form.args[..] {
            [(_, ArgType::List), rest @ ..] => close == ']' || rest.is_empty(),
            _ => false,
        };
        let mut open = Vec::new();
        loop {
            match *self.scanner.peek()? {
                Token::Open(close) if !starts_list(close) => {
                    open.push(close);
                    self.scanner.take()?;
                }
                Token::Close(_) | Token::Line | Token::End if !open.is_empty() => {
                    self.close(open.pop().unwrap_or_default())?;
                }
                _ => match self.rules.ruleset.notation() {
                    Some(notation) => {
                        self.notated(notation)?.into_iter().try_for_each(&mut *receive)?
                    }
                    None => receive(self.component()?)?,
                },
            }
            if open.is_empty() {
                return Ok(());
            }
        }
    }

    /// The components of a run of words in the game's own spelling, or else one in its form.
    fn notated(&mut self, notation: &dyn Notation) -> Result<Vec<Component>> {
        let mut words = Vec::new();
        while let Some(word) = match self.scanner.peek()? {
            Token::Word(word) => Some(word),
            Token::Quoted(word) if self.rules.takes_expressions() => Some(word),
            _ => None,
        } && notation.has_word(word)
        {
            words.push(word.to_string());
            self.scanner.take()?;
        }
        if !words.is_empty() {
            return notation.read(&words).inspect(|all| self.components += all.len());
        }
        let component = self.component()?;
        notation.check(&component).map(|()| vec![component])
    }

    fn component(&mut self) -> Result<Component> {
        let forms = &self.rules.forms;
        let call = match self.scanner.peek()? {
            Token::Call(call) => call,
            other if forms[0].args.is_empty() => {
                return Err(Error::input(format!(
                    "{} takes no arguments, but found {other}",
                    forms[0]
                )));
            }
            _ => return self.arguments(0),
        };
        let (copies, name) =
            match call.rsplit_once('*').filter(|_| self.rules.ruleset.nodes().is_none()) {
                Some((copies, name)) => (parse_number(copies)?, name),
                None => (Nat::ONE, &call[..]),
            };
        if copies.is_zero() {
            return Err(Error::input("the number of copies must be at least 1"));
        }
        let Some(form) = forms.iter().position(|form| form.name == name) else {
            let known: Vec<_> = forms.iter().map(Form::to_string).collect();
            let (name, known) = (abridged(name), known.join(" and "));
            return Err(Error::input(format!("there is no `{name}(...)`; the game has {known}")));
        };
        self.scanner.take()?;
        let component = self.arguments(form)?;
        self.close(')').map_err(|error| error.and(format!("the form is {}", forms[form])))?;
        Ok(component.times(&copies))
    }

    fn arguments(&mut self, index: usize) -> Result<Component> {
        let form = &self.rules.forms[index];
        let args = (0..form.args.len()).map(|i| self.argument(form, i, i + 1 == form.args.len()));
        let args = args.collect::<Result<Vec<_>>>()?;
        self.components += 1;
        Ok(Component::new(index, args))
    }

    /// The `index`-th argument of `form`. A list may do without brackets only if it is the `last`.
    pub fn argument(&mut self, form: &Form, index: usize, last: bool) -> Result<Arg> {
        if self.spans == Spans::Refused || form.args[index].1 != ArgType::List {
            let token = self.scanner.take()?;
            return self.starting_with(token, form, index, last);
        }
        let (token, lengths) = match self.scanner.take()? {
            // A shell takes the quotes off `"01"*1..10`.
            Token::Word(ref word) if let Some((letters, lengths)) = self.repeated_string(word) => {
                (Token::Quoted(letters.into()), Some(lengths))
            }
            token => (token, None),
        };
        let list = self.starting_with(token, form, index, last)?;
        if let Some(lengths) = lengths.map_or_else(|| self.lengths(), |it| Ok(Some(it)))? {
            self.repeats.push((self.components, Repeat { arg: index, lengths }));
        }
        Ok(list)
    }

    /// The letters and the lengths of a word such as `ab*1..3`. Digits may also be a product.
    fn repeated_string<'w>(&self, word: &'w str) -> Option<(&'w str, RangeInclusive<Nat>)> {
        let (letters, lengths) = word.split_once('*').filter(|it| !it.0.is_empty())?;
        let alphabet = self.rules.ruleset.alphabet();
        let has_digits = alphabet.contains(|c: char| c.is_ascii_digit());
        let is_spelt = has_digits && letters.chars().all(|c| c == '0' || alphabet.contains(c));
        let is_string = is_spelt || !letters.contains(|c: char| c.is_ascii_digit());
        Some((letters, parse_span(lengths).ok().filter(|_| is_string && self.rules.takes_strings)?))
    }

    /// The span of a `*1..4` that comes next.
    fn lengths(&mut self) -> Result<Option<RangeInclusive<Nat>>> {
        let is_letter = self.rules.ruleset.alphabet().contains('*');
        let mut text = match self.scanner.peek()? {
            Token::Word(word) if let Some(rest) = word.strip_prefix('*') => rest.to_owned(),
            _ => return Ok(None),
        };
        if is_letter && !text.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        self.scanner.take()?;
        if text.is_empty() {
            text = match self.scanner.take()? {
                Token::Word(word) => word,
                other => {
                    let message = format!("expected lengths such as 1..4 after `*`, found {other}");
                    return Err(Error::input(message));
                }
            };
        }
        parse_span(&text).map(Some).map_err(|error| error.and("after `*` come the lengths"))
    }

    fn starting_with(
        &mut self,
        first: Token,
        form: &Form,
        index: usize,
        last: bool,
    ) -> Result<Arg> {
        let (name, holds) = &form.args[index];
        let is_number = |word: &str| {
            word.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
        };
        let strings = self.rules.takes_strings;
        let alphabet = self.rules.ruleset.alphabet();
        let is_digit = |c: char| c.is_ascii_digit();
        let has_digits = |word: &str| alphabet.contains(is_digit) && word.starts_with(is_digit);
        let is_string = |word: &str| word.chars().all(|c| c == '0' || alphabet.contains(c));
        let is_padded =
            |word: &str| word.len() > 1 && word.starts_with('0') && word.chars().all(is_digit);
        let string = |text: &str| Arg::List(text.chars().map(|c| u32::from(c).into()).collect());
        match (holds, first) {
            (ArgType::List, Token::Word(word)) if has_digits(&word) && is_string(&word) => {
                Ok(string(&word))
            }
            (ArgType::List, Token::Word(word))
                if has_digits(&word) || strings && is_padded(&word) =>
            {
                let word = abridged(word);
                Err(Error::input(format!(
                    "`{word}` could be a string or a number; write '\"{word}\"' or [{word}]"
                )))
            }
            (ArgType::List, Token::Open(close)) => {
                let entries = self.numbers(Vec::new())?;
                self.close(close).map(|()| entries)
            }
            (ArgType::List, Token::Word(word)) if is_number(&word) && last => {
                self.numbers(vec![self.number(&word)?])
            }
            (ArgType::List, Token::Word(word)) if is_number(&word) => {
                Err(Error::input(format!("write the list `{name}` of {form} in brackets")))
            }
            (ArgType::List, Token::Word(text) | Token::Quoted(text)) if strings => {
                Ok(string(&text))
            }
            (ArgType::List, Token::Word(text) | Token::Quoted(text)) => {
                self.numbers(vec![self.number(&text)?])
            }
            (ArgType::Node, Token::Word(text) | Token::Quoted(text)) => self.node(&text),
            (_, Token::Word(text) | Token::Quoted(text)) => self.number(&text).map(Arg::Number),
            (_, other) => Err(Error::input(format!("expected `{name}` of {form}, found {other}"))),
        }
    }

    fn numbers(&mut self, mut entries: Vec<Nat>) -> Result<Arg> {
        while let Token::Word(word) | Token::Quoted(word) = self.scanner.peek()?.clone() {
            self.scanner.budget().grow(&mut entries, 1)?;
            entries.push(self.number(&word)?);
            self.scanner.take()?;
        }
        Ok(Arg::List(entries.into()))
    }

    fn number(&self, word: &str) -> Result<Nat> {
        let number = match self.spans {
            Spans::Refused => parse_number(word)?,
            _ if word.starts_with('*') => {
                let form = &self.rules.forms[0];
                let message = format!("`*` and lengths follow a list or a string of {form}");
                return Err(
                    Error::input(message).and("for a sum, write a range for each component")
                );
            }
            Spans::Low => parse_span(word)?.into_inner().0,
            Spans::High => parse_span(word)?.into_inner().1,
        };
        self.scanner.budget().spend(64 * number.as_words().len()).map(|()| number)
    }

    fn node(&self, name: &str) -> Result<Arg> {
        find_node(self.rules, name).map(|node| Arg::Number(node.into()))
    }

    fn close(&mut self, bracket: char) -> Result<()> {
        match self.scanner.take()? {
            Token::Close(found) if found == bracket => Ok(()),
            other => Err(Error::input(format!("expected `{bracket}`, found {other}"))),
        }
    }
}

pub(crate) fn find_node(rules: &Rules, name: &str) -> Result<usize> {
    let names = rules.ruleset.nodes().ok_or_else(|| Error::input("the game has no nodes"))?;
    names.find(name).ok_or_else(|| {
        let hint = did_you_mean(name, (0..names.count().min(100_000)).map(|node| names.name(node)));
        Error::input(format!("the graph has no node `{}`{hint}", abridged(name)))
    })
}
