use exercises::check;
use ndarray::prelude::*;

/// Keep the rows that hold no -1, which marks a missing value:
/// `[rows, columns]` → `[rows kept, columns]`.
///
/// ```python
/// def complete_rows(table):
///     return table[(table != -1).all(axis=1)]
/// ```
fn complete_rows(table: &ArrayRef2<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(
        complete_rows(&array![[1, 2, 3], [4, -1, 6], [7, 8, -2], [-1, 0, 0]]),
        array![[1, 2, 3], [7, 8, -2]]
    );
    check!(complete_rows(&array![[-1, 5], [6, 7]]), array![[6, 7]]);
    check!(complete_rows(&array![[-1, 5]]), Array2::<i32>::zeros((0, 2)));
}
