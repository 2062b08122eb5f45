//! A position as a player sees it.

use grundy_core::{ArgType, Component};
use itertools::Itertools;

use crate::evaluate::Rulesets;
use crate::{Rules, Summand};

/// Heaps up to this size are drawn as tokens, and so many components are drawn.
const MOST_TOKENS: usize = 50;
const MOST_DRAWN: usize = 30;

/// One component of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The component as it is typed.
    pub text: String,
    /// The name of its game, in a sum of several games.
    pub game: Option<String>,
    /// The sizes of its heaps, if it has heaps that are small enough to draw.
    pub heaps: Vec<usize>,
    /// Its board, in lines of text.
    pub board: Option<String>,
}

/// The first components of a sum, and how many more it has.
pub fn views(all: &Rulesets, sum: &[Summand]) -> (Vec<View>, usize) {
    let is_mixed = !sum.iter().map(|(game, _)| game).all_equal();
    let view = |(game, part): &Summand| View {
        text: all[*game].show(part),
        game: is_mixed.then(|| all[*game].name().into()),
        heaps: heaps(&all[*game], part),
        board: all[*game].ruleset.draw(part, None).filter(|_| part.copies().is_one()),
    };
    (sum.iter().take(MOST_DRAWN).map(view).collect(), sum.len().saturating_sub(MOST_DRAWN))
}

pub fn draw((views, more): (Vec<View>, usize)) -> String {
    let name = |view: &View| view.game.iter().chain([&view.text]).join(" ");
    let widths = views.iter().map(|view| name(view).chars().count());
    let width = widths.filter(|&width| width < 30).fold(1, usize::max);
    let tokens =
        |size: usize| (0..size).step_by(5).map(|at| "o".repeat(5.min(size - at))).join(" ");
    let lines = views.iter().zip(1..).map(|(view, number)| {
        let below = match (&view.board, &view.heaps[..]) {
            (Some(board), _) => board.lines().map(|line| format!("\n     {line}")).join(""),
            (None, &[heap]) => {
                let line = format!("{number:>3}: {:<width$}  {}", name(view), tokens(heap));
                return line.trim_end().into();
            }
            (None, heaps) => {
                let row = |&heap| format!("\n     | {}", tokens(heap)).trim_end().to_owned();
                heaps.iter().map(row).join("")
            }
        };
        format!("{number:>3}: {}{below}", name(view))
    });
    let more = (more > 0).then(|| format!("     and {more} more"));
    if views.is_empty() { "     nothing is left".into() } else { lines.chain(more).join("\n") }
}

/// The heaps of a component, if its name says that it has heaps.
fn heaps(rules: &Rules, part: &Component) -> Vec<usize> {
    let count = match &*rules.forms[part.form()].name {
        _ if !part.copies().is_one() => 0,
        "heap" | "pile" | "opening" => 1,
        "row" if rules.forms[part.form()].is_one(ArgType::Number) => 1,
        "heaps" | "piles" | "stairs" => MOST_DRAWN,
        _ => 0,
    };
    let small = |size| usize::try_from(size).ok().filter(|&size| size <= MOST_TOKENS);
    part.numbers().take(count).map(small).collect::<Option<_>>().unwrap_or_default()
}
