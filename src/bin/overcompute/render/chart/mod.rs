//! SVG charts: an [`Svg`] is the page, and a [`Plot`] on it has an [`Axis`] each way.

mod axis;
mod svg;

pub use self::axis::{Axis, round_step};
pub use self::svg::{Look, MARGIN, Svg, WIDTH};

/// A line with more points than this has a marker only on its last point.
const MOST_MARKERS: usize = 30;
/// The height of a line of small text, and about the width of one of its characters.
const LINE: f64 = 18.0;
const CHARACTER: f64 = 7.5;

/// Two axes, lines of data and a legend.
pub struct Plot {
    x: Axis,
    y: Axis,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    /// The y of the next entry in the legend.
    key_y: f64,
}

impl Plot {
    /// Draws the axes between the left and right `sides`, with `title` below. Advances `svg.y`.
    pub fn new(svg: &mut Svg, axes: [Axis; 2], sides: [f64; 2], height: f64, title: &str) -> Self {
        let ([x, y], [left, right], top) = (axes, sides, svg.y + 8.0);
        let bottom = top + height;
        let plot = Self { x, y, left, right, top, bottom, key_y: top + LINE / 2.0 };
        let mut last = f64::INFINITY;
        for (value, label) in &plot.y.labels {
            let y = plot.y(*value);
            if (y - last).abs() >= LINE {
                svg.text(if plot.y.has_grid { "soft end" } else { "end" }, [left - 8.0, y], label);
                plot.y.has_grid.then(|| svg.line("class=\"grid\"", &[[left, y], [right, y]]));
                last = y;
            }
        }
        let mut taken_to = 0.0;
        for (value, label) in &plot.x.labels {
            let (x, half) = (plot.x(*value), CHARACTER * (label.chars().count() + 1) as f64 / 2.0);
            if x - half >= taken_to {
                svg.text("soft middle", [x, bottom + 14.0], label);
                plot.x.has_grid.then(|| svg.line("class=\"grid\"", &[[x, top], [x, bottom + 4.0]]));
                taken_to = x + half;
            }
        }
        svg.text("soft middle", [left.midpoint(right), bottom + 33.0], title);
        svg.y = bottom + 44.0;
        plot
    }

    /// Where a value lies on the page.
    pub fn x(&self, value: f64) -> f64 {
        self.left + (self.right - self.left) * self.x.fraction(value)
    }

    pub fn y(&self, value: f64) -> f64 {
        self.bottom + (self.top - self.bottom) * self.y.fraction(value)
    }

    pub fn places(&self, values: &[[f64; 2]]) -> Vec<[f64; 2]> {
        values.iter().map(|&[x, y]| [self.x(x), self.y(y)]).collect()
    }

    /// A line through `values`, with markers.
    pub fn line(&self, svg: &mut Svg, look: Look, values: &[[f64; 2]]) {
        let places = self.places(values);
        svg.line(&look.stroke(), &places);
        let unmarked = if places.len() > MOST_MARKERS { places.len() - 1 } else { 0 };
        places[unmarked..].iter().for_each(|&place| svg.marker(look, place));
    }

    /// Adds an entry to the legend on the right of the plot.
    pub fn key(&mut self, svg: &mut Svg, look: Look, label: &str) {
        let (x, y) = (self.right, self.key_y);
        svg.line(&look.stroke(), &[[x + 14.0, y], [x + 42.0, y]]);
        svg.marker(look, [x + 28.0, y]);
        svg.text("", [x + 50.0, y], label);
        self.key_y += LINE;
    }
}
