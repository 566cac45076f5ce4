use exercises::check;
use ndarray::prelude::*;

/// Find the largest fall from a price to any later one, or 0 if none falls: `[days]` → a number.
///
/// ```python
/// def worst_fall(prices):
///     return (np.maximum.accumulate(prices) - prices).max()
/// ```
fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    todo!()
}

fn main() {
    check!(worst_fall(&array![3, 9, 6, 7, 4, 12, 10]), 5);
    check!(worst_fall(&array![1, 2, 3]), 0);
    check!(worst_fall(&array![8, 1, 20, 15]), 7);
}
