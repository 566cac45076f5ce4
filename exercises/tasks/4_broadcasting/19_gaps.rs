use exercises::check;
use ndarray::prelude::*;

/// Tabulate the time from every arrival to every departure: `[arrivals]` and
/// `[departures]` → `[arrivals, departures]`.
///
/// ```python
/// def gaps(arrivals, departures):
///     return departures[None, :] - arrivals[:, None]
/// ```
fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(gaps(&array![5, 20], &array![10, 25, 40]), array![[5, 20, 35], [-10, 5, 20]]);
    check!(gaps(&array![1, 2, 3], &array![3]), array![[2], [1], [0]]);
}
