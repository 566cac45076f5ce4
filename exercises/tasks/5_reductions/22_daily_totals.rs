use exercises::check;
use ndarray::prelude::*;

/// Add up each day's sales over all shops and products: `[shops, days, products]` → `[days]`.
///
/// ```python
/// def daily_totals(sales):
///     return sales.sum(axis=(0, 2))
/// ```
fn daily_totals(sales: &ArrayRef3<i32>) -> Array1<i32> {
    todo!()
}

fn main() {
    check!(daily_totals(&array![[[1, 2], [3, 4]], [[10, 20], [30, 40]]]), array![33, 77]);
    check!(daily_totals(&array![[[1, 1], [2, 0], [0, 5]]]), array![2, 2, 5]);
}
