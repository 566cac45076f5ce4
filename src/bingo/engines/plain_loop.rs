//! Bingo as most people write it first: call a number, look for it on each board that is still in
//! play, and stop at the last win. Only the row and the column of a new mark can have become full.

use ndarray::Array1;

use super::spec::{Chunk, Memory, Played, Spec};

fn play(chunk: Chunk<'_>) -> Played {
    let (count, rows, columns) = chunk.boards.dim();
    let numbers = chunk.boards.to_slice().expect("a game is in standard layout");
    let mut marks = vec![false; numbers.len()];
    let cells = numbers.chunks(rows * columns).zip(marks.chunks_mut(rows * columns));
    let mut in_play: Vec<Board> = cells
        .enumerate()
        .map(|(index, (numbers, marks))| Board { index, numbers, marks, columns })
        .collect();

    let mut waits = Array1::from_elem(count, chunk.draws.len() as u32);
    let mut unmarked = Array1::zeros(count);
    let mut cells_touched = 0;
    for (draw, &number) in (0..).zip(chunk.draws) {
        cells_touched += (in_play.len() * rows * columns) as u64;
        in_play.retain_mut(|board| {
            let wins = board.mark(number);
            if wins {
                (waits[board.index], unmarked[board.index]) = (draw, board.unmarked());
            }
            !wins
        });
        if chunk.is_over(in_play.len()) {
            break;
        }
    }
    Played { waits, unmarked, cells_touched }
}

/// One board, with its cells in row-major order.
struct Board<'a> {
    index: usize,
    numbers: &'a [u32],
    marks: &'a mut [bool],
    columns: usize,
}

impl Board<'_> {
    /// Marks each cell that has this `number`, and says whether that filled a line.
    fn mark(&mut self, number: u32) -> bool {
        let mut wins = false;
        for (cell, &own) in self.numbers.iter().enumerate() {
            if own == number {
                self.marks[cell] = true;
                wins |= self.is_in_full_line(cell);
            }
        }
        wins
    }

    fn is_in_full_line(&self, cell: usize) -> bool {
        let column = cell % self.columns;
        let row = &self.marks[cell - column..][..self.columns];
        let mut column = self.marks[column..].iter().step_by(self.columns);
        row.iter().all(|&is_marked| is_marked) || column.all(|&is_marked| is_marked)
    }

    fn unmarked(&self) -> u64 {
        let cells = self.numbers.iter().zip(&*self.marks);
        cells.filter(|&(_, &is_marked)| !is_marked).map(|(&number, _)| u64::from(number)).sum()
    }
}

pub(super) static SPEC: Spec = Spec {
    name: "loop",
    summary: "a plain loop over the draws and the boards",
    cost: |size| 0.5 * size.boards * size.cells * size.draws,
    // The boards of a chunk this large stay in cache from one draw to the next.
    chunk_bytes: (128 << 10) as f64,
    memory: |size| Memory { shared: 0.0, per_board: size.cells + size_of::<Board>() as f64 },
    can_stop_early: true,
    play,
};
