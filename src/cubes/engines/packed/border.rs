//! Tori and walls, where the border is the topology.
//!
//! An axis is as good as open until life can reach its edge. From then on it stops growing, and a
//! plane has a border of one cell beyond that edge. Before a cycle the border of a torus is filled
//! from the far side, and after it every border is emptied. The kernels know nothing of this.
//!
//! An outer axis needs no border: the window that slides along it asks [`Span::source`].

use std::ops::Range;

use super::frame::{PlaneShape, Span};
use super::grid::BitGrid;
use super::trim::LiveBox;
use crate::cubes::{Edge, Extent, Space};

impl LiveBox {
    /// The outer axes of a frame that lasts `margin` cycles. One that meets no edge in that time
    /// has no margin, since each cycle grows it.
    pub fn spans(&self, space: &Space, margin: usize) -> impl Iterator<Item = Span> {
        let dims = self.outer.len() + 2;
        self.outer.iter().enumerate().map(move |(axis, &span)| {
            match reach(span.coordinates(), margin, space.axis(dims, axis)) {
                (_, None) => span,
                (cells, edge) => Span { start: cells.start, len: len(&cells), folded: false, edge },
            }
        })
    }

    /// The planes of that frame.
    pub fn plane(&self, space: &Space, margin: usize) -> PlaneShape {
        let with_border = |(cells, edge): (Range<i64>, Option<Edge>)| {
            let border = i64::from(edge.is_some());
            (cells.start - border..cells.end + border, edge)
        };
        let (rows, y_edge) = with_border(reach(self.rows.clone(), margin, space.axis(2, 0)));
        let (columns, x_edge) = with_border(reach(self.columns.clone(), margin, space.axis(2, 1)));
        let (top, left, rows, columns) = (rows.start, columns.start, len(&rows), len(&columns));
        // A border is quickest to work on where no two rows share a word.
        let can_share = columns < 64 && y_edge.or(x_edge).is_none();
        let pitch = if can_share { columns } else { columns.next_multiple_of(64) };
        PlaneShape { top, left, rows, columns, pitch, y_edge, x_edge }
    }
}

/// The coordinates that life within `live` can reach in `cycles` cycles, and the edge that stops it,
/// if any. Once it can cross the edge of a torus, that is all of them.
fn reach(live: Range<i64>, cycles: usize, extent: Extent) -> (Range<i64>, Option<Edge>) {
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
    /// Copies the far side of a torus into the empty border of each plane. The rows go last, with
    /// their ends, and so fill the corners.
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

    /// Empties the border of each plane, and the spare bits beyond it, of what a cycle left there.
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
