use exercises::check;
use ndarray::prelude::*;

/// Make a checkerboard `[rows, columns]` of 0 and 1, with 0 in the top left corner.
///
/// ```python
/// def checkerboard(rows, columns):
///     return np.fromfunction(lambda row, column: (row + column) % 2, (rows, columns), dtype=int)
/// ```
fn checkerboard(rows: usize, columns: usize) -> Array2<usize> {
    todo!()
}

fn main() {
    check!(checkerboard(3, 3), array![[0, 1, 0], [1, 0, 1], [0, 1, 0]]);
    check!(checkerboard(2, 4), array![[0, 1, 0, 1], [1, 0, 1, 0]]);
}
