//! A parallel projection in which x runs down to the right, y down to the left, and z straight up.
//!
//! A step along an axis is a whole number of pixels. So every cube covers the same pixels relative
//! to its position, and they are computed only once.

use super::palette::Facet;

/// Pixels to the right, and down.
pub type Offset = (isize, isize);

/// The offset on the page of one step along each axis.
#[derive(Clone, Copy)]
pub struct Projection {
    pub x: Offset,
    pub y: Offset,
    pub z: Offset,
}

impl Projection {
    /// The projection for cubes whose edges are `edge` pixels long. It avoids looking along a
    /// diagonal, where each cube would hide a whole line of others.
    pub fn new(edge: usize) -> Self {
        let (turn, tilt) = (35f64.to_radians(), 28f64.to_radians());
        let pixels = |share: f64| (share * edge as f64).round() as isize;
        Self {
            x: (pixels(turn.cos()), pixels(turn.sin() * tilt.sin())),
            y: (-pixels(turn.sin()), pixels(turn.cos() * tilt.sin())),
            z: (0, -pixels(tilt.cos())),
        }
    }

    pub fn of(self, [z, y, x]: [usize; 3]) -> Offset {
        let (z, y, x) = (z as isize, y as isize, x as isize);
        (x * self.x.0 + y * self.y.0, x * self.x.1 + y * self.y.1 + z * self.z.1)
    }

    /// The width and the height of a box of `[z, y, x]` cubes.
    pub fn size(self, [z, y, x]: [usize; 3]) -> (usize, usize) {
        let width = self.of([0, 0, x]).0 - self.of([0, y, 0]).0;
        let height = self.of([0, y, x]).1 - self.of([z, 0, 0]).1;
        (width as usize, height as usize)
    }

    /// The pixels of the cube at the origin. A large one has lines along its edges.
    pub fn cube(self) -> Vec<(Offset, Facet)> {
        const LEAST_HEIGHT_FOR_LINES: isize = 7;
        let faces = [
            (Facet::Top, Parallelogram(self.z, [self.x, self.y])),
            (Facet::Left, Parallelogram(self.y, [self.x, self.z])),
            (Facet::Right, Parallelogram(self.x, [self.y, self.z])),
        ];
        let face_at =
            |pixel| faces.iter().find(|(_, face)| face.holds(pixel)).map(|&(facet, _)| facet);
        let neighbours = |(x, y): Offset| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        let facet = |pixel, face: Facet| match neighbours(pixel).map(face_at) {
            _ if -self.z.1 < LEAST_HEIGHT_FOR_LINES => face,
            around if around.contains(&None) => Facet::Outline,
            [right, below, ..] if below != Some(face) || right > Some(face) => Facet::Ridge,
            _ => face,
        };
        let pixels =
            faces.iter().flat_map(|&(face, shape)| shape.pixels().map(move |at| (at, face)));
        pixels.map(|(at, face)| (at, facet(at, face))).collect()
    }
}

/// A corner, and the two sides that start there.
#[derive(Clone, Copy)]
pub struct Parallelogram(pub Offset, pub [Offset; 2]);

impl Parallelogram {
    /// Whether the centre of a pixel lies in the parallelogram.
    fn holds(self, (x, y): Offset) -> bool {
        let Self(corner, [a, b]) = self;
        // Test a point just below the centre, so that a pixel on an edge belongs to only one face.
        let (x, y) = ((x - corner.0) as f64 + 0.5, (y - corner.1) as f64 + 0.501);
        let area = (a.0 * b.1 - a.1 * b.0) as f64;
        let along_a = (x * b.1 as f64 - y * b.0 as f64) / area;
        let along_b = (y * a.0 as f64 - x * a.1 as f64) / area;
        (0.0..1.0).contains(&along_a) && (0.0..1.0).contains(&along_b)
    }

    pub fn pixels(self) -> impl Iterator<Item = Offset> {
        let Self((x, y), [a, b]) = self;
        let extent = |at, a: isize, b: isize| at + a.min(0) + b.min(0)..at + a.max(0) + b.max(0);
        let all = extent(y, a.1, b.1).flat_map(move |y| extent(x, a.0, b.0).map(move |x| (x, y)));
        all.filter(move |&pixel| self.holds(pixel))
    }
}
