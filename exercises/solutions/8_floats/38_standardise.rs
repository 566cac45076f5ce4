//! `mean_axis` gives an `Option`, since an axis may be empty. `std_axis` has no default for `ddof`,
//! and NumPy's is 0. For an error about `ScalarOperand`, see task 18.

use ndarray::prelude::*;

fn standardise(samples: &ArrayRef2<f64>) -> Array2<f64> {
    let means = samples.mean_axis(Axis(0)).expect("there is a sample");
    let deviations = samples.std_axis(Axis(0), 0.0);
    (&samples.view() - &means) / deviations
}
