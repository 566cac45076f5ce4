use exercises::check;
use ndarray::prelude::*;

/// Shift and scale each column to a mean of 0 and a standard deviation of 1:
/// `[samples, features]` → `[samples, features]`. No column is empty or constant.
///
/// ```python
/// def standardise(samples):
///     return (samples - samples.mean(axis=0)) / samples.std(axis=0)
/// ```
fn standardise(samples: &ArrayRef2<f64>) -> Array2<f64> {
    todo!()
}

fn main() {
    check!(
        standardise(&array![[1.0, 10.0], [2.0, 40.0], [6.0, 25.0]]),
        array![[-0.92582, -1.224745], [-0.46291, 1.224745], [1.38873, 0.0]]
    );
    check!(
        standardise(&array![[0.0, 5.0, -1.0], [4.0, 3.0, 7.0]]),
        array![[-1.0, 1.0, -1.0], [1.0, -1.0, 1.0]]
    );
}
