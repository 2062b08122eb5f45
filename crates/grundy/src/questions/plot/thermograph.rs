//! A thermograph, with values growing to the left as the literature draws them.

use grundy_core::{Result, Side, abridged};
use itertools::Itertools;

use super::heading::Heading;
use super::scale::Scale;
use super::svg::{GREY, INK, SIDES, Svg};
use crate::Valuation;

const CORNER: [f64; 2] = [90.0, 60.0];
const SIZE: [f64; 2] = [480.0, 320.0];

pub fn draw(Valuation { value, thermograph, .. }: &Valuation, evidence: String) -> Result<String> {
    let heading = Heading {
        title: format!("The thermograph of {}", abridged(value.text(60))),
        evidence,
        entry: "value",
    };
    let walls = Side::BOTH.map(|side| {
        thermograph.wall(side).iter().map(|it| it.each_ref().map(|it| it.roughly())).collect_vec()
    });
    let [foot, mean] = walls[0][walls[0].len() - 1];
    let ([left, top], [right, bottom]) = (CORNER, [0, 1].map(|i| CORNER[i] + SIZE[i]));
    let tip = if foot > 0.0 { 1.3 * foot } else { 1.0 };
    let across = Scale::new(walls.iter().flatten().map(|it| it[1]), [right, left])?;
    let up = Scale::new([0.0, tip].into_iter(), [bottom, top])?;
    let mut svg = Svg::new([right + 240.0, bottom + 56.0], &heading);
    svg.rectangle(CORNER, SIZE, &format!("fill=\"none\" stroke=\"{GREY}\""));
    svg.path(
        format_args!("M{left} {:.1}H{right}", up.at(0.0)),
        &format!("stroke=\"{GREY}\" stroke-dasharray=\"4\""),
    );
    let mast = vec![[foot, mean], [tip, mean]];
    for (corners, colour) in [&mast].into_iter().chain(&walls).zip([INK, SIDES[0], SIDES[1]]) {
        let points = corners
            .iter()
            .map(|&[tax, x]| format!("{:.1} {:.1}", across.at(x), up.at(tax)))
            .join("L");
        svg.path(
            format_args!("M{points}"),
            &format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"2.5\""),
        );
    }
    across.draw_along(bottom, "value", &mut svg);
    up.draw_up(left, "temperature", &mut svg);
    let keys = [
        (SIDES[0], format!("left stop {}", thermograph.stop(Side::Left))),
        (SIDES[1], format!("right stop {}", thermograph.stop(Side::Right))),
        (INK, format!("mean {}", thermograph.mean())),
        ("none", format!("temperature {}", thermograph.temperature())),
    ];
    for (line, (colour, text)) in keys.iter().enumerate() {
        svg.key([right + 20.0, top + 12.0 + 20.0 * line as f64], colour, &format!("{text:.28}"));
    }
    Ok(svg.finish())
}
