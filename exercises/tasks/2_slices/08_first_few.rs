use exercises::check;
use ndarray::prelude::*;

/// View the first `count` values, or all of them if there are fewer: `[n]` → `[at most count]`.
///
/// ```python
/// def first_few(values, count):
///     return values[:count]
/// ```
fn first_few(values: &ArrayRef1<i32>, count: usize) -> ArrayView1<'_, i32> {
    todo!()
}

fn main() {
    let values = array![5, 6, 7, 8];
    check!(first_few(&values, 2), array![5, 6]);
    check!(first_few(&values, 4), array![5, 6, 7, 8]);
    check!(first_few(&values, 10), array![5, 6, 7, 8]);
}
