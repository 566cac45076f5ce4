//! Rounding makes `==` too strict. `approx::abs_diff_eq!(a, b, epsilon = 1e-9)` takes arrays,
//! because Cargo.toml turns on ndarray's `approx` feature. The identity is `Array2::eye`.

use approx::abs_diff_eq;
use ndarray::prelude::*;

fn is_orthonormal(matrix: &ArrayRef2<f64>) -> bool {
    // In tests of your own, `assert_abs_diff_eq!` is `np.testing.assert_allclose`.
    let identity = Array2::<f64>::eye(matrix.ncols());
    abs_diff_eq!(matrix.t().dot(matrix), identity, epsilon = 1e-9)
}
