//! One frame on a page: a title, a few lines that say what is shown, and a drawing in some style.

use std::ops::Range;

use overcompute::cubes::Pattern;
use overcompute::ndarray::ArrayView4;

use super::Style;
use super::canvas::{Canvas, LINE, MARGIN, TITLE_LINE, text_width, title_width};
use super::framing::Crop;
use super::layers::Layers;
use super::solid::Solid;
use crate::cli::prose::{axis_name, counted};
use crate::render::scene::{self as view, Bins, Dot};

/// The most panels along z or w in four dimensions. Beyond that, neighbouring layers share one.
pub const MOST_PANELS: usize = 17;

/// What is to be drawn, in every frame.
pub struct Subject {
    pub dims: usize,
    /// `[w, z, y, x]`. An axis that the world lacks is one cell thick.
    pub sides: [Range<i64>; 4],
    /// The rule's number of states.
    pub states: usize,
    pub is_film: bool,
}

impl Subject {
    pub fn new(bounds: &[Range<i64>], states: usize, is_film: bool) -> Self {
        let (dims, mut sides) = (bounds.len(), [0..1, 0..1, 0..1, 0..1]);
        for (side, bound) in sides[4 - dims..].iter_mut().zip(bounds) {
            // Where nothing ever lived, one dead cell is drawn.
            *side = bound.start..bound.end.max(bound.start + 1);
        }
        Self { dims, sides, states, is_film }
    }
}

/// What each style provides.
pub trait Drawing: Send + Sync {
    /// How the cells are gathered into dots: `[w, z, y, x]`.
    fn bins(&self) -> [Bins; 4];

    /// Its width and height in pixels.
    fn size(&self) -> (usize, usize);

    /// A line for each way in which cells are merged.
    fn key(&self) -> Vec<String>;

    fn draw(&self, canvas: &mut Canvas, top_left: (usize, usize), dots: ArrayView4<'_, Dot>);
}

pub struct Page {
    drawing: Box<dyn Drawing>,
    dims: usize,
    crop: Crop,
    /// The lines under the title that every frame has.
    caption: Vec<String>,
}

impl Page {
    pub fn new(style: Style, subject: &Subject, crop: Crop, step: Option<String>) -> Self {
        let drawing: Box<dyn Drawing> = match style {
            Style::Layers => Box::new(Layers::new(subject)),
            Style::Cubes => Box::new(Solid::new(subject)),
        };
        let sides = subject.sides.iter().rev().take(subject.dims).enumerate();
        let sides = sides
            .map(|(axis, side)| format!("{}={}..{}", axis_name(axis), side.start, side.end - 1));
        let mut caption = vec![Vec::from_iter(sides).join("  ")];
        caption.extend(drawing.key());
        if subject.states > 2 {
            caption.push("blue is live, and orange is dying".into());
        }
        caption.extend(step);
        Self { drawing, dims: subject.dims, crop, caption }
    }

    /// The size that has room for this `title`, and for any count of cells up to `population`.
    pub fn size(&self, title: &str, population: u64) -> (usize, usize) {
        let left_out = self.left_out(population);
        let lines = self.caption.iter().chain(&left_out).map(|line| text_width(line));
        let (width, height) = self.drawing.size();
        let width = lines.fold(width.max(title_width(title)), usize::max);
        (width + 2 * MARGIN, self.top() + height + MARGIN)
    }

    /// Draws a world, and counts the cells that lie outside the picture.
    pub fn draw(&self, size: (usize, usize), title: &str, world: &Pattern) -> (Canvas, u64) {
        let bins = self.drawing.bins();
        let dots = view::dots(world, &bins[4 - self.dims..]);
        let dots = dots.into_shape_with_order(bins.map(|bins| bins.count)).expect("axes of 1");
        let outside = match self.crop {
            Crop::None => 0,
            _ => world.population() - dots.fold(0, |sum, dot| sum + u64::from(dot.cells)),
        };

        let mut canvas = Canvas::new(size);
        canvas.title((MARGIN, MARGIN), title);
        for (index, line) in self.caption.iter().chain(&self.left_out(outside)).enumerate() {
            canvas.text((MARGIN, MARGIN + TITLE_LINE + index * LINE), line);
        }
        let left = (size.0 - self.drawing.size().0) / 2;
        self.drawing.draw(&mut canvas, (left, self.top()), dots.view());
        (canvas, outside)
    }

    /// The last line of the caption.
    fn left_out(&self, cells: u64) -> Option<String> {
        match (self.crop, cells) {
            (Crop::None, _) | (_, 0) => None,
            (Crop::View, _) => Some(counted(cells, "cell") + " outside the view"),
            (Crop::Bulk, _) => Some(counted(cells, "escaping or outlying cell") + " left out"),
        }
    }

    /// Where the drawing starts.
    fn top(&self) -> usize {
        let lines = self.caption.len() + usize::from(self.crop != Crop::None);
        MARGIN + TITLE_LINE + lines * LINE + LINE / 2
    }
}
