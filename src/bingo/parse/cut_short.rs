//! Signs that a file was cut short, where what is left would still be a game.
//!
//! Most cuts leave a short row or a short board, which the check of the boards' shape finds. A cut
//! exactly between two boards leaves no sign.

use super::lines::Lines;
use crate::{Remedy, Result, text};

/// Refuses a game that stops within its last line, if that shows. `is_lone` says that a single number
/// follows the `draws`, and that no shape was given.
pub fn check(lines: &Lines, draws: usize, is_lone: bool) -> Result<()> {
    /// The numbers on a board of 3 x 3. With fewer draws, a board of one number is plausible.
    const MANY_DRAWS: usize = 9;
    /// The number of lines at the end that are compared.
    const LINES: usize = 20;
    let is_ended = text::onward(lines.text, lines.body)[lines.body.len()..].contains('\n');
    let (last, mut lines_upwards) = (lines.counts.len() - 1, lines.body.rsplit('\n'));
    if is_lone && (draws >= MANY_DRAWS || !is_ended) {
        let cause = "only one number follows the draws, so the file may be cut short";
        let remedies = [Remedy::Edit("get the whole file".into()), Remedy::UseBoard(1, 1)];
        return Err(lines.error_at_end(cause, last).with_remedies(remedies));
    }
    // Where numbers are padded into columns, a row that is cut is spaced like the others, but shorter.
    let last_row = lines_upwards.next().unwrap_or_default();
    let Some(gap) = last_row.rfind(' ').filter(|_| !is_ended) else { return Ok(()) };
    let is_row = |line: &&str| line.split_ascii_whitespace().count() == lines.count(last);
    let above = lines_upwards.take(LINES).filter(is_row);
    let length = above.clone().next().map_or(0, str::len);
    let is_aligned =
        |row: &str| row.len() == length && row.get(gap..=gap) == Some(" ") && !row.ends_with(' ');
    if length > last_row.len()
        && above.clone().all(is_aligned)
        && above.clone().any(|row| row.contains("  "))
    {
        let error = lines.error_at_end("the file seems to be cut short in its last number", last);
        return Err(error.with_help("get the whole file, or end this line if it is complete"));
    }
    Ok(())
}
