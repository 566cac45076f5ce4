//! `<` does not work on arrays, and `==` gives one `bool` for the whole array. `mapv` applies a
//! closure to each value.

use ndarray::prelude::*;

fn is_between(table: &ArrayRef2<i32>, low: i32, high: i32) -> Array2<bool> {
    // One pass and one new array, where NumPy makes three of each.
    table.mapv(|value| low <= value && value < high)
}
