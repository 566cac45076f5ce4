//! One frame on a page: a title, a few lines that say what is shown, and a grid of labelled panels.

use std::iter;

use overcompute::cubes::Automaton;
use overcompute::ndarray::{ArrayView3, Axis};

use super::canvas::{Canvas, LINE, MARGIN, Point, TITLE_LINE, text_width, title_width};
use crate::cli::prose::{axis_name, counted, join};
use crate::render::scene::framing::Crop;
use crate::render::scene::{Dot, Frame, Scene, W, X, Z};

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
struct Layout {
    corners: Vec<Point>,
    labels: Vec<(Point, String)>,
    size: Point,
}

pub struct Page<'a> {
    panels: Panels,
    layout: Layout,
    automaton: &'a Automaton,
    crop: Option<Crop>,
    /// The lines under the title that every frame has.
    caption: Vec<String>,
    /// The width of the widest line of text.
    text_width: usize,
}

impl<'a> Page<'a> {
    /// A `remark` ends the caption.
    pub fn new(
        panels: Panels,
        automaton: &'a Automaton,
        crop: Option<Crop>,
        remark: Option<String>,
    ) -> Self {
        let sides = (0..panels.scene.dims()).map(|axis| {
            let side = panels.scene.axis(axis);
            format!("{}={}..{}", axis_name(axis), side.start, side.end - 1)
        });
        let mut caption = vec![join(sides, "  ")];
        caption.extend(panels.key());
        if automaton.states() > 2 {
            caption.push("blue is live, and orange is dying".into());
        }
        caption.extend(remark);
        let text_width = caption.iter().map(|line| text_width(line)).fold(0, usize::max);
        Self { layout: panels.layout(), panels, automaton, crop, caption, text_width }
    }

    /// Widens the page to fit the longest possible text for this cycle and population.
    pub fn make_room(&mut self, cycle: u128, population: u64) {
        let dying = if self.automaton.states() > 2 { population } else { 0 };
        let title = title_width(&self.title(cycle, population, dying));
        self.text_width = self.text_width.max(title).max(text_width(&self.left_out(population)));
    }

    pub fn size(&self) -> Point {
        let (width, height) = self.layout.size;
        (width.max(self.text_width) + 2 * MARGIN, self.top() + height + MARGIN)
    }

    /// Draws a frame, and counts the cells that lie outside the picture.
    pub fn draw(&self, Frame { cycle, cells }: &Frame) -> (Canvas, u64) {
        let dots = self.panels.scene.dots(cells);
        let count_shown = || dots.fold(0, |sum, dot| sum + u64::from(dot.cells));
        let outside = self.crop.map_or(0, |_| cells.population() - count_shown());
        let mut dying = 0;
        if cells.highest_state() > 1 {
            let words = cells.words().filter(|&(.., state)| state > 1);
            dying = words.map(|(_, word, _)| u64::from(word.count_ones())).sum();
        }

        let mut canvas = Canvas::new(self.size());
        canvas.title((MARGIN, MARGIN), &self.title(*cycle, cells.population() - dying, dying));
        for (index, line) in self.caption.iter().chain([&self.left_out(outside)]).enumerate() {
            canvas.text((MARGIN, MARGIN + TITLE_LINE + index * LINE), line);
        }
        let Layout { corners, labels, size } = &self.layout;
        let place = |&(x, y): &Point| ((self.size().0 - size.0) / 2 + x, self.top() + y);
        for (at, label) in labels {
            canvas.text(place(at), label);
        }
        let panels = dots.axis_chunks_iter(Axis(0), dots.len_of(Axis(0)) / corners.len());
        for (index, (at, dots)) in iter::zip(corners, panels).enumerate() {
            self.panels.painter.paint(&mut canvas, index, place(at), dots);
        }
        (canvas, outside)
    }

    fn title(&self, cycle: u128, live: u64, dying: u64) -> String {
        let (dims, parity) = (self.panels.scene.dims(), (cycle % 2) as u64);
        let population = if self.automaton.is_background_alive(dims, parity) {
            counted(live + dying, "dead cell") + " on a live background"
        } else if self.automaton.states() > 2 {
            format!("{}, {dying} dying", counted(live, "live cell"))
        } else {
            counted(live, "live cell")
        };
        format!("cycle {cycle}: {population}")
    }

    /// The line under the caption, which says how many cells are not shown.
    fn left_out(&self, cells: u64) -> String {
        match self.crop.filter(|_| cells > 0) {
            None => String::new(),
            Some(Crop::View) => counted(cells, "cell") + " outside the view",
            Some(Crop::Outliers) => counted(cells, "escaping or outlying cell") + " left out",
        }
    }

    /// The y at which the panels start.
    fn top(&self) -> usize {
        let lines = self.caption.len() + usize::from(self.crop.is_some());
        MARGIN + TITLE_LINE + lines * LINE + LINE / 2
    }
}

impl Panels {
    /// The caption lines that say how many cells or layers are merged into one.
    fn key(&self) -> Vec<String> {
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
    fn layout(&self) -> Layout {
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
