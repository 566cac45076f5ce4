use exercises::check;
use ndarray::prelude::*;

/// Move an image's colour channels to the front:
/// `[rows, columns, channels]` → `[channels, rows, columns]`.
///
/// The function owns `image`, and can give it back without copying an element.
///
/// ```python
/// def channels_first(image):
///     return image.transpose(2, 0, 1)
/// ```
fn channels_first(image: Array3<u8>) -> Array3<u8> {
    todo!()
}

fn main() {
    check!(channels_first(array![[[1, 2, 3], [4, 5, 6]]]), array![[[1, 4]], [[2, 5]], [[3, 6]]]);
    check!(
        channels_first(array![[[1, 2], [3, 4]], [[5, 6], [7, 8]], [[9, 10], [11, 12]]]),
        array![[[1, 3], [5, 7], [9, 11]], [[2, 4], [6, 8], [10, 12]]]
    );
}
