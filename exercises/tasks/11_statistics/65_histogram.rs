use exercises::check;
use ndarray::prelude::*;

/// Count the values in each bin: `[n]` and `[bins + 1]` → `[bins]`. The edges are in increasing
/// order. A bin holds its lower edge and not its upper one, and values outside all bins are left
/// out.
///
/// ```python
/// def histogram(values, edges):
///     # NumPy's last bin holds its upper edge too.
///     return np.histogram(values[values < edges[-1]], edges)[0]
/// ```
fn histogram(values: &ArrayRef1<i32>, edges: &ArrayRef1<i32>) -> Array1<usize> {
    todo!()
}

fn main() {
    check!(histogram(&array![1, 4, 5, 2, 9], &array![0, 5, 10]), array![3, 2]);
    check!(histogram(&array![0, 1, 2, 3, 7], &array![1, 2, 3, 7]), array![1, 1, 1]);
}
