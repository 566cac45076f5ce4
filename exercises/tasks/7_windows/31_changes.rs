use exercises::check;
use ndarray::prelude::*;

/// Give the change from each reading to the next: `[sensors, times]` → `[sensors, times - 1]`. Use
/// two shifted slices, as the tasks after this one will.
///
/// ```python
/// def changes(readings):
///     return readings[:, 1:] - readings[:, :-1]
/// ```
fn changes(readings: &ArrayRef2<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(changes(&array![[1, 4, 9, 16], [5, 5, 2, 8]]), array![[3, 5, 7], [0, -3, 6]]);
    check!(changes(&array![[7, 0]]), array![[-7]]);
}
