//! Signs that a file was cut short, where what is left would still be a game.
//!
//! Most cuts leave a short row or a short board, which the check of the boards' shape finds. A cut
//! exactly between two boards leaves no sign.

use super::lines::Lines;
use crate::{Remedy, Result, text};

/// Refuses a game whose only board is a single number, unless its line is complete and it has so few
/// `draws` that it is unlikely to be the start of a larger board.
pub fn check_lone_number(lines: &Lines, draws: usize) -> Result<()> {
    /// The numbers on a board of 3 x 3.
    const MANY_DRAWS: usize = 9;
    if draws < MANY_DRAWS && ends_in_line_end(lines) {
        return Ok(());
    }
    let cause = "only one number follows the draws, so the file may be cut short";
    let remedies = [Remedy::Edit("get the whole file".into()), Remedy::UseBoard(1, 1)];
    Err(lines.error_at_end(cause, lines.counts.len() - 1).with_remedies(remedies))
}

/// Refuses a file that stops within its last number. That shows where the numbers are padded into
/// columns: the last row is then spaced like the others, but is shorter and has no line end.
pub fn check_last_number(lines: &Lines) -> Result<()> {
    /// The number of lines at the end that are compared.
    const LINES: usize = 20;
    let (last, mut lines_upwards) = (lines.counts.len() - 1, lines.body.rsplit('\n'));
    let last_row = lines_upwards.next().unwrap_or_default();
    let Some(gap) = last_row.rfind(' ').filter(|_| !ends_in_line_end(lines)) else { return Ok(()) };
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

fn ends_in_line_end(lines: &Lines) -> bool {
    text::onward(lines.text, lines.body)[lines.body.len()..].contains('\n')
}
