//! `from_shape_fn` calls a closure once for each element, with its index as a tuple:
//! `|(row, column)| ...`.

use ndarray::prelude::*;

fn checkerboard(rows: usize, columns: usize) -> Array2<usize> {
    // NumPy calls its function once, on whole arrays of indices, because Python is slow. This
    // closure is compiled into the loop, so a call for each element costs nothing more.
    Array2::from_shape_fn((rows, columns), |(row, column)| (row + column) % 2)
}
