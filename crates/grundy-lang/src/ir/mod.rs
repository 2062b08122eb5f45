//! The checked form of a rule file. Names are indexes, and every expression has a type.

mod op;

use grundy_core::{Arg, ArgType, Component, Convention, Form, Int, Nat, Side, Winner, abridged};
use itertools::{Either, Itertools};

pub(crate) use op::{FOLDS, FUNCTIONS};
pub use op::{Fold, Op, built_ins, level};

use crate::source::{Source, Span};
use crate::value::{Value, brief};

/// What the innermost entries of a type are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// An integer of any size.
    Int,
    /// True or false.
    Bool,
    /// A sum of components.
    Position,
    /// Not yet inferred. None is left in a checked program.
    Unknown(usize),
}

/// A base inside `depth` levels of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the type's own line says it")]
pub struct Type {
    pub base: Base,
    pub depth: usize,
}

#[expect(missing_docs, reason = "the names say it")]
impl Type {
    pub const INT: Self = Self { base: Base::Int, depth: 0 };
    pub const BOOL: Self = Self { base: Base::Bool, depth: 0 };
    pub const POSITION: Self = Self { base: Base::Position, depth: 0 };
    pub const INTS: Self = Self::INT.list();

    pub const fn list(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub const fn entry(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }
}

/// The place of a variable among those of its game or function. The arguments come first.
pub type Slot = usize;

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it does.
    pub kind: Kind,
    /// The type of its value.
    pub ty: Type,
    /// Where it is written.
    pub span: Span,
}

/// The kinds of expression. `and`, `or` and chained comparisons are written with `If`.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A literal, or something computed once.
    Const(Value),
    /// A variable.
    Local(Slot),
    /// A parameter. None is left once they have values.
    Param(usize),
    /// An operator or a built-in function.
    Apply(Op, Vec<Expr>),
    /// A call of a `def`.
    Call(usize, Vec<Expr>),
    /// A component of a game.
    Component(usize, Vec<Expr>),
    /// The condition, then the two branches.
    If(Box<[Expr; 3]>),
    /// A value for the slot, then the result.
    Let(Slot, Box<[Expr; 2]>),
    /// An item for each way through the clauses, folded.
    Each(Fold, Vec<Clause>, Box<Expr>),
}

/// One step of a generator or a move. The syntax tree has names for slots, and its own expressions.
#[derive(Clone, Debug)]
pub enum Clause<S = Slot, E = Expr> {
    /// Goes on with each entry of a list in the slot.
    For(S, E),
    /// Goes on if a condition holds.
    If(E),
    /// Goes on with a value in the slot.
    Let(S, E),
}

impl<S: Copy, E> Clause<S, E> {
    /// Its list, condition or value.
    pub fn expr(&self) -> &E {
        let (Self::For(_, expr) | Self::If(expr) | Self::Let(_, expr)) = self;
        expr
    }

    /// The slot that it fills.
    pub fn slot(&self) -> Option<S> {
        match self {
            Self::For(slot, _) | Self::Let(slot, _) => Some(*slot),
            Self::If(_) => None,
        }
    }

    /// The same, to be changed.
    pub fn expr_mut(&mut self) -> &mut E {
        let (Self::For(_, expr) | Self::If(expr) | Self::Let(_, expr)) = self;
        expr
    }
}

impl Expr {
    pub(crate) fn integer(number: Int, span: Span) -> Self {
        Self { kind: Kind::Const(Value::Int(number)), ty: Type::INT, span }
    }

    /// The integer, if it is a constant one.
    pub fn number(&self) -> Option<&Int> {
        if let Kind::Const(Value::Int(number)) = &self.kind { Some(number) } else { None }
    }

    /// Whether it is the constant `truth`.
    pub fn is(&self, truth: bool) -> bool {
        matches!(self.kind, Kind::Const(Value::Bool(own)) if own == truth)
    }

