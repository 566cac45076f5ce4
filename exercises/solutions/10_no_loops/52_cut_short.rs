//! Make the index an array: `Array1::from_iter(0..columns)`. Broadcast that row against the lengths
//! as a column, and keep a value where the index is below the length.

use ndarray::Zip;
use ndarray::prelude::*;

fn cut_short(table: &ArrayRef2<i32>, lengths: &ArrayRef1<usize>) -> Array2<i32> {
    let columns = Array1::from_iter(0..table.ncols());
    Zip::from(table)
        .and_broadcast(&columns)
        .and_broadcast(lengths.slice(s![.., NewAxis]))
        .map_collect(|&value, column, length| if column < length { value } else { 0 })
}

/// The loop to replace.
#[allow(dead_code)]
fn cut_short_by_loop(table: &ArrayRef2<i32>, lengths: &ArrayRef1<usize>) -> Array2<i32> {
    let mut cut = Array2::zeros(table.dim());
    for row in 0..table.nrows() {
        for column in 0..lengths[row] {
            cut[[row, column]] = table[[row, column]];
        }
    }
    cut
}
