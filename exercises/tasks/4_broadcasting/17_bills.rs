use exercises::check;
use ndarray::prelude::*;

/// Multiply each count by its product's price, and add a fee to each result:
/// `[customers, products]` and `[products]` → `[customers, products]`.
///
/// ```python
/// def bills(counts, prices, fee):
///     return counts * prices + fee
/// ```
fn bills(counts: &ArrayRef2<i32>, prices: &ArrayRef1<i32>, fee: i32) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(
        bills(&array![[1, 0, 2], [3, 1, 0]], &array![10, 20, 30], 1),
        array![[11, 1, 61], [31, 21, 1]]
    );
    check!(bills(&array![[1, 2], [3, 4]], &array![5, 100], 0), array![[5, 200], [15, 400]]);
}
