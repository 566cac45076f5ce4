use exercises::check;
use ndarray::prelude::*;

/// Add up each row of bytes: `[rows, columns]` → `[rows]`.
///
/// NumPy widens small integers to add them up, and ndarray does not.
///
/// ```python
/// def row_brightness(image):
///     return image.sum(axis=1)
/// ```
fn row_brightness(image: &ArrayRef2<u8>) -> Array1<u32> {
    todo!()
}

fn main() {
    check!(row_brightness(&array![[1, 2, 3], [4, 5, 6]]), array![6, 15]);
    check!(row_brightness(&array![[255, 255], [200, 100], [0, 7]]), array![510, 300, 7]);
}
