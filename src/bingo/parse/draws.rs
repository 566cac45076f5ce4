//! Finds the lines that hold the draws, and checks what stands between them.

use std::ops::Range;

use super::lines::{COMMAS, Lines};
use crate::error::expected;
use crate::{Error, Result, text};

/// The list of drawn numbers.
pub struct Draws {
    pub lines: Range<usize>,
    pub count: usize,
}

impl Draws {
    /// The draws take one line, or several if each break is at a comma and a blank line ends them.
    pub fn find(lines: &Lines) -> Result<Self> {
        let Some(start) = lines.next_filled(0) else {
            return Err(lines.error("expected the drawn numbers", 0));
        };
        let onward = text::onward(lines.body, lines.line(start));
        let end = match (start..lines.counts.len()).find(|&line| lines.count(line) == 0) {
            Some(blank) if breaks_at_commas(onward, blank - start) => blank,
            _ => start + 1,
        };
        let count = (start..end).map(|line| lines.count(line)).sum();

        let last = lines.line(end - 1);
        let list = &onward[..text::before(onward, last).len() + last.len()];
        check_separators(lines.text, list.trim_matches([' ', ',', ';', '\n']), count)?;
        if lines.count(end) > 0 {
            check_end(lines, start)?;
        }
        Ok(Self { lines: start..end, count })
    }
}

/// Whether each break between the first `count` lines of `text` has a comma on one side.
fn breaks_at_commas(text: &str, count: usize) -> bool {
    let mut is_open = true;
    for line in text::filled_lines(text).take(count) {
        if !is_open && !line.starts_with(COMMAS) {
            return false;
        }
        is_open = line.ends_with(COMMAS);
    }
    true
}

/// Checks draws that have no blank line below. The `first` line could then be a row of a board, or
/// only part of the draws.
fn check_end(lines: &Lines, first: usize) -> Result<()> {
    let has_commas = |line| lines.has_commas(line);
    let (next, last) = (first + 1, lines.counts.len() - 1);
    if has_commas(first) != has_commas(next) {
        Ok(())
    } else if has_commas(next) && lines.count(last) > 1 && !has_commas(last) {
        let error = lines.error("the draws seem to go on here, with no comma at the break", next);
        Err(error.with_help("put the draws on one line, or end each of their lines with a comma"))
    } else if lines.count(first) == lines.count(next) {
        Err(missing(lines, first))
    } else {
        Ok(())
    }
}

/// The error for a game whose `first` line looks like those of its boards.
pub fn missing(lines: &Lines, first: usize) -> Error {
    lines
        .error("there are no draws: this first line looks like part of a board", first)
        .with_help("put all the draws on the first line, and a blank line after them")
}

/// Refuses two commas with no number between them, which may be a draw that was lost, and a space
/// among commas, which may be a draw that was split.
fn check_separators(text: &str, list: &str, draws: usize) -> Result<()> {
    let commas = list.bytes().filter(|&byte| byte == b',' || byte == b';').count();
    if commas == 0 || (commas + 1 == draws && !list.contains(' ')) {
        return Ok(());
    }
    for field in list.split(COMMAS) {
        let number = field.trim_ascii();
        if !text::is_number(number) {
            let place = if number.is_empty() { field } else { number };
            return Err(expected("one drawn number between the commas", number).at(text, place));
        }
    }
    Ok(())
}
