use exercises::check;
use ndarray::prelude::*;

/// Give the lower quartile, the median and the upper quartile of each column: `[samples, features]`
/// → `[3, features]`. Interpolate linearly if one falls between two samples. No sample
/// is NaN.
///
/// ```python
/// def quartiles(samples):
///     return np.quantile(samples, [0.25, 0.5, 0.75], axis=0)
/// ```
fn quartiles(samples: &ArrayRef2<f64>) -> Array2<f64> {
    todo!()
}

fn main() {
    check!(quartiles(&array![[5.0], [1.0], [3.0], [2.0], [4.0]]), array![[2.0], [3.0], [4.0]]);
    check!(quartiles(&array![[0.0, 10.0], [4.0, 2.0]]), array![[1.0, 4.0], [2.0, 6.0], [3.0, 8.0]]);
}
