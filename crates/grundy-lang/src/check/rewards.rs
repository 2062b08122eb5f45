//! Where `gains`, `again` and `ends with` mean something.

use grundy_core::Convention;

use super::endings::first_split;
use crate::ir::Program;
use crate::source::Fallible;

pub(super) fn admit(program: &Program) -> Fallible<()> {
    if program.play == Convention::Score {
        return Ok(());
    }
    let gains = program.rules().flat_map(|rule| &rule.gain);
    if let Some(points) = gains.chain(program.games.iter().flat_map(|game| &game.ends_with)).next()
    {
        return points.span.fail("points count only in a file that has the line `play score`");
    }
    let Some(again) = program.rules().find_map(|rule| rule.again.as_ref()) else { return Ok(()) };
    if !matches!(program.play, Convention::Normal | Convention::Misere) {
        return again.span.fail(format!("`again` has no meaning under `play {}`", program.play));
    }
    first_split(program).map_or(Ok(()), |split| {
        let line = program.source.line(again.span);
        split.fail(format!(
            "this may be several components, but without `play score` the `again` on line {line} is \
             for a lone one"
        ))
    })
}
