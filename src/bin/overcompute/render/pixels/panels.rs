//! A scene as a grid of labelled panels, whatever the style of each.

use overcompute::ndarray::ArrayView3;

use super::canvas::{Canvas, LINE, Point, text_width};
use crate::cli::prose::axis_name;
use crate::render::scene::{Dot, Scene, W, X, Z};

/// The pixels between panels.
pub const GAP: usize = 8;
/// The most panels along z or w in four dimensions. Beyond that, neighbouring layers share one.
pub const MOST_PANELS: u64 = 17;

pub trait Painter: Send + Sync {
    /// The width and the height of a panel.
    fn size(&self) -> Point;

    /// Paints the panel of this `index`, with its top left corner `at` a pixel: `[z, y, x]`.
    fn paint(&self, canvas: &mut Canvas, index: usize, at: Point, dots: ArrayView3<'_, Dot>);
}

/// What a style makes of a scene.
pub struct Panels {
    /// Scaled down until it fits.
    pub scene: Scene,
    /// The axis that goes from panel to panel, `Z` or `W`. Those below it lie within a panel.
    pub along: usize,
    /// The panels in a row.
    pub across: usize,
    /// What the caption calls a dot.
    pub dot_name: &'static str,
    pub painter: Box<dyn Painter>,
}

/// Where the panels and their labels go, from the top left corner of them all.
#[derive(Default)]
pub struct Layout {
    pub corners: Vec<Point>,
    pub labels: Vec<(Point, String)>,
    pub size: Point,
}

impl Panels {
    /// A line for each way in which cells are merged.
    pub fn key(&self) -> Vec<String> {
        let (step, dims, mut lines) = (self.scene.axis(X).step, self.scene.dims(), Vec::new());
        if step > 1 {
            let sides = vec![step.to_string(); self.along.min(dims)].join(" x ");
            lines.push(format!("a {} is {sides} cells", self.dot_name));
        }
        for axis in self.along..dims {
            if let layers @ 2.. = self.scene.axis(axis).step {
                lines.push(format!("a panel is {layers} layers in {}", axis_name(axis)));
            }
        }
        lines
    }

    /// Each panel has its label above it, unless they form a table: that has z along the top, and w
    /// down the left.
    pub fn layout(&self) -> Layout {
        let above = self.labels(self.along);
        let beside = if self.along == Z { self.labels(W) } else { Vec::new() };
        let widest = |labels: &[String]| labels.iter().map(|label| text_width(label)).max();
        let left = widest(&beside).map_or(0, |width| width + GAP);
        let top = if above.is_empty() { 0 } else { LINE };
        let between_rows = if beside.is_empty() { GAP + top } else { GAP };
        let (width, height) = self.painter.size();
        let width = width.max(widest(&above).unwrap_or(0));

        let mut layout = Layout::default();
        for panel in 0..above.len().max(1) * beside.len().max(1) {
            let (row, column) = (panel / self.across, panel % self.across);
            let (x, y) = (left + column * (width + GAP), top + row * (height + between_rows));
            if let Some(label) = above.get(panel) {
                layout.labels.push(((x, y - LINE + 1), label.clone()));
            }
            if let (Some(label), 0) = (beside.get(row), column) {
                layout.labels.push(((0, y + height / 2 - 4), label.clone()));
            }
            layout.corners.push((x, y));
            layout.size = (layout.size.0.max(x + width), y + height);
        }
        layout
    }

    /// One for each dot along an `axis`, if the scene has that axis.
    fn labels(&self, axis: usize) -> Vec<String> {
        let bins = self.scene.axis(axis);
        let count = if axis < self.scene.dims() { bins.count } else { 0 };
        (0..count).map(|bin| format!("{}={}", axis_name(axis), bins.first(bin))).collect()
    }
}
