//! `ndarray::concatenate![Axis(0), a, b]` joins arrays. To look up many indices, `mapv` over the
//! indices.

use ndarray::prelude::*;
use ndarray::{Zip, concatenate};

fn range_sums(
    values: &ArrayRef1<i32>,
    starts: &ArrayRef1<usize>,
    ends: &ArrayRef1<usize>,
) -> Array1<i32> {
    // `before[i]` is the sum of the first `i` values.
    let mut before = concatenate![Axis(0), array![0], values.view()];
    before.accumulate_axis_inplace(Axis(0), |&earlier, value| *value += earlier);
    Zip::from(starts).and(ends).map_collect(|&start, &end| before[end] - before[start])
}
