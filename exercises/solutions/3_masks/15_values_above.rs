//! Where the length of a result depends on the values, use an iterator: `iter`, `copied`, `filter`.
//! An `Array1` can be `collect`ed.

use ndarray::prelude::*;

fn values_above(table: &ArrayRef2<i32>, limit: i32) -> Array1<i32> {
    // `iter` goes row by row, however the elements lie in memory.
    table.iter().copied().filter(|&value| value > limit).collect()
}
