//! `--style layers`: a flat panel for each layer, z across and w down.

use overcompute::ndarray::{ArrayView3, Axis};

use super::canvas::{Canvas, Point};
use super::page::{GAP, MOST_PANELS, Painter, Panels};
use super::palette::{EMPTY, dying, shade};
use crate::render::scene::{Dot, Scene, W, X, Y, Z};

/// The total width and height available to the panels, in pixels.
const SIDE: usize = 900;
/// A smaller [`SIDE`] for a GIF whose cells are merged, as such frames compress badly.
const SCALED_GIF_SIDE: usize = 512 + GAP;
/// The side of the largest cell.
const LARGEST_CELL: usize = 16;
/// The side of the smallest dot in a nearly empty panel, where single pixels would be overlooked.
const LONE_DOT: usize = 3;

pub fn panels(scene: Scene, states: usize, is_animated: bool) -> Panels {
    let large = panels_within(SIDE, scene.clone(), states);
    let is_scaled = large.scene.axis(X).step > 1;
    if is_animated && is_scaled { panels_within(SCALED_GIF_SIDE, scene, states) } else { large }
}

fn panels_within(side: usize, scene: Scene, states: usize) -> Panels {
    let has_w = scene.dims() == 4;
    let most_layers = if has_w { MOST_PANELS } else { 64 };
    let scene = scene.scaled_to(W, most_layers).scaled_to(Z, most_layers);
    let [w, z, y, x] = [W, Z, Y, X].map(|axis| scene.axis(axis));
    // Without a w axis, the grid of panels is about twice as wide as it is high.
    let rows_of_z = if has_w { 1 } else { (z.count / 2).isqrt().max(1) };
    let across = z.count.div_ceil(rows_of_z);
    let down = (w.count * z.count).div_ceil(across);

    // x and y share one step, so that the cells stay square.
    let (width, height) = (side / across - GAP, side / down - GAP);
    let step = x.length().div_ceil(width as u64).max(y.length().div_ceil(height as u64));
    let scene = scene.scaled(&[X, Y], step);
    let pitch = (width / scene.axis(X).count).min(height / scene.axis(Y).count).min(LARGEST_CELL);
    let size = (scene.axis(X).count * pitch, scene.axis(Y).count * pitch);
    let painter = Squares { scene: scene.clone(), states, pitch, size };
    Panels { scene, along: Z, across, size, dot_name: "dot", painter: Box::new(painter) }
}

struct Squares {
    scene: Scene,
    states: usize,
    /// The pixels from one dot to the next.
    pitch: usize,
    size: Point,
}

impl Painter for Squares {
    fn paint(&self, canvas: &mut Canvas, _: usize, at: Point, dots: ArrayView3<'_, Dot>) {
        let (colour, side) = (self.colours(), self.dot_side(dots));
        let (layer, mut panel) = (dots.index_axis(Axis(0), 0), canvas.part(at, self.size));
        if side == 1 && self.pitch == 1 {
            return panel.zip_mut_with(&layer, |pixel, &dot| *pixel = colour(dot));
        }
        panel.fill(EMPTY);
        for ((row, column), &dot) in layer.indexed_iter().filter(|(_, dot)| dot.cells > 0) {
            let corner = (at.0 + column * self.pitch, at.1 + row * self.pitch);
            canvas.fill(corner, (side, side), colour(dot));
        }
    }
}

impl Squares {
    /// Returns a function from a dot to its palette index.
    fn colours(&self) -> impl Fn(Dot) -> u8 {
        /// Shades are precomputed for dots with fewer cells than this, which covers most dots.
        const TABLE: u32 = 256;
        let room: f64 = [X, Y, Z, W].map(|axis| self.scene.axis(axis).step as f64).iter().product();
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

    /// The side of the dots in a panel, in pixels.
    fn dot_side(&self, dots: ArrayView3<'_, Dot>) -> usize {
        let (x, y) = (self.scene.axis(X), self.scene.axis(Y));
        // Large cells have a gap between them, so that they can be counted.
        let usual = if self.pitch >= 6 { self.pitch - 1 } else { self.pitch };
        // Once cells are merged their exact shape is lost anyway, so isolated dots are enlarged.
        let occupied = dots.fold(0, |count, dot| count + usize::from(dot.cells > 0));
        let is_lone = x.step > 1 && 500 * occupied < x.count.max(y.count).pow(2);
        if is_lone { usual.max(LONE_DOT) } else { usual }
    }
}
