use exercises::check;
use ndarray::prelude::*;

/// The loop to replace.
#[allow(dead_code)]
fn cut_short_by_loop(table: &ArrayRef2<i32>, lengths: &ArrayRef1<usize>) -> Array2<i32> {
    let mut cut = Array2::zeros(table.dim());
    for row in 0..table.nrows() {
        for column in 0..lengths[row] {
            cut[[row, column]] = table[[row, column]];
        }
    }
    cut
}

/// Keep the first `lengths[row]` values of each row, and put 0 after them: `[rows, columns]` and
/// `[rows]` → `[rows, columns]`. No length is above `columns`.
///
/// A loop that stops early can also be replaced by a mask.
fn cut_short(table: &ArrayRef2<i32>, lengths: &ArrayRef1<usize>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(cut_short(&array![[1, 2, 3], [4, 5, 6]], &array![1, 3]), array![[1, 0, 0], [4, 5, 6]]);
    check!(cut_short(&array![[7, 8]], &array![0]), array![[0, 0]]);
}
