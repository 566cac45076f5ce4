use exercises::check;
use ndarray::prelude::*;

/// The loop to replace.
#[allow(dead_code)]
fn peaks_by_loop(heights: &ArrayRef2<i32>) -> Array2<bool> {
    let (rows, columns) = heights.dim();
    let mut peaks = Array2::from_elem((rows - 2, columns - 2), false);
    for y in 1..rows - 1 {
        for x in 1..columns - 1 {
            let across = heights[[y, x - 1]].max(heights[[y, x + 1]]);
            let down = heights[[y - 1, x]].max(heights[[y + 1, x]]);
            peaks[[y - 1, x - 1]] = heights[[y, x]] > across.max(down);
        }
    }
    peaks
}

/// Say which inner cells are higher than all four of their neighbours: `[rows, columns]`, at least
/// 3 × 3 → `[rows - 2, columns - 2]`.
///
/// An index with an offset, such as `x + 1`, becomes a shifted slice.
fn peaks(heights: &ArrayRef2<i32>) -> Array2<bool> {
    todo!()
}

fn main() {
    check!(peaks(&array![[9, 1, 1, 1], [1, 5, 2, 1], [1, 1, 1, 1]]), array![[true, false]]);
    check!(peaks(&array![[0, 0, 0], [0, 3, 0], [0, 3, 0]]), array![[false]]);
}
