use exercises::check;
use ndarray::prelude::*;

/// Multiply each row by its own factor: `[rows, columns]` and `[rows]` → `[rows, columns]`.
///
/// If a compiler error mentions `ScalarOperand`, an operator has an `&ArrayRef` on one side and a
/// borrowed view or array on the other. Make both sides the same kind: write `&table.view()`
/// instead of `table`.
///
/// ```python
/// def scale_rows(table, factors):
///     return table * factors[:, None]
/// ```
fn scale_rows(table: &ArrayRef2<i32>, factors: &ArrayRef1<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(scale_rows(&array![[1, 2], [3, 4]], &array![10, -1]), array![[10, 20], [-3, -4]]);
    check!(
        scale_rows(&array![[1, 2, 3], [4, 5, 6]], &array![0, 2]),
        array![[0, 0, 0], [8, 10, 12]]
    );
}
