use exercises::check;
use ndarray::prelude::*;

/// Count how often each label occurs: `[n]` → `[kinds]`. Every label is below `kinds`.
///
/// ```python
/// def count_each(labels, kinds):
///     return np.bincount(labels, minlength=kinds)
/// ```
fn count_each(labels: &ArrayRef1<usize>, kinds: usize) -> Array1<u32> {
    todo!()
}

fn main() {
    check!(count_each(&array![2, 0, 2, 1, 2], 3), array![1, 1, 3]);
    check!(count_each(&array![3, 3, 1], 5), array![0, 1, 0, 2, 0]);
}
