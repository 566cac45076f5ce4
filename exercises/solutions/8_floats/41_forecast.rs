//! `*` is elementwise, and `@` is `dot`. There is no matrix power: multiply the vector by the
//! matrix once for each day.

use ndarray::prelude::*;

fn forecast(today: &ArrayRef1<f64>, chances: &ArrayRef2<f64>, days: usize) -> Array1<f64> {
    let mut weather = today.to_owned();
    for _ in 0..days {
        weather = weather.dot(chances);
    }
    weather
}