    /// Its direct parts.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Const(_) | Kind::Local(_) | Kind::Param(_) => Vec::new(),
            Kind::Apply(_, parts) | Kind::Call(_, parts) | Kind::Component(_, parts) => {
                parts.iter().collect()
            }
            Kind::If(parts) => parts.iter().collect(),
            Kind::Let(_, parts) => parts.iter().collect(),
            Kind::Each(_, clauses, item) => {
                clauses.iter().map(Clause::expr).chain([&**item]).collect()
            }
        }
    }

    /// Puts a value in place of a variable. The value must read no variable that this one binds.
    pub fn substitute(&mut self, slot: Slot, value: &Self) {
        match self.kind {
            Kind::Local(own) if own == slot => self.kind = value.kind.clone(),
            _ => self.parts_mut().into_iter().for_each(|part| part.substitute(slot, value)),
        }
    }

    /// Its direct parts, to be changed.
    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            Kind::Const(_) | Kind::Local(_) | Kind::Param(_) => Vec::new(),
            Kind::Apply(_, parts) | Kind::Call(_, parts) | Kind::Component(_, parts) => {
                parts.iter_mut().collect()
            }
            Kind::If(parts) => parts.iter_mut().collect(),
            Kind::Let(_, parts) => parts.iter_mut().collect(),
            Kind::Each(_, clauses, item) => {
                clauses.iter_mut().map(Clause::expr_mut).chain([&mut **item]).collect()
            }
        }
    }

    /// This expression and all those inside it, each before its parts.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || stack.pop().inspect(|e| stack.extend(e.parts().iter().rev())))
    }

    /// Whether it changes by a fixed step when these slots do.
    pub fn is_affine(&self, moving: &[Slot]) -> bool {
        let all_affine = |parts: &[Self]| parts.iter().all(|part| part.is_affine(moving));
        match &self.kind {
            _ if !self.reads(moving) => true,
            _ if self.ty != Type::INT => false,
            Kind::Local(_) => true,
            Kind::Apply(Op::Add | Op::Subtract | Op::Negate, parts) => all_affine(parts),
            Kind::Apply(Op::Multiply, parts) => {
                parts.iter().any(|part| !part.reads(moving)) && all_affine(parts)
            }
            _ => false,
        }
    }

    /// Whether it reads one of these slots.
    pub fn reads(&self, slots: &[Slot]) -> bool {
        self.walk().any(|part| matches!(part.kind, Kind::Local(slot) if slots.contains(&slot)))
    }
}

/// A `def`, a `start` line, or the default of a `param`.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// The name of each slot.
    pub slots: Vec<String>,
    /// The types of its arguments.
    pub args: Vec<Type>,
    /// Its value.
    pub body: Expr,
}

/// A kind of component.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its name and arguments.
    pub form: Form,
    /// The name of each slot.
    pub slots: Vec<String>,
    /// The `let` and `wins` lines up to the last `wins`, then the other lines, each in order.
    pub lines: Vec<Line>,
    /// Its `loses if` and `draw if` lines. The `lines` leave no move where one of them holds.
    pub ends: Vec<End>,
    /// What Left gains if the mover has no move. It is evaluated after the `lines`.
    pub ends_with: Option<Expr>,
    /// Its `given` lines.
    pub given: Given,
}

/// A `loses if` or `draw if` line.
#[derive(Clone, Debug)]
pub struct End {
    /// A `let` line puts in it whether this line or an earlier one holds.
    pub slot: Slot,
    /// `Second` or `Draw`.
    pub winner: Winner,
    /// Where its first word is written.
    pub span: Span,
}

/// Some `given` lines.
#[derive(Clone, Debug, Default)]
pub struct Given {
    /// How many slots they need.
    pub slots: usize,
    /// An `if` for each line, after a `let` for each name that it needs.
    pub clauses: Vec<Clause>,
}

impl Given {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// The condition of each line.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().filter(|clause| clause.slot().is_none()).map(Clause::expr)
    }
}

/// A line of a game.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most lines are moves")]
pub enum Line {
    /// `let`
    Let(Slot, Expr),
    /// `wins if`
    Wins(Expr),
    /// `move`
    Move(Rule),
}

/// A `move` line.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its place among all the file's `move` lines.
    pub index: usize,
    /// Where it is written.
    pub span: Span,
    /// The player who has it, unless both do.
    pub side: Option<Side>,
    /// There is one move for each way through them.
    pub clauses: Vec<Clause>,
    /// What replaces the component.
    pub result: Expr,
    /// The mover's points. Like `again`, it is evaluated only for a move that is not skipped.
    pub gain: Option<Expr>,
    /// Whether the same player moves next.
    pub again: Option<Expr>,
}

