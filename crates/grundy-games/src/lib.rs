//! The catalogue of games.
//!
//! Each module has one family: its plain rules, its shortcuts and its [`Entry`]. To add a game,
//! add a module and a line to [`CATALOGUE`]; the tests then hold its shortcuts against its rules.

mod all_but;
mod boards;
mod codes;
mod coins;
mod drawers;
mod dynamic;
mod entry;
mod euclid;
mod graph;
mod hackenbush;
mod heap;
mod list;
mod moore;
mod new_nim;
mod nim;
mod partizan;
mod picture;
mod span;
mod split;
mod staircase;
mod subtract;
mod welter;
mod wythoff;

use grundy_core::{Budget, Result, Ruleset};
use grundy_heaps::Code;
use grundy_input::{GraphFile, Notes};
use grundy_partizan::AnyGame;

pub use entry::{Entry, Parameter, Setup};

/// Every game that has a name.
pub static CATALOGUE: &[Entry] = &[
    nim::NIM,
    nim::ANTI_NIM,
    span::BASH,
    subtract::SUBTRACT,
    subtract::ALL_BUT,
    wythoff::WYTHOFF,
    dynamic::FIBONACCI,
    dynamic::DYNAMIC,
    split::LASKER,
    split::SPLIT,
    drawers::DRAWERS,
    euclid::EUCLID,
    codes::CODE,
    codes::KAYLES,
    codes::DAWSON_KAYLES,
    codes::DAWSON_CHESS,
    codes::OFFICERS,
    codes::GRUNDY,
    graph::GRAPH,
    staircase::STAIRCASE,
    welter::WELTER,
    moore::MOORE,
    new_nim::NEW_NIM,
    coins::COINS,
    hackenbush::HACKENBUSH,
    boards::cram::CRAM,
    boards::chomp::CHOMP,
    boards::node_kayles::NODE_KAYLES,
    partizan::domineering::DOMINEERING,
    partizan::toads::TOADS,
    partizan::clobber::CLOBBER,
    partizan::amazons::AMAZONS,
    partizan::colouring::COL,
    partizan::colouring::SNORT,
    partizan::stalk::STALK,
    partizan::cakes::CUTCAKE,
    partizan::cakes::MAUNDY_CAKE,
    partizan::value::VALUE,
];

/// The ruleset of a name that needs no file and no setting, such as `0.77`.
pub fn ruleset(name: &str, budget: &Budget) -> Option<Box<dyn Ruleset>> {
    let (entry, argument) = Entry::find(name)?;
    entry.build(&Setup::new(argument.unwrap_or_default(), &Notes::default(), budget)).ok()
}

/// Makes a game on a graph that has been read already.
pub type OnGraph = fn(GraphFile, &Setup) -> Result<AnyGame>;

/// The way to make an entry's game with no file, if it is played on a graph.
pub fn on_graph(entry: &Entry) -> Option<OnGraph> {
    let all: [(Entry, OnGraph); 5] = [
        (graph::GRAPH, graph::on),
        (hackenbush::HACKENBUSH, hackenbush::on),
        (boards::node_kayles::NODE_KAYLES, boards::node_kayles::on),
        (partizan::colouring::COL, partizan::colouring::col_on),
        (partizan::colouring::SNORT, partizan::colouring::snort_on),
    ];
    all.into_iter().find(|(known, _)| known.name == entry.name).map(|(_, on)| on)
}

impl Entry {
    /// The entry for a name in any letter case, or for a code, with the argument that it carries.
    pub fn find(text: &str) -> Option<(&'static Self, Option<&str>)> {
        if Code::resembles(text) {
            return Some((&codes::CODE, Some(text)));
        }
        let (name, argument) = text.split_once([':', '：']).unzip();
        let name = name.unwrap_or(text);
        // 博奕 is a common slip for 博弈.
        let suffixes = ["博弈", "博奕", "游戏"];
        let name = suffixes.iter().find_map(|word| name.strip_suffix(word)).unwrap_or(name);
        let is_called = |entry: &&Self| {
            [entry.name].iter().chain(entry.aliases()).any(|own| own.eq_ignore_ascii_case(name))
        };
        Some((CATALOGUE.iter().find(is_called)?, argument))
    }
}
