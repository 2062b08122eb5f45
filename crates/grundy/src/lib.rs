//! Combinatorial games: the winner, the winning move, the table of values and its formula.
//!
//! # A game of the catalogue, at any size
//!
//! ```
//! use grundy::{Evidence, Session, Wanted, Winner};
//!
//! let session = Session::default();
//! let position = session.position(&["nim", "4", "+", "kayles", "10^18"])?;
//! let answer = session.solve(position, &Wanted::First(1))?;
//! assert_eq!((answer.winner, answer.evidence), (Winner::First, Evidence::Proved));
//! assert_eq!(answer.moves[0].text, "take 3 from heap 1");
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! # A game in the rule language
//!
//! ```
//! use grundy::{Measure, Session, Source};
//!
//! let session = Session::default();
//! let rules = session.load(Source::Text("move heap(n - take) for take in 1..n / 2".into()))?;
//! let table = session.table(rules, &["0..7"], Measure::Value)?;
//! assert_eq!(table.cells().map(|cell| cell.to_string()).collect::<String>(), "00102130");
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! # A game of your own, in Rust
//!
//! List the options of a position; an option is a sum of positions. The [`Solver`] then has values,
//! winners and winning moves for any sum, under all four conventions.
//!
//! ```
//! use grundy::{Convention, Game, Options, Result, Solver, Winner};
//!
//! /// Knock down one pin, or two neighbours, in a row.
//! struct Kayles;
//!
//! impl Game for Kayles {
//!     type Position = u32;
//!
//!     fn options(&self, &row: &u32, options: &mut Options<u32>) -> Result<()> {
//!         for pins in 1..=row.min(2) {
//!             (0..=row - pins).try_for_each(|left| options.push(&[left, row - pins - left]))?;
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut solver = Solver::new(Kayles);
//! assert_eq!(solver.value(&[11])?, 6.into());
//! assert_eq!(solver.solve(&[5, 2], Convention::Normal)?.winning_move, Some(vec![1, 3, 2]));
//! assert_eq!(solver.winner(&[9], Convention::Misere)?, Winner::Second);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! # Your game beside the catalogue
//!
//! A [`Ruleset`] labels its moves and has positions that can be typed, so it also works in tables
//! and in sums with other games.
//!
//! ```
//! use grundy::{Component, Flow, Form, Moves, Nat, Position, Rules, Ruleset, Session, Wanted};
//!
//! /// Halve a heap, rounding down.
//! struct Halve;
//!
//! impl Ruleset for Halve {
//!     fn forms(&self) -> Vec<Form> {
//!         vec![Form::numbers("heap", &["n"])]
//!     }
//!
//!     fn moves(&self, from: &Component, moves: &mut Moves) -> Flow {
//!         let n = from.number(0);
//!         if n.is_zero() { Ok(()) } else { moves.push(&[], &[Component::heap(n / 2u8)]) }
//!     }
//! }
//!
//! let session = Session::default();
//! let mut position = session.position(&["nim", "2"])?;
//! position.add(Rules::new("halve", Halve), &["10^30"], &session)?;
//! assert_eq!(session.solve(position, &Wanted::Count)?.move_count, Some(Nat::ONE));
//! # Ok::<(), grundy::Error>(())
//! ```

mod cell;
mod context;
mod evaluate;
mod files;
mod fill;
mod justification;
mod load;
mod methods;
mod obstacle;
mod pattern;
mod planner;
mod position;
mod questions;
mod range;
mod report;
mod reports;
mod rules;
mod session;
mod syntax;
mod tables;
mod turn;

use context::{Context, PatternUse, Record};
use justification::Reason;
use obstacle::{Obstacle, Tried};
use planner::Planner;
use range::Range;
use rules::Summand;
use tables::GameTables;

pub use cell::{Cell, Measure};
pub use files::save;
pub use justification::Justification;
pub use pattern::Pattern;
pub use position::Position;
pub use questions::batch::{Layout, Reply, Show};
pub use questions::check::{Check, Counterexample};
pub use questions::count::{Count, Counting};
pub use questions::judge::{Approach, Emitted, Judge, Sampling, TestFile, Tests};
pub use questions::kernels::Kernels;
pub use questions::line::Line;
pub use questions::misere::{MisereRow, MisereTable};
pub use questions::play::{Advice, Match, View};
pub use questions::plot::{Format, Picture};
pub use questions::quotient::MisereQuotient;
pub use questions::solve::Answer;
pub use questions::survey::{Family, Finding, SurveyFile};
pub use questions::table::{Summary, Table};
pub use questions::value::Valuation;
pub use questions::verify::Verified;
pub use report::{Field, Report, ToReport};
pub use reports::Replies;
pub use rules::{Rules, Source};
pub use session::Session;
pub use turn::{Change, Turn, Wanted, WinningMove};
#[expect(deprecated, reason = "released names stay")]
pub use {grundy_core::Race, justification::Grounds};

pub use grundy_core::{
    Arg, ArgType, Basis, Breaking, Budget, ClosedForm, ClosedForms, Component, Convention, Digraph,
    Domain, Endings, Error, ErrorKind, Evidence, Flow, Form, Game, Halt, Hint, Host, Int, Known,
    Label, Labels, Move, Moves, Nat, Nature, Need, Nimber, NodeNames, Notation, Options,
    Periodicity, Progress, Result, Reward, Ruleset, Scoring, Search, SearchSize, Side, Sieve, Site,
    Solution, Solver, SparseSpace, Suspense, System, Tameness, Window, Winner, mex, nim_mul,
};
pub use grundy_engine::Evaluator;
pub use grundy_games::{CATALOGUE, Entry, Parameter, Setup};
pub use grundy_input::{GraphFormat, Note, Notes, TextReader, parse_number, quoted};
pub use grundy_misere::{Genus, Presentation};
pub use grundy_partizan::{AnyGame, Dyadic, OutcomeClass, Partizan, Thermograph, Value};
pub use grundy_patterns::emit::Language;
