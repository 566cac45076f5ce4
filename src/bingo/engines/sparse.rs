//! Bingo as people play it: call a number, mark the cells that have it, and stop at the last win.
//!
//! An index from each draw to its cells means that a draw touches nothing else, and a counter for
//! each line means that no line is ever searched.

use ndarray::{ArrayView1, ArrayView3};

use super::times::Times;
use super::{Chunk, Memory, Played, Spec, times};

pub(super) static SPEC: Spec = Spec {
    name: "sparse",
    summary: "an index from number to cells",
    cost: |size| 6.0 * size.boards * size.cells + 3.0 * size.draws,
    // The counters and the index of a chunk this large stay in cache.
    chunk_bytes: (4 << 20) as f64,
    memory: |size| Memory {
        shared: times::bytes(size.draws) + 4.0 * size.draws,
        per_board: 16.0 * size.cells + 4.0 * size.lines,
    },
    can_stop_early: true,
    play,
};

fn play(chunk: Chunk<'_>) -> Played {
    let Chunk { draws, boards, .. } = chunk;
    let (count, rows, columns) = boards.dim();
    let index = Index::new(draws, boards);
    let never = draws.len() as u32;
    let mut waits = vec![never; count];
    let add = |sum, &number: &u32| sum + u64::from(number);
    let mut unmarked: Vec<u64> = boards.outer_iter().map(|board| board.fold(0, add)).collect();
    // The number of unmarked cells in each line.
    let mut row_lacks = vec![columns as u32; count * rows];
    let mut column_lacks = vec![rows as u32; count * columns];

    let mut still_playing = count;
    let mut marks = 0;
    for ((draw, &number), &end) in (0..).zip(draws).zip(&index.ends) {
        // The index is sorted by draw, so this draw's cells start where the last draw's ended.
        for cell in &index.cells[marks..end as usize] {
            let (board, row, column) =
                (cell.board as usize, cell.row as usize, cell.column as usize);
            // A board that wins on this very draw may have the number twice.
            let had_won = waits[board] < draw;
            unmarked[board] -= if had_won { 0 } else { u64::from(number) };
            row_lacks[row] -= 1;
            column_lacks[column] -= 1;
            // `|` and `&` make this one branch, which is rarely taken and so is well predicted.
            let has_full_line = (row_lacks[row] == 0) | (column_lacks[column] == 0);
            if has_full_line & (waits[board] == never) {
                waits[board] = draw;
                still_playing -= 1;
            }
        }
        marks = end as usize;
        if chunk.is_over(still_playing) {
            break;
        }
    }
    let cells_touched = (boards.len() + marks) as u64;
    Played { waits: waits.into(), unmarked: unmarked.into(), cells_touched }
}

/// The cells that each draw marks.
struct Index {
    /// The cells, sorted by draw. Those that are never drawn come last.
    cells: Vec<Cell>,
    /// For each draw, the end of its range in `cells`.
    ends: Vec<u32>,
}

/// A cell's board, row and column. Rows and columns are numbered consecutively across all boards.
#[derive(Clone, Copy, Default)]
struct Cell {
    board: u32,
    row: u32,
    column: u32,
}

impl Index {
    /// A counting sort: find where each draw's cells start, then put each in its draw's next place.
    fn new(draws: ArrayView1<'_, u32>, boards: ArrayView3<'_, u32>) -> Self {
        let (_, rows, columns) = boards.dim();
        let times = Times::new(draws);
        let numbers = boards.to_slice().expect("a game is in standard layout");
        let drawn_at: Vec<u32> = numbers.iter().map(|&number| times.time(number)).collect();

        let mut next_place = starts(&drawn_at, draws.len());
        let mut cells = vec![Cell::default(); boards.len()];
        for (board, board_times) in (0..).zip(drawn_at.chunks_exact(rows * columns)) {
            let (first_row, first_column) = (board * rows as u32, board * columns as u32);
            for (row, row_times) in (first_row..).zip(board_times.chunks_exact(columns)) {
                for (column, &time) in (first_column..).zip(row_times) {
                    let place = &mut next_place[time as usize];
                    cells[*place as usize] = Cell { board, row, column };
                    *place += 1;
                }
            }
        }
        Self { cells, ends: next_place }
    }
}

/// For each time from 0 to `never`, how many cells are drawn before it.
fn starts(drawn_at: &[u32], never: usize) -> Vec<u32> {
    let mut table = vec![0; never + 1];
    for &time in drawn_at {
        table[time as usize] += 1;
    }
    // Turn the counts into an exclusive prefix sum.
    let mut before = 0;
    for entry in &mut table {
        before += std::mem::replace(entry, before);
    }
    table
}