impl Rule {
    /// Its expressions, in order.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let last = [&self.result].into_iter().chain(&self.gain).chain(&self.again);
        self.clauses.iter().map(Clause::expr).chain(last)
    }
}

impl Line {
    /// The rule, if it is a `move` line.
    pub fn rule(&self) -> Option<&Rule> {
        if let Self::Move(rule) = self { Some(rule) } else { None }
    }
}

impl Game {
    /// Its `move` lines.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.lines.iter().filter_map(Line::rule)
    }

    /// How many lines it takes to know whether the mover wins at once.
    #[inline]
    pub fn opening(&self) -> usize {
        self.lines.iter().rposition(|line| matches!(line, Line::Wins(_))).map_or(0, |last| last + 1)
    }

    /// Whether all its arguments are integers.
    pub fn is_numeric(&self) -> bool {
        self.form.args.iter().all(|(_, holds)| *holds == ArgType::Number)
    }
}

/// A checked rule file.
#[derive(Clone, Debug)]
pub struct Program {
    /// Its text.
    pub source: std::sync::Arc<Source>,
    /// The convention of its `play` line.
    pub play: Convention,
    /// Its parameters' defaults.
    pub params: Vec<Function>,
    /// Its `def` lines.
    pub defs: Vec<Function>,
    /// Its games.
    pub games: Vec<Game>,
    /// Its `start` line.
    pub start: Option<Function>,
    /// The `given` lines at the top that speak of the arguments of `start`.
    pub given_start: Given,
    /// The other `given` lines at the top, which are about the parameters.
    pub given_params: Given,
    /// The characters in its literals.
    pub alphabet: String,
}

impl Program {
    /// Every expression that is not part of another.
    pub fn roots_mut(&mut self) -> Vec<&mut Expr> {
        let functions = self.params.iter_mut().chain(&mut self.defs).chain(&mut self.start);
        let mut roots: Vec<_> = functions.map(|function| &mut function.body).collect();
        let mut given = vec![&mut self.given_params, &mut self.given_start];
        let mut of_lines = Vec::new();
        for game in &mut self.games {
            given.insert(given.len() - 2, &mut game.given);
            for line in &mut game.lines {
                match line {
                    Line::Let(_, expr) | Line::Wins(expr) => of_lines.push(expr),
                    Line::Move(Rule { clauses, result, gain, again, .. }) => {
                        let clauses = clauses.iter_mut().map(Clause::expr_mut);
                        of_lines.extend(clauses.chain([result]).chain(gain).chain(again));
                    }
                }
            }
            of_lines.extend(&mut game.ends_with);
        }
        roots.extend(given.into_iter().flat_map(|it| &mut it.clauses).map(Clause::expr_mut));
        roots.append(&mut of_lines);
        roots
    }

    /// The kinds of component: the `start` line if there is one, then the games.
    pub fn forms(&self) -> Vec<Form> {
        let start = self.start.iter().map(|start| {
            let holds = |ty: &Type| if ty.depth == 0 { ArgType::Number } else { ArgType::List };
            let args = start.slots.iter().cloned().zip(start.args.iter().map(holds));
            Form::new(start.name.clone(), args)
        });
        start.chain(self.games.iter().map(|game| game.form.clone())).collect()
    }

    /// The least value of a parameter that varies: 1, or 0 if a `given` line has a say in it.
    pub fn least_value(&self, name: &str) -> u8 {
        let mut parts = self.given_params.clauses.iter().flat_map(|clause| clause.expr().walk());
        (!parts.any(|part| matches!(part.kind, Kind::Param(at) if self.params[at].name == name)))
            .into()
    }

    /// The place of a game among the [forms](Self::forms).
    #[inline]
    pub fn form_of(&self, game: usize) -> usize {
        game + usize::from(self.start.is_some())
    }

    /// The `given` lines about the arguments of one of the [forms](Self::forms).
    pub fn given(&self, form: usize) -> &Given {
        form.checked_sub(self.form_of(0)).map_or(&self.given_start, |game| &self.games[game].given)
    }

    /// The index of the game of a component that is not a start.
    #[inline]
    pub fn index_of(&self, component: &Component) -> usize {
        component.form() - self.form_of(0)
    }

