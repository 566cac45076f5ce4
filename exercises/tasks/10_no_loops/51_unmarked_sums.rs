use exercises::check;
use ndarray::prelude::*;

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

/// Add up the numbers that are not marked on each bingo board: `[boards, cells]` twice →
/// `[boards]`.
///
/// An `if` in a loop is a mask: work on every cell, and make the skipped cells contribute 0.
fn unmarked_sums(boards: &ArrayRef2<u32>, marked: &ArrayRef2<bool>) -> Array1<u32> {
    todo!()
}

fn main() {
    let marked = array![[true, false, false], [false, true, true]];
    check!(unmarked_sums(&array![[1, 2, 3], [10, 20, 30]], &marked), array![5, 10]);
    check!(unmarked_sums(&array![[7, 8]], &array![[true, true]]), array![0]);
}
