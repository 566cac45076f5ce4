//! Compute the whole change as an array of its own, from shifted slices or from `windows((3, 3))`.
//! Only then take the mutable view of the inside, name it, and add: `inside += &change`.

use ndarray::Zip;
use ndarray::prelude::*;

fn heat_flow(plate: &ArrayRef2<f64>, rate: f64, steps: usize) -> Array2<f64> {
    let mut plate = plate.to_owned();
    for _ in 0..steps {
        // There is one 3 × 3 window for each inner cell, with that cell at `[1, 1]`.
        let flow = Zip::from(plate.windows((3, 3))).map_collect(|near| {
            let around = near[[0, 1]] + near[[2, 1]] + near[[1, 0]] + near[[1, 2]];
            around - 4.0 * near[[1, 1]]
        });
        plate.slice_mut(s![1..-1, 1..-1]).scaled_add(rate, &flow);
    }
    plate
}
