use exercises::check;
use ndarray::prelude::*;

/// Say after how many draws each board wins: `[boards, side, side]` and `[draws]` → `[boards]`.
///
/// A board wins with a whole row, column or diagonal. The side is odd and at least 3, and the
/// centre is free: it is marked from the start. Every board wins in the end, but some of its
/// numbers may never be drawn.
///
/// ```python
/// def bingo(boards, draws):
///     hits = boards[..., None] == draws
///     waits = np.where(hits.any(axis=3), hits.argmax(axis=3) + 1, len(draws) + 1)
///     centre = boards.shape[1] // 2
///     waits[:, centre, centre] = 0
///     diagonals = [side.diagonal(axis1=1, axis2=2)[:, None] for side in (waits, waits[:, ::-1])]
///     lines = np.concatenate([waits, waits.transpose(0, 2, 1), *diagonals], axis=1)
///     return lines.max(axis=2).min(axis=1)
/// ```
fn bingo(boards: &ArrayRef3<u32>, draws: &ArrayRef1<u32>) -> Array1<usize> {
    todo!()
}

fn main() {
    let board = array![[[1, 2, 3], [4, 5, 6], [7, 8, 9]]];
    // A row, a column through the free centre, and each diagonal.
    check!(bingo(&board, &array![7, 20, 9, 8, 1]), array![4]);
    check!(bingo(&board, &array![2, 8, 5]), array![2]);
    check!(bingo(&board, &array![9, 4, 1, 7]), array![3]);
    check!(bingo(&board, &array![3, 2, 30, 6, 7, 1]), array![5]);
    // A number may be drawn twice.
    let pair = array![[[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[4, 9, 8], [6, 0, 2], [11, 3, 12]]];
    check!(bingo(&pair, &array![4, 6, 4, 1, 11, 6]), array![2, 5]);
    let large = array![[
        [1, 2, 3, 4, 5],
        [6, 7, 8, 9, 10],
        [11, 12, 13, 14, 15],
        [16, 17, 18, 19, 20],
        [21, 22, 23, 24, 25]
    ]];
    check!(bingo(&large, &array![5, 9, 7, 19, 17, 1, 21, 25]), array![7]);
}
