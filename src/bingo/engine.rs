//! The interface that every bingo engine has, and the list of them.

use ndarray::{Array1, ArrayView1, ArrayView3};

use super::{Game, Setup, scan, sparse, turns};
use crate::registry::registry;

registry! {
    /// A way to play bingo. All give the same result.
    pub enum Engine: Spec as "bingo engine" {
        /// One boolean tensor and a cumulative OR: the method of [`scan`], and the one to read.
        Scan = scan,
        /// Each cell's draw time, and the least over lines of the greatest over cells.
        Turns = turns,
        /// An index from number to cells, with a counter for each line. It stops at the last win.
        Sparse = sparse,
    }
}

impl Engine {
    /// What the engine is, in a few words.
    pub fn summary(self) -> &'static str {
        self.spec().summary
    }
}

/// What an engine says of itself, and how to run it on a chunk of boards × rows × columns.
pub(crate) struct Spec {
    pub name: &'static str,
    pub summary: &'static str,
    /// Roughly the nanoseconds that a game takes. `auto` and the advice in errors go by it.
    pub cost: fn(Size) -> f64,
    /// The bytes that a chunk should stay within, if it has more than one board.
    pub chunk_bytes: f64,
    pub memory: fn(Size) -> Memory,
    pub play: fn(ArrayView1<'_, u32>, ArrayView3<'_, u32>, &Setup) -> Played,
}

/// The size of a game, as estimates take it.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub draws: f64,
    pub boards: f64,
    /// The cells of one board.
    pub cells: f64,
    /// The rows and columns of one board.
    pub lines: f64,
}

impl Size {
    pub fn of(game: &Game) -> Self {
        let (boards, rows, columns) = game.boards().dim();
        Self {
            draws: game.draws().len() as f64,
            boards: boards as f64,
            cells: (rows * columns) as f64,
            lines: (rows + columns) as f64,
        }
    }
}

/// The bytes that an engine needs to play a chunk.
pub(crate) struct Memory {
    /// However many boards the chunk has.
    pub shared: f64,
    pub per_board: f64,
}

/// What an engine finds for each board of a chunk.
pub(crate) struct Played {
    /// The draws before the one that wins: all of them for a board that never does.
    pub waits: Array1<u32>,
    /// The sum of the undrawn numbers at the win. It means nothing for a board that never wins.
    pub unmarked: Array1<u64>,
    /// The work: how many times a cell was compared, looked up or marked.
    pub cells_touched: u64,
}
