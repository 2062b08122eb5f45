//! Just enough SVG, and colours that readers with any colour vision can tell apart.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::heading::Heading;

/// Each colour has one meaning in all pictures. The first two are from Okabe and Ito's palette.
pub const LOSS: &str = "#0072b2";
pub const DRAW: &str = "#e69f00";
/// Left and Right, from the same palette.
pub const SIDES: [&str; 2] = ["#56b4e9", "#d55e00"];
pub const WIN: &str = "#f0f0f0";
pub const NO_VALUE: &str = "#888888";
/// From the least to the most, each ever darker: values above 0, and counts of positions. They are
/// from Brewer's YlGn and RdPu.
pub const VALUES: Ramp = Ramp(["#d9f0a3", "#78c679", "#238443", "#004529"]);
pub const COUNTS: Ramp = Ramp(["#fa9fb5", "#dd3497", "#ae017e", "#49006a"]);
pub const GREY: &str = "#999999";
pub const INK: &str = "#222222";
/// About how wide a letter is.
pub const LETTER: f64 = 7.6;

pub struct Ramp([&'static str; 4]);

impl Ramp {
    /// The colour at a `share` from 0 to 1.
    pub fn at(&self, share: f64) -> String {
        let place = share.clamp(0.0, 1.0) * 3.0;
        let stop = (place as usize).min(2);
        mix(self.0[stop], self.0[stop + 1], place - stop as f64)
    }
}

/// The colour that lies a `share` of the way between two.
pub fn mix(from: &str, to: &str, share: f64) -> String {
    let part =
        |colour: &str, at| u8::from_str_radix(&colour[at..at + 2], 16).map_or(0.0, f64::from);
    // Few shades let neighbouring cells merge.
    let share = (share * 16.0).round() / 16.0;
    let [r, g, b] =
        [1, 3, 5].map(|at| (part(from, at) * (1.0 - share) + part(to, at) * share) as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Whether a letter is Chinese, or of a script that is as wide.
pub fn is_wide(letter: char) -> bool {
    letter >= '\u{2e80}'
}

pub fn width_of(text: &str) -> f64 {
    text.chars().map(|c| if is_wide(c) { 2.0 * LETTER } else { LETTER }).sum()
}

fn escaped(text: impl Display) -> String {
    let is_allowed = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.to_string().replace(|c| !is_allowed(c), "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub struct Svg(String);

impl Svg {
    pub fn new([width, height]: [f64; 2], heading: &Heading) -> Self {
        let (width, height) =
            (width.max(width_of(&heading.title) * 1.3 + 40.0).ceil(), height.ceil());
        let mut svg = Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans, sans-serif\" font-size=\"12\" fill=\"{INK}\">\n<title>{}</title>\n",
            escaped(&heading.title)
        ));
        svg.rectangle([0.0, 0.0], [width, height], "fill=\"white\"");
        svg.text([20.0, 24.0], "font-size=\"16\"", &heading.title);
        svg.text([20.0, 42.0], "fill=\"#555555\"", &heading.evidence);
        svg
    }

    pub fn add(&mut self, element: impl Display) {
        self.0 += &format!("{element}\n");
    }

    pub fn text(&mut self, [x, y]: [f64; 2], style: &str, text: impl Display) {
        self.add(format_args!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>", escaped(text)));
    }

    pub fn rectangle(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], style: &str) {
        self.add(format_args!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {style}/>"
        ));
    }

    pub fn path(&mut self, path: impl Display, style: &str) {
        self.add(format_args!("<path d=\"{path}\" {style}/>"));
    }

    /// Fills a box with rows of cells, from the bottom up.
    pub fn cells(
        &mut self,
        [x, y]: [f64; 2],
        [width, height]: [f64; 2],
        columns: usize,
        colours: &[Option<String>],
    ) {
        let mut paths = BTreeMap::<&str, String>::new();
        for (row, colours) in colours.chunks(columns).enumerate() {
            let mut column = 0;
            for run in colours.chunk_by(|a, b| a == b) {
                if let Some(colour) = &run[0] {
                    *paths.entry(colour).or_default() +=
                        &format!("M{column} {row}h{0}v1h-{0}z", run.len());
                }
                column += run.len();
            }
        }
        let scale = [width / columns as f64, -height / (colours.len() / columns) as f64];
        let transform =
            format!("translate({x} {}) scale({:.5} {:.5})", y + height, scale[0], scale[1]);
        self.add(format_args!("<g transform=\"{transform}\" shape-rendering=\"crispEdges\">"));
        paths.into_iter().for_each(|(colour, path)| self.path(path, &format!("fill=\"{colour}\"")));
        self.add("</g>");
    }

    /// One line of a legend.
    pub fn key(&mut self, [x, y]: [f64; 2], colour: &str, meaning: &str) {
        self.rectangle(
            [x, y - 11.0],
            [13.0, 13.0],
            &format!("fill=\"{colour}\" stroke=\"{GREY}\""),
        );
        self.text([x + 19.0, y], "", meaning);
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
