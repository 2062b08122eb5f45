//! Tables as pictures: a scatter or density of one number, and a map of two.

use grundy_core::{Budget, Error, Nat, Result, Winner, abridged};
use itertools::Itertools;

use super::axes::{Axis, Frame};
use super::heading::Heading;
use super::sums::{Entries, NamedSpan};
use super::svg::{COUNTS, DRAW, INK, LOSS, NO_VALUE, Ramp, Svg, VALUES, WIN, mix};
use crate::{Cell, Measure};

pub const CORNER: [f64; 2] = [90.0, 60.0];
/// The room for the legend, and under the frame.
pub const MARGINS: [f64; 2] = [190.0, 56.0];
pub const WIDE: [f64; 2] = [640.0, 384.0];
pub const SQUARE: f64 = 512.0;
/// More rows than this are drawn as a density; a map up to this side has its values written in.
const MOST_DOTS: u64 = 20_000;
const MOST_WRITTEN: u64 = 24;
const LOSES: &str = "P: the mover loses";

pub fn draw(
    (entries, measure): (&Entries, Measure),
    spans: &[NamedSpan],
    heading: &Heading,
    budget: &Budget,
) -> Result<String> {
    let chart = Chart { entries, values: values(entries, heading, budget)?, budget };
    let frame = match (spans, measure) {
        ([rows, columns], _) => {
            Frame { corner: CORNER, size: [SQUARE; 2], axes: [axis(columns), axis(rows)] }
        }
        (_, Measure::Outcome) => Frame {
            corner: CORNER,
            size: [WIDE[0], 120.0],
            axes: [axis(&spans[0]), Axis { count: 0, ..axis(&spans[0]) }],
        },
        _ => Frame { corner: CORNER, size: WIDE, axes: [axis(&spans[0]), chart.values.clone()] },
    };
    let mut svg = Svg::new([0, 1].map(|i| frame.corner[i] + frame.size[i] + MARGINS[i]), heading);
    match (spans.len(), measure) {
        (1, Measure::Value) if frame.axes[0].count <= MOST_DOTS => chart.scatter(&frame, &mut svg),
        (1, Measure::Value) => chart.density(&frame, &mut svg)?,
        (_, Measure::Value) => chart.heat_map(&frame, &mut svg)?,
        _ => chart.outcomes(&frame, &mut svg)?,
    }
    frame.draw(&mut svg);
    Ok(svg.finish())
}

pub fn axis((title, span): &NamedSpan) -> Axis {
    let count = u64::try_from(span.end() - span.start() + 1u8).unwrap_or(u64::MAX);
    Axis { title: title.clone(), first: span.start().clone(), count }
}

/// The axis of the values, from 0 unless they are all far from it.
fn values(entries: &Entries, heading: &Heading, budget: &Budget) -> Result<Axis> {
    budget.check()?;
    let (least, most) =
        entries.cells().filter_map(|cell| cell.number()).minmax().into_option().unwrap_or_default();
    let first = if &least * 2u8 > most && least > Nat::from(100u8) { least } else { Nat::ZERO };
    let count = u64::try_from(most - &first + 1u8)
        .map_err(|_| Error::input("the values are too far apart to draw"))?;
    Ok(Axis { title: heading.entry.into(), first, count })
}

struct Chart<'a> {
    entries: &'a Entries,
    values: Axis,
    budget: &'a Budget,
}

/// The finite values in one cell of a map.
#[derive(Clone, Default)]
struct Block {
    zeros: f64,
    others: f64,
    /// Whether it has a position with no finite value.
    lacks: bool,
    /// The sum of the others, counted from the least that there can be.
    sum: f64,
}

/// Which of so many bins an offset among `count` falls in.
fn bin(offset: u64, count: u64, bins: usize) -> usize {
    (u128::from(offset) * bins as u128 / u128::from(count)) as usize
}

