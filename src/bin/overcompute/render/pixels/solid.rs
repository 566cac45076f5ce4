//! `--style cubes`: the cells as cubes in the corner of a room, and a room for each w.
//!
//! The eye is where x, y and z are all high. So in the array's own order, each cube comes after all
//! that it hides, and is simply painted over them.

use overcompute::ndarray::{ArrayView3, ArrayView4, Axis};

use super::canvas::{Canvas, LINE};
use super::layers::{label, merged_layers, widest_label};
use super::page::{Drawing, MOST_PANELS, Subject};
use super::palette::{EMPTY, Paint, Part, SHADOW, WALL};
use super::projection::{Offset, Projection, parallelogram};
use crate::render::scene::{Bins, Dot, length};

/// The most pixels that a room has across and down.
const SIDE: usize = 720;
/// The width that a row of rooms shares, unless that leaves each less than the next.
const ROW_WIDTH: usize = 1400;
const NARROWEST_ROOM: usize = 260;
/// A longer row goes on below, or it would be a thin ribbon.
const ROOMS_IN_ROW: usize = 7;
/// The edges of the smallest and the largest cube, in pixels.
const SMALLEST_EDGE: usize = 4;
const LARGEST_EDGE: usize = 40;
/// The space on the left of a room and under it, which holds the names of the axes.
const GAP: usize = 14;

pub struct Solid {
    dims: usize,
    states: usize,
    /// `[w, z, y, x]`
    bins: [Bins; 4],
    /// The rooms in a row.
    across: usize,
    projection: Projection,
}

impl Solid {
    pub fn new(subject: &Subject) -> Self {
        let [w, z, y, x] = &subject.sides;
        let w = Bins::at_most(MOST_PANELS, w);
        let across = w.count.div_ceil(w.count.div_ceil(ROOMS_IN_ROW));
        let side = (ROW_WIDTH / across).clamp(NARROWEST_ROOM, SIDE);
        let bins = |step| [z, y, x].map(|side| Bins::of_step(step, side));
        let fits = |step, edge| {
            let (width, height) = Projection::new(edge).size(bins(step).map(|bins| bins.count));
            width <= side && height <= side
        };
        // The three axes share one step, so that the cubes stay cubes.
        let longest = length(z).max(length(y)).max(length(x));
        let mut step = longest.div_ceil(side as u64);
        while !fits(step, SMALLEST_EDGE) {
            step += step.div_ceil(16);
        }
        let edge = (SMALLEST_EDGE..=LARGEST_EDGE).rfind(|&edge| fits(step, edge));
        let projection = Projection::new(edge.unwrap_or(SMALLEST_EDGE));
        let [z, y, x] = bins(step);
        Self { dims: subject.dims, states: subject.states, bins: [w, z, y, x], across, projection }
    }

    /// The cubes that a room has space for: `[z, y, x]`.
    fn shape(&self) -> [usize; 3] {
        let [_, z, y, x] = self.bins;
        [z.count, y.count, x.count]
    }

    /// The pixels from one room to the next, across and down.
    fn slot(&self) -> (usize, usize) {
        let label = if self.dims == 4 { widest_label("w", self.bins[0]) } else { 0 };
        let (width, height) = self.projection.size(self.shape());
        (GAP + width.max(label), self.headroom() + height + GAP)
    }

    fn headroom(&self) -> usize {
        if self.dims == 4 { LINE } else { 0 }
    }

    /// A cube's colour tells its state, or its height if all have the same state.
    fn paint(&self, dot: Dot, z: usize) -> Paint {
        match dot.state {
            1 if self.states > 2 => Paint::live(0.5),
            1 => Paint::live((z as f64 + 0.5) / self.shape()[0] as f64),
            state => Paint::dying(state, self.states),
        }
    }
}

impl Drawing for Solid {
    fn bins(&self) -> [Bins; 4] {
        self.bins
    }

    fn size(&self) -> (usize, usize) {
        let (width, height) = self.slot();
        (self.across * width + GAP, self.bins[0].count.div_ceil(self.across) * height)
    }

