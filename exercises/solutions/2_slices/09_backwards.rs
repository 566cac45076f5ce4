//! ndarray first takes the range, low to high, and only then walks it backwards. So `s![4..1;-1]`
//! is empty. Which range holds the indices 4, 3 and 2?

use ndarray::prelude::*;

fn backwards(values: &ArrayRef1<i32>, start: usize, stop: usize) -> ArrayView1<'_, i32> {
    // The range says which elements, and the sign of the step says in which order.
    values.slice(s![stop + 1..=start;-1])
}
