//! Make the factors a column `[rows, 1]`: `None` is `NewAxis` inside `s![]`. Arithmetic wants a `&`
//! before each view.

use ndarray::prelude::*;

fn scale_rows(table: &ArrayRef2<i32>, factors: &ArrayRef1<i32>) -> Array2<i32> {
    // `factors.view().insert_axis(Axis(1))` is the same column.
    let column = factors.slice(s![.., NewAxis]);
    // `table * &*column` works too: `&*` turns a view or an array into an `&ArrayRef`.
    &table.view() * &column
}
