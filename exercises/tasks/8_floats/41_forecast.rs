use exercises::check;
use ndarray::prelude::*;

/// `chances[[i, j]]` is the chance that weather `i` is followed by weather `j`. Give the chance of
/// each weather after some days: `[kinds]` and `[kinds, kinds]` → `[kinds]`.
///
/// ```python
/// def forecast(today, chances, days):
///     return today @ np.linalg.matrix_power(chances, days)
/// ```
fn forecast(today: &ArrayRef1<f64>, chances: &ArrayRef2<f64>, days: usize) -> Array1<f64> {
    todo!()
}

fn main() {
    let chances = array![[0.9, 0.1], [0.5, 0.5]];
    check!(forecast(&array![1.0, 0.0], &chances, 1), array![0.9, 0.1]);
    check!(forecast(&array![0.0, 1.0], &chances, 5), array![0.8248, 0.1752]);
    check!(forecast(&array![0.3, 0.7], &chances, 0), array![0.3, 0.7]);
}
