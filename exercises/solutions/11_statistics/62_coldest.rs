//! `use ndarray_stats::QuantileExt` gives `min`, `max`, `argmin` and `argmax`. Each gives a
//! `Result`, since an array may be empty or hold a NaN.

use ndarray::prelude::*;
use ndarray_stats::QuantileExt;

fn coldest(map: &ArrayRef2<f64>) -> (usize, usize) {
    // The index has a part for each axis, where NumPy gives a flat one.
    map.argmin().expect("a temperature, and no NaN")
}
