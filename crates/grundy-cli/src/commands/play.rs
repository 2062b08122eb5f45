use std::io::Write;

use grundy::{Advice, Convention, Error, ErrorKind, Evidence, Match, Turn, Winner, parse_number};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::args::{Common, SEARCH_TIME};
use crate::output::{Failure, Outcome, Output};
use crate::terminal::Terminal;

/// How many moves are listed at each turn, and by `moves`.
const FEW: usize = 12;
const MANY: usize = 300;

const HELP: &str = "\
Type a move in one of these ways:
  3             its number in the list
  take 2        enough of its words and numbers to tell it
  5 -> 3        a component, and what is left of it
Or a command:
  moves         list more moves
  hint          show the best move, and who wins
  undo          take back your last move
  help          show this
  quit          stop";

/// Play a game against perfect play
#[derive(clap::Args)]
#[command(
    override_usage = "grundy play GAME POSITION [+ GAME POSITION]... [OPTIONS]",
    after_help = "Examples:\n  grundy play nim 3 4 5\n  grundy play chomp 3x4 --second\n  \
                  grundy play kayles 9 --play misere"
)]
pub struct Play {
    /// A game and its components; a lone + starts another game of the sum
    #[arg(value_name = "GAME POSITION", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    common: Common,
}

struct Dialogue<'a> {
    game: Match,
    person: Winner,
    args: &'a Play,
    terminal: &'a Terminal,
    editor: DefaultEditor,
}

pub fn run(args: &Play, terminal: &Terminal, out: &mut Output) -> Outcome {
    if args.common.json {
        return Err(Error::input(
            "`play` talks to a person; `solve --json` gives moves to programs",
        )
        .at("--json")
        .into());
    }
    let session = args.common.session(SEARCH_TIME, terminal);
    let (game, words) = args.common.game(&args.words)?;
    let game = session.start(session.position_of(Some(game), words, None)?)?;
    let goal = match game.play() {
        Convention::Score => "Whoever has more points when the mover has no move wins.",
        Convention::Misere => "Whoever makes the last move loses.",
        Convention::AntiSg => "Whoever leaves every component with Grundy value 0 loses.",
        Convention::Every => {
            "A turn moves in each unfinished component. Whoever makes the last turn wins."
        }
        _ if game.has_endings() => {
            "Whoever makes the last move wins, unless the rules end the game in another way."
        }
        _ if game.can_be_won_at_once() => {
            "Whoever makes the last move wins, and the rules' `wins if` can end the game at once."
        }
        _ => "Whoever makes the last move wins.",
    };
    writeln!(out, "{goal} Type `help` for help.")?;
    if let Some(side) = game.side_of(Winner::first_if(!args.second)) {
        writeln!(out, "You are {side}.")?;
    }
    let editor = DefaultEditor::new().map_err(unreadable)?;
    let mut talk =
        Dialogue { game, person: Winner::first_if(!args.second), args, terminal, editor };
    loop {
        talk.renew();
        if let Some(winner) = talk.game.winner()? {
            let verdict = match winner {
                Winner::Draw => "It is a draw.",
                _ if winner == talk.person => "You win.",
                _ => "The computer wins.",
            };
            return Ok(writeln!(out, "\n{}\n{verdict}", talk.picture()?)?);
        }
        if talk.game.mover() != talk.person {
            talk.reply(out)?;
        } else if !talk.ask(out)? {
            return Ok(());
        }
    }
}

fn unreadable(cause: ReadlineError) -> Error {
    Error::new(ErrorKind::Io, cause.to_string()).at("standard input")
}

