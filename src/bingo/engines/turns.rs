//! Bingo without the axis of draws.
//!
//! Along that axis, [`scan`](crate::bingo::scan)'s tensor is false up to some draw and then true,
//! so one number describes it: the cell's draw time. `all` then becomes `max` and `any` becomes
//! `min`. A line is full at the `max` of its times, and a board wins at the `min` over its lines.
//!
//! The public functions are that method, and play games of up to seven boards. Larger games use
//! SIMD with one board per lane, so that each `max` and `min` handles eight boards at once.

use fearless_simd::{Simd, dispatch, prelude::*, u32x8, u64x4};
use ndarray::{Array1, Array2, Array3, ArrayRef1, ArrayRef2, ArrayRef3, ArrayView3, Axis, Zip};

use super::times::Times;
use super::{Chunk, Memory, Played, Spec, times};

/// The index of each cell's first draw, or the number of draws if it has none:
/// `[draws]`, `[boards, rows, columns]` → `[boards, rows, columns]`.
pub fn drawn_at(draws: &ArrayRef1<u32>, boards: &ArrayRef3<u32>) -> Array3<u32> {
    let times = Times::new(draws.view());
    boards.mapv(|number| times.time(number))
}

/// When each row and each column is full: `[boards, rows, columns]` → `[boards, rows]` and
/// `[boards, columns]`.
pub fn full_at(drawn_at: &ArrayRef3<u32>) -> (Array2<u32>, Array2<u32>) {
    let latest = |along| drawn_at.fold_axis(along, 0, |&latest, &time| latest.max(time));
    (latest(Axis(2)), latest(Axis(1)))
}

/// The draws before each board wins: `[boards, rows]`, `[boards, columns]` → `[boards]`.
///
/// # Panics
/// If the two differ in their number of boards.
pub fn waits(rows: &ArrayRef2<u32>, columns: &ArrayRef2<u32>) -> Array1<u32> {
    Zip::from(rows.rows()).and(columns.rows()).map_collect(|rows, columns| {
        rows.iter().chain(columns).fold(u32::MAX, |soonest, &time| soonest.min(time))
    })
}

/// The sum of each board's numbers that are drawn after its win, or never:
/// `[boards, rows, columns]`, the same, `[boards]` → `[boards]`. It is 0 for a board that never wins.
///
/// # Panics
/// If the shapes do not agree.
pub fn unmarked(
    boards: &ArrayRef3<u32>,
    drawn_at: &ArrayRef3<u32>,
    waits: &ArrayRef1<u32>,
) -> Array1<u64> {
    let each = Zip::from(boards.outer_iter()).and(drawn_at.outer_iter()).and(waits);
    each.map_collect(|board, drawn_at, &wait| {
        let cells = Zip::from(board).and(drawn_at);
        cells.fold(0, |sum, &number, &time| sum + if time > wait { u64::from(number) } else { 0 })
    })
}

// The steps above are the whole method. The rest runs it for `Play`.

const LANES: usize = 8;

pub(super) static SPEC: Spec = Spec {
    name: "turns",
    summary: "an array of each cell's draw time",
    cost: |size| size.boards * size.cells + size.draws,
    chunk_bytes: f64::INFINITY,
    memory: |size| {
        let lanes = if size.boards < LANES as f64 { 0.5 * size.boards } else { LANES as f64 };
        let group = 8.0 * lanes * (size.cells + size.lines);
        Memory { shared: times::bytes(size.draws) + group, per_board: 0.0 }
    },
    can_stop_early: false,
    play: |Chunk { draws, boards, .. }| {
        let (waits, unmarked) = if boards.dim().0 < LANES {
            let drawn_at = drawn_at(&draws, &boards);
            let (rows, columns) = full_at(&drawn_at);
            let waits = waits(&rows, &columns);
            let unmarked = unmarked(&boards, &drawn_at, &waits);
            (waits, unmarked)
        } else {
            let times = Times::new(draws);
            let (waits, unmarked) = dispatch!(crate::simd::level(), simd => match &times {
                Times::Table(table) => play_many(simd, boards, times::look_up(table)),
                Times::Map { .. } => play_many(simd, boards, |number| times.time(number)),
            });
            (Array1::from(waits), Array1::from(unmarked))
        };
        Played { waits, unmarked, cells_touched: boards.len() as u64 }
    },
};

/// One cell of each of eight boards.
#[derive(Clone, Copy, Default)]
struct Cells {
    numbers: [u32; LANES],
    drawn_at: [u32; LANES],
}

/// Computes [`waits`] and [`unmarked`] for eight or more boards, eight at a time.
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

    // The last group overlaps the one before it, so that every group is full.
    for first in (0..count).step_by(LANES).map(|first| first.min(count - LANES)) {
        let boards: [&[u32]; LANES] =
            std::array::from_fn(|lane| &all[(first + lane) * len..][..len]);
        for (index, cells) in group[..len].iter_mut().enumerate() {
            for (lane, board) in boards.iter().enumerate() {
                (cells.numbers[lane], cells.drawn_at[lane]) = (board[index], time(board[index]));
            }
        }
        let wait = win_times(simd, &group, columns);
        wait.store_slice(&mut waits[first..][..LANES]);
        let (low, high) = undrawn_sums(simd, &group, wait);
        low.combine(high).store_slice(&mut unmarked[first..][..LANES]);
    }
    (waits, unmarked)
}

/// Each board's winning draw: the `min` over rows and columns of the `max` draw time.
#[inline(always)]
fn win_times<S: Simd>(simd: S, group: &[Cells], columns: usize) -> u32x8<S> {
    let mut soonest = u32x8::splat(simd, u32::MAX);
    for row in group.chunks(columns) {
        soonest = soonest.min(latest(simd, row, 1));
    }
    for column in 0..columns {
        soonest = soonest.min(latest(simd, &group[column..], columns));
    }
    soonest
}

/// The latest draw time on the line of `cells` that has this `stride`.
#[inline(always)]
fn latest<S: Simd>(simd: S, cells: &[Cells], stride: usize) -> u32x8<S> {
    let (mut latest, mut index) = (u32x8::splat(simd, 0), 0);
    while let Some(cells) = cells.get(index) {
        latest = latest.max(u32x8::load_array_ref(simd, &cells.drawn_at));
        index += stride;
    }
    latest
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
