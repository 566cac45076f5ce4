//! The shape of the packed world, which says where each cell's bit lies.

use std::ops::Range;

use crate::cubes::Edge;
pub use crate::cubes::engines::adders::LANES;
use crate::cubes::model::bounds::volume;

/// An axis other than y and x.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OuterAxis {
    /// The coordinate of index 0.
    pub start: i64,
    pub len: usize,
    /// Whether the world is symmetric about `start`, so that index i stands for `start ± i`.
    pub folded: bool,
    /// What lies beyond both ends, once the axis has reached the world's edges and stopped growing.
    pub edge: Option<Edge>,
}

impl OuterAxis {
    /// The axis after `cycles` more cycles.
    pub fn grown(self, cycles: usize) -> Self {
        let cycles = if self.edge.is_some() { 0 } else { cycles };
        let before = cycles * self.front_growth();
        Self { start: self.start - before as i64, len: before + self.len + cycles, ..self }
    }

    /// How many indices a cycle adds before index 0.
    pub fn front_growth(self) -> usize {
        usize::from(!self.folded && self.edge.is_none())
    }

    /// The index of this axis at the same coordinate as index `ahead - 1` of the axis a cycle
    /// later. Beyond the ends there is none, except on a torus.
    #[inline]
    pub fn source(self, ahead: usize) -> Option<usize> {
        match ahead.checked_sub(1 + self.front_growth()) {
            Some(index) if index < self.len => Some(index),
            _ if self.edge != Some(Edge::Wrap) => None,
            Some(_) => Some(0),
            None => Some(self.len - 1),
        }
    }

    /// The coordinates that the axis covers, with both halves if it is folded.
    pub fn coordinates(self) -> Range<i64> {
        let len = self.len as i64;
        (if self.folded { self.start + 1 - len } else { self.start })..self.start + len
    }
}

/// The y and x axes. A plane is one string of bits, row after row, so a step in y is a shift by
/// `pitch` bits and a step in x a shift by one. An empty border keeps the rows apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PlaneShape {
    pub top: i64,
    pub left: i64,
    pub rows: usize,
    pub columns: usize,
    /// The bits in a row: whole words, or fewer than 64, when several rows share a word.
    pub pitch: usize,
    /// If this is set, the first and last rows are a border beyond such an edge. `x_edge` is the
    /// same for the columns.
    pub y_edge: Option<Edge>,
    pub x_edge: Option<Edge>,
}

impl PlaneShape {
    pub fn words(&self) -> usize {
        (self.rows * self.pitch).div_ceil(64 * LANES) * LANES
    }

    /// The number of empty words needed before the first plane and after the last. The sums read up
    /// to a row, two vectors and a word beyond a plane.
    pub fn guard(&self) -> usize {
        (self.pitch / 64 + 1).next_multiple_of(LANES) + 2 * LANES
    }

    /// The bytes of a world with these planes and `outer` axes. It is a float, so it cannot overflow.
    pub fn bytes(&self, outer: impl Iterator<Item = OuterAxis>) -> f64 {
        let planes = volume(outer.map(|axis| axis.len as f64));
        let vectors = (self.rows as f64 * self.pitch as f64 / 256.0).ceil();
        32.0 * planes * vectors + 16.0 * self.guard() as f64
    }
}

/// The number of planes in a world with these outer axes.
pub fn planes(outer: &[OuterAxis]) -> usize {
    outer.iter().map(|axis| axis.len).product()
}
