//! A world of up to four dimensions on a page: a tile for each layer, z across and w down.

use std::ops::Range;

use overcompute::cubes::Pattern;
use overcompute::ndarray::{Array4, s};

use super::canvas::{Canvas, EMPTY, MARGIN, shade, text_width};
use super::{Bins, length};
use crate::cli::prose::counted;

/// The width and the height that the tiles share, in pixels.
const SIDE: usize = 900;
/// The side of the largest cell.
const LARGEST_CELL: usize = 16;
/// The side of the smallest dot in a nearly empty tile, where single pixels would be overlooked.
const LONE_DOT: usize = 3;
const GAP: usize = 8;
/// The height of the title and the line under it.
const HEAD: usize = 40;

/// Where everything goes, for any world within some bounds.
pub struct Tiles {
    dims: usize,
    /// `[w, z, y, x]`
    bins: [Bins; 4],
    /// The tiles in a row. Without a w axis, z wraps.
    across: usize,
    /// The side of a bin of cells, in pixels.
    cell: usize,
}

impl Tiles {
    pub fn new(bounds: &[Range<i64>]) -> Self {
        let dims = bounds.len();
        let [w, z, y, x] = [4, 3, 2, 1]
            .map(|rank| dims.checked_sub(rank).map_or(0..1, |axis| bounds[axis].clone()));
        let (w, z) = (Bins::at_most(17, &w), Bins::at_most(if dims == 4 { 17 } else { 64 }, &z));
        let across =
            if dims == 4 { z.count } else { z.count.div_ceil((z.count / 2).isqrt().max(1)) };
        let down = (w.count * z.count).div_ceil(across);
        let (width, height) = ((SIDE / across - GAP) as u64, (SIDE / down - GAP) as u64);
        let step = length(&x).div_ceil(width).max(length(&y).div_ceil(height));
        let (y, x) = (Bins::of_step(step, &y), Bins::of_step(step, &x));
        let cell = (width as usize / x.count).min(height as usize / y.count).min(LARGEST_CELL);
        Self { dims, bins: [w, z, y, x], across, cell }
    }

    /// The picture's size, with room for titles as long as `title`.
    pub fn size(&self, title: &str) -> (usize, usize) {
        let ([w, z, ..], (width, height)) = (self.bins, self.slot());
        let widths =
            [self.across * width - GAP, text_width(title, 2), text_width(&self.scale(), 1)];
        let height = HEAD + (w.count * z.count).div_ceil(self.across) * height - GAP;
        (widths.into_iter().fold(0, usize::max) + 2 * MARGIN, height + 2 * MARGIN)
    }

    /// Draws a world that lies within the bounds.
    pub fn draw(&self, size: (usize, usize), title: &str, world: &Pattern) -> Canvas {
        let mut canvas = Canvas::new(size);
        canvas.text((MARGIN, MARGIN), title, 2);
        canvas.text((MARGIN, MARGIN + 22), &self.scale(), 1);
        let ([_, z, y, x], (width, height), counts) = (self.bins, self.slot(), self.count(world));
        let per_bin: f64 = self.bins.iter().map(|bins| bins.step as f64).product();
        // Large cells are drawn apart, so that they can be counted.
        let dot = self.cell - usize::from(self.cell >= 6);
        for (tile, label) in self.labels().enumerate() {
            let left = MARGIN + tile % self.across * width;
            let top = MARGIN + HEAD + tile / self.across * height;
            canvas.text((left, top), &label, 1);
            let top = top + self.label_height();
            canvas.fill((left, top), (x.count * self.cell, y.count * self.cell), EMPTY);
            let layer = counts.slice(s![tile / z.count, tile % z.count, .., ..]);
            let occupied = || layer.indexed_iter().filter(|&(_, &live)| live > 0);
            // Merged cells have no shape left to spoil, so a few of them can be drawn large.
            let is_lone = x.step > 1 && 500 * occupied().count() < x.count.max(y.count).pow(2);
            let dot = if is_lone { dot.max(LONE_DOT) } else { dot };
            for ((row, column), &live) in occupied() {
                // One live cell in a vast bin must still be seen.
                let colour = shade(0.4 + 0.6 * (live as f64 / per_bin).sqrt());
                canvas.fill((left + column * self.cell, top + row * self.cell), (dot, dot), colour);
            }
        }
        canvas
    }

    /// The live cells in each bin: `[w, z, y, x]`.
    fn count(&self, world: &Pattern) -> Array4<u64> {
        let mut counts = Array4::zeros(self.bins.map(|bins| bins.count));
        for point in world.points() {
            let mut index = [0; 4];
            for (axis, at) in (4 - self.dims..).zip(point) {
                index[axis] = self.bins[axis].of(at);
            }
            counts[index] += 1;
        }
        counts
    }

    /// The width and height of a tile with its label and the gap after it.
    fn slot(&self) -> (usize, usize) {
        let [.., y, x] = self.bins;
        let width =
            self.labels().map(|label| text_width(&label, 1)).fold(x.count * self.cell, usize::max);
        (width + GAP, self.label_height() + y.count * self.cell + GAP)
    }

    fn label_height(&self) -> usize {
        if self.dims == 2 { 0 } else { 10 }
    }

    fn labels(&self) -> impl Iterator<Item = String> {
        let [w, z, ..] = self.bins;
        (0..w.count * z.count).map(move |tile| match (z.first(tile % z.count), self.dims) {
            (_, 2) => String::new(),
            (at, 3) => format!("z={at}"),
            (at, _) => format!("z={at} w={}", w.first(tile / z.count)),
        })
    }

    /// The origin, and how much is merged.
    fn scale(&self) -> String {
        let [w, z, y, x] = self.bins;
        let mut text = format!("top left: x={} y={}", x.start, y.start);
        if x.step > 1 {
            text += &format!(", a dot is {0} x {0} cells", x.step);
        }
        for (name, bins) in [("z", z), ("w", w)].into_iter().filter(|(_, bins)| bins.step > 1) {
            text += &format!(", a tile is {} in {name}", counted(bins.step, "layer"));
        }
        text
    }
}
