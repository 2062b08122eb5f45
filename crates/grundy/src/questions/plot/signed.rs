//! Tables whose entries favour one player or the other: a scatter of one number, or a map of two.

use grundy_core::{Budget, Error, Result};
use grundy_partizan::{Dyadic, OutcomeClass, Value};
use itertools::Itertools;

use super::axes::{Axis, Frame};
use super::chart::{CORNER, MARGINS, SQUARE, WIDE, axis};
use super::heading::Heading;
use super::scale::Scale;
use super::sums::{Entries, NamedSpan};
use super::svg::{GREY, INK, SIDES, Svg, WIN, mix, width_of};
use crate::{Cell, Measure};

const MOST_ENTRIES: usize = 1 << 18;

/// What a chart knows of one position.
struct Entry {
    place: u64,
    text: String,
    /// A game's mean stands for it.
    number: f64,
    colour: String,
}

fn colour(class: OutcomeClass) -> &'static str {
    [SIDES[0], SIDES[1], WIN, INK][class as usize]
}

pub fn draw(
    (entries, measure): (&Entries, Measure),
    spans: &[NamedSpan],
    heading: &Heading,
    budget: &Budget,
) -> Result<String> {
    let entry = |(place, cell): (u64, Cell)| {
        let (number, class, text) = match &cell {
            Cell::Form(value) => {
                (value.thermograph(budget)?.mean().roughly(), value.outcome(), value.text(40))
            }
            // Whoever moves has Left's colour.
            Cell::Score(lead) => {
                let lead = Value::number(lead.clone());
                (lead.as_number().map_or(0.0, Dyadic::roughly), lead.outcome(), cell.to_string())
            }
            Cell::Class(class) => (0.0, *class, class.to_string()),
            _ => return Err(Error::input("a game with draws and two sides has no picture")),
        };
        Ok(Entry { place, text, number, colour: colour(class).into() })
    };
    let mut all: Vec<_> = entries.placed().take(MOST_ENTRIES + 1).map(entry).try_collect()?;
    let is_scatter = spans.len() == 1 && measure != Measure::Outcome;
    let bare = Axis { count: 0, ..axis(&spans[0]) };
    let (size, axes) = match spans {
        [rows, columns] => ([SQUARE; 2], [axis(columns), axis(rows)]),
        _ => ([WIDE[0], if is_scatter { WIDE[1] } else { 120.0 }], [axis(&spans[0]), bare]),
    };
    let frame = Frame { corner: CORNER, size, axes };
    if frame.axes[0].count.saturating_mul(frame.axes[1].count.max(1)) > MOST_ENTRIES as u64 {
        return Err(Error::input("a picture of such a game has room for 2^18 positions"));
    }
    let mut svg =
        Svg::new([0, 1].map(|i| CORNER[i] + size[i] + MARGINS[i] + [50.0, 0.0][i]), heading);
    let [x, mut y] = frame.legend();
    for class in OutcomeClass::ALL
        .into_iter()
        .filter(|&it| all.iter().any(|entry| entry.colour == colour(it)))
    {
        let meaning = match measure {
            Measure::Score => {
                ["the mover leads", "the mover trails", "", "a draw"][class as usize].into()
            }
            _ => format!("{class}: {}", class.meaning()),
        };
        svg.key([x, y], colour(class), &meaning);
        y += 20.0;
    }
    if is_scatter {
        scatter(&all, &frame, heading, &mut svg)?;
    } else {
        let most = all.iter().map(|it| it.number.abs()).fold(0.0, f64::max);
        for entry in all.iter_mut().filter(|it| most > 0.0 && SIDES.contains(&&*it.colour)) {
            entry.colour =
                mix("#ffffff", &entry.colour, 0.3 + 0.7 * (entry.number.abs() / most).sqrt());
        }
        if most > 0.0 {
            svg.text([x, y + 6.0], "", format!("Deeper is further from 0, up to {most}."));
        }
        map(&all, &frame, &mut svg);
    }
    frame.draw(&mut svg);
    Ok(svg.finish())
}

fn scatter(all: &[Entry], frame: &Frame, heading: &Heading, svg: &mut Svg) -> Result<()> {
    let up = Scale::new(all.iter().map(|it| it.number), [CORNER[1] + frame.size[1], CORNER[1]])?;
    let width = (100.0 / (all.len() as f64).sqrt()).clamp(2.0, 7.0);
    for (colour, entries) in
        all.iter().into_group_map_by(|it| &it.colour).into_iter().sorted_by_key(|it| it.0)
    {
        let dot = |it: &&Entry| {
            format!("M{:.1} {:.1}h0", frame.point([it.place, 0])[0], up.at(it.number))
        };
        let dots = entries.iter().map(dot).unique().join("");
        for (colour, width) in [(GREY, width + 1.5), (colour, width)] {
            svg.path(
                &dots,
                &format!(
                    "stroke=\"{colour}\" stroke-width=\"{width:.1}\" stroke-linecap=\"round\""
                ),
            );
        }
    }
    up.draw_up(CORNER[0], heading.entry, svg);
    Ok(())
}

fn map(all: &[Entry], frame: &Frame, svg: &mut Svg) {
    let [columns, rows] = frame.axes.each_ref().map(|axis| axis.count.max(1));
    let mut colours = vec![None; (columns * rows) as usize];
    all.iter().for_each(|it| colours[it.place as usize] = Some(it.colour.clone()));
    svg.cells(frame.corner, frame.size, columns as usize, &colours);
    let [width, height] = [frame.size[0] / columns as f64, frame.size[1] / rows as f64];
    for entry in all.iter().filter(|it| height >= 14.0 && width_of(&it.text) <= width) {
        let (x, y) = (entry.place % columns, rows - entry.place / columns);
        let is_dark = u8::from_str_radix(&entry.colour[3..5], 16).is_ok_and(|green| green < 0x98);
        let style = format!(
            "text-anchor=\"middle\" font-size=\"11\" fill=\"{}\"",
            if is_dark { "white" } else { INK }
        );
        svg.text(
            [CORNER[0] + (x as f64 + 0.5) * width, CORNER[1] + (y as f64 - 0.5) * height + 4.0],
            &style,
            &entry.text,
        );
    }
}
