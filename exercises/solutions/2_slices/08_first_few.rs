//! NumPy clips a slice that runs past the end, but ndarray panics. Clip it yourself, with `min` and
//! `len`.

use ndarray::prelude::*;

fn first_few(values: &ArrayRef1<i32>, count: usize) -> ArrayView1<'_, i32> {
    let end = count.min(values.len());
    values.slice(s![..end])
}
