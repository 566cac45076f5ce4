//! The cells of `packed`: an array of planes × words, in a buffer that is reused from cycle to cycle.

use std::ops::Range;

use fearless_simd::dispatch;
use ndarray::{ArrayView2, ArrayViewMut2, aview_mut1};

use super::frame::{LANES, OuterAxis, PlaneShape, planes};
use crate::cubes::arrays::next_index;
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Edge, Pattern};
use crate::{Result, simd};

/// A new buffer is this many times as large as needed, so that a growing world seldom reallocates.
pub const HEADROOM: f64 = 1.25;

#[derive(Default)]
pub struct BitGrid {
    pub outer: Vec<OuterAxis>,
    pub plane: PlaneShape,
    pub buffer: Vec<u64>,
    /// Where the planes lie in `buffer`. The [guard words](PlaneShape::guard) on either side are 0.
    pub body: Range<usize>,
}

impl BitGrid {
    /// Changes the shape. The cells keep stale values, which the caller must overwrite.
    pub fn reshape(&mut self, outer: impl Iterator<Item = OuterAxis>, plane: PlaneShape) {
        self.outer.clear();
        self.outer.extend(outer);
        self.plane = plane;
        let (guard, len) = (plane.guard(), planes(&self.outer) * plane.words());
        let needed = len + 2 * guard + LANES;
        if self.buffer.len() < needed {
            self.buffer = Vec::new();
            // A small world gets enough for its next few cycles too.
            let least = if self.outer.len() < 2 { 120 } else { 512 };
            self.buffer = vec![0; ((needed as f64 * HEADROOM) as usize).max(least)];
        }
        // An aligned vector never straddles two cache lines.
        let start = guard + self.buffer.as_ptr().align_offset(8 * LANES) % LANES;
        if start > self.body.start {
            self.buffer[..start].fill(0);
        }
        self.body = start..start + len;
        self.buffer[self.body.end..][..guard].fill(0);
    }

    /// The size that the buffer has, or would get, for a world of `bytes`.
    pub fn bytes_to_hold(&self, bytes: f64) -> f64 {
        let held = size_of_val(&self.buffer[..]) as f64;
        if bytes <= held { held } else { HEADROOM * bytes }
    }

    pub fn view(&self) -> ArrayView2<'_, u64> {
        let shape = (planes(&self.outer), self.plane.words());
        ArrayView2::from_shape(shape, &self.buffer[self.body.clone()]).expect("sized by `reshape`")
    }

    pub fn view_mut(&mut self) -> ArrayViewMut2<'_, u64> {
        let (shape, body) = ((planes(&self.outer), self.plane.words()), self.body.clone());
        aview_mut1(&mut self.buffer[body]).into_shape_with_order(shape).expect("sized by `reshape`")
    }

    /// Sets the cells of `pattern` in an empty grid that holds them.
    pub fn draw(&mut self, pattern: &Pattern) {
        for strip in pattern.strips() {
            let (&y, outer) = strip.row.split_last().expect("a pattern has rows");
            // Lifted axes come first, and are at 0.
            let lifted = std::iter::repeat_n(0, self.outer.len() - outer.len());
            if let Some(plane) = self.plane_at(lifted.chain(outer.iter().copied())) {
                self.put(plane, y, strip.x, &[strip.bits]);
            }
        }
    }

    /// The index of the plane at these outer coordinates. It is `None` in the half of a folded axis
    /// that is not stored.
    #[inline]
    pub fn plane_at(&self, coordinates: impl Iterator<Item = i64>) -> Option<usize> {
        self.outer.iter().zip(coordinates).try_fold(0, |plane, (axis, at)| {
            Some(plane * axis.len + usize::try_from(at - axis.start).ok()?)
        })
    }

    /// ORs `words` into row `y`, starting at column `x`. Bits that are 0 may lie up to a word
    /// outside the row.
    #[inline]
    pub fn put(&mut self, plane: usize, y: i64, x: i64, words: &[u64]) {
        let PlaneShape { top, left, pitch, .. } = self.plane;
        let row = (self.body.start + plane * self.plane.words()) * 64 + (y - top) as usize * pitch;
        let bit = row.wrapping_add_signed((x - left) as isize);
        let (target, shift) = (&mut self.buffer[bit / 64..][..=words.len()], bit % 64);
        target.iter_mut().zip(words).for_each(|(to, word)| *to |= word << shift);
        target[1..].iter_mut().zip(words).for_each(|(to, word)| *to |= word >> 1 >> (63 - shift));
    }

    /// Calls `read` with the words of row `y`, whose lowest bit is column `plane.left`.
    #[inline]
    pub fn with_row<T>(&self, plane: usize, y: i64, read: impl FnOnce(&[u64]) -> T) -> T {
        let PlaneShape { top, pitch, .. } = self.plane;
        let bit = (y - top) as usize * pitch;
        let words = &self.buffer[self.body.start + plane * self.plane.words() + bit / 64..];
        if pitch >= 64 {
            return read(&words[..pitch / 64]);
        }
        let pair = u128::from(words[0]) | u128::from(words[1]) << 64;
        read(&[(pair >> (bit % 64)) as u64 & ((1 << pitch) - 1)])
    }

    pub fn rows(&self) -> Range<i64> {
        self.plane.top..self.plane.top + self.plane.rows as i64
    }

    pub fn population(&self) -> u128 {
        population(&self.buffer[self.body.clone()], &self.outer)
    }

    /// Adds every live cell to `cells` in sorted order, with the mirror images of the folded axes.
    pub fn unpack(&self, cells: &mut Builder) -> Result<()> {
        let ranges: Bounds = self.outer.iter().map(|axis| axis.coordinates()).collect();
        let shape = ranges.shape();
        let (mut row, mut index, planes) =
            (vec![0; shape.len() + 1], vec![0; shape.len()], self.view());
        while !self.body.is_empty() {
            let mut plane = 0;
            for (k, axis) in self.outer.iter().enumerate() {
                row[k] = ranges[k].start + index[k] as i64;
                plane = plane * axis.len + row[k].abs_diff(axis.start) as usize;
            }
            if planes.row(plane).iter().any(|&word| word != 0) {
                for y in self.rows() {
                    row[shape.len()] = y;
                    self.with_row(plane, y, |words| cells.words(&row, self.plane.left, words))?;
                }
            }
            if !next_index(&mut index, &shape) {
                break;
            }
        }
        Ok(())
    }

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

/// The live cells in the `words` of an array with these `axes`. Along a folded axis, every layer but
/// the first counts twice.
fn population(words: &[u64], axes: &[OuterAxis]) -> u128 {
    let Some(next) = axes.iter().position(|axis| axis.len > 1) else {
        let ones = dispatch!(simd::level(), _ => words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>());
        return ones.into();
    };
    let (axis, inner) = (axes[next], &axes[next + 1..]);
    let (first, rest) = words.split_at(words.len() / axis.len);
    let layers = rest.chunks(if inner.is_empty() { rest.len() } else { first.len() });
    let rest: u128 = layers.map(|layer| population(layer, inner)).sum();
    population(first, inner) + (rest << u8::from(axis.folded))
}
