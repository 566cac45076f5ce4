use exercises::check;
use ndarray::prelude::*;

/// View columns 1, 3, 5 and so on, without the last row:
/// `[rows, columns]` → `[rows - 1, columns / 2]`.
///
/// A view copies nothing. The `'_` says that it borrows from `table`.
///
/// ```python
/// def odd_columns(table):
///     return table[:-1, 1::2]
/// ```
fn odd_columns(table: &ArrayRef2<i32>) -> ArrayView2<'_, i32> {
    todo!()
}

fn main() {
    check!(
        odd_columns(&array![[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]),
        array![[2, 4], [6, 8]]
    );
    check!(odd_columns(&array![[1, 2, 3, 4, 5, 6, 7], [0, 0, 0, 0, 0, 0, 0]]), array![[2, 4, 6]]);
}
