//! Bingo as one boolean tensor: call every number, then search for the wins.
//!
//! Real players stop when they win. An array program overcomputes: it works out every board after
//! every draw, with no early exit and no state, and then reads the answers off. The steps mirror the
//! q solution "Day 4: Giant Squid" in qbists/studyq, and each names its idiom in q and NumPy.
//!
//! ```
//! use overcompute::bingo::scan;
//! use overcompute::ndarray::array;
//!
//! let draws = array![8, 9, 1, 2];
//! let boards = array![[1, 2, 3, 4], [8, 9, 5, 6]]; // Two boards of 2 × 2.
//!
//! let marked = scan::marked(scan::hits(&draws, &boards));
//! let (rows, columns) = scan::full_lines(&marked, (2, 2));
//! let waits = scan::waits(&scan::has_won(&rows, &columns));
//! assert_eq!(waits, array![3, 1]);
//! assert_eq!(scan::winners(&waits, draws.len()), Some((1, 0)));
//! assert_eq!(scan::unmarked(&boards, &marked, &waits), array![7, 11]);
//! ```

use ndarray::{Array1, Array2, Array3, ArrayRef1, ArrayRef2, ArrayRef3, Axis, Zip};
use ndarray_stats::QuantileExt;

use crate::array::{all, any, cumulative_or, outer};

/// Each cell against each draw: `[draws]`, `[boards, cells]` → `[boards, draws, cells]`.
///
/// q: `=/:\:`. NumPy: `boards[:, None, :] == draws[None, :, None]`.
///
/// Broadcasting would put the cells innermost in memory. This puts the boards there, and every later
/// step keeps that order. Vector instructions work along the innermost axis, so it should be a long
/// one: there are many boards, but a line has only five cells.
pub fn hits(draws: &ArrayRef1<u32>, boards: &ArrayRef2<u32>) -> Array3<bool> {
    let hits = outer(draws, &boards.t(), |draw, cell| draw == cell); // [draws, cells, boards]
    hits.permuted_axes([2, 0, 1])
}

/// Once drawn, a cell stays marked: `[boards, draws, cells]` → the same.
///
/// q: `or\` on each board. NumPy: `np.logical_or.accumulate(hits, axis=1)`.
pub fn marked(hits: Array3<bool>) -> Array3<bool> {
    cumulative_or(hits, Axis(1))
}

/// Which rows and which columns are wholly marked: `[boards, draws, cells]` →
/// `[boards, draws, rows]` and `[boards, draws, columns]`.
///
/// q: `5 cut` and `flip`, then `all each`. NumPy: `grids.all(axis=3)` and `grids.all(axis=2)`.
///
/// # Panics
/// If `rows * columns` is not the number of cells.
pub fn full_lines(
    marked: &ArrayRef3<bool>,
    (rows, columns): (usize, usize),
) -> (Array3<bool>, Array3<bool>) {
    let (boards, draws, _) = marked.dim();
    let grids = marked.to_shape((boards, draws, rows, columns)).expect("rows × columns cells");
    (all(&grids, Axis(3)), all(&grids, Axis(2)))
}

/// Whether some line is full: `[boards, draws, rows]`, `[boards, draws, columns]` → `[boards, draws]`.
///
/// q: `any`. NumPy: `rows.any(axis=2) | columns.any(axis=2)`.
pub fn has_won(full_rows: &ArrayRef3<bool>, full_columns: &ArrayRef3<bool>) -> Array2<bool> {
    any(full_rows, Axis(2)) | any(full_columns, Axis(2))
}

/// How many draws pass before each board wins, or all of them if it never does: `[boards, draws]` → `[boards]`.
///
/// q: `sum each not`. NumPy: `(~has_won).sum(axis=1)`.
pub fn waits(has_won: &ArrayRef2<bool>) -> Array1<u32> {
    has_won.mapv(|won| u32::from(!won)).sum_axis(Axis(1))
}

/// The boards that win first and last within `draws` draws, if any does: `[boards]` → two indices.
///
/// q: `x?min x` and `x?max x`. NumPy: `waits.argmin()` and `waits.argmax()`, if every board wins.
pub fn winners(waits: &ArrayRef1<u32>, draws: usize) -> Option<(usize, usize)> {
    let win = |wait: u32| ((wait as usize) < draws).then_some(wait);
    let least = win(*waits.min().ok()?)?;
    // `None` is less than any `Some`, so a board that never wins is not the last.
    let most = (*waits.mapv(win).max().ok()?)?;
    // The earliest board wins a tie. ndarray-stats does not say which of a tie its `argmin` gives.
    let first_with = |value: u32| waits.iter().position(|&wait| wait == value);
    first_with(least).zip(first_with(most))
}

/// The sum of each board's unmarked numbers when it wins, or else when the draws end:
/// `[boards, cells]`, `[boards, draws, cells]`, `[boards]` → `[boards]`.
/// That sum times the winning number is the board's score.
///
/// q: `sum` of the board `where not` marked. NumPy, for board `b`: `boards[b][~marked[b, waits[b]]].sum()`.
///
/// # Panics
/// If there are no draws, or the shapes do not agree.
pub fn unmarked(
    boards: &ArrayRef2<u32>,
    marked: &ArrayRef3<bool>,
    waits: &ArrayRef1<u32>,
) -> Array1<u64> {
    Zip::from(boards.rows()).and(marked.outer_iter()).and(waits).map_collect(
        |board, marked, &wait| {
            let at_win = marked.row((wait as usize).min(marked.nrows() - 1));
            Zip::from(board)
                .and(at_win)
                .fold(0, |sum, &cell, &marked| sum + if marked { 0 } else { u64::from(cell) })
        },
    )
}
