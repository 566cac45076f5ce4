//! Runs `packed` on a torus or between walls, by giving each plane a border of one cell.
//!
//! An axis is treated as open until the cells can reach its edge. From then on it stops growing, and
//! each plane has a border beyond that edge. Before a cycle, the border of a torus is filled from
//! the far side. After the cycle every border is cleared. So the kernels need not know about edges.
//!
//! An outer axis needs no border, since the window that slides along it calls [`OuterAxis::source`].

use std::ops::Range;

use super::frame::{OuterAxis, PlaneShape};
use super::grid::BitGrid;
use super::trim::LiveBox;
use crate::cubes::{Edge, Extent, Space};

impl LiveBox {
    /// The outer axes of a frame that lasts for `margin` cycles. An axis that meets no edge in that
    /// time gets no margin, since every cycle grows it anyway.
    pub fn outer_axes(&self, space: &Space, margin: usize) -> impl Iterator<Item = OuterAxis> {
        let dims = self.outer.len() + 2;
        self.outer.iter().enumerate().map(move |(index, &axis)| {
            match reachable(axis.coordinates(), margin, space.axis(dims, index)) {
                (_, None) => axis,
                (cells, edge) => {
                    OuterAxis { start: cells.start, len: len(&cells), folded: false, edge }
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
        let (top, left, rows, columns) = (rows.start, columns.start, len(&rows), len(&columns));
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

fn len(cells: &Range<i64>) -> usize {
    (cells.end - cells.start) as usize
}

impl BitGrid {
    /// Copies the far side of a torus into the empty border of each plane. The columns are copied
    /// first, so copying whole rows afterwards also fills the corners.
    pub fn wrap_borders(&mut self) {
        let PlaneShape { rows, columns, pitch, y_edge, x_edge, .. } = self.plane;
        if y_edge.or(x_edge) != Some(Edge::Wrap) {
            return;
        }
        let words = pitch / 64;
        for plane in self.planes_mut() {
            if x_edge.is_some() {
                let (last, after) = (columns - 2, columns - 1);
                for row in plane[..rows * words].chunks_exact_mut(words) {
                    let (first_cell, last_cell) =
                        (row[0] >> 1 & 1, row[last / 64] >> (last % 64) & 1);
                    row[0] |= last_cell;
                    row[words - 1] |= first_cell << (after % 64);
                }
            }
            if y_edge.is_some() {
                let row = |index: usize| index * words..(index + 1) * words;
                plane.copy_within(row(rows - 2), row(0).start);
                plane.copy_within(row(1), row(rows - 1).start);
            }
        }
    }

    /// Clears the border of each plane, and the unused bits beyond it, where a cycle may have set bits.
    pub fn clear_borders(&mut self) {
        let PlaneShape { rows, columns, pitch, y_edge, x_edge, .. } = self.plane;
        if y_edge.or(x_edge).is_none() {
            return;
        }
        let (words, before_border) = (pitch / 64, (1 << ((columns - 1) % 64)) - 1);
        for plane in self.planes_mut() {
            let (plane, padding) = plane.split_at_mut(rows * words);
            padding.fill(0);
            if x_edge.is_some() {
                for row in plane.chunks_exact_mut(words) {
                    row[0] &= !1;
                    row[words - 1] &= before_border;
                }
            }
            if y_edge.is_some() {
                plane[..words].fill(0);
                plane[(rows - 1) * words..].fill(0);
            }
        }
    }

    fn planes_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.buffer[self.body.clone()].chunks_exact_mut(self.plane.words())
    }
}
