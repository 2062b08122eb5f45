use grundy_core::{Error, Hint, Result, abridged};
use grundy_input::{Scanner, TextReader, plain};

use crate::syntax::{Parser, join};
use crate::{Rules, Session, Source, Summand};

/// A sum of components, of one game or several.
#[derive(Default)]
pub struct Position {
    pub(crate) games: Vec<Rules>,
    pub(crate) summands: Vec<Summand>,
}

impl Position {
    /// How many components it has.
    pub fn len(&self) -> usize {
        self.summands.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.summands.is_empty()
    }

    /// Adds the components that `words` spell, such as `3 4 5` or `(3, 5)`.
    pub fn add(
        &mut self,
        rules: Rules,
        words: &[impl AsRef<str>],
        session: &Session,
    ) -> Result<()> {
        if rules.takes_expressions() {
            return self.add_expressions(rules, words, session);
        }
        let (mut text, name, form) = (join(words, &rules), rules.name(), &rules.forms[0]);
        if text.trim().is_empty() && form.args.is_empty() {
            text = form.to_string();
        } else if text.trim().is_empty() {
            return Err(Error::input(format!("`{name}` needs a position: one {form} or more")));
        }
        self.scan(rules, Scanner::of(&text, &session.budget), session)
    }

    /// Adds a partizan value for each word. They have brackets and commas of their own.
    fn add_expressions(
        &mut self,
        rules: Rules,
        words: &[impl AsRef<str>],
        session: &Session,
    ) -> Result<()> {
        let words: Vec<_> = words.iter().map(|word| word.as_ref().to_owned()).collect();
        words.iter().for_each(|word| session.note_ups(word));
        let components = rules.ruleset.notation().map_or(Ok(Vec::new()), |it| it.read(&words))?;
        if components.is_empty() {
            return Err(Error::input(format!(
                "`{}` needs a position, such as '{{2|-1}}'",
                rules.name()
            )));
        }
        self.summands.extend(components.into_iter().map(|component| (self.games.len(), component)));
        self.games.push(rules);
        Ok(())
    }

    /// Adds the components in a file.
    pub fn read(&mut self, rules: Rules, file: TextReader, session: &Session) -> Result<()> {
        self.scan(rules, Scanner::new(file, &session.budget), session)
    }

    fn scan(&mut self, rules: Rules, mut scanner: Scanner, session: &Session) -> Result<()> {
        // Summands of the same game share its tables.
        let same = |known: &Rules| known.identity.is_some() && known.identity == rules.identity;
        let game = self.games.iter().position(same);
        let (index, mut added) = (game.unwrap_or(self.games.len()), Vec::new());
        let result = Parser::new(&rules, &mut scanner).sum(|component| {
            rules.require_given(&component, &session.budget)?;
            session.budget.grow(&mut added, 1)?;
            added.push((index, component));
            Ok(())
        });
        result.map_err(|error| scanner.locate(error))?;
        self.games.extend(game.is_none().then_some(rules));
        if self.summands.is_empty() {
            self.summands = added;
        } else {
            self.summands.append(&mut added);
        }
        Ok(())
    }
}

impl Session {
    /// The position that words such as `nim 3 4 + kayles 10` spell.
    pub fn position(&self, words: &[impl AsRef<str>]) -> Result<Position> {
        self.position_of(None, words, None)
    }

    /// The [position](Self::position) that words spell, where the `first` game may be given apart
    /// from them, and the last game's components may come `from` a file.
    pub fn position_of(
        &self,
        mut first: Option<Source>,
        words: &[impl AsRef<str>],
        mut from: Option<TextReader>,
    ) -> Result<Position> {
        let mut position = Position::default();
        let mut terms = words.split(|word| plain(word.as_ref()) == "+").peekable();
        while let Some(words) = terms.next() {
            let (source, words) = match (first.take(), words) {
                (Some(source), _) => (source, words),
                (None, [name, rest @ ..]) => (name.as_ref().into(), rest),
                (None, []) => return Err(Error::input("a game must stand on each side of a `+`")),
            };
            let rules = self.load(source)?;
            match from.take_if(|_| terms.peek().is_none()) {
                None => {
                    position.add(rules, words, self).map_err(|error| lacks_plus(error, words))?
                }
                Some(file) if words.is_empty() => position.read(rules, file, self)?,
                Some(_) => {
                    let from = self.budget.spell(Hint::PositionFile);
                    return Err(Error::input(format!("give a position or {from}, not both")));
                }
            }
        }
        Ok(position)
    }
}

/// Points out a game's name among the `words` of another game's components.
fn lacks_plus(error: Error, words: &[impl AsRef<str>]) -> Error {
    let is_game = |word: &&str| word.ends_with(".game") || Source::from(*word).find().is_some();
    // A code may as well be a fraction, unless a position follows it.
    let but_last = &words[..words.len().saturating_sub(1)];
    match but_last.iter().map(AsRef::as_ref).find(is_game) {
        Some(game) => error.and(format!("to add another game, write `+ {}`", abridged(game))),
        None => error,
    }
}
