//! `--style layers`: a flat panel for each layer, z across and w down.

use overcompute::ndarray::{ArrayView2, ArrayView4, s};

use super::canvas::{Canvas, LINE, text_width};
use super::page::{Drawing, MOST_PANELS, Subject};
use super::palette::{EMPTY, dying, shade};
use crate::render::scene::{Bins, Dot, length};

/// The width and the height that the panels share, in pixels.
const SIDE: usize = 900;
/// The same for a film that must be scaled down. Its dots are noise, which a GIF cannot compress.
const SCALED_FILM_SIDE: usize = 512 + GAP;
/// The side of the largest cell.
const LARGEST_CELL: usize = 16;
/// The side of the smallest dot in a nearly empty panel, where single pixels would be overlooked.
const LONE_DOT: usize = 3;
const GAP: usize = 8;

pub struct Layers {
    dims: usize,
    states: usize,
    /// `[w, z, y, x]`
    bins: [Bins; 4],
    /// The panels in a row. Without a w axis, z wraps.
    across: usize,
    /// The pixels from one dot to the next.
    pitch: usize,
}

impl Layers {
    pub fn new(subject: &Subject) -> Self {
        let large = Self::within(SIDE, subject);
        let is_scaled = large.bins[3].step > 1;
        if subject.is_film && is_scaled { Self::within(SCALED_FILM_SIDE, subject) } else { large }
    }

    fn within(side: usize, subject: &Subject) -> Self {
        let (&Subject { dims, states, .. }, [w, z, y, x]) = (subject, &subject.sides);
        let most_layers = if dims == 4 { MOST_PANELS } else { 64 };
        let (w, z) = (Bins::at_most(most_layers, w), Bins::at_most(most_layers, z));
        // Without a w axis, the panels form a block about twice as wide as it is high.
        let rows_of_z = if dims == 4 { 1 } else { (z.count / 2).isqrt().max(1) };
        let across = z.count.div_ceil(rows_of_z);
        let down = (w.count * z.count).div_ceil(across);

        // x and y share one step, so that the cells stay square.
        let (width, height) = (side / across - GAP, side / down - GAP);
        let step = length(x).div_ceil(width as u64).max(length(y).div_ceil(height as u64));
        let (y, x) = (Bins::of_step(step, y), Bins::of_step(step, x));
        let pitch = (width / x.count).min(height / y.count).min(LARGEST_CELL);
        Self { dims, states, bins: [w, z, y, x], across, pitch }
    }

    /// Draws the dots of one layer: `[y, x]`.
    fn draw_panel(&self, canvas: &mut Canvas, at: (usize, usize), layer: ArrayView2<'_, Dot>) {
        let size = (layer.ncols() * self.pitch, layer.nrows() * self.pitch);
        let (colour, side) = (self.colours(), self.dot_side(layer));
        let mut panel = canvas.part(at, size);
        if side == 1 && self.pitch == 1 {
            return panel.zip_mut_with(&layer, |pixel, &dot| *pixel = colour(dot));
        }
        panel.fill(EMPTY);
        for ((row, column), &dot) in layer.indexed_iter().filter(|(_, dot)| dot.cells > 0) {
            let corner = (at.0 + column * self.pitch, at.1 + row * self.pitch);
            canvas.fill(corner, (side, side), colour(dot));
        }
    }

    /// What gives a dot its colour.
    fn colours(&self) -> impl Fn(Dot) -> u8 {
        /// Few dots have more cells, so the shades up to here are worked out once.
        const TABLE: u32 = 256;
        let room: f64 = self.bins.iter().map(|bins| bins.step as f64).product();
        // One live cell in a vast dot must still be seen.
        let live = move |cells: u32| match cells {
            0 => EMPTY,
            _ => shade(0.35 + (f64::from(cells) / room).sqrt()),
        };
        let table = Vec::from_iter((0..TABLE).map(live));
        move |dot| match dot.state {
            0 | 1 if dot.cells < TABLE => table[dot.cells as usize],
            0 | 1 => live(dot.cells),
            state => dying(state, self.states),
        }
    }

    /// The side of the dots in a layer, in pixels.
    fn dot_side(&self, layer: ArrayView2<'_, Dot>) -> usize {
        let [.., y, x] = self.bins;
        // Large cells are drawn apart, so that they can be counted.
        let usual = if self.pitch >= 6 { self.pitch - 1 } else { self.pitch };
        // Merged cells have no shape left to spoil, so a few of them can be drawn large.
        let occupied = layer.fold(0, |count, dot| count + usize::from(dot.cells > 0));
        let is_lone = x.step > 1 && 500 * occupied < x.count.max(y.count).pow(2);
        if is_lone { usual.max(LONE_DOT) } else { usual }
    }

    /// The room for the labels of w, on the left.
    fn indent(&self) -> usize {
        if self.dims == 4 { widest_label("w", self.bins[0]) + GAP } else { 0 }
    }

    /// The room for the labels of z: above the first row, and above each further one.
    fn headroom(&self) -> (usize, usize) {
        match self.dims {
            2 => (0, 0),
            3 => (LINE, LINE),
            _ => (LINE, 0),
        }
    }

    /// The pixels from one panel to the next, across and down.
    fn slot(&self) -> (usize, usize) {
        let [_, z, y, x] = self.bins;
        let label = if self.dims == 2 { 0 } else { widest_label("z", z) };
        (label.max(x.count * self.pitch) + GAP, y.count * self.pitch + GAP + self.headroom().1)
    }
}

impl Drawing for Layers {
    fn bins(&self) -> [Bins; 4] {
        self.bins
    }

    fn size(&self) -> (usize, usize) {
        let ([w, z, ..], (width, height)) = (self.bins, self.slot());
        let (down, (first, further)) = ((w.count * z.count).div_ceil(self.across), self.headroom());
        (self.indent() + self.across * width - GAP, first + down * height - further - GAP)
    }

    fn key(&self) -> Vec<String> {
        let [w, z, _, x] = self.bins;
        let dot = (x.step > 1).then(|| format!("a dot is {0} x {0} cells", x.step));
        dot.into_iter().chain(merged_layers("z", z)).chain(merged_layers("w", w)).collect()
    }

    fn draw(&self, canvas: &mut Canvas, (left, top): (usize, usize), dots: ArrayView4<'_, Dot>) {
        let ([w, z, y, _], (width, height), indent) = (self.bins, self.slot(), self.indent());
        for panel in 0..w.count * z.count {
            let (w_bin, z_bin) = (panel / z.count, panel % z.count);
            let panel_left = left + indent + panel % self.across * width;
            let panel_top = top + self.headroom().0 + panel / self.across * height;
            if self.dims > 2 && w_bin == 0 {
                canvas.text((panel_left, panel_top - LINE + 1), &label("z", z, z_bin));
            }
            if self.dims > 3 && z_bin == 0 {
                let middle = panel_top + y.count * self.pitch / 2;
                canvas.text((left, middle - 4), &label("w", w, w_bin));
            }
            self.draw_panel(canvas, (panel_left, panel_top), dots.slice(s![w_bin, z_bin, .., ..]));
        }
    }
}

pub fn label(axis: &str, bins: Bins, bin: usize) -> String {
    format!("{axis}={}", bins.first(bin))
}

pub fn widest_label(axis: &str, bins: Bins) -> usize {
    (0..bins.count).map(|bin| text_width(&label(axis, bins, bin))).fold(0, usize::max)
}

/// The line of the key for panels that hold several layers.
pub fn merged_layers(axis: &str, bins: Bins) -> Option<String> {
    (bins.step > 1).then(|| format!("a panel is {} layers in {axis}", bins.step))
}
