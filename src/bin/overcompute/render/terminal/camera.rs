//! The position and zoom level of the part of the plane that is on the screen.
//!
//! A pixel is half of a character, and so about square. Zoomed in, a dot is one cell drawn on
//! several pixels. Zoomed out, it is several cells on one pixel. The grid of dots is fixed to the
//! plane, so that panning does not change which cells are merged.

use std::ops::Range;

use crate::render::scene::{Scene, View, X, Y};

/// The highest zoom level. At level 0 a cell is one pixel, and every two levels double its size.
const MAX_LEVEL: i32 = 5;
/// The lowest zoom level, at which a dot is 2^60 cells wide.
const MIN_LEVEL: i32 = -119;
/// A bound on every cell's coordinates, small enough that their sums fit an `i64`.
const EDGE: i128 = 1 << 62;

#[derive(Default)]
pub struct Camera {
    /// The x and y of the screen's centre, doubled because it may lie between two cells.
    pub middle: [i128; 2],
    level: i32,
    /// The width and the height of the camera's picture, in pixels.
    pub pixels: [usize; 2],
    /// Whether the user has panned or zoomed. Until then, the camera follows the pattern.
    pub is_by_user: bool,
}

/// The magnification at a zoom level: 1, 2, 3, 4, 6, 8, 12, 16 and so on.
fn magnification(level: i32) -> u64 {
    match level {
        ..=0 => 1,
        _ if level % 2 == 1 => 2 << (level / 2),
        _ => 3 << (level / 2 - 1),
    }
}

impl Camera {
    /// The side of a dot in cells.
    pub fn step(&self) -> u64 {
        magnification(-self.level)
    }

    /// The side of a dot in pixels.
    pub fn dot_size(&self) -> u64 {
        magnification(self.level)
    }

    /// Moves by an eighth of the screen.
    pub fn pan(&mut self, right: i8, down: i8) {
        for (axis, direction) in [right, down].into_iter().enumerate() {
            let dots = (self.pixels[axis] as u64 / 8 / self.dot_size()).max(1);
            let cells = i128::from(direction) * i128::from(dots) * i128::from(self.step());
            self.middle[axis] = (self.middle[axis] + 2 * cells).clamp(-EDGE, EDGE);
        }
        self.is_by_user = true;
    }

    pub fn zoom(&mut self, change: i32) {
        (self.level, self.is_by_user) = ((self.level + change).clamp(MIN_LEVEL, MAX_LEVEL), true);
    }

    /// Puts `view` in the middle, as large as fits, with at most `largest_dot` pixels to a cell.
    pub fn fit(&mut self, view: &View, largest_dot: u64) {
        self.middle = [&view.x, &view.y].map(|side| i128::from(side.start) + i128::from(side.end));
        self.level = MAX_LEVEL;
        while self.level > MIN_LEVEL && (self.dot_size() > largest_dot || !self.shows(view)) {
            self.level -= 1;
        }
    }

    pub fn shows(&self, view: &View) -> bool {
        self.view().overlap(view) == *view
    }

    /// The scene that the screen shows in the given ranges of `layers`.
    pub fn scene(&self, layers: &[Range<i64>]) -> Scene {
        Scene::new(layers, &self.view()).scaled(&[X, Y], self.step())
    }

    /// The rectangle of cells that the screen covers.
    pub fn view(&self) -> View {
        let step = i128::from(self.step());
        let side = |axis: usize| {
            let last_pixel = self.pixels[axis].saturating_sub(1);
            let dots = [self.dot_at(axis, 0), self.dot_at(axis, last_pixel) + 1];
            let [start, end] = dots.map(|dot| (dot.clamp(-EDGE / step, EDGE / step) * step) as i64);
            start..end
        };
        View { x: side(X), y: side(Y) }
    }

    /// The width and the height that a `view` needs.
    pub fn pixels_for(&self, view: &View) -> [u64; 2] {
        let step = self.step() as i64;
        [&view.x, &view.y].map(|side| {
            let dots = (side.end - 1).div_euclid(step).abs_diff(side.start.div_euclid(step)) + 1;
            dots.saturating_mul(self.dot_size())
        })
    }

    /// For each pixel along `axis`, the index of its dot in the [`view`](Self::view), or `None` if
    /// that dot lies entirely outside `limits`.
    pub fn dots_along(&self, axis: usize, limits: &Range<i64>) -> Vec<Option<usize>> {
        let step = i128::from(self.step());
        let dot_of = |cell: i64| i128::from(cell).div_euclid(step);
        let within = dot_of(limits.start)..=dot_of(limits.end - 1);
        let first = self.dot_at(axis, 0).max(-EDGE / step);
        let index = |dot| usize::try_from(dot - first).ok().filter(|_| within.contains(&dot));
        (0..self.pixels[axis]).map(|pixel| index(self.dot_at(axis, pixel))).collect()
    }

    fn dot_at(&self, axis: usize, pixel: usize) -> i128 {
        let (size, step) = (i128::from(self.dot_size()), i128::from(self.step()));
        let corner =
            (self.middle[axis] * size).div_euclid(2 * step) - self.pixels[axis] as i128 / 2;
        // Align dots to multiples of their size, so that few characters straddle two dots.
        (corner + size / 2).div_euclid(size) + pixel as i128 / size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_keys_take_it_beyond_the_coordinates() {
        let vast = "-2000000000000000000..2000000000000000000,0..0";
        let mut camera = Camera { pixels: [80, 44], ..Camera::default() };
        camera.fit(&vast.parse().unwrap(), 8);
        for _ in 0..200 {
            assert!(camera.shows(&vast.parse().unwrap()));
            camera.zoom(-1);
        }
        (0..200).for_each(|_| camera.pan(1, -1));
        (0..200).for_each(|_| camera.zoom(1));
        assert_eq!(camera.view().x, (1 << 61) - 5..(1 << 61) + 5);
    }
}
