use exercises::check;
use ndarray::prelude::*;

/// Say whether the columns of a matrix `[rows, columns]` have length 1 and are at right angles:
/// whether its transpose times itself is the identity, to within 1e-9 in each element.
///
/// ```python
/// def is_orthonormal(matrix):
///     return np.allclose(matrix.T @ matrix, np.eye(matrix.shape[1]), rtol=0, atol=1e-9)
/// ```
fn is_orthonormal(matrix: &ArrayRef2<f64>) -> bool {
    todo!()
}

fn main() {
    check!(is_orthonormal(&array![[0.0, -1.0], [1.0, 0.0]]), true);
    check!(is_orthonormal(&array![[0.6, 0.8], [0.8, 0.6]]), false);
    check!(is_orthonormal(&array![[0.6, 0.0], [0.800000000001, 0.0], [0.0, 1.0]]), true);
    check!(is_orthonormal(&array![[0.6], [0.800001]]), false);
}
