use grundy_core::{Budget, Error, Nat, Result, Ruleset};
use grundy_partizan::AnyGame;

use grundy_input::{GraphFile, GraphFormat, Notes, TextReader, parse_number};

/// A game of the catalogue.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name that selects the game.
    pub name: &'static str,
    /// What follows the colon in `name:VALUE`.
    pub parameter: Option<Parameter>,
    /// How one component is written.
    pub component: &'static str,
    /// The rules, in a sentence.
    pub rules: &'static str,
    /// What is known of it.
    pub theory: &'static str,
    /// An example to solve: the game and then a position.
    pub example: &'static str,
    pub(crate) build: fn(&Setup) -> Result<AnyGame>,
}

/// The parameter of a family of games.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// The name by which a setting or a template gives it.
    pub name: &'static str,
    /// The value when none is given.
    pub default: Option<&'static str>,
}

impl Parameter {
    pub(crate) const fn named(name: &'static str, default: Option<&'static str>) -> Option<Self> {
        Some(Self { name, default })
    }
}

/// What an [`Entry`] needs to become a ruleset.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Setup<'a> {
    /// The parameter's value as it was typed, or nothing.
    pub argument: &'a str,
    /// The nodes of a graph at which play ends.
    pub targets: &'a [String],
    /// The nodes of a Hackenbush picture that are on the ground.
    pub ground: &'a [String],
    /// Whether an edge list has a header, if the user has said.
    pub header: Option<bool>,
    /// The format of a graph file, if the user has said.
    pub graph_format: Option<GraphFormat>,
    /// The label of a file's encoding, if the user has said.
    pub encoding: Option<&'a str>,
    /// Where notes on a file go.
    pub notes: &'a Notes,
    /// The budget for reading a file.
    pub budget: &'a Budget,
}

impl<'a> Setup<'a> {
    /// A setup with no targets, no ground and no word on how a file is written.
    pub fn new(argument: &'a str, notes: &'a Notes, budget: &'a Budget) -> Self {
        let (header, graph_format, encoding) = (None, None, None);
        Self { argument, targets: &[], ground: &[], header, graph_format, encoding, notes, budget }
    }

    /// Opens the file that the argument names.
    pub(crate) fn open(&self) -> Result<TextReader<'static>> {
        TextReader::open_as(self.argument.as_ref(), self.encoding, self.budget)
    }

    /// Opens the graph file that the argument names, which may declare its own encoding.
    pub(crate) fn open_graph(&self) -> Result<TextReader<'static>> {
        GraphFile::open(self.argument.as_ref(), self.encoding, self.budget)
    }

    pub(crate) fn graph(&self, file: TextReader) -> Result<GraphFile> {
        GraphFile::read_as(file, self.graph_format, self.header, self.notes, self.budget)
    }

    /// The argument as a number called `name`, of at least `least`.
    pub(crate) fn number(&self, name: &str, least: u8) -> Result<Nat> {
        match parse_number(self.argument).map_err(|error| error.at(name))? {
            number if number >= Nat::from(least) => Ok(number),
            _ => Err(Error::input(format!("{name} must be at least {least}"))),
        }
    }
}

impl Entry {
    /// The game's usual names in Chinese. Any name may be followed by 博弈 or 游戏.
    pub fn aliases(&self) -> &'static [&'static str] {
        match self.name {
            "nim" => &["尼姆"],
            "anti-nim" => &["反尼姆", "反nim"],
            "bash" => &["巴什"],
            "wythoff" => &["威佐夫", "威索夫"],
            "fibonacci" => &["斐波那契", "斐波那契尼姆"],
            "staircase" => &["阶梯", "阶梯尼姆", "阶梯nim"],
            "euclid" => &["欧几里得", "欧几里德"],
            "coins" => &["翻硬币"],
            "domineering" => &["多米诺", "多米诺骨牌"],
            "toads" => &["蟾蜍与青蛙", "蟾蜍和青蛙"],
            "amazons" => &["亚马逊", "亚马逊棋"],
            "cutcake" => &["切蛋糕"],
            _ => &[],
        }
    }

    /// Whether the players always have different moves. In `subtract` and `hackenbush` that depends
    /// on the parameter.
    pub fn is_partizan(&self) -> bool {
        matches!(
            self.name,
            "domineering"
                | "toads"
                | "clobber"
                | "amazons"
                | "col"
                | "snort"
                | "stalk"
                | "cutcake"
                | "maundy-cake"
                | "value"
        )
    }

    /// The game as a rule file in which its parameter is still open, where there is one.
    pub fn open_text(&self) -> Option<String> {
        let (param, amounts) = match self.name {
            "bash" => ("M = 2", "1..min(n, M)"),
            "subtract" => ("S = [2]", "S"),
            _ => return None,
        };
        Some(format!(
            "param {param}\n{}",
            crate::heap::text("heap(n)", [crate::heap::taking(amounts)])
        ))
    }

    /// The name with its parameter: `bash:M`, or `wythoff[:A]` where there is a default.
    pub fn usage(&self) -> String {
        match self.parameter {
            None => self.name.into(),
            Some(Parameter { name, default: None }) => format!("{}:{name}", self.name),
            Some(Parameter { name, .. }) => format!("{}[:{name}]", self.name),
        }
    }

    /// The game's rules and shortcuts. Those of a partizan game need [`load`](Self::load).
    pub fn build(&self, setup: &Setup) -> Result<Box<dyn Ruleset>> {
        self.load(setup).map(AnyGame::into_ruleset)
    }

    /// The game, impartial or partizan.
    pub fn load(&self, setup: &Setup) -> Result<AnyGame> {
        (self.build)(setup)
    }
}
