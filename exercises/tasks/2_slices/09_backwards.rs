use exercises::check;
use ndarray::prelude::*;

/// View the values from index `start` down to index `stop`, which is left out:
/// `[n]` → `[start - stop]`. You may assume `stop < start < n`.
///
/// ```python
/// def backwards(values, start, stop):
///     return values[start:stop:-1]
/// ```
fn backwards(values: &ArrayRef1<i32>, start: usize, stop: usize) -> ArrayView1<'_, i32> {
    todo!()
}

fn main() {
    let values = array![0, 10, 20, 30, 40, 50];
    check!(backwards(&values, 4, 1), array![40, 30, 20]);
    check!(backwards(&values, 5, 0), array![50, 40, 30, 20, 10]);
    check!(backwards(&values, 3, 2), array![30]);
}
