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
    /// The width and the height of a panel.
    pub size: Point,
    /// What the caption calls a dot.
    pub dot_name: &'static str,
    pub painter: Box<dyn Painter>,
}

pub struct Page<'a> {
    panels: Panels,
    /// The positions of the panels and of their labels, from the top left corner of their grid.
    corners: Vec<Point>,
    labels: Vec<(Point, String)>,
    grid_size: Point,
    automaton: &'a Automaton,
    crop: Option<Crop>,
    /// The lines under the title that every frame has.
    caption: Vec<String>,
    /// The width of the grid or of the widest line of text.
    width: usize,
}

impl<'a> Page<'a> {
    /// A `remark` ends the caption. The page has room for the text of the highest cycle and population.
    pub fn new(
        panels: Panels,
        automaton: &'a Automaton,
        crop: Option<Crop>,
        remark: Option<String>,
        (cycle, population): (u128, u64),
    ) -> Self {
        let sides = (0..panels.scene.dims()).map(|axis| {
            let side = panels.scene.axis(axis);
            format!("{}={}..{}", axis_name(axis), side.start, side.end - 1)
        });
        let mut caption = vec![join(sides, "  ")];
        // Say how many cells or layers are merged into one.
        let (step, dims) = (panels.scene.axis(X).step, panels.scene.dims());
        if step > 1 {
            let sides = vec![step.to_string(); panels.along.min(dims)].join(" x ");
            caption.push(format!("a {} is {sides} cells", panels.dot_name));
        }
        for axis in panels.along..dims {
            if let layers @ 2.. = panels.scene.axis(axis).step {
                caption.push(format!("a panel is {layers} layers in {}", axis_name(axis)));
            }
        }
        if automaton.states() > 2 {
            caption.push("blue is live, and orange is dying".into());
        }
        caption.extend(remark);
        let (corners, labels, grid_size) = panels.layout();
        let mut page =
            Self { panels, corners, labels, grid_size, automaton, crop, caption, width: 0 };
        let dying = if automaton.states() > 2 { population } else { 0 };
        let widest = title_width(&page.title(cycle, population, dying)).max(grid_size.0);
        let lines = page.caption.iter().cloned().chain([page.left_out(population)]);
        page.width = lines.map(|line| text_width(&line)).fold(widest, usize::max);
        page
    }

    pub fn size(&self) -> Point {
        (self.width + 2 * MARGIN, self.top() + self.grid_size.1 + MARGIN)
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
        let Self { corners, labels, grid_size, .. } = self;
        let place = |&(x, y): &Point| ((self.size().0 - grid_size.0) / 2 + x, self.top() + y);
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
    /// The panels' corners, their labels, and the size of the grid. A label goes above each panel,
    /// or in a table of z by w, along the top and the left.
    fn layout(&self) -> (Vec<Point>, Vec<(Point, String)>, Point) {
        let above = self.labels(self.along);
        let beside = if self.along == Z { self.labels(W) } else { Vec::new() };
        let widest = |labels: &[String]| labels.iter().map(|label| text_width(label)).max();
        let left = widest(&beside).map_or(0, |width| width + GAP);
        let top = if above.is_empty() { 0 } else { LINE };
        let between_rows = if beside.is_empty() { GAP + top } else { GAP };
        let (width, height) = self.size;
        let width = width.max(widest(&above).unwrap_or(0));

        let (mut corners, mut labels, mut size) = (Vec::new(), Vec::new(), (0, 0));
        for panel in 0..above.len().max(1) * beside.len().max(1) {
            let (row, column) = (panel / self.across, panel % self.across);
            let (x, y) = (left + column * (width + GAP), top + row * (height + between_rows));
            if let Some(label) = above.get(panel) {
                labels.push(((x, y - LINE + 1), label.clone()));
            }
            if let (Some(label), 0) = (beside.get(row), column) {
                labels.push(((0, y + height / 2 - 4), label.clone()));
            }
            corners.push((x, y));
            size = (size.0.max(x + width), y + height);
        }
        (corners, labels, size)
    }

    /// A label for each bin of `axis`. There are none if the scene lacks that axis.
    fn labels(&self, axis: usize) -> Vec<String> {
        let bins = self.scene.axis(axis);
        let count = if axis < self.scene.dims() { bins.count } else { 0 };
        (0..count).map(|bin| format!("{}={}", axis_name(axis), bins.first(bin))).collect()
    }
}
