//! Rust lets nothing else look at an array while a part of it is being changed. Copy the source row
//! with `to_owned`, or get both rows at once from `multi_slice_mut`. The left side of `+=` must be
//! a variable, so give the view a name with `let mut`.

use ndarray::prelude::*;

fn add_row(table: &mut ArrayRef2<i32>, source: usize, target: usize) {
    // `multi_slice_mut` checks that the slices do not overlap, so no copy is needed.
    let (source, mut target) = table.multi_slice_mut((s![source, ..], s![target, ..]));
    target += &source;
}
