use exercises::check;
use ndarray::prelude::*;

/// Give each account's balance after each day: `[accounts, days]` → `[accounts, days]`.
///
/// This is a scan: a reduction that keeps every step on the way.
///
/// ```python
/// def balances(payments):
///     return payments.cumsum(axis=1)
/// ```
fn balances(payments: &ArrayRef2<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(balances(&array![[5, -2, 4], [10, 10, -30]]), array![[5, 3, 7], [10, 20, -10]]);
    check!(balances(&array![[1, 2], [3, 4], [5, 6]]), array![[1, 3], [3, 7], [5, 11]]);
}