    /// The game of a component that is not a start.
    #[inline]
    pub fn game(&self, component: &Component) -> &Game {
        &self.games[self.index_of(component)]
    }

    /// A component as the rules would write it.
    pub fn name(&self, component: &Component) -> String {
        format!("{}({})", self.form_name(component), component.args().iter().format(", "))
    }

    /// The start of a component's [name](Self::name), which is quick to find however large it is.
    pub fn brief_name(&self, component: &Component) -> String {
        const SHOWN: usize = 40;
        let number = |number: &Nat| brief(&number.clone().into());
        let args = component.args().iter().take(SHOWN).map(|arg| match arg {
            Arg::Number(only) => number(only),
            Arg::List(entries) => format!("[{}]", entries.iter().take(SHOWN).map(number).join(",")),
            _ => arg.to_string(),
        });
        abridged(format!("{}({})", self.form_name(component), args.format(", ")))
    }

    fn form_name(&self, component: &Component) -> &str {
        match &self.start {
            Some(start) if component.form() == 0 => &start.name,
            _ => &self.game(component).form.name,
        }
    }

    /// Every expression of its games and `def` lines.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let lines = self.games.iter().flat_map(|game| &game.lines).flat_map(|line| match line {
            Line::Let(_, expr) | Line::Wins(expr) => Either::Left([expr].into_iter()),
            Line::Move(rule) => Either::Right(rule.exprs()),
        });
        let endings = self.games.iter().flat_map(|game| &game.ends_with);
        self.defs.iter().map(|def| &def.body).chain(lines).chain(endings).flat_map(Expr::walk)
    }

    /// The file's game, if it is the only one and is played on single heaps to the end.
    pub fn heap_game(&self) -> Option<&Game> {
        let [game] = &self.games[..] else { return None };
        (game.form.is_one(ArgType::Number) && game.opening() == 0).then_some(game)
    }

    /// Whether any game has a `wins if` line.
    pub fn can_win_at_once(&self) -> bool {
        self.games.iter().any(|game| game.opening() > 0)
    }

    /// Whether it is for a lone component: it has a `loses if` or a `draw if` line, or both a
    /// `wins if` line and one-sided moves, or `again` with no points.
    pub fn is_lone(&self) -> bool {
        self.games.iter().any(|game| !game.ends.is_empty())
            || self.can_win_at_once() && self.is_partizan()
            || self.play != Convention::Score && self.has_rewards()
    }

    /// Whether it is played for points, or a move may keep the turn.
    pub fn has_rewards(&self) -> bool {
        self.play == Convention::Score || self.rules().any(|rule| rule.again.is_some())
    }

    /// Whether it may matter which player moves.
    pub fn has_sides(&self) -> bool {
        self.is_partizan() || self.games.iter().any(|game| game.ends_with.is_some())
    }

    /// Whether some move is only one player's.
    pub fn is_partizan(&self) -> bool {
        self.rules().any(|rule| rule.side.is_some())
    }

    /// The impartial game in which both players have the moves of this one.
    pub fn of_side(&self, side: Side) -> Self {
        let mut own = self.clone();
        for lines in own.games.iter_mut().map(|game| &mut game.lines) {
            lines.retain(
                |line| !matches!(line, Line::Move(rule) if rule.side == Some(side.other())),
            );
            lines.iter_mut().for_each(|line| {
                if let Line::Move(rule) = line {
                    rule.side = None
                }
            });
        }
        own
    }

    /// Every `move` line, by its index.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.games.iter().flat_map(Game::rules)
    }

    /// Whether it is plain that no move leaves more than one component.
    pub fn never_splits(&self) -> bool {
        self.is_lone() || self.rules().all(|rule| is_single(&rule.result))
    }

    /// Whether it is plain that any `start` line gives no more than one component.
    pub fn starts_one(&self) -> bool {
        self.is_lone() || self.start.as_ref().is_none_or(|start| is_single(&start.body))
    }
}

fn is_single(position: &Expr) -> bool {
    match &position.kind {
        Kind::Component(..) | Kind::Const(_) => true,
        Kind::If(parts) => parts[1..].iter().all(is_single),
        _ => false,
    }
}
