//! Where NumPy's names begin with `nan`, those of `ndarray_stats::QuantileExt` have `skipnan`.
//! `quantile_axis_skipnan_mut` takes plain floats, but the quantile 0.5 must be an `n64`, as in
//! task 63.

use ndarray::prelude::*;
use ndarray_stats::QuantileExt;
use ndarray_stats::interpolate::Linear;
use noisy_float::types::n64;

fn known_medians(readings: &ArrayRef2<f64>) -> Array1<f64> {
    let medians = readings.to_owned().quantile_axis_skipnan_mut(Axis(1), n64(0.5), &Linear);
    medians.expect("there is a reading")
}
