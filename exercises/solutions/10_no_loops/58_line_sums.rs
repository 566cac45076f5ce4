//! Start from a copy. `slice_axis(axis, Slice::from(1..))` is all but the first cell of each line,
//! and `Slice::from(..-1)` all but the last. Add each to the other, through `slice_axis_mut`.
//! `Slice` needs a `use`.

use ndarray::Slice;
use ndarray::prelude::*;

fn line_sums(cells: &ArrayRefD<u32>, axis: Axis) -> ArrayD<u32> {
    let (but_first, but_last) = (Slice::from(1..), Slice::from(..-1));
    let mut sums = cells.to_owned();
    for (to, from) in [(but_first, but_last), (but_last, but_first)] {
        let mut shifted = sums.slice_axis_mut(axis, to);
        shifted += &cells.slice_axis(axis, from);
    }
    sums
}

/// The loop to replace.
#[allow(dead_code)]
fn line_sums_by_loop(cells: &ArrayRefD<u32>, axis: Axis) -> ArrayD<u32> {
    let mut sums = cells.to_owned();
    for (mut place, &cell) in cells.indexed_iter() {
        let at = place[axis.index()];
        for neighbour in [at.wrapping_sub(1), at + 1] {
            if neighbour < cells.len_of(axis) {
                place[axis.index()] = neighbour;
                sums[&place] += cell;
            }
        }
    }
    sums
}
