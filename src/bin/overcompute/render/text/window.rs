//! The part of a layer or a board that a terminal gets.

use std::ops::Range;

/// The most rows.
pub const ROWS: usize = 100;

/// At most `room` of `side`: from its start, unless that would miss what is `wanted`.
pub fn window(side: &Range<i64>, room: usize, wanted: i64) -> Range<i64> {
    let room = room.max(1) as i64;
    let start = if wanted - side.start < room { side.start } else { wanted - room / 2 };
    let end = side.end.min(start + room);
    side.start.max(end - room)..end
}
