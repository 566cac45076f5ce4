//! The tensor of [`scan`](crate::bingo::scan), with its draws in the bits of words.
//!
//! Bit `i` of word `w` stands for draw `64 * w + i`, so the axis of draws is 64 times shorter, and
//! each operation does 64 of them. The steps are those of `scan`, under the same names:
//!
//! | In `scan` | Here |
//! |---|---|
//! | A cumulative OR | `x \| -x` |
//! | `all` | `&` |
//! | `any` | `\|` |
//! | The count of `false` | `trailing_zeros` |
//!
//! ```
//! use overcompute::bingo::{packed, scan};
//! use overcompute::ndarray::array;
//!
//! let draws = array![8, 9, 1, 2];
//! let boards = array![[1, 2, 3, 4], [8, 9, 5, 6]]; // Two boards of 2 × 2.
//!
//! let hits = packed::hits(&draws, &boards);
//! assert_eq!(hits, array![[[0b0100, 0b1000, 0, 0]], [[0b0001, 0b0010, 0, 0]]]);
//! let marked = packed::marked(hits);
//! let (rows, columns) = packed::full_lines(&marked, (2, 2));
//! let waits = packed::waits(&packed::has_won(&rows, &columns), draws.len());
//! assert_eq!(waits, array![3, 1]);
//! assert_eq!(scan::winners(&waits, draws.len()), Some((1, 0)));
//! assert_eq!(packed::unmarked(&boards, &marked, &waits), array![7, 11]);
//! ```

use fearless_simd::dispatch;
use ndarray::{Array1, Array2, Array3, ArrayRef1, ArrayRef2, ArrayRef3, Axis, Zip};

use super::times::Times;
use super::{Memory, Played, Spec, times};
use crate::array::{accumulate, reduce};
use crate::simd;

/// The draws in a word.
const BITS: usize = u64::BITS as usize;

/// Each cell against each draw: `[draws]`, `[boards, cells]` → `[boards, words, cells]`.
///
/// Cells with the same number have the same word. So each number's word is made once, and the cells
/// look theirs up, as in NumPy's `word_by_number[boards]`. As in `scan`, the boards lie innermost in memory.
pub fn hits(draws: &ArrayRef1<u32>, boards: &ArrayRef2<u32>) -> Array3<u64> {
    // Numbers may be too large to index a table, so a number's id is the index of its first draw.
    let times = Times::new(draws.view());
    let draw_ids = times.by_column(&draws.view().insert_axis(Axis(1)));
    let cell_ids = times.by_column(boards);

    let shape = (draws.len().div_ceil(BITS), boards.ncols(), boards.nrows());
    let mut hits = Vec::with_capacity(shape.0 * boards.len());
    // All numbers that are never drawn share the last id, whose word stays 0.
    let mut word_by_id = vec![0; draws.len() + 1];
    for (first, ids) in (0..).step_by(BITS).zip(draw_ids.chunks(BITS)) {
        if ids.iter().zip(first..).all(|(&id, draw)| id == draw) {
            // None of these draws repeats a number, so a cell's id is the index of its only hit. The
            // word then needs no look-up but only a shift, which vectorises.
            let in_use = u64::MAX >> (BITS - ids.len());
            let word = move |id: &u32| 1u64.unbounded_shl(id.wrapping_sub(first)) & in_use;
            dispatch!(simd::level(), _ => hits.extend(cell_ids.iter().map(word)));
            continue;
        }
        for (bit, &id) in ids.iter().enumerate() {
            word_by_id[id as usize] |= 1 << bit;
        }
        hits.extend(cell_ids.iter().map(|&id| word_by_id[id as usize]));
        // The next 64 draws start from an empty table.
        ids.iter().for_each(|&id| word_by_id[id as usize] = 0);
    }
    Array3::from_shape_vec(shape, hits).expect("a word for each cell").permuted_axes([2, 0, 1])
}