    fn key(&self) -> Vec<String> {
        let [w, .., x] = self.bins;
        let sides = vec![x.step.to_string(); self.dims.min(3)].join(" x ");
        let cube = (x.step > 1).then(|| format!("a cube is {sides} cells"));
        cube.into_iter().chain(merged_layers("w", w)).collect()
    }

    fn draw(&self, canvas: &mut Canvas, (left, top): (usize, usize), dots: ArrayView4<'_, Dot>) {
        let (projection, [height, depth, _]) = (self.projection, self.shape());
        let cube = projection.cube();
        for (w, dots) in dots.outer_iter().enumerate() {
            let left = left + GAP + w % self.across * self.slot().0;
            let top = top + self.headroom() + w / self.across * self.slot().1;
            if self.dims == 4 {
                canvas.text((left, top - LINE), &label("w", self.bins[0], w));
            }
            let origin = (
                left + projection.of([0, depth, 0]).0.unsigned_abs(),
                top + projection.of([height, 0, 0]).1.unsigned_abs(),
            );
            let mut room = Room { canvas, projection, origin };
            room.walls(self.shape());
            if w == 0 {
                room.name_axes(self.shape(), self.dims);
            }
            room.shadows(dots);
            for ((z, y, x), &dot) in dots.indexed_iter().filter(|(_, dot)| dot.cells > 0) {
                room.cube([z, y, x], &cube, self.paint(dot, z));
            }
        }
    }
}

/// Paints at places in space.
struct Room<'a> {
    canvas: &'a mut Canvas,
    projection: Projection,
    /// The pixel of the far corner of the floor.
    origin: (usize, usize),
}

impl Room<'_> {
    fn pixel(&self, (x, y): Offset) -> (usize, usize) {
        (self.origin.0.saturating_add_signed(x), self.origin.1.saturating_add_signed(y))
    }

    fn fill(&mut self, corner: Offset, sides: [Offset; 2], colour: u8) {
        for offset in parallelogram(corner, sides) {
            self.canvas.set(self.pixel(offset), colour);
        }
    }

    /// The floor and the two far walls.
    fn walls(&mut self, [z, y, x]: [usize; 3]) {
        let [z, y, x] = [[z, 0, 0], [0, y, 0], [0, 0, x]].map(|end| self.projection.of(end));
        self.fill((0, 0), [x, z], WALL);
        self.fill((0, 0), [y, z], WALL);
        self.fill((0, 0), [x, y], EMPTY);
        self.canvas.fill(self.pixel(z), (1, z.1.unsigned_abs()), EMPTY);
    }

    /// Each name stands by the middle of a near edge.
    fn name_axes(&mut self, [z, y, x]: [usize; 3], dims: usize) {
        let names = [
            ("x", [0, y, 0], [0, y, x], (-8, 4)),
            ("y", [0, 0, x], [0, y, x], (4, 3)),
            ("z", [0, y, 0], [z, y, 0], (-11, -4)),
        ];
        for (name, from, to, aside) in names.into_iter().take(dims) {
            let (from, to) = (self.projection.of(from), self.projection.of(to));
            let at = ((from.0 + to.0) / 2 + aside.0, (from.1 + to.1) / 2 + aside.1);
            self.canvas.text(self.pixel(at), name);
        }
    }

    /// Darkens the floor under each column that holds a cube, which shows where the cubes hang.
    fn shadows(&mut self, dots: ArrayView3<'_, Dot>) {
        let covered = dots.fold_axis(Axis(0), false, |&any, dot| any || dot.cells > 0);
        let Projection { x: along_x, y: along_y, .. } = self.projection;
        for ((y, x), _) in covered.indexed_iter().filter(|(_, is_covered)| **is_covered) {
            self.fill(self.projection.of([0, y, x]), [along_x, along_y], SHADOW);
        }
    }

    fn cube(&mut self, place: [usize; 3], pixels: &[(Offset, Part)], paint: Paint) {
        let (left, top) = self.projection.of(place);
        for &((x, y), part) in pixels {
            self.canvas.set(self.pixel((left + x, top + y)), paint.on(part));
        }
    }
}
