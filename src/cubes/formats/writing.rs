//! What the writers share.

use std::ops::Range;

use super::AutomatonFile;
use crate::cubes::Bounds;
use crate::cubes::model::bounds::length;
use crate::cubes::model::pattern::Strip;
use crate::limits::{MAX_INPUT_BYTES, format_bytes};
use crate::{Error, Result};

/// Refuses a file of this many bytes, or more, if it could not be read back.
pub(super) fn check_size(bytes: f64) -> Result<()> {
    if bytes <= MAX_INPUT_BYTES as f64 {
        return Ok(());
    }
    let (bytes, limit) = (format_bytes(bytes), format_bytes(MAX_INPUT_BYTES as f64));
    Err(Error::limit(format!(
        "writing this takes {bytes} or more, and the limit for reading it back is {limit}"
    ))
    .with_help("RLE (.rle in 2 dimensions, .rle3 in 3) spends no bytes on empty space"))
}

/// Describes coordinates that are too large for Golly, which reads them as 32-bit integers.
pub(super) fn beyond_32_bits(file: &AutomatonFile) -> Option<&'static str> {
    let is_small = |at: &i64| i32::try_from(*at).is_ok();
    let fits = |it: &Range<i64>| [it.start, it.end - 1, it.end - it.start].iter().all(is_small);
    (!file.pattern.bounds().iter().all(fits)).then_some("coordinates or sizes beyond 32 bits")
}

/// A box in x and y, as lines of text.
pub(super) struct Rectangle {
    pub left: i64,
    pub top: i64,
    pub width: u64,
    pub height: u64,
    /// The number of characters in a cell, including any space before it.
    cell_width: usize,
}

impl Rectangle {
    pub fn of(sides: &Bounds) -> Self {
        let [.., y, x] = &sides[..] else { unreachable!("a pattern has two axes or more") };
        let (width, height) = (length(x), length(y));
        Self { left: x.start, top: y.start, width, height, cell_width: 1 }
    }

    /// The same with room for states up to `highest`. If that has two digits, spaces separate all cells.
    pub fn with_room_for(self, highest: u8) -> Self {
        // Only a space tells a row of one `12` from a row of `1` and `2`.
        let (width, cell_width) = (self.width.max(2), highest.to_string().len() + 1);
        if highest < 10 { self } else { Self { width, cell_width, ..self } }
    }

    /// The number of bytes in one layer.
    pub fn bytes(&self) -> f64 {
        (self.width as f64 * self.cell_width as f64 + 1.0) * self.height as f64
    }

    /// Appends rows of `.`, with `live` for state 1 and a number for any other. The caller has
    /// checked the size.
    pub fn draw<'a>(&self, strips: impl Iterator<Item = Strip<'a>>, live: u8, out: &mut Vec<u8>) {
        let Self { left, top, width, height, cell_width } = *self;
        if height == 0 {
            return;
        }
        let (start, dead_row) =
            (out.len(), format!("{:>cell_width$}", '.').repeat(width as usize) + "\n");
        out.reserve(self.bytes() as usize);
        (0..height).for_each(|_| out.extend(dead_row.as_bytes()));
        for strip in strips {
            let y = (strip.row[strip.row.len() - 1] - top) as usize;
            let row = &mut out[start + y * dead_row.len()..];
            for x in strip.columns() {
                let cell = &mut row[(x - left) as usize * cell_width..][..cell_width];
                draw_cell(strip.state(x), live, cell);
            }
        }
    }
}

/// Writes `state` at the right of `cell`.
fn draw_cell(mut state: u8, live: u8, cell: &mut [u8]) {
    if state == 1 {
        return cell[cell.len() - 1] = live;
    }
    for place in cell.iter_mut().rev().take(state.ilog10() as usize + 1) {
        (*place, state) = (b'0' + state % 10, state / 10);
    }
}
