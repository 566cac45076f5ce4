//! What the writers share.

use std::ops::Range;

use super::AutomatonFile;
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

/// What Golly's readers cannot take in a format with coordinates, which they hold in 32 bits.
pub(super) fn beyond_32_bits(file: &AutomatonFile) -> Option<&'static str> {
    let fits = |side: &Range<i64>| {
        [side.start, side.end - 1, side.end - side.start]
            .iter()
            .all(|&at| i32::try_from(at).is_ok())
    };
    (!file.pattern.bounds().iter().all(fits)).then_some("coordinates or sizes beyond 32 bits")
}

/// A box in x and y, as lines of text.
pub(super) struct Rectangle {
    pub left: i64,
    pub top: i64,
    pub width: u64,
    pub height: u64,
}

impl Rectangle {
    pub fn of(sides: &[Range<i64>]) -> Self {
        let [.., y, x] = sides else { unreachable!("a pattern has two axes or more") };
        let (width, height) = (x.end.abs_diff(x.start), y.end.abs_diff(y.start));
        Self { left: x.start, top: y.start, width, height }
    }

    /// The size of one drawing.
    pub fn bytes(&self) -> f64 {
        (self.width as f64 + 1.0) * self.height as f64
    }

    /// Appends rows of `.` with `live` at each cell of `strips`. The caller has checked the size.
    pub fn draw<'a>(&self, strips: impl Iterator<Item = Strip<'a>>, live: u8, out: &mut Vec<u8>) {
        let (start, line) = (out.len(), self.width as usize + 1);
        out.resize(start + line * self.height as usize, b'.');
        let rows = &mut out[start..];
        rows.iter_mut().skip(line - 1).step_by(line).for_each(|end| *end = b'\n');
        for strip in strips {
            let row = &mut rows[(strip.row[strip.row.len() - 1] - self.top) as usize * line..];
            strip.columns().for_each(|x| row[(x - self.left) as usize] = live);
        }
    }
}
