//! `windows(width)` gives each run as a view, to a `Zip` or to a `for` loop. An array has no
//! `sort`, but the `Vec` from `to_vec` has.

use ndarray::Zip;
use ndarray::prelude::*;

fn moving_median(values: &ArrayRef1<i32>, width: usize) -> Array1<i32> {
    Zip::from(values.windows(width)).map_collect(|window| {
        let mut sorted = window.to_vec();
        sorted.sort();
        sorted[width / 2]
    })
}
