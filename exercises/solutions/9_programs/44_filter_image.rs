//! Pad as in task 35, converting to `f64` on the way. Then there is one window of the kernel's
//! shape for each pixel. `as u8` on a float clamps to 0 and 255, but does not round.

use ndarray::Zip;
use ndarray::prelude::*;

fn filter_image(image: &ArrayRef2<u8>, kernel: &ArrayRef2<f64>) -> Array2<u8> {
    let padded = pad_edge(image, kernel.nrows() / 2, kernel.ncols() / 2).mapv(f64::from);
    Zip::from(padded.windows(kernel.dim())).map_collect(|window| {
        let pairs = Zip::from(window).and(kernel);
        let sum = pairs.fold(0.0, |sum, pixel, weight| sum + pixel * weight);
        // NumPy rounds halves to even, unlike `round`. The cast clamps to 0 and 255.
        sum.round_ties_even() as u8
    })
}

/// `[rows, columns]` → `[rows + 2 × above, columns + 2 × beside]`
fn pad_edge(image: &ArrayRef2<u8>, above: usize, beside: usize) -> Array2<u8> {
    let sources = |length: usize, border: usize| -> Vec<usize> {
        (0..length + 2 * border).map(|index| index.saturating_sub(border).min(length - 1)).collect()
    };
    let taller = image.select(Axis(0), &sources(image.nrows(), above));
    taller.select(Axis(1), &sources(image.ncols(), beside))
}
