use exercises::check;
use ndarray::prelude::*;

/// Give the median of each row, leaving out the readings that are NaN: `[sensors, times]` →
/// `[sensors]`. Every row has at least one other reading.
///
/// ```python
/// def known_medians(readings):
///     return np.nanmedian(readings, axis=1)
/// ```
fn known_medians(readings: &ArrayRef2<f64>) -> Array1<f64> {
    todo!()
}

fn main() {
    check!(known_medians(&array![[9.0, 1.0, 2.0], [3.0, f64::NAN, 6.0]]), array![2.0, 4.5]);
    check!(known_medians(&array![[f64::NAN, -2.0]]), array![-2.0]);
}
