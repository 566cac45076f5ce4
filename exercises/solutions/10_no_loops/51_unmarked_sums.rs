//! Turn the flags into 0 and 1 with `mapv` and `u32::from`, and multiply. Or choose between 0 and
//! the number in an `ndarray::Zip`. Then `sum_axis`.

use ndarray::prelude::*;

fn unmarked_sums(boards: &ArrayRef2<u32>, marked: &ArrayRef2<bool>) -> Array1<u32> {
    let counts = marked.mapv(|is_marked| u32::from(!is_marked));
    (counts * boards).sum_axis(Axis(1))
}

/// The loop to replace.
#[allow(dead_code)]
fn unmarked_sums_by_loop(boards: &ArrayRef2<u32>, marked: &ArrayRef2<bool>) -> Array1<u32> {
    let mut sums = Array1::zeros(boards.nrows());
    for board in 0..boards.nrows() {
        for cell in 0..boards.ncols() {
            if !marked[[board, cell]] {
                sums[board] += boards[[board, cell]];
            }
        }
    }
    sums
}
