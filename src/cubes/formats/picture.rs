//! What all formats share that draw a cell as one character.

use crate::cubes::model::builder::{Builder, gather};
use crate::error::quoted;
use crate::{Error, Result};

/// Reads `line` eight bytes at a time for as long as it has nothing but `live` and `dead`, which
/// differ. Its first cell lies in `row` at `left`. Returns how many cells that was.
#[inline]
pub(super) fn read_plain_start(
    line: &str,
    [live, dead]: [u8; 2],
    row: &[i64],
    left: i64,
    cells: &mut Builder,
) -> Result<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (mut width, mut bits, difference) = (0, 0, u64::from(live ^ dead));
    for &eight in line.as_bytes().as_chunks().0 {
        // Each byte is now 0 for a dead cell, and `difference` for a live one.
        let changes = u64::from_le_bytes(eight) ^ (u64::from(dead) * ONES);
        let flags = changes >> difference.trailing_zeros() & ONES;
        if flags * difference != changes {
            break;
        }
        bits |= gather(flags) << (width % 64);
        width += 8;
        if width % 64 == 0 {
            cells.word(row, left + width - 64, std::mem::take(&mut bits))?;
        }
    }
    if bits != 0 {
        cells.word(row, left + (width & !63), bits)?;
    }
    Ok(width as usize)
}

/// Refuses a row with separators between groups of cells, and not between single ones. That is what
/// is left of several rows when their line breaks are lost.
pub(super) fn check_separators(text: &str, line: &str) -> Result<()> {
    let is_separator = |c| matches!(c, ' ' | ',' | ';');
    let groups = || line.split(is_separator).filter(|group| !group.is_empty());
    if groups().nth(1).is_none() {
        return Ok(());
    }
    let Some(group) = groups().find(|group| group.len() > 1) else { return Ok(()) };
    let cause = format!("expected one cell between spaces or commas, found {}", quoted(group));
    let advice = "write each dead cell as a cell, and put each row on a line of its own";
    Err(Error::input(cause).with_help(advice).at(text, group))
}
