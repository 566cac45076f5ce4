//! `table.slice(s![rows, columns])` takes a range for each axis. `a:b` is `a..b`, either end may be
//! negative or left out, and a step follows a semicolon.

use ndarray::prelude::*;

fn odd_columns(table: &ArrayRef2<i32>) -> ArrayView2<'_, i32> {
    table.slice(s![..-1, 1..;2])
}
