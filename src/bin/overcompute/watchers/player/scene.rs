//! The frame that is shown, and how it is looked at.

use std::ops::Range;

use overcompute::ndarray::{Array2, Array3, ArrayView2, ArrayView3, Axis, s};

use super::camera::Camera;
use super::grid::Grid;
use super::layers::Layer;
use super::paint::{self, Pixel};
use super::{Frame, Settings};
use crate::render::scene::{self as view, Bins, Dot, LONGEST_WORLD, View, length};

pub struct Scene<'a> {
    pub settings: &'a Settings,
    pub frame: Frame,
    pub camera: Camera,
    pub layer: Layer,
    /// The world along x and y, where it has edges.
    world: [Option<Range<i64>>; 2],
    /// What the camera was last fitted to.
    fitted: View,
    /// The columns and rows of the last picture. With none, the next is fitted anew.
    size: Option<(usize, usize)>,
}

impl<'a> Scene<'a> {
    pub fn new(settings: &'a Settings, frame: Frame) -> Self {
        let (space, dims) = (settings.automaton.space(), frame.cells.dims());
        let world = [dims - 1, dims - 2].map(|axis| space.axis(dims, axis).cells());
        let (camera, layer) = (Camera::new(), Layer::fullest(&frame.cells));
        Self { settings, frame, camera, layer, world, fitted: View::default(), size: None }
    }

    pub fn is_dead(&self) -> bool {
        self.frame.cells.bounds()[0].is_empty()
    }

    /// The cells that lie to the side of the last picture, in any layer.
    pub fn unseen(&self) -> u64 {
        let ([x, y], seen) = (self.limits(), self.camera.view());
        let seen = View { x: overlap(x, &seen.x), y: overlap(y, &seen.y) };
        self.frame.cells.population() - seen.population(&self.frame.cells)
    }

    /// Goes back to following the pattern.
    pub fn fit(&mut self) {
        (self.camera.is_following, self.size) = (true, None);
        self.layer = Layer::fullest(&self.frame.cells);
    }

    /// The picture, in exactly so many `rows`.
    pub fn draw(&mut self, columns: usize, rows: usize) -> Vec<String> {
        if self.camera.is_following {
            self.follow(columns, rows);
        }
        let grid = self.grid(columns, rows);
        (self.camera.pixels, self.size) = (grid.pixels, Some((columns, rows)));

        let mut dots = self.dots(&grid);
        let is_free = self.camera.is_following && !self.layer.is_chosen && !self.is_dead();
        if is_free && dots.iter().all(|dot| dot.cells == 0) {
            self.layer.at = Layer::fullest(&self.frame.cells).at;
            dots = self.dots(&grid);
        }
        let mut lines = Vec::new();
        for (row, layers) in dots.axis_chunks_iter(Axis(0), grid.across).enumerate() {
            lines.extend((!grid.is_single()).then(|| grid.labels(&self.layer.at, row)));
            let pixels = self.side_by_side(&grid, row, layers);
            lines.extend(paint::lines(&pixels, self.settings.automaton.states()));
        }
        lines.resize(rows, String::new());
        lines
    }

    /// The pixels of one `row` of the grid, `[y, x]`, from the dots of its `layers`, `[layer, y, x]`.
    fn side_by_side(&self, grid: &Grid, row: usize, layers: ArrayView3<'_, Dot>) -> Array2<Pixel> {
        let [width, height] = grid.pixels;
        let mut pixels = Array2::from_elem((height, grid.across * (width + 1)), Pixel::Empty);
        for (column, dots) in layers.outer_iter().enumerate() {
            let left = column * (width + 1);
            let mut place = pixels.slice_mut(s![.., left..left + width]);
            match self.is_in_world(&grid.layer_in(&self.layer.at, row, column)) {
                true => place.assign(&self.pixels(dots)),
                false => place.fill(Pixel::Beyond),
            }
        }
        pixels
    }

