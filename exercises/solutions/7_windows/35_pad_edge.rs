//! For each element of the result, compute the index that it is copied from, and use
//! `from_shape_fn` or `select`. A `usize` cannot go below 0, so use `saturating_sub`, and `min` at
//! the other end.

use ndarray::prelude::*;

fn pad_edge(image: &ArrayRef2<i32>, width: usize) -> Array2<i32> {
    // Another formula for the source gives a border that wraps or reflects.
    let source = |index: usize, length: usize| index.saturating_sub(width).min(length - 1);
    let (rows, columns) = image.dim();
    Array2::from_shape_fn((rows + 2 * width, columns + 2 * width), |(row, column)| {
        image[[source(row, rows), source(column, columns)]]
    })
}
