use exercises::check;
use ndarray::prelude::*;

/// Add an amount to each colour channel, stopping at 255: `[rows, columns, channels]` and
/// `[channels]` → `[rows, columns, channels]`.
///
/// Try `image + amounts` first. On overflow, NumPy silently wraps around. Rust wraps too in a
/// release build, but panics in a debug build, which the runner uses.
///
/// ```python
/// def tint(image, amounts):
///     return np.minimum(image.astype(int) + amounts, 255).astype(np.uint8)
/// ```
fn tint(image: &ArrayRef3<u8>, amounts: &ArrayRef1<u8>) -> Array3<u8> {
    todo!()
}

fn main() {
    check!(
        tint(&array![[[10, 20, 30], [40, 50, 60]]], &array![1, 0, 100]),
        array![[[11, 20, 130], [41, 50, 160]]]
    );
    check!(
        tint(&array![[[250, 100]], [[245, 200]]], &array![10, 60]),
        array![[[255, 160]], [[255, 255]]]
    );
}
