use exercises::check;
use ndarray::prelude::*;

/// Find the row and the column of the lowest temperature on a map `[rows, columns]`. No two are
/// equal, and none is NaN.
///
/// This tier is about the crate ndarray-stats. Its methods belong to traits, which you must `use`.
///
/// ```python
/// def coldest(map):
///     return np.unravel_index(map.argmin(), map.shape)
/// ```
fn coldest(map: &ArrayRef2<f64>) -> (usize, usize) {
    todo!()
}

fn main() {
    check!(coldest(&array![[3.5, 1.0, 2.0], [0.5, -4.0, 6.0]]), (1, 1));
    check!(coldest(&array![[2.0, 1.0]]), (0, 1));
}
