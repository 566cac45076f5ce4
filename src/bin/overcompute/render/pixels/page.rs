//! One frame on a page: a title, a few lines that say what is shown, and the panels.

use std::iter;

use overcompute::cubes::Automaton;
use overcompute::ndarray::Axis;

use super::canvas::{Canvas, LINE, MARGIN, Point, TITLE_LINE, text_width, title_width};
use super::panels::{Layout, Panels};
use crate::cli::prose::{axis_name, counted, join};
use crate::render::scene::Frame;
use crate::render::scene::framing::Crop;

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
