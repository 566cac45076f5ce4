//! Bingo as a careful programmer writes it with loops: call a number, look for it on each board that
//! is still in play, and stop at the last win. Only the row and the column of a new mark can have
//! become full.

use fearless_simd::{Simd, dispatch, prelude::*, u32x8};
use ndarray::Array1;

use super::{Chunk, Memory, Played, Spec};

#[inline(always)]
fn play<S: Simd>(simd: S, chunk: Chunk<'_>) -> Played {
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
        for place in (0..in_play.len()).rev() {
            if in_play[place].mark(simd, number) {
                let board = in_play.swap_remove(place);
                (waits[board.index], unmarked[board.index]) = (draw, board.unmarked());
            }
        }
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
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, number: u32) -> bool {
        let mut wins = false;
        for (first, numbers) in (0..).step_by(64).zip(self.numbers.chunks(64)) {
            let mut found = matches(simd, numbers, number);
            while found != 0 {
                let cell = first + found.trailing_zeros() as usize;
                self.marks[cell] = true;
                wins |= self.is_in_full_line(cell);
                found &= found - 1;
            }
        }
        wins
    }

    #[inline(always)]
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

/// A bit for each of at most 64 `numbers`: whether it is `number`. It compares eight at a time.
#[inline(always)]
fn matches<S: Simd>(simd: S, numbers: &[u32], number: u32) -> u64 {
    let (eights, rest) = numbers.as_chunks();
    let mut bits = rest.iter().rev().fold(0, |bits, &own| bits << 1 | u64::from(own == number));
    for eight in eights.iter().rev() {
        bits = bits << 8 | u32x8::load_array_ref(simd, eight).simd_eq(number).to_bitmask();
    }
    bits
}

pub(super) static SPEC: Spec = Spec {
    name: "loop",
    summary: "a loop that searches each board for each draw",
    cost: |size| 0.25 * size.boards * size.cells * size.draws,
    // The boards of a chunk this large stay in cache from one draw to the next.
    chunk_bytes: (128 << 10) as f64,
    memory: |size| Memory { shared: 0.0, per_board: size.cells + size_of::<Board>() as f64 },
    can_stop_early: true,
    play: |chunk| dispatch!(crate::simd::level(), simd => play(simd, chunk)),
};
