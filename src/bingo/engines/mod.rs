//! The list of bingo engines. Each describes itself in a [`Spec`], and plays a [`Chunk`] of boards.

pub mod packed;
mod plain_loop;
mod scan;
mod sparse;
mod times;
pub mod turns;

use ndarray::{Array1, ArrayView1, ArrayView2, ArrayView3};

use crate::registry::registry;

registry! {
    /// A way to play bingo. All give the same result.
    pub enum Engine: Spec as "bingo engine" {
        /// One boolean tensor and a cumulative OR: the method of [`scan`](super::scan), and the one to read.
        Scan = scan,
        /// Each cell's draw time, reduced by `max` along each line and by `min` over the lines.
        Turns = turns,
        /// An index from number to cells, with a counter for each line. It stops at the last win.
        Sparse = sparse,
        /// The tensor of `scan` with its draws in the bits of words: the method of [`packed`].
        Packed = packed,
        /// A loop that looks for each number on each board that is still in play, by vector comparisons.
        Loop = plain_loop,
    }
}

impl Engine {
    /// What the engine is, in a few words.
    pub fn summary(self) -> &'static str {
        self.spec().summary
    }

    /// Whether it saves work under [`Setup::stop_at_first_win`](super::Setup::stop_at_first_win).
    /// The array engines do not: they work out every draw at once.
    pub fn can_stop_early(self) -> bool {
        self.spec().can_stop_early
    }
}

/// An engine's name and cost estimates, and the function that plays a chunk of boards.
pub(crate) struct Spec {
    pub name: &'static str,
    pub summary: &'static str,
    /// Estimates the nanoseconds that a game takes, for `auto` and for the advice in errors.
    pub cost: fn(Size) -> f64,
    /// The bytes that a chunk should stay within, if it has more than one board.
    pub chunk_bytes: f64,
    pub memory: fn(Size) -> Memory,
    /// Whether it goes draw by draw, and so can stop when the chunk [is over](Chunk::is_over).
    pub can_stop_early: bool,
    pub play: fn(Chunk<'_>) -> Played,
}

/// Some of a game's boards, and how to play them.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    pub draws: ArrayView1<'a, u32>,
    /// Boards × rows × columns, in standard layout.
    pub boards: ArrayView3<'a, u32>,
    /// Whether nothing after the first win is wanted.
    pub stop_at_first_win: bool,
}

impl<'a> Chunk<'a> {
    /// The boards as `[boards, cells]`, and the rows and columns of one.
    pub fn flat_boards(&self) -> (ArrayView2<'a, u32>, (usize, usize)) {
        let (count, rows, columns) = self.boards.dim();
        let flat = self.boards.into_shape_with_order((count, rows * columns));
        (flat.expect("standard layout"), (rows, columns))
    }

    /// Whether an engine may stop after a draw that leaves `in_play` boards without a win.
    pub fn is_over(&self, in_play: usize) -> bool {
        in_play == 0 || (self.stop_at_first_win && in_play < self.boards.dim().0)
    }
}

/// The size of a game, as the input to the estimates.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub draws: f64,
    pub boards: f64,
    /// The cells of one board.
    pub cells: f64,
    /// The number of rows plus the number of columns of one board.
    pub lines: f64,
}

/// The bytes that an engine needs to play a chunk.
pub(crate) struct Memory {
    /// The bytes that do not depend on the number of boards.
    pub shared: f64,
    pub per_board: f64,
}

/// What an engine finds for each board of a chunk.
pub(crate) struct Played {
    /// The number of draws before the winning one, or of all draws if the board never wins.
    pub waits: Array1<u32>,
    /// The sum of the undrawn numbers at the win. It is not read for a board that never wins.
    pub unmarked: Array1<u64>,
    /// The work: how many times a cell was compared, looked up or marked.
    pub cells_touched: u64,
}
