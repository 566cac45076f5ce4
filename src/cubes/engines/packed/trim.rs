//! Finds the bounding box of the live cells, and copies them into a new frame around it.
//!
//! An axis of a torus or between walls is treated as open until the cells can reach its edge. From then
//! on it stops growing, and each plane has a border of one cell beyond that edge. Before a cycle, the
//! border of a torus is filled from the far side. After the cycle every border is cleared. So the kernels
//! need not know about edges. An outer axis needs no border: its window calls [`OuterAxis::source`].

use std::ops::Range;

use ndarray::Axis;

use super::frame::{OuterAxis, PlaneShape, planes};
use super::grid::BitGrid;
use crate::cubes::arrays::{next_index, three_axes};
use crate::cubes::{Edge, Extent, Space};

/// A box around the live cells.
pub struct LiveBox {
    pub outer: Vec<OuterAxis>,
    pub rows: Range<i64>,
    pub columns: Range<i64>,
}

impl BitGrid {
    /// The smallest box that holds every live cell, if there is one.
    pub fn live_box(&self) -> Option<LiveBox> {
        let planes = self.view();
        let is_occupied = planes.map_axis(Axis(1), |words| words.iter().any(|&word| word != 0));
        let shape: Vec<usize> = self.outer.iter().map(|axis| axis.len).collect();
        let is_occupied = is_occupied.into_shape_with_order(shape).expect("a flag for each plane");
        let outer = self.outer.iter().enumerate().map(|(number, &axis)| {
            let (flags, along) = three_axes(&is_occupied, Axis(number));
            let lives = |&index: &usize| flags.index_axis(along, index).iter().any(|&flag| flag);
            let (first, last) = ((0..axis.len).find(lives)?, (0..axis.len).rfind(lives)?);
            let skipped = if axis.folded { 0 } else { first };
            let (start, len) = (axis.start + skipped as i64, last + 1 - skipped);
            Some(OuterAxis { start, len, folded: axis.folded, edge: None })
        });
        let outer = outer.collect::<Option<_>>()?;
        let (rows, columns) = if planes.nrows() == 1 {
            self.live_rectangle()
        } else {
            self.overlay().live_rectangle()
        }?;
        Some(LiveBox { outer, rows, columns })
    }

    /// One plane that is the OR of all the planes.
    fn overlay(&self) -> Self {
        let mut overlay = Self::default();
        overlay.reshape([].into_iter(), self.plane);
        let union = &mut overlay.buffer[overlay.body.clone()];
        for plane in self.buffer[self.body.clone()].chunks_exact(union.len()) {
            union.iter_mut().zip(plane).for_each(|(union, word)| *union |= word);
        }
        overlay
    }

    /// The rows and columns of the first plane that have live cells.
    fn live_rectangle(&self) -> Option<(Range<i64>, Range<i64>)> {
        let mut rows = i64::MAX..i64::MIN;
        let mut columns = vec![0; self.plane.pitch.div_ceil(64)];
        for y in self.rows() {
            let mut any = 0;
            self.with_row(0, y, |row| {
                for (column, word) in columns.iter_mut().zip(row) {
                    *column |= word;
                    any |= word;
                }
            });
            if any != 0 {
                rows = rows.start.min(y)..y + 1;
            }
        }
        let first = columns.iter().position(|&word| word != 0)?;
        let last = columns.iter().rposition(|&word| word != 0)?;
        let x = |word: usize, bit: u32| self.plane.left + 64 * word as i64 + i64::from(bit);
        Some((rows, x(first, columns[first].trailing_zeros())..x(last, columns[last].ilog2()) + 1))
    }

    /// Replaces the cells by those of `from` within `live`. The current shape must contain that box.
    pub fn copy(&mut self, from: &Self, live: &LiveBox) {
        self.view_mut().fill(0);
        let shape: Vec<usize> = live.outer.iter().map(|axis| axis.len).collect();
        let word_of = |x: i64| (x - from.plane.left) as usize / 64;
        let words = word_of(live.columns.start)..=word_of(live.columns.end - 1);
        let x = from.plane.left + 64 * *words.start() as i64;
        let (mut index, sources) = (vec![0; shape.len()], from.view());
        for _ in 0..planes(&live.outer) {
            let place = || live.outer.iter().zip(&index).map(|(axis, &at)| axis.start + at as i64);
            let ends = from.plane_at(place()).zip(self.plane_at(place()));
            let (source, to) = ends.expect("both frames hold the live box");
            if sources.row(source).iter().any(|&word| word != 0) {
                for y in live.rows.clone() {
                    from.with_row(source, y, |row| self.put(to, y, x, &row[words.clone()]));
                }
            }
            next_index(&mut index, &shape);
        }
    }
}

impl LiveBox {
    /// The outer axes of a frame that lasts for `margin` cycles. An axis that meets no edge in that
    /// time gets no margin, since every cycle grows it anyway.
    pub fn outer_axes(&self, space: &Space, margin: usize) -> impl Iterator<Item = OuterAxis> {
        let dims = self.outer.len() + 2;
        self.outer.iter().enumerate().map(move |(index, &axis)| {
            match reachable(axis.coordinates(), margin, space.axis(dims, index)) {
                (_, None) => axis,
                (cells, edge) => {
                    OuterAxis { start: cells.start, len: cells.count(), folded: false, edge }
                }
            }
        })
    }

    /// The shape of the planes in a frame that lasts for `margin` cycles.
    pub fn plane(&self, space: &Space, margin: usize) -> PlaneShape {
        let with_border = |(cells, edge): (Range<i64>, Option<Edge>)| {
            let border = i64::from(edge.is_some());
            (cells.start - border..cells.end + border, edge)
        };
        let (rows, y_edge) = with_border(reachable(self.rows.clone(), margin, space.axis(2, 0)));
        let (columns, x_edge) =
            with_border(reachable(self.columns.clone(), margin, space.axis(2, 1)));
        let (top, left, rows, columns) = (rows.start, columns.start, rows.count(), columns.count());
        // A border is quickest to work on where no two rows share a word.
        let can_share = columns < 64 && y_edge.or(x_edge).is_none();
        let pitch = if can_share { columns } else { columns.next_multiple_of(64) };
        PlaneShape { top, left, rows, columns, pitch, y_edge, x_edge }
    }
}

/// The coordinates that cells in `live` can reach in `cycles` cycles, and the edge that stops them,
/// if any. Once they can cross the edge of a torus, the result is the whole axis.
fn reachable(live: Range<i64>, cycles: usize, extent: Extent) -> (Range<i64>, Option<Edge>) {
    let grown = live.start - cycles as i64..live.end + cycles as i64;
    let leaves = |world: &Range<i64>| grown.start < world.start || grown.end > world.end;
    match extent {
        Extent::Wrap(world) if leaves(&world) => (world, Some(Edge::Wrap)),
        Extent::Wall(world) if leaves(&world) => {
            (grown.start.max(world.start)..grown.end.min(world.end), Some(Edge::Dead))
        }
        _ => (grown, None),
    }
}
