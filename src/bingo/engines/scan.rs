//! Runs the steps of [`scan`](crate::bingo::scan) in order.

use super::{Memory, Played, Spec};
use crate::bingo::scan::{full_lines, has_won, hits, marked, unmarked, waits};

pub(super) static SPEC: Spec = Spec {
    name: "scan",
    summary: "one boolean tensor and a cumulative OR",
    // Each loop over the boards has a fixed overhead, which equals the work of about ten boards.
    cost: |size| 0.2 * (size.boards + 10.0) * size.draws * (size.cells + size.lines),
    chunk_bytes: (1 << 20) as f64,
    memory: |size| Memory {
        shared: 0.0,
        per_board: size.draws * (size.cells + size.lines + 6.0) + 4.0 * size.cells,
    },
    can_stop_early: false,
    play: |chunk| {
        let (draws, (boards, shape)) = (chunk.draws, chunk.flat_boards());
        let marked = marked(hits(&draws, &boards));
        let (full_rows, full_columns) = full_lines(&marked, shape);
        let waits = waits(&has_won(&full_rows, &full_columns));
        let unmarked = unmarked(&boards, &marked, &waits);
        Played { waits, unmarked, cells_touched: marked.len() as u64 }
    },
};
