//! The NumPy line works almost unchanged. Arithmetic on two references makes a new array, and
//! shapes are matched from the last axis, as in NumPy.

use ndarray::prelude::*;

fn bills(counts: &ArrayRef2<i32>, prices: &ArrayRef1<i32>, fee: i32) -> Array2<i32> {
    // `*` borrows both sides and makes an array. `+` is given that array, and reuses its memory.
    counts * prices + fee
}
