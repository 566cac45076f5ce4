//! Draws a frame of `--watch` as the lines of a terminal screen.

mod camera;
mod half_blocks;
mod panes;
pub mod status;

use std::ops::Range;

use overcompute::cubes::{Automaton, Bounds};
use overcompute::ndarray::{Array2, ArrayView3, Axis};

use self::camera::Camera;
use self::half_blocks::Pixel;
use self::panes::{ChosenLayer, Panes};
use crate::render::scene::{Dot, Frame, View, X, Y, framing, layers, length};

/// The frame on the screen, with the camera and the choice of layer that it is seen through.
pub struct Viewport {
    pub automaton: Automaton,
    pub frame: Frame,
    pub camera: Camera,
    pub layer: ChosenLayer,
    /// `--view`
    asked: Option<View>,
    world: Bounds,
    /// What the camera was last fitted to.
    fitted: View,
    /// The columns and rows of the last picture. `None` makes the next picture refit the camera.
    size: Option<(usize, usize)>,
}

impl Viewport {
    pub fn new(automaton: Automaton, asked: Option<View>, frame: Frame) -> Self {
        let world = framing::world(&automaton, frame.cells.dims());
        let (camera, layer) = (Camera::default(), ChosenLayer::fullest(&frame.cells));
        Self { automaton, frame, camera, layer, asked, world, fitted: View::default(), size: None }
    }

    pub fn is_dead(&self) -> bool {
        !self.frame.cells.bounds().has_cells()
    }

    /// The number of cells, in all layers, whose x or y lies outside the last picture.
    pub fn unseen(&self) -> u64 {
        let seen = self.limits().overlap(&self.camera.view());
        self.frame.cells.population() - seen.population(&self.frame.cells)
    }

    /// Goes back to following the pattern.
    pub fn fit(&mut self) {
        (self.camera.is_by_user, self.size) = (false, None);
        self.layer = ChosenLayer::fullest(&self.frame.cells);
    }

    /// Draws the picture as exactly `rows` lines.
    pub fn draw(&mut self, columns: usize, rows: usize) -> Vec<String> {
        if !self.camera.is_by_user {
            self.follow(columns, rows);
        }
        // As many layers as there is room for, each large enough for what was fitted.
        let panes = match self.frame.cells.dims() {
            2 => Panes::single(columns, rows),
            _ => Panes::new(columns, rows, self.camera.pixels_for(&self.fitted)),
        };
        (self.camera.pixels, self.size) = (panes.pixels, Some((columns, rows)));

        let mut scene = self.camera.scene(&panes.sides(&self.layer.at));
        let mut dots = scene.dots(&self.frame.cells);
        let is_automatic = !(self.camera.is_by_user || self.layer.is_by_user);
        if is_automatic && !self.is_dead() && dots.iter().all(|dot| dot.cells == 0) {
            self.layer.at = layers::fullest(&self.frame.cells);
            scene = self.camera.scene(&panes.sides(&self.layer.at));
            dots = scene.dots(&self.frame.cells);
        }
        let (layers, mut lines) = (scene.layers(), Vec::new());
        for (row, dots) in
            layers.chunks(panes.across).zip(dots.axis_chunks_iter(Axis(0), panes.across))
        {
            lines.extend(panes.labels(row, &self.layer.at));
            lines.extend(half_blocks::lines(&self.pixels(row, dots), self.automaton.states()));
        }
        lines.resize(rows, String::new());
        lines
    }

    /// Keeps the pattern on the screen, but moves the camera rarely, because moves are jarring.
    fn follow(&mut self, columns: usize, rows: usize) {
        let View { x, y } = self.asked.clone().unwrap_or(View::of(&self.world));
        let [x, y] = [x, y]
            .map(|side| (self.asked.is_some() || framing::is_shown_whole(&side)).then_some(side));
        let is_fixed = x.is_some() && y.is_some();
        let best = if is_fixed { View::default() } else { framing::best_view(&self.frame.cells) };
        let wanted =
            View { x: x.unwrap_or(with_room(&best.x)), y: y.unwrap_or(with_room(&best.y)) };
        let has_shrunk = wanted.longer_side() < self.fitted.longer_side() / 4;
        let is_fitted = is_fixed || self.is_dead() || (self.camera.shows(&best) && !has_shrunk);
        if is_fitted && self.size == Some((columns, rows)) {
            return;
        }
        let largest_dot = match (self.frame.cells.dims(), is_fixed) {
            (2, true) => u64::MAX,
            (2, false) => 2,
            // Small cells leave room for more layers.
            _ => 1,
        };
        self.camera.pixels = Panes::single(columns, rows).pixels;
        self.camera.fit(&wanted, largest_dot);
        self.fitted = wanted;
    }

    /// The area that may be drawn: the world, limited to `--view` until the user moves the camera.
    fn limits(&self) -> View {
        match &self.asked {
            Some(asked) if !self.camera.is_by_user => asked.overlap(&View::of(&self.world)),
            _ => View::of(&self.world),
        }
    }

    /// Turns the dots of `layers`, `[layer, y, x]`, into one image, `[y, x]`, of them side by side.
    fn pixels(&self, layers: &[Vec<i64>], dots: ArrayView3<'_, Dot>) -> Array2<Pixel> {
        let View { x, y } = self.limits();
        let (columns, rows) = (self.camera.dots_along(X, &x), self.camera.dots_along(Y, &y));
        let cells_in_dot = (self.camera.step() as f32).powi(2);
        let is_in_world =
            |layer: &[i64]| layer.iter().zip(&self.world).all(|(at, all)| all.contains(at));
        // An empty column follows each layer.
        let pitch = columns.len() + 1;
        Array2::from_shape_fn((rows.len(), layers.len() * pitch), |(y, x)| {
            let (layer, Some(&column)) = (x / pitch, columns.get(x % pitch)) else {
                return Pixel::Empty;
            };
            let place = rows[y].zip(column).filter(|_| is_in_world(&layers[layer]));
            match place.and_then(|(y, x)| dots.get((layer, y, x))) {
                None => Pixel::Beyond,
                Some(Dot { state: 0, .. }) => Pixel::Empty,
                Some(&Dot { state: 1, cells }) => Pixel::Live(cells as f32 / cells_in_dot),
                Some(&Dot { state, .. }) => Pixel::Dying(state),
            }
        })
    }
}

/// Extends a range by an eighth at each end, so that the pattern has room to grow.
fn with_room(side: &Range<i64>) -> Range<i64> {
    let room = (length(side) / 8) as i64;
    side.start - room..side.end + room
}
