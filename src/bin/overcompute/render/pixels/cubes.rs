//! `--style cubes` draws the cells as cubes in the corner of a room, with one room for each w.
//!
//! The viewer looks from the corner where x, y and z are highest. So row-major order visits the
//! cubes from back to front, and each is simply painted over those that it hides.

use overcompute::ndarray::{ArrayView3, Axis};

use super::canvas::{Canvas, Point};
use super::page::{MOST_PANELS, Painter, Panels};
use super::palette::{self, EMPTY, Facet, SHADOW, WALL};
use super::projection::{Offset, Parallelogram, Projection};
use crate::render::scene::{Dot, Scene, W, X, Y, Z};

/// The maximum width and height of a room, in pixels.
const SIDE: usize = 720;
/// The total width of a row of rooms, unless that makes a room narrower than [`NARROWEST_ROOM`].
const ROW_WIDTH: usize = 1400;
const NARROWEST_ROOM: usize = 260;
/// The most rooms in a row. More wrap onto further rows, to keep the picture from being too wide.
const ROOMS_IN_ROW: usize = 7;
/// The edges of the smallest and the largest cube, in pixels.
const SMALLEST_EDGE: usize = 4;
const LARGEST_EDGE: usize = 40;
/// The space on the left of a room and under it, which holds the names of the axes.
const NAMES: usize = 12;

pub fn panels(scene: Scene, states: usize) -> Panels {
    let scene = scene.scaled_to(W, MOST_PANELS);
    let rooms = scene.axis(W).count;
    let across = rooms.div_ceil(rooms.div_ceil(ROOMS_IN_ROW));
    let side = (ROW_WIDTH / across).clamp(NARROWEST_ROOM, SIDE);

    // The three axes share one step, so that the cubes stay cubes.
    let scaled = |step| scene.clone().scaled(&[X, Y, Z], step);
    let shape = |scene: &Scene| [Z, Y, X].map(|axis| scene.axis(axis).count);
    let fits = |step, edge| {
        let (width, height) = Projection::new(edge).size(shape(&scaled(step)));
        width <= side && height <= side
    };
    let [z, y, x] = [Z, Y, X].map(|axis| scene.axis(axis).length());
    let mut step = z.max(y).max(x).div_ceil(side as u64);
    while !fits(step, SMALLEST_EDGE) {
        step += step.div_ceil(16);
    }
    let edge = (SMALLEST_EDGE..=LARGEST_EDGE).rfind(|&edge| fits(step, edge));
    let (scene, projection) = (scaled(step), Projection::new(edge.unwrap_or(SMALLEST_EDGE)));
    let (cube, shape, dims) = (projection.cube(), shape(&scene), scene.dims());
    let (width, height) = projection.size(shape);
    let size = (NAMES + width, height + NAMES);
    let room = Room { projection, cube, shape, dims, states };
    Panels { scene, along: W, across, size, dot_name: "cube", painter: Box::new(room) }
}

struct Room {
    projection: Projection,
    /// The pixels of one cube.
    cube: Vec<(Offset, Facet)>,
    /// The size of the room in cubes: `[z, y, x]`.
    shape: [usize; 3],
    dims: usize,
    states: usize,
}

impl Painter for Room {
    fn paint(&self, canvas: &mut Canvas, index: usize, at: Point, dots: ArrayView3<'_, Dot>) {
        let (projection, [z, y, x]) = (self.projection, self.shape);
        let [z, y, x] = [[z, 0, 0], [0, y, 0], [0, 0, x]].map(|end| projection.of(end));
        // Offsets count from the far corner of the floor.
        let origin = moved((at.0 + NAMES, at.1), (-y.0, -z.1));
        let mut fill = |corner, sides, colour| {
            Parallelogram(corner, sides)
                .pixels()
                .for_each(|to| canvas.set(moved(origin, to), colour));
        };

        // The two far walls, and the floor.
        fill((0, 0), [x, z], WALL);
        fill((0, 0), [y, z], WALL);
        fill((0, 0), [x, y], EMPTY);
        // A shadow under each column that holds a cube helps to show the cube's x and y.
        let covered = dots.fold_axis(Axis(0), false, |&any, dot| any || dot.cells > 0);
        for ((y, x), _) in covered.indexed_iter().filter(|(_, is_covered)| **is_covered) {
            fill(projection.of([0, y, x]), [projection.x, projection.y], SHADOW);
        }
        // The line where the walls meet.
        canvas.fill(moved(origin, z), (1, z.1.unsigned_abs()), EMPTY);

        // Each axis name is placed beside the middle of a near edge.
        let names = [("x", y, x, (-8, 4)), ("y", x, y, (4, 3)), ("z", y, z, (-11, -4))];
        for (name, from, edge, aside) in names.into_iter().take(self.dims).filter(|_| index == 0) {
            let middle = ((2 * from.0 + edge.0) / 2, (2 * from.1 + edge.1) / 2);
            canvas.text(moved(moved(origin, middle), aside), name);
        }

        for ((z, y, x), &dot) in dots.indexed_iter().filter(|(_, dot)| dot.cells > 0) {
            // The colour shows the cube's state or, if the rule has only two states, its height.
            let height =
                if self.states > 2 { 0.5 } else { (z as f64 + 0.5) / self.shape[0] as f64 };
            let top = palette::cube(dot.state, self.states, height);
            let corner = moved(origin, projection.of([z, y, x]));
            for &(offset, facet) in &self.cube {
                canvas.set(moved(corner, offset), top + facet as u8);
            }
        }
    }
}

fn moved((x, y): Point, (right, down): Offset) -> Point {
    (x.saturating_add_signed(right), y.saturating_add_signed(down))
}
