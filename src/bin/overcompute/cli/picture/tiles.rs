//! A world of up to four dimensions on a page: a tile for each layer, z across and w down.

use std::ops::Range;

use overcompute::cubes::Pattern;
use overcompute::ndarray::{Array4, ArrayView2, s};

use super::canvas::{Canvas, EMPTY, MARGIN, dying, shade, text_width};
use crate::cli::prose::counted;
use crate::cli::view::{Bins, length};

/// The width and the height that the tiles share, in pixels.
const SIDE: usize = 900;
/// The side of the largest cell.
const LARGEST_CELL: usize = 16;
/// The side of the smallest dot in a nearly empty tile, where single pixels would be overlooked.
const LONE_DOT: usize = 3;
const GAP: usize = 8;
/// The height of the title and the line under it.
const HEAD: usize = 40;

/// The cells that share a dot.
#[derive(Clone, Copy, Default)]
struct Bin {
    cells: u64,
    /// The lowest state among them, which gives the dot its colour.
    youngest: u8,
}

/// Where everything goes, for any world within some bounds.
pub struct Tiles {
    dims: usize,
    /// The rule's number of states.
    states: usize,
    /// `[w, z, y, x]`
    bins: [Bins; 4],
    /// The tiles in a row. Without a w axis, z wraps.
    across: usize,
    /// The side of a bin of cells, in pixels.
    cell: usize,
}

impl Tiles {
    pub fn new(bounds: &[Range<i64>], states: usize) -> Self {
        let dims = bounds.len();
        // An axis that the world lacks is one cell thick.
        let mut sides = [0..1, 0..1, 0..1, 0..1];
        sides[4 - dims..].clone_from_slice(bounds);
        let [w, z, y, x] = sides;

        let most_layers = if dims == 4 { 17 } else { 64 };
        let (w, z) = (Bins::at_most(most_layers, &w), Bins::at_most(most_layers, &z));
        // Without a w axis, the tiles form a block about twice as wide as it is high.
        let rows_of_z = if dims == 4 { 1 } else { (z.count / 2).isqrt().max(1) };
        let across = z.count.div_ceil(rows_of_z);
        let down = (w.count * z.count).div_ceil(across);

        // x and y share one step, so that the cells stay square.
        let (width, height) = ((SIDE / across - GAP) as u64, (SIDE / down - GAP) as u64);
        let step = length(&x).div_ceil(width).max(length(&y).div_ceil(height));
        let (y, x) = (Bins::of_step(step, &y), Bins::of_step(step, &x));
        let cell = (width as usize / x.count).min(height as usize / y.count).min(LARGEST_CELL);
        Self { dims, states, bins: [w, z, y, x], across, cell }
    }

    /// The picture's size, with room for titles as long as `title`.
    pub fn size(&self, title: &str) -> (usize, usize) {
        let [w, z, ..] = self.bins;
        let (slot_width, slot_height) = self.slot();
        let down = (w.count * z.count).div_ceil(self.across);
        let head_width = text_width(title, 2).max(text_width(&self.scale(), 1));
        let width = head_width.max(self.across * slot_width - GAP);
        let height = HEAD + down * slot_height - GAP;
        (width + 2 * MARGIN, height + 2 * MARGIN)
    }

    /// Draws a world that lies within the bounds.
    pub fn draw(&self, size: (usize, usize), title: &str, world: &Pattern) -> Canvas {
        let mut canvas = Canvas::new(size);
        canvas.text((MARGIN, MARGIN), title, 2);
        canvas.text((MARGIN, MARGIN + 22), &self.scale(), 1);
        let [_, z, ..] = self.bins;
        let (width, height) = self.slot();
        let counts = self.count(world);
        for (tile, label) in self.labels().enumerate() {
            let left = MARGIN + tile % self.across * width;
            let top = MARGIN + HEAD + tile / self.across * height;
            canvas.text((left, top), &label, 1);
            let layer = counts.slice(s![tile / z.count, tile % z.count, .., ..]);
            self.draw_tile(&mut canvas, (left, top + self.label_height()), layer);
        }
        canvas
    }

    /// Draws a `layer` of bins: `[y, x]`.
    fn draw_tile(
        &self,
        canvas: &mut Canvas,
        (left, top): (usize, usize),
        layer: ArrayView2<'_, Bin>,
    ) {
        let (rows, columns) = layer.dim();
        canvas.fill((left, top), (columns * self.cell, rows * self.cell), EMPTY);
        let cells_per_bin: f64 = self.bins.iter().map(|bins| bins.step as f64).product();
        let dot = self.dot(layer);
        for ((row, column), bin) in layer.indexed_iter().filter(|(_, bin)| bin.cells > 0) {
            let colour = match bin.youngest {
                // One live cell in a vast bin must still be seen.
                1 => shade(0.4 + 0.6 * (bin.cells as f64 / cells_per_bin).sqrt()),
                state => dying(state, self.states),
            };
            canvas.fill((left + column * self.cell, top + row * self.cell), (dot, dot), colour);
        }
    }

    /// The side of the dots in a layer, in pixels.
    fn dot(&self, layer: ArrayView2<'_, Bin>) -> usize {
        let [.., y, x] = self.bins;
        // Large cells are drawn apart, so that they can be counted.
        let usual = if self.cell >= 6 { self.cell - 1 } else { self.cell };
        // Merged cells have no shape left to spoil, so a few of them can be drawn large.
        let occupied = layer.iter().filter(|bin| bin.cells > 0).count();
        let is_lone = x.step > 1 && 500 * occupied < x.count.max(y.count).pow(2);
        if is_lone { usual.max(LONE_DOT) } else { usual }
    }

    /// The cells in each bin: `[w, z, y, x]`.
    fn count(&self, world: &Pattern) -> Array4<Bin> {
        let mut counts = Array4::default(self.bins.map(|bins| bins.count));
        for (point, state) in world.points().zip(world.states()) {
            let mut index = [0; 4];
            for (axis, at) in (4 - self.dims..).zip(point) {
                index[axis] = self.bins[axis].of(at);
            }
            let bin: &mut Bin = &mut counts[index];
            bin.youngest = if bin.cells == 0 { state } else { state.min(bin.youngest) };
            bin.cells += 1;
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

    /// The origin, how much is merged, and what the colours mean.
    fn scale(&self) -> String {
        let [w, z, y, x] = self.bins;
        let mut text = format!("top left: x={} y={}", x.start, y.start);
        if x.step > 1 {
            text += &format!(", a dot is {0} x {0} cells", x.step);
        }
        for (name, bins) in [("z", z), ("w", w)].into_iter().filter(|(_, bins)| bins.step > 1) {
            text += &format!(", a tile is {} in {name}", counted(bins.step, "layer"));
        }
        if self.states > 2 {
            text += ", blue is live and orange is dying";
        }
        text
    }
}
