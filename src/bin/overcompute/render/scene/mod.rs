//! Selects the cells and layers to show, and the scale to show them at.
//!
//! A *layer* is the plane of x and y at one z, w and so on. A *dot* is a box of cells that is drawn
//! as one. At full scale it is a single cell.

mod dots;
pub mod framing;
pub mod layers;
mod view;

use std::iter::zip;
use std::ops::Range;

use overcompute::cubes::Pattern;
use overcompute::ndarray::{Dimension, IxDyn, indices};

pub use self::dots::Dot;
pub use self::view::View;

// Axes are numbered from the last, so that their numbers do not depend on the rank.
pub const X: usize = 0;
pub const Y: usize = 1;
pub const Z: usize = 2;
pub const W: usize = 3;

/// The cells at one cycle. The cycle number includes those that the input file had already run.
pub struct Frame {
    pub cycle: u128,
    pub cells: Pattern,
}

impl Frame {
    /// An upper bound on the memory for `population` cells, reached when no two share a word.
    pub fn most_bytes(population: u64, dims: usize) -> u64 {
        population.saturating_mul(8 * (dims as u64 + 1))
    }
}

/// A box of cells, divided into dots.
#[derive(Clone)]
pub struct Scene {
    /// `[.., w, z, y, x]`
    axes: Vec<Bins>,
}

impl Scene {
    /// A full-scale scene of `view` in the given ranges of `layers`, `[.., w, z]`.
    pub fn new(layers: &[Range<i64>], view: &View) -> Self {
        let sides = layers.iter().chain([&view.y, &view.x]);
        Self { axes: sides.map(|side| Bins::of_step(1, side)).collect() }
    }

    /// The same box, with `step` cells to a dot along each of `axes`.
    pub fn scaled(mut self, axes: &[usize], step: u64) -> Self {
        for (axis, bins) in self.axes.iter_mut().rev().enumerate() {
            if axes.contains(&axis) {
                *bins = Bins::of_step(step, &bins.range());
            }
        }
        self
    }

    /// The same box, scaled down to at most `dots` dots along `axis`.
    pub fn scaled_to(self, axis: usize, dots: u64) -> Self {
        let step = self.axis(axis).length().div_ceil(dots);
        self.scaled(&[axis], step)
    }

    pub fn dims(&self) -> usize {
        self.axes.len()
    }

    /// The bins along `axis`. An axis that the scene lacks is treated as one cell thick.
    pub fn axis(&self, axis: usize) -> Bins {
        self.axes.iter().nth_back(axis).copied().unwrap_or(Bins::of_step(1, &(0..1)))
    }

    /// The coordinates of the first layer in each bin of layers, with z varying fastest.
    pub fn layers(&self) -> Vec<Vec<i64>> {
        let axes = &self.axes[..self.dims() - 2];
        let layer =
            |index: IxDyn| zip(axes, index.slice()).map(|(bins, &bin)| bins.first(bin)).collect();
        indices(Vec::from_iter(axes.iter().map(|bins| bins.count))).into_iter().map(layer).collect()
    }
}

/// An axis divided into bins of equal length, so that a range of any length fits in a picture.
#[derive(Clone, Copy)]
pub struct Bins {
    pub start: i64,
    /// The exclusive end of the range. The last bin may be shorter than the others.
    pub end: i64,
    /// The number of coordinates in each bin.
    pub step: u64,
    pub count: usize,
}

impl Bins {
    /// Covers `range` with at most `most` bins, each as short as possible.
    pub fn at_most(most: usize, range: &Range<i64>) -> Self {
        Self::of_step(length(range).div_ceil(most as u64), range)
    }

    pub fn of_step(step: u64, range: &Range<i64>) -> Self {
        let (start, end) = (range.start, range.end.max(range.start + 1));
        Self { start, end, step, count: length(range).div_ceil(step) as usize }
    }

    pub fn range(self) -> Range<i64> {
        self.start..self.end
    }

    pub fn length(self) -> u64 {
        length(&self.range())
    }

    /// The bin that holds a coordinate in the range.
    pub fn of(self, at: i64) -> usize {
        (at.abs_diff(self.start) / self.step) as usize
    }

    /// The first coordinate in a bin, or the end if there is no such bin.
    pub fn first(self, bin: usize) -> i64 {
        self.start.saturating_add_unsigned(self.step.saturating_mul(bin as u64)).min(self.end)
    }
}

/// The length to draw `range` at. An empty range is drawn as one empty cell.
pub fn length(range: &Range<i64>) -> u64 {
    range.end.abs_diff(range.start).max(1)
}
