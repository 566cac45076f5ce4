//! Subtract `[1, shops, axes]` from `[homes, 1, axes]`, take `abs` with `mapv`, and then
//! `sum_axis`.

use ndarray::prelude::*;

fn distances(homes: &ArrayRef2<i32>, shops: &ArrayRef2<i32>) -> Array2<i32> {
    let steps = &homes.slice(s![.., NewAxis, ..]) - &shops.slice(s![NewAxis, .., ..]);
    // The last axis is short, and ndarray has a fixed overhead for each row. A loop over the few
    // axes, which adds a `[homes, shops]` array each time, is longer to write and quicker to run.
    steps.mapv_into(i32::abs).sum_axis(Axis(2))
}

/// The loop to replace.
#[allow(dead_code)]
fn distances_by_loop(homes: &ArrayRef2<i32>, shops: &ArrayRef2<i32>) -> Array2<i32> {
    let mut distances = Array2::zeros((homes.nrows(), shops.nrows()));
    for home in 0..homes.nrows() {
        for shop in 0..shops.nrows() {
            for axis in 0..homes.ncols() {
                distances[[home, shop]] += (homes[[home, axis]] - shops[[shop, axis]]).abs();
            }
        }
    }
    distances
}
