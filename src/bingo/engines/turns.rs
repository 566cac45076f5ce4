//! Bingo without the axis of draws.
//!
//! Along that axis, [`scan`](crate::bingo::scan)'s tensor is false up to some draw and true from then on,
//! so one number says it all: the cell's draw time. `all` then becomes `max` and `any` becomes `min`.
//! A board wins at the least, over its lines, of the greatest time in the line.
//!
//! `play_one` says just that. Eight or more boards go through side by side, a lane of a vector
//! each, so that every `max` and `min` is one instruction for them all.

use fearless_simd::{Simd, dispatch, prelude::*, u32x8, u64x4};
use ndarray::{Array1, ArrayView2, ArrayView3, Axis, Zip};

use super::spec::{Chunk, Memory, Played, Spec};
use super::times::{self, Times};

const LANES: usize = 8;

pub(super) static SPEC: Spec = Spec {
    name: "turns",
    summary: "an array of each cell's draw time",
    cost: |size| size.boards * size.cells + size.draws,
    chunk_bytes: f64::INFINITY,
    memory: |size| {
        let lanes = if size.boards < LANES as f64 { 0.5 } else { LANES as f64 };
        let group = 8.0 * lanes * (size.cells + size.lines);
        Memory { shared: times::bytes(size.draws) + group, per_board: 0.0 }
    },
    can_stop_early: false,
    play: |Chunk { draws, boards, .. }| {
        let times = Times::new(draws);
        let (waits, unmarked): (Vec<u32>, Vec<u64>) = if boards.dim().0 < LANES {
            boards.outer_iter().map(|board| play_one(&times, board)).unzip()
        } else {
            dispatch!(crate::simd::level(), simd => match &times {
                Times::Array(table) => play_many(simd, boards, table.look_up()),
                Times::Map(map) => play_many(simd, boards, |number| map.time(number)),
            })
        };
        let (waits, unmarked) = (Array1::from(waits), Array1::from(unmarked));
        Played { waits, unmarked, cells_touched: boards.len() as u64 }
    },
};

/// The draws before a board wins, and the sum of the numbers drawn after that.
fn play_one(times: &Times, board: ArrayView2<'_, u32>) -> (u32, u64) {
    let drawn_at = board.mapv(|number| times.time(number));
    let full_at = |along| drawn_at.fold_axis(along, 0, |&latest, &time| latest.max(time));
    let (rows, columns) = (full_at(Axis(1)), full_at(Axis(0)));
    let wait = rows.into_iter().chain(columns).fold(u32::MAX, u32::min);
    let undrawn = |number: u32, time: u32| if time > wait { u64::from(number) } else { 0 };
    let cells = Zip::from(board).and(&drawn_at);
    (wait, cells.fold(0, |sum, &number, &time| sum + undrawn(number, time)))
}

/// One cell of each of eight boards.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Cells {
    numbers: [u32; LANES],
    drawn_at: [u32; LANES],
}

/// The same for eight or more boards.
#[inline(always)]
fn play_many<S: Simd>(
    simd: S,
    boards: ArrayView3<'_, u32>,
    time: impl Fn(u32) -> u32,
) -> (Vec<u32>, Vec<u64>) {
    let (count, rows, columns) = boards.dim();
    let (all, len) = (boards.to_slice().expect("a game is in standard layout"), rows * columns);
    let (mut waits, mut unmarked) = (vec![0; count], vec![0; count]);
    let mut group = vec![Cells::default(); len];
    let mut by_column = vec![u32x8::splat(simd, 0); columns];

    // The last group overlaps the one before it, so that every group is full.
    for first in (0..count).step_by(LANES).map(|first| first.min(count - LANES)) {
        let boards: [&[u32]; LANES] =
            std::array::from_fn(|lane| &all[(first + lane) * len..][..len]);
        for (index, cells) in group[..len].iter_mut().enumerate() {
            for (lane, board) in boards.iter().enumerate() {
                (cells.numbers[lane], cells.drawn_at[lane]) = (board[index], time(board[index]));
            }
        }
        let wait = win_times(simd, &group, &mut by_column);
        wait.store_slice(&mut waits[first..][..LANES]);
        let (low, high) = undrawn_sums(simd, &group, wait);
        low.combine(high).store_slice(&mut unmarked[first..][..LANES]);
    }
    (waits, unmarked)
}

/// The least over rows and columns of the greatest draw time.
#[inline(always)]
fn win_times<S: Simd>(simd: S, group: &[Cells], by_column: &mut [u32x8<S>]) -> u32x8<S> {
    let zero = u32x8::splat(simd, 0);
    let mut soonest = !zero;
    for row in group.chunks_exact(by_column.len()) {
        let mut by_row = zero;
        for (cells, column) in row.iter().zip(&mut *by_column) {
            let drawn_at = u32x8::load_array_ref(simd, &cells.drawn_at);
            (by_row, *column) = (by_row.max(drawn_at), column.max(drawn_at));
        }
        soonest = soonest.min(by_row);
    }
    for column in by_column {
        soonest = soonest.min(std::mem::replace(column, zero));
    }
    soonest
}

/// The sums of the numbers drawn after `wait`, for the first four boards and the last four.
#[inline(always)]
fn undrawn_sums<S: Simd>(simd: S, group: &[Cells], wait: u32x8<S>) -> (u64x4<S>, u64x4<S>) {
    let mut sums = (u64x4::splat(simd, 0), u64x4::splat(simd, 0));
    for cells in group {
        let is_drawn = u32x8::load_array_ref(simd, &cells.drawn_at).simd_le(wait);
        let numbers = u32x8::load_array_ref(simd, &cells.numbers);
        let (low, high) = is_drawn.select(u32x8::splat(simd, 0), numbers).widen();
        sums = (sums.0 + low, sums.1 + high);
    }
    sums
}
