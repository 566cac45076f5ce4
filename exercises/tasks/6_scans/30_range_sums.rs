use exercises::check;
use ndarray::prelude::*;

/// Add up `values[start..end]` for many ranges: `[n]`, `[ranges]` and `[ranges]` → `[ranges]`.
/// After one scan, each range should take a single subtraction, however long it is.
///
/// ```python
/// def range_sums(values, starts, ends):
///     before = np.concatenate([[0], values]).cumsum()
///     return before[ends] - before[starts]
/// ```
fn range_sums(
    values: &ArrayRef1<i32>,
    starts: &ArrayRef1<usize>,
    ends: &ArrayRef1<usize>,
) -> Array1<i32> {
    todo!()
}

fn main() {
    check!(
        range_sums(&array![1, 10, 100, 1000], &array![0, 1, 2], &array![4, 3, 2]),
        array![1111, 110, 0]
    );
    check!(range_sums(&array![4, -4, 7], &array![0, 2], &array![1, 3]), array![4, 7]);
}
