use exercises::check;
use ndarray::prelude::*;

/// For each day, give each product's lowest price from that day on:
/// `[days, products]` → `[days, products]`.
///
/// ```python
/// def cheapest_ahead(prices):
///     return np.minimum.accumulate(prices[::-1], axis=0)[::-1]
/// ```
fn cheapest_ahead(prices: &ArrayRef2<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(
        cheapest_ahead(&array![[5, 1], [3, 8], [4, 6], [9, 7]]),
        array![[3, 1], [3, 6], [4, 6], [9, 7]]
    );
    check!(cheapest_ahead(&array![[2, 9, 4], [3, 1, 4]]), array![[2, 1, 4], [3, 1, 4]]);
}
