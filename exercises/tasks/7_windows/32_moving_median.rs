use exercises::check;
use ndarray::prelude::*;

/// Give the median of every run of `width` values: `[n]` → `[n - width + 1]`. The width is odd.
///
/// ```python
/// def moving_median(values, width):
///     return np.median(np.lib.stride_tricks.sliding_window_view(values, width), axis=1)
/// ```
fn moving_median(values: &ArrayRef1<i32>, width: usize) -> Array1<i32> {
    todo!()
}

fn main() {
    let values = array![1, 2, 90, 4, 3, -50, 6];
    check!(moving_median(&values, 3), array![2, 4, 4, 3, 3]);
    check!(moving_median(&values, 5), array![3, 3, 4]);
}
