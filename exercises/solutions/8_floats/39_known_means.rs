//! NaN equals nothing, not even itself, so test with `is_nan`. In `map_axis`, filter each row. To
//! divide by a count, convert it with `as f64`.

use ndarray::prelude::*;

fn known_means(readings: &ArrayRef2<f64>) -> Array1<f64> {
    readings.map_axis(Axis(1), |row| {
        let known: Array1<f64> = row.iter().copied().filter(|value| !value.is_nan()).collect();
        known.mean().unwrap_or(f64::NAN)
    })
}