/// Once drawn, a cell stays marked: `[boards, words, cells]` → the same.
///
/// `-x` keeps the lowest 1 of `x` and flips every bit above it, so `x | -x` is all ones from there
/// up. After a word with any hit, every bit is a 1.
pub fn marked(mut hits: Array3<u64>) -> Array3<u64> {
    let from_first_hit = |x: u64| x | x.wrapping_neg();
    // `accumulate` does not visit the first word, so that one is done here.
    if let Some(mut first_words) = hits.axis_iter_mut(Axis(1)).next() {
        match first_words.as_slice_memory_order_mut() {
            Some(words) => dispatch!(simd::level(), _ => for word in words {
                *word = from_first_hit(*word);
            }),
            None => first_words.mapv_inplace(from_first_hit),
        }
    }
    accumulate(&mut hits, Axis(1), |&before, &x| if before == 0 { from_first_hit(x) } else { !0 });
    hits
}

/// Which rows and which columns are wholly marked: `[boards, words, cells]` →
/// `[boards, words, rows]` and `[boards, words, columns]`.
///
/// # Panics
/// If `rows * columns` is not the number of cells.
pub fn full_lines(
    marked: &ArrayRef3<u64>,
    (rows, columns): (usize, usize),
) -> (Array3<u64>, Array3<u64>) {
    let (boards, words, _) = marked.dim();
    let grids = marked.to_shape((boards, words, rows, columns)).expect("rows × columns cells");
    let all = |axis| reduce(&grids, axis, !0, |all, word| all & word);
    (all(Axis(3)), all(Axis(2)))
}

/// Whether some line is full: `[boards, words, rows]`, `[boards, words, columns]` → `[boards, words]`.
pub fn has_won(full_rows: &ArrayRef3<u64>, full_columns: &ArrayRef3<u64>) -> Array2<u64> {
    let any = |lines| reduce(lines, Axis(2), 0, |any, word| any | word);
    any(full_rows) | any(full_columns)
}

/// The draws before each board wins, which is all `draws` if it never does: `[boards, words]` → `[boards]`.
pub fn waits(has_won: &ArrayRef2<u64>, draws: usize) -> Array1<u32> {
    let zeros = has_won.mapv(|word| u64::from(word.trailing_zeros())).sum_axis(Axis(1));
    // The last word may have more bits than there are draws.
    zeros.mapv(|zeros| zeros.min(draws as u64) as u32)
}

/// The sum of each board's unmarked numbers when it wins, or else when the draws end:
/// `[boards, cells]`, `[boards, words, cells]`, `[boards]` → `[boards]`.
///
/// # Panics
/// If there are no draws, or the shapes do not agree.
pub fn unmarked(
    boards: &ArrayRef2<u32>,
    marked: &ArrayRef3<u64>,
    waits: &ArrayRef1<u32>,
) -> Array1<u64> {
    Zip::from(boards.rows()).and(marked.outer_iter()).and(waits).map_collect(
        |board, marked, &wait| {
            let draw = (wait as usize).min(BITS * marked.nrows() - 1);
            let (at_win, bit) = (marked.row(draw / BITS), 1 << (draw % BITS));
            Zip::from(board)
                .and(at_win)
                .fold(0, |sum, &cell, &word| sum + u64::from(cell) * u64::from(word & bit == 0))
        },
    )
}

// The steps above are the whole method. The rest runs them in order for `Play`.

pub(super) static SPEC: Spec = Spec {
    name: "packed",
    summary: "the tensor of scan, a bit an element",
    cost: |size| size.boards * size.cells * (1.5 + size.draws / BITS as f64) + 3.0 * size.draws,
    // The words of a chunk this large stay in cache.
    chunk_bytes: (128 << 10) as f64,
    memory: |size| {
        let words = (size.draws / BITS as f64).ceil();
        let per_board = 8.0 * words * (size.cells + size.lines + 3.0) + 4.0 * size.cells;
        Memory { shared: times::bytes(size.draws) + 12.0 * size.draws, per_board }
    },
    can_stop_early: false,
    play: |chunk| {
        let (draws, (boards, shape)) = (chunk.draws, chunk.flat_boards());
        let marked = marked(hits(&draws, &boards));
        let (full_rows, full_columns) = full_lines(&marked, shape);
        let waits = waits(&has_won(&full_rows, &full_columns), draws.len());
        let unmarked = unmarked(&boards, &marked, &waits);
        Played { waits, unmarked, cells_touched: (boards.len() * draws.len()) as u64 }
    },
};
