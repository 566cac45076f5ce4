//! Cut a view in two with `split_at`, and `ndarray::concatenate!` the parts in the other order.
//! Rust's `%` can be negative, so use `rem_euclid`, which behaves like Python's `%`.

use ndarray::concatenate;
use ndarray::prelude::*;

fn roll(table: &ArrayRef2<i32>, by: isize, axis: Axis) -> Array2<i32> {
    let length = table.len_of(axis) as isize;
    let cut = (-by).rem_euclid(length) as usize;
    let (front, back) = table.view().split_at(axis, cut);
    concatenate![axis, back, front]
}
