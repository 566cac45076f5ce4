//! `t` transposes without copying. `flatten` copies only if it must, so its result may be borrowed:
//! `into_owned` makes it an owned array.

use ndarray::prelude::*;

fn column_by_column(table: &ArrayRef2<i32>) -> Array1<i32> {
    // `into_shape_with_order` would refuse the transposed view, because it never copies.
    table.t().flatten().into_owned()
}