    fn is_in_world(&self, layer: &[i64]) -> bool {
        let side = |axis| self.settings.automaton.space().axis(layer.len() + 2, axis).cells();
        layer.iter().enumerate().all(|(axis, at)| side(axis).is_none_or(|side| side.contains(at)))
    }

    /// Keeps what matters on the screen. The camera moves seldom, as each move is a jolt.
    fn follow(&mut self, columns: usize, rows: usize) {
        let [x, y] = match &self.settings.view {
            Some(View { x, y }) => [Some(x.clone()), Some(y.clone())],
            None => self.world.clone().map(|side| side.filter(|it| length(it) <= LONGEST_WORLD)),
        };
        let is_fixed = x.is_some() && y.is_some();
        let bulk = if is_fixed { View::default() } else { view::bulk(&self.frame.cells) };
        let wanted =
            View { x: x.unwrap_or(with_room(&bulk.x)), y: y.unwrap_or(with_room(&bulk.y)) };
        let has_shrunk = wanted.longer_side() < self.fitted.longer_side() / 4;
        let is_good = is_fixed || self.is_dead() || (self.camera.shows(&bulk) && !has_shrunk);
        if is_good && self.size == Some((columns, rows)) {
            return;
        }
        let largest_dot = match (self.layer.at.len(), is_fixed) {
            // Small cells leave room for more layers.
            (1.., _) => 1,
            (0, false) => 2,
            (0, true) => u64::MAX,
        };
        self.camera.pixels = Grid::single(columns, rows).pixels;
        self.camera.fit(&wanted, largest_dot);
        self.fitted = wanted;
    }

    /// As many layers as there is room for, each large enough for what was fitted.
    fn grid(&self, columns: usize, rows: usize) -> Grid {
        if self.layer.at.is_empty() {
            return Grid::single(columns, rows);
        }
        Grid::new(columns, rows, [&self.fitted.x, &self.fitted.y].map(|it| self.camera.span(it)))
    }

    /// `[layer, y, x]`
    fn dots(&self, grid: &Grid) -> Array3<Dot> {
        let (seen, step) = (self.camera.view(), self.camera.step());
        let (y, x) = (Bins::of_step(step, &seen.y), Bins::of_step(step, &seen.x));
        let layers = grid.layers(&self.layer.at);
        let axes = Vec::from_iter(layers.iter().map(|side| Bins::of_step(1, side)).chain([y, x]));
        let shape = (grid.across * grid.down, y.count, x.count);
        view::dots(&self.frame.cells, &axes).into_shape_with_order(shape).expect("as many dots")
    }

    /// What is drawn along x and y: the world, and only `--view` until the user moves the camera.
    fn limits(&self) -> [Range<i64>; 2] {
        let [x, y] = self.world.clone().map(|side| side.unwrap_or(i64::MIN..i64::MAX));
        match self.settings.view.as_ref().filter(|_| self.camera.is_following) {
            Some(view) => [overlap(x, &view.x), overlap(y, &view.y)],
            None => [x, y],
        }
    }

    /// The pixels of a layer, from its `dots`. Both are `[y, x]`.
    fn pixels(&self, dots: ArrayView2<'_, Dot>) -> Array2<Pixel> {
        let [x, y] = self.limits();
        let (columns, rows) = (self.camera.dots_along(0, &x), self.camera.dots_along(1, &y));
        let cells_in_dot = (self.camera.step() as f32).powi(2);
        Array2::from_shape_fn((rows.len(), columns.len()), |(y, x)| {
            match rows[y].zip(columns[x]).and_then(|index| dots.get(index)) {
                None => Pixel::Beyond,
                Some(Dot { state: 0, .. }) => Pixel::Empty,
                Some(&Dot { state: 1, cells }) => Pixel::Live(cells as f32 / cells_in_dot),
                Some(&Dot { state, .. }) => Pixel::Dying(state),
            }
        })
    }
}

fn overlap(a: Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// A side with room to grow, by an eighth at each end.
fn with_room(side: &Range<i64>) -> Range<i64> {
    let room = (length(side) / 8) as i64;
    side.start - room..side.end + room
}
