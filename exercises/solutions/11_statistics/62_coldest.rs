//! `use ndarray_stats::QuantileExt` gives `min`, `max`, `argmin` and `argmax`. Each gives a
//! `Result`, since an array may be empty or hold a NaN.

use ndarray::prelude::*;
use ndarray_stats::QuantileExt;

fn coldest(map: &ArrayRef2<f64>) -> (usize, usize) {
    // The index is a tuple with one entry for each axis, whereas NumPy's is flat.
    map.argmin().expect("a temperature, and no NaN")
}
