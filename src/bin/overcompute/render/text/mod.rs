//! Prints cells and boards for `--show`. The text is truncated only when it goes to a terminal.

pub mod bingo;
pub mod cubes;

use std::ops::Range;

/// The most rows of a layer or a board that are printed on a terminal.
const ROWS: usize = 100;

/// At most `room` indices of `side`: the first ones if they include `wanted`, else those around it.
fn window(side: &Range<i64>, room: usize, wanted: i64) -> Range<i64> {
    let room = room.max(1) as i64;
    let start = if wanted - side.start < room { side.start } else { wanted - room / 2 };
    let end = side.end.min(start + room);
    side.start.max(end - room)..end
}
