//! ndarray cannot index by a mask, but you do not need one here: `mapv_inplace` replaces each value
//! with the result of a closure.

use ndarray::prelude::*;

fn zero_negatives(table: &mut ArrayRef2<i32>) {
    table.mapv_inplace(|value| value.max(0));
}
