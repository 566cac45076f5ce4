//! A mask cannot be an index, and you need none: `mapv_inplace` replaces each value with what a
//! closure makes of it.

use ndarray::prelude::*;

fn zero_negatives(table: &mut ArrayRef2<i32>) {
    table.mapv_inplace(|value| value.max(0));
}
