//! Which part of the plane is on the screen, and how large.
//!
//! A pixel is half of a character, and so about square. A dot is what is drawn: one cell on several
//! pixels when near, or several cells on one pixel when far. Dots lie on a grid that is fixed to the
//! plane, so that panning does not change how cells are merged.

use std::ops::Range;

use crate::render::scene::{Scene, View, X, Y};

/// At level 0 a cell is a pixel. Two levels up it is twice as large, and two down half.
const NEAREST: i32 = 5;
/// A dot of 2^60 cells.
const FURTHEST: i32 = -119;
/// Every cell lies within this, and sums of such coordinates fit an `i64`.
const EDGE: i128 = 1 << 62;

pub struct Camera {
    /// Twice the x and the y of the middle, which may lie between two cells.
    middle: [i128; 2],
    level: i32,
    /// The width and the height, in pixels.
    pub pixels: [usize; 2],
    /// Whether it goes where the pattern is. Panning or zooming ends that.
    pub is_following: bool,
}

/// 1, 2, 3, 4, 6, 8, 12, 16 and so on.
fn ladder(rung: i32) -> u64 {
    match rung {
        ..=0 => 1,
        _ if rung % 2 == 1 => 2 << (rung / 2),
        _ => 3 << (rung / 2 - 1),
    }
}

impl Camera {
    /// It shows nothing until it is given a size.
    pub fn new() -> Self {
        Self { middle: [0; 2], level: 0, pixels: [0; 2], is_following: true }
    }

    /// The side of a dot in cells.
    pub fn step(&self) -> u64 {
        ladder(-self.level)
    }

    /// The side of a dot in pixels.
    pub fn dot_size(&self) -> u64 {
        ladder(self.level)
    }

    /// Moves by an eighth of the screen.
    pub fn pan(&mut self, right: i8, down: i8) {
        for (axis, way) in [right, down].into_iter().enumerate() {
            let dots = (self.pixels[axis] as u64 / 8 / self.dot_size()).max(1);
            let cells = i128::from(way) * i128::from(dots) * i128::from(self.step());
            self.middle[axis] = (self.middle[axis] + 2 * cells).clamp(-EDGE, EDGE);
        }
        self.is_following = false;
    }

    pub fn zoom(&mut self, change: i32) {
        (self.level, self.is_following) = ((self.level + change).clamp(FURTHEST, NEAREST), false);
    }

    /// Puts `view` in the middle, as large as fits, with at most `largest_dot` pixels to a cell.
    pub fn fit(&mut self, view: &View, largest_dot: u64) {
        self.middle = [&view.x, &view.y].map(|side| i128::from(side.start) + i128::from(side.end));
        self.level = NEAREST;
        while self.level > FURTHEST && (self.dot_size() > largest_dot || !self.shows(view)) {
            self.level -= 1;
        }
    }

    pub fn shows(&self, view: &View) -> bool {
        self.view().overlap(view) == *view
    }

    /// What is on the screen, in these `layers`.
    pub fn scene(&self, layers: &[Range<i64>]) -> Scene {
        Scene::new(layers, &self.view()).scaled(&[X, Y], self.step())
    }

    /// The cells of every dot on the screen.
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

    /// For each pixel along an `axis`, which dot of the [`view`](Self::view) it shows. It has
    /// none where all of the dot is outside the `limits`.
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
        // A large dot starts on a whole pixel of its own, so that it shares few characters.
        (corner + size / 2).div_euclid(size) + pixel as i128 / size
    }

    /// The x and the y of the cell in the middle.
    pub fn middle(&self) -> [i128; 2] {
        self.middle.map(|twice| twice.div_euclid(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(view: &str) -> Camera {
        let mut camera = Camera::new();
        camera.pixels = [80, 44];
        camera.fit(&view.parse().unwrap(), 8);
        camera
    }

    #[test]
    fn a_view_gets_the_nearest_zoom_that_shows_all_of_it() {
        for (view, dot_size, step) in [
            ("0..2,0..2", 8, 1),
            ("-20..19,5..26", 2, 1),
            ("-20..20,5..26", 1, 1),
            ("0..79,0..43", 1, 1),
            ("0..79,0..44", 1, 2),
            ("0..4095,0..4095", 1, 96),
        ] {
            let camera = fitted(view);
            assert_eq!((camera.dot_size(), camera.step()), (dot_size, step), "{view}");
        }
    }

    #[test]
    fn no_keys_take_it_beyond_the_coordinates() {
        let vast = "-2000000000000000000..2000000000000000000,0..0";
        let mut camera = fitted(vast);
        for _ in 0..200 {
            assert!(camera.shows(&vast.parse().unwrap()));
            camera.zoom(-1);
        }
        (0..200).for_each(|_| camera.pan(1, -1));
        (0..200).for_each(|_| camera.zoom(1));
        assert_eq!(camera.view().x, (1 << 61) - 5..(1 << 61) + 5);
    }
}
