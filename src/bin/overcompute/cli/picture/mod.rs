//! `--picture`: states as PNG and GIF.

pub mod bingo;
mod canvas;
pub mod cubes;
mod font;
mod tiles;

use std::ops::Range;

/// An axis cut into bins of equal length, so that any range fits a picture.
#[derive(Clone, Copy)]
struct Bins {
    start: i64,
    /// The coordinates in a bin.
    step: u64,
    count: usize,
}

impl Bins {
    /// The finest that cover `range` with at most `most` bins.
    fn at_most(most: usize, range: &Range<i64>) -> Self {
        Self::of_step(length(range).div_ceil(most as u64), range)
    }

    fn of_step(step: u64, range: &Range<i64>) -> Self {
        Self { start: range.start, step, count: length(range).div_ceil(step) as usize }
    }

    /// The bin that holds a coordinate in the range.
    fn of(self, at: i64) -> usize {
        (at.abs_diff(self.start) / self.step) as usize
    }

    /// The first coordinate in a bin.
    fn first(self, bin: usize) -> i64 {
        self.start.saturating_add_unsigned(bin as u64 * self.step)
    }
}

/// An empty range is drawn as one empty cell.
fn length(range: &Range<i64>) -> u64 {
    range.end.abs_diff(range.start).max(1)
}
