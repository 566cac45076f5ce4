use exercises::check;
use ndarray::prelude::*;

/// Move a table's elements `by` places along an axis, so that what leaves at one end comes in at
/// the other: `[rows, columns]` → `[rows, columns]`. `by` may be negative, or longer than the axis.
///
/// ```python
/// def roll(table, by, axis):
///     return np.roll(table, by, axis)
/// ```
fn roll(table: &ArrayRef2<i32>, by: isize, axis: Axis) -> Array2<i32> {
    todo!()
}

fn main() {
    let table = array![[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]];
    check!(roll(&table, 1, Axis(1)), array![[4, 1, 2, 3], [8, 5, 6, 7], [12, 9, 10, 11]]);
    check!(roll(&table, -1, Axis(0)), array![[5, 6, 7, 8], [9, 10, 11, 12], [1, 2, 3, 4]]);
    check!(roll(&table, 10, Axis(1)), array![[3, 4, 1, 2], [7, 8, 5, 6], [11, 12, 9, 10]]);
    check!(roll(&table, 0, Axis(0)), array![[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]);
}
