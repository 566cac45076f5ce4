//! Do not play draw by draw. Replace each number with its wait: the count of draws until it
//! appears. A line's wait is the maximum over its cells, and a board's is the minimum over its
//! lines. See `outer_iter`, `rows`, `columns` and `diag`. The other diagonal is the `diag` of a
//! flipped view.

use ndarray::prelude::*;

fn bingo(boards: &ArrayRef3<u32>, draws: &ArrayRef1<u32>) -> Array1<usize> {
    let wait = |number| draws.iter().position(|&draw| draw == number).map_or(NEVER, |at| at + 1);
    let mut waits = boards.mapv(wait);
    let centre = boards.len_of(Axis(1)) / 2;
    waits.slice_mut(s![.., centre, centre]).fill(0);
    waits.outer_iter().map(|board| fastest_line(&board)).collect()
}

const NEVER: usize = usize::MAX;

/// The wait of a board, from the waits of its cells `[side, side]`.
fn fastest_line(board: &ArrayRef2<usize>) -> usize {
    let flipped = board.slice(s![..;-1, ..]);
    let diagonals = [board.diag(), flipped.diag()];
    let lines = board.rows().into_iter().chain(board.columns()).chain(diagonals);
    lines.map(|line| line.fold(0, |slowest, &wait| slowest.max(wait))).min().unwrap_or(NEVER)
}
