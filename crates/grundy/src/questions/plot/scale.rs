//! An axis over numbers that may be negative or fractions.

use grundy_core::{Error, Result};

use super::svg::{GREY, Svg};

/// The numbers from `low` to `high`, drawn from the pixel `from` to the pixel `to`.
pub struct Scale {
    low: f64,
    high: f64,
    pub from: f64,
    pub to: f64,
}

impl Scale {
    /// The scale of some numbers, with a margin around them.
    pub fn new(numbers: impl Iterator<Item = f64>, [from, to]: [f64; 2]) -> Result<Self> {
        let [low, high] =
            numbers.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        let margin = if high > low { (high - low) / 12.0 } else { 1.0 };
        let (low, high) = (low - margin, high + margin);
        if !(high - low).is_normal() || (high - low) < 1e-9 * high.abs() {
            return Err(Error::input("the values are too large to draw"));
        }
        Ok(Self { low, high, from, to })
    }

    pub fn at(&self, number: f64) -> f64 {
        self.from + (number - self.low) / (self.high - self.low) * (self.to - self.from)
    }

    /// Round numbers with their pixels.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let rough = (self.high - self.low) / 8.0;
        let unit = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .map(|it| it * unit)
            .into_iter()
            .find(|&it| it >= rough)
            .unwrap_or(unit);
        let places = (-step.log10().floor()).max(0.0) as usize;
        let numbers = ((self.low / step).ceil() as i64..=(self.high / step).floor() as i64)
            .map(move |it| it as f64 * step);
        numbers.map(move |it| {
            (
                self.at(it),
                if it.abs() < 1e7 { format!("{it:.places$}") } else { format!("{it:.2e}") },
            )
        })
    }

    /// Draws it upright, to the left of `x`.
    pub fn draw_up(&self, x: f64, title: &str, svg: &mut Svg) {
        for (y, label) in self.ticks() {
            svg.path(format_args!("M{x} {y:.1}h-5"), &format!("stroke=\"{GREY}\""));
            svg.text([x - 8.0, y + 4.0], "text-anchor=\"end\"", label);
        }
        svg.text(
            [-(self.from + self.to) / 2.0, 22.0],
            "text-anchor=\"middle\" transform=\"rotate(-90)\"",
            title,
        );
    }

    /// Draws it level, under `y`.
    pub fn draw_along(&self, y: f64, title: &str, svg: &mut Svg) {
        for (x, label) in self.ticks() {
            svg.path(format_args!("M{x:.1} {y}v5"), &format!("stroke=\"{GREY}\""));
            svg.text([x, y + 19.0], "text-anchor=\"middle\"", label);
        }
        svg.text([(self.from + self.to) / 2.0, y + 40.0], "text-anchor=\"middle\"", title);
    }
}
