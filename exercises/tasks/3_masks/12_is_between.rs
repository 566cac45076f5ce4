use exercises::check;
use ndarray::prelude::*;

/// Make a mask, an array of flags, that says which values are at least `low` and below `high`:
/// `[rows, columns]` → `[rows, columns]`.
///
/// ```python
/// def is_between(table, low, high):
///     return (low <= table) & (table < high)
/// ```
fn is_between(table: &ArrayRef2<i32>, low: i32, high: i32) -> Array2<bool> {
    todo!()
}

fn main() {
    check!(
        is_between(&array![[1, 5, 3], [8, 2, 4]], 2, 5),
        array![[false, false, true], [false, true, true]]
    );
    check!(is_between(&array![[-1], [0]], -1, 0), array![[true], [false]]);
}