impl Chart<'_> {
    fn offset(&self, cell: &Cell) -> Option<u64> {
        (cell.number()? - &self.values.first).try_into().ok()
    }

    fn scatter(&self, frame: &Frame, svg: &mut Svg) {
        let [mut others, mut zeros, mut lacking] = [const { String::new() }; 3];
        for (row, cell) in self.entries.placed() {
            let [x, y] = frame.point([row, self.offset(&cell).unwrap_or(0)]);
            match cell.number() {
                Some(value) => {
                    *if value.is_zero() { &mut zeros } else { &mut others } +=
                        &format!("M{x:.1} {y:.1}h0")
                }
                None => lacking += &format!("M{x:.1} {:.1}h0", frame.corner[1] - 5.0),
            }
        }
        let width = (100.0 / (frame.axes[0].count as f64).sqrt()).clamp(2.0, 7.0);
        let positive = VALUES.at(0.5);
        let kinds = [
            (others, &*positive, "above 0"),
            (zeros, LOSS, "0"),
            (lacking, NO_VALUE, "no finite value"),
        ];
        for (line, (dots, colour, meaning)) in
            kinds.into_iter().filter(|(dots, ..)| !dots.is_empty()).enumerate()
        {
            svg.path(
                dots,
                &format!(
                    "stroke=\"{colour}\" stroke-width=\"{width:.1}\" stroke-linecap=\"round\""
                ),
            );
            svg.key([frame.legend()[0], frame.legend()[1] + 20.0 * line as f64], colour, meaning);
        }
    }

    fn density(&self, frame: &Frame, svg: &mut Svg) -> Result<()> {
        let (columns, rows) =
            (WIDE[0] as usize / 2, self.values.count.min(WIDE[1] as u64) as usize);
        let mut counts = vec![0u64; columns * rows];
        for (row, cell) in self.entries.placed() {
            self.budget.spend(16)?;
            if let Some(offset) = self.offset(&cell) {
                counts[bin(offset, self.values.count, rows) * columns
                    + bin(row, frame.axes[0].count, columns)] += 1;
            }
        }
        let most = counts.iter().copied().fold(2, u64::max);
        let colour =
            |&count: &u64| (count > 0).then(|| COUNTS.at((count as f64).ln() / (most as f64).ln()));
        svg.cells(frame.corner, frame.size, columns, &counts.iter().map(colour).collect_vec());
        let ends = ["1".into(), format!("{most} (log scale)")];
        colour_bar(svg, frame, &COUNTS, "positions in a cell", ends);
        Ok(())
    }

    /// Gathers the table in no more cells than the frame has room for, row by row.
    fn gather<T: Clone + Default>(
        &self,
        frame: &Frame,
        mut add: impl FnMut(&mut T, Cell),
    ) -> Result<(usize, Vec<T>)> {
        let [across, up] = frame.axes.each_ref().map(|axis| axis.count.max(1));
        let [columns, rows] = [across, up].map(|count| count.min(SQUARE as u64 / 2) as usize);
        let mut cells = vec![T::default(); columns * rows];
        for (index, cell) in self.entries.placed() {
            self.budget.spend(16)?;
            add(
                &mut cells[bin(index / across, up, rows) * columns
                    + bin(index % across, across, columns)],
                cell,
            );
        }
        Ok((columns, cells))
    }

    fn is_gathered(frame: &Frame) -> bool {
        frame.axes.iter().any(|axis| axis.count > SQUARE as u64 / 2)
    }

    fn heat_map(&self, frame: &Frame, svg: &mut Svg) -> Result<()> {
        let Axis { title, first, count } = &self.values;
        // The ramp is for the values above 0.
        let least = u64::from(first.is_zero());
        let (columns, blocks) =
            self.gather(frame, |block: &mut Block, cell| match self.offset(&cell) {
                Some(offset) if offset < least => block.zeros += 1.0,
                Some(offset) => {
                    (block.sum, block.others) =
                        (block.sum + (offset - least) as f64, block.others + 1.0)
                }
                None => block.lacks = true,
            })?;
        let height = |it: &Block| {
            it.sum / it.others.max(1.0) / count.saturating_sub(least + 1).max(1) as f64
        };
        let colour = |block: &Block| match block.zeros + block.others {
            0.0 => block.lacks.then(|| NO_VALUE.into()),
            all => Some(tint(VALUES.at(height(block)), LOSS, block.zeros / all)),
        };
        svg.cells(frame.corner, frame.size, columns, &blocks.iter().map(colour).collect_vec());
        if frame.axes.iter().all(|axis| axis.count <= MOST_WRITTEN)
            && self.entries.cells().all(|cell| cell.to_string().len() <= 3)
        {
            for (index, cell) in self.entries.placed() {
                let block = &blocks[index as usize];
                let [x, y] = frame.point([index % columns as u64, index / columns as u64]);
                let ink = if block.others > 0.0 && height(block) < 0.5 { INK } else { "white" };
                let style = format!("text-anchor=\"middle\" font-size=\"11\" fill=\"{ink}\"");
                svg.text([x, y + 4.0], &style, cell);
            }
        }
        let title = if Self::is_gathered(frame) { format!("mean {title}") } else { title.clone() };
        if *count > least {
            colour_bar(
                svg,
                frame,
                &VALUES,
                &title,
                [first + least, first + count - 1u8].map(abridged),
            );
        }
        let [x, y] = frame.legend();
        if blocks.iter().any(|block| block.zeros > 0.0) {
            svg.key([x, y + 230.0], LOSS, "0");
        }
        if blocks.iter().any(|block| block.lacks && block.zeros + block.others == 0.0) {
            svg.key([x, y + 250.0], NO_VALUE, "no finite value");
        }
        Ok(())
    }

    fn outcomes(&self, frame: &Frame, svg: &mut Svg) -> Result<()> {
        const KINDS: [(&str, &str); 3] =
            [(WIN, "N: the mover wins"), (DRAW, "D: a draw"), (LOSS, LOSES)];
        let (columns, counts) = self.gather(frame, |counts: &mut [u64; 3], cell| match cell {
            Cell::Outcome(Winner::Second) => counts[2] += 1,
            Cell::Outcome(Winner::Draw) => counts[1] += 1,
            _ => counts[0] += 1,
        })?;
        let colour = |counts: &[u64; 3]| {
            let all = Some(counts.iter().sum::<u64>()).filter(|&all| all > 0)?;
            let share = |kind: usize| counts[kind] as f64 / all as f64;
            Some((1..3).fold(WIN.into(), |under, kind| tint(under, KINDS[kind].0, share(kind))))
        };
        svg.cells(frame.corner, frame.size, columns, &counts.iter().map(colour).collect_vec());
        let [x, mut y] = frame.legend();
        for kind in (0..3).rev().filter(|&kind| counts.iter().any(|counts| counts[kind] > 0)) {
            svg.key([x, y], KINDS[kind].0, KINDS[kind].1);
            y += 20.0;
        }
        if Self::is_gathered(frame) {
            svg.text([x, y + 6.0], "", "A paler cell holds");
            svg.text([x, y + 22.0], "", "N-positions too.");
        }
        Ok(())
    }
}

/// A colour with a `share` of another in it. Losses may be few, so even one of them shows.
fn tint(under: String, over: &str, share: f64) -> String {
    if share > 0.0 { mix(&under, over, 0.4 + 0.6 * share) } else { under }
}

fn colour_bar(svg: &mut Svg, frame: &Frame, ramp: &Ramp, title: &str, [least, most]: [String; 2]) {
    let [x, y] = frame.legend();
    svg.text([x, y], "", title);
    let steps = (0..=64).map(|step| Some(ramp.at(f64::from(step) / 64.0)));
    svg.cells([x, y + 12.0], [16.0, 195.0], 1, &steps.collect_vec());
    svg.text([x + 22.0, y + 22.0], "", most);
    svg.text([x + 22.0, y + 207.0], "", least);
}
