use exercises::check;
use ndarray::prelude::*;

/// Give the mean of each row, leaving out the readings that are NaN:
/// `[sensors, times]` → `[sensors]`. Every row has at least one other reading.
///
/// ```python
/// def known_means(readings):
///     return np.nanmean(readings, axis=1)
/// ```
fn known_means(readings: &ArrayRef2<f64>) -> Array1<f64> {
    todo!()
}

fn main() {
    check!(known_means(&array![[1.0, 2.0, 4.0], [3.0, f64::NAN, 6.0]]), array![2.333333, 4.5]);
    check!(
        known_means(&array![[f64::NAN, -2.0], [0.0, 1.0], [8.0, f64::NAN]]),
        array![-2.0, 0.5, 8.0]
    );
}
