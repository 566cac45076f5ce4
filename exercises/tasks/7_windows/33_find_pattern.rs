use exercises::check;
use ndarray::prelude::*;

/// Find the row and column of the top left corner at which `pattern` `[height, width]` first occurs
/// in `image` `[rows, columns]`, going row by row. The pattern is no larger than the image.
///
/// ```python
/// def find_pattern(image, pattern):
///     windows = np.lib.stride_tricks.sliding_window_view(image, pattern.shape)
///     places = np.argwhere((windows == pattern).all(axis=(2, 3)))
///     return tuple(places[0]) if len(places) else None
/// ```
fn find_pattern(image: &ArrayRef2<u8>, pattern: &ArrayRef2<u8>) -> Option<(usize, usize)> {
    todo!()
}

fn main() {
    let image = array![[0, 0, 1, 1], [1, 1, 0, 1], [1, 0, 1, 1]];
    check!(find_pattern(&image, &array![[0, 1], [1, 1]]), Some((1, 2)));
    check!(find_pattern(&image, &array![[1, 1]]), Some((0, 2)));
    check!(find_pattern(&image, &array![[0], [0]]), None::<usize>);
}
