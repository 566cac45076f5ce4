use exercises::check;
use ndarray::prelude::*;

/// Blur, sharpen or find edges: `[rows, columns]` and `[height, width]`, both odd →
/// `[rows, columns]`.
///
/// Centre the kernel on each pixel, multiply it by the pixels under it, and add up. Beyond the
/// border, the nearest pixel repeats. Round the sum to the nearest whole number from 0 to 255.
///
/// ```python
/// def filter_image(image, kernel):
///     height, width = kernel.shape
///     padded = np.pad(image, [(height // 2,) * 2, (width // 2,) * 2], mode="edge")
///     windows = np.lib.stride_tricks.sliding_window_view(padded, kernel.shape)
///     return (windows * kernel).sum(axis=(2, 3)).round().clip(0, 255).astype(np.uint8)
/// ```
fn filter_image(image: &ArrayRef2<u8>, kernel: &ArrayRef2<f64>) -> Array2<u8> {
    todo!()
}

fn main() {
    let image = array![[10, 10, 10, 200], [10, 93, 10, 200], [10, 10, 47, 200]];
    let blur = array![[0.2, 0.2, 0.2, 0.2, 0.2]];
    check!(
        filter_image(&image, &blur),
        array![[10, 48, 86, 124], [27, 65, 103, 141], [17, 55, 93, 131]]
    );
    let sharpen = array![[0.0, -1.0, 0.0], [-1.0, 5.0, -1.0], [0.0, -1.0, 0.0]];
    check!(
        filter_image(&image, &sharpen),
        array![[10, 0, 0, 255], [0, 255, 0, 255], [10, 0, 0, 255]]
    );
    let brighter_below = array![[-1.0], [0.0], [1.0]];
    check!(
        filter_image(&image, &brighter_below),
        array![[0, 83, 0, 0], [0, 0, 37, 0], [0, 0, 37, 0]]
    );
}
