//! Use `into_dyn` and `insert_axis` to get the rank, and pad as in task 36 before each cycle. For
//! the sums, take one axis at a time: add two shifted slices (`slice_axis`) to a copy.

use ndarray::prelude::*;
use ndarray::{Slice, Zip};

fn life(start: &ArrayRef2<u8>, dimensions: usize, cycles: usize) -> usize {
    // From six dimensions on, a box has more cells than a `u8` can count.
    let mut grid = start.mapv(u32::from).into_dyn();
    while grid.ndim() < dimensions {
        grid = grid.insert_axis(Axis(0));
    }
    for _ in 0..cycles {
        grid = pad(&grid);
        let sums = box_sums(&grid);
        // The sum includes the cell, so a live cell with 2 or 3 neighbours has 3 or 4.
        Zip::from(&mut grid).and(&sums).for_each(|cell, &sum| {
            *cell = u32::from(sum == 3 || (sum == 4 && *cell == 1));
        });
    }
    grid.sum() as usize
}

/// Makes room for one cycle's growth: `[a, b, ...]` → `[a + 2, b + 2, ...]`
fn pad(grid: &ArrayRefD<u32>) -> ArrayD<u32> {
    let mut padded = ArrayD::zeros(grid.shape().iter().map(|side| side + 2).collect::<Vec<_>>());
    padded.slice_each_axis_mut(|_| Slice::from(1..-1)).assign(grid);
    padded
}

/// The sum of each cell and its neighbours, in two additions for each axis.
fn box_sums(grid: &ArrayRefD<u32>) -> ArrayD<u32> {
    let (but_first, but_last) = (Slice::from(1..), Slice::from(..-1));
    let mut sums = grid.to_owned();
    for axis in (0..grid.ndim()).map(Axis) {
        let before = sums.clone();
        for (to, from) in [(but_first, but_last), (but_last, but_first)] {
            let mut shifted = sums.slice_axis_mut(axis, to);
            shifted += &before.slice_axis(axis, from);
        }
    }
    sums
}
