/// A setting or a question that a message points to. Each front end has its own
/// [spelling](crate::Host::spell): a flag, a keyword or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Listing the catalogue.
    Catalogue,
    /// Solving a position.
    Solve,
    /// Rules that are given as text.
    RuleText,
    /// A position that is read from a file.
    PositionFile,
    /// The convention.
    Play,
    /// The values of parameters.
    Set,
    /// The nodes at which a token stops.
    Target,
    /// The nodes that are on the ground.
    Ground,
    /// Saying whether an edge list has a header.
    Header(bool),
    /// Naming the format of a graph file.
    GraphFormat,
    /// Naming the encoding of a file.
    Encoding,
    /// The checkpoint.
    Checkpoint,
    /// Allowing conjectures.
    Conjecture,
    /// Asking for the move with the least or greatest label.
    BestMove,
    /// Asking for no moves.
    NoMoves,
    /// Asking for the winner alone.
    WinnerOnly,
    /// The template of a judge's input.
    Template,
    /// Counting without regard to order.
    Unordered,
    /// The expression that a count adds up.
    Sum,
    /// A formula for the value.
    Value,
    /// A formula for whether the mover loses.
    Losing,
    /// The parameters at whose every value a formula is to hold.
    Vary,
    /// A formula for the score.
    Score,
    /// What is said of each case.
    Show,
    /// A program that uses no pattern.
    Table,
    /// How many components come from one range.
    Copies,
    /// What counts are taken modulo.
    Modulus,
    /// How many positions are drawn at random.
    Random,
}

impl Hint {
    /// The setting's name in the crate `grundy`.
    pub fn in_rust(self) -> &'static str {
        match self {
            Self::Catalogue => "CATALOGUE",
            Self::Solve => "solve",
            Self::RuleText => "rules",
            Self::PositionFile => "a file",
            Self::Play => "Session::play",
            Self::Set => "Session::set",
            Self::Target => "Session::targets",
            Self::Ground => "Session::ground",
            Self::Header(true) => "Session::header = Some(true)",
            Self::Header(false) => "Session::header = Some(false)",
            Self::GraphFormat => "Session::graph_format",
            Self::Encoding => "Session::encoding",
            Self::Checkpoint => "Session::checkpoint",
            Self::Conjecture => "Session::conjecture",
            Self::BestMove => "Wanted",
            Self::NoMoves => "Wanted::First(0)",
            Self::WinnerOnly => "Wanted::Winner",
            Self::Template => "Layout::Template",
            Self::Unordered => "Counting::unordered",
            Self::Sum => "Counting::sum",
            Self::Value => "Measure::Value",
            Self::Losing => "Measure::Outcome",
            Self::Show => "Show",
            Self::Table => "Approach::Table",
            Self::Copies => "copies",
            Self::Modulus => "Counting::modulus",
            Self::Random => "Sampling::cases",
            Self::Score => "Measure::Score",
            Self::Vary => "Session::pattern_varying",
        }
    }
}
