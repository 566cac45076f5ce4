use exercises::check;
use ndarray::prelude::*;

/// Turn each row of scores into shares that add up to 1, in proportion to exp(score):
/// `[rows, columns]` → `[rows, columns]`. Subtract the row's maximum first, or `exp` may overflow.
///
/// ```python
/// def softmax(scores):
///     weights = np.exp(scores - scores.max(axis=1, keepdims=True))
///     return weights / weights.sum(axis=1, keepdims=True)
/// ```
fn softmax(scores: &ArrayRef2<f64>) -> Array2<f64> {
    todo!()
}

fn main() {
    check!(
        softmax(&array![[1.0, 2.0, 3.0], [5.0, 5.0, 5.0]]),
        array![[0.090031, 0.244728, 0.665241], [0.333333, 0.333333, 0.333333]]
    );
    check!(
        softmax(&array![[1000.0, 1002.0], [-1000.0, -1001.0]]),
        array![[0.119203, 0.880797], [0.731059, 0.268941]]
    );
}
