//! `Array1::from_iter` takes a range, and `into_shape_with_order` reshapes. That gives a `Result`,
//! since a shape may not fit: `unwrap` it.

use ndarray::prelude::*;

fn count_up(rows: usize, columns: usize) -> Array2<usize> {
    // `Array1::range` looks like `np.arange`, but is for floats only.
    let numbers = Array1::from_iter(0..rows * columns);
    numbers.into_shape_with_order((rows, columns)).expect("there are rows × columns numbers")
}
