use exercises::check;
use ndarray::prelude::*;

/// Make a table `[rows, columns]` that holds `value` everywhere.
///
/// `Array2<i32>` is an array that owns its elements. Its rank (two axes) and its element type are
/// part of its type, and its shape is not. Replace `todo!()` with your answer, and leave off the
/// semicolon so that it is returned. `main` has examples, and `cargo exercise` adds generated inputs.
///
/// ```python
/// def filled(rows, columns, value):
///     return np.full((rows, columns), value)
/// ```
fn filled(rows: usize, columns: usize, value: i32) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(filled(2, 3, 7), array![[7, 7, 7], [7, 7, 7]]);
    check!(filled(3, 1, -1), array![[-1], [-1], [-1]]);
}
