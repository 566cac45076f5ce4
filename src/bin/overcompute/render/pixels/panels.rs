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

    /// Paints panel number `index` from `dots`, `[z, y, x]`, with its top left corner at `at`.
    fn paint(&self, canvas: &mut Canvas, index: usize, at: Point, dots: ArrayView3<'_, Dot>);
}

/// A scene as laid out by one style.
pub struct Panels {
    /// The scene, scaled down to fit the page.
    pub scene: Scene,
    /// The axis that varies from panel to panel, `Z` or `W`. Lower axes lie within a panel.
    pub along: usize,
    /// The number of panels in a row.
    pub across: usize,
    /// What the caption calls a dot.
    pub dot_name: &'static str,
    pub painter: Box<dyn Painter>,
}

/// The positions of the panels and their labels, relative to the top left corner of the grid.
#[derive(Default)]
pub struct Layout {
    pub corners: Vec<Point>,
    pub labels: Vec<(Point, String)>,
    pub size: Point,
}

impl Panels {
    /// The caption lines that say how many cells or layers are merged into one.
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

    /// Puts a label above each panel, or in a table of z by w, along the top and the left.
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

    /// A label for each bin of `axis`. There are none if the scene lacks that axis.
    fn labels(&self, axis: usize) -> Vec<String> {
        let bins = self.scene.axis(axis);
        let count = if axis < self.scene.dims() { bins.count } else { 0 };
        (0..count).map(|bin| format!("{}={}", axis_name(axis), bins.first(bin))).collect()
    }
}
