use exercises::check;
use ndarray::prelude::*;

/// Add a border that repeats the nearest element:
/// `[rows, columns]` → `[rows + 2 × width, columns + 2 × width]`.
///
/// ```python
/// def pad_edge(image, width):
///     return np.pad(image, width, mode="edge")
/// ```
fn pad_edge(image: &ArrayRef2<i32>, width: usize) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(
        pad_edge(&array![[1, 2, 3], [4, 5, 6]], 1),
        array![[1, 1, 2, 3, 3], [1, 1, 2, 3, 3], [4, 4, 5, 6, 6], [4, 4, 5, 6, 6]]
    );
    check!(
        pad_edge(&array![[7, 8]], 2),
        array![
            [7, 7, 7, 8, 8, 8],
            [7, 7, 7, 8, 8, 8],
            [7, 7, 7, 8, 8, 8],
            [7, 7, 7, 8, 8, 8],
            [7, 7, 7, 8, 8, 8]
        ]
    );
}
