use exercises::check;
use ndarray::prelude::*;

/// Make a table `[rows, columns]` that counts up from 0, row by row.
///
/// ```python
/// def count_up(rows, columns):
///     return np.arange(rows * columns).reshape(rows, columns)
/// ```
fn count_up(rows: usize, columns: usize) -> Array2<usize> {
    todo!()
}

fn main() {
    check!(count_up(2, 3), array![[0, 1, 2], [3, 4, 5]]);
    check!(count_up(4, 2), array![[0, 1], [2, 3], [4, 5], [6, 7]]);
}
