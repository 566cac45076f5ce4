use exercises::check;
use ndarray::prelude::*;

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

/// Add to each cell its two neighbours along one axis, with 0 beyond the ends: `[a, b, ...]` →
/// `[a, b, ...]`.
///
/// Done along each axis in turn, this gives the totals that Life needs in task 48. When you compare
/// the timings, note that indexing an `ArrayD` is slow, so a loop at a fixed rank would be far
/// faster than the one given.
fn line_sums(cells: &ArrayRefD<u32>, axis: Axis) -> ArrayD<u32> {
    todo!()
}

fn main() {
    check!(line_sums(&array![1, 1, 0, 1].into_dyn(), Axis(0)), array![2, 2, 2, 1]);
    let grid = array![[1, 2, 3], [10, 20, 30]].into_dyn();
    check!(line_sums(&grid, Axis(0)), array![[11, 22, 33], [11, 22, 33]]);
    check!(line_sums(&grid, Axis(1)), array![[3, 6, 5], [30, 60, 50]]);
}
