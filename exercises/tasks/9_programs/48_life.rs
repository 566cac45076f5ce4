use exercises::check;
use ndarray::prelude::*;

/// Count the live cells after some cycles of Life in an endless space of 2 or more dimensions.
/// `start` `[rows, columns]` is a flat layer of it, with 1 for a live cell.
///
/// A cell's neighbours differ from it by at most 1 on every axis. In a cycle, a dead cell with 3
/// live neighbours is born, a live one with 2 or 3 survives, and all others are dead.
///
/// Your answers to tasks 36 and 58 do most of the work: paste them in, with `u32` cells in both.
/// Task 58 can replace the line with `np.roll`, because the only values that wrap around there are
/// the zeros of the padding.
///
/// ```python
/// def life(start, dimensions, cycles):
///     grid = start.reshape(start.shape + (1,) * (dimensions - 2))
///     for _ in range(cycles):
///         grid = np.pad(grid, 1)
///         box = grid  # becomes the sum of each cell and its neighbours
///         for axis in range(dimensions):
///             box = box + np.roll(box, 1, axis) + np.roll(box, -1, axis)
///         grid = ((box == 3) | (box == 4) & (grid == 1)).astype(int)
///     return grid.sum()
/// ```
fn life(start: &ArrayRef2<u8>, dimensions: usize, cycles: usize) -> usize {
    todo!()
}

fn main() {
    let row = array![[1, 1, 1]];
    check!(life(&row, 2, 1), 3);
    check!(life(&row, 3, 1), 9);
    let glider = array![[0, 1, 0], [0, 0, 1], [1, 1, 1]];
    check!(life(&glider, 2, 12), 5);
    check!(life(&glider, 3, 6), 112);
    check!(life(&glider, 4, 6), 848);
    check!(life(&glider, 5, 2), 176);
}
