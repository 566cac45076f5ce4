use exercises::check;
use ndarray::prelude::*;

/// List the elements of a table column by column: `[rows, columns]` → `[columns × rows]`.
///
/// `&ArrayRef2` borrows any array with two axes, whether it owns its elements or is a view. Its
/// memory order need not be row-major.
///
/// ```python
/// def column_by_column(table):
///     return table.T.flatten()
/// ```
fn column_by_column(table: &ArrayRef2<i32>) -> Array1<i32> {
    todo!()
}

fn main() {
    let table = array![[1, 2, 3], [4, 5, 6]];
    check!(column_by_column(&table), array![1, 4, 2, 5, 3, 6]);
    check!(column_by_column(&table.t()), array![1, 2, 3, 4, 5, 6]);
}
