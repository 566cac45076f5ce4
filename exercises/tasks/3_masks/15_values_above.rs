use exercises::check;
use ndarray::prelude::*;

/// List the values above `limit`, row by row: `[rows, columns]` → `[as many as there are]`.
///
/// ```python
/// def values_above(table, limit):
///     return table[table > limit]
/// ```
fn values_above(table: &ArrayRef2<i32>, limit: i32) -> Array1<i32> {
    todo!()
}

fn main() {
    let table = array![[4, 9, 1], [7, 3, 8]];
    check!(values_above(&table, 4), array![9, 7, 8]);
    check!(values_above(&table.t(), 3), array![4, 7, 9, 8]);
    check!(values_above(&table, 9), Array1::<i32>::zeros(0));
}
