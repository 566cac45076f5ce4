//! `quantiles_axis_mut` of `ndarray_stats::QuantileExt` reorders its array, so it needs a copy, and
//! one whose elements have a total order. `noisy_float::types::n64` makes a float that cannot be
//! NaN, and `raw` turns it back. NumPy's method is `ndarray_stats::interpolate::Linear`.

use ndarray::prelude::*;
use ndarray_stats::QuantileExt;
use ndarray_stats::interpolate::Linear;
use noisy_float::types::n64;

fn quartiles(samples: &ArrayRef2<f64>) -> Array2<f64> {
    let shares = array![0.25, 0.5, 0.75].mapv(n64);
    let quartiles = samples.mapv(n64).quantiles_axis_mut(Axis(0), &shares, &Linear);
    quartiles.expect("there is a sample").mapv(|quartile| quartile.raw())
}
