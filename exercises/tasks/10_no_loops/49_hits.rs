use exercises::check;
use ndarray::prelude::*;

/// The loop to replace.
#[allow(dead_code)]
fn hits_by_loop(boards: &ArrayRef2<u32>, draws: &ArrayRef1<u32>) -> Array3<bool> {
    let mut hits = Array3::from_elem((boards.nrows(), draws.len(), boards.ncols()), false);
    for board in 0..boards.nrows() {
        for draw in 0..draws.len() {
            for cell in 0..boards.ncols() {
                hits[[board, draw, cell]] = boards[[board, cell]] == draws[draw];
            }
        }
    }
    hits
}

/// Compare every cell of every bingo board with every draw: `[boards, cells]` and `[draws]` →
/// `[boards, draws, cells]`.
///
/// In this tier a loop is the specification. Leave it as it is, and give the same result with no
/// loop over cells. Nested loops that visit every combination of their indices are an *outer
/// product*: each index becomes an axis.
fn hits(boards: &ArrayRef2<u32>, draws: &ArrayRef1<u32>) -> Array3<bool> {
    todo!()
}

fn main() {
    check!(
        hits(&array![[4, 5, 7]], &array![7, 4]),
        array![[[false, false, true], [true, false, false]]]
    );
    check!(hits(&array![[1, 2], [2, 3]], &array![2]), array![[[false, true]], [[true, false]]]);
}
