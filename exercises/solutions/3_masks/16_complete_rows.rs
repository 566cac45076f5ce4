//! `select(Axis(0), &indices)` is NumPy's `table[indices]`. Collect the indices of the good rows in
//! a `Vec` first. `table.row(i)` views one.

use ndarray::prelude::*;

fn complete_rows(table: &ArrayRef2<i32>) -> Array2<i32> {
    let is_complete = |&index: &usize| table.row(index).iter().all(|&value| value != -1);
    let kept: Vec<usize> = (0..table.nrows()).filter(is_complete).collect();
    table.select(Axis(0), &kept)
}
