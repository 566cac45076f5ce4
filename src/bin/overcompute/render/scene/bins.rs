//! Divides an axis into bins of equal length, so that a range of any length fits in a picture.

use std::ops::Range;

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