impl Dialogue<'_> {
    /// The time limit is for each move, and does not run while a person thinks.
    fn renew(&mut self) {
        self.game.set_budget(self.args.common.session(SEARCH_TIME, self.terminal).budget);
    }

    /// The position, with any points.
    fn picture(&mut self) -> grundy::Result<String> {
        let (person, totals) = (self.person as usize, self.game.totals()?);
        let points = totals.map(|it| {
            format!("\n     You have {}, and the computer {}.", it[person], it[1 - person])
        });
        Ok(self.game.picture() + &points.unwrap_or_default())
    }

    fn make(&mut self, player: &str, turn: &Turn, out: &mut Output) -> Outcome {
        self.game.make(turn)?;
        out.field(player, turn)
    }

    /// The computer's move. A match is not given up for want of a perfect one.
    fn reply(&mut self, out: &mut Output) -> Outcome {
        out.finish()?;
        let turn = match self.game.advice() {
            Err(error) if error.is_over_budget() => {
                writeln!(out, "The computer found no best move within its limits, and guesses.")?;
                self.renew();
                self.game.moves(1)?.0.pop().ok_or(error)?
            }
            Ok(Advice { evidence: Evidence::Conjectured, turn, .. }) => {
                writeln!(out, "The computer plays by a conjecture.")?;
                turn
            }
            advice => advice?.turn,
        };
        self.make("computer", &turn, out)
    }

    fn list(&mut self, most: usize, out: &mut Output) -> Result<Vec<Turn>, Failure> {
        let (turns, has_more) = self.game.moves(most)?;
        (1..)
            .zip(&turns)
            .try_for_each(|(number, turn)| writeln!(out, "{:>5} {turn}", format!("[{number}]")))?;
        if has_more {
            writeln!(
                out,
                "      and more, which you can type{}",
                if most == FEW { "; `moves` lists them" } else { "" }
            )?;
        }
        Ok(turns)
    }

    /// Reads lines until the position has changed; `false` if the person leaves.
    fn ask(&mut self, out: &mut Output) -> Result<bool, Failure> {
        writeln!(out, "\n{}\n", self.picture()?)?;
        let mut listed = self.list(FEW, out)?;
        loop {
            out.finish()?;
            let line =
                match self.terminal.waiting_for_person(|| self.editor.readline("your move> ")) {
                    Ok(line) => line,
                    Err(ReadlineError::Eof) => return Ok(false),
                    Err(ReadlineError::Interrupted) => {
                        return Err(Error::new(ErrorKind::Interrupted, "interrupted").into());
                    }
                    Err(ReadlineError::Io(cause))
                        if cause.kind() == std::io::ErrorKind::InvalidData =>
                    {
                        "\u{fffd}".into()
                    }
                    Err(cause) => return Err(unreadable(cause).into()),
                };
            // A history that cannot grow is no reason to stop.
            let _ = self.editor.add_history_entry(&line);
            self.renew();
            let said = match &*line.trim().to_lowercase() {
                "" => continue,
                "quit" | "exit" | "q" => return Ok(false),
                "help" | "?" => Ok(HELP.into()),
                "hint" => self.game.advice().map(|advice| self.hint(&advice)),
                "undo" if self.game.undo(self.person) => return Ok(true),
                "undo" => Ok("You have not moved yet.".into()),
                "moves" => {
                    listed = self.list(MANY, out)?;
                    continue;
                }
                _ => match self.read(&line, &listed) {
                    Ok(turn) => return self.make("you", &turn, out).map(|()| true),
                    Err(error) => Err(error),
                },
            };
            match said {
                Ok(text) => writeln!(out, "{text}")?,
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error.into()),
                Err(error) => writeln!(out, "{error}. Try again, or type `help`.")?,
            }
        }
    }

    fn read(&mut self, line: &str, listed: &[Turn]) -> grundy::Result<Turn> {
        let Some(number) = parse_number(line.trim()).ok().filter(|_| !line.trim().contains(' '))
        else {
            return self.game.read(line);
        };
        let turn =
            usize::try_from(number).ok().and_then(|number| listed.get(number.checked_sub(1)?));
        turn.cloned()
            .ok_or_else(|| Error::input(format!("the listed moves are 1 to {}", listed.len())))
    }

    fn hint(&self, Advice { winner, evidence, turn, lead, .. }: &Advice) -> String {
        let by_points = lead.as_ref().map(|lead| format!("You can end with a lead of {lead}"));
        let outlook = match winner {
            _ if let Some(words) = &by_points => words,
            Winner::Draw => "You can hold a draw",
            _ if *winner == self.person => "You can win",
            _ => "You lose against perfect play. To hold out",
        };
        let doubt = if *evidence == Evidence::Conjectured { " (by a conjecture)" } else { "" };
        format!("{outlook}{doubt}: {turn}")
    }
}
