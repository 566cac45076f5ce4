use exercises::check;
use ndarray::prelude::*;

/// Cut a table into square blocks, and add up each:
/// `[rows, columns]` → `[rows / side, columns / side]`. Both divide evenly.
///
/// ```python
/// def block_sums(table, side):
///     rows, columns = table.shape
///     return table.reshape(rows // side, side, columns // side, side).sum(axis=(1, 3))
/// ```
fn block_sums(table: &ArrayRef2<i32>, side: usize) -> Array2<i32> {
    todo!()
}

fn main() {
    let table = array![[1, 2, 10, 20], [3, 4, 30, 40]];
    check!(block_sums(&table, 2), array![[10, 100]]);
    check!(block_sums(&table.t(), 2), array![[10], [100]]);
    check!(
        block_sums(&array![[1, 1, 1, 0, 0, 5], [1, 1, 1, 0, 0, 0], [1, 1, 1, 2, 0, 0]], 3),
        array![[9, 7]]
    );
}
