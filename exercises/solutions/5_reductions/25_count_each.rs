//! ndarray has no `bincount`. Start from `zeros` and write the `for` loop
//! that you would avoid in Python.

use ndarray::prelude::*;

fn count_each(labels: &ArrayRef1<usize>, kinds: usize) -> Array1<u32> {
    // A loop is compiled like any other code. Use one wherever it is the clearest way.
    let mut counts = Array1::zeros(kinds);
    for &label in labels {
        counts[label] += 1;
    }
    counts
}
